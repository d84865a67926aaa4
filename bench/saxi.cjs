// Optimizes a plain SVG file as saxi does: reorder, then merge.
// Usage: node saxi.cjs INPUT OUTPUT MERGE_MM
"use strict";

const fs = require("node:fs");

/** @typedef {{x: number, y: number}[]} Stroke */

/**
 * Only bench/run installs this package, so its types are given here.
 * @type {{reorder(strokes: Stroke[]): Stroke[], merge(strokes: Stroke[], mm: number): Stroke[]}}
 */
const { merge, reorder } = module.require("optimize-paths");

/**
 * @param {string} data A path of absolute M and L.
 * @returns {Stroke}
 */
function parse(data) {
  return data
    .slice(1)
    .split("L")
    .map((pair) => {
      const [x, y] = pair.trim().split(" ").map(Number);
      return { x, y };
    });
}

const [input, output, mergeMm] = process.argv.slice(2);
const svg = fs.readFileSync(input, "utf8");
const strokes = Array.from(svg.matchAll(/<path d="([^"]*)"/g), (match) => parse(match[1]));
const paths = merge(reorder(strokes), Number(mergeMm)).map(
  (stroke) => `<path d="M ${stroke.map(({ x, y }) => `${x} ${y}`).join(" L ")}"/>\n`,
);
fs.writeFileSync(output, `${svg.slice(0, svg.indexOf("<path"))}${paths.join("")}</svg>\n`);
