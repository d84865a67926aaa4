// Everything around the picture. Names and warnings enter the page only as text nodes.

import { formatClock, formatCount, formatDistance, formatDuration, formatNumber } from "./format.js";
/** @import { Player } from "./player.js" */
/** @import { Layer, Plot, Totals, Track } from "./track.js" */

/** @type {{label: string, color: string, seconds: (totals: Totals) => number}[]} */
const USES_OF_TIME = [
  { label: "Drawing", color: "var(--drawing)", seconds: (totals) => totals.drawSeconds },
  { label: "Travel", color: "var(--travel)", seconds: (totals) => totals.travelSeconds },
  { label: "Lifts", color: "var(--lifts)", seconds: (totals) => totals.liftSeconds },
];

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function control(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return found;
}

/** @param {string} id */
export function element(id) {
  return control(id, HTMLElement);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 */
function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** @param {Record<string, string>} style */
function swatch(style) {
  const made = make("i");
  for (const [name, value] of Object.entries(style)) made.style.setProperty(name, value);
  return made;
}

/** @type {(id: string, text: string) => void} */
function setText(id, text) {
  // Writing the same text again would make a screen reader repeat it.
  if (element(id).textContent !== text) element(id).textContent = text;
}

/**
 * Fills in what never changes.
 * @param {Player} player
 */
export function fillPanels({ track, speeds }) {
  const { sheets, device, warnings } = track.plot;
  const papers = [...new Set(sheets.map((sheet) => sheet.paperName))].join(", ");
  const paper = sheets.length > 1 ? `${formatCount(sheets.length, "sheet")} of ${papers}` : papers;
  setText("subtitle", `${paper} on ${device?.name ?? "a typical plotter"}`);
  element("sheets").hidden = sheets.length < 2;

  element("warnings").hidden = element("warning-count").hidden = warnings.length === 0;
  setText("warning-count", formatCount(warnings.length, "warning"));
  for (const warning of warnings) element("warning-list").append(make("li", warning));

  if (device) {
    const { left, top, right, bottom } = device.reach;
    element("reach-switch").hidden = false;
    setText("reach-size", `${(right - left).toFixed(0)} × ${(bottom - top).toFixed(0)} mm of the paper`);
  }
  const hasPaleInk = sheets.some((sheet) => sheet.layers.some(({ color }) => /^#([ef].){3}$/.test(color)));
  document.body.style.setProperty("--paper", hasPaleInk ? "#b9b6ae" : "#fff");

  element("speed").append(...speeds.map((speed) => new Option(`${formatNumber(speed)}×`, String(speed))));
  fillScrubber(track);
  fillTimes(track.plot);
}

/** @param {Track} track */
function fillScrubber({ sheets, seconds }) {
  if (seconds === 0) return;
  const runs = sheets.flatMap((sheet) => sheet.runs);
  const bands = runs.map((run) => `${run.layer.color} 0 ${(100 * run.endSeconds) / seconds}%`);
  element("scrubber").style.setProperty("--bands", `linear-gradient(90deg, ${bands.join()})`);
}

/** @param {Plot} plot */
function fillTimes({ before, after }) {
  setText("total", formatDuration(after.seconds));
  const saved = Math.floor(100 * (1 - after.seconds / before.seconds));
  setText("saving", saved > 0 ? `${saved}% saved by optimizing` : "");

  for (const [id, totals] of Object.entries({ "before-bar": before, "after-bar": after })) {
    element(id).style.width = `${(100 * totals.seconds) / Math.max(before.seconds, after.seconds)}%`;
    for (const { color, seconds } of USES_OF_TIME) {
      element(id).append(swatch({ "--key": color, width: `${(100 * seconds(totals)) / totals.seconds}%` }));
    }
  }

  /** @type {(label: (Node | string)[], figure: (totals: Totals) => string) => Node} */
  const row = (label, figure) => {
    const heading = Object.assign(make("th", ...label), { scope: "row" });
    return make("tr", heading, make("td", figure(before)), make("td", figure(after)));
  };
  element("times").append(
    ...USES_OF_TIME.map(({ label, color, seconds }) =>
      row([swatch({ "--key": color }), label], (totals) => formatDuration(seconds(totals))),
    ),
    row(["Total"], (totals) => formatDuration(totals.seconds)),
  );
  element("amounts").append(
    row(["Strokes"], (totals) => formatNumber(totals.strokes)),
    row(["Pen down"], (totals) => formatDistance(totals.penDownMm)),
    row(["Pen up"], (totals) => formatDistance(totals.penUpMm)),
  );
}

/**
 * Adds a switch for each layer. Layers with the same name and pen share one.
 * @param {Plot} plot
 * @param {(layers: Layer[], show: boolean) => void} onSwitch
 */
export function fillLayers(plot, onSwitch) {
  /** @type {Map<string, Layer[]>} */
  const alike = new Map();
  for (const layer of plot.sheets.flatMap((sheet) => sheet.layers)) {
    const key = JSON.stringify([layer.name, layer.pen, layer.color]);
    if (!alike.get(key)?.push(layer)) alike.set(key, [layer]);
  }
  for (const layers of alike.values()) {
    const [{ name, pen, color, width }] = layers;
    const widths = layers.map((layer) => Number(layer.width.toFixed(2)));
    const nib = [...new Set([Math.min(...widths), Math.max(...widths)])].join("–");
    const seconds = layers.reduce((sum, layer) => sum + layer.seconds, 0);
    const box = Object.assign(make("input"), { type: "checkbox", checked: true });
    box.addEventListener("change", () => onSwitch(layers, box.checked));
    const sample = swatch({ "--key": color, "--nib": `${Math.min(1 + 5 * width, 14)}px` });
    const facts = make("small", `Pen ${pen} · ${nib} mm · ${formatDuration(seconds)}`);
    const label = make("label", box, sample, make("span", make("bdi", name || "Unnamed"), facts));
    element("layers").append(Object.assign(label, { className: "switch" }));
  }
}

/**
 * Brings the controls up to date.
 * @param {Player} player
 */
export function showPlayer({ track, sheet, sheetIndex, seconds, playing, speed }) {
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
    // While it plays, the action would change faster than anyone can read.
    const action = playing ? "" : `${pen.action} at ${pen.x.toFixed(1)}, ${pen.y.toFixed(1)} mm · `;
    setText("activity", `${action}Pen ${pen.layer.pen} · ${pen.layer.name}`);
  } else {
    const finished = seconds < track.seconds ? "Sheet finished" : "Finished";
    setText("activity", sheet.first === sheet.end ? "Nothing to draw" : finished);
  }

  setText("sheet", `Sheet ${sheetIndex + 1} of ${track.sheets.length}`);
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
