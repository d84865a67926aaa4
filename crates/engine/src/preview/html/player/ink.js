// A picture of the ink so far, painted a little at a time so that no frame has to wait for it.

import { GROUP_POINTS, runOf } from "./track.js";
/** @import { Layer, SheetTrack, Track } from "./track.js" */
/** @import { Frame } from "./view.js" */

/**
 * @typedef {{hidden: Set<Layer>, travelColor: string | null}} Shown
 * @typedef {{ink: Path2D, travel: Path2D, width: number, pixels: number}} Batch
 */

/** The clock is read after about this many pixels of line. */
const BATCH_PIXELS = 6000;
/** Points that lie closer than this many pixels to the last one change nothing that shows. */
const DETAIL_PIXELS = 0.6;
/** A line of no length would leave no mark. */
const DOT_PIXELS = 0.01;
const MAX_SNAPSHOTS = 24;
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
 * Dashes tell travel from red ink. From close by its width does, and a line would have too many.
 * @param {number} scale
 */
export function travelDashes(scale) {
  return scale < 30 ? [4, 4] : [];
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
      const share = Math.ceil((sheet.end - sheet.first) / MAX_SNAPSHOTS);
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
    const width = lineWidth(layer, this.frame.scale);
    const batch = { ink: new Path2D(), travel: new Path2D(), width, pixels: 0 };
    let point = this.#next;
    while (point < stop && batch.pixels < BATCH_PIXELS) {
      const group = Math.floor(point / GROUP_POINTS);
      const groupEnd = Math.min((group + 1) * GROUP_POINTS, stop);
      const { left, top, right, bottom } = this.track.groups[group];
      const isHidden = this.#sides(left, top, width) & this.#sides(right, bottom, width);
      point = isHidden ? groupEnd : this.#trace(batch, point, groupEnd);
    }
    if (this.shown.travelColor) {
      this.#context.setLineDash(this.kind === "sharp" ? travelDashes(this.frame.scale) : []);
      this.#stroke(batch.travel, this.shown.travelColor, 1);
      this.#context.setLineDash([]);
    }
    if (layer.tints) this.#context.globalCompositeOperation = "multiply";
    // Browsers paint lines of one pixel many times faster than wider ones.
    this.#stroke(batch.ink, layer.color, this.kind === "sketch" && width < 2 ? Math.min(width, 1) : width);
    this.#context.globalCompositeOperation = "source-over";
    // Reading makes the browser do now what it would have put off.
    this.#context.getImageData(0, 0, 1, 1);
    return point;
  }

  /**
   * Adds the moves that end at these points to a batch until it is full, and returns the next point.
   * @param {Batch} batch
   * @param {number} point
   * @param {number} stop
   */
  #trace(batch, point, stop) {
    const { x, y, startsStroke } = this.track;
    const { width, height, scale, left, top } = this.frame;
    /** @type {(path: Path2D, point: number) => void} */
    const moveTo = (path, point) => path.moveTo(x[point] * scale + left, y[point] * scale + top);
    /** @type {(path: Path2D, point: number, nudge?: number) => void} */
    const lineTo = (path, point, nudge = 0) => path.lineTo(x[point] * scale + left + nudge, y[point] * scale + top);

    let from = Math.max(point - 1, this.sheet.first);
    let inkEnd = -1;
    for (; point < stop && batch.pixels < BATCH_PIXELS; point++) {
      const pixels = (Math.abs(x[point] - x[from]) + Math.abs(y[point] - y[from])) * scale;
      const endsStroke = startsStroke[point + 1] !== 0;
      if (pixels < DETAIL_PIXELS && !startsStroke[point] && !endsStroke && point + 1 < stop) continue;
      batch.pixels += 1;
      if (!(this.#sides(x[from], y[from], batch.width) & this.#sides(x[point], y[point], batch.width))) {
        const isInked = !startsStroke[point];
        if (isInked) {
          if (inkEnd !== from) moveTo(batch.ink, from);
          lineTo(batch.ink, point, pixels ? 0 : DOT_PIXELS);
          inkEnd = point;
        } else if (this.shown.travelColor) {
          moveTo(batch.travel, from);
          lineTo(batch.travel, point);
        }
        if (!isInked && endsStroke) {
          moveTo(batch.ink, point);
          lineTo(batch.ink, point, DOT_PIXELS);
        }
        batch.pixels += 2 * batch.width + (isInked || this.shown.travelColor ? Math.min(pixels, width + height) : 0);
      }
      from = point;
    }
    return point;
  }

  /**
   * One bit for each edge of the picture that a point of the sheet lies beyond, by more than
   * `margin` pixels. A line between two points that share a bit cannot be seen.
   * @param {number} x
   * @param {number} y
   * @param {number} margin
   */
  #sides(x, y, margin) {
    const { width, height, scale, left, top } = this.frame;
    const across = x * scale + left;
    const down = y * scale + top;
    const beside = across < -margin ? 1 : across > width + margin ? 2 : 0;
    return beside | (down < -margin ? 4 : down > height + margin ? 8 : 0);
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
