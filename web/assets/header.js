// The bars at the top and the bottom of every screen. The bottom one has what only a programmer needs.

import { nameOf, notation } from "./lib/cells.js";
import { button, byId, fill, h } from "./lib/dom.js";
import { t, useLanguage } from "./lib/language.js";
import { isEmbedded, linkTo } from "./lib/links.js";
import { isMuted, playSound, setMuted } from "./lib/sound.js";
import { localStore } from "./lib/storage.js";

const root = document.documentElement;

export function applySettings() {
  useLanguage(localStore.get("language") ?? navigator.language);
  notation.xy = localStore.get("notation") === "xy";
  root.dataset.theme = localStore.get("theme") ?? "";
}

/** @param {() => void} redraw called when the screen's words have changed */
export function showHeader(redraw) {
  const isDark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;

  /**
   * @param {"theme" | "language" | "notation"} name
   * @param {string} label
   * @param {string} next the value that the button changes to
   */
  const setting = (name, label, next) => {
    const change = () => {
      localStore.set(name, next);
      applySettings();
      showHeader(redraw);
      byId(name).focus();
      if (name !== "theme") redraw();
    };
    return button(name, label, change, "quiet");
  };

  const example = nameOf({ x: 3, y: 4 });
  const cells = setting("notation", t.notation(example), notation.xy ? "letters" : "xy");

  const otherLanguage = t.locale === "en" ? { tag: "ja", name: "日本語" } : { tag: "en", name: "English" };
  const language = setting("language", otherLanguage.name, otherLanguage.tag);
  language.lang = otherLanguage.tag;

  const theme = setting("theme", "", isDark ? "light" : "dark");
  theme.ariaLabel = theme.title = t.darkTheme;
  theme.ariaPressed = String(isDark);

  if (isEmbedded()) {
    const home = h("a", { class: "button quiet", href: linkTo({}), target: "_blank" }, "Periscope ↗");
    fill(byId("header"));
    return fill(byId("footer"), home, language, muteButton());
  }
  fill(
    byId("header"),
    h("a", { class: "brand", href: "#" }, h("img", { src: "assets/icon.svg", alt: "" }), "Periscope"),
    h("nav", {}, language, muteButton(), theme),
  );
  fill(byId("footer"), cells, h("a", { class: "button quiet", href: "docs" }, t.apiDocs));
}

function muteButton() {
  const toggle = () => {
    setMuted(!isMuted());
    element.ariaPressed = String(isMuted());
    playSound("miss");
  };
  const element = button("mute", "", toggle, "quiet");
  element.ariaLabel = element.title = t.mute;
  element.ariaPressed = String(isMuted());
  return element;
}
