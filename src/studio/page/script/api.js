// Talks to the server, or to what stands in for it. docs/studio.md describes the routes.

import { transport } from "./transport.js";
/** @import { Plot } from "../player/track.js" */
/** @import { Request as LibraryRequest } from "./request.js" */

/**
 * @typedef {{text?: string, setting?: string, value?: string | null, task?: string}} Phrase
 * @typedef {{kind: string, cause: Phrase[], remedy: Phrase[]}} Problem
 * @typedef {LibraryRequest & {drawing?: string}} Request `drawing` is the id of an upload.
 * @typedef {{stage: string | null, done: number}} Progress
 *
 * @typedef {{seed: number, lattice: string, corners: number[][], ending: string}} Walk
 * @typedef {object} Move
 * @property {number[]} from
 * @property {number[]} to
 * @property {string} heading
 * @property {string} letter
 * @property {number} digit
 * @property {number} wanted
 * @property {number} length
 * @property {string | null} reason
 *
 * @typedef {object} Preview
 * @property {string} title
 * @property {{seconds: number, pages: number, page_mm: number[], layers: {pen: number}[]}} summary
 * @property {Plot} plot
 * @property {Problem | null} refusal Why it cannot be plotted as it is.
 * @property {Problem[]} warnings
 * @property {{setting: Phrase[], seconds: number | null, by: string}[]} tips
 * @property {Request} request It leaves nothing to chance.
 * @property {string} command That of the usual format.
 * @property {Record<string, string | null>} commands By format.
 * @property {{ink_mm: number[], whole_mm: number[]} | null} extent The second counts what is left out too.
 * @property {number | null} fitted_scale
 * @property {{format: string, problem: Problem}[]} unwritable Formats that cannot be written, and why.
 * @property {Problem | null} hpgl_loss What an HP-GL file would lose.
 * @property {Walk[]} walks
 * @property {{moves: Move[], arms: number, taken_back: number} | null} lesson
 *
 * @typedef {object} Recent
 * @property {string} id
 * @property {string} title
 * @property {number} seconds
 * @property {boolean} lined_up
 * @property {boolean} forgotten
 * @property {number} place In the list of all, be they forgotten or not.
 * @property {number | null} kept_at In seconds since 1970.
 * @property {Request} request
 * @property {string | null} file_name
 *
 * @typedef {{number: number, topic: string, text: string}} Question
 * @typedef {{number: number, title: string, seconds_left: number, sheet: number, sheets: number, points: number}} PlotStatus
 *
 * @typedef {object} Status
 * @property {"idle" | "plotting" | "paused" | "waiting" | "interrupted"} state
 * @property {number} done
 * @property {string | null} activity
 * @property {Progress | null} preparing
 * @property {PlotStatus | null} plot
 * @property {{title: string, seconds_left: number} | null} elsewhere A plot that another program is drawing.
 * @property {{number: number, problem: Problem} | null} notice
 * @property {Question | null} question
 * @property {boolean} moves_origin Whether saying yes would make the pen's place the origin.
 * @property {string | null} hold
 * @property {string} device
 * @property {string} port
 * @property {boolean} port_is_open
 * @property {number[] | null} position_mm
 * @property {number | null} height_mm Of a pen on the Z axis.
 * @property {{pen: string, speed: number, pen_up: number | null, pen_down: number | null} | null} tuning
 * @property {boolean} takes_tuning
 * @property {boolean} end_is_unseen
 * @property {boolean | null} pen_is_up
 * @property {Problem | null} problem
 * @property {Problem[]} warnings
 * @property {number} recent_changes
 * @property {{id: string, name: string, kind: "photo" | "file"}} [followed] The latest save of the file that is followed.
 *
 * @typedef {object} Catalog
 * @property {{name: string, description: string, has_z: boolean}[]} devices
 * @property {{path: string, description: string}[]} ports
 * @property {{name: string, description: string}[]} rules
 * @property {string[]} fonts
 * @property {number} max_upload_bytes
 */

export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.kind);
    this.problem = problem;
  }
}

/** @type {(kind: string, cause: string, remedy?: string) => Problem} */
export function problem(kind, cause, remedy) {
  return { kind, cause: [{ text: cause }], remedy: remedy ? [{ text: remedy }] : [] };
}

