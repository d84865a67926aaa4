// The preview page, used as a person would use it. tests/cli/html.rs runs this in an empty folder.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { after, afterEach, before, test } from "node:test";

import { Chromium, PHONE } from "./chromium.mjs";

const [GREEN, BLUE, TRAVEL, PAPER] = ["#00c000", "#0000ff", "#e8489f", "#ffffff"];
/** How long two.svg takes. */
const END = "0:06.0";
const MARKUP = `</script><img src=x onerror=alert(1)><!-- {{script}} & "Zoë"`;

const browser = new Chromium();

/** @type {(...args: string[]) => {seconds: number, strokes: number, pages: number, warnings: string[]}} */
function penwalk(...args) {
  const program = process.env.PENWALK ?? "penwalk";
  return JSON.parse(execFileSync(program, [...args, "--json"], { encoding: "utf8", stdio: "pipe" }));
}

/** @type {(file: string, layers: [label: string, color: string, path: string][]) => void} */
function writeSvg(file, layers) {
  const groups = layers.map(([label, color, path]) => {
    const name = label.replace(/[<&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
    return `<g inkscape:groupmode="layer" inkscape:label="${name}"><path d="${path}" stroke="${color}"/></g>`;
  });
  writeFileSync(
    file,
    `<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"
      width="200mm" height="100mm" viewBox="0 0 200 100" fill="none" stroke-linecap="round">
      ${groups.join("")}</svg>`,
  );
}

/** @param {string} selector */
async function text(selector) {
  await browser.settled();
  return (await browser.texts(selector))[0];
}

/**
 * The box on the screen around the picture's pixels of about this color. It is empty if there are none.
 * @param {string} color
 */
function boxNow(color, tolerance = 40) {
  return browser.run(
    (color, tolerance) => {
      const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
      const data = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
      const [red, green, blue] = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
      let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
      for (let at = 0; at < data.length; at += 4) {
        const difference = Math.abs(data[at] - red) + Math.abs(data[at + 1] - green) + Math.abs(data[at + 2] - blue);
        if (difference > tolerance || data[at + 3] < 255) continue;
        const [x, y] = [(at / 4) % canvas.width, Math.floor(at / 4 / canvas.width)];
        [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), y + 1];
      }
      if (left > right) return { x: 0, y: 0, width: 0, height: 0 };
      const place = canvas.getBoundingClientRect();
      const scale = place.width / canvas.width;
      const [width, height] = [(right - left) * scale, (bottom - top) * scale];
      return { x: place.left + left * scale, y: place.top + top * scale, width, height };
    },
    color,
    tolerance,
  );
}

/** @type {typeof boxNow} */
async function boxOf(color, tolerance) {
  await browser.settled();
  return boxNow(color, tolerance);
}

/**
 * Moves the scrubber more exactly than a pointer could.
 * @param {number} share
 */
function scrubTo(share) {
  return browser.run((share) => {
    const scrubber = /** @type {HTMLInputElement} */ (document.getElementById("scrubber"));
    scrubber.valueAsNumber = share;
    scrubber.dispatchEvent(new Event("input", { bubbles: true }));
  }, share);
}

/** @type {(actual: number, expected: number, tolerance: number) => void} */
function assertNear(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

/** @param {number} seconds */
function clock(seconds) {
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

before(async () => {
  // In the reference model: green is drawn from 0.15 s to 3.4 s, blue from 4.1 s to 5.15 s, and then a dot.
  writeSvg("two.svg", [
    ["Land", GREEN, "M20 30 H180"],
    ["Sea", BLUE, "M180 67.5 H130 M100 80 h0"],
  ]);
  penwalk("plot", "two.svg", "--optimize", "off", "--pen-width", "2", "-o", "two.html");
  await browser.start();
});
afterEach(() => assert.deepEqual(browser.faults, []));
after(() => browser.close());

test("it opens on the paper and the finished ink, in each pen's place, color and width", async () => {
  await browser.open("two.html");
  const [paper, green, blue] = [await boxOf(PAPER, 0), await boxOf(GREEN), await boxOf(BLUE)];
  const scale = paper.width / 200;
  assertNear(paper.height / scale, 100, 0.5);
  assertNear((green.x - paper.x) / scale, 19, 0.5);
  assertNear((green.y - paper.y) / scale, 29, 0.5);
  assertNear(green.width / scale, 162, 0.5);
  assertNear(green.height / scale, 2, 0.5);
  // Only the dot reaches so far.
  assertNear((blue.x - paper.x) / scale, 99, 0.5);
  assertNear((blue.y + blue.height - paper.y) / scale, 81, 0.5);
  assert.deepEqual(await browser.texts("#layers bdi"), ["Land", "Sea"]);
});

test("the pen is where the motion model puts it", async () => {
  const { seconds } = penwalk("plot", "two.svg", "--optimize", "off");
  await browser.open("two.html");
  /** @type {[seconds: number, activity: string][]} */
  const moments = [
    [0.1, "Pen 1 · Land · Lowering at 20.0, 30.0 mm"],
    [1.775, "Pen 1 · Land · Drawing at 100.0, 30.0 mm"],
    [3.5, "Pen 1 · Land · Raising at 180.0, 30.0 mm"],
    [3.7492, "Pen 2 · Sea · Traveling at 180.0, 48.7 mm"],
    [4.625, "Pen 2 · Sea · Drawing at 155.0, 67.5 mm"],
    [seconds - 0.1, "Pen 2 · Sea · Raising at 100.0, 80.0 mm"],
  ];
  for (const [moment, activity] of moments) {
    await scrubTo(moment / seconds);
    assert.equal(await text("#activity"), activity);
  }
});

test("the keyboard plays, pauses, steps and changes the speed", async () => {
  await browser.open("two.html");
  await browser.press("Home");
  assert.equal(await text("#clock"), `0:00.0 / ${END}`);
  assert.equal((await boxOf(GREEN)).width, 0);
  await browser.press(".");
  assert.equal(await text("#clock"), `0:03.5 / ${END}`);
  assert.deepEqual([(await boxOf(GREEN)).width > 0, (await boxOf(BLUE)).width], [true, 0]);
  await browser.press(".", ".", ",");
  assert.equal(await text("#clock"), `0:05.3 / ${END}`);
  await browser.press("Home", ...Array(20).fill("ArrowRight"), "ArrowLeft");
  assert.match(await text("#activity"), /· Drawing at 6\d/);
  await browser.press("[", " ", " ");
  assert.match(await text("#activity"), /· Drawing/);
  await browser.press("]", "]", "]", "]");
  await browser.settled();
  assert.deepEqual(await browser.texts("#speed :checked"), ["10×"]);
  await browser.press(" ");
  assert.equal(await text("#activity"), "Finished");
});

test("playback takes the modeled time over the speed, and no less", async () => {
  await browser.open("two.html");
  await browser.press("]", "]", "]");
  const started = performance.now();
  await browser.drag(await browser.spotOn("#play"));
  assert.equal(await text("#clock"), `${END} / ${END}`);
  assert.ok(performance.now() - started > 590);
});

test("Tab goes from control to control, and Space works a switch without playing", async () => {
  await browser.open("two.html");
  const reached = [];
  while (reached.at(-1) !== "travel" && reached.length < 20) {
    await browser.press("Tab");
    reached.push(await browser.run(() => document.activeElement?.id));
  }
  assert.equal(reached.join(), "picture,zoom-out,zoom-in,fit,play,scrubber,speed,travel");
  await browser.press(" ");
  assert.deepEqual(await browser.texts("#play[aria-label=Pause]"), []);
  assert.ok((await boxOf(TRAVEL, 180)).height > 100);
});

test("after a click on another control Space still plays, and scrubbing does not end that", async () => {
  await browser.open("two.html");
  await browser.drag(await browser.spotOn("#layers label"));
  await browser.press("[", " ");
  await browser.drag(await browser.spotOn("#scrubber", 0.1), await browser.spotOn("#scrubber", 0.3));
  await browser.run(() => new Promise(requestAnimationFrame));
  assert.equal((await browser.texts("#play[aria-label=Pause]")).length, 1);
  await browser.press(" ");
  assert.match(await text("#clock"), /^0:0[12]/);
  assert.ok((await boxOf(GREEN)).width < 30, "only the pen's ring is green");
});

test("switches hide layers and show travel", async () => {
  await browser.open("two.html");
  assert.equal((await boxOf(TRAVEL, 180)).width, 0);
  await browser.drag(await browser.spotOn("#layers label"));
  assert.deepEqual([(await boxOf(GREEN)).width, (await boxOf(BLUE)).width > 0], [0, true]);
  await browser.press("1", "2");
  assert.deepEqual([(await boxOf(GREEN)).width > 0, (await boxOf(BLUE)).width], [true, 0]);
  await browser.press("2", "T");
  const travel = await boxOf(TRAVEL, 180);
  assert.ok(travel.height > 100);

  penwalk("plot", "two.svg", "--optimize", "off", "--pen-width", "2", "--show-travel", "-o", "travel.html");
  await browser.open("travel.html");
  assertNear((await boxOf(TRAVEL, 180)).height, travel.height, 4);
});

test("the mouse scrubs, pans and zooms, and so do keys", async () => {
  await browser.open("two.html");
  const whole = await boxOf(GREEN);
  await browser.drag(await browser.spotOn("#scrubber", 0.9), await browser.spotOn("#scrubber", 0.3));
  assertNear((await boxOf(GREEN)).width / whole.width, 0.52, 0.04);
  await browser.press("End");
  await browser.drag({ x: 300, y: 300 }, { x: 310, y: 340 });
  assert.deepEqual(await boxOf(GREEN), { ...whole, x: whole.x + 10, y: whole.y + 40 });
  await browser.press("0", "ArrowDown", "Shift+ArrowDown");
  assertNear((await boxOf(GREEN)).y, whole.y - 120, 1);

  await browser.drag(await browser.spotOn("#fit"));
  await browser.wheel({ x: whole.x, y: whole.y }, -600);
  const close = await boxOf(GREEN);
  assert.ok(close.height > 4 * whole.height);
  assertNear(close.x, whole.x, 5);
  assertNear(close.y, whole.y, 5);
  await browser.press("0", "-");
  assertNear((await boxOf(GREEN)).width, whole.width / 1.5, 2);
});

test("on a phone everything fits, and fingers pinch, pan and scrub", async () => {
  await browser.open("two.html", PHONE, "dark");
  const whole = await boxOf(GREEN);
  const misfits = await browser.run(
    (width, height) =>
      [...document.querySelectorAll("main button, main input, main select")]
        .map((found) => ({ id: found.id, box: found.getBoundingClientRect() }))
        .filter(({ box }) => box.width > 0 && (box.height < 36 || box.right > width || box.bottom > height))
        .map(({ id }) => id),
    PHONE.width,
    PHONE.height,
  );
  assert.deepEqual(misfits, []);
  assert.equal(await browser.run(() => document.documentElement.scrollWidth), PHONE.width);

  const { x, y } = await browser.spotOn("#picture");
  /** @param {number} apart */
  const fingers = (apart) => [-apart, apart].map((side) => ({ x: x + side, y }));
  await browser.touch(fingers(100), fingers(80), fingers(60));
  const small = await boxOf(GREEN);
  assertNear(small.width / whole.width, 0.6, 0.02);
  await browser.touch([{ x, y }], [{ x: x + 30, y }]);
  assertNear((await boxOf(GREEN)).x, small.x + 30, 1);
  await browser.touch([await browser.spotOn("#scrubber", 0.3)]);
  const paused = await text("#activity");
  assert.match(paused, /^Pen 1 · Land · Drawing/);
  const spot = await browser.spotOn("#scrubber", 0.8);
  await browser.touch(...[0, 20, 40, 60].map((up) => [{ x: spot.x, y: spot.y - up }]));
  assert.equal(await text("#activity"), paused);
  assert.ok(await browser.run(() => scrollY > 0));
});

test("pale ink lies on gray paper, unless that is switched off", async () => {
  writeSvg("pale.svg", [
    ["Sand", "#ffff99", "M20 30 H180"],
    ["Sea", BLUE, "M20 60 H180"],
  ]);
  penwalk("plot", "pale.svg", "-o", "pale.html");
  await browser.open("pale.html");
  assert.equal((await boxOf(PAPER, 0)).width, 0);
  await browser.drag(await browser.spotOn("#tint"));
  assert.ok((await boxOf(PAPER, 0)).width > 500);
});

test("its times are those of the summary, before and after optimizing", async () => {
  const dashes = Array.from({ length: 200 }, (_, index) => `M${20 + ((index * 73) % 160)} ${10 + index * 0.4} h5`);
  writeSvg("dashes.svg", [["Dashes", GREEN, dashes.join(" ")]]);
  const given = penwalk("plot", "dashes.svg", "--optimize", "off");
  const optimized = penwalk("plot", "dashes.svg", "-o", "dashes.html");
  await browser.open("dashes.html");
  assert.equal(await text("#clock"), `${clock(optimized.seconds)} / ${clock(optimized.seconds)}`);
  const seconds = (await browser.texts("#times td")).map((cell) => {
    const [, minutes, rest] = /^(?:(\d+) min )?([\d.]+) s$/.exec(cell) ?? [];
    return 60 * Number(minutes ?? 0) + Number(rest);
  });
  for (const [column, summary] of [given, optimized].entries()) {
    const [drawing, travel, lifts, total] = seconds.filter((_, index) => index % 2 === column);
    assertNear(total, summary.seconds, 0.5);
    assertNear(drawing + travel + lifts, summary.seconds, 1.5);
  }
  assert.match(await text("#saving"), /\d+% saved/);
});

test("a simulator's copies are compared with as many, and a frame plays no ink", async () => {
  const simulated = ["plot", "two.svg", "--device", "axidraw", "--port", "sim", "--optimize", "off", "-o", "sim.html"];
  penwalk(...simulated, "--copies", "3");
  await browser.open("sim.html");
  assert.deepEqual([await text("#amounts td"), await text("#saving")], ["9", ""]);
  assert.ok((await browser.texts("#amounts tr:first-child td")).every((strokes) => strokes === "9"));
  penwalk(...simulated, "--frame");
  await browser.open("sim.html");
  assert.deepEqual([await text("#activity"), await text("#saving")], ["Nothing is drawn", ""]);
});

test("several sheets are turned one by one, and show the pen's reach", async () => {
  const { pages } = penwalk("patterns", "sheets", "--device", "hp7475a", "--optimize", "off", "-o", "sheets.html");
  await browser.open("sheets.html");
  assert.equal(await text("#sheet"), `Sheet 1 of ${pages}`);
  await browser.drag(await browser.spotOn("#next-sheet"));
  assert.equal(await text("#sheet"), `Sheet 2 of ${pages}`);
  assert.match(await text("#sheet-facts"), /^Players’ sheets · \d+ min \d+ s$/);
  assert.equal(await text("#reach-verdict"), "Within the pen’s reach");
  await browser.press(" ");
  await browser.run(() => new Promise(requestAnimationFrame));
  assert.deepEqual(await browser.texts("#sheet"), [`Sheet 2 of ${pages}`]);
  await browser.press(" ", "End", "PageDown");
  assert.equal(await text("#sheet"), `Sheet ${pages} of ${pages}`);
  const within = await boxOf(PAPER, 0);
  await browser.press("r");
  assert.ok((await boxOf(PAPER, 0)).height > within.height + 10);
});

test("names and warnings stay text", async () => {
  const file = process.platform === "win32" ? "&amp; {{plot}}.svg" : "<b>&amp; {{plot}}<!--<script>.svg";
  writeSvg(file, [[MARKUP, GREEN, "M20 30 H280"]]);
  const { warnings } = penwalk("plot", file, "-o", "markup.html");
  await browser.open("markup.html");
  assert.ok((await text("h1")).includes(file.replace(".svg", "")));
  assert.deepEqual(await browser.texts("#layers bdi"), [MARKUP]);
  assert.notDeepEqual(warnings, []);
  assert.deepEqual(await browser.texts("#warning-list li"), warnings);
  assert.deepEqual(await browser.texts("img, b"), []);
});

test("one frame shows most of a large plot at a new moment, however slow the machine", async () => {
  const turns = Array.from({ length: 40_000 }, (_, step) => {
    const [radius, angle] = [2 + step / 1000 + (step % 2) / 2, step / 100];
    return `${(100 + radius * Math.cos(angle)).toFixed(2)} ${(50 + radius * Math.sin(angle)).toFixed(2)}`;
  });
  writeSvg("spiral.svg", [["Spiral", GREEN, `M${turns.join(" ")}`]]);
  penwalk("plot", "spiral.svg", "--optimize", "off", "-o", "spiral.html");
  await browser.open("spiral.html");
  const whole = await boxOf(GREEN, 200);
  await scrubTo(0.65);
  const sharp = await boxOf(GREEN, 200);
  assertNear(sharp.width / whole.width, 0.7, 0.15);
  await browser.press("End");
  await browser.settled();

  // From here on each frame is out of time at once, and only one more is drawn.
  await browser.run(() => {
    let now = 0;
    performance.now = () => (now += 1000);
    window.requestAnimationFrame = (draw) => {
      window.requestAnimationFrame = () => 0;
      draw(now);
      return 0;
    };
  });
  await scrubTo(0.65);
  assertNear((await boxNow(GREEN, 200)).width / sharp.width, 0.85, 0.16);
  assert.equal((await browser.texts("[aria-busy=true]")).length, 1);
});
