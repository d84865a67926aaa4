// Monro's rule at work, move by move.

import { fill, make } from "../player/dom.js";
import { formatCount } from "../player/format.js";
import { Refusal, preview, problem } from "./api.js";
import { app, enterScene, leaveScene } from "./app.js";
import { draft } from "./draft.js";
import { position, viewBoxOf } from "./seeds.js";
import { box, button, iconButton, note, section, shape } from "./widgets.js";
/** @import { Move, Walk } from "./api.js" */
/** @import { Scene } from "./app.js" */

const MOVE_MILLISECONDS = 900;

/** @type {(move: Move) => string} */
function explanation({ heading, letter, digit, wanted, length, reason }) {
  const asked = `Going ${heading} from here, table ${letter} applies. For the digit ${digit} it gives ${wanted}.`;
  return reason ? `${asked} But that ${reason}, so the pen goes ${length}.` : `${asked} Nothing is in the way.`;
}

/**
 * The field, with a way to show the walk up to a move.
 * @param {Walk} walk
 * @param {Move[]} moves
 * @param {number} arms
 */
function field({ lattice }, moves, arms) {
  /** @param {number[]} point */
  const at = (point) => position(lattice, point);
  const points = [moves[0].from, ...moves.map((move) => move.to)];
  /** @type {(places: number[][], arm: number) => number[][]} */
  const turned = (places, arm) => {
    const [cosine, sine] = [Math.cos, Math.sin].map((of) => of((2 * Math.PI * arm) / arms));
    return places.map(([x, y]) => [x * cosine - y * sine, x * sine + y * cosine]);
  };
  /** @param {number[][]} places */
  const allArms = (places) => Array.from({ length: arms }, (_, arm) => turned(places, arm));
  const [left, top, width, height] = viewBoxOf(allArms(points.map(at)).flat());
  const span = 2 * Math.max(...points.flat().map(Math.abs)) + 4;
  const dots = Array.from({ length: (2 * span + 1) ** 2 }, (_, index) =>
    at([(index % (2 * span + 1)) - span, Math.floor(index / (2 * span + 1)) - span]),
  ).filter(([x, y]) => x >= left && x <= left + width && y >= top && y <= top + height);
  const [copies, drawn, wanted, taken] = ["copies", "drawn", "wanted", "taken"].map((name) =>
    shape("path", { class: name }),
  );
  const pen = shape("circle", { r: 0.4, class: "pen" });
  const picture = shape(
    "svg",
    {
      class: "lesson",
      viewBox: `${left - 1} ${top - 1} ${width + 2} ${height + 2}`,
      role: "img",
      "aria-label": "The walk so far",
    },
    shape("rect", { x: left - 1, y: top - 1, width: width + 2, height: height + 2 }),
    shape("path", { class: "dots", d: dots.map((dot) => `M${dot}h0`).join("") }),
    ...[copies, drawn, wanted, taken, pen],
  );
  /** @param {number} index */
  const show = (index) => {
    const move = moves[index];
    const [from, to] = [at(move.from), at(move.to)];
    const wish = from.map((start, axis) => start + ((to[axis] - start) * move.wanted) / move.length);
    const [own, ...others] = allArms(points.slice(0, index + 1).map(at)).map((line) => `M${line.join(" ")}`);
    drawn.setAttribute("d", own);
    copies.setAttribute("d", others.join(""));
    taken.setAttribute("d", `M${from} ${to}`);
    wanted.setAttribute("d", move.reason ? `M${from} ${wish}m-.3-.3l.6.6m0-.6l-.6.6` : "");
    for (const [axis, name] of ["cx", "cy"].entries()) pen.setAttribute(name, String(to[axis]));
  };
  return { picture, show };
}

/**
 * The doodle on this sheet of the preview. A class has one for each pupil, by the main rules alone.
 * @param {number} sheet
 */
