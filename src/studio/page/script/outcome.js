// What follows from the settings: the time, the warnings, and the files to take away.

import { element, fill, make, setText } from "../player/dom.js";
import { formatCount, formatDuration } from "../player/format.js";
import { guideSwitches, timeReport } from "../player/report.js";
import { call } from "./api.js";
import { app, changed, goTo, showsMachine, shownScene, watch, watchFor } from "./app.js";
import { draft } from "./draft.js";
import { attempt, card, mends } from "./problems.js";
import { box, button, icon, note } from "./widgets.js";
/** @import { Preview } from "./api.js" */
/** @import { Player } from "../player/player.js" */

/** @type {Record<string, string>} */
const FORMAT_NAMES = { svg: "SVG", pdf: "PDF", png: "PNG", html: "Web page", hpgl: "HP-GL", gcode: "G-code" };
const COPIED_MILLISECONDS = 1500;

/**
 * A format that holds one sheet gets the one that is on show.
 * @type {(format: string, sheet: number) => Promise<void>}
 */
async function download(format, sheet) {
  app.errand = { text: `Making the ${FORMAT_NAMES[format]} file` };
  changed();
  await attempt(async () => {
    const { title, summary, request } = await draft.planned();
    const isOneOfMany = summary.pages > 1 && format !== "pdf" && format !== "html";
    const path = `downloads?format=${format}${isOneOfMany ? `&sheet=${sheet + 1}` : ""}`;
    const response = await call(path, { method: "POST", body: JSON.stringify(request) });
    const href = URL.createObjectURL(await response.blob());
    const name = `${title.replace(/\.\w+$/, "-plot")}${isOneOfMany ? `-${sheet + 1}` : ""}.${format}`;
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
  app.errand = null;
  changed();
}

/** @param {Preview["unwritable"][number]} unwritable */
function offerOfPlotter({ format, problem }) {
  const device = problem.remedy.find((phrase) => phrase.setting === "device")?.value;
  const choose = button(`Lay it out for the ${device}`, () => draft.layOutFor(device ?? undefined));
  return box(
    "tip",
    note(`${FORMAT_NAMES[format]} is written for the ${device}, which cannot reach all of this.`),
    choose,
  );
}

/** The switch for a printer is its own way back. */
function wayBack() {
  if (!draft.otherDevice || draft.get("for_printer")) return [];
  const back = button("Lay it out for your plotter", () => draft.layOutFor(undefined));
  return [box("tip", note(`This is laid out for the ${draft.otherDevice}, to download.`), back)];
}

/** @param {string} command */
function commandBox(command) {
  const code = make(
    "code",
    { id: "command" },
    ...command.split(/( )(?=-)/).map((part, at) => (at % 2 ? part : make("span", {}, part))),
  );
  const label = make("span", { ariaLive: "polite" }, "Copy the command");
  const onclick = async () => {
    getSelection()?.selectAllChildren(code);
    // Browsers offer their clipboard only to secure pages, which one on a home network is not.
    const copying = navigator.clipboard?.writeText(command).then(
      () => true,
      () => false,
    );
    label.textContent = (await copying) || document.execCommand("copy") ? "Copied" : "Selected: now copy it";
    setTimeout(() => (label.textContent = "Copy the command"), COPIED_MILLISECONDS);
  };
  return box("command", code, make("button", { onclick }, icon("copy"), label));
}

/** @param {Player} player */
export function buildOutcome(player) {
  element("onward").addEventListener("click", () => goTo("plot"));
  watch(() => {
    document.body.classList.toggle("aside-is-idle", Boolean(shownScene()) || showsMachine());
    element("onward").hidden = app.step === "plot" || !draft.preview;
    element("extras").hidden = !draft.preview;
  });
  watchFor(
    () => [draft.preview?.number, draft.problem, draft.kind, draft.fileName],
    () => {
      const { preview, problem } = draft;
      setText("title", preview?.title ?? draft.fileName ?? (draft.isEmpty ? "No drawing yet" : ""));
      const problems = problem ? [card(problem, "error")] : [];
      if (preview && !problem) {
        if (preview.refusal) problems.push(card(preview.refusal, "error"));
        const warnings = preview.warnings.map((warning) => card(warning, "warning"));
        // Where the panels share one column, warnings would push the controls out of sight.
        const open = getComputedStyle(element("panels")).display === "contents";
        const summary = make("summary", {}, formatCount(warnings.length, "warning"));
        if (warnings.length > 0) problems.push(make("details", { open }, summary, box("stack", ...warnings)));
      }
      fill(element("problems"), ...problems, ...wayBack());
      if (!preview) return setText("facts", "");

      const { summary, track, tips, command, unwritable } = preview;
      const pens = new Set(summary.layers.map(({ pen }) => pen)).size;
      const paper = summary.pages > 1 ? `${summary.pages} × ${track.sheets[0].paperName}` : track.sheets[0].paperName;
      setText("facts", [formatDuration(summary.seconds), paper, formatCount(pens, "pen")].join(" · "));
      const errands = summary.seconds - track.seconds;
      const more =
        errands >= 1 && note(`Trips from and to home, and any waits and dips, add ${formatDuration(errands)}.`);
      fill(element("time-report"), ...timeReport(track), more);
      const advice = tips.map(({ setting, seconds, by }) =>
        box("tip", note(`Save ${seconds ? `about ${formatDuration(seconds)}` : "time"} by ${by}.`), ...mends(setting)),
      );
      fill(element("tips"), ...advice);
      if (player.track === track) fill(element("guides"), ...guideSwitches(player));
      const formats = Object.entries(FORMAT_NAMES).map(([format, name]) => {
        const made = button(name, () => download(format, player.playback?.sheetIndex ?? 0));
        made.setAttribute("aria-label", `Download ${name}`);
        made.disabled = unwritable.some((it) => it.format === format);
        return made;
      });
      fill(
        element("downloads"),
        box("formats", ...formats),
        ...unwritable.map(offerOfPlotter),
        command && commandBox(command),
      );
    },
  );
}
