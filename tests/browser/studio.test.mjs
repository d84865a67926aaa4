// The studio, used as a person would use it. tests/cli/studio runs this in an empty folder.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { after, afterEach, before, test } from "node:test";

import { PHONE } from "./chromium.mjs";
import { PENWALK, Studio, assertInk, assertNear, endAll, penwalk, serve, start, until, writeSaws } from "./studio.mjs";

const [GREEN, BLUE, BEYOND] = [
  [0, 192, 0],
  [0, 0, 255],
  [255, 210, 202],
];
const MARKUP = "<img src=x onerror=alert(1)>";

const page = new Studio();
/** @type {Awaited<ReturnType<typeof serve>>} */
let server;

before(async () => {
  writeSaws("saws.svg", ["Land", MARKUP.replace("<", "&lt;")]);
  [server] = await Promise.all([serve(PENWALK), page.start()]);
});
afterEach(() => assert.deepEqual(page.faults, []));
after(() => Promise.all([page.close(), endAll()]));

test("a newcomer picks a doodle, and plots it on the simulator through a pause, a stop and a resume", async () => {
  await page.openAfresh(server.url);
  assert.equal(await page.run(() => location.search), "");
  await page.enter("[data-setting=rules] select", "rosette");
  await page.tap("Weave");
  await page.sees("#command", /--rules rosette .*--style rounded,weave/);
  await page.enter("[data-setting=lookahead] input", "0");
  await page.tap("More seeds");
  await page.caughtUp();
  await page.drag(await page.spotOn(".seeds label:nth-child(3)"));
  await page.sees("#title", new RegExp(`^Doodle ${(await page.texts(".seeds label:nth-child(3)"))[0].trim()}$`));

  await page.tap("Circle");
  await page.enter("[data-setting=pitch] input", "25");
  await page.tap("Arrange");
  await page.enter("[data-setting=paper] select", "a6");
  await page.sees("#facts", /A6 · 1 pen$/);
  await page.tap("Plot");
  await page.tap("Start the plot");
  await page.sees("#detail", /^[1-9]\d*% drawn/);
  await page.tap("Pause");
  await page.sees("#state", /^Paused/);
  await page.tap("Stop");
  await page.tap("Resume");
  await page.sees("#headline", /^Finished$/);
  await page.tap("Done");
  await page.tap("Make");
  await page.tap("Recent");
  await page.sees(".recent strong", /^Doodle \d+$/);
});

test("each declared setting has a control, or says why it has none", async () => {
  await page.openAfresh(server.url);
  const missing = await page.run(async (script) => {
    const [{ DECLARED }, { SETTINGS }, { rowOf }] = await Promise.all(
      ["declared", "settings", "fields"].map((name) => import(`${script}/${name}.js`)),
    );
    /** @type {(declared: any) => boolean} */
    const hasControl = ({ name, sources }) =>
      SETTINGS.some(
        (/** @type {any} */ it) => it.name === name && sources.includes(it.kinds[0]) && rowOf(it)?.isConnected,
      );
    return DECLARED.filter((/** @type {any} */ it) => !it.not_on_page && !hasControl(it)).map(
      (/** @type {any} */ it) => it.name,
    );
  }, "/script");
  // Other tests work the brush, and the switches that are made for each file.
  assert.deepEqual(missing, ["paint", "layer", "skip_layer"]);
});

test("a seed that is left to chance stays, and a file for another machine leaves the plotter alone", async () => {
  await page.openAfresh(server.url);
  await page.tap("More", "#make");
  const seedIs = (/** @type {string} */ seed) => page.sees("#command", new RegExp(`--seed ${seed} `));
  await page.enter("[data-setting=seed] input", "1000000");
  await seedIs("1000000");
  await page.enter("[data-setting=seed] input", "");
  const chosen = (await seedIs("\\d{1,6}")).split(/\s+/)[3];
  await page.tap("Arrange");
  await page.enter("[data-setting=margin] input", "0");
  await page.tap("Lay it out for the hp7475a");
  await page.sees("#command", new RegExp(`--seed ${chosen} .*--margin 0 --device hp7475a`));
  await page.tap("Plot");
  await page.sees("#plot .note", /laid out for the hp7475a/);
  assert.equal(
    await page.run(() => document.querySelector("#device")?.querySelector(":checked")?.textContent),
    "axidraw",
  );
  await page.tap("Lay it out for your plotter");
  await page.sees("#command", new RegExp(`--seed ${chosen} .*--device axidraw`));
});

