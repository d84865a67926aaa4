// A frame round the drawing, by which it is moved and resized.

import { element, make } from "../player/dom.js";
import { placed } from "../player/stage.js";
import { app, watch } from "./app.js";
import { draft } from "./draft.js";
/** @import { Player } from "../player/player.js" */
/** @import { Box } from "../player/track.js" */

const SMALLEST_MM = 10;
/** A drawing that comes this near to the middle of the paper is drawn to it. */
const SNAP_PIXELS = 5;
const KEY_STEP_MM = 1;
const KEY_GROWTH = 1.05;

/** @param {number} mm */
const rounded = (mm) => Math.round(mm * 10) / 10;

/** @type {(box: Box, x: number, y: number) => Box} */
function moved({ left, top, right, bottom }, x, y) {
  return { left: left + x, top: top + y, right: right + x, bottom: bottom + y };
}

/**
 * Scales a box about a point that is given in shares of its width and height.
 * @type {(box: Box, factor: number, across: number, down: number) => Box}
 */
function scaled({ left, top, right, bottom }, factor, across, down) {
  const [width, height] = [right - left, bottom - top];
  const growth = Math.max(factor, SMALLEST_MM / Math.max(width, height)) - 1;
  const [x, y] = [left - growth * width * across, top - growth * height * down];
  return { left: x, top: y, right: x + width * (1 + growth), bottom: y + height * (1 + growth) };
}

/** @type {(x: number, y: number) => void} */
function move(x, y) {
  const [right, down] = draft.get("offset") ?? [0, 0];
  const offset = [rounded(right + x), rounded(down + y)];
  draft.set({ offset: offset.some(Boolean) ? offset : null });
}

/** @param {Box} box */
function resize({ left, top, right, bottom }) {
  draft.set({ area: [left, top, Math.max(right - left, 1), Math.max(bottom - top, 1)].map(rounded) });
}

/** @param {Player} player */
export function addHandles(player) {
  const corners = [
    [0, 0],
    [1, 0],
    [0, 1],
    [1, 1],
  ].map(([across, down]) => {
    const corner = make("i");
    Object.assign(corner.style, {
      left: `${100 * across}%`,
      top: `${100 * down}%`,
      cursor: across === down ? "nwse-resize" : "nesw-resize",
    });
    return { corner, across, down };
  });
  const size = make("span");
  const frame = make(
    "div",
    { id: "handles", tabIndex: 0, role: "application" },
    size,
    ...corners.map((it) => it.corner),
  );
  frame.setAttribute("aria-label", "The drawing’s frame. Arrow keys move it; plus and minus resize it.");
  element("picture").after(frame);
  /** @type {Box | null} Where the user has put it, until the preview has followed. */
  let held = null;
  let isDragging = false;
  const inkBox = () => {
    const [left, top, right, bottom] = draft.preview?.summary.bounds_mm ?? [];
    return held ?? (left === undefined ? null : { left, top, right, bottom });
  };

  player.onFrame = (_, view) => {
    const box = inkBox();
    if (!box || frame.hidden) return;
    const [left, top, width, height] = placed(box, view).map((pixels) => `${pixels}px`);
    Object.assign(frame.style, { left, top, width, height });
    size.textContent = `${(box.right - box.left).toFixed(0)} × ${(box.bottom - box.top).toFixed(0)} mm`;
  };
  watch(() => {
    if (!draft.progress && !isDragging) held = null;
    const wasHidden = frame.hidden;
    frame.hidden = app.step !== "arrange" || !inkBox() || Boolean(draft.get("tile") || draft.get("crop"));
    if (wasHidden !== frame.hidden) player.redraw();
  });

  frame.addEventListener("pointerdown", (start) => {
    const [box, paper, { scale }] = [inkBox(), draft.preview?.track.sheets[0].paper, player.view.frame];
    if (!box || !paper || start.button !== 0 || isDragging) return;
    const grip = corners.find(({ corner }) => corner === start.target);
    const [width, height] = [box.right - box.left, box.bottom - box.top];
    const toMiddle = [paper.right - box.left - box.right, paper.bottom - box.top - box.bottom].map((mm) => mm / 2);
    const dragging = new AbortController();
    let dragged = box;
    /** @param {PointerEvent} event */
    const follow = (event) => {
      const shift = [event.clientX - start.clientX, event.clientY - start.clientY].map((pixels) => pixels / scale);
      if (grip) {
        const along = shift[0] * (2 * grip.across - 1) * width + shift[1] * (2 * grip.down - 1) * height;
        dragged = scaled(box, 1 + along / (width ** 2 + height ** 2), 1 - grip.across, 1 - grip.down);
      } else {
        const [x, y] = shift.map((mm, axis) =>
          Math.abs(mm - toMiddle[axis]) * scale < SNAP_PIXELS ? toMiddle[axis] : mm,
        );
        dragged = moved(box, x, y);
      }
      held = dragged;
      player.redraw();
    };
    /** @param {PointerEvent} event */
    const drop = (event) => {
      dragging.abort();
      isDragging = false;
      if (event.type === "pointercancel" || dragged === box) held = null;
      else if (grip) resize(dragged);
      else move(dragged.left - box.left, dragged.top - box.top);
      player.redraw();
    };
    isDragging = true;
    frame.setPointerCapture(start.pointerId);
    frame.addEventListener("pointermove", follow, dragging);
    frame.addEventListener("pointerup", drop, dragging);
    frame.addEventListener("pointercancel", drop, dragging);
  });
  frame.addEventListener("wheel", (event) => {
    event.preventDefault();
    element("picture").dispatchEvent(new WheelEvent("wheel", event));
  });
  frame.addEventListener("keydown", (event) => {
    const box = inkBox();
    const step = KEY_STEP_MM * (event.shiftKey ? 10 : 1);
    const shift = { ArrowLeft: [-step, 0], ArrowRight: [step, 0], ArrowUp: [0, -step], ArrowDown: [0, step] }[
      event.key
    ];
    const factor = { "+": KEY_GROWTH, "=": KEY_GROWTH, "-": 1 / KEY_GROWTH }[event.key];
    if (!box || event.ctrlKey || event.metaKey || !(shift || factor)) return;
    event.preventDefault();
    held = shift ? moved(box, shift[0], shift[1]) : scaled(box, factor ?? 1, 0.5, 0.5);
    if (shift) move(shift[0], shift[1]);
    else resize(held);
    player.redraw();
  });
}
