import { ApiError, GameClient } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { report } from "../lib/notice.js";
import { forgetGame, savedGames } from "../lib/storage.js";
import { titleOf } from "../lib/view.js";

const LISTED = 4;

/** Lists the games that this browser left in mid-play. */
export function unfinishedGames() {
  const when = new Intl.DateTimeFormat(t.locale, {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "numeric",
  });
  const items = savedGames().flatMap(({ id, unfinished, time, token, request }) => {
    if (!unfinished) return [];
    const title = [t[unfinished.game].title, titleOf(unfinished.rival)].filter(Boolean).join(" · ");
    const item = h(
      "li",
      {},
      h("a", { href: `#game=${id}` }, title, h("small", {}, when.format(time))),
      button(`discard-${id}`, t.start.discard, discard, "quiet"),
    );
    async function discard() {
      try {
        // A server limits each client's unfinished games, so free the place too.
        if (request) await new GameClient(id, token).delete();
      } catch (error) {
        if (!(error instanceof ApiError && error.code === "not_found")) return report(error);
      }
      forgetGame(id);
      section.replaceWith(unfinishedGames());
    }
    return item;
  });
  const section = h(
    "section",
    { class: "unfinished", hidden: items.length === 0 },
    h("h2", {}, t.start.unfinished),
    h("ul", {}, ...items.slice(0, LISTED)),
  );
  return section;
}
