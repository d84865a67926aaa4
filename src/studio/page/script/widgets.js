// Small controls that several parts of the page use.

import { fill, make } from "../player/dom.js";
import { changed, watch, watchFor } from "./watch.js";
/** @import { Child } from "../player/dom.js" */

/** @typedef {[value: string, label: string, hint?: string]} Option */

const ICONS = {
  doodle: "M3 17V7h6v6H6V3h11v14z",
  photo: "M3 4h14v12H3zM3 13l4-4 5 5 2-2 3 3M13 7.5h.01",
  trace: "M3 6V3h3M14 3h3v3M17 14v3h-3M6 17H3v-3M6 12c2-8 3 5 8-4",
  file: "M5 2h7l4 4v12H5zM12 2v4h4",
  write: "M3 17l1-4 9-9 3 3-9 9zM11 6l3 3M11 17h6",
  patterns: "M3 3h14v14H3zM3 10h14M10 3v14",
  recent: "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14M10 6v4l3 2",
  up: "M5 12l5-5 5 5",
  down: "M5 8l5 5 5-5",
  left: "M12 5l-5 5 5 5",
  right: "M8 5l5 5-5 5",
  add: "M5 10h10M10 5v10",
  remove: "M6 6l8 8M14 6l-8 8",
  copy: "M7 7h10v10H7zM13 4V3H3v10h1",
};

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {keyof ICONS} name */
export function icon(name) {
  return shape("svg", { viewBox: "0 0 20 20", "aria-hidden": "true" }, shape("path", { d: ICONS[name] }));
}

/** @type {(label: string, onclick: () => unknown, className?: string) => HTMLButtonElement} */
export function button(label, onclick, className = "plain") {
  return make("button", { onclick, className }, label);
}

/** @type {(name: keyof ICONS, label: string, onclick: () => unknown) => HTMLButtonElement} */
export function iconButton(name, label, onclick) {
  const made = make("button", { onclick, className: "plain icon", title: label }, icon(name));
  made.setAttribute("aria-label", label);
  return made;
}

/** @type {(options: {id: string, accept?: string, multiple?: boolean}, take: (files: File[]) => unknown) => HTMLElement} */
export function fileInput(options, take) {
  const onchange = () => {
    const files = [...(input.files ?? [])];
    // A browser ignores the choice of a file that the input still holds.
    input.value = "";
    if (files.length > 0) take(files);
  };
  const input = make("input", { ...options, type: "file", onchange });
  return input;
}

/** @type {(heading: string | null, ...children: Child[]) => HTMLElement} */
export function section(heading, ...children) {
  return make("section", {}, heading && make("h2", {}, heading), ...children);
}

/** @type {(className: string, ...children: Child[]) => HTMLElement} */
export function box(className, ...children) {
  return make("div", { className }, ...children);
}

/** @param {string} text */
export function note(text) {
  return make("p", { className: "note" }, text);
}

/**
 * @template {HTMLElement} Kind
 * @param {() => unknown} isWanted
 * @param {Kind} part
 */
export function shownIf(isWanted, part) {
  watch(() => (part.hidden = !isWanted()));
  return part;
}

/** @type {(isAllowed: () => unknown, part: HTMLButtonElement) => HTMLButtonElement} */
export function enabledIf(isAllowed, part) {
  watch(() => (part.disabled = !isAllowed()));
  return part;
}

/** @type {(content: Blob, name: string) => void} */
export function save(content, name) {
  const href = URL.createObjectURL(content);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A part that is made again whenever what `select` gives has changed.
 * @template Value
 * @param {string} className
 * @param {() => Value} select
 * @param {(value: Value) => Child[]} build
 */
export function following(className, select, build) {
  const part = box(className);
  watchFor(select, (value) => fill(part, ...build(value)));
  return part;
}

/**
 * A row of choices, of which `holder[key]` is the chosen one.
 * @template {Record<string, any>} Holder
 * @param {string} label
 * @param {Option[]} options
 * @param {Holder} holder
 * @param {keyof Holder} key
 */
export function tabs(label, options, holder, key, onChoice = changed) {
  /** @param {string} value */
  const choose = (value) => {
    Object.assign(holder, { [key]: value });
    onChoice();
  };
  return choices({ label, options, isChosen: (it) => it === holder[key], onChoice: choose });
}

let groups = 0;

/**
 * Radio buttons or checkboxes that look like a row of buttons.
 * @param {object} choices
 * @param {string} choices.label
 * @param {Option[]} choices.options
 * @param {(value: string) => boolean} choices.isChosen
 * @param {(value: string, isOn: boolean) => void} choices.onChoice
 * @param {(value: string) => Node} [choices.picture]
 * @param {"radio" | "checkbox"} [choices.type]
 * @param {string} [choices.className]
 */
export function choices({ label, options, isChosen, onChoice, picture, type = "radio", className = "segments" }) {
  const name = `choices-${++groups}`;
  const labels = options.map(([value, text, hint]) => {
    const input = make("input", { type, name, value, onchange: () => onChoice(value, input.checked) });
    watch(() => (input.checked = isChosen(value)));
    return make("label", { title: hint ?? "" }, input, picture?.(value), make("span", {}, text));
  });
  const group = box(className, ...labels);
  group.setAttribute("role", type === "radio" ? "radiogroup" : "group");
  group.setAttribute("aria-label", label);
  return group;
}

/**
 * Asks before something that cannot be undone.
 * @param {string} question
 * @param {string} consequence
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function confirmed(question, consequence, yes) {
  const actions = box(
    "actions",
    button("Cancel", () => dialog.close()),
    button(yes, () => dialog.close("yes"), "danger"),
  );
  const dialog = make("dialog", {}, make("h2", {}, question), make("p", {}, consequence), actions);
  dialog.setAttribute("aria-label", question);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
