// What the parts of the page share. A part changes it and calls `changed`; then every part looks again.

import { get } from "./api.js";
import { keepingFocus, released } from "./pointer.js";
/** @import { Catalog, Problem, Recent, Status } from "./api.js" */

/** @typedef {"make" | "arrange" | "plot"} Step */
/** @typedef {{name: string, picture: Element, controls: Element, first: HTMLElement}} Scene `first` gets the focus. */

export const app = {
  /** @type {Step} */
  step: "make",
  /** @type {Catalog} */
  catalog: { devices: [], ports: [], rules: [], fonts: [], max_upload_bytes: 0 },
  /** @type {Status | null} */
  status: null,
  /** @type {Recent[]} */
  recent: [],
  /** @type {Problem | null} Why the server cannot be heard. */
  loss: null,
  /** @type {Scene | null} A game or a lesson, in place of the drawing. */
  scene: null,
  /** @type {{text: string, done?: number} | null} An upload or a download. */
  errand: null,
  /** Whether the list of recent drawings stands in for the draft's own settings. */
  showsRecent: false,
  /** Whether the plot that has ended is still on show. */
  showsResult: false,
};

/** @type {(() => void)[]} */
const watchers = [];
/** @type {{watchers: (() => void)[], opener: Element | null}} What belongs to the scene, and ends with it. */
let ofScene = { watchers: [], opener: null };
/** @type {HTMLElement | undefined} */
let focusNext;

/** @param {() => void} watcher */
export function watch(watcher) {
  watchers.push(watcher);
}

/**
 * Calls `show` only when what `select` gives has changed, so that focus and scrolling are not disturbed.
 * @template Value
 * @param {() => Value} select
 * @param {(value: Value) => void} show
 */
export function watchFor(select, show) {
  /** @type {string | undefined} */
  let shown;
  watch(() => {
    const value = select();
    const text = JSON.stringify([value]);
    if (text === shown) return;
    shown = text;
    show(value);
  });
}

let isDue = false;

export function changed() {
  if (isDue) return;
  isDue = true;
  const awaited = released;
  awaited.then(() => {
    isDue = false;
    // The next press may have begun meanwhile.
    if (awaited !== released) return changed();
    keepingFocus(() => {
      for (const watcher of [...watchers, ...ofScene.watchers]) {
        try {
          watcher();
        } catch (error) {
          // A fault in one part must not take Stop with it.
          reportError(error);
        }
      }
      focusNext?.focus();
      focusNext = undefined;
    });
  });
}

/**
 * Gives a part the focus, once the page shows it.
 * @param {Element | null} part
 */
export function focusSoon(part) {
  if (part instanceof HTMLElement) focusNext = part;
  changed();
}

/** If the server cannot be reached, the page says so already. */
export async function loadCatalog() {
  app.catalog = await get("catalog").catch(() => app.catalog);
  changed();
}

/** @param {Step} step */
export function goTo(step) {
  if (step === app.step) return;
  if (app.step === "plot") app.showsResult = false;
  app.step = step;
  scrollToTop();
  changed();
}

export function scrollToTop() {
  for (const id of ["panels", "steps"]) document.getElementById(id)?.scrollTo(0, 0);
}

/**
 * Shows a scene in place of the drawing. The browser's Back leaves it.
 * @param {() => Scene} build
 */
export function enterScene(build) {
  const [before, opener] = [watchers.length, app.scene ? ofScene.opener : document.activeElement];
  app.scene = build();
  ofScene = { watchers: watchers.splice(before), opener };
  if (history.state?.scene) history.replaceState({ scene: app.scene.name }, "");
  else history.pushState({ scene: app.scene.name }, "");
  focusSoon(app.scene.first);
}

export function leaveScene() {
  if (!app.scene) return;
  focusSoon(ofScene.opener);
  [app.scene, ofScene] = [null, { watchers: [], opener: null }];
  if (history.state?.scene) history.replaceState(null, "");
}

addEventListener("popstate", ({ state }) => !state?.scene && leaveScene());

export function chosenDevice() {
  return app.catalog.devices.find(({ name }) => name === app.status?.device);
}

/** The scene, if its step is the present one. */
export function shownScene() {
  return app.step === "make" ? app.scene : null;
}

/** Whether the picture is that of the machine's plot, not of the draft. */
export function showsMachine() {
  const { step, status, showsResult } = app;
  return step === "plot" && Boolean(status?.plot) && (status?.state !== "idle" || showsResult);
}
