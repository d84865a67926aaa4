// The plot as penwalk wrote it, and where the pen is at any moment. Lengths are in millimeters.

/**
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box
 *
 * @typedef {object} Layer
 * @property {string} name
 * @property {number} pen
 * @property {string} color
 * @property {boolean} tints Whether the inks under it show through.
 * @property {number} width
 * @property {number} points
 * @property {number} seconds
 *
 * @typedef {object} Sheet
 * @property {string | null} name
 * @property {string} paperName
 * @property {Box} paper
 * @property {string} paperColor
 * @property {Box | null} ink
 * @property {Box} extent The paper and the ink.
 * @property {boolean} isWithinReach
 * @property {Layer[]} layers
 *
 * @typedef {object} Totals
 * @property {number} strokes
 * @property {number} penDownMm
 * @property {number} penUpMm
 * @property {number} drawSeconds
 * @property {number} travelSeconds
 * @property {number} liftSeconds
 * @property {number} seconds
 *
 * @typedef {object} Plot
 * @property {Sheet[]} sheets
 * @property {{name: string, reach: Box} | null} device Its reach may go beyond the paper.
 * @property {number} lowerSeconds
 * @property {number} raiseSeconds
 * @property {Totals | null} before Null if these sheets are not what was optimized.
 * @property {Totals} after
 * @property {string} track The points, in the encoding that track.rs describes.
 *
 * @typedef {{first: number, end: number, endSeconds: number}} Span Points from `first` up to `end`.
 * @typedef {Span & {layer: Layer}} Run
 * @typedef {Span & Sheet & {startSeconds: number, runs: Run[]}} SheetTrack
 *
 * @typedef {object} Pen
 * @property {number} x
 * @property {number} y
 * @property {"Drawing" | "Raising" | "Traveling" | "Lowering"} action
 * @property {Layer} layer
 */

const TICKS_PER_SECOND = 10_000;

/** Points are grouped by this many, so that groups which are out of sight can be passed over. */
export const GROUP_POINTS = 256;

export class Track {
  /** @param {Plot} plot */
  constructor({ track: text, ...plot }) {
    this.plot = plot;
    let [end, endSeconds] = [0, 0];
    /** @type {SheetTrack[]} */
    this.sheets = plot.sheets.map((sheet) => {
      const [first, startSeconds] = [end, endSeconds];
      const runs = sheet.layers.map((layer) => {
        end += layer.points;
        endSeconds += layer.seconds;
        return { layer, first: end - layer.points, end, endSeconds };
      });
      return { ...sheet, runs, first, end, startSeconds, endSeconds };
    });
    this.seconds = endSeconds;
    this.x = new Float32Array(end);
    this.y = new Float32Array(end);
    /** When each point is inked. */
    this.time = new Float64Array(end);
    this.startsStroke = new Uint8Array(end);
    this.#decode(text);
    this.groups = Array.from({ length: Math.ceil(end / GROUP_POINTS) }, (_, group) => this.#bounds(group));
  }

  /** @param {string} text */
  #decode(text) {
    let at = 0;
    const unsigned = () => {
      for (let value = 0, weight = 1; ; weight *= 32) {
        const bits = text.charCodeAt(at++) - 63;
        value += (bits & 31) * weight;
        if (!(bits & 32)) return value;
      }
    };
    const signed = () => {
      const value = unsigned();
      return value % 2 ? (1 - value) / 2 : value / 2;
    };
    for (let point = 0, x = 0, y = 0, ticks = 0; point < this.x.length; point++) {
      x += signed();
      y += signed();
      const step = unsigned();
      ticks += Math.floor(step / 2);
      this.x[point] = x / 1000;
      this.y[point] = y / 1000;
      this.time[point] = ticks / TICKS_PER_SECOND;
      this.startsStroke[point] = step % 2;
    }
  }

  /**
   * The box around every move that ends in a group.
   * @param {number} group
   * @returns {Box}
   */
  #bounds(group) {
    const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
    const end = Math.min((group + 1) * GROUP_POINTS, this.x.length);
    for (let point = Math.max(group * GROUP_POINTS - 1, 0); point < end; point++) {
      box.left = Math.min(box.left, this.x[point]);
      box.top = Math.min(box.top, this.y[point]);
      box.right = Math.max(box.right, this.x[point]);
      box.bottom = Math.max(box.bottom, this.y[point]);
    }
    return box;
  }

  /**
   * The first point of `sheet` that is not yet inked, or its end.
   * @param {SheetTrack} sheet
   * @param {number} seconds
   */
  nextPoint(sheet, seconds) {
    if (seconds >= sheet.endSeconds) return sheet.end;
    return search(sheet.first, sheet.end, (point) => this.time[point] > seconds);
  }

  /**
   * The moment at which so many of a sheet's points are inked.
   * @param {SheetTrack} sheet
   * @param {number} points
   */
  secondsAt(sheet, points) {
    if (sheet.first + points >= sheet.end) return sheet.endSeconds;
    return points === 0 ? sheet.startSeconds : this.time[sheet.first + points - 1];
  }

  /**
   * When the pen is up again after the stroke that `point` lies on.
   * @param {number} point
   */
  strokeEndSeconds(point) {
    const next = this.startsStroke.indexOf(1, point + 1);
    return this.time[(next < 0 ? this.time.length : next) - 1] + this.plot.raiseSeconds;
  }

  /**
   * The pen reaches each point at its modeled time, and moves evenly from one to the next.
   * @param {SheetTrack} sheet
   * @param {number} seconds
   * @returns {Pen | null} Null once the sheet is done.
   */
  penAt(sheet, seconds) {
    if (seconds >= sheet.endSeconds || sheet.first === sheet.end) return null;
    const next = this.nextPoint(sheet, seconds);
    const last = next - 1;
    /** @type {(action: Pen["action"], point: number, share?: number) => Pen} */
    const pen = (action, point, share = 1) => ({
      action,
      x: share === 1 ? this.x[point] : this.x[last] + share * (this.x[point] - this.x[last]),
      y: share === 1 ? this.y[point] : this.y[last] + share * (this.y[point] - this.y[last]),
      layer: runOf(sheet, point).layer,
    });
    if (next === sheet.first) return pen("Lowering", next);
    if (next === sheet.end) return pen("Raising", last);
    const lifted = this.startsStroke[next];
    const leaves = this.time[last] + (lifted ? this.plot.raiseSeconds : 0);
    const arrives = this.time[next] - (lifted ? this.plot.lowerSeconds : 0);
    if (seconds < leaves) return pen("Raising", last);
    if (seconds >= arrives) return pen("Lowering", next);
    return pen(lifted ? "Traveling" : "Drawing", next, (seconds - leaves) / (arrives - leaves));
  }
}

/**
 * @param {SheetTrack} sheet
 * @param {number} point
 */
export function runOf(sheet, point) {
  return sheet.runs[search(0, sheet.runs.length, (run) => sheet.runs[run].end > point)];
}

/**
 * The first number from `low` that passes a test which all later ones pass too, or `high`.
 * @param {number} low
 * @param {number} high
 * @param {(index: number) => boolean} passes
 */
export function search(low, high, passes) {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
