// Loads the library, and then the studio's own page.

import { element, fill, make, setText } from "../player/dom.js";
import { canSuspend } from "./mailbox.js";
import { start } from "./transport.js";

const RELOADED = "penwalk-reloaded";

/** @type {(cause: string, remedy: string) => void} */
function giveUp(cause, remedy) {
  const words = [make("p", {}, cause), make("p", { className: "remedy" }, remedy)];
  fill(element("trouble"), make("div", { className: "problem error" }, ...words));
  [element("busy").hidden, element("trouble").hidden] = [true, false];
  setText("state-text", "Not started");
}

/** Says whether it worked. A browser allows it only for a secure page. */
async function keepForLater() {
  const script = canSuspend ? "service-worker.js" : "service-worker.js?isolating";
  const registration = await navigator.serviceWorker?.register(script).catch(() => undefined);
  const worker = registration?.active ?? registration?.waiting ?? registration?.installing;
  while (worker && worker.state !== "activated" && worker.state !== "redundant") {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  return worker?.state === "activated";
}

/** For use without a network. The first picture does not have to share the line with it. */
async function fetchTheRest() {
  const { draft } = await import("./draft.js");
  await draft.planned().catch(() => {});
  if (await keepForLater()) (await navigator.serviceWorker.ready).active?.postMessage("fetch the rest");
}

/** Only a page that the service worker has served may share memory. */
async function reloadIsolated() {
  if (history.state !== RELOADED && (await keepForLater())) {
    history.replaceState(RELOADED, "");
    location.reload();
  } else if (isSecureContext) {
    giveUp("This browser cannot run penwalk.", "Try a window that is not private, or a newer browser.");
  } else {
    giveUp("This browser runs penwalk only from a secure address.", "Use one that begins with https, or try Chrome.");
  }
}

setText("busy-text", "Loading penwalk");
setText("state-text", "Loading…");
element("busy").hidden = false;
const buttons = document.querySelectorAll("nav button, #to-class, #onward");
for (const button of buttons) button.setAttribute("disabled", "");
// WebKit on Linux isolates a page, and still has no shared memory.
if (canSuspend || (crossOriginIsolated && "SharedArrayBuffer" in self)) {
  if (history.state === RELOADED) history.replaceState(null, "");
  try {
    await start();
    await import("./main.js");
    for (const button of buttons) button.removeAttribute("disabled");
    void fetchTheRest();
  } catch (error) {
    giveUp(`penwalk could not start: ${error instanceof Error ? error.message : error}.`, "Reload the page.");
  }
} else {
  await reloadIsolated();
}
