// Works each control of the studio that is no setting. tests/cli/studio runs this in an empty folder.

import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";

import { PENWALK, Studio, endAll, serve, until } from "./studio.mjs";

const page = new Studio();

/** This controller holds its motors all the time, so it refuses to free them. */
const faults = () => page.faults.filter((fault) => !/status of 409 .*motors-off$/.test(fault));

before(() => page.start());
afterEach(() => assert.deepEqual(page.faults, []));
after(() => Promise.all([page.close(), endAll()]));

/** Runs in the page: the names of the other controls that can be used now. */
function otherControls() {
  document.querySelectorAll("details").forEach((it) => (it.open = true));
  const all = document.querySelectorAll("button:enabled, label:has([type=radio]:not(:checked), [type=checkbox])");
  const usable = [.../** @type {NodeListOf<HTMLElement>} */ (all)].filter(
    (it) =>
      it.checkVisibility() &&
      !it.closest("[data-setting], .formats, [aria-current=step], [data-step=plot] #state, .seeds, .board"),
  );
  return usable.map((it) => it.getAttribute("aria-label") ?? it.innerText.split("\n")[0]);
}

/** Runs in the page: all that a person could notice. */
function appearance() {
  const inputs = [...document.querySelectorAll("input")].map((it) => it.checked);
  const picture = /** @type {HTMLCanvasElement} */ (document.getElementById("picture")).toDataURL();
  return JSON.stringify([
    document.body.innerText,
    // The test leaves its own mark there.
    { ...document.body.dataset, pressed: "" },
    document.documentElement.dataset.words,
    inputs,
    picture,
    document.getElementById("play")?.outerHTML,
  ]);
}

/** Runs in the page: notes other words that show for too short a time to be seen by polling. */
function noteBriefWords() {
  const { body, documentElement } = document;
  const words = body.innerText;
  documentElement.dataset.words = "same";
  const observer = new MutationObserver(() => {
    if (body.innerText === words) return;
    documentElement.dataset.words = "other";
    observer.disconnect();
  });
  // An earlier control's watch must not speak for this one.
  dispatchEvent(new Event("next-control"));
  addEventListener("next-control", () => observer.disconnect(), { once: true });
  observer.observe(body, { subtree: true, childList: true, characterData: true });
}

test("every other control does something", async () => {
  const { url, token } = await serve(PENWALK, "--device", "grbl-z");
  /** @param {string} route */
  const call = async (route, method = "POST") =>
    (await fetch(new URL(`api/${route}`, url), { method, headers: { Authorization: `Bearer ${token}` } })).json();
  const plotting = ["Plot", "Start the plot"];
  const screens = [
    ["Zoom in"],
    ["Watch the rule at work", "Next move"],
    ["Circle"],
    ["Patterns", "Designer", "Tally", "Next sheet"],
    ["Patterns", "Designer", "A puzzle book"],
    ["Patterns", "Find a pattern"],
    ["Patterns", "Be the Designer"],
    ["Plot"],
    ["Plot", "Line up", "Make", "Recent"],
    ["Plot", "Line up"],
    plotting,
    [...plotting, "Pause"],
    [...plotting, "Pause", "Stop"],
  ];
  /** @param {string[]} screen */
  const show = async (screen) => {
    // An open page could ask for the plot's picture just after the plot is discarded.
    await page.send("Page.navigate", { url: "about:blank" });
    assert.deepEqual(faults(), []);
    await call("plotter/stop");
    await until("rest", async () => /idle|interrupted/.test((await call("status", "GET")).state));
    await call("plotter/discard");
    await page.openAfresh(url);
    for (const step of screen) {
      if (step === "Pause") await page.sees("#detail", /^[1-9]\d*% drawn/);
      await page.tap(step);
      await page.caughtUp();
    }
    if (screen.includes("Pause")) await page.sees("#state", screen.includes("Stop") ? /^Stopped/ : /^Paused/);
    else if (screen === plotting) await page.sees("#state", /^Plotting/);
  };
  const seen = new Set();
  for (const screen of screens) {
    await show(screen);
    for (const name of await page.run(otherControls)) {
      if (seen.has(name)) continue;
      seen.add(name);
      if (!(await page.run(otherControls)).includes(name)) await show(screen);
      await page.run(otherControls);
      await page.find(name);
      await page.run(() => document.getElementById("toast")?.setAttribute("hidden", ""));
      await page.run(noteBriefWords);
      const before = await page.run(appearance);
      await page.tap(name);
      await until(`${name} to do something`, async () => (await page.run(appearance)) !== before);
      await page.caughtUp();
      // What moves by itself would make the next control seem to work, and a dialog would cover it.
      if (await page.run(() => Boolean(document.querySelector("dialog, #play[aria-label=Pause]")))) await show(screen);
    }
  }
  console.log(`${seen.size} other controls were worked`);
});