async function shownDoodle(sheet) {
  const { walks, summary } = await draft.planned();
  const [rules, lookahead] = [draft.get("rules"), draft.get("lookahead")];
  if (!draft.get("worksheet") || !(draft.get("pupils") || draft.get("names"))) {
    return { doodle: { seed: walks[0]?.seed, rules, lookahead } };
  }
  const firstSolved = draft.get("answer") ? summary.pages - walks.length : Infinity;
  const pupil = sheet >= firstSolved ? sheet - firstSolved : sheet < walks.length ? sheet : 0;
  const whose = draft.get("names")?.[pupil] ?? `pupil ${pupil + 1}`;
  return { doodle: { seed: walks[pupil].seed, rules, lookahead: lookahead ?? 0 }, whose };
}

/** @param {number} sheet */
export async function startLesson(sheet) {
  const { doodle, whose } = await shownDoodle(sheet);
  const { title, walks, lesson } = await preview({ source: { doodle }, optimize: "off", device: "none" });
  if (!lesson?.moves.length) throw new Refusal(problem("usage", "this doodle has no move", "choose another seed"));
  const { moves, arms, taken_back } = lesson;
  const about = [
    whose ? `This is ${title}, on the worksheet of ${whose}.` : `This is ${title}.`,
    arms > 1 &&
      `The pen walks one of its ${arms} arms. The others, in gray, are turned copies, and stand in its way too.`,
    taken_back > 0 && `To close the line, the last ${formatCount(taken_back, "move")} will be replaced by a way home.`,
  ];
  enterScene(() => scene(field(walks[0], moves, arms), moves, about.filter(Boolean).join(" ")));
}

/** @type {(drawing: ReturnType<typeof field>, moves: Move[], about: string) => Scene} */
function scene({ picture, show }, moves, about) {
  const [heading, digits, words] = [make("h3"), box("digits"), make("p", { id: "explanation" })];
  const slider = make("input", {
    type: "range",
    min: 0,
    max: moves.length - 1,
    oninput: () => step(slider.valueAsNumber),
  });
  slider.setAttribute("aria-label", "Move");
  digits.setAttribute("aria-hidden", "true");
  /** @type {ReturnType<typeof setInterval> | undefined} */
  let timer;
  let index = 0;

  /** @param {number} wanted */
  const go = (wanted) => {
    index = Math.max(0, Math.min(wanted, moves.length - 1));
    slider.valueAsNumber = index;
    show(index);
    heading.textContent = `Move ${index + 1} of ${moves.length}`;
    words.textContent = explanation(moves[index]);
    const near = Array.from({ length: 9 }, (_, at) => moves[index + at - 4]?.digit ?? "");
    fill(digits, ...near.map((digit) => make("span", {}, String(digit))));
  };
  /** @param {boolean} plays */
  const setPlaying = (plays) => {
    clearInterval(timer);
    const tick = () => (index + 1 < moves.length && app.scene?.picture === picture ? go(index + 1) : setPlaying(false));
    timer = plays ? setInterval(tick, MOVE_MILLISECONDS) : undefined;
    play.textContent = plays ? "Pause" : "Play";
    words.setAttribute("aria-live", plays ? "off" : "polite");
  };
  /** @param {number} wanted */
  const step = (wanted) => {
    setPlaying(false);
    go(wanted);
  };
  const play = button("Play", () => setPlaying(timer === undefined), "primary");
  const steps = [
    iconButton("left", "One move back", () => step(index - 1)),
    play,
    iconButton("right", "Next move", () => step(index + 1)),
  ];
  const controls = box(
    "",
    section(
      null,
      heading,
      box("actions", ...steps),
      digits,
      words,
      slider,
      make("p", { id: "about-lesson", className: "note" }, about),
    ),
    section(
      "The rule",
      note(
        "The pen turns after every move. Where it stands and which way it heads choose a table, and the next random digit looks up a length there. It may cross its line, but never run along it or stop on it.",
      ),
      button("Back to the doodle", leaveScene),
    ),
  );
  go(0);
  setPlaying(!matchMedia("(prefers-reduced-motion)").matches);
  return { name: "lesson", picture, controls, first: play };
}
