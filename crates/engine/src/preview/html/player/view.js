// Zoom and pan: which part of the sheet lies where on the screen.

/** @import { Box } from "./track.js" */

/**
 * A picture's size in pixels, in which the point (x, y) of the sheet lies at
 * (x × scale + left, y × scale + top).
 * @typedef {{width: number, height: number, scale: number, left: number, top: number}} Frame
 */

/** Pixels to the millimeter, at which a plotter's smallest step is plain to see. */
const CLOSEST_SCALE = 400;
const WIDEST_ZOOM = 0.5;
/** Pixels kept free around the sheet. On an upright phone the buttons need a strip of their own. */
const MARGIN = { large: 28, small: 14, ruler: 34, buttons: 66 };

export class View {
  width = 1;
  height = 1;
  /** @type {Box} */
  extent = { left: 0, top: 0, right: 1, bottom: 1 };
  /** One when the whole sheet fits. */
  #zoom = 1;
  /** From the middle of the sheet, in millimeters. */
  #shift = { x: 0, y: 0 };

  /** @returns {Frame} In CSS pixels. */
  get frame() {
    const { width, height, extent } = this;
    const isSmall = width < 600;
    const side = isSmall ? MARGIN.small : MARGIN.large;
    const [above, below] = isSmall && height > width * 1.2 ? [MARGIN.ruler, MARGIN.buttons] : [side, side];
    const fitted = Math.min(
      Math.max(width - 2 * side, 1) / (extent.right - extent.left),
      Math.max(height - above - below, 1) / (extent.bottom - extent.top),
    );
    const scale = fitted * this.#zoom;
    const left = width / 2 - ((extent.left + extent.right) / 2 + this.#shift.x) * scale;
    const top = (height + above - below) / 2 - ((extent.top + extent.bottom) / 2 + this.#shift.y) * scale;
    return { width, height, scale, left, top };
  }

  get isFitted() {
    return this.#zoom === 1 && this.#shift.x === 0 && this.#shift.y === 0;
  }

  fit() {
    this.#zoom = 1;
    this.#shift = { x: 0, y: 0 };
  }

  /**
   * Moves the sheet by so many pixels, but never out of sight.
   * @param {number} x
   * @param {number} y
   */
  pan(x, y) {
    const { extent, frame } = this;
    /** @type {(shift: number, size: number) => number} */
    const within = (shift, size) => Math.max(-size / 2, Math.min(shift, size / 2));
    this.#shift = {
      x: within(this.#shift.x - x / frame.scale, extent.right - extent.left),
      y: within(this.#shift.y - y / frame.scale, extent.bottom - extent.top),
    };
  }

  /**
   * Zooms so that whatever lies at the pixel (x, y) stays there.
   * @param {number} factor
   */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const before = this.frame;
    this.#zoom = Math.max(WIDEST_ZOOM, this.#zoom * Math.min(factor, CLOSEST_SCALE / before.scale));
    const after = this.frame;
    const growth = after.scale / before.scale;
    this.pan(x - after.left - (x - before.left) * growth, y - after.top - (y - before.top) * growth);
  }
}
