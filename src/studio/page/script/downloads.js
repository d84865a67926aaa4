// The files to take away, and the command that writes each.

import { element, fill, make } from "../player/dom.js";
import { file } from "./api.js";
import { app } from "./app.js";
import { draft } from "./draft.js";
import { attempt, card } from "./problems.js";
import { changed, watch, watchFor } from "./watch.js";
import { box, button, choices, enabledIf, icon, note, save, shownIf } from "./widgets.js";
/** @import { Preview } from "./api.js" */
/** @import { Player } from "../player/player.js" */

/** @type {Record<string, string>} */
const FORMAT_NAMES = { svg: "SVG", pdf: "PDF", png: "PNG", html: "Web page", hpgl: "HP-GL", gcode: "G-code" };
const COPIED_MILLISECONDS = 1500;

/** Whether a format that holds one sheet gets them all, or the one that is on show. */
let takesAll = true;
/** @type {string | undefined} The format whose command is shown, once one has been chosen or downloaded. */
let chosenFormat;

/** @type {(format: string, sheet: number) => Promise<void>} */
async function download(format, sheet) {
  const making = new AbortController();
  const cancel = () => (draft.progress ? draft.cancel() : making.abort());
  [chosenFormat, app.errand] = [format, { text: `Making the ${FORMAT_NAMES[format]} file`, cancel }];
  changed();
  await attempt(async () => {
    const { title, summary, request } = await draft.planned();
    const stem = title.replace(/\.\w+$/, "-plot");
    /** @type {[query: Record<string, string>, name: string]} */
    let [query, name] = [{ format }, `${stem}.${format}`];
    if (summary.pages > 1 && format !== "pdf" && format !== "html") {
      const number = String(Math.min(sheet + 1, summary.pages));
      const padded = number.padStart(String(summary.pages).length, "0");
      if (takesAll) [query, name] = [{ format, zipped_as: stem }, `${stem}-${format}.zip`];
      else [query, name] = [{ format, sheet: number }, `${stem}-${padded}.${format}`];
    }
    try {
      save(await file(`downloads?${new URLSearchParams(query)}`, request, making.signal), name);
    } catch (error) {
      if (!making.signal.aborted) throw error;
    }
  });
  app.errand = null;
  changed();
}

/** @param {Preview["unwritable"][number]} unwritable */
function offerOfPlotter({ format, problem }) {
  const device = problem.remedy.find((phrase) => phrase.setting === "device")?.value;
  if (!device) return card(problem, "warning", false);
  const choose = button(`Lay it out for the ${device}`, () => draft.layOutFor(device ?? undefined));
  return box(
    "tip",
    note(`${FORMAT_NAMES[format]} is written for the ${device}, which cannot reach all of this.`),
    choose,
  );
}

/** @returns {{format: string, command: string, excuse: string}} No command is shown that would give another picture, or fail. */
function presentCommand() {
  const { command: usual = "", commands = {}, refusal = null } = draft.preview ?? {};
  const format = chosenFormat ?? Object.keys(commands).find((it) => commands[it] === usual) ?? "svg";
  const command = (draft.current && (!refusal || draft.isContactSheet) && commands[format]) || "";
  const until = draft.problem?.kind === "canceled" ? "the drawing is made" : "the error is mended";
  const why = draft.problem || refusal ? `There is no command until ${until}.` : "There is no such file.";
  return { format, command, excuse: command ? "" : draft.progress ? "The command follows the picture." : why };
}

function commandBox() {
  const [code, excuse] = [make("code", { id: "command" }), note("")];
  const label = make("span", { ariaLive: "polite" }, "Copy the command");
  const onclick = async () => {
    if (!(await attempt(() => draft.planned()))) return;
    const { command } = presentCommand();
    show(presentCommand());
    if (!command) return;
    getSelection()?.selectAllChildren(code);
    // Browsers offer their clipboard only to secure pages, which one on a home network is not.
    const copying = navigator.clipboard?.writeText(command).then(
      () => true,
      () => false,
    );
    label.textContent = (await copying) || document.execCommand("copy") ? "Copied" : "Selected: now copy it";
    setTimeout(() => (label.textContent = "Copy the command"), COPIED_MILLISECONDS);
  };
  const onchange = () => {
    chosenFormat = formats.value;
    changed();
  };
  const options = Object.entries(FORMAT_NAMES).map(([format, name]) => new Option(name, format));
  const formats = make("select", { id: "command-format", ariaLabel: "The command’s format", onchange }, ...options);
  const copy = make("button", { onclick }, icon("copy"), label);
  /** @param {ReturnType<typeof presentCommand>} present */
  const show = (present) => {
    fill(code, ...present.command.split(/( )(?=-)/).map((part, at) => (at % 2 ? part : make("span", {}, part))));
    [formats.value, excuse.textContent, excuse.hidden] = [present.format, present.excuse, !present.excuse];
    code.hidden = !present.command;
  };
  watchFor(presentCommand, show);
  enabledIf(() => draft.progress || presentCommand().command, copy);
  // The studio makes some drawings itself, such as a class's sheets, and the user then has no such file.
  const saveSource = () =>
    attempt(async () => save(await file(`drawings/${draft.request.drawing}/picture`), draft.fileName));
  const source = shownIf(() => draft.fileName?.endsWith(".pdf"), button("Save the file that it reads", saveSource));
  return box("command", box("", copy, formats), code, excuse, source);
}

/** @param {Player} player */
export function buildDownloads(player) {
  const unwritable = () => draft.preview?.unwritable ?? [];
  const buttons = Object.entries(FORMAT_NAMES).map(([format, name]) => {
    const made = button(name, () => download(format, player.playback?.sheetIndex ?? 0));
    made.ariaLabel = `Download ${name}`;
    return enabledIf(() => draft.progress || !unwritable().some((it) => it.format === format), made);
  });
  const sheets = choices({
    label: "Which sheets to download",
    options: [
      ["all", "Download all"],
      ["one", "The sheet on show"],
    ],
    isChosen: (it) => (it === "all") === takesAll,
    onChoice: (it) => {
      takesAll = it === "all";
      changed();
    },
  });
  const about = note("");
  watch(() => {
    const others = takesAll ? "The others come as a ZIP file." : "The others hold one.";
    about.textContent = `A PDF or a web page holds all ${draft.preview?.summary.pages} sheets. ${others}`;
  });
  const offers = box("");
  watchFor(unwritable, (all) => fill(offers, ...all.map(offerOfPlotter)));
  const losses = box("");
  const loss = () => chosenFormat === "hpgl" && draft.preview?.hpgl_loss;
  watchFor(loss, (it) => fill(losses, ...(it ? [card(it, "warning")] : [])));
  const hasMany = () => (draft.preview?.summary.pages ?? 0) > 1;
  fill(
    element("downloads"),
    box("formats", ...buttons),
    shownIf(hasMany, box("stack", sheets, about)),
    shownIf(() => unwritable().length && !draft.isContactSheet, offers),
    shownIf(loss, losses),
    commandBox(),
  );
}
