// The drawing that is being worked on: its settings, and the server's preview of them.

import { Track } from "../player/track.js";
import { Refusal, preview, problem, problemOf } from "./api.js";
import { app, changed } from "./app.js";
import { SETTINGS } from "./settings.js";
/** @import { Preview, Problem, Progress, Request } from "./api.js" */
/** @import { Name, Setting, Values } from "./settings.js" */

/** @typedef {"doodle" | "photo" | "file" | "set" | "puzzles" | "chart"} Kind */

const STORAGE_KEY = "penwalk-draft-1";

/** @type {Record<Kind, Request>} */
const FRESH = {
  doodle: { source: { doodle: { seed: 1, style: ["rounded"] } } },
  photo: { source: { photo: { file: "drawing", seed: 1 } } },
  file: {},
  chart: { source: { chart: {} } },
  set: { source: { patterns: { set: {} } } },
  puzzles: { source: { patterns: { puzzles: { seed: 1 } } } },
};

/** @type {(request: Values) => Kind} */
function kindOf({ source }) {
  if (source?.patterns) return source.patterns.set ? "set" : "puzzles";
  return /** @type {const} */ (["doodle", "photo", "chart"]).find((kind) => source?.[kind]) ?? "file";
}

class Draft {
  /** @type {Kind} */
  kind = "doodle";
  /** Each kind keeps its own settings. */
  #requests = /** @type {Record<Kind, Values>} */ (structuredClone(FRESH));
  /** @type {Record<string, string>} The names of uploads, by id. */
  #names = {};
  /** @type {Record<string, Values>} Pen heights and the like, by plotter. */
  #byDevice = {};

  /** @type {(Preview & {track: Track, number: number}) | null} */
  preview = null;
  /** @type {Problem | null} Why there is no preview of the present settings. */
  problem = null;
  /** @type {Partial<Progress> | null} Set while a preview is on its way. */
  progress = null;
  /** Whether the preview is that of earlier settings. */
  isStale = false;
  #asking = new AbortController();
  #count = 0;
  #refreshing = Promise.resolve();

  constructor() {
    try {
      const kept = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "null");
      if (kept) [this.kind, this.#requests, this.#names, this.#byDevice] = kept;
    } catch {
      // A browser may forbid storage. The page then starts afresh each time.
    }
  }

