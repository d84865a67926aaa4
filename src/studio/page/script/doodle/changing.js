// Changes the rules, and shows at once what they make of some seeds.

import { fill, make } from "../../player/dom.js";
import { formatCount } from "../../player/format.js";
import { Refusal, inPlainWords, problem, problemOf } from "../api.js";
import { changed, watch } from "../watch.js";
import { box, button, enabledIf, fileInput, following, iconButton, note, save, section } from "../widgets.js";
import { thumbnail } from "./figure.js";
import { lengthsTable } from "./lengths.js";
/** @import { Desk } from "./doodling.js" */
/** @import { Rulebook, Rules } from "./field.js" */
/** @import { Figure } from "./figure.js" */

/** @typedef {{seed: number, figure: Figure, moves: number, ending: string}} Trial */

/** @type {Record<string, {turns: number[], symmetries: number[]}>} */
const CHOICES = {
  square: { turns: [90, -90], symmetries: [1, 2, 4] },
  triangular: { turns: [60, 120, -60, -120], symmetries: [1, 2, 3, 6] },
};
const LOOKAHEADS = [0, 1, 2, 3, 4, 5, 6, 7];
const LENGTHS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
const MOST_TURNS = 8;
/** Its bytes must fit in one request, written as numbers. */
const LARGEST_RULE_FILE = 15_000;

/**
 * @template Value
 * @param {string} label
 * @param {Value[]} values
 * @param {Value} value
 * @param {(value: Value) => unknown} onChoice
 * @param {(value: Value) => string} [named]
 */
function menu(label, values, value, onChoice, named = String) {
  const all = values.includes(value) ? values : [...values, value];
  const options = all.map((it) => new Option(named(it), String(it), it === value, it === value));
  const made = make("select", { ariaLabel: label, onchange: () => onChoice(all[made.selectedIndex]) }, ...options);
  return made;
}

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
const row = (label, control) => make("label", { className: "field" }, make("span", {}, label), control);

