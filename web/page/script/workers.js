// The page's end of a worker that runs the library. web/src/page.rs is the other.

import { append } from "./files.js";
import { Sender } from "./mailbox.js";
import { servicesFor } from "./services.js";
/** @import { Library } from "./libraries.js" */

/**
 * @typedef {{status: number, body: {cause: {text?: string}[]}}} Refusal
 * @typedef {{refusal?: Refusal, bytes: Uint8Array<ArrayBuffer>}} Answer
 * @typedef {{route: string, query: string, is_post: boolean, choice: object, bytes: Uint8Array}} Request
 * @typedef {(head: any, bytes: Uint8Array<ArrayBuffer>) => void} Listener
 */

export const NOTHING = new Uint8Array();

/** @type {(status: number, kind: string, cause: string, remedy: string) => Answer} */
export function refused(status, kind, cause, remedy) {
  const body = { error_kind: kind, cause: [{ text: cause }], remedy: [{ text: remedy }] };
  return { refusal: { status, body }, bytes: NOTHING };
}

export const CANCELED = refused(409, "interrupted", "the work was canceled", "try again");
const NOT_STARTED = refused(503, "unreachable", "a worker's script could not be loaded", "reload the page");

export class LibraryWorker {
  /** @type {Answer | undefined} Once it has ended, it gives this to whoever asks. */
  ending;
  #worker;
  #sender;
  #services = servicesFor((head, bytes) => this.tell(head, bytes));
  /** @type {Map<number, (answer: Answer) => void>} */
  #waiting = new Map();
  #lastId = 0;
  #listener;

  /**
   * @param {Library} library
   * @param {"serve_drawings" | "serve_plotter"} loop
   * @param {Listener} listener It hears what the worker says unasked, and its end.
   */
  constructor(library, loop, listener) {
    this.#worker = new Worker(new URL(`${library.name}-worker.js`, import.meta.url), { type: "module" });
    this.#sender = new Sender(this.#worker);
    this.#listener = listener;
    this.#worker.onmessage = ({ data }) => this.ending ?? this.#hear(JSON.parse(data.head), data.bytes);
    this.#worker.onerror = () => this.#hear({ type: "ended", refusal: NOT_STARTED.refusal }, NOTHING);
    this.#worker.postMessage({ library, loop, memory: this.#sender.memory });
  }

  /** @type {(head: object, bytes?: Uint8Array) => void} */
  tell(head, bytes = NOTHING) {
    this.#sender.send({ head: JSON.stringify(head), bytes });
  }

  /** @type {(request: Request) => Promise<Answer>} */
  async ask({ bytes, ...head }) {
    if (this.ending) return this.ending;
    const id = ++this.#lastId;
    this.tell({ type: "request", id, ...head }, bytes);
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }

  end(answer = CANCELED) {
    this.ending ??= answer;
    this.#worker.terminate();
    this.#services.letGo();
    for (const resolve of this.#waiting.values()) resolve(this.ending);
  }

  /** @type {Listener} */
  #hear(head, bytes) {
    if (head.type === "room") {
      this.#sender.fill();
    } else if (head.type === "answer") {
      this.#waiting.get(head.id)?.({ refusal: head.refusal, bytes });
      this.#waiting.delete(head.id);
    } else if (head.type === "call") {
      this.#services.call(head.name, head.with, bytes).then(
        (value = null) =>
          value instanceof Uint8Array
            ? this.tell({ type: "returned", value: null }, value)
            : this.tell({ type: "returned", value }),
        (error) => this.tell({ type: "threw", cause: error?.message || String(error) }),
      );
    } else if (head.type === "append") {
      append(head.path, head.offset, bytes).catch((error) => this.tell({ type: "append_failed", cause: `${error}` }));
    } else {
      if (head.type === "ended") this.end(head.refusal ? { refusal: head.refusal, bytes } : brokeOff(head.cause));
      this.#listener(head, bytes);
    }
  }
}

/** @param {string} cause WebAssembly gives no way to tell a lack of memory from a fault. */
function brokeOff(cause) {
  const remedy = "make the drawing smaller or simpler, or use the installed penwalk, which can take more";
  return refused(413, "too_large", `the work broke off, most likely for lack of memory (${cause})`, remedy);
}
