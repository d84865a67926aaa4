// The table of settings. Each entry is one field of the library's request, and gets its control from fields.js.

/** @import { Catalog, Request } from "./api.js" */
/** @import { Kind } from "./draft.js" */
/** @import { Option } from "./widgets.js" */

/**
 * @typedef {object} Entry
 * @property {string} name As in the request, and in the library's remedies.
 * @property {string} label
 * @property {"switch" | "segments" | "chips" | "menu" | "slider" | "number" | "numbers" | "text" | "pens"} type
 * @property {string} [hint]
 * @property {Kind[]} [kinds] The drawings that take it, if not all those of its group.
 * @property {(get: (name: string) => any) => unknown} [when] What else it needs.
 * @property {boolean} [inSource] Whether it belongs to the source's own settings.
 * @property {boolean} [isRare] Folded away under "More".
 * @property {boolean} [isShared] The same for every kind of drawing, as a pen's width is.
 * @property {boolean} [isOfDevice] Kept for each plotter, since it is in that plotter's own terms.
 * @property {string[]} [clears] Settings that would contradict it.
 * @property {any} [usual] What is shown while it is not set.
 * @property {string} [unit]
 * @property {Option[]} [options]
 * @property {(catalog: Catalog) => Option[]} [listed] More options, from the server.
 * @property {[min: number, max: number, step: number]} [range]
 * @property {string[]} [parts] The names of several numbers.
 * @property {(values: Request) => any} [read] For a setting that is kept in another shape than its control's.
 * @property {(values: Request, value: any) => void} [write]
 *
 * @typedef {Entry & {group: string, kinds: Kind[]}} Setting
 */

/** @type {Kind[]} */
const ALL = ["doodle", "photo", "file", "set", "puzzles", "chart"];
const isRare = true;
const isShared = true;
const isOfDevice = true;

/** @type {(group: string, common: Partial<Entry>, entries: Entry[]) => Setting[]} */
const group = (group, common, entries) => entries.map((entry) => ({ group, kinds: ALL, ...common, ...entry }));

/** @type {(...values: string[]) => Option[]} */
const named = (...values) => values.map((value) => [value, value[0].toUpperCase() + value.slice(1)]);

const PAPERS = named("a6", "a5", "a4", "a3", "a2", "a1", "a0", "letter", "legal", "tabloid");

/** @type {Entry["when"]} */
const isGrown = (get) => get("shape");
/** @type {Entry["when"]} */
const isWalked = (get) => !get("shape");
/** @type {Entry["when"]} */
const isOptimized = (get) => get("optimize") !== "off";

