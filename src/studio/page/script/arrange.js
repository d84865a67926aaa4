// The second step: paper, place, pens and optimizing.

import { element, fill, make } from "../player/dom.js";
import { formatCount, formatDistance } from "../player/format.js";
import { sample, switchOf } from "../player/report.js";
import { post } from "./api.js";
import { watch, watchFor } from "./app.js";
import { draft } from "./draft.js";
import { fields } from "./fields.js";
import { box, note, section } from "./widgets.js";

/** @typedef {{number: number, name: string, color: string, strokes: number, pen_down_mm: number}} FileLayer */

/** A switch for each of the file's own layers. */
function layerSwitches() {
  const list = box("layers");
  /** @returns {string[]} */
  const skipped = () => draft.get("skip_layer") ?? [];
  /** @param {FileLayer} layer */
  const row = ({ number, name, color, strokes, pen_down_mm }) => {
    const value = String(number);
    const onchange = () =>
      draft.set({ skip_layer: input.checked ? skipped().filter((it) => it !== value) : [...skipped(), value] });
    const input = make("input", { value, checked: !skipped().includes(value), onchange });
    return switchOf(
      input,
      sample(color, 0.4),
      name,
      `${formatCount(strokes, "line")} · ${formatDistance(pen_down_mm)}`,
    );
  };
  const wanted = () =>
    draft.kind === "file" && !draft.isEmpty && { drawing: draft.request.drawing, by_color: draft.get("by_color") };
  watchFor(wanted, async (request) => {
    fill(list);
    // If the file cannot be read, its preview says so.
    const { layers = [] } = request ? await post("layers", request).catch(() => ({})) : {};
    if (layers.length > 1 && JSON.stringify(request) === JSON.stringify(wanted())) fill(list, ...layers.map(row));
  });
  watch(() => list.querySelectorAll("input").forEach((it) => (it.checked = !skipped().includes(it.value))));
  return list;
}

export function buildArrange() {
  fill(
    element("arrange"),
    section("Paper", fields("paper")),
    section("Size and place", note("Drag the drawing to move it, and a corner to resize it."), fields("place")),
    section("Pens and layers", layerSwitches(), fields("layers")),
    section("Saving time", fields("optimizing")),
  );
}
