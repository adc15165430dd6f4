// Labelled form controls.

import { h } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * Radio buttons, drawn as cards or as one segmented bar.
 * @param {string} name
 * @param {string} legend
 * @param {"cards" | "segments"} kind
 * @param {{ value: string, content: Child[], disabled?: boolean }[]} options
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function radios(name, legend, kind, options, chosen, choose) {
  const labels = options.map(({ value, content, disabled }) => {
    const id = `${name}-${value}`;
    const input = h("input", {
      type: "radio",
      id,
      name,
      checked: value === chosen,
      disabled,
      onchange: () => choose(value),
    });
    return h("label", { for: id }, input, ...content);
  });
  return h("fieldset", { class: name }, h("legend", {}, legend), h("div", { class: kind }, ...labels));
}

/**
 * @param {string} id
 * @param {string} label
 * @param {string[][]} options each a value and its text
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function menu(id, label, options, chosen, choose) {
  const select = h(
    "select",
    { id },
    ...options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
  );
  select.onchange = () => choose(select.value);
  return h("label", { class: "field" }, label, select);
}

/**
 * @param {string} id
 * @param {string} label
 * @param {Record<string, string | number | boolean>} attributes
 * @param {(value: string) => void} change
 */
export function field(id, label, attributes, change) {
  const input = h("input", { id, autocomplete: "off", autocapitalize: "off", spellcheck: "false", ...attributes });
  // NFKC turns the full-width digits of a Japanese keyboard into plain ones.
  input.oninput = () => change(input.value.normalize("NFKC").trim());
  return h("label", { class: "field" }, label, input);
}

/**
 * @param {string} id
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} change
 */
export function checkbox(id, label, checked, change) {
  const input = h("input", { id, type: "checkbox", checked });
  input.onchange = () => change(input.checked);
  return h("label", { class: "check" }, input, label);
}