  /** @returns {Request} With only the settings that apply. */
  get request() {
    const request = structuredClone({ ...this.#requests[this.kind], ...(!this.otherDevice && this.ofDevice) });
    for (const setting of SETTINGS.filter((it) => it.kinds.includes(this.kind) && !this.takes(it))) {
      if (!setting.read) delete holder(request, setting)[setting.name];
    }
    return request;
  }

  /** @returns {string | undefined} What it is laid out for, if not the studio's plotter. A printer is "none". */
  get otherDevice() {
    return this.#requests[this.kind].device;
  }

  /** @param {string | undefined} device */
  layOutFor(device) {
    this.#requests[this.kind].device = device;
    this.refresh();
  }

  get ofDevice() {
    return (this.#byDevice[app.status?.device ?? ""] ??= {});
  }

  /** @type {(setting: Setting, kind: Kind) => Values} */
  #holder(setting, kind) {
    return setting.isOfDevice ? this.ofDevice : holder(this.#requests[kind], setting);
  }

  /**
   * A request that was kept, with the present plotter's settings in place of those it had.
   * @param {Request} request
   */
  forThisDevice(request) {
    return { ...withoutDevice(request), ...this.ofDevice };
  }

  get fileName() {
    return this.#names[this.#requests[this.kind].drawing];
  }

  get isEmpty() {
    return (this.kind === "file" || this.kind === "photo") && !this.fileName;
  }

  get canBePlotted() {
    return Boolean(this.preview && !this.preview.refusal && !this.problem && !this.otherDevice);
  }

  /** @type {(setting: Setting) => boolean} */
  takes(setting) {
    /** @type {(name: Name) => unknown} */
    const isInForce = (name) => this.get(name) && this.takes(/** @type {Setting} */ (this.setting(name)));
    return (
      setting.kinds.includes(this.kind) && (!setting.when || Boolean(setting.when(isInForce, (it) => this.get(it))))
    );
  }

  /** @param {string} name */
  setting(name) {
    return SETTINGS.find((it) => it.name === name && it.kinds.includes(this.kind));
  }

  /** @type {(name: Name) => any} */
  get(name) {
    const setting = this.setting(name);
    const values = setting && this.#holder(setting, this.kind);
    return values && (setting.read ? setting.read(values) : values[name]);
  }

  /** @param {Partial<Record<Name, unknown>>} changes A value that is null, false or empty unsets. */
  set(changes) {
    for (const [name, value] of Object.entries(changes)) {
      const setting = this.setting(name);
      if (!setting) continue;
      const isSet = value !== null && value !== false && value !== "" && !(Array.isArray(value) && !value.length);
      for (const other of ((isSet && setting.clears) || []).map((it) => this.setting(it))) {
        if (other) delete this.#holder(other, this.kind)[other.name];
      }
      const kinds = setting.isShared ? setting.kinds : [this.kind];
      for (const values of kinds.map((kind) => this.#holder(setting, kind))) {
        if (setting.write) setting.write(values, value);
        else if (isSet) values[name] = value;
        else delete values[name];
      }
    }
    this.refresh();
  }

  /** @param {Kind} kind */
  choose(kind) {
    if (kind === this.kind) return;
    [this.kind, this.preview] = [kind, null];
    this.refresh();
  }

  /**
   * Starts on an upload. What belonged to the last one is dropped.
   * @param {"photo" | "file"} kind
   * @param {string} drawing
   * @param {string} name
   */
  open(kind, drawing, name) {
    const shared = SETTINGS.filter((it) => it.isShared).map((it) => [it.name, this.#requests[kind][it.name]]);
    this.restore({ ...structuredClone(FRESH[kind]), ...Object.fromEntries(shared), drawing }, name);
  }

  /** @type {(request: Request, fileName: string | null) => void} */
  restore(request, fileName) {
    [this.kind, this.preview] = [kindOf(request), null];
    this.#requests[this.kind] = structuredClone(withoutDevice(request));
    const inUse = Object.values(this.#requests).map(({ drawing }) => [drawing, this.#names[drawing]]);
    this.#names = { ...Object.fromEntries(inUse), ...(fileName && { [String(request.drawing)]: fileName }) };
    this.refresh();
  }

  /** The preview of the present settings, once it has come. Its request gives the same plan again. */
  async planned() {
    for (let awaited; awaited !== this.#refreshing;) await (awaited = this.#refreshing);
    if (this.preview && !this.problem) return this.preview;
    throw new Refusal(this.problem ?? problem("usage", "there is no drawing yet"));
  }

  /** Asks for a preview, and gives up on any earlier one. */
  refresh() {
    this.#refreshing = this.#ask();
  }

  #save() {
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify([this.kind, this.#requests, this.#names, this.#byDevice]));
    } catch {
      // See the constructor.
    }
  }

  /**
   * Takes over a seed that was left to chance, so that the next change is made to the same drawing.
   * @param {Values} planned
   */
  #keepSeed(planned) {
    const seed = this.setting("seed");
    if (!seed || this.get("seed") !== undefined) return;
    const [own, chosen] = [this.#holder(seed, this.kind), holder(planned, seed)];
    // For a class, the seed is where the looking starts.
    if (own.from === undefined) own.seed = chosen.seed ?? chosen.from;
    this.#save();
  }

  async #ask() {
    this.#save();
    this.#asking.abort();
    const { signal } = (this.#asking = new AbortController());
    [app.showsResult, this.isStale] = [false, true];
    [this.progress, this.problem] = [this.isEmpty ? null : {}, null];
    changed();
    if (this.isEmpty) return;
    try {
      const result = await preview(this.request, signal, (progress) => {
        if (progress.stage === "optimizing" && this.progress?.stage !== "optimizing") this.#sketch(signal);
        this.progress = progress;
        changed();
      });
      if (signal.aborted) return;
      this.#keepSeed(result.request);
      this.#show(result);
    } catch (error) {
      if (signal.aborted) return;
      this.problem = problemOf(error);
    }
    this.progress = null;
    changed();
  }

  /**
   * While the optimizer works, shows the drawing as it is. One that takes long to grow is not made twice.
   * @param {AbortSignal} signal
   */
  async #sketch(signal) {
    if (this.kind === "doodle" || this.kind === "photo") return;
    const sketch = await preview({ ...this.request, optimize: "off" }, signal).catch(() => null);
    if (!sketch || signal.aborted || !this.progress) return;
    this.#show({ ...sketch, warnings: [], tips: [], command: "" });
    changed();
  }

  /** @param {Preview} result */
  #show(result) {
    this.preview = { ...result, track: new Track(result.plot), number: ++this.#count };
    this.isStale = false;
  }
}

/**
 * The part of a request that holds a setting.
 * @type {(request: Values, setting: Setting) => Values}
 */
function holder(request, { inSource }) {
  const { doodle, photo, chart, patterns } = request.source ?? {};
  return inSource ? (doodle ?? photo ?? chart ?? patterns?.set ?? patterns?.puzzles) : request;
}

/** @type {(request: Request) => Request} */
function withoutDevice(request) {
  const isOfDevice = (/** @type {string} */ name) => SETTINGS.some((it) => it.isOfDevice && it.name === name);
  return Object.fromEntries(Object.entries(request).filter(([name]) => !isOfDevice(name)));
}

export const draft = new Draft();
