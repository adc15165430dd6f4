import { Board, focusNeighbour, visibleShips } from "../board/board.js";
import { HeatMap } from "../board/heat.js";
import { knownOf } from "../board/known.js";
import { stageLayout } from "../game/stage.js";
import { nameOf, shipCells } from "../lib/cells.js";
import { button, enable, h, setText } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { announce } from "../lib/notice.js";
import { isSolo, mayShoot, other, playerName, playerOf, seatOf, shotsBy } from "../lib/view.js";
import { Pens } from "./pens.js";
import { queryToAnswer, secretBoard } from "./secret.js";
import { shapeList, shipCellCount } from "./shapes.js";
import { Marks } from "./marks.js";

/**
 * @param {GameContext} context
 * @returns {Stage}
 */
export function identifierBattle(context) {
  const me = seatOf(context.view);
  const solo = isSolo(context.view);
  const queries = context.view.mode !== "puzzle";
  const [theirs, mine] = [new Marks(context.view, other(me)), new Marks(context.view, me)];
  const pens = new Pens(context.redraw, queries);
  const heat = new HeatMap(context.redraw);
  const secret = secretBoard(context, mine);

  /** @type {(cell: Cell) => boolean} */
  const isOpen = ({ x, y }) => knownOf(context.view, other(me))[y][x] === ".";

  /** @param {Cell} cell */
  function query(cell) {
    if (!isOpen(cell)) announce(t.alreadyKnown(nameOf(cell)));
    else if (mayShoot(context.view)) context.play((client) => client.attack(cell));
  }

  /** @type {Board[]} */
  const boards = [];
  const controls = pens.controls(theirs, query);
  const keys = { ...controls.keys, h: () => heat.toggle(), H: () => heat.toggle() };
  const target = new Board(context.view, other(me), {
    ...controls,
    keys,
    select: updateQuery,
    leave: focusNeighbour(boards, 0),
  });
  const home = solo
    ? null
    : new Board(context.view, me, { ...pens.controls(mine, secret.answerFromMark), leave: focusNeighbour(boards, 1) });
  boards.push(target, ...(home ? [home] : []));

  const ask = button("query", "", () => query(target.grid.cursor), "primary");
  const guess = button(
    "guess",
    "",
    () => context.play((client) => client.guess({ board: theirs.rows(context.view) })),
    "primary",
  );
  const shapes = shapeList(context.view);
  const tally = h("p", { class: "tally" });
  if (!solo) shapes.append(tally);
  const { element } = stageLayout(solo ? "solo" : "duel", {
    board: target.element,
    second: home?.element,
    info: [shapes],
    controls: [h("div", { class: "actions" }, queries && ask, guess, heat.button), secret.element, pens.element],
    extras: [heat.note],
  });

  function updateQuery() {
    setText(ask, t.querying.query(nameOf(target.grid.cursor)));
    enable(ask, mayShoot(context.view) && isOpen(target.grid.cursor));
  }

  let answering = "";
  /**
   * Takes the cursor to each query on a secret board, and back afterwards.
   * @param {Game} view
   */
  function followQuery(view) {
    const cell = queryToAnswer(view);
    const name = cell ? nameOf(cell) : "";
    if (name === answering) return;
    answering = name;
    // Someone who is typing a remark keeps their place.
    if (document.activeElement?.id === "remark") return;
    if (cell) {
      secret.element.scrollIntoView({ block: "nearest" });
      home?.grid.focus(cell);
    } else if (view.phase === "battle") {
      target.grid.focus();
    }
  }

  return {
    element,
    help: [...t.identifier.markingKeys, ...(queries ? t.identifier.queryingKeys : [])],
    focus: () => answering || target.grid.focus(undefined, { preventScroll: true }),
    update(view) {
      const playing = view.phase === "battle" && !playerOf(view, me).stopped;
      theirs.locked = Boolean(visibleShips(view, other(me)));
      mine.locked = Boolean(visibleShips(view, me));
      target.show(view, { heat: heat.of(view, target.owner), decorate: theirs.decorate });
      home?.show(view, { decorate: mine.decorate });
      setText(
        tally,
        [me, other(me)]
          .map((player) => t.identifier.count(shotsBy(view, player).length, 0, playerName(view, player), 0))
          .join(" · "),
      );
      secret.update(view);
      followQuery(view);
      updateQuery();
      const [marked, needed] = [shipCells(theirs.rows(view)).length, shipCellCount(view)];
      setText(guess, t.querying.guess(marked, needed));
      enable(guess, playing && marked === needed);
      target.element.classList.toggle("selecting", playing && queries);
      ask.hidden = guess.hidden = !playing;
    },
  };
}
