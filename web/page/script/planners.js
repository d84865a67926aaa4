// The workers that make plans. Each holds its latest, for the downloads and the plot that follow a preview.

import { CANCELED, LibraryWorker } from "./workers.js";
/** @import { Progress } from "./api.js" */
/** @import { Library } from "./libraries.js" */
/** @import { Answer, Listener, Request } from "./workers.js" */

/** The page also asks for its sheet of seeds, and for a quick sketch of a slow drawing. */
const MOST_PLANNERS = 3;
/** A slider gives up many previews, which end sooner than a new worker would start. */
const GRACE_MILLISECONDS = 200;

/**
 * @typedef {object} Planner
 * @property {LibraryWorker} worker
 * @property {Library} library
 * @property {string | null} key That of the plan which it holds.
 * @property {boolean} isLarge A worker's memory never shrinks, so only one large one is kept.
 * @property {Promise<unknown>} [work]
 * @property {(progress: Progress) => void} [onProgress]
 */

export class Planners {
  /** @type {Planner[]} The one that was used longest ago comes first. */
  #all = [];
  #library;
  #listener;

  /**
   * @param {Library} library
   * @param {Listener} listener
   */
  constructor(library, listener) {
    this.#library = library;
    this.#listener = listener;
    this.#add();
  }

  /** @type {(request: Request, key: string | undefined, signal?: AbortSignal | null, onProgress?: Planner["onProgress"]) => Promise<Answer>} */
  async ask(request, key, signal, onProgress) {
    let planner;
    while (!signal?.aborted && !(planner = this.#free(key))) {
      await Promise.race(this.#all.flatMap(({ work }) => work ?? []));
    }
    if (!planner) return CANCELED;
    return this.#use(planner, request, signal, onProgress);
  }

  /** @type {(planner: Planner, request: Request, signal?: AbortSignal | null, onProgress?: Planner["onProgress"]) => Promise<Answer>} */
  #use(planner, request, signal, onProgress) {
    const cancel = () => setTimeout(() => planner.work === work && planner.worker.end(), GRACE_MILLISECONDS);
    signal?.addEventListener("abort", cancel);
    const work = planner.worker.ask(request).finally(() => {
      signal?.removeEventListener("abort", cancel);
      planner.work = planner.onProgress = undefined;
    });
    [planner.work, planner.onProgress] = [work, onProgress];
    this.#all = [...this.#all.filter((it) => it !== planner), planner];
    return work;
  }

  /** @param {Library} library New plans are made by this one from now on. */
  changeTo(library) {
    this.#library = library;
  }

  get hasReaders() {
    return this.#library.name === "penwalk-with-readers";
  }

  /** @param {string | undefined} key */
  #free(key) {
    this.#all = this.#all.filter(({ worker }) => !worker.ending);
    const holder = this.#all.find((it) => it.key === key);
    if (holder) return holder.work ? undefined : holder;
    const outdated = this.#all.filter((it) => !it.work && it.library !== this.#library);
    outdated.forEach(({ worker }) => worker.end());
    this.#all = this.#all.filter((it) => !outdated.includes(it));
    const idle = this.#all.filter(({ work }) => !work);
    const empty = idle.find((it) => it.key === null);
    if (empty || this.#all.length < MOST_PLANNERS) return empty ?? this.#add();
    if (!idle[0]?.isLarge) return idle[0];
    idle[0].worker.end();
    return this.#add();
  }

  #add() {
    /** @type {Listener} */
    const hear = (head, bytes) => {
      if (head.type === "progress") return planner.onProgress?.(head.progress);
      if (head.type !== "holds") return this.#listener(head, bytes);
      [planner.key, planner.isLarge] = [head.key, planner.isLarge || head.is_large];
      const others = this.#all.filter((it) => it.isLarge && it !== planner && !it.work);
      if (head.is_large) others.forEach(({ worker }) => worker.end());
    };
    const worker = new LibraryWorker(this.#library, "serve_drawings", hear);
    /** @type {Planner} */
    const planner = { worker, library: this.#library, key: null, isLarge: false };
    this.#all.push(planner);
    return planner;
  }
}
