// Reaches a player who is looking at another tab: by this tab's title and icon, a sound and a notification.

import { byId } from "../lib/dom.js";
import { playSound } from "../lib/sound.js";

let title = "";
/** @type {Map<string, { text: string, notification?: Notification }>} unseen news by game id, oldest first */
const unseen = new Map();

/** @param {string} text the tab's title while there is no news */
export function setTitle(text) {
  title = text;
  draw();
}

/**
 * Tells a hidden tab's player of news in a game. It stands until they look.
 * @param {string} id
 * @param {string} text
 */
export function callBack(id, text) {
  dismiss(id);
  unseen.set(id, { text, notification: showNotification(id, text) });
  playSound("alert");
  draw();
}

/** @param {string} id a game whose news has been seen */
export function dismiss(id) {
  unseen.get(id)?.notification?.close();
  if (unseen.delete(id)) draw();
}

/** Whether the browser would ask the player to allow notifications. Only secure origins may have them. */
export const mayAskToNotify = () => "Notification" in window && Notification.permission === "default";

function draw() {
  const news = [...unseen.values()].at(-1);
  document.title = [news ? `● ${news.text}` : title, "Periscope"].filter(Boolean).join(" · ");
  const icon = news ? "assets/icon-news.svg" : "assets/icon.svg";
  if (byId("icon").getAttribute("href") !== icon) byId("icon").setAttribute("href", icon);
}

/**
 * @param {string} id
 * @param {string} text
 */
function showNotification(id, text) {
  try {
    if (Notification.permission !== "granted") return undefined;
    // With the same tag, two tabs that follow one game show one notification.
    const notification = new Notification("Periscope", { body: text, tag: id, icon: "assets/icon.svg" });
    notification.onclick = () => {
      window.focus();
      if (!location.hash.includes(id)) location.hash = `game=${id}`;
    };
    return notification;
  } catch {
    // A phone's browser has no notifications for a page.
    return undefined;
  }
}

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) for (const id of unseen.keys()) dismiss(id);
});
