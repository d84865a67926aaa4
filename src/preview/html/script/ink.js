// A picture of the ink so far, painted a little at a time so that no frame has to wait for it.

import { GROUP_POINTS, runOf } from "./track.js";
/** @import { Layer, SheetTrack, Track } from "./track.js" */
/** @import { Frame } from "./view.js" */

/** @typedef {{hidden: Set<Layer>, travelColor: string | null}} Shown */

/** The clock is read after about this many pixels of line. */
const BATCH_PIXELS = 6000;
/** Points that lie closer than this many pixels to the last one change nothing that shows. */
const DETAIL_PIXELS = 0.6;
const MOST_SNAPSHOTS = 24;
const FEWEST_POINTS_BETWEEN_SNAPSHOTS = 10_000;

/**
 * The finest pens would fade away in a small picture.
 * @param {Layer} layer
 * @param {number} scale
 */
export function lineWidth(layer, scale) {
  return Math.max(layer.width * scale, 0.4);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
export function contextOf(canvas, settings) {
  const context = canvas.getContext("2d", settings);
  if (!context) throw new Error("this browser cannot draw on a canvas");
  return context;
}

export class Ink {
  canvas = document.createElement("canvas");
  // This asks for a canvas in main memory, whose cost shows on the clock and not frames later.
  #context = contextOf(this.canvas, { willReadFrequently: true });
  /** The first point that is not in the picture. */
  #next = 0;
  /** @type {ImageData[]} The picture after each further `#snapshotPoints` points. */
  #snapshots = [];
  #snapshotPoints = Infinity;

  /**
   * @param {Track} track
   * @param {Shown} shown
   * @param {"sketch" | "sharp"} kind A sketch trades memory and fidelity for speed.
   */
  constructor(track, shown, kind) {
    this.track = track;
    this.shown = shown;
    this.kind = kind;
    this.sheet = track.sheets[0];
    /** @type {Frame} */
    this.frame = { width: 0, height: 0, scale: 0, left: 0, top: 0 };
  }

  /**
   * Starts again on a clean canvas.
   * @param {SheetTrack} sheet
   * @param {Frame} frame
   */
  reset(sheet, frame) {
    if (frame.width !== this.canvas.width) this.canvas.width = frame.width;
    if (frame.height !== this.canvas.height) this.canvas.height = frame.height;
    this.sheet = sheet;
    this.frame = frame;
    this.#snapshots = [];
    if (this.kind === "sketch") {
      const share = Math.ceil((sheet.end - sheet.first) / MOST_SNAPSHOTS);
      this.#snapshotPoints = Math.max(share, FEWEST_POINTS_BETWEEN_SNAPSHOTS);
    }
    this.#restore(0);
  }

  /**
   * Works toward a picture of all points before `end`, and tells whether that is done.
   * @param {number} end
   * @param {number} deadline On the clock of `performance.now`.
   */
  paint(end, deadline) {
    const usable = Math.min(Math.floor((end - this.sheet.first) / this.#snapshotPoints), this.#snapshots.length);
    if (end < this.#next || this.#pointOfSnapshot(usable) > this.#next) this.#restore(usable);
    while (this.#next < end) {
      const run = runOf(this.sheet, this.#next);
      const snapshotAt = this.#pointOfSnapshot(this.#snapshots.length + 1);
      const stop = Math.min(end, run.end, snapshotAt);
      this.#next = this.shown.hidden.has(run.layer) ? stop : this.#paintBatch(run.layer, stop);
      if (this.#next === snapshotAt) {
        this.#snapshots.push(this.#context.getImageData(0, 0, this.frame.width, this.frame.height));
      }
      if (performance.now() > deadline) break;
    }
    return this.#next === end;
  }

  /** @param {number} count */
  #pointOfSnapshot(count) {
    return this.sheet.first + (count && count * this.#snapshotPoints);
  }

  /** @param {number} count */
  #restore(count) {
    if (count > 0) this.#context.putImageData(this.#snapshots[count - 1], 0, 0);
    else this.#context.clearRect(0, 0, this.frame.width, this.frame.height);
    this.#next = this.#pointOfSnapshot(count);
  }

  /**
   * Paints some of the points before `stop`, and returns the first that is left.
   * @param {Layer} layer
   * @param {number} stop
   */
  #paintBatch(layer, stop) {
    const { x, y, startsStroke } = this.track;
    const { scale, left, top } = this.frame;
    const width = lineWidth(layer, scale);
    const [ink, travel] = [new Path2D(), new Path2D()];
    let point = this.#next;
    for (let pixels = 0; point < stop && pixels < BATCH_PIXELS; ) {
      const group = Math.floor(point / GROUP_POINTS);
      const groupEnd = Math.min((group + 1) * GROUP_POINTS, stop);
      if (!this.#canSee(group, width)) {
        point = groupEnd;
        continue;
      }
      const before = Math.max(point - 1, this.sheet.first);
      let [penX, penY] = [x[before] * scale + left, y[before] * scale + top];
      if (!startsStroke[point]) ink.moveTo(penX, penY);
      for (; point < groupEnd && pixels < BATCH_PIXELS; point++) {
        const toX = x[point] * scale + left;
        const toY = y[point] * scale + top;
        const distance = Math.abs(toX - penX) + Math.abs(toY - penY);
        if (startsStroke[point]) {
          if (this.shown.travelColor) {
            travel.moveTo(penX, penY);
            travel.lineTo(toX, toY);
            pixels += distance;
          }
          ink.moveTo(toX, toY);
          // A line of no length would leave no dot.
          if (startsStroke[point + 1] !== 0) ink.lineTo(toX + 0.01, toY);
        } else if (distance >= DETAIL_PIXELS || point + 1 === groupEnd || startsStroke[point + 1]) {
          ink.lineTo(toX, toY);
          pixels += distance;
        } else {
          continue;
        }
        pixels += 2 * width + 2;
        penX = toX;
        penY = toY;
      }
    }
    if (this.shown.travelColor) this.#stroke(travel, this.shown.travelColor, 0.8);
    // Browsers paint lines of one pixel many times faster than wider ones.
    this.#stroke(ink, layer.color, this.kind === "sketch" && width < 2 ? Math.min(width, 1) : width);
    // Reading makes the browser do now what it would have put off.
    this.#context.getImageData(0, 0, 1, 1);
    return point;
  }

  /**
   * @param {number} group
   * @param {number} margin
   */
  #canSee(group, margin) {
    const box = this.track.groups[group];
    const { width, height, scale, left, top } = this.frame;
    return (
      box.right * scale + left > -margin &&
      box.bottom * scale + top > -margin &&
      box.left * scale + left < width + margin &&
      box.top * scale + top < height + margin
    );
  }

  /**
   * @param {Path2D} path
   * @param {string} strokeStyle
   * @param {number} width
   */
  #stroke(path, strokeStyle, width) {
    Object.assign(this.#context, { strokeStyle, lineWidth: width, lineCap: "round", lineJoin: "round" });
    this.#context.stroke(path);
  }
}
