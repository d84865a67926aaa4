// Decides what lies on the desk: the draft, the plot that is being drawn, or a scene.

import { control, element, fill, setText } from "../player/dom.js";
import { Player } from "../player/player.js";
import { Track } from "../player/track.js";
import { get } from "./api.js";
import { app, changed, showsMachine, shownScene, watch, watchFor } from "./app.js";
import { draft } from "./draft.js";
import { card } from "./problems.js";
import { note } from "./widgets.js";

/** @type {Record<string, string | undefined>} */
export const STAGES = {
  searching: "Trying seeds",
  growing: "Growing the line",
  making_puzzles: "Making puzzles",
  tracing: "Tracing and shading",
  optimizing: "Finding the quickest way",
};

/** Gives a way to get the picture of the machine's plot, which is fetched when it is first shown. */
function machineTrack() {
  /** @type {{number: number, track?: Track} | undefined} */
  let live;
  watchFor(
    () => showsMachine() && !app.loss && app.status?.plot?.number,
    async (number) => {
      if (!number || (live?.number === number && live.track)) return;
      const loading = (live = /** @type {NonNullable<typeof live>} */ ({ number }));
      // A failure here is a lost connection, which is shown, and after which this is tried again.
      loading.track = await get("plotter/picture").then(
        (plot) => new Track(plot),
        () => undefined,
      );
      changed();
    },
  );
  return () => (live?.number === app.status?.plot?.number ? live?.track : undefined);
}

/** @returns {{text: string, done?: number} | null} */
function wait() {
  const progress = app.step === "plot" && app.status?.preparing ? app.status.preparing : draft.progress;
  if (app.errand || !progress || shownScene() || showsMachine()) return app.errand;
  return { text: STAGES[progress.stage ?? ""] ?? "Drawing it up", done: progress.done ?? 0 };
}

export function buildPicture() {
  const player = new Player();
  const liveTrack = machineTrack();
  watch(() => {
    const [scene, isLive] = [shownScene(), showsMachine()];
    const track = isLive ? liveTrack() : draft.preview?.track;
    if (track !== player.track) player.show(track, isLive ? "live" : "playback");
    const { sheet = 0, points = 0 } =
      app.status?.state === "idle" ? { sheet: Infinity, points: Infinity } : (app.status?.plot ?? {});
    if (isLive) player.follow(sheet, points);
    element("transport").hidden = isLive || !track;
    element("stage").classList.toggle("empty", !track);
    element("stage").classList.toggle("stale", !isLive && draft.isStale);
    [element("player").hidden, element("scene").hidden] = [Boolean(scene), !scene];
    document.body.dataset.scene = scene?.name ?? "";
    if (element("scene").firstChild !== (scene?.picture ?? null)) fill(element("scene"), scene?.picture);
  });
  watchFor(
    () => wait() ?? (showsMachine() && !liveTrack() && !app.loss ? { text: "Fetching the picture" } : null),
    (waiting) => {
      element("busy").hidden = !waiting;
      setText("busy-text", waiting?.text ?? "");
      const bar = control("busy-bar", HTMLProgressElement);
      if (waiting?.done) bar.value = waiting.done;
      else bar.removeAttribute("value");
    },
  );
  watchFor(
    () => app.loss ?? (draft.isEmpty && !shownScene() && !showsMachine() && draft.kind),
    (trouble) => {
      element("trouble").hidden = !trouble;
      if (typeof trouble === "object") fill(element("trouble"), card(trouble, "error", false));
      else fill(element("trouble"), note(`Your ${trouble === "photo" ? "photograph" : "drawing"} will lie here.`));
    },
  );
  return player;
}
