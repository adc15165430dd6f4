// The fields that say who is playing: a name, and an API key where the server wants one.

import { h } from "../lib/dom.js";
import { field } from "../lib/fields.js";
import { t } from "../lib/language.js";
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
