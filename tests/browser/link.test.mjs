// The page without a server. .ci/checks/page runs this in an empty folder.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { after, afterEach, before, test } from "node:test";

import { PHONE } from "./chromium.mjs";
import { drawInPage, filesFor, inRepository, serveSite } from "./site.mjs";
import { PENWALK, Studio, until, writeSaws } from "./studio.mjs";

const FOLDER = process.env.PENWALK_PAGE ?? "site";
const page = new Studio();
/** @type {Awaited<ReturnType<typeof serveSite>>} */
let site;

/** @type {[string, Record<string, unknown>, Record<string, string>?][]} */
const JOBS = [
  ["a doodle", { source: { doodle: { seed: 7, style: ["rounded", "checker"] } } }],
  ["a shape", { source: { doodle: { seed: 2, subject: "heart", pitch: 6 } } }],
  ["puzzles", { source: { patterns: { puzzles: { seed: 1, count: 1 } } } }],
  ["filled SVG", { fit: true, paper: "a6", fill: "hatch", pens: ["black"] }, { drawing: "plots/sources/harbor.svg" }],
  ["DXF", { fit: true }, { drawing: "plots/sources/plan.dxf" }],
  ["PDF", { fit: true, optimize: "off" }, { drawing: "plots/worksheet.pdf" }],
  [
    "a photograph",
    { source: { photo: { seed: 1, style: "engrave" } }, paper: "60x50", margin: 5, pen_width: 0.8 },
    { drawing: "plots/sources/cat.jpg" },
  ],
];

/** @type {(request: Record<string, unknown>, paths?: Record<string, string>) => Promise<void>} */
async function assertSameAsCommand(request, paths = {}) {
  const { svg, command } = await page.run(drawInPage, request, filesFor(paths));
  const line = `${command.replace("penwalk", '"$0"')} --json`;
  const { files } = JSON.parse(execFileSync("sh", ["-c", line, PENWALK], { encoding: "utf8", stdio: "pipe" }));
  assert.ok(svg.includes("<path") && svg === readFileSync(files[0], "utf8"), command);
}

/** Each port is a site of its own, with nothing stored. */
async function firstVisit(folder = FOLDER) {
  site?.end();
  site = await serveSite(folder);
  await page.open(site.url, { ...PHONE, deviceScaleFactor: 1 });
  await until("the doodle", () => page.sees("#title", /^Doodle/).catch(() => false));
}

async function simulatedPlot() {
  await page.tap("Plot", "nav");
  await page.tap("Start the plot");
  await page.sees("#detail", /^[1-9]\d*% drawn/);
  await page.tap("Pause");
  await page.sees("#detail", /^Paused/);
  await page.tap("Stop");
  await page.tap("Resume");
  await page.sees("#question", /Put in pen 2/);
  await page.tap("Continue", "#question");
  await page.sees("#headline", /^Finished/);
  assert.ok((await page.pixels([0, 0, 255])) > 100);
}

function isKept() {
  const hasAll = async () =>
    navigator.serviceWorker.controller && Boolean(await caches.match("penwalk-with-readers.wasm"));
  return until("the service worker", () => page.run(hasAll));
}

before(() => {
  writeSaws("saws.svg", ["Land", "Sea"]);
  return page.start();
});
afterEach(({ name }) => name.startsWith("opened as a file") || assert.deepEqual(page.faults, []));
after(() => (site.end(), page.close()));

test("every kind of drawing has the lines of the native build", async (t) => {
  await firstVisit();
  for (const [name, request, paths = {}] of JOBS) {
    const whole = Object.fromEntries(Object.entries(paths).map(([field, path]) => [field, inRepository(path)]));
    await t.test(name, () => assertSameAsCommand(request, whole));
  }
  writeFileSync("note.txt", "Dear {{name}},\n");
  const files = { drawing: "note.txt", merge: inRepository("tests/data/lettering/guests.xlsx") };
  await assertSameAsCommand({ source: { write: {} }, font: "hand-print", hand: 0.5, seed: 1 }, files);
});

test("after one visit it works with no network, and has kept the upload", async () => {
  await firstVisit();
  await page.upload("saws.svg");
  await isKept();
  assert.equal(site.asked.filter((file) => file === "penwalk.wasm").length, 1);
  site.end();
  await page.send("Network.clearBrowserCache");
  await page.open(`${site.url}?from=a-bookmark`);
  await page.sees("#title", /saws.svg/);
  await page.checkedDownload();
  await page.tap("Recent");
  const thumbnail = () => /** @type {HTMLImageElement} */ (document.querySelector("#make li img"))?.naturalWidth;
  await until("its thumbnail", () => page.run(thumbnail));
  await page.tap("Patterns");
  await page.tap("Find a pattern");
  await page.tap("A1: empty");
  await page.sees("#said", /1 asked/);
  await page.reload();
  await page.sees("#said", /1 asked/);
  await page.tap("Leave");
  await page.tap("File");
  await page.tap("Class");
  await page.sees("#toast", /needs a server/);
  await simulatedPlot();
});