/** @type {(rulebook: Rulebook, desk: Desk, onWalk: (rulebook: Rulebook) => unknown, onChange: (rules: Rules) => void) => {picture: HTMLElement, controls: HTMLElement}} */
export function changing(first, desk, onWalk, onChange) {
  /** The last rules that would do, and the present ones, which may not. */
  let [rulebook, rules] = [first, structuredClone(first.rules)];
  /** Counts the times that all rules were replaced. Only then are the tables made again, so that no open menu closes. */
  let replaced = 0;
  let [firstSeed, heading, base] = [1, first.map.headings[0], ""];
  /** @type {Trial[]} */
  let trials = [];
  /** @type {number | undefined} */
  let chosen;
  let [isAsking, isStale, isBroken] = [false, false, false];
  let news = { text: "", tone: "" };

  /** One request is under way at a time, and the next is for whatever has been changed meanwhile. */
  const tryOut = async () => {
    isStale = true;
    changed();
    if (isAsking) return;
    for (isAsking = true; isStale;) {
      isStale = false;
      try {
        rulebook = await desk.ask("rules", { rules });
        onChange(rulebook.rules);
        ({ trials } = await desk.ask("trials", { rules: rulebook.rules, first_seed: firstSeed }));
        const closed = trials.filter((it) => it.ending === "closed").length;
        const moves = trials.map((it) => it.moves);
        const text = `${Math.min(...moves)} to ${Math.max(...moves)} moves. ${closed} of ${trials.length} close.`;
        [isBroken, news] = [false, { text, tone: "" }];
      } catch (error) {
        [isBroken, news] = [true, { text: inPlainWords(problemOf(error)), tone: "wrong" }];
      }
    }
    isAsking = false;
    changed();
  };
  /** @param {() => unknown} change */
  const edit = (change) => {
    change();
    delete rules.description;
    base = "";
    tryOut();
  };
  /** @type {(given: () => Promise<object>, name?: string) => Promise<void>} */
  const replace = async (given, name = "") => {
    try {
      const found = /** @type {Rulebook} */ (await desk.ask("rules", await given()));
      [rules, heading, base] = [found.rules, found.map.headings[0], name];
      [rulebook, replaced] = [structuredClone(found), replaced + 1];
      tryOut();
    } catch (error) {
      news = { text: inPlainWords(problemOf(error)), tone: "wrong" };
      changed();
    }
  };

  const sheet = box("seeds trials");
  Object.assign(sheet, { role: "radiogroup", ariaLabel: "Doodles by these rules" });
  /** @type {Trial[] | undefined} */
  let shown;
  const said = make("p", { id: "tried", role: "status" });
  /** @param {Trial} trial */
  const tile = ({ seed, figure, moves, ending }) => {
    const onchange = () => ((chosen = seed), changed());
    const ariaLabel = `Seed ${seed}: ${formatCount(moves, "move")}, ${ending}`;
    return make(
      "label",
      {},
      make("input", { type: "radio", name: "trial", checked: seed === chosen, ariaLabel, onchange }),
      thumbnail(figure),
    );
  };
  watch(() => {
    if (shown !== trials) fill(sheet, ...(shown = trials).map(tile));
    sheet.ariaBusy = String(isAsking);
    sheet.classList.toggle("broken", isBroken);
    if (said.textContent !== news.text) Object.assign(said, { textContent: news.text, className: news.tone });
  });

  /** @type {string[]} */
  let names = [];
  desk.ask("built-in", {}).then(
    (it) => ((names = it.names), changed()),
    () => {},
  );
  const bases = following(
    "",
    () => [names, base],
    () => [
      row(
        "Begin with",
        menu(
          "Begin with",
          ["", ...names],
          base,
          (name) => name && replace(async () => ({ name }), name),
          (it) => it || "These rules",
        ),
      ),
    ],
  );
  const whole = following(
    "stack",
    () => replaced,
    () => [
      row(
        "Symmetry",
        menu(
          "Symmetry",
          CHOICES[rules.lattice].symmetries,
          rules.symmetry,
          (it) => edit(() => (rules.symmetry = it)),
          (it) => (it > 1 ? `${it} copies` : "None"),
        ),
      ),
      row(
        "Look ahead",
        menu(
          "Look ahead",
          LOOKAHEADS,
          rules.lookahead,
          (it) => edit(() => (rules.lookahead = it)),
          (it) => (it ? formatCount(it, "move") : "Not at all"),
        ),
      ),
    ],
  );
  const turnName = (/** @type {number} */ turn) =>
    (rules.lattice === "square" ? "" : `${Math.abs(turn)}° `) + (turn > 0 ? "right" : "left");
  const turns = following(
    "actions turns",
    () => [replaced, rules.turns.length],
    () => [
      ...rules.turns.map((turn, at) =>
        menu(
          `Turn ${at + 1}`,
          CHOICES[rules.lattice].turns,
          turn,
          (it) => edit(() => (rules.turns[at] = it)),
          turnName,
        ),
      ),
      rules.turns.length < MOST_TURNS &&
        iconButton("add", "Add a turn", () => edit(() => rules.turns.push(rules.turns[0]))),
      rules.turns.length > 1 && iconButton("remove", "Take the last turn away", () => edit(() => rules.turns.pop())),
    ],
  );
  const lengths = following(
    "",
    () => replaced,
    () => {
      /** @type {(letter: string, digit: number) => Node} */
      const length = (letter, digit) =>
        menu(`Letter ${letter}, digit ${digit}`, LENGTHS, rules.lengths[letter][digit], (it) =>
          edit(() => (rules.lengths[letter][digit] = it)),
        );
      return [lengthsTable(rules, { length }).table];
    },
  );
  const boxes = () => {
    const rows = rules.letters[heading].map((it) => it.split(" "));
    /** @type {(letter: string, down: number, across: number) => Node} */
    const letterMenu = (letter, down, across) =>
      menu(`Row ${down + 1}, box ${across + 1}`, Object.keys(rules.lengths), letter, (it) => {
        rows[down][across] = it;
        edit(() => (rules.letters[heading] = rows.map((letters) => letters.join(" "))));
      });
    const cells = rows.map((letters, down) =>
      make("tr", {}, ...letters.map((it, across) => make("td", {}, letterMenu(it, down, across)))),
    );
    return [make("table", { className: "lengths boxes", ariaLabel: `Letters for going ${heading}` }, ...cells)];
  };
  const headings = following(
    "",
    () => replaced,
    () => [
      row(
        "Going",
        menu("Going", rulebook.map.headings, heading, (it) => ((heading = it), changed())),
      ),
    ],
  );
  const letters = section(
    "Letters",
    headings,
    following("", () => [replaced, heading], boxes),
  );
  watch(() => (letters.hidden = Object.keys(rules.lengths).length < 2));

  const input = fileInput({ id: "open-rules" }, ([file]) =>
    replace(async () => {
      if (file.size > LARGEST_RULE_FILE)
        throw new Refusal(problem("too_large", `${file.name} is too large for a rule file`));
      return { file: { name: file.name, bytes: [...new Uint8Array(await file.arrayBuffer())] } };
    }),
  );
  const isSound = () => !isBroken && !isAsking;
  const keep = async () => {
    const isChosen = trials.some((it) => it.seed === chosen);
    news = isChosen
      ? await desk.keep({ rules: rulebook.rules, seed: chosen })
      : { text: "Tap one of the doodles first.", tone: "wrong" };
    changed();
  };
  const others = () => {
    firstSeed += trials.length;
    tryOut();
  };
  const controls = box(
    "changing",
    box(
      "news",
      said,
      enabledIf(() => !isBroken, button(desk.keeping, keep, "primary")),
    ),
    section(null, button("Other digits", others), bases, whole),
    section("Turns", turns, note("The pen takes them in this order, round and round.")),
    section("Lengths", lengths),
    letters,
    section(
      "Keep these rules",
      box(
        "actions wide",
        enabledIf(
          isSound,
          button("Walk them by hand", () => onWalk(structuredClone(rulebook))),
        ),
        enabledIf(
          isSound,
          button("Save the rule file", () => save(new Blob([rulebook.text]), "my-rules.toml")),
        ),
      ),
      make("label", { className: "opener" }, input, make("strong", {}, "Open a rule file")),
    ),
  );
  tryOut();
  return { picture: sheet, controls };
}
