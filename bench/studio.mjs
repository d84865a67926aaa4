// How soon the studio shows a changed doodle or photograph, how smooth a million segments are in it,
// and how much open pages slow a plot.
//
// Usage: node bench/studio.mjs [PENWALK]     It needs `chromium` on the PATH, and Linux or macOS.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { Studio, serve, start } from "../tests/browser/studio.mjs";
import { compareFrames, measureFrames, waves } from "./frames.mjs";

const PENWALK = process.argv[2] ?? "penwalk";
const TARGET_MILLISECONDS = 200;
const TARGET_PHOTO_MILLISECONDS = 1000;
const PAGES = 20;
const TARGET_SLOWING = 1.01;

const folder = mkdtempSync(join(tmpdir(), "penwalk-bench-"));
Object.assign(process.env, { XDG_CONFIG_HOME: folder, XDG_STATE_HOME: folder });

/** @param {number[]} figures */
const median = (figures) => [...figures].sort((one, other) => one - other)[figures.length >> 1];

/** @type {(text: string, isMet: boolean) => void} */
function report(text, isMet) {
  console.log(text + (isMet ? "" : "  over the target"));
  if (!isMet) process.exitCode = 1;
}

/**
 * Runs in the page: picks a seed, and gives the milliseconds until its picture is sharp.
 * @param {number} index
 */
async function timeChange(index) {
  const seed = /** @type {HTMLInputElement} */ (document.querySelectorAll(".seeds input")[index]);
  const started = performance.now();
  seed.click();
  const isShown = () => document.getElementById("title")?.textContent === `Doodle ${seed.value}`;
  do await new Promise(requestAnimationFrame);
  while (!isShown() || document.querySelector("#picture[aria-busy=true]"));
  return { seed: seed.value, milliseconds: performance.now() - started };
}

/** @param {Studio} page */
async function changedDoodle(page) {
  const [inPage, byCommand] = [[], []].map(() => /** @type {number[]} */ ([]));
  for (let turn = 1; turn <= 24; turn++) {
    const { seed, milliseconds } = await page.run(timeChange, (turn % 7) + 1);
    inPage.push(milliseconds);
    const started = performance.now();
    execFileSync(PENWALK, ["doodle", "--seed", seed, "--style", "rounded", "-o", join(folder, "doodle.html")]);
    byCommand.push(performance.now() - started);
  }
  const [usual, worst] = [median(inPage), Math.max(...inPage)];
  const times = `${usual.toFixed(0)} ms, and ${worst.toFixed(0)} ms at worst`;
  const ratio = `${(usual / median(byCommand)).toFixed(1)} times what the command takes to write it`;
  report(`A changed doodle shows in ${times}: ${ratio}.`, usual <= TARGET_MILLISECONDS);
}

/**
 * Runs in the page: picks a style, and gives the milliseconds until a first picture and until the true one.
 * @param {string} style
 */
async function timeStyle(style) {
  const started = performance.now();
  /** @type {HTMLElement} */ (document.querySelector(`#make .tiles [value=${style}]`)).click();
  /** @param {string} waiting */
  const end = async (waiting) => {
    do await new Promise(requestAnimationFrame);
    while (document.querySelector(waiting));
    return performance.now() - started;
  };
  return [await end("#stage.stale"), await end("#busy:not([hidden])")];
}

/** @param {Studio} page */
async function photoStyles(page) {
  await page.upload(fileURLToPath(new URL("../plots/sources/cat.jpg", import.meta.url)));
  for (const style of ["engrave", "sketch", "stipple", "tour", "spiral", "doodle"]) {
    const [first, whole] = await page.run(timeStyle, style);
    const text = `The ${style} shows in ${first.toFixed(0)} ms, and is finished in ${whole.toFixed(0)} ms.`;
    report(text, first <= TARGET_PHOTO_MILLISECONDS);
  }
}

/** @type {(page: Studio, segments: number) => ReturnType<typeof measureFrames>} */
async function framesOf(page, segments) {
  const file = join(folder, `${segments}.svg`);
  writeFileSync(file, waves(segments));
  await page.upload(file);
  await page.caughtUp();
  return measureFrames(page);
}

/**
 * Plots on a simulator that runs in real time. Each page follows the events and fetches the picture,
 * but every other one then reads nothing more.
 * @param {number} pages
 */
async function secondsToPlot(pages) {
  const plotter = await start(PENWALK, "sim", "--device", "axidraw");
  const server = await serve(PENWALK, "--device", "axidraw", "--port", plotter.line);
  const closing = new AbortController();
  /** @type {(route: string, body?: object) => Promise<Response>} */
  const call = (route, body) =>
    fetch(new URL(`api/${route}`, server.url), {
      headers: { authorization: `Bearer ${server.token}` },
      signal: closing.signal,
      ...(body && { method: "POST", body: JSON.stringify(body) }),
    });
  const streams = await Promise.all(Array.from({ length: pages }, () => call("events")));
  for (const { body } of streams.filter((_, index) => index % 2)) body?.pipeTo(new WritableStream()).catch(() => {});

  const started = performance.now();
  await call("plots", { source: { doodle: { seed: 1, style: ["rounded"] } }, paper: "60x60", margin: 5 });
  await Promise.all(streams.map(async () => (await call("plotter/picture")).text()));
  const events = /** @type {any} */ ((await call("events")).body);
  for await (const text of events.pipeThrough(new TextDecoderStream())) {
    if (text.includes('"state":"idle","done":1')) break;
    if (text.includes('"problem":{')) throw new Error(text);
  }
  const seconds = (performance.now() - started) / 1000;
  closing.abort();
  await Promise.all([server.end(), plotter.end()]);
  return seconds;
}

const [server, page] = await Promise.all([serve(PENWALK), new Studio().start()]);
await page.open(server.url);
await page.sees(".seeds label", /\d/);
await page.caughtUp();
await changedDoodle(page);
await photoStyles(page);
compareFrames(await framesOf(page, 1e3), await framesOf(page, 1e6));
await Promise.all([page.close(), server.end()]);

const [alone, watched] = [[], []].map(() => /** @type {number[]} */ ([]));
for (let round = 0; round < 3; round++) {
  alone.push(await secondsToPlot(0));
  watched.push(await secondsToPlot(PAGES));
}
const slowing = median(watched) / median(alone);
const times = `${median(alone).toFixed(2)} s alone and ${median(watched).toFixed(2)} s with ${PAGES} pages open`;
report(`A plot takes ${times}: ${slowing.toFixed(4)} times as long.`, slowing < TARGET_SLOWING);
rmSync(folder, { recursive: true });
