// The moment that is shown, and how it moves on.

import { search } from "./track.js";
/** @import { Track } from "./track.js" */

const SPEEDS = [0.25, 1, 2, 5, 10, 30, 100, 300, 1000, 3000, 10_000, 30_000];
/** The speed at first is the lowest that plays the whole plot in this time. */
const WATCHING_SECONDS = 40;
/** More than the rounding of the track's times, and less than any stroke takes. */
const INSTANT_SECONDS = 0.001;
const GLIDE_SECONDS = 0.25;

export class Clock {
  playing = false;
  /** While the scrubber is held, time stands still, and it goes on when that is let go. */
  isHeld = false;
  /** @type {number | undefined} The moment that a machine has proved, if one is followed. */
  #proved;

  /** @param {Track} track */
  constructor(track) {
    this.track = track;
    this.speeds = SPEEDS.filter((speed) => speed <= 10 || speed <= track.seconds / 2);
    this.speed =
      this.speeds.find((speed) => speed >= 1 && track.seconds / speed <= WATCHING_SECONDS) ?? Math.max(...this.speeds);
    // The page opens on the finished first sheet.
    this.sheetIndex = 0;
    this.seconds = this.sheet.endSeconds;
  }

  get sheet() {
    return this.track.sheets[this.sheetIndex];
  }

  /** @param {number} seconds */
  seek(seconds) {
    const { sheets } = this.track;
    this.seconds = Math.max(0, Math.min(seconds, this.track.seconds));
    // One sheet starts at the moment when the one before it ends.
    if (this.seconds === this.sheet.startSeconds && this.seconds > 0) return;
    this.sheetIndex = search(0, sheets.length - 1, (index) => sheets[index].endSeconds >= this.seconds);
  }

  /** Plays or pauses. A finished sheet is played again from its start. */
  toggle() {
    this.playing = !this.playing;
    if (this.playing && this.seconds >= this.sheet.endSeconds) this.seconds = this.sheet.startSeconds;
  }

  get isRunning() {
    return this.playing || this.seconds < (this.#proved ?? 0);
  }

  /**
   * Proofs come in jumps, so the clock glides after them. It is never ahead.
   * @param {number} sheetIndex
   * @param {number} points
   */
  follow(sheetIndex, points) {
    const proved = this.track.secondsAt(this.track.sheets[sheetIndex], points);
    if (this.#proved === undefined || sheetIndex !== this.sheetIndex || proved < this.seconds) this.seconds = proved;
    [this.sheetIndex, this.#proved] = [sheetIndex, proved];
  }

  /** @param {number} elapsed Seconds on the wall clock. */
  advance(elapsed) {
    if (this.#proved !== undefined) {
      const step = elapsed * Math.max(1, (this.#proved - this.seconds) / GLIDE_SECONDS);
      this.seconds = Math.min(this.seconds + step, this.#proved);
    }
    if (!this.playing || this.isHeld) return;
    this.seek(this.seconds + elapsed * this.speed);
    this.playing = this.seconds < this.track.seconds;
  }

  /** @param {number} step */
  changeSpeed(step) {
    this.speed = this.speeds[this.speeds.indexOf(this.speed) + step] ?? this.speed;
  }

  /**
   * Shows a neighboring sheet, finished.
   * @param {number} step
   */
  turnSheet(step) {
    if (!this.track.sheets[this.sheetIndex + step]) return;
    this.sheetIndex += step;
    this.seconds = this.sheet.endSeconds;
    this.playing = false;
  }

  /**
   * Pauses where the next stroke has ended, or the one before.
   * @param {1 | -1} step
   */
  stepStroke(step) {
    const { track } = this;
    const from = this.seconds + step * INSTANT_SECONDS;
    const later = search(0, track.time.length, (point) => track.strokeEndSeconds(point) > from);
    const point = step > 0 ? later : later - 1;
    const seconds = point < 0 ? 0 : point < track.time.length ? track.strokeEndSeconds(point) : Infinity;
    this.seek(seconds - INSTANT_SECONDS / 2);
    if (this.sheet.endSeconds - this.seconds < INSTANT_SECONDS) this.seconds = this.sheet.endSeconds;
    this.playing = false;
  }
}
