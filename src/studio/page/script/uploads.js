// Files that are chosen, dropped or pasted.

import { element, make } from "../player/dom.js";
import { Refusal, post, problem, problemOf, upload } from "./api.js";
import { app, goTo, leaveScene } from "./app.js";
import { draft } from "./draft.js";
import { attempt, tell } from "./problems.js";
import { changed, watchFor } from "./watch.js";
import { fileInput } from "./widgets.js";
/** @import { Problem, Request } from "./api.js" */

/** More would push much else out of the recent drawings. */
const MOST_FILES_AT_ONCE = 12;

const TABLES = /\.(csv|tsv|tab|xlsx|xlsm|xlsb|xls|ods)$/i;

/** @param {File} file */
export async function send(file) {
  const limit = app.catalog.max_upload_bytes;
  if (limit && file.size > limit) {
    throw new Refusal(problem("too_large", `${file.name} is larger than ${limit >> 20} MB`, "save a smaller copy"));
  }
  try {
    const { id, kind } = await upload(file, (done) => {
      app.errand = { text: `Sending ${file.name}`, done };
      changed();
    });
    const isText = draft.kind === "write" && /\.(txt|md)$/i.test(file.name);
    const isScan = draft.kind === "trace" && kind === "photo";
    /** @type {typeof kind | "trace" | "write"} */
    const takenAs = isText ? "write" : isScan ? "trace" : kind;
    return { id, reference: `${id}/${file.name}`, kind: takenAs };
  } finally {
    app.errand = null;
    changed();
  }
}

/** @param {Problem} problem */
function canBeMended({ cause, remedy }) {
  return [...cause, ...remedy].some(({ setting }) => setting && draft.setting(setting));
}

/**
 * A file that no setting would make a drawing of leaves everything as it was.
 * @param {File} file
 */
async function show(file) {
  const { kind, id } = await send(file);
  if (kind === "write") return draft.revise(kind, id, file.name);
  const request = draft.forUpload(kind, id);
  draft.restore(request, file.name);
  app.showsRecent = false;
  leaveScene();
  goTo("make");
  await draft.planned().catch(() => {});
  const { problem } = draft;
  if (!problem || draft.request.drawing !== request.drawing || draft.lastChanged || canBeMended(problem)) return;
  draft.undo();
  throw new Refusal(problem);
}

/**
 * Shows sheets that the server has made, and has kept as if they had been uploaded.
 * @param {{name: string, request: Request, warnings: Problem[]}} made
 */
export function openMade({ name, request, warnings }) {
  draft.restore(request, name);
  app.showsRecent = false;
  leaveScene();
  goTo("arrange");
  if (warnings.length > 0) tell(warnings[0], "warning");
}

/** @param {File} file */
async function keep(file) {
  const { kind, id } = await send(file);
  // The last drawing's settings, such as a time limit, may not suit this one.
  await post("recent?lined_up=false", draft.forUpload(kind, id)).catch(() =>
    post("recent?lined_up=false", { drawing: id }),
  );
}

/** @param {Iterable<File> | undefined} chosen A table among them goes with the drawing. */
async function open(chosen) {
  const all = [...(chosen ?? [])];
  const table = all.find((file) => TABLES.test(file.name));
  await openDrawings(all.filter((file) => file !== table));
  if (table) await attempt(() => useTable(table));
}

/** @param {File} file */
export async function useTable(file) {
  if (!draft.setting("merge") || draft.isEmpty) {
    throw new Refusal(problem("usage", "a table fills the marks of a drawing or a text", "open or type that first"));
  }
  draft.set({ merge: (await send(file)).reference, rows: null });
}

/** @param {File[]} files The first that can be read is opened, and the others are kept. */
async function openDrawings(files) {
  if (files.length < 2) return files[0] && attempt(() => show(files[0]));
  /** @type {string[]} */
  const lines = [];
  let isOpen = false;
  for (const file of files.slice(0, MOST_FILES_AT_ONCE)) {
    try {
      if (isOpen) await keep(file);
      else await show(file);
      lines.push(`${file.name} is ${isOpen ? "under Recent" : "open"}.`);
      isOpen = true;
    } catch (error) {
      lines.push(
        `${file.name} is left out: ${problemOf(error)
          .cause.map((it) => it.text ?? it.setting)
          .join("")}.`,
      );
    }
  }
  if (files.length > MOST_FILES_AT_ONCE) lines.push(`Only ${MOST_FILES_AT_ONCE} files are taken at a time.`);
  tell(problem("message", lines.join("\n")), "warning");
}

/** @type {(id: string, invitation: string, kinds: string, accept: string) => HTMLElement} */
export function opener(id, invitation, kinds, accept) {
  const input = fileInput({ id, accept, multiple: true }, open);
  const [name, hint] = [make("strong"), make("small")];
  watchFor(
    () => draft.fileName,
    (fileName) => {
      name.textContent = fileName ?? invitation;
      hint.textContent = fileName ? "Choose another, or drop one anywhere" : `${kinds}. Or drop it anywhere.`;
    },
  );
  return make("label", { className: "opener" }, input, name, hint);
}

export function listenForDrops() {
  /** @type {(event: DragEvent) => void} */
  const hover = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    element("drop").hidden = false;
  };
  document.addEventListener("dragover", hover);
  element("drop").addEventListener("dragleave", () => (element("drop").hidden = true));
  document.addEventListener("drop", (event) => {
    if (element("drop").hidden) return;
    event.preventDefault();
    element("drop").hidden = true;
    open(event.dataTransfer?.files);
  });
  document.addEventListener("paste", (event) => open(event.clipboardData?.files));
}
