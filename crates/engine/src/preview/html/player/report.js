// Panels that a page may put beside the player.

import { make, swatch } from "./dom.js";
import { formatDistance, formatDuration, formatNumber } from "./format.js";
import { overlap } from "./stage.js";
/** @import { Player } from "./player.js" */
/** @import { Layer, Totals, Track } from "./track.js" */

const SAME_SECONDS = 0.05;

/** @type {{label: string, color: string, seconds: (totals: Totals) => number}[]} */
const USES_OF_TIME = [
  { label: "Drawing", color: "var(--drawing)", seconds: (totals) => totals.drawSeconds },
  { label: "Travel", color: "var(--travel)", seconds: (totals) => totals.travelSeconds },
  { label: "Lifts", color: "var(--lifts)", seconds: (totals) => totals.liftSeconds },
];

/**
 * Where the time goes, before and after optimizing.
 * @param {Track} track
 */
export function timeReport({ plot: { before: given, after } }) {
  const before = given && Math.abs(given.seconds - after.seconds) >= SAME_SECONDS ? given : null;
  const columns = before ? [before, after] : [after];
  const names = ["Before", "After"];
  const saved = before ? Math.floor(100 * (1 - after.seconds / before.seconds)) : 0;
  const bars = columns.flatMap((totals, column) => {
    const parts = USES_OF_TIME.map(({ color, seconds }) =>
      swatch({ "--key": color, width: `${(100 * seconds(totals)) / totals.seconds}%` }),
    );
    const bar = make("div", { className: "bar" }, ...parts);
    bar.style.width = `${(100 * totals.seconds) / Math.max(...columns.map((it) => it.seconds))}%`;
    return [make("span", {}, before && names[column]), bar];
  });
  /** @type {(label: (Node | string)[], figure: (totals: Totals) => string) => Node} */
  const row = (label, figure) =>
    make("tr", {}, make("th", { scope: "row" }, ...label), ...columns.map((it) => make("td", {}, figure(it))));
  const times = USES_OF_TIME.map(({ label, color, seconds }) =>
    row([swatch({ "--key": color }), label], (totals) => formatDuration(seconds(totals))),
  );
  const amounts = [
    row(["Strokes"], (totals) => formatNumber(totals.strokes)),
    row(["Pen down"], (totals) => formatDistance(totals.penDownMm)),
    row(["Pen up"], (totals) => formatDistance(totals.penUpMm)),
  ];
  const headings = ["Optimizing", ...names].map((name) => make("th", { scope: "col" }, name));
  return [
    make(
      "p",
      {},
      make("strong", { id: "total" }, formatDuration(after.seconds)),
      make("span", { id: "saving" }, saved > 0 && `${saved}% saved by optimizing`),
    ),
    make("div", { id: "bars", ariaHidden: "true" }, ...bars),
    make(
      "table",
      { className: "times" },
      before && make("thead", {}, make("tr", {}, ...headings)),
      make(
        "tbody",
        { id: "times" },
        ...times,
        row(["Total"], (totals) => formatDuration(totals.seconds)),
      ),
      make("tbody", { id: "amounts" }, ...amounts),
    ),
  ];
}

/**
 * Switches for the travel, the reach and the paper's tint.
 * @param {Player} player
 */
export function guideSwitches(player) {
  /** @type {(id: keyof Player["guides"], checked: boolean, name: string, facts: string) => HTMLElement} */
  const guide = (id, checked, name, facts) => {
    const box = make("input", { id, checked });
    box.addEventListener("change", () => player.showGuides({ [id]: box.checked }));
    return switchOf(box, make("i"), name, facts);
  };
  const [reach, paper] = [player.track?.plot.device?.reach, player.track?.sheets[0].paper];
  const { left = 0, top = 0, right = 0, bottom = 0 } = reach && paper ? overlap(reach, paper) : {};
  const size = `${(right - left).toFixed(0)} × ${(bottom - top).toFixed(0)} mm of the paper`;
  return [
    guide("travel", player.guides.travel, "Travel", "Moves with the pen up"),
    reach && guide("reach", player.guides.reach, "Reach", size),
    player.hasPaleInk && guide("tint", player.isTinted, "Gray paper", "Makes pale ink easy to see"),
  ];
}

/**
 * A switch for each layer. Layers with the same name and pen share one.
 * @param {Player} player
 */
export function layerSwitches(player) {
  /** @type {Map<string, Layer[]>} */
  const alike = new Map();
  for (const layer of player.track?.sheets.flatMap((sheet) => sheet.layers) ?? []) {
    const key = JSON.stringify([layer.name, layer.pen, layer.color]);
    if (!alike.get(key)?.push(layer)) alike.set(key, [layer]);
  }
  return [...alike.values()].map((layers) => {
    const [{ name, pen, color, width }] = layers;
    const widths = layers.map((layer) => Number(layer.width.toFixed(2)));
    const nib = [...new Set([Math.min(...widths), Math.max(...widths)])].join("–");
    const seconds = layers.reduce((sum, layer) => sum + layer.seconds, 0);
    const box = make("input", { checked: true });
    box.addEventListener("change", () => player.showLayers(layers, box.checked));
    return switchOf(box, sample(color, width), name, `Pen ${pen} · ${nib} mm · ${formatDuration(seconds)}`);
  });
}

/** @type {(color: string, widthMm: number) => HTMLElement} */
export function sample(color, widthMm) {
  return swatch({ "--key": color, "--nib": `${Math.min(1 + 5 * widthMm, 14)}px` });
}

/** @type {(box: HTMLInputElement, sample: HTMLElement, name: string, facts: string) => HTMLElement} */
export function switchOf(box, sample, name, facts) {
  Object.assign(box, { type: "checkbox", autocomplete: "off" });
  const words = make("span", {}, make("bdi", {}, name || "Unnamed"), make("small", {}, facts));
  return make("label", { className: "switch" }, box, sample, words);
}
