import { button, h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { announce } from "../lib/notice.js";
import { savedGame } from "../lib/storage.js";
import { playerOf } from "../lib/view.js";

/**
 * Offers the creator a link for Player 2, until that seat is taken.
 * @param {Game} game
 * @returns {Component}
 */
export function invitation({ id }) {
  const { invite = "" } = savedGame(id);
  const link = h("input", {
    id: "invite-link",
    readonly: true,
    value: `${location.origin}/#${new URLSearchParams({ game: id, invite })}`,
  });
  link.onfocus = () => link.select();
  const copy = button("copy-invite", t.invite.copy, copyLink, "primary");
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const element = h(
    "section",
    { class: "card invite" },
    h("label", { class: "field" }, t.invite.send, link),
    copy,
    isLocal && h("p", { class: "hint" }, t.invite.local),
  );

  async function copyLink() {
    try {
      await navigator.clipboard.writeText(link.value);
      copy.textContent = t.invite.copied;
    } catch {
      // There is no clipboard on a plain-http origin.
      link.focus();
      copy.textContent = t.invite.copyByHand;
    }
    announce(copy.textContent);
  }

  return {
    element,
    update(view) {
      element.hidden = !invite || !playerOf(view, 2).vacant || view.phase === "finished";
    },
  };
}
