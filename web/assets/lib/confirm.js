import { button, h } from "./dom.js";
import { t } from "./language.js";
import { ignoreSecondTap } from "./taps.js";

/**
 * Asks before something that cannot be undone. Escape and leaving the screen both mean no.
 * @param {object} words
 * @param {string} words.question
 * @param {string} [words.detail]
 * @param {HTMLElement[]} [words.fields] what the player fills in first
 * @param {string} words.action the label of the button that goes ahead
 * @param {string} [words.cancel]
 * @returns {Promise<boolean>}
 */
export function confirmed({ question, detail, fields = [], action, cancel = t.cancel }) {
  return new Promise((resolve) => {
    /** @param {boolean} yes */
    const answer = (yes) => {
      ignoreSecondTap();
      removeEventListener("hashchange", decline);
      dialog.close();
      dialog.remove();
      resolve(yes);
    };
    const decline = () => answer(false);
    /** @param {SubmitEvent} event */
    const onsubmit = (event) => {
      event.preventDefault();
      answer(true);
    };
    const dialog = h(
      "dialog",
      { class: "card", role: "alertdialog", "aria-labelledby": "question", oncancel: decline },
      h("h2", { id: "question" }, question),
      detail && h("p", {}, detail),
      fields.length > 0 && h("form", { class: "fields", onsubmit }, ...fields),
      h(
        "div",
        { class: "actions" },
        button("cancel", cancel, decline),
        button("confirm", action, () => answer(true), "primary"),
      ),
    );
    ignoreSecondTap();
    addEventListener("hashchange", decline);
    document.body.append(dialog);
    dialog.showModal();
  });
}
