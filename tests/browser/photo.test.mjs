// A photograph's styles and marks in the studio. tests/cli/studio runs this in an empty folder.

import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { after, afterEach, before, test } from "node:test";

import { PHONE } from "./chromium.mjs";
import { PENWALK, Studio, assertNear, endAll, serve } from "./studio.mjs";

const page = new Studio();
/** @type {Awaited<ReturnType<typeof serve>>} */
let server;

/** @param {import("./chromium.mjs").Screen} [screen] */
async function openPhotograph(screen) {
  await page.openAfresh(server.url, screen);
  await page.tap("Arrange");
  await page.enter("[data-setting=pen_width] input", "1.5");
  await page.tap("Make");
  await page.upload("cat.jpg");
}

/** The ink's sides, as percentages of the picture. */
async function inked() {
  const { bounds_mm: ink, picture_mm: picture } = await page.runCommand();
  return [0, 1, 2, 3].map((side) => {
    const [start, end] = [picture[side % 2], picture[(side % 2) + 2]];
    return (100 * (ink[side] - start)) / (end - start);
  });
}

async function startPainting() {
  await page.tap("Mark what matters");
  await page.tap("Make all bare");
  await page.run(async () => {
    while (document.querySelector("#scene canvas")?.getAttribute("width") !== "1200")
      await new Promise(requestAnimationFrame);
  });
}

before(async () => {
  copyFileSync(new URL("../../plots/sources/cat.jpg", import.meta.url), "cat.jpg");
  [server] = await Promise.all([serve(PENWALK), page.start()]);
});
afterEach(() => assert.deepEqual(page.faults, []));
after(() => Promise.all([page.close(), endAll()]));

test("what is painted is what is drawn, and it outlasts a reload", async () => {
  await openPhotograph();
  await page.tap("Engrave");
  await startPainting();
  await page.drag(await page.spotOn(".painting", 0.3, 0.4), await page.spotOn(".painting", 0.6, 0.4));
  await page.tap("Show the plot");
  // The brush's radius is 7% of the width, which is 10.5% of the height.
  assertNear(await inked(), [23, 29.5, 67, 50.5], 2);
  await page.reload();
  await page.checkedDownload();
  await page.tap("Change what you marked");
  await page.tap("Clear the marks");
  await page.tap("Show the plot");
  assertNear(await inked(), [0, 0, 100, 100], 2);
});

test("a finger paints too", async () => {
  await openPhotograph(PHONE);
  await page.tap("Sketch");
  await startPainting();
  await page.touch([await page.spotOn(".painting", 0.4, 0.3)], [await page.spotOn(".painting", 0.4, 0.7)]);
  await page.tap("Show the plot");
  assertNear(await inked(), [33, 19.5, 47, 80.5], 3);
});

test("a rough picture comes first, and the sheet of all styles is not for plotting", async () => {
  await page.openAfresh(server.url);
  await page.choose("cat.jpg");
  await page.sees("#facts", /^A4/);
  assert.ok((await page.pixels([0, 0, 0])) > 1000);
  await page.tap("Spiral");
  await page.sees("#facts", /min.* · A4/);

  await openPhotograph();
  await page.tap("All");
  await page.sees("#problems", /Choose one of the styles/);
  assert.equal((await page.runCommand()).styles.length, 6);
});