/** @param {Problem} problem For a page that has no settings to point to. */
export function inPlainWords({ kind, cause, remedy }) {
  if (kind === "unreachable") return "The studio does not answer. Check the Wi-Fi, and try again.";
  const parts = [cause, remedy].map((phrases) => phrases.map((it) => it.text ?? it.setting).join(""));
  // An excerpt of a file, with marks under it, needs a terminal's even spacing.
  const plain = parts.map((text) => text.replace(/(\n[ \d]*\|.*)+\n/, ": ").replaceAll("`", ""));
  const sentences = plain.filter(Boolean).map((text) => `${text.replace(/\.$/, "")}.`);
  return sentences.map((text) => text.replace(/^[a-z]+(?=[ ,])/, (it) => it[0].toUpperCase() + it.slice(1))).join(" ");
}

const UNREACHABLE = problem(
  "unreachable",
  "the studio does not answer",
  "if only the network is down, a plot goes on. If penwalk has ended, so has the plot: start it again to resume",
);

/** @param {any} body What the server answered, if anything. */
function refusalOf(body) {
  return new Refusal(body?.error_kind ? { ...body, kind: body.error_kind } : UNREACHABLE);
}

/**
 * For the `catch` of whatever waits for the network.
 * @returns {never}
 */
function lost() {
  throw new Refusal(UNREACHABLE);
}

/** @param {unknown} error */
export function problemOf(error) {
  if (error instanceof Refusal) return error.problem;
  reportError(error);
  return problem("internal", "this page has met a fault of its own", "reload it, and report it if it happens again");
}

/** @type {Record<string, string>} What a class's pages send with each request. The owner has a cookie instead. */
export const credentials = {};

/** @type {(path: string, options?: RequestInit) => Promise<Response>} */
async function call(path, options) {
  const response = await transport.send(path, { headers: credentials, ...options }).catch(lost);
  if (response.ok) return response;
  const body = await response.json().catch(() => null);
  throw refusalOf(body);
}

/** @type {(path: string, body?: object, signal?: AbortSignal) => Promise<any>} */
export async function post(path, body = {}, signal) {
  return (await call(path, { method: "POST", body: JSON.stringify(body), signal })).json().catch(lost);
}

/** @type {(path: string, body?: object, signal?: AbortSignal) => Promise<Blob>} Without a body, it only looks. */
export async function file(path, body, signal) {
  return (await call(path, body && { method: "POST", body: JSON.stringify(body), signal })).blob().catch(lost);
}

/** @type {(path: string, signal?: AbortSignal) => Promise<any>} */
export async function get(path, signal) {
  return (await call(path, { signal })).json().catch(lost);
}

/**
 * The server sends a line for each step of progress, and the preview or an error last.
 * @param {Request} request
 * @param {AbortSignal} [signal] Aborting cancels the server's work too.
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<Preview>}
 */
export async function preview(request, signal, onProgress, isRough = false) {
  const response = await call(isRough ? "previews?rough=true" : "previews", {
    method: "POST",
    body: JSON.stringify(request),
    signal,
  });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let [unread, last] = ["", /** @type {any} */ (null)];
  for (let piece; (piece = (await reader?.read().catch(lost))?.value) !== undefined;) {
    const [first, ...more] = piece.split("\n");
    const lines = [unread + first, ...more];
    unread = lines.pop() ?? "";
    for (const line of lines) {
      last = JSON.parse(line);
      if ("stage" in last) onProgress?.(last);
    }
  }
  if (last?.plot) return last;
  throw refusalOf(last);
}

/**
 * @param {File} file
 * @param {(done: number) => void} onProgress
 * @returns {Promise<{id: string, kind: "photo" | "file"}>}
 */
export async function upload(file, onProgress) {
  const body = await transport.sendFile(`drawings?name=${encodeURIComponent(file.name)}`, file, onProgress);
  if (body?.id) return body;
  throw refusalOf(body);
}

/**
 * Follows the plotter's state for as long as the page lives.
 * @param {(status: Status) => void} onStatus
 * @param {(problem: Problem) => void} onLoss
 */
export function follow(onStatus, onLoss) {
  transport.listen(onStatus, (body) => onLoss(refusalOf(body).problem));
}

/** @param {string} path */
export function image(path) {
  const made = Object.assign(new Image(), { alt: "" });
  transport.load(made, path);
  return made;
}
