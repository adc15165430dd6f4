import { Board, focusNeighbour, visibleShips } from "../board/board.js";
import { HeatMap, mayAskSolver } from "../board/heat.js";
import { knownOf } from "../board/known.js";
import { shoot } from "../board/shoot.js";
import { tilePainter } from "../board/tiles.js";
import { stageLayout } from "../game/stage.js";
import { nameOf } from "../lib/cells.js";
import { button, enable, fill, h, setText } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { clearNotice } from "../lib/notice.js";
import { isSolo, mayShoot, other, playerName, playerOf, seatOf, shotsBy } from "../lib/view.js";
import { Advice } from "./advice.js";
import { Answers } from "./answer.js";
import { compareButton } from "./compare.js";
import { exampleButton } from "./example.js";
import { faultsOf } from "./faults.js";
import { guessing } from "./guess.js";
import { Hints } from "./hint.js";
import { History } from "./history.js";
import { homeBoard } from "./home.js";
import { listenForKeys } from "./keys.js";
import { Pens } from "./pens.js";
import { keepPuzzle, newPuzzleButton, shareField } from "./puzzle.js";
import { isDeduced, savedMarks } from "./saved.js";
import { discloseButton, mustDisclose } from "./secret.js";
import { ShapeChecklist } from "./shapes.js";
import { settled } from "./slips.js";
import { EditTools } from "./tools.js";

/**
 * @param {GameContext} context
 * @returns {Stage}
 */
