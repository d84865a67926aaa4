// What keys, buttons, the mouse and fingers do.

import { control, element } from "./panels.js";
/** @import { Player } from "./player.js" */
/** @import { View } from "./view.js" */

const ZOOM_STEP = 1.5;
const PAN_PIXELS = 60;
/** @type {Record<string, [x: number, y: number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {Player} player
 * @param {View} view
 * @param {() => void} redraw
 */
export function listen(player, view, redraw) {
  /** @type {[keys: string[], button: string | null, action: () => void][]} */
  const commands = [
    [[" ", "k"], "play", () => player.toggle()],
    [["Home"], null, () => player.seek(0)],
    [["End"], null, () => player.seek(Infinity)],
    [[","], null, () => player.stepStroke(-1)],
    [["."], null, () => player.stepStroke(1)],
    [["["], null, () => player.changeSpeed(-1)],
    [["]"], null, () => player.changeSpeed(1)],
    [["+", "="], "zoom-in", () => view.zoom(ZOOM_STEP)],
    [["-", "_"], "zoom-out", () => view.zoom(1 / ZOOM_STEP)],
    [["0"], "fit", () => view.fit()],
    [["t"], null, () => element("travel").click()],
    [["r"], null, () => element("reach").click()],
  ];
  if (player.track.sheets.length > 1) {
    commands.push(
      [["PageUp"], "previous-sheet", () => player.turnSheet(-1)],
      [["PageDown"], "next-sheet", () => player.turnSheet(1)],
    );
  }
  for (const [index, box] of [...element("layers").querySelectorAll("input")].slice(0, 9).entries()) {
    commands.push([[String(index + 1)], null, () => box.click()]);
  }

  /** @type {(event: KeyboardEvent) => (() => void) | undefined} */
  const actionOf = ({ key, shiftKey, target }) => {
    const [x, y] = ARROWS[key] ?? [0, 0];
    if ((x || y) && (shiftKey || target === element("picture"))) {
      return () => view.pan(-x * PAN_PIXELS, -y * PAN_PIXELS);
    }
    const step = x || (target === element("scrubber") ? -y : 0);
    if (step) return () => player.seek(player.seconds + (step * player.track.seconds) / 100);
    return commands.find(([keys]) => keys.includes(key.length === 1 ? key.toLowerCase() : key))?.[2];
  };
  document.addEventListener("keydown", (event) => {
    const action = isForBrowser(event) ? undefined : actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
    redraw();
  });
  for (const [, button, action] of commands) {
    if (button) element(button).addEventListener("click", action);
  }

  const scrubber = control("scrubber", HTMLInputElement);
  scrubber.addEventListener("pointerdown", () => (player.playing = false));
  scrubber.addEventListener("input", () => player.seek(scrubber.valueAsNumber * player.track.seconds));
  const speed = control("speed", HTMLSelectElement);
  speed.addEventListener("input", () => (player.speed = Number(speed.value)));
  for (const kind of ["click", "input", "change"]) document.addEventListener(kind, redraw);
  listenToGestures(element("picture"), view, redraw);
}

/**
 * Whether a key is a shortcut of the browser, or works the control that has the focus.
 * @param {KeyboardEvent} event
 */
function isForBrowser(event) {
  const { key, target } = event;
  // Many keyboards need Alt or AltGr to type a bracket.
  if (event.metaKey || ((event.ctrlKey || event.altKey) && key !== "[" && key !== "]")) return true;
  if (target instanceof HTMLSelectElement) return key === " " || key.length > 1;
  return key === " " && target instanceof Element && target.matches("button, summary, [type=checkbox]");
}

/**
 * One pointer drags, two pinch, and the wheel or a double click zooms.
 * @param {HTMLElement} picture
 * @param {View} view
 * @param {() => void} redraw
 */
function listenToGestures(picture, view, redraw) {
  /** @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  const grip = () => {
    const [one, other = one] = pointers.values();
    const spread = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    const { left, top } = picture.getBoundingClientRect();
    return { x: (one.clientX + other.clientX) / 2 - left, y: (one.clientY + other.clientY) / 2 - top, spread };
  };
  picture.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    picture.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
  });
  picture.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = grip();
    pointers.set(event.pointerId, event);
    const after = grip();
    view.pan(after.x - before.x, after.y - before.y);
    if (before.spread > 0 && after.spread > 0) view.zoom(after.spread / before.spread, after.x, after.y);
    redraw();
  });
  for (const kind of /** @type {const} */ (["pointerup", "pointercancel"])) {
    picture.addEventListener(kind, (event) => pointers.delete(event.pointerId));
  }
  picture.addEventListener("dblclick", (event) => {
    view.zoom(2, event.offsetX, event.offsetY);
    redraw();
  });
  /** @param {WheelEvent} event */
  const onWheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad arrives as small turns of the wheel with Ctrl held.
    view.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 400)), event.offsetX, event.offsetY);
    redraw();
  };
  picture.addEventListener("wheel", onWheel, { passive: false });
}
