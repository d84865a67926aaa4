// The other files of a batch: a table, and more drawings.

import { make } from "../player/dom.js";
import { draft } from "./draft.js";
import { fields } from "./fields.js";
import { attempt } from "./problems.js";
import { send, useTable } from "./uploads.js";
import { box, fileInput, following, iconButton, note, section } from "./widgets.js";

/** @param {string} reference An upload's id, a slash and its name. */
const nameOf = (reference) => reference.slice(reference.indexOf("/") + 1);

/** @type {(id: string, label: string, multiple: boolean, take: (files: File[]) => Promise<unknown>) => HTMLElement} */
function chooser(id, label, multiple, take) {
  const input = fileInput({ id, multiple }, (files) => attempt(() => take(files)));
  return make("label", { className: "opener slim" }, input, make("strong", {}, label));
}

/** @type {(references: () => string[], remove: (index: number) => void) => HTMLElement} */
function fileList(references, remove) {
  /** @type {(reference: string, index: number) => HTMLElement} */
  const row = (reference, index) =>
    box(
      "listed-file",
      make("bdi", {}, nameOf(reference)),
      iconButton("remove", `Take ${nameOf(reference)} away`, () => remove(index)),
    );
  return following("stack", references, (all) => all.map(row));
}

export function tableSection() {
  const tables = () => [draft.get("merge") ?? []].flat();
  return section(
    "From a table",
    note("Type {{name}} in the text, and each row of the table gets a page with its name there."),
    fileList(tables, () => draft.set({ merge: null, rows: null })),
    chooser("open-table", "Choose a CSV or Excel file", false, ([file]) => useTable(file)),
    fields("table"),
  );
}

export function moreDrawings() {
  /** @returns {string[]} */
  const more = () => draft.get("more_files") ?? [];
  /** @param {File[]} files */
  const add = async (files) => {
    const added = [];
    for (const file of files) added.push((await send(file)).reference);
    draft.set({ more_files: [...more(), ...added] });
  };
  return box(
    "stack",
    fileList(more, (index) => draft.set({ more_files: more().filter((_, at) => at !== index) })),
    chooser("open-more", "Add more drawings to this plot", true, add),
  );
}
