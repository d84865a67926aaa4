// The page without a server drives `penwalk sim`, through a stand-in for Web Serial. See link.test.mjs.

import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";

import { SerialPort } from "./serial.mjs";
import { serveSite } from "./site.mjs";
import { PENWALK, Studio, assertInk, endAll, start, until, writeSaws } from "./studio.mjs";

const page = new Studio();
const port = new SerialPort(page);
/** @type {Awaited<ReturnType<typeof serveSite>>} */
let site;

/** @type {(device: string, machine?: string) => Promise<{meant: any, finish: (mayRepeatMm?: number) => Promise<void>}>} */
async function startPlot(device, machine = device) {
  const plotter = await start(PENWALK, "sim", "--device", machine, "--speed", "8", "-o", "ink.svg");
  site?.end();
  [site, port.path] = [await serveSite(process.env.PENWALK_PAGE ?? "site"), plotter.line];
  await page.newTab();
  await port.plugIn();
  await page.open(site.url);
  await page.sees("#title", /^Doodle/);
  await page.tap("Plot", "nav");
  await page.sees("#plot .note", /AxiDraw/);
  await page.enter("#device", device);
  await page.sees("#state", new RegExp(`^${device} `));
  await page.tap("Connect a plotter…");
  await page.sees("#state", /idle/);
  await page.upload("saws.svg");
  const meant = await page.runCommand();
  await page.tap("Plot", "nav");
  await page.tap("Start the plot");
  const finish = async (mayRepeatMm = 0) => {
    await agreeUntil("#headline", /^Finished/);
    await plotter.end();
    assertInk("ink.svg", meant, mayRepeatMm);
  };
  return { meant, finish };
}

/** @type {(selector: string, pattern: RegExp) => Promise<unknown>} Says yes to each question on the way. */
function agreeUntil(selector, pattern) {
  return until(`${pattern}`, async () => {
    if (pattern.test((await page.texts(selector))[0] ?? "")) return true;
    await page.run(() =>
      /** @type {HTMLElement | null} */ (document.querySelector("#question:not([hidden]) .primary"))?.click(),
    );
  });
}

function pointsDrawn() {
  return page.run(async () => (await import(new URL("script/app.js", location.href).href)).app.status.plot.points);
}

before(() => {
  writeSaws("saws.svg", ["Land", "Sea"]);
  return page.start();
});
afterEach(() => {
  port.close();
  assert.deepEqual(page.faults, []);
});
after(() => Promise.all([site.end(), page.close(), endAll()]));

test("a plot goes on in a hidden tab, warns before that closes, and is resumed in another", async () => {
  const { finish } = await startPlot("axidraw");
  await page.sees("#question", /Put in pen 1 \(Land\)/);
  await page.tap("Go");
  const backToPlot = await page.newTab();
  await page.open(site.url);
  const backToOther = await page.newTab();
  backToPlot();
  assert.ok(await page.run(() => document.hidden));
  await until("the stop for a pen", () => page.run(() => document.title.startsWith("Change the pen")));

  backToOther();
  await page.send("Page.bringToFront");
  await port.plugIn(false);
  await page.reload();
  await page.sees("#title", /saws/);
  await page.tap("Plot", "nav");
  await until("the port", () => page.run(() => Boolean(document.querySelector("#port [value^=USB]"))));
  await page.enter("#port", "USB 04d8:fd92");
  await page.sees("#detail", /^Another penwalk is plotting this/);

  backToPlot();
  await page.send("Page.bringToFront");
  await page.tap("Continue", "#question");
  // The first pen has 120 points.
  await until("some of the second pen", async () => (await pointsDrawn()) > 130);
  const drawn = await pointsDrawn();
  const warned = new Promise((resolve) => page.on("Page.javascriptDialogOpening", ({ type }) => resolve(type)));
  await page.send("Page.close");
  assert.equal(await warned, "beforeunload");
  void page.send("Page.handleJavaScriptDialog", { accept: true }).catch(() => {});
  backToOther();
  await page.sees("#headline", /% drawn$/);
  port.close();

  await page.newTab();
  await port.plugIn();
  await page.open(site.url);
  await page.sees("#headline", /% drawn$/);
  assert.ok((await pointsDrawn()) >= drawn);
  await page.tap("Resume");
  await finish();
});

test("a pulled cable is told, and the plot goes on once it is back", async () => {
  const { finish } = await startPlot("hp7475a");
  await agreeUntil("#detail", /^[1-4]\d% drawn/);
  await port.unplug();
  await page.sees("#plot .problem", /device has been lost/);
  await page.tap("Resume");
  // It has drawn on from its buffer, which docs/resume.md bounds at 48 moves.
  await finish(48 * Math.hypot(2, 8));
});

for (const device of ["grbl-servo", "hp7475a"]) {
  test(`a page that is busy for seconds does not take the ${device} for dead`, async () => {
    const { finish } = await startPlot(device);
    await agreeUntil("#detail", /^[1-4]\d% drawn/);
    await page.run(() => {
      for (const end = Date.now() + 7000; Date.now() < end;);
    });
    await finish();
  });
}

test("the driver's checks refuse another kind of machine", async () => {
  await startPlot("axidraw", "grbl-servo");
  await page.sees("#plot .problem", /answers like GRBL|baud/);
});
