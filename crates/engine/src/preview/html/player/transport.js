// Keeps the player's own controls and labels up to date.

import { control, element, fill, setText } from "./dom.js";
import { formatClock, formatDuration, formatNumber } from "./format.js";
/** @import { Clock } from "./clock.js" */

/**
 * Fills in what stays the same for a whole plot.
 * @param {Clock} clock
 */
export function fillTransport({ track, speeds }) {
  fill(element("speed"), ...speeds.map((speed) => new Option(`${formatNumber(speed)}×`, String(speed))));
  const runs = track.sheets.flatMap((sheet) => sheet.runs);
  const bands = runs.map((run) => `${run.layer.color} 0 ${(100 * run.endSeconds) / track.seconds}%`);
  element("rail").classList.toggle("banded", new Set(runs.map((run) => run.layer.color)).size > 1);
  element("rail").style.setProperty("--bands", `linear-gradient(90deg, ${bands.join()})`);
}

/** @param {Clock} clock */
export function showTransport({ track, sheet, sheetIndex, seconds, playing, speed }) {
  const played = track.seconds > 0 ? seconds / track.seconds : 1;
  const [now, end] = [formatClock(seconds, track.seconds), formatClock(track.seconds, track.seconds)];
  const scrubber = control("scrubber", HTMLInputElement);
  scrubber.valueAsNumber = played;
  scrubber.style.setProperty("--played", `${100 * played}%`);
  scrubber.setAttribute("aria-valuetext", `${now} of ${end}`);
  setText("clock", `${now} / ${end}`);
  element("play").setAttribute("aria-label", playing ? "Pause" : "Play");
  const speeds = control("speed", HTMLSelectElement);
  if (speeds.value !== String(speed)) speeds.value = String(speed);

  const pen = track.penAt(sheet, seconds);
  if (pen) {
    // While it plays, the action would change faster than anyone can read. A narrow screen cuts off the end.
    const action = playing ? "" : ` · ${pen.action} at ${pen.x.toFixed(1)}, ${pen.y.toFixed(1)} mm`;
    setText("activity", `Pen ${pen.layer.pen} · ${pen.layer.name}${action}`);
  } else {
    const finished = seconds < track.seconds ? "Sheet finished" : "Finished";
    setText("activity", sheet.first === sheet.end ? "Nothing is drawn" : finished);
  }

  const time = formatDuration(sheet.endSeconds - sheet.startSeconds);
  setText("sheet", `Sheet ${sheetIndex + 1} of ${track.sheets.length}`);
  setText("sheet-facts", sheet.name ? `${sheet.name} · ${time}` : time);
  element("previous-sheet").setAttribute("aria-disabled", String(sheetIndex === 0));
  element("next-sheet").setAttribute("aria-disabled", String(sheetIndex === track.sheets.length - 1));
}

/** @param {number} scale Pixels to the millimeter. */
export function showRuler(scale) {
  const longest = 110 / scale;
  const decade = 10 ** Math.floor(Math.log10(longest));
  const mm = decade * ([5, 2].find((step) => step * decade <= longest) ?? 1);
  element("ruler").style.width = `${mm * scale}px`;
  setText("ruler", `${formatNumber(mm)} mm`);
}
