// The picture: paper, reach, ink and pen.
//
// The ink is kept twice. A small sketch of the whole sheet can be at any moment of the plot at
// once, and stands in while the sharp picture of the present view catches up.

import { Ink, contextOf, lineWidth, travelDashes } from "./ink.js";
/** @import { Shown } from "./ink.js" */
/** @import { Box, Layer, Pen, SheetTrack, Track } from "./track.js" */
/** @import { Frame } from "./view.js" */

const PAINTING_MILLISECONDS = 9;
const SKETCH_PIXELS = 1000;
const PLAN_OPACITY = 0.16;

export class Stage {
  showsReach = true;
  /** Whether the ink that is yet to come shows faintly. */
  showsPlan = false;
  paperColor = "#fff";
  /** @type {Shown} */
  #shown = { hidden: new Set(), travelColor: null };
  #inkIsStale = true;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Track} track
   */
  constructor(canvas, track) {
    this.track = track;
    this.context = contextOf(canvas);
    this.sketch = new Ink(track, this.#shown, "sketch");
    this.sharp = new Ink(track, this.#shown, "sharp");
    this.plan = new Ink(track, this.#shown, "sharp");
    const style = getComputedStyle(canvas);
    const [travel, reach, beyond] = ["--travel", "--reach", "--beyond"].map((name) => style.getPropertyValue(name));
    this.colors = { travel, reach, beyond };
  }

  /**
   * @param {Layer[]} layers
   * @param {boolean} show
   */
  showLayers(layers, show) {
    for (const layer of layers) {
      if (show) this.#shown.hidden.delete(layer);
      else this.#shown.hidden.add(layer);
    }
    this.#inkIsStale = true;
  }

  /** @param {boolean} show */
  showTravel(show) {
    this.#shown.travelColor = show ? this.colors.travel : null;
    this.#inkIsStale = true;
  }

  /**
   * Draws one frame, and tells whether it is as sharp as it will get.
   * @param {SheetTrack} sheet
   * @param {number} seconds
   * @param {Frame} view In CSS pixels.
   */
  draw(sheet, seconds, view) {
    const { context, sketch, sharp, plan } = this;
    const density = Math.min(devicePixelRatio, 2);
    const frame = magnified(view, density);
    const fresh = this.#inkIsStale || sheet !== sketch.sheet;
    this.#inkIsStale = false;
    if (fresh) sketch.reset(sheet, sketchFrame(sheet.extent));
    if (fresh || JSON.stringify(frame) !== JSON.stringify(sharp.frame)) {
      sharp.reset(sheet, frame);
      if (this.showsPlan) plan.reset(sheet, frame);
    }

    const next = this.track.nextPoint(sheet, seconds);
    const deadline = performance.now() + PAINTING_MILLISECONDS;
    const isSketched = sketch.paint(next, deadline);
    const isSharp = sharp.paint(next, deadline);
    const isPlanned = !this.showsPlan || plan.paint(sheet.end, deadline);

    if (context.canvas.width !== frame.width || context.canvas.height !== frame.height) {
      Object.assign(context.canvas, { width: frame.width, height: frame.height });
    }
    context.clearRect(0, 0, frame.width, frame.height);
    this.#drawPaper(sheet, frame, density);
    if (this.showsPlan) {
      context.globalAlpha = PLAN_OPACITY;
      context.drawImage(plan.canvas, 0, 0);
      context.globalAlpha = 1;
    }
    if (isSharp) context.drawImage(sharp.canvas, 0, 0);
    else context.drawImage(sketch.canvas, ...placed(coveredBy(sketch.frame), frame));
    const pen = this.track.penAt(sheet, seconds);
    if (pen) this.#drawPen(pen, next - 1, frame, density);
    return isSketched && isSharp && isPlanned;
  }

  /**
   * @param {SheetTrack} sheet
   * @param {Frame} frame
   * @param {number} density
   */
  #drawPaper({ paper, ink }, frame, density) {
    const { context } = this;
    const [x, y, width, height] = placed(paper, frame);
    const reach = this.track.plot.device?.reach;
    /** @type {(outer: Box, inner: Box, color: string) => void} */
    const shadeOutside = (outer, inner, color) => {
      context.beginPath();
      context.rect(...placed(outer, frame));
      context.rect(...placed(overlap(inner, outer), frame));
      context.fillStyle = color;
      context.fill("evenodd");
    };
    context.save();
    // A blurred shadow would cost more than all the rest of a frame.
    context.fillStyle = "#00000009";
    for (const spread of [1, 2, 3, 5].map((pixels) => pixels * density)) {
      context.fillRect(x - spread, y - spread / 2, spread, height + 2 * spread);
      context.fillRect(x + width, y - spread / 2, spread, height + 2 * spread);
      context.fillRect(x, y - spread / 2, width, spread / 2);
      context.fillRect(x, y + height, width, spread * 1.5);
    }
    context.fillStyle = this.paperColor;
    context.fillRect(x, y, width, height);
    if (reach && this.showsReach) shadeOutside(paper, reach, "#5080a018");
    if (ink) shadeOutside(ink, reach ? overlap(reach, paper) : paper, this.colors.beyond);
    if (reach && this.showsReach) {
      Object.assign(context, { strokeStyle: this.colors.reach, lineWidth: density });
      context.setLineDash([5 * density, 4 * density]);
      context.strokeRect(...placed(reach, frame));
    }
    context.restore();
  }

  /**
   * Draws the move that is under way, and a ring that is filled while the pen is down.
   * @param {Pen} pen
   * @param {number} from The point that the pen has left.
   * @param {Frame} frame
   * @param {number} density
   */
  #drawPen(pen, from, { scale, left, top }, density) {
    const { context, track } = this;
    const [x, y] = [pen.x * scale + left, pen.y * scale + top];
    const width = lineWidth(pen.layer, scale);
    const isDown = pen.action === "Drawing";
    /** @type {(strokeStyle: string, lineWidth: number) => void} */
    const stroke = (strokeStyle, lineWidth) => {
      Object.assign(context, { strokeStyle, lineWidth, lineCap: "round" });
      context.stroke();
    };
    const trail = isDown ? pen.layer.color : pen.action !== "Raising" && this.#shown.travelColor;
    if (trail && from >= this.sharp.sheet.first && !this.#shown.hidden.has(pen.layer)) {
      context.beginPath();
      context.moveTo(track.x[from] * scale + left, track.y[from] * scale + top);
      context.lineTo(x, y);
      context.setLineDash(isDown ? [] : travelDashes(scale));
      stroke(trail, isDown ? width : 1);
      context.setLineDash([]);
    }
    context.beginPath();
    context.arc(x, y, width / 2 + (isDown ? 5 : 8) * density, 0, 2 * Math.PI);
    stroke(this.paperColor, 5 * density);
    stroke("#0006", 3.5 * density);
    stroke(isDown ? pen.layer.color : this.colors.travel, 2 * density);
    if (isDown) {
      context.fillStyle = `${pen.layer.color}55`;
      context.fill();
    }
  }
}

/** @type {(frame: Frame, factor: number) => Frame} */
function magnified({ width, height, scale, left, top }, factor) {
  const size = { width: Math.ceil(width * factor), height: Math.ceil(height * factor) };
  return { ...size, scale: scale * factor, left: left * factor, top: top * factor };
}

/** @type {(extent: Box) => Frame} */
function sketchFrame({ left, top, right, bottom }) {
  const [width, height] = [right - left, bottom - top];
  return magnified({ width, height, scale: 1, left: -left, top: -top }, SKETCH_PIXELS / Math.max(width, height));
}

/** @type {(frame: Frame) => Box} */
function coveredBy({ width, height, scale, left, top }) {
  return { left: -left / scale, top: -top / scale, right: (width - left) / scale, bottom: (height - top) / scale };
}

/** @type {(one: Box, other: Box) => Box} */
export function overlap(one, other) {
  const [left, top] = [Math.max(one.left, other.left), Math.max(one.top, other.top)];
  const right = Math.max(left, Math.min(one.right, other.right));
  return { left, top, right, bottom: Math.max(top, Math.min(one.bottom, other.bottom)) };
}

/** @type {(box: Box, frame: Frame) => [x: number, y: number, width: number, height: number]} */
export function placed(box, { scale, left, top }) {
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  return [box.left * scale + left, box.top * scale + top, width * scale, height * scale];
}
