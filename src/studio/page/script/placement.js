// Turns a size and a place on the screen into settings.
//
// A file gets a scale, which then outlasts a turn or other paper. Other drawings are made to fill an area.

/** @import { Preview } from "./api.js" */
/** @import { Box } from "../player/track.js" */

/** @param {number} mm */
export const rounded = (mm) => Math.round(mm * 10) / 10 + 0;

/** @type {(sides: number[]) => Box} */
export const boxOf = ([left, top, right, bottom]) => ({ left, top, right, bottom });

/** @param {Box} box */
const diagonal = ({ left, top, right, bottom }) => Math.hypot(right - left, bottom - top);

/**
 * Names the paper that is on show, which would otherwise follow the drawing's new size or shape.
 * @param {Preview} preview
 */
function samePaper({ plot, summary }) {
  const [name, lying] = plot.sheets[0].paperName.split(" ");
  if (lying === "×") return { paper: summary.page_mm.join("x"), landscape: false };
  return { paper: name.toLowerCase(), landscape: lying === "landscape" };
}

/** @type {(preview: Preview, factor: number) => number} */
function scaleTimes({ fitted_scale, request }, factor) {
  return Number(((fitted_scale ?? request.scale ?? 1) * factor).toPrecision(5));
}

/**
 * What keeps a file as large as a fit has made it, once that is turned off.
 * @param {Preview | null} preview
 */
export function keptSize(preview) {
  return preview?.fitted_scale ? { ...samePaper(preview), scale: scaleTimes(preview, 1) } : {};
}

/**
 * The settings that put the ink which is on show in `wanted`. Whatever is left out grows and moves with it.
 * @type {(preview: Preview, isFile: boolean, wanted: Box) => object}
 */
export function resized(preview, isFile, wanted) {
  const [ink, whole] = [preview.extent?.ink_mm, preview.extent?.whole_mm].map((sides) => boxOf(sides ?? []));
  const factor = diagonal(wanted) / diagonal(ink);
  if (!Number.isFinite(factor)) return {};
  const [left, top] = [wanted.left + factor * (whole.left - ink.left), wanted.top + factor * (whole.top - ink.top)];
  const [width, height] = [factor * (whole.right - whole.left), factor * (whole.bottom - whole.top)];
  if (!isFile) {
    return { ...samePaper(preview), area: [left, top, Math.max(width, 1), Math.max(height, 1)].map(rounded) };
  }
  const [across, down] = preview.summary.page_mm;
  const offset = [left + (width - across) / 2, top + (height - down) / 2].map(rounded);
  const scale = scaleTimes(preview, factor);
  return { ...samePaper(preview), scale, center: true, offset: offset.some(Boolean) ? offset : null };
}

/**
 * The settings that bring a drawing back to the middle of the paper, as large as it is.
 * @type {(preview: Preview, isFile: boolean) => object}
 */
export function putBack(preview, isFile) {
  const { area } = preview.request;
  if (!Array.isArray(area)) return { offset: null };
  if (isFile) return { center: true, offset: null };
  const [[across, down], [width, height]] = [preview.summary.page_mm, area.slice(2).map(Number)];
  return { area: [(across - width) / 2, (down - height) / 2, width, height].map(rounded) };
}
