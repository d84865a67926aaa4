// Takes the place of the server's transport.js, and leads each route to the worker that answers it.

import { load } from "./libraries.js";
import { Planners } from "./planners.js";
import { Plotter } from "./plotter.js";
import { askForPort, hasSerial } from "./serial.js";
import { LibraryWorker, NOTHING, refused } from "./workers.js";
/** @import { Progress } from "./api.js" */
/** @import { Transport } from "../../../src/studio/page/script/transport.js" */
/** @import { Library } from "./libraries.js" */
/** @import { Answer, Listener, Request } from "./workers.js" */

/** The routes that may take long, if they are posted to. */
const PLANNED = ["layers", "previews", "downloads", "recent", "plots"];

/** @type {unknown} */
export let DECLARED;
/** @type {{library: Library, plotter: Plotter, planners: Planners, desk: LibraryWorker}} */
let studio;
/** @type {Promise<void> | undefined} */
let withReaders;

/** @type {Listener} */
function hear({ type, ids }) {
  if (type === "recent_changed") studio.plotter.announceRecent();
  if (type === "leave_line") for (const id of ids) void send(`recent/${id}/leave-line`, { method: "POST" });
}

export async function start() {
  const library = await load("penwalk");
  const desk = new LibraryWorker(library, "serve_drawings", hear);
  studio = { library, desk, plotter: new Plotter(library, hear), planners: new Planners(library, hear) };
  [DECLARED] = await Promise.all([send("declared").then((it) => it.json()), studio.plotter.start()]);
}

/** @param {Request} request For what is quick, and so need not wait for a plan. */
function atTheDesk(request) {
  if (studio.desk.ending) studio.desk = new LibraryWorker(studio.library, "serve_drawings", hear);
  return studio.desk.ask(request);
}

/** It goes on after a cancel, since the next file needs it too. */
function loadReaders() {
  return (withReaders ??= load("penwalk-with-readers").then(
    (library) => studio.planners.changeTo(library),
    (error) => {
      withReaders = undefined;
      throw error;
    },
  ));
}

/** @type {(request: Request, signal?: AbortSignal | null, onProgress?: (progress: Progress) => void) => Promise<Answer>} */
async function planned(request, signal, onProgress) {
  const found = await atTheDesk({ ...request, route: `key/${request.route}` });
  if (found.refusal) return found;
  const { key, has_files } = JSON.parse(new TextDecoder().decode(found.bytes));
  if (has_files && !signal?.aborted) {
    if (!studio.planners.hasReaders) onProgress?.({ stage: "loading", done: 0 });
    try {
      await Promise.race([loadReaders(), new Promise((resolve) => signal?.addEventListener("abort", resolve))]);
    } catch (error) {
      const cause = `the part of penwalk that reads files could not be loaded (${error})`;
      return refused(503, "unreachable", cause, "check the network, and open the file again");
    }
  }
  // The layers need no plan, and so need not wait for its worker.
  return studio.planners.ask(request, request.route === "layers" ? undefined : key, signal, onProgress);
}

/** @type {(request: Request, signal?: AbortSignal | null) => Answer | Promise<Answer>} */
function answer(request, signal) {
  const [{ route, is_post, bytes }, { plotter }] = [request, studio];
  if (route === "plotter/picture") return plotter.picture;
  if (route.startsWith("plotter/")) return plotter.order(route, bytes);
  if (route === "plots") return plotter.plot((stop, onProgress) => planned(request, stop, onProgress));
  return is_post && PLANNED.includes(route) ? planned(request, signal) : atTheDesk(request);
}

/** @type {(request: Request, signal?: AbortSignal | null) => Response} A line for each step, as a server sends. */
function preview(request, signal) {
  const line = (/** @type {object} */ json) => new TextEncoder().encode(`${JSON.stringify(json)}\n`);
  const start = async (/** @type {ReadableStreamDefaultController} */ lines) => {
    const { refusal, bytes } = await planned(request, signal, (it) => signal?.aborted || lines.enqueue(line(it)));
    signal?.throwIfAborted();
    lines.enqueue(refusal ? line(refusal.body) : bytes);
    lines.close();
  };
  return new Response(new ReadableStream({ start }));
}

/** @type {Transport["send"]} */
async function send(path, { method, body, signal } = {}) {
  const [route, query = ""] = path.split("?");
  const bytes = body ? new Uint8Array(await new Response(body).arrayBuffer()) : NOTHING;
  const request = { route, query, is_post: method === "POST", choice: studio.plotter.choice, bytes };
  if (route === "previews") return preview(request, signal);
  const { refusal, bytes: answered } = await answer(request, signal);
  signal?.throwIfAborted();
  return refusal ? new Response(JSON.stringify(refusal.body), refusal) : new Response(answered);
}

/** @type {Transport} */
export const transport = {
  hasServer: false,
  askForPort: hasSerial ? askForPort : undefined,
  send,
  sendFile: async (path, body) => (await send(path, { method: "POST", body })).json(),
  listen(onStatus, onLoss) {
    const { plotter } = studio;
    plotter.listeners.add(onStatus);
    if (plotter.status) onStatus(plotter.status);
    plotter.onEnd = () => {
      const remedy = "reload the page, which offers to resume a plot on a real plotter";
      onLoss(refused(500, "internal", "the plotter's part of this page has broken off", remedy).refusal?.body);
    };
  },
  async load(image, path) {
    const response = await send(path);
    if (!response.ok) return;
    image.src = URL.createObjectURL(await response.blob());
    for (const end of ["load", "error"]) image.addEventListener(end, () => URL.revokeObjectURL(image.src));
  },
};
