// The first step: where the drawing comes from.

import { element, fill, make } from "../player/dom.js";
import { Refusal, problem, upload } from "./api.js";
import { app, changed, goTo, watch, watchFor } from "./app.js";
import { draft } from "./draft.js";
import { fields } from "./fields.js";
import { gameOpener } from "./game.js";
import { startLesson } from "./lesson.js";
import { attempt } from "./problems.js";
import { recentList } from "./recent.js";
import { seedSheet } from "./seeds.js";
import { box, button, choices, icon, note, section, shownIf } from "./widgets.js";

/** Whether the list of recent drawings stands in for the draft's own settings. */
let showsRecent = false;

function source() {
  return showsRecent ? "recent" : draft.kind === "set" || draft.kind === "puzzles" ? "patterns" : draft.kind;
}

/** @param {string} name */
function chooseSource(name) {
  [showsRecent, app.scene] = [name === "recent", null];
  if (!showsRecent) draft.choose(name === "patterns" ? "set" : /** @type {"file"} */ (name));
  changed();
}

/** @param {File | undefined} file */
async function open(file) {
  if (!file) return;
  await attempt(async () => {
    const limit = app.catalog.max_upload_bytes;
    if (file.size > limit) {
      throw new Refusal(problem("too_large", `${file.name} is larger than ${limit >> 20} MB`, "save a smaller copy"));
    }
    const { id, kind } = await upload(file, (done) => {
      app.errand = { text: `Sending ${file.name}`, done };
      changed();
    });
    [showsRecent, app.scene] = [false, null];
    draft.open(kind, id, file.name);
    goTo("make");
  });
  app.errand = null;
  changed();
}

/** @type {(id: string, invitation: string, kinds: string, accept: string) => HTMLElement} */
function opener(id, invitation, kinds, accept) {
  const onchange = async () => {
    await open(input.files?.[0]);
    input.value = "";
  };
  const input = make("input", { id, type: "file", accept, onchange });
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

function listenForDrops() {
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
    open(event.dataTransfer?.files[0]);
  });
  document.addEventListener("paste", (event) => open(event.clipboardData?.files[0]));
}

function anotherSeed() {
  draft.set({ seed: Math.floor(Math.random() * 100_000) });
}

export function buildMake() {
  const sources = choices({
    label: "What to draw",
    className: "sources",
    options: [
      ["doodle", "Doodle"],
      ["photo", "Photo"],
      ["file", "File"],
      ["patterns", "Patterns"],
      ["recent", "Recent"],
    ],
    picture: (name) => icon(/** @type {"doodle"} */ (name)),
    isChosen: (name) => name === source(),
    onChoice: chooseSource,
  });
  const isWalked = () => draft.get("shape") === undefined;
  const sheets = choices({
    label: "Which sheets",
    options: [
      ["set", "A set for the table"],
      ["puzzles", "A puzzle book"],
    ],
    isChosen: (kind) => kind === draft.kind,
    onChoice: (kind) => draft.choose(/** @type {"set"} */ (kind)),
  });
  const panes = {
    doodle: [
      section(
        null,
        fields("doodle-shape", "subject"),
        shownIf(isWalked, seedSheet()),
        shownIf(() => !isWalked(), button("Grow another", anotherSeed)),
      ),
      section("Line", fields("style")),
      shownIf(
        isWalked,
        section(
          "The rule",
          fields("rules", "teaching"),
          button("Watch the rule at work", () => attempt(startLesson)),
        ),
      ),
    ],
    photo: [
      section(null, opener("open-photo", "Choose a photograph", "JPEG or PNG", "image/jpeg,image/png")),
      shownIf(
        () => !draft.isEmpty,
        box("", section("Pens", fields("inks")), section("Picture", fields("picture", "photo-shape"))),
      ),
    ],
    file: [
      section(null, opener("open-file", "Choose a drawing", "SVG, HP-GL or G-code", "")),
      shownIf(() => !draft.isEmpty, section("Fills and lettering", fields("fills", "reading"))),
    ],
    patterns: [
      section(
        "Play",
        note("Sid Sackson’s game of hunches: find a hidden pattern with as few questions as you dare."),
        gameOpener(),
      ),
      section(
        "Print or plot",
        sheets,
        fields("sheets"),
        shownIf(() => draft.kind === "puzzles", button("Another book", anotherSeed)),
      ),
    ],
    chart: [
      section(
        null,
        note("This chart tries several speeds and heights, to choose from for a new pen."),
        fields("chart"),
      ),
    ],
    recent: [
      section(
        null,
        recentList("all", () => (showsRecent = false)),
      ),
    ],
  };
  const sceneControls = box("");
  watch(() => sceneControls.firstChild !== (app.scene?.controls ?? null) && fill(sceneControls, app.scene?.controls));
  fill(
    element("make"),
    shownIf(() => !app.scene, sources),
    ...Object.entries(panes).map(([name, parts]) => shownIf(() => name === source() && !app.scene, box("", ...parts))),
    sceneControls,
  );
  listenForDrops();
}
