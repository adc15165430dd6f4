// The game screen's part in waiting for another person: it passes on their news, offers notifications, and during a
// search lists the others who wait.

import { button, h } from "../lib/dom.js";
import { isSearch } from "../lib/history.js";
import { t } from "../lib/language.js";
import { isBetweenPeople, seatOf } from "../lib/view.js";
import { mayAskToNotify } from "./attention.js";
import { waitingList } from "./lobby.js";
import { newsOnScreen } from "./news.js";

/**
 * @param {GameContext} context
 * @returns {Component}
 */
export function peoplePanel(context) {
  const passOnNews = newsOnScreen(context);
  const allow = button("notify", t.news.allow, () => Notification.requestPermission().then(context.redraw));
  const joined = new AbortController();
  const others = isSearch(context.view) && waitingList(AbortSignal.any([context.signal, joined.signal]));
  return {
    element: h("div", { class: "people" }, allow, others),
    update(view) {
      passOnNews();
      allow.hidden = !seatOf(view) || !isBetweenPeople(view) || view.phase === "finished" || !mayAskToNotify();
      if (others && !isSearch(view)) {
        joined.abort();
        others.remove();
      }
    },
  };
}
