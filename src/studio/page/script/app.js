// What the parts of the page share. A part changes it and calls `changed`; then every part looks again.

import { get } from "./api.js";
/** @import { Catalog, Problem, Recent, Status } from "./api.js" */

/** @typedef {"make" | "arrange" | "plot"} Step */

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
  /** @type {{name: string, picture: Element, controls: Element} | null} A game or a lesson, in place of the drawing. */
  scene: null,
  /** @type {{text: string, done?: number} | null} An upload or a download. */
  errand: null,
  /** Whether the plot that has ended is still on show. */
  showsResult: false,
};

/** @type {(() => void)[]} */
const watchers = [];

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
  queueMicrotask(() => {
    isDue = false;
    for (const watcher of watchers) watcher();
  });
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
  document.getElementById("panels")?.scrollTo(0, 0);
  document.getElementById("steps")?.scrollTo(0, 0);
  changed();
}

export function leaveScene() {
  app.scene = null;
  changed();
}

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
