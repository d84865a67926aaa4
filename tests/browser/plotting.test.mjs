// What the studio says and offers around a plot. tests/cli/studio runs this in an empty folder.

import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";

import { PHONE } from "./chromium.mjs";
import { PENWALK, Studio, endAll, serve, start, until, writeSaws } from "./studio.mjs";

const page = new Studio();

/** @type {(device: string, speed: string) => Promise<{url: string, token: string, onPort: string[]}>} */
async function onAPort(device, speed) {
  const onPort = [
    "--device",
    device,
    "--port",
    (await start(PENWALK, "sim", "--device", device, "--speed", speed)).line,
  ];
  return { ...(await serve(PENWALK, ...onPort)), onPort };
}

before(() => {
  writeSaws("saws.svg", ["Land"]);
  return page.start();
});
afterEach(() => assert.deepEqual(page.faults, []));
after(() => Promise.all([page.close(), endAll()]));

test("on a small phone a question shows all its text, and the buttons that it asks for", async () => {
  const { url } = await onAPort("grbl-z", "20");
  await page.openAfresh(url, { ...PHONE, width: 360, height: 640 });
  await page.tap("Plot", "nav");
  await page.doubleClick("Start the plot");
  await page.sees("#question", /Where is the paper|Is the pen in place/);
  assert.equal(await page.isInSight("#toast"), false);
  await page.settled();
  for (const part of ["#question-text", "#question .primary", ".pad", ".jog .actions"]) {
    assert.ok(await page.isInSight(part), part);
  }
  await page.tap("Z down");
  await page.sees(".position", /Z -?\d/);
  await page.tap("To the right");
  await until("the label", async () => /origin|touches/.test((await page.texts("#question .primary"))[0]));
  await page.tap("Stop", "#question");
});

test("a pause shows the pen's values, a stop lets the next drawing be lined up, and an unseen end is told", async () => {
  const { url, token } = await onAPort("axidraw", "4");
  await page.openAfresh(url);
  await page.upload("saws.svg");
  await page.tap("Plot", "nav");
  await page.tap("Start the plot");
  await page.tap("Go");
  await page.sees("#detail", /^[1-9]\d*% drawn/);
  await page.doubleClick("Pause");
  await page.sees("#plot small", /^up at \d+$/);
  await page.sees("#plot small", /^50\.2 mm\/s$/);
  await page.tap("Stop");
  await page.sees("#state", /^Stopped/);
  await page.tap("Set the origin here");
  await page.tap("Cancel", "dialog");
  await page.tap("Line up the present drawing");
  await page.sees("#up-next", /saws.svg/);
  await page.tap("Resume");
  await page.tap("Go");

  await page.send("Page.navigate", { url: "about:blank" });
  const status = () => fetch(new URL("api/status", url), { headers: { Authorization: `Bearer ${token}` } });
  await until("the end", async () => (await (await status()).json()).state === "idle");
  await page.open(url);
  await page.sees("#headline", /^Finished$/);
  await page.sees("#state", /idle$/);
  await page.reload();
  await page.sees("nav [aria-current=step]", /Make/);
});

test("a plot from the command line shows its title and its time", async () => {
  const { url, onPort } = await onAPort("axidraw", "1");
  await start(PENWALK, "plot", "saws.svg", "--yes", ...onPort);
  await page.openAfresh(url);
  await page.tap("Plot", "nav");
  await page.sees("#headline", /^[1-9].* left$/);
  await page.sees("#plot h3", /^saws.svg$/);
});

test("a plotter whose origin is fixed says so", async () => {
  await page.openAfresh((await serve(PENWALK, "--device", "hp7475a")).url);
  await page.tap("Plot", "nav");
  await page.tap("Set the origin here");
  await page.sees("#toast", /is fixed/);
});
