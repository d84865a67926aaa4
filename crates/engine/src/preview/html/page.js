// The page that `-o plot.html` writes: the player, with its panels beside it.

import { element, fill, make, setText } from "./player/dom.js";
import { formatCount } from "./player/format.js";
import { Player } from "./player/player.js";
import { guideSwitches, layerSwitches, timeReport } from "./player/report.js";
import { Track } from "./player/track.js";

/** @type {(track: Track, warnings: string[]) => void} */
function fillHeader({ sheets, plot: { device } }, warnings) {
  const papers = [...new Set(sheets.map((sheet) => sheet.paperName))].join(", ");
  const paper = sheets.length > 1 ? `${formatCount(sheets.length, "sheet")} of ${papers}` : papers;
  setText("subtitle", `${paper} on ${device?.name ?? "a typical plotter"}`);

  const isWithin = sheets.every((sheet) => sheet.isWithinReach);
  const verdict = isWithin ? "Within the pen’s reach" : "Beyond the pen’s reach";
  setText("reach-verdict", device ? verdict : "No plotter was named, so the reach is not checked");
  if (device) element("reach-verdict").className = isWithin ? "within" : "beyond";

  element("warnings").hidden = element("warning-count").hidden = warnings.length === 0;
  setText("warning-count", formatCount(warnings.length, "warning"));
  fill(element("warning-list"), ...warnings.map((warning) => make("li", {}, warning)));
}

function start() {
  const track = new Track(JSON.parse(element("plot").textContent));
  element("plot").remove();
  /** @type {{warnings: string[], showTravel: boolean}} */
  const { warnings, showTravel } = JSON.parse(element("notes").textContent);
  const player = new Player();
  player.guides.travel = showTravel;
  player.show(track);

  fillHeader(track, warnings);
  fill(element("guides"), ...guideSwitches(player));
  fill(element("layers"), ...layerSwitches(player));
  fill(element("time-report"), ...timeReport(track));

  player.shortcuts.set("t", () => element("travel").click());
  player.shortcuts.set("r", () => document.getElementById("reach")?.click());
  for (const [index, box] of [...element("layers").querySelectorAll("input")].slice(0, 9).entries()) {
    player.shortcuts.set(String(index + 1), () => box.click());
  }
}

start();
