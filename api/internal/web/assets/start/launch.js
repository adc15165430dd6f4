import { createGame } from "../lib/api.js";
import { t } from "../lib/language.js";
import { saveGame, saveSeat, tabStore } from "../lib/storage.js";

/**
 * Creates a game in the page's language, and goes to it.
 * @param {NewGame} request
 */
export async function launch(request) {
  const { id, token, invite } = await createGame({ ...request, locale: t.locale }, tabStore.get("apiKey"));
  saveGame(id, { request, invite, watched: 0 });
  saveSeat(id, token);
  location.hash = `game=${id}`;
}
