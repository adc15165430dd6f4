import { Board, focusNeighbour, visibleShips } from "../board/board.js";
import { add } from "../board/grid.js";
import { HeatMap, mayAskSolver } from "../board/heat.js";
import { knownOf } from "../board/known.js";
import { shoot } from "../board/shoot.js";
import { tilePainter } from "../board/tiles.js";
import { stageLayout } from "../game/stage.js";
import { nameOf, same, shipCells } from "../lib/cells.js";
import { confirmed } from "../lib/confirm.js";
import { button, enable, fill, h, setText } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { clearNotice } from "../lib/notice.js";
import { isSolo, mayShoot, other, playerName, playerOf, seatOf, shotsBy } from "../lib/view.js";
import { Advice, faultInWords } from "./advice.js";
import { exampleButton } from "./example.js";
import { faultsOf } from "./faults.js";
import { shipCellCount } from "./groups.js";
import { Hints } from "./hint.js";
import { homeBoard } from "./home.js";
import { asBoard, History } from "./marks.js";
import { Pens } from "./pens.js";
import { savedMarks } from "./saved.js";
import { mustDisclose, queryToAnswer, secretBoard } from "./secret.js";
import { ShapeChecklist } from "./shapes.js";
import { puzzleLink } from "./share.js";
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
  const history = new History();
  const [theirs, mine] = [savedMarks(context.view, other(me), history), savedMarks(context.view, me, history)];
  const pens = new Pens(queries ? ["select", "black", "white", "query"] : ["black", "white"], history, edited);
  const tools = new EditTools(history, theirs, edited);
  const shapes = new ShapeChecklist(context.view, theirs, history, context.redraw);
  const advice = new Advice();
  const heat = new HeatMap(context);
  const hints = new Hints(context, theirs, history, (cell) => target.grid.focus(cell, { preventScroll: true }));
  const secret = secretBoard(context, mine);
  const known = () => knownOf(context.view, other(me));
  /** @type {(cell: Cell) => boolean} */
  const isKnown = ({ x, y }) => known()[y][x] !== ".";

  /** @type {Board[]} */
  const boards = [];
  const controls = pens.controls(theirs, { enter: query, isKnown });
  const target = new Board(context.view, other(me), {
    ...controls,
    keys: { ...controls.keys, h: () => heat.toggle(), H: () => heat.toggle() },
    select(cell) {
      controls.select?.(cell);
      updateQuery();
    },
    leave: focusNeighbour(boards, 0),
  });
  const homeControls = { ...pens.controls(mine, { enter: secret.answerFromMark }), leave: focusNeighbour(boards, 1) };
  const home = solo ? null : new Board(context.view, me, homeControls);
  boards.push(target, ...(home ? [home] : []));

  const ask = button("query", "", () => query(target.grid.cursor), "primary");
  const guess = button("guess", "", makeGuess, "primary");
  const solve = button("solve", t.querying.solve, giveUp);
  const moves = h("div", { class: "actions moves" }, queries && ask, guess);
  const toolbar = h(
    "div",
    { class: "toolbar" },
    pens.element,
    h("div", { class: "actions tools" }, ...tools.buttons, hints.button),
  );
  const tally = h("dl", { class: "tally", "aria-label": t.querying.tally });
  const { element, enlargeSecond } = stageLayout(solo ? "solo marking" : "duel marking", {
    board: target.element,
    second: home?.element,
    info: [h("div", { class: "facts" }, shapes.element, solo ? exampleButton() : tally), advice.element],
    controls: [secret.element, moves, toolbar],
    extras: [
      pens.colours,
      h("div", { class: "actions" }, heat.button, !solo && exampleButton(), solve),
      heat.note,
      solo && puzzleLink(context.view),
    ],
  });
  element.addEventListener("keydown", tools.shortcut);

  function edited() {
    clearNotice();
    hints.forget();
    context.redraw();
  }

  /** @param {Cell} cell */
  function query(cell) {
    hints.forget();
    shoot(context, cell);
  }

  function updateQuery() {
    setText(ask, t.querying.query(nameOf(target.grid.cursor)));
    enable(ask, mayShoot(context.view) && !isKnown(target.grid.cursor));
  }

  async function makeGuess() {
    const board = asBoard(theirs.over(known()));
    const [fault] = faultsOf(context.view, board);
    if (fault && !(await confirmed({ ...t.querying.illegalGuess, detail: faultInWords(fault) }))) return;
    context.play((client) => client.guess({ board }));
  }

  async function giveUp() {
    if (await confirmed(t.querying.giveUp)) context.send((client) => client.resign());
  }

  let attended = "";
  /**
   * Takes the player to their secret board when it is needed, and back afterwards.
   * @param {Game} view
   */
  function followSecretBoard(view) {
    const cell = queryToAnswer(view);
    const need = cell ? nameOf(cell) : mustDisclose(view) || view.end_reason === "inconsistent" ? view.phase : "";
    if (need === attended) return;
    attended = need;
    enlargeSecond(Boolean(need));
    // Leave the focus alone while the player is typing a message.
    if (document.activeElement?.id === "remark" || view.phase === "finished") return;
    if (need) home?.grid.focus(cell ?? undefined, { preventScroll: true });
    else target.grid.focus(undefined, { preventScroll: true });
  }

  /** @param {Game} view */
  function showBoards(view) {
    const solution = visibleShips(view, other(me));
    theirs.locked = Boolean(solution);
    mine.locked = Boolean(visibleShips(view, me));
    const marked = theirs.over(known());
    const rows = solution ? settled(view, solution) : marked;
    const faults = solution ? [] : faultsOf(view, rows);
    const paintTiles = tilePainter(rows, faults);
    target.show(view, {
      heat: heat.of(view, target.owner),
      pending: context.pendingCell,
      decorate(cell, appearance) {
        theirs.decorate(cell, appearance);
        paintTiles(cell, appearance);
        if (same(cell, hints.cell)) add(appearance, "hinted", t.cell.hinted);
      },
    });
    const own = home && homeBoard(view, mine);
    home?.show(view, { decorate: own?.decorate });
    shapes.update(marked);

    const guessedWrong = view.guesses?.some(({ differences }) => differences.length > 0);
    const legend = own?.replaced || guessedWrong ? t.querying.legend : "";
    advice.show(
      view,
      mustDisclose(view) ? (own?.faults ?? []) : [...faults, ...(own?.faults ?? [])],
      hints.words || legend,
    );
  }

  return {
    element,
    help: [...t.identifier.markingKeys, ...(queries ? t.identifier.queryingKeys : [])],
    focus: () => (attended ? home : target)?.grid.focus(undefined, { preventScroll: true }),
    update(view) {
      const playing = view.phase === "battle" && !playerOf(view, me).stopped;
      const marking = playing || (Boolean(playerOf(view, me).secret) && view.phase !== "finished");
      theirs.refresh();
      mine.refresh();
      if (!playing) hints.forget();
      showBoards(view);
      fill(
        tally,
        ...[me, other(me)].flatMap((player) => [
          h("dt", {}, playerName(view, player)),
          h("dd", {}, String(shotsBy(view, player).length)),
        ]),
      );
      secret.update(view);
      followSecretBoard(view);
      updateQuery();
      tools.update();
      const [marked, needed] = [shipCells(theirs.over(known())).length, shipCellCount(view)];
      setText(guess, t.querying.guess(marked, needed));
      enable(guess, playing && marked === needed);
      target.element.classList.toggle("selecting", playing && queries);
      element.classList.toggle("drawing", marking);
      moves.hidden = solve.hidden = !playing;
      toolbar.hidden = pens.colours.hidden = !marking;
      hints.button.hidden = !mayAskSolver(view);
    },
  };
}
