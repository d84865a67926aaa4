// Drawings that the server keeps: to open again, or to plot next.

import { fill, make } from "../player/dom.js";
import { formatDuration } from "../player/format.js";
import { get, post } from "./api.js";
import { app, changed, goTo, watchFor } from "./app.js";
import { draft } from "./draft.js";
import { attempt } from "./problems.js";
import { box, button, iconButton, note } from "./widgets.js";
/** @import { Recent, Request } from "./api.js" */

/**
 * Starts a plot, which asks about the paper and the pens before anything moves.
 * @param {Request} request
 */
export function startPlot(request) {
  goTo("plot");
  return attempt(() => post("plots", { ...request, confirm: true }));
}

export function followRecent() {
  watchFor(
    () => app.status?.recent_changes,
    async (changes) => {
      if (changes) app.recent = (await attempt(() => get("recent")))?.recent ?? app.recent;
      changed();
    },
  );
}

/** @type {(recent: Recent, which: "all" | "lined up", isIdle: boolean, onOpen: () => void) => HTMLElement} */
function entry({ id, title, seconds, lined_up, request, file_name }, which, isIdle, onOpen) {
  const open = () => {
    onOpen();
    draft.restore(request, file_name);
    goTo("make");
  };
  const lineUp = () => attempt(() => post(`recent/${id}/${lined_up ? "leave-line" : "line-up"}`));
  const plot = Object.assign(
    button("Plot", () => startPlot(draft.forThisDevice(request))),
    { disabled: !isIdle },
  );
  const forget = iconButton("remove", `Forget ${title}`, () => attempt(() => post(`recent/${id}/forget`)));
  const actions =
    which === "all"
      ? [button("Open", open), lined_up ? null : button("Line up", lineUp), forget]
      : [plot, iconButton("remove", `Take ${title} out of the line`, lineUp)];
  const facts = [formatDuration(seconds), ...(lined_up && which === "all" ? ["lined up"] : [])].join(" · ");
  return make(
    "li",
    {},
    make("img", { src: `api/recent/${id}/picture`, alt: "", loading: "lazy" }),
    box("", make("strong", { dir: "auto" }, title), make("small", {}, facts), box("actions", ...actions)),
  );
}

/** @type {(which: "all" | "lined up", onOpen?: () => void) => HTMLElement} */
export function recentList(which, onOpen = () => {}) {
  const list = box("");
  watchFor(
    () => ({ recent: app.recent, isIdle: app.status?.state === "idle" }),
    ({ recent, isIdle }) => {
      const shown = which === "all" ? recent : recent.filter((it) => it.lined_up).reverse();
      const entries = make("ul", { className: "recent" }, ...shown.map((it) => entry(it, which, isIdle, onOpen)));
      const none =
        which === "all" ? "What you plot or line up is kept here, with its settings." : "Nothing is lined up.";
      fill(list, shown.length > 0 ? entries : note(none));
    },
  );
  return list;
}
