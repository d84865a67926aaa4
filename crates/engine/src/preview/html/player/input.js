// What keys, buttons, the mouse and fingers do.

import { control, element } from "./dom.js";
/** @import { Player } from "./player.js" */
/** @import { View } from "./view.js" */

const ZOOM_STEP = 1.5;
const PAN_PIXELS = 60;
/** A finger that has moved this far along the scrubber is not scrolling the page. */
const SCRUB_PIXELS = 6;
const THUMB_PIXELS = 18;
/** @type {Record<string, [x: number, y: number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Player} player */
export function listen(player) {
  const { view } = player;
  const redraw = () => player.redraw();
  /** @type {[keys: string[], button: string | null, action: () => void][]} */
  const commands = [
    [[" ", "k"], "play", () => player.playback?.toggle()],
    [["Home"], null, () => player.playback?.seek(0)],
    [["End"], null, () => player.playback?.seek(Infinity)],
    [[","], null, () => player.playback?.stepStroke(-1)],
    [["."], null, () => player.playback?.stepStroke(1)],
    [["["], null, () => player.playback?.changeSpeed(-1)],
    [["]"], null, () => player.playback?.changeSpeed(1)],
    [["PageUp"], "previous-sheet", () => player.playback?.turnSheet(-1)],
    [["PageDown"], "next-sheet", () => player.playback?.turnSheet(1)],
    [["+", "="], "zoom-in", () => view.zoom(ZOOM_STEP)],
    [["-", "_"], "zoom-out", () => view.zoom(1 / ZOOM_STEP)],
    [["0"], "fit", () => view.fit()],
  ];
  /** @type {(event: KeyboardEvent) => (() => void) | undefined} */
  const actionOf = ({ key, shiftKey, target }) => {
    const [x, y] = ARROWS[key] ?? [0, 0];
    if ((x || y) && (shiftKey || target === element("picture"))) {
      return () => view.pan(-x * PAN_PIXELS, -y * PAN_PIXELS);
    }
    const clock = player.playback;
    const step = x || (target === element("scrubber") ? -y : 0);
    if (step) return () => clock?.seek(clock.seconds + (step * clock.track.seconds) / 100);
    if (key.startsWith("Page") && clock?.track.sheets.length === 1) return undefined;
    const name = key.length === 1 ? key.toLowerCase() : key;
    return commands.find(([keys]) => keys.includes(name))?.[2] ?? player.shortcuts.get(name);
  };
  listenToKeys((event) => {
    const action = element("stage").offsetParent && actionOf(event);
    action?.();
    redraw();
    return Boolean(action);
  });
  for (const [, button, action] of commands) {
    if (button) element(button).addEventListener("click", () => (action(), redraw()));
  }
  const speed = control("speed", HTMLSelectElement);
  speed.addEventListener("input", () => player.playback && (player.playback.speed = Number(speed.value)));
  listenToScrubber(player);
  listenToGestures(element("picture"), view, redraw);
}

/** @param {(event: KeyboardEvent) => boolean} act Tells whether the key meant something. */
function listenToKeys(act) {
  // Whoever came to a control with Tab expects Space to work it. After a click, Space still plays.
  let cameByKeys = false;
  let tookSpace = false;
  document.addEventListener("pointerdown", () => (cameByKeys = false), true);
  document.addEventListener("keydown", (event) => {
    cameByKeys ||= event.key === "Tab";
    const acted = !isForBrowser(event, cameByKeys) && act(event);
    if (acted) event.preventDefault();
    tookSpace = acted && event.key === " ";
  });
  // Some browsers press a button when Space comes up.
  document.addEventListener("keyup", (event) => tookSpace && event.preventDefault());
}

/**
 * Whether a key is a shortcut of the browser, or works the control that has the focus.
 * @param {KeyboardEvent} event
 * @param {boolean} cameByKeys
 */
function isForBrowser(event, cameByKeys) {
  const { key, target } = event;
  // Many keyboards need Alt or AltGr to type a bracket.
  if (event.metaKey || ((event.ctrlKey || event.altKey) && key !== "[" && key !== "]")) return true;
  if (event.defaultPrevented || !(target instanceof Element)) return event.defaultPrevented;
  if (target.closest("dialog, textarea, input:not([type=checkbox], [type=radio], [type=range])")) return true;
  if (key === " ") return cameByKeys && target.matches("button, summary, select, input:not([type=range])");
  return key.length > 1 && target.matches("select, [type=radio], [type=range]:not(#scrubber)");
}

/**
 * The range input serves keys and screen readers. Pointers are followed here, since it would jump
 * to a finger that only means to scroll.
 * @param {Player} player
 */
function listenToScrubber(player) {
  const [scrubber, rail] = [control("scrubber", HTMLInputElement), element("rail")];
  /** @param {number} share */
  const seek = (share) => {
    player.playback?.seek(share * player.playback.track.seconds);
    player.redraw();
  };
  /** @param {PointerEvent} event */
  const follow = ({ clientX }) => {
    const { left, width } = rail.getBoundingClientRect();
    if (player.playback) player.playback.isHeld = true;
    seek((clientX - left - THUMB_PIXELS / 2) / (width - THUMB_PIXELS));
  };
  let pressedAt = 0;
  scrubber.addEventListener("input", () => seek(scrubber.valueAsNumber));
  rail.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    rail.setPointerCapture(event.pointerId);
    pressedAt = event.clientX;
    if (event.pointerType !== "touch") follow(event);
  });
  rail.addEventListener("pointermove", (event) => {
    const scrubs = player.playback?.isHeld || Math.abs(event.clientX - pressedAt) > SCRUB_PIXELS;
    if (scrubs && rail.hasPointerCapture(event.pointerId)) follow(event);
  });
  rail.addEventListener("pointerup", (event) => rail.hasPointerCapture(event.pointerId) && follow(event));
  rail.addEventListener("lostpointercapture", () => player.playback && (player.playback.isHeld = false));
}

/**
 * One pointer drags, two pinch, and the wheel or a double click zooms.
 * What a page lays `over-picture` keeps one pointer for itself, but shares in a pinch.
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
  const stage = element("stage");
  stage.addEventListener("pointerdown", (event) => {
    const { target, button, pointerId } = event;
    if (button !== 0 || !(target instanceof Element && target.closest("#picture, .over-picture"))) return;
    if (target === picture) picture.setPointerCapture(pointerId);
    pointers.set(pointerId, event);
  });
  stage.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = grip();
    pointers.set(event.pointerId, event);
    if (pointers.size === 1 && event.target !== picture) return;
    const after = grip();
    view.pan(after.x - before.x, after.y - before.y);
    if (before.spread > 0 && after.spread > 0) view.zoom(after.spread / before.spread, after.x, after.y);
    redraw();
  });
  for (const kind of /** @type {const} */ (["pointerup", "pointercancel"])) {
    document.addEventListener(kind, (event) => pointers.delete(event.pointerId));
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
