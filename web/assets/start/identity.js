// The fields that say who is playing: a name, and an API key where the server wants one.

import { confirmed } from "../lib/confirm.js";
import { h } from "../lib/dom.js";
import { field } from "../lib/fields.js";
import { t } from "../lib/language.js";
import { hasCode } from "../lib/request.js";
import { localStore, tabStore } from "../lib/storage.js";

/** @type {() => string | null} null until the player has been asked */
export const savedName = () => localStore.get("name");

export function nameField() {
  localStore.set("name", savedName() ?? "");
  const input = h("input", { id: "name", maxlength: 40, autocomplete: "nickname", value: savedName() ?? "" });
  input.oninput = () => localStore.set("name", input.value.trim());
  return h("label", { class: "field" }, t.start.name, input);
}

export function apiKeyFields() {
  const advice = h("p", {}, tabStore.get("apiKey") ? t.start.wrongKey : t.start.needsKey);
  return [advice, field("api-key", t.start.apiKey, { type: "password" }, (key) => tabStore.set("apiKey", key))];
}

/**
 * Sends a request that makes a game. While the server refuses it for its API key, asks for one and sends it again.
 * @param {() => Promise<unknown>} send
 */
export async function askingForKey(send) {
  for (;;) {
    try {
      await send();
      return;
    } catch (error) {
      if (!hasCode(error, "unauthorized")) throw error;
      if (!(await confirmed({ question: t.start.apiKey, fields: apiKeyFields(), action: t.tryAgain }))) return;
    }
  }
}