export function identifierBattle(context) {
  const me = seatOf(context.view);
  const solo = isSolo(context.view);
  const queries = context.view.mode !== "puzzle";
  if (!queries) keepPuzzle(context.view);
  const history = new History(`${context.view.id}.battle${me}`);
  const [theirs, mine] = [savedMarks(context.view, other(me), history), savedMarks(context.view, me, history)];
  const known = () => knownOf(context.view, other(me));
  /** @type {(cell: Cell) => boolean} */
  const isKnown = ({ x, y }) => known()[y][x] !== ".";
  /** @param {Cell} [cell] */
  const focusTarget = (cell) => target.grid.focus(cell, { preventScroll: true });

  const pens = new Pens(queries ? ["select", "black", "white", "query"] : ["black", "white"], history, edited);
  const tools = new EditTools(history, theirs, edited);
  const shapes = new ShapeChecklist(context.view, theirs, history, context.redraw);
  const heat = new HeatMap(context);
  const guess = guessing(context, () => theirs.over(known()));
  const hints = new Hints(context, theirs, history, (cell) => {
    focusTarget(cell);
    guess.noticeSolution();
  });
  const advice = new Advice(context.view, hints.exhibits);
  const answers = new Answers(context, mine, focusTarget);
  const [disclose, compare] = [discloseButton(context, mine), compareButton(context)];

  /** @type {Board[]} */
  const boards = [];
  const controls = pens.controls(theirs, { enter: query, isKnown });
  const target = new Board(context.view, other(me), {
    ...controls,
    keys: { ...controls.keys, Enter: (cell) => (answers.open ? answers.giveFromDrawing() : query(cell)) },
    select(cell) {
      controls.select?.(cell);
      updateQuery();
    },
    leave: focusNeighbour(boards, 0),
  });
  const homeControls = pens.controls(mine, { enter: () => answers.giveFromDrawing() });
  const home = solo ? null : new Board(context.view, me, { ...homeControls, leave: focusNeighbour(boards, 1) });
  boards.push(target, ...(home ? [home] : []));

  const ask = button("query", "", () => query(target.grid.cursor), "primary");
  const another = newPuzzleButton(context);
  const moves = h("div", { class: "actions moves" }, queries && ask, guess.element);
  const toolbar = h(
    "div",
    { class: "toolbar" },
    pens.element,
    h("div", { class: "actions tools" }, ...tools.buttons, hints.button),
  );
  const tally = h("dl", { class: "tally", "aria-label": t.querying.tally });
  const example = exampleButton(queries ? "querying" : "puzzle");
  const { element, enlargeSecond } = stageLayout(`marking ${context.view.mode} ${solo ? "solo" : ""}`, {
    board: target.element,
    second: home?.element,
    // Hit and Miss lie above the boards, so that they never appear under the finger that pressed Query.
    info: [
      h("div", { class: "facts" }, shapes.element, solo ? example : tally),
      h("div", { class: "advice-row" }, advice.element, compare.element),
      answers.element,
    ],
    controls: [disclose.element, moves, toolbar],
    extras: [
      pens.colours,
      h("div", { class: "actions" }, queries ? heat.button : another, !solo && example),
      heat.note,
      solo && shareField(context.view),
    ],
  });

  const hint = () => hints.button.checkVisibility() && hints.button.click();
  const undo = () => (answers.held ? answers.undo() : tools.keys.u());
  /** @type {Record<string, () => void>} */
  const modeKeys = queries
    ? { h: () => heat.toggle(), y: () => answers.give(true), n: () => answers.give(false) }
    : { h: hint, n: () => another.click() };
  listenForKeys(element, context.signal, { ...tools.keys, u: undo, "ctrl+z": undo, "?": hint, ...modeKeys });

  function edited() {
    clearNotice();
    hints.forget();
    guess.noticeSolution();
    context.redraw();
  }

  /** @param {Cell} cell */
  async function query(cell) {
    if (!queries) return;
    hints.forget();
    if (answers.held) await answers.send();
    shoot(context, cell);
  }

  function updateQuery() {
    setText(ask, t.querying.query(nameOf(target.grid.cursor)));
    enable(ask, (mayShoot(context.view) || Boolean(answers.held)) && !isKnown(target.grid.cursor));
  }

  let attended = "";
  /**
   * Enlarges the secret board on a phone while it is needed. The focus stays, or the next key would edit that board.
   * @param {Game} view
   */
  function followSecretBoard(view) {
    const judged = mustDisclose(view) || view.end_reason === "inconsistent";
    const need = answers.open ? nameOf(answers.open) : judged ? view.phase : "";
    if (need !== attended) enlargeSecond(Boolean(need));
    attended = need;
  }

  /** @param {Game} view */
  function showBoards(view) {
    const solution = visibleShips(view, other(me));
    theirs.locked = Boolean(solution);
    mine.locked = Boolean(visibleShips(view, me));
    const marked = theirs.over(known());
    const markedFaults = faultsOf(view, marked);
    const faults = solution ? [] : markedFaults;
    const paintTiles = tilePainter(solution ? settled(view, solution) : marked, faults);
    target.show(view, {
      heat: heat.of(view, target.owner),
      pending: context.pendingCell,
      decorate(cell, appearance) {
        theirs.decorate(cell, appearance);
        paintTiles(cell, appearance);
        hints.decorate(cell, appearance);
      },
    });
    const own = home && homeBoard(view, mine);
    home?.show(view, { decorate: own?.decorate, title: isDeduced(view) ? t.secret.deducedBoard : undefined });
    shapes.update(marked, markedFaults);

    const guessedWrong = view.guesses?.some(({ differences }) => differences.length > 0);
    const legend = own?.replaced || guessedWrong ? t.querying.legend : "";
    const ownFaults = own?.faults ?? [];
    advice.show(mustDisclose(view) ? ownFaults : [...faults, ...ownFaults], hints.words || legend);
  }

  const { markingKeys, queryingKeys, answeringKeys } = t.identifier;
  const answering = playerOf(context.view, me).secret ? answeringKeys : [];
  return {
    element,
    help: [...markingKeys, ...(queries ? queryingKeys : t.puzzle.keys), ...answering],
    focus: () => (mustDisclose(context.view) ? home : target)?.grid.focus(undefined, { preventScroll: true }),
    update(view) {
      const playing = view.phase === "battle" && !playerOf(view, me).stopped;
      const marking = playing || (Boolean(playerOf(view, me).secret) && view.phase !== "finished");
      theirs.refresh();
      mine.refresh();
      // The hint that completes a puzzle stays, or it could never be read.
      if (!playing && (queries || !view.winner)) hints.forget();
      showBoards(view);
      fill(
        tally,
        ...[me, other(me)].flatMap((player) => [
          h("dt", {}, playerName(view, player)),
          h("dd", {}, String(shotsBy(view, player).length)),
        ]),
      );
      for (const component of [answers, disclose, compare]) component.update(view);
      followSecretBoard(view);
      updateQuery();
      tools.update();
      guess.update(playing);
      target.element.classList.toggle("selecting", playing && queries);
      element.classList.toggle("drawing", marking);
      moves.hidden = !playing || (!queries && guess.element.hidden);
      toolbar.hidden = pens.colours.hidden = !marking;
      hints.button.hidden = !mayAskSolver(view);
    },
  };
}
