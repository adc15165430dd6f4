import { button, byId, fill, h } from "./lib/dom.js";
import { t, useLanguage } from "./lib/language.js";
import { localStore } from "./lib/storage.js";

/** @param {() => void} redraw called when the language has changed */
export function showHeader(redraw) {
  const root = document.documentElement;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : prefersDark.matches);
  root.dataset.theme = localStore.get("theme") ?? "";

  const theme = button("theme", "", toggleTheme, "quiet");
  theme.ariaLabel = theme.title = t.darkTheme;
  theme.ariaPressed = String(isDark());

  const otherLanguage = t.locale === "en" ? { tag: "ja", name: "日本語" } : { tag: "en", name: "English" };
  const language = button("language", otherLanguage.name, switchLanguage, "quiet");
  language.lang = otherLanguage.tag;

  fill(
    byId("header"),
    h("a", { class: "brand", href: "#" }, h("img", { src: "assets/icon.svg", alt: "" }), "Periscope"),
    h("nav", {}, h("a", { class: "button quiet", href: "docs" }, "API"), language, theme),
  );

  function toggleTheme() {
    root.dataset.theme = isDark() ? "light" : "dark";
    localStore.set("theme", root.dataset.theme);
    theme.ariaPressed = String(isDark());
  }

  function switchLanguage() {
    localStore.set("language", otherLanguage.tag);
    useLanguage(otherLanguage.tag);
    showHeader(redraw);
    byId("language").focus();
    redraw();
  }
}
