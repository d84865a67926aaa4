// The player: the picture of a plot, and the controls that move through it. Its markup is player.html.

import { Clock } from "./clock.js";
import { control, element } from "./dom.js";
import { listen } from "./input.js";
import { Stage } from "./stage.js";
import { fillTransport, showRuler, showTransport } from "./transport.js";
import { View } from "./view.js";
/** @import { Layer, SheetTrack, Track } from "./track.js" */
/** @import { Frame } from "./view.js" */

/** A tab that was out of sight goes on where it was. */
const LONGEST_FRAME_SECONDS = 1;
const WHITE_PAPER = "#ffffff";
const TINTED_PAPER = "#a9a69e";

export class Player {
  view = new View();
  /** @type {Map<string, () => void>} More keys, for the page that holds the player. */
  shortcuts = new Map();
  /** @type {(sheet: SheetTrack, frame: Frame) => void} Called after each frame. */
  onFrame = () => {};
  /** What is drawn besides the ink. `tint` is null until someone has chosen. */
  guides = { travel: false, reach: true, tint: /** @type {boolean | null} */ (null) };

  #picture = control("picture", HTMLCanvasElement);
  /** @type {{clock: Clock, stage: Stage} | undefined} */
  #shown;
  #isFrameDue = false;
  /** @type {number | null} When the last frame was drawn, if the plot was playing then. */
  #playedAt = null;

  constructor() {
    listen(this);
    const measure = () => {
      this.view.width = Math.max(this.#picture.clientWidth, 1);
      this.view.height = Math.max(this.#picture.clientHeight, 1);
      this.redraw();
    };
    measure();
    new ResizeObserver(measure).observe(this.#picture);
  }

  get track() {
    return this.#shown?.clock.track;
  }

  /** The clock, unless it belongs to a machine. */
  get playback() {
    return this.#shown?.stage.showsPlan ? undefined : this.#shown?.clock;
  }

  /**
   * Shows a plot, finished, or nothing at all.
   * @param {Track | undefined} track
   * @param {"playback" | "live"} kind A live plot shows faintly, and `follow` inks it.
   */
  show(track, kind = "playback") {
    const sheetIndex = this.playback?.sheetIndex ?? 0;
    this.#shown = track && { clock: new Clock(track), stage: new Stage(this.#picture, track) };
    element("transport").hidden = kind === "live";
    element("sheets").hidden = !track || track.sheets.length < 2;
    element("sheets").classList.toggle("live", kind === "live");
    if (this.#shown) {
      this.#shown.stage.showsPlan = kind === "live";
      this.#shown.clock.turnSheet(sheetIndex);
      fillTransport(this.#shown.clock);
    }
    this.showGuides({});
  }

  /**
   * Inks so many points of a sheet.
   * @param {number} sheetIndex
   * @param {number} points
   */
  follow(sheetIndex, points) {
    const clock = this.#shown?.clock;
    clock?.follow(Math.min(sheetIndex, clock.track.sheets.length - 1), points);
    this.redraw();
  }

  /** @param {Partial<Player["guides"]>} changes */
  showGuides(changes) {
    const { travel, reach } = Object.assign(this.guides, changes);
    if (this.#shown) {
      const { stage } = this.#shown;
      stage.showTravel(travel && !stage.showsPlan);
      stage.showsReach = reach;
      const paper = this.track?.sheets[0]?.paperColor ?? WHITE_PAPER;
      stage.paperColor = this.isTinted && paper === WHITE_PAPER ? TINTED_PAPER : paper;
      document.body.style.setProperty("--paper", stage.paperColor);
    }
    this.redraw();
  }

  /** Gray paper shows pale ink, but would falsify a picture in which yellow is one of several strong inks. */
  get isTinted() {
    const inks = (this.track?.sheets ?? []).flatMap((sheet) => sheet.layers.map(({ color }) => channels(color)));
    const isWashedOut = inks.some((ink) => isPale(ink) && Math.min(...ink) >= 0x50);
    return this.guides.tint ?? (isWashedOut || (inks.length > 0 && inks.every(isPale)));
  }

  get hasPaleInk() {
    const whiteSheets = this.track?.sheets.filter((sheet) => sheet.paperColor === WHITE_PAPER) ?? [];
    return whiteSheets.some((sheet) => sheet.layers.some(({ color }) => isPale(channels(color))));
  }

  /**
   * @param {Layer[]} layers
   * @param {boolean} show
   */
  showLayers(layers, show) {
    this.#shown?.stage.showLayers(layers, show);
    this.redraw();
  }

  redraw() {
    if (!this.#isFrameDue) requestAnimationFrame((now) => this.#drawFrame(now));
    this.#isFrameDue = true;
    this.#picture.setAttribute("aria-busy", "true");
  }

  /** @param {number} now */
  #drawFrame(now) {
    this.#isFrameDue = false;
    this.#picture.setAttribute("aria-busy", "false");
    element("stage").classList.toggle("empty", !this.#shown);
    if (!this.#shown) return;
    const { clock, stage } = this.#shown;
    clock.advance(Math.min((now - (this.#playedAt ?? now)) / 1000, LONGEST_FRAME_SECONDS));
    this.#playedAt = clock.isRunning ? now : null;
    this.view.extent = clock.sheet.extent;
    const { frame } = this.view;
    const isSharp = stage.draw(clock.sheet, clock.seconds, frame);
    showTransport(clock);
    showRuler(frame.scale);
    element("stage").classList.toggle("zoomed", !this.view.isFitted);
    this.onFrame(clock.sheet, frame);
    if (clock.isRunning || !isSharp) this.redraw();
  }
}

/** @param {string} color */
function channels(color) {
  return [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
}

/** @param {number[]} ink */
function isPale([red, green, blue]) {
  return 0.3 * red + 0.59 * green + 0.11 * blue > 218;
}
