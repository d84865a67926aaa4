// The plotter's worker, and the state that it last told.

import { store, stored } from "./storage.js";
import { guardTab } from "./tab.js";
import { LibraryWorker, NOTHING, refused } from "./workers.js";
/** @import { Progress, Status } from "./api.js" */
/** @import { Library } from "./libraries.js" */
/** @import { Answer, Listener } from "./workers.js" */

const DEVICE_KEY = "penwalk-device-1";

/** @param {unknown} json */
const encoded = (json) => new TextEncoder().encode(JSON.stringify(json));

export class Plotter {
  /** @type {Status | undefined} */
  status;
  picture = refused(404, "not_found", "there is no plot", "start one");
  /** @type {Set<(status: Status) => void>} */
  listeners = new Set();
  /** @type {(answer: Answer) => void} */
  onEnd = () => {};
  #worker;

  /**
   * @param {Library} library
   * @param {Listener} listener
   */
  constructor(library, listener) {
    this.#worker = new LibraryWorker(library, "serve_plotter", (head, bytes) => {
      if (head.type === "picture") this.picture = { refusal: head.refusal, bytes };
      else if (head.type === "status") this.#hear(JSON.parse(new TextDecoder().decode(bytes)));
      else if (this.#worker.ending) this.onEnd(this.#worker.ending);
      else listener(head, bytes);
    });
  }

  get choice() {
    return { device: this.status?.device ?? "", port: this.status?.port ?? "" };
  }

  /** A server is started with its plotter. Here, the last visit's serves, but on the simulator. */
  async start() {
    const device = stored(DEVICE_KEY);
    const { refusal } = await this.order("plotter/seen");
    if (!this.status) throw new Error(refusal?.body.cause.map((it) => it.text).join(""));
    if (device && this.status.state === "idle") await this.order("plotter/choose", encoded({ device }));
    this.listeners.add((status) => status.device !== stored(DEVICE_KEY) && store(DEVICE_KEY, status.device));
  }

  /** @type {(route: string, bytes?: Uint8Array) => Promise<Answer>} Answers with the state that follows. */
  async order(route, bytes = NOTHING) {
    const { refusal } = await this.#worker.ask({ route, query: "", is_post: true, choice: this.choice, bytes });
    return { refusal, bytes: encoded(this.status ?? null) };
  }

  /** @param {(signal: AbortSignal, onProgress: (progress: Progress) => void) => Promise<Answer>} prepare */
  async plot(prepare) {
    const reserved = await this.order("plots/reserve");
    if (reserved.refusal) return reserved;
    const preparing = new AbortController();
    const heedStop = () => this.status?.activity === "stopping" && preparing.abort();
    this.listeners.add(heedStop);
    const { refusal, bytes } = await prepare(preparing.signal, (it) => this.#worker.tell({ type: "progress", ...it }));
    this.listeners.delete(heedStop);
    return refusal ? this.order("plots/refused", encoded(refusal)) : this.order("plots/prepared", bytes);
  }

  announceRecent() {
    this.#worker.tell({ type: "recent_changed" });
  }

  /** @param {Status} status */
  #hear(status) {
    this.status = status;
    guardTab(status);
    for (const listener of this.listeners) listener(status);
  }
}
