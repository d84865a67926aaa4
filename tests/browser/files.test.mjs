// Scans and plans in the studio. tests/cli/studio runs this in an empty folder.

import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { after, afterEach, before, test } from "node:test";

import { PENWALK, Studio, assertNear, endAll, penwalk, serve } from "./studio.mjs";

const page = new Studio();
/** @type {Awaited<ReturnType<typeof serve>>} */
let server;

const summary = async () => (await page.checkedDownload()).summary;

before(async () => {
  copyFileSync(new URL("../../plots/sources/scan.jpg", import.meta.url), "scan.jpg");
  copyFileSync(new URL("../../plots/sources/plan.dxf", import.meta.url), "plan.dxf");
  copyFileSync(new URL("../data/dxf/r12.dxf", import.meta.url), "old.dxf");
  penwalk("plot", "plan.dxf", "--scale", "1:50", "--pens", "black", "-o", "plan.pdf");
  [server] = await Promise.all([serve(PENWALK), page.start()]);
});
afterEach(() => assert.deepEqual(page.faults, []));
after(() => Promise.all([page.close(), endAll()]));

test("a scan is traced", async () => {
  await page.openAfresh(server.url);
  await page.tap("Scan");
  await page.upload("scan.jpg");
  assert.ok((await summary()).center_lines > 0);
  await page.enter("[data-setting=widest_line] input", "0.05");
  assert.equal((await summary()).widest_line_mm, 0.05);
});

test("a plan is drawn to a scale that is typed as a ratio, and its PDF file keeps that size", async () => {
  await page.openAfresh(server.url);
  await page.upload("plan.dxf");
  await page.tap("Scale 1:50", "#problems");
  assert.match(await page.command(), /--scale 0.02 /);
  await page.tap("Undo");
  await page.tap("Arrange");
  await page.enter("[data-setting=scale] input", "1:50");
  assertNear((await summary()).bounds_mm.slice(0, 3), [10, 10, 186], 0.05);
  await page.tap("Make");
  await page.upload("plan.pdf");
  assertNear((await summary()).bounds_mm.slice(0, 3), [10, 10, 186], 0.05);
});

test("a plan with no unit asks for one", async () => {
  await page.openAfresh(server.url);
  await page.choose("old.dxf");
  await page.sees("#problems", /which unit/);
  await page.tap("Fit to the paper", "#problems");
  assertNear((await summary()).bounds_mm.slice(2), [200], 0.05);
  page.faults = page.faults.filter((fault) => !fault.includes("422"));
});
