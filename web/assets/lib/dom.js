/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Builds an element. A string child becomes a text node, never markup. A
 * function under "onclick" or the like is a listener, and false leaves an
 * attribute out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined | ((event: never) => void)>} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's children, leaving out the absent ones.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * Sets text only when it differs, which keeps a reader's selection and place.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Sets CSS variables. The Content-Security-Policy forbids a style attribute, but allows this.
 * @param {HTMLElement} element
 * @param {Record<string, number>} variables
 */
export function styled(element, variables) {
  for (const [name, value] of Object.entries(variables)) element.style.setProperty(`--${name}`, String(value));
  return element;
}

/**
 * @param {string} id
 * @param {string} label
 * @param {() => void} onclick
 * @param {"primary" | "quiet"} [kind]
 */
export function button(id, label, onclick, kind) {
  const element = h("button", { id, type: "button", class: kind }, label);
  element.addEventListener("click", () => element.ariaDisabled !== "true" && onclick());
  return element;
}

/**
 * Unlike the disabled attribute, this does not take the focus from a keyboard player.
 * @param {HTMLButtonElement} element
 * @param {boolean} enabled
 */
export function enable(element, enabled) {
  element.setAttribute("aria-disabled", String(!enabled));
}

/** @param {string} id an element of index.html */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