test("a browser that cannot suspend WebAssembly shares memory instead", async () => {
  const source = "delete WebAssembly.Suspending; delete Navigator.prototype.serial";
  const { identifier } = await page.send("Page.addScriptToEvaluateOnNewDocument", { source });
  await firstVisit();
  assert.ok(await page.run(() => crossOriginIsolated));
  // It is longer than the shared memory.
  writeSaws("long.svg", ["Land", "Sea"], `<!-- ${"room ".repeat(500_000)} -->`);
  await page.upload("long.svg");
  await page.checkedDownload();
  await page.tap("Plot", "nav");
  await page.sees("#plot .note", /no serial ports/);
  await simulatedPlot();
  await page.send("Page.removeScriptToEvaluateOnNewDocument", { identifier });
});

test("a worker imports nothing, since WebKit would not ask the service worker for it", () => {
  for (const name of ["penwalk", "penwalk-with-readers"]) {
    assert.doesNotMatch(readFileSync(`${FOLDER}/script/${name}-worker.js`, "utf8"), /^import |\bimport\(/m);
  }
});

test("long work shows its progress, lets other work by, and can be canceled", async () => {
  await firstVisit();
  await page.run(async () => {
    const { draft } = await import(new URL("script/draft.js", location.href).href);
    draft.restore({ source: { doodle: { search: 1_000_000, from: 1 } } }, null);
  });
  await page.sees("#busy-text", /Trying seeds/);
  await assertSameAsCommand({ source: { doodle: { seed: 3 } } });
  await page.tap("Cancel", "#busy");
  await page.sees(".problem", /canceled/);
  await page.tap("Undo the last change");
  await page.caughtUp();
  await page.sees("#title", /^Doodle 1$/);
});

test("the wait for the part that reads files can be canceled, and a file can be chosen again during it", async () => {
  site?.end();
  site = await serveSite(FOLDER);
  const letThrough = site.holdBack("penwalk-with-readers.wasm");
  await page.open(site.url);
  await page.sees("#title", /^Doodle/);
  writeSaws("edited.svg", ["Land"]);
  await page.choose("edited.svg");
  await page.sees("#busy-text", /Loading the readers/);
  await page.tap("Cancel", "#busy");
  await page.sees(".problem", /canceled/);
  await page.sees("#title", /^Doodle/);

  await page.choose("edited.svg");
  await page.sees("#title", /edited.svg/);
  await page.sees("#busy-text", /Loading the readers/);
  writeSaws("edited.svg", ["Land", "Sea"]);
  await page.choose("edited.svg");
  letThrough();
  await page.sees("#facts", /2 pens/);
  await page.checkedDownload();
  const verbatim = page.run(drawInPage, { source: { verbatim: "drawing" } }, filesFor({ drawing: "saws.svg" }));
  await assert.rejects(verbatim, /only the installed penwalk sends/);
});

test("a file that makes a parser give up gets the command's error, and the page goes on", async () => {
  await firstVisit();
  const content = "0 0 99 99 re W n 0 0 m 9 0 l 0 9 l W n ".repeat(3000);
  const objects = ["/Type/Catalog/Pages 2 0 R", "/Type/Pages/Kids[3 0 R]/Count 1"]
    .concat("/Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Contents 4 0 R")
    .map((it) => `<<${it}>>`)
    .concat(`<</Length ${content.length}>>stream\n${content}\nendstream`);
  const body = objects.map((it, at) => `${at + 1} 0 obj${it} endobj\n`).join("");
  writeFileSync("clips.pdf", `%PDF-1.4\n${body}trailer<</Root 1 0 R>>\n%%EOF`);
  await assert.rejects(page.run(drawInPage, {}, filesFor({ drawing: "clips.pdf" })), /over the limit of 1,000 levels/);
  await assertSameAsCommand({ source: { doodle: { seed: 3 } } });
});

test("a new version comes whole once the old one's tab has gone, and what was stored still opens", async () => {
  cpSync(FOLDER, "copy", { recursive: true });
  await firstVisit("copy");
  await isKept();
  // Version 1 of the database: each piece of a file, by its path and its offset.
  const list = readFileSync(inRepository("tests/data/formats/recent-2.json"), "utf8");
  await page.run(async (list) => {
    const opening = indexedDB.open("penwalk");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const { transaction } = opening.result.transaction("pieces", "readwrite").objectStore("pieces");
    for (const at of [0, 100]) {
      const piece = new TextEncoder().encode(list.slice(at, at ? undefined : 100));
      transaction.objectStore("pieces").put(piece, ["state/recent/index.json", at]);
    }
    await new Promise((resolve) => (transaction.oncomplete = resolve));
  }, list);
  /** @type {(file: string, old: string, text: string) => void} */
  const change = (file, old, text) => writeFileSync(file, readFileSync(file, "utf8").replace(old, text));
  change("copy/index.html", "<main>", '<main title="newer">');
  change("copy/service-worker.js", 'VERSION = "', 'VERSION = "newer ');
  const version = () => page.run(() => document.querySelector("main")?.title);
  await page.run(async () => void (await (await navigator.serviceWorker.ready).update()));
  await until("the download", () => page.run(async () => Boolean((await navigator.serviceWorker.ready).waiting)));
  await page.reload();
  assert.equal(await version(), "");
  await until("the new version", async () => {
    await page.send("Page.navigate", { url: "about:blank" });
    await page.open(site.url);
    return version();
  });
  await page.tap("Recent");
  await page.sees("#make li", /saws.svg[^]*lined up/);
});

test("opened as a file, it says that it needs a web server", async () => {
  await assert.rejects(page.open(`${FOLDER}/index.html`), /CORS/);
  await page.sees("#trouble", /needs a web server/);
});