test("an HP-GL download says that it has more pens than its plotter", async () => {
  const colors = ["red", "green", "blue", "black", "orange", "purple", "brown"];
  const paths = colors.map((color, at) => `<path stroke="${color}" d="M99 ${99 + 40 * at}h99"/>`);
  writeFileSync(
    "seven.svg",
    `<svg xmlns="http://www.w3.org/2000/svg" width="500" height="500">${paths.join("")}</svg>`,
  );
  await page.openAfresh(server.url);
  await page.upload("seven.svg");
  await page.sees("#command", /seven\.svg/);
  await page.download("Download SVG");
  assert.deepEqual(await page.texts("#downloads .problem"), []);
  await page.download("Download HP-GL");
  await page.sees("#downloads .problem", /pens past 6/);
});

test("a drawing beyond the reach is shown so and mended, dragged, and downloaded as its command gives it", async () => {
  await page.openAfresh(server.url);
  await page.tap("Plot");
  await page.enter("#device", "axidraw-minikit");
  await page.upload("saws.svg");
  await page.sees(".problem.error", /beyond the reach/);
  assert.ok((await page.pixels(BEYOND)) > 1000);
  await page.tap("Fit to the paper", "#problems");
  await page.caughtUp();
  assert.deepEqual([await page.texts(".problem"), await page.pixels(BEYOND)], [[], 0]);

  await page.tap("Plot");
  await page.enter("#device", "axidraw");
  await page.tap("Arrange");
  await page.sees("#command", /--device axidraw /);
  const fitted = await page.runCommand();
  const [corner, middle] = [await page.spotOn("#handles", 1, 1), await page.spotOn("#handles")];
  await page.drag(corner, middle);
  const [left, top, right, bottom] = fitted.bounds_mm;
  const halved = [left, top, (left + right) / 2, (top + bottom) / 2];
  assertNear((await page.runCommand()).bounds_mm, halved, 1);
  await page.run(() => document.getElementById("handles")?.focus());
  await page.press("Shift+ArrowDown", "ArrowRight");
  assertNear(
    (await page.runCommand()).bounds_mm,
    halved.map((mm, at) => mm + (at % 2 ? 10 : 1)),
    1,
  );

  assert.deepEqual(await page.texts(".layers bdi"), ["Land", MARKUP]);
  await page.tap("Land");
  assert.equal((await page.runCommand()).layers.length, 1);
  const { name, bytes } = await page.download("Download SVG");
  assert.deepEqual([name, bytes], ["saws-plot.svg", readFileSync("result.svg")]);
});

