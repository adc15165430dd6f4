// A finished game as a document: saved to a file, kept in the browser, and opened again on any server.

import { GameClient, reviewRecord } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { describe, report } from "../lib/notice.js";
import { progress } from "../lib/progress.js";
import { keepRecord, keptRecord, savedGame, tabStore } from "../lib/storage.js";

const MAX_FILE_BYTES = 1 << 20;

/** Stands in for a GameClient, answering from a reviewed record in place of the server. */
export class RecordClient extends GameClient {
  /**
   * @param {Schemas["ReviewedGame"]} reviewed
   * @param {number | null} you
   */
  constructor({ game, review }, you) {
    super(game.id);
    this.view = async () => /** @type {Game} */ ({ ...game, you });
    this.review = async () => review;
  }
}

/**
 * Opens a game that the server has forgotten, if this browser kept its record.
 * @param {string} id
 */
export async function openKept(id) {
  const record = keptRecord(id);
  return record && new RecordClient(await reviewRecord(record), savedGame(id).listing?.seat ?? null);
}

/** Opens the file that was last chosen in this tab. */
export function openFile() {
  const reviewed = tabStore.get("file");
  return reviewed && new RecordClient(reviewed, null);
}

/**
 * Keeps a finished game in the browser, since the server soon forgets it. If this fails, play is not affected.
 * @param {GameContext} context
 */
export function keepGame({ client, view }) {
  client.record().then(
    (record) => keepRecord(view.id, record),
    () => {},
  );
}

/** @param {GameContext} context */
export function saveButton({ client, view }) {
  return button("save", t.record.save, async () => {
    const record = await client.record().catch((error) => keptRecord(view.id) ?? report(error));
    if (!record) return;
    const href = URL.createObjectURL(new Blob([JSON.stringify(record)], { type: "application/json" }));
    h("a", { href, download: `periscope-${view.game}-${view.id.slice(0, 8)}.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}

export function recordPicker() {
  const input = h("input", { id: "record-file", type: "file", accept: ".json,application/json", hidden: true });
  const outcome = h("div", { id: "record-outcome", role: "alert" });
  /** @param {(Node | string)[]} words */
  const refuse = (...words) => fill(outcome, h("div", { class: "error" }, ...words));
  input.onchange = async () => {
    const [file] = input.files ?? [];
    if (!file) return;
    if (file.size > MAX_FILE_BYTES) return refuse(t.record.tooLarge);
    fill(outcome, progress(t.review.working));
    try {
      tabStore.set("file", await reviewRecord(file));
      location.hash = "file&review";
    } catch (error) {
      refuse(...describe(error, { malformed_request: "invalid_record" }));
    }
    // Choosing the same file again must count as a change.
    input.value = "";
  };
  const open = button("open-record", t.record.open, () => input.click());
  return h("div", { class: "record-picker" }, open, input, outcome);
}