/** @type {Setting[]} */
export const SETTINGS = [
  ...group("subject", { kinds: ["doodle"], inSource: true }, [
    {
      name: "shape", label: "Shape", type: "segments", options: [["", "Free"], ...named("circle", "heart", "page", "word")],
      read: ({ subject }) => (typeof subject === "object" ? "word" : subject),
      write: (values, shape) => (values.subject = shape === "word" ? { word: "Hello" } : shape || undefined),
    },
    {
      name: "word", label: "Word", type: "text", when: (get) => get("shape") === "word",
      read: ({ subject }) => subject?.word,
      write: (values, word) => (values.subject = { word }),
    },
    { name: "rules", label: "Rules", type: "menu", when: isWalked, usual: "monro", listed: ({ rules }) => rules.map(({ name, description }) => [name, named(name)[0][1], description]) },
    { name: "pitch", label: "Line spacing", type: "number", when: isGrown, unit: "mm", usual: "auto" },
  ]),
  ...group("line", { kinds: ["doodle"], inSource: true }, [
    { name: "style", label: "Style", type: "chips", options: named("rounded", "weave", "ribbon", "checker") },
    { name: "colors", label: "Pens", type: "pens" },
    { name: "seed", label: "Seed", type: "number", isRare },
  ]),
  ...group("rule", { kinds: ["doodle"], inSource: true, when: isWalked }, [
    { name: "lookahead", label: "Look ahead", type: "number", unit: "moves", usual: "auto", hint: "0 is for pencils" },
    { name: "worksheet", label: "Worksheet", type: "switch", hint: "To do the doodle with a pencil" },
    { name: "answer", label: "With the answer", type: "switch", when: (get) => isWalked(get) && get("worksheet") },
    { name: "pupils", label: "Pupils", type: "number", when: (get) => isWalked(get) && get("worksheet") },
  ]),

  ...group("inks", { kinds: ["photo"], inSource: true }, [
    { name: "pens", label: "Your pens", type: "pens", options: [["", "Black"], ["#000000,#c8452c", "Two tones"], ["#00aeef,#ec008c,#fff200,#000000", "Four colors"]] },
    {
      name: "within", label: "Finish within", type: "number", unit: "min", usual: "any", clears: ["pitch"],
      read: ({ within }) => within && within / 60,
      write: (values, minutes) => (values.within = minutes ? 60 * minutes : undefined),
    },
    { name: "pitch", label: "Line spacing", type: "number", unit: "mm", usual: "auto", clears: ["within"], isRare },
    { name: "paper_color", label: "Paper", type: "menu", options: [["", "Automatic"], ...named("white", "ivory", "tan", "gray", "black")], isRare },
    { name: "seed", label: "Seed", type: "number", isRare },
  ]),
  ...group("picture", { kinds: ["photo"], inSource: true, range: [0, 2.5, 0.05], usual: 1 }, [
    { name: "brightness", label: "Brightness", type: "slider" },
    { name: "contrast", label: "Contrast", type: "slider" },
    { name: "local_contrast", label: "Detail", type: "slider" },
    { name: "saturation", label: "Color", type: "slider", when: (get) => get("pens")?.length > 1 },
    { name: "vignette", label: "Vignette", type: "slider", range: [0, 1, 0.05], usual: 0 },
    { name: "shape", label: "Shape", type: "segments", options: [["", "Whole"], ...named("circle", "heart")], usual: "" },
    {
      name: "trim", label: "Trim", type: "numbers", parts: ["left", "top", "right", "bottom"], unit: "%", isRare,
      read: ({ trim }) => trim?.map((/** @type {number} */ share) => Math.round(1000 * share) / 10),
      write: (values, sides) => (values.trim = sides?.map((/** @type {number} */ percent) => percent / 100)),
    },
  ]),

  ...group("reading", { kinds: ["file"] }, [
    { name: "fill", label: "Fills", type: "menu", options: [["", "Outline only"], ...named("hatch", "cross", "concentric", "doodle")], clears: ["hatch"] },
    { name: "hatch_angle", label: "Angle", type: "number", unit: "°", usual: 45, when: (get) => get("hatch") || get("fill") },
    { name: "hatch_spacing", label: "Spacing", type: "number", unit: "mm", usual: "auto", when: (get) => get("hatch") || get("fill") },
    { name: "font", label: "Lettering", type: "menu", options: [["", "As in the file"]], listed: ({ fonts }) => named(...fonts) },
    { name: "remove_hidden", label: "Leave out hidden lines", type: "switch" },
    { name: "hatch", label: "Hatch all fills alike", type: "switch", clears: ["fill"], isRare },
    { name: "dpi", label: "Pixels to the inch", type: "number", usual: 96, isRare },
    { name: "pen_lift", label: "G-code lifts by", type: "menu", options: [["", "Detect"], ...named("z", "spindle", "fan", "servo", "moves")], isRare },
  ]),

  ...group("sheets", { kinds: ["set", "puzzles"], inSource: true }, [
    { name: "players", label: "Players", type: "number", usual: 6, kinds: ["set"] },
    { name: "games", label: "Games at each table", type: "number", kinds: ["set"] },
    { name: "per_page", label: "Grids to a page", type: "menu", options: [["", "As many as fit"], ...named("1", "2", "4", "6")], kinds: ["set"] },
    { name: "only", label: "Only these", type: "chips", options: named("rules", "player", "designer", "tally", "lesson"), kinds: ["set"] },
    { name: "count", label: "Puzzles", type: "number", usual: 18, kinds: ["puzzles"] },
    { name: "difficulty", label: "Grade", type: "menu", options: [["", "Some of each"], ...named("easy", "medium", "hard")], kinds: ["puzzles"] },
    { name: "symbols", label: "Symbols", type: "menu", usual: "sackson", options: [["sackson", "Sackson’s"], ...named("shapes", "suits")] },
    { name: "seed", label: "Book", type: "number", kinds: ["puzzles"] },
    {
      name: "for_printer", label: "For a printer", type: "switch", hint: "Use the whole page, whatever the plotter reaches", inSource: false,
      read: ({ device }) => device === "none",
      write: (values, isOn) => (values.device = isOn ? "none" : undefined),
    },
  ]),

  ...group("paper", {}, [
    { name: "paper", label: "Paper", type: "menu", options: [["", "Automatic"], ...PAPERS], clears: ["area", "offset"] },
    { name: "landscape", label: "Landscape", type: "switch", clears: ["area", "offset"] },
    {
      name: "paper_size", label: "Another size", type: "numbers", parts: ["width", "height"], unit: "mm", isRare, clears: ["area", "offset"],
      read: ({ paper }) => (/^[\d.]+x/.test(paper) ? paper.split("x").map(Number) : undefined),
      write: (values, size) => (values.paper = size?.join("x")),
    },
    { name: "tile", label: "As a poster on", type: "menu", options: [["", "One sheet"], ...PAPERS], isRare },
    { name: "overlap", label: "Overlap", type: "number", unit: "mm", usual: 0, when: (get) => get("tile"), isRare },
  ]),
  ...group("place", {}, [
    { name: "fit", label: "Fit to the paper", type: "switch", clears: ["scale", "center", "area", "offset"], kinds: ["file"] },
    { name: "center", label: "Center", type: "switch", clears: ["fit", "area", "offset"], kinds: ["file"] },
    { name: "rotate", label: "Turn", type: "segments", options: [["", "0°"], ["90", "90°"], ["180", "180°"], ["270", "270°"]], kinds: ["file"] },
    { name: "margin", label: "Margin", type: "number", unit: "mm", usual: "auto", clears: ["area"] },
    { name: "scale", label: "Scale", type: "number", unit: "×", usual: 1, clears: ["fit", "area"], kinds: ["file"], isRare },
    { name: "area", label: "Fit into", type: "numbers", parts: ["x", "y", "width", "height"], unit: "mm", clears: ["fit", "scale", "center", "margin", "offset"], isRare },
    { name: "offset", label: "Move", type: "numbers", parts: ["right", "down"], unit: "mm", isRare },
    { name: "mirror", label: "Mirror", type: "switch", isRare },
    { name: "crop", label: "Only this patch", type: "numbers", parts: ["x", "y", "width", "height"], unit: "mm", isRare },
  ]),
  ...group("pens", {}, [
    { name: "pens", label: "Your pens", type: "pens", hint: "Each line gets the nearest", kinds: ["file", "set", "puzzles"] },
    { name: "pen_width", label: "Pen width", type: "number", unit: "mm", usual: 0.3, isShared },
    { name: "only_pen", label: "Only one pen", type: "number", usual: "all", hint: "By its number", isRare },
    { name: "marks", label: "Registration marks", type: "switch", hint: "To line pens or sheets up", isRare },
    { name: "by_color", label: "A layer for each color", type: "switch", clears: ["skip_layer"], kinds: ["file"], isRare },
  ]),
  ...group("layers", { kinds: ["file"] }, [{ name: "skip_layer", label: "Layers", type: "chips" }]),
  ...group("optimizing", { when: isOptimized }, [
    { name: "optimize", label: "Optimizing", type: "segments", usual: "default", options: [...named("off", "fast"), ["default", "Usual"], ...named("best")], when: undefined },
    { name: "quickest", label: "Quickest", type: "switch", hint: "Every shortcut that does not show" },
    { name: "retrace", label: "Retrace lines", type: "switch", hint: "Where that is quicker than a lift", isRare },
    { name: "bridge", label: "Bridge gaps", type: "number", unit: "mm", usual: 0, isRare },
    { name: "ink_aware", label: "Skip what ink covers", type: "switch", hint: "Needs the pen’s width", isRare },
    { name: "overlap_lifts", label: "Travel while lifting", type: "switch", isOfDevice, isRare },
    { name: "low_lifts", label: "Lift low for short hops", type: "switch", isOfDevice, isRare },
    { name: "keep_directions", label: "Keep directions", type: "switch", hint: "As a brush needs", isRare },
    { name: "keep_doubles", label: "Keep doubled lines", type: "switch", isRare },
    { name: "scatter_seams", label: "Scatter seams", type: "switch", hint: "Start loops at different places", isRare },
  ]),

  ...group("plotting", {}, [
    { name: "speed", label: "Speed", type: "number", unit: "mm/s", usual: "usual", isShared },
    { name: "pen_down", label: "Pen down at", type: "number", usual: "usual", hint: "In the plotter’s own terms", isOfDevice },
    { name: "pen_up", label: "Pen up at", type: "number", usual: "usual", isOfDevice },
    { name: "copies", label: "Copies", type: "number", usual: 1 },
    { name: "travel_speed", label: "Travel speed", type: "number", unit: "mm/s", usual: "usual", isOfDevice, isRare },
    { name: "accel", label: "Acceleration", type: "number", unit: "mm/s²", usual: "usual", isOfDevice, isRare },
    { name: "reink", label: "Ink lasts for", type: "number", unit: "mm", usual: "ever", isRare },
    { name: "well", label: "Dip in a well at", type: "numbers", parts: ["x", "y"], unit: "mm", when: (get) => get("reink"), isRare },
  ]),
];