test("a plot on a port outlasts its page and its server, and another page changes the pen", async () => {
  const plotter = await start(PENWALK, "sim", "--device", "axidraw", "--speed", "12", "-o", "ink.svg");
  const onPort = ["--device", "axidraw", "--port", plotter.line];
  const killed = await serve(PENWALK, ...onPort);
  await page.openAfresh(killed.url);
  await page.upload("saws.svg");
  await page.tap("Arrange");
  await page.enter("[data-setting=pen_width] input", "1,5");
  await page.sees("#command", /saws.svg --pen-width 1.5 /);
  const [meant, green, blue] = [await page.runCommand(), await page.pixels(GREEN), await page.pixels(BLUE)];
  await page.tap("Plot");
  await page.tap("Start the plot");
  await page.sees("#question", /Load A4 landscape paper[^]*Put in pen 1 \(Land\)/);
  await page.tap("Go");
  await page.sees("#detail", /^[1-9]\d*% drawn/);

  await page.openAfresh(killed.url);
  await page.sees("#question", /Put in pen 2 \(<img/);
  assert.match(await page.run(() => document.title), /^Change the pen/);
  assert.ok(blue > 1000 && (await page.pixels(GREEN)) > 0.9 * green);
  assert.equal(await page.pixels(BLUE), 0);
  await killed.end("SIGKILL");
  await page.sees("#trouble", /does not answer/);

  const next = await serve(PENWALK, ...onPort);
  await page.openAfresh(next.url, PHONE);
  await page.sees("#headline", /^[45]\d% drawn$/);
  await page.tap("Resume");
  await until("the end", async () => {
    if (await page.run(() => document.getElementById("question")?.checkVisibility())) {
      await page.drag(await page.spotOn("#question .primary"));
    }
    return (await page.texts("#headline"))[0] === "Finished";
  });
  assert.ok((await page.pixels(BLUE)) > 1000);
  await page.send("Page.navigate", { url: "about:blank" });
  await Promise.all([next.end(), plotter.end()]);
  assertInk("ink.svg", meant);
});

test("the rule is explained as the command line traces it", async () => {
  const { trace } = penwalk("doodle", "--seed", "1", "--trace");
  const index = trace.findIndex((/** @type {{reason?: string}} */ move) => move.reason);
  await page.openAfresh(server.url);
  await page.tap("Watch the rule at work");
  await page.sees("h3", /^Move \d/);
  await page.enter("#make [aria-label=Move]", String(index));
  const { letter, digit, wanted, reason, length } = trace[index];
  await page.sees(
    "#explanation",
    new RegExp(`table ${letter} .* ${digit} it gives ${wanted}.* ${reason}, .* ${length}.$`),
  );
});

test("Patterns is played by tapping, as player and as Designer", async () => {
  await page.openAfresh(server.url);
  await page.tap("Patterns");
  await page.tap("Find a pattern");
  await page.tap("A1: empty");
  await page.sees("#said", /^A1: .* 1 asked, 35 still empty/);
  await page.tap("Star");
  await page.run(() =>
    document.querySelectorAll("#scene button").forEach((it) => /** @type {HTMLElement} */ (it).click()),
  );
  await page.tap("Hand it in");
  const points = Number((await page.sees("#verdict", /^You score/)).replace("−", "-").split(" ")[2]);
  assert.equal(points, 35 - 2 * (await page.texts("#scene .wrong")).length);

  await page.tap("Leave the game");
  await page.tap("Be the Designer");
  await page.tap("A1: circle");
  await page.press("ArrowDown", "ArrowRight", "Enter");
  assert.deepEqual(
    await page.run(() => [...document.querySelectorAll("#scene [aria-label$=plus]")].map((it) => it.ariaLabel)),
    ["A1: plus", "B2: plus"],
  );
  await page.tap("Let them play");
  await page.sees("#verdict", /^As Designer you score/);
  assert.equal((await page.texts("figure")).length, 3);
});

test("on the smallest phone the picture stays in view, and every control fits and has a name", async () => {
  await page.openAfresh(server.url, { ...PHONE, width: 320, height: 568 });
  for (const step of ["Make", "Arrange", "Plot"]) {
    await page.tap(step, "nav");
    const faults = await page.run(() => {
      document.querySelectorAll("details").forEach((it) => (it.open = true));
      document.getElementById("panels")?.scrollTo(0, 1e5);
      const picture = document.getElementById("picture")?.getBoundingClientRect() ?? new DOMRect();
      const controls = [...document.querySelectorAll("button, select, input")].filter((it) => it.checkVisibility());
      const misfits = controls.filter((it) => {
        const { left, right, height } = (it.closest("label") ?? it).getBoundingClientRect();
        return left < 0 || right > 320 || height < 36;
      });
      return [
        ...misfits.map((it) => it.outerHTML),
        ...(picture.top < 0 || picture.height < 180 ? ["the picture"] : []),
      ];
    });
    assert.deepEqual(faults, []);
    /** @type {{nodes: {ignored: boolean, role?: {value: string}, name?: {value: string}}[]}} */
    const { nodes } = await page.send("Accessibility.getFullAXTree");
    const controls = nodes.filter((it) => !it.ignored && /button|radio$|box$|switch|slider/.test(it.role?.value ?? ""));
    assert.ok(controls.length > 10);
    assert.deepEqual(
      controls.filter((it) => !it.name?.value),
      [],
    );
  }
});

test("without the token the page says how to get in", async () => {
  await page.send("Network.clearBrowserCookies");
  await page.open(new URL(server.url).origin).catch(() => {});
  await page.sees("#trouble", /Open the address that penwalk serve printed/);
  await page.send("Page.navigate", { url: "about:blank" });
  page.faults = page.faults.filter((fault) => !fault.includes("401"));
});
