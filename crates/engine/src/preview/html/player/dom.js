// Finds and makes elements. Names and warnings enter a page only as text nodes.

/**
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function control(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return found;
}

/** @param {string} id */
export function element(id) {
  return control(id, HTMLElement);
}

/** @typedef {Node | string | false | null | undefined} Child What is not a node or text is left out. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | ((event: any) => void) | null>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  fill(made, ...children);
  return made;
}

/** @type {(parent: Element, ...children: Child[]) => void} */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/** @param {Record<string, string>} style */
export function swatch(style) {
  const made = make("i");
  for (const [name, value] of Object.entries(style)) made.style.setProperty(name, value);
  return made;
}

/** @type {(id: string, text: string) => void} */
export function setText(id, text) {
  // Writing the same text again would make a screen reader repeat it.
  if (element(id).textContent !== text) element(id).textContent = text;
}
