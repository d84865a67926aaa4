// A game of Patterns against the computer. The server hides, answers, plays and scores.

import { fill, make } from "../player/dom.js";
import { post } from "./api.js";
import { app, changed, leaveScene } from "./app.js";
import { CELLS, SYMBOL_NAMES, board, cellName, symbolPicture } from "./board.js";
import { attempt } from "./problems.js";
import { box, button, choices, note, section } from "./widgets.js";
/** @import { Entry } from "./board.js" */
/** @import { Option } from "./widgets.js" */

/**
 * @typedef {{name: string, points: number, dropped_out: boolean, sheet: Entry[]}} Participant
 * @typedef {{master: number[], rule: string | null, players: Participant[], questions: number[], designer_points: number}} Result
 */

const QUESTION_MILLISECONDS = 350;
/** @type {Option[]} */
const SYMBOL_TOOLS = SYMBOL_NAMES.map((name, symbol) => [String(symbol), name]);

let difficulty = "easy";

/** @param {number} points */
function signed(points) {
  return `${points < 0 ? "−" : ""}${Math.abs(points)} ${Math.abs(points) === 1 ? "point" : "points"}`;
}

/**
 * Lays out a game: its board, a row of tools, and what is said.
 * @param {Option[]} tools
 * @param {(cell: number, tool: string) => void} onTap
 */
function table(tools, onTap) {
  let [[tool]] = tools;
  const { grid, show } = board("The grid", (cell) => controls.contains(palette) && onTap(cell, tool));
  const palette = choices({
    label: "What a tap does",
    className: "sources palette",
    options: tools,
    picture: (it) => (it === "ask" ? make("b", { ariaHidden: "true" }, "?") : symbolPicture(Number(it))),
    isChosen: (it) => it === tool,
    onChoice: (it) => (tool = it),
  });
  const [controls, said] = [box(""), make("p", { id: "said", role: "status" })];
  app.scene = { name: "game", picture: grid, controls };
  changed();
  // On a slow device, the player may have begun before the next frame.
  requestAnimationFrame(() => grid.contains(document.activeElement) || palette.querySelector("input")?.focus());
  return { show, palette, controls, said };
}

/** @type {(result: Result, heading: string, again: () => void, sheets: [string, Entry[]][]) => HTMLElement[]} */
function verdict({ rule }, heading, again, sheets) {
  const small = sheets.map(([name, sheet]) =>
    make("figure", {}, board(name).show(sheet), make("figcaption", {}, name)),
  );
  return [
    section(
      null,
      make("h3", { id: "verdict", role: "status" }, heading),
      rule && make("p", {}, rule),
      box("boards", ...small),
    ),
    section(null, box("actions", button("Play again", again, "primary"), button("Leave the game", leaveScene))),
  ];
}

/** @type {(player: Participant) => [string, Entry[]]} */
function captioned({ name, points, dropped_out, sheet }) {
  return [`${name}: ${dropped_out ? "dropped out" : signed(points)}`, sheet];
}

function playAsPlayer() {
  const hidden = { seed: Math.floor(Math.random() * 1e9), difficulty };
  /** @type {Entry[]} */
  const sheet = Array(CELLS).fill(null);
  const { show, palette, controls, said } = table([["ask", "Ask"], ...SYMBOL_TOOLS], async (cell, tool) => {
    if (sheet[cell]?.asked) return;
    if (tool === "ask") {
      const answer = await attempt(() => post("patterns/ask", { ...hidden, cell }));
      if (answer) sheet[cell] = { symbol: answer.symbol, asked: true };
      return update(answer && `${cellName(cell)}: ${SYMBOL_NAMES[answer.symbol].toLowerCase()}. `);
    }
    sheet[cell] = sheet[cell]?.symbol === Number(tool) ? null : { symbol: Number(tool), guessed: true };
    update();
  });
  /** @param {boolean} dropsOut */
  const handIn = async (dropsOut) => {
    const asked = sheet.flatMap((entry, cell) => (entry?.asked ? [cell] : []));
    const theory = dropsOut ? null : sheet.map((entry) => entry?.symbol);
    /** @type {Result | undefined} */
    const result = await attempt(() => post("patterns/hand-in", { ...hidden, asked, theory }));
    if (!result) return;
    const [you, computer] = result.players;
    show(you.sheet);
    const master = result.master.map((symbol) => ({ symbol }));
    const heading = you.dropped_out ? "You dropped out" : `You score ${signed(you.points)}`;
    fill(controls, ...verdict(result, heading, playAsPlayer, [["The hidden pattern", master], captioned(computer)]));
  };
  const finish = button("Hand it in", () => handIn(false), "primary");
  const update = (news = "") => {
    show(sheet);
    const [asked, open] = [sheet.filter((entry) => entry?.asked).length, sheet.filter((entry) => !entry).length];
    said.textContent = `${news}${asked} asked, ${open} still empty. You can score up to ${CELLS - asked}.`;
    finish.disabled = open > 0;
  };
  const help =
    "Tap cells to ask what is in them. Once you see the pattern, pick a symbol and fill in the rest. A right guess wins a point, and a wrong one loses a point.";
  const actions = box(
    "actions",
    finish,
    button("Drop out", () => handIn(true)),
    button("Leave", leaveScene),
  );
  fill(controls, palette, section(null, said, actions, note(help)));
  update();
}

function playAsDesigner() {
  /** @type {number[]} */
  const pattern = Array(CELLS).fill(0);
  const entries = () => pattern.map((symbol) => ({ symbol }));
  const tools = [...SYMBOL_TOOLS.slice(1), SYMBOL_TOOLS[0]];
  const { show, palette, controls, said } = table(tools, (cell, tool) => {
    pattern[cell] = pattern[cell] === Number(tool) ? 0 : Number(tool);
    show(entries());
  });
  const challenge = async () => {
    [start.disabled, said.textContent] = [true, "The computer is thinking…"];
    /** @type {Result | undefined} */
    const result = await attempt(() => post("patterns/challenge", { pattern }));
    if (!result) return void ([start.disabled, said.textContent] = [false, ""]);
    fill(controls, section(null, said));
    /** @type {Entry[]} */
    const seen = Array(CELLS).fill(null);
    for (const cell of matchMedia("(prefers-reduced-motion)").matches ? [] : result.questions) {
      seen[cell] = { symbol: pattern[cell], asked: true };
      show(seen);
      said.textContent = `The computer asks about ${cellName(cell)}.`;
      await new Promise((resolve) => setTimeout(resolve, QUESTION_MILLISECONDS));
    }
    show(entries());
    const heading = `As Designer you score ${signed(result.designer_points)}`;
    const rule = result.rule && `The computer’s theory: ${result.rule}`;
    fill(controls, ...verdict({ ...result, rule }, heading, playAsDesigner, result.players.map(captioned)));
  };
  const start = button("Let them play", challenge, "primary");
  const help =
    "Tap cells to make your pattern. Three computer players, from expert to novice, see only the cells they ask about. You score most if one finds it and another does not.";
  fill(controls, palette, section(null, box("actions", start, button("Leave", leaveScene)), said, note(help)));
  show(entries());
}

export function gameOpener() {
  const grades = choices({
    label: "How hard a pattern to find",
    options: [
      ["easy", "Easy"],
      ["medium", "Medium"],
      ["hard", "Hard"],
    ],
    isChosen: (it) => it === difficulty,
    onChoice: (it) => (difficulty = it),
  });
  return box(
    "stack",
    grades,
    box("actions", button("Find a pattern", playAsPlayer), button("Be the Designer", playAsDesigner)),
  );
}
