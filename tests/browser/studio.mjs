// Starts penwalk's servers, and works the studio's page by the names that a person sees.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

import { Chromium } from "./chromium.mjs";
/** @import { Screen } from "./chromium.mjs" */

export const PENWALK = process.env.PENWALK ?? "penwalk";
const PATIENCE_MILLISECONDS = Number(process.env.PENWALK_PATIENCE_SECONDS ?? 90) * 1000;

/** @type {(() => Promise<void>)[]} */
const endings = [];

/**
 * Starts a command that goes on running, and waits for its first line.
 * @param {string} program
 * @param {string[]} args
 */
export async function start(program, ...args) {
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "ignore"] });
  const kill = () => child.kill("SIGKILL");
  process.on("exit", kill);
  const exited = once(child, "exit").finally(() => process.off("exit", kill));
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), exited]);
  if (typeof line !== "string") throw new Error(`${args.join(" ")} ended at once`);
  /** @param {NodeJS.Signals} signal */
  const end = async (signal = "SIGTERM") => void (child.kill(signal), await exited);
  endings.push(end);
  return { line, end };
}

/** A server that a failed test has left running would keep the tests from ending. */
export function endAll() {
  return Promise.all(endings.map((end) => end()));
}

/** @type {(program: string, ...args: string[]) => Promise<{url: string, token: string, end: (signal?: NodeJS.Signals) => Promise<void>}>} */
export async function serve(program, ...args) {
  const { line, end } = await start(program, "serve", "--json", "--listen", "127.0.0.1:0", ...args);
  return { ...JSON.parse(line), end };
}

/**
 * @template Result
 * @param {string} what
 * @param {() => Promise<Result> | Result} look
 */
export async function until(what, look) {
  for (const started = Date.now(); Date.now() - started < PATIENCE_MILLISECONDS; await sleep(40)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`waited in vain for ${what}`);
}

/** @type {(...args: string[]) => any} */
export function penwalk(...args) {
  return JSON.parse(execFileSync(PENWALK, [...args, "--json"], { encoding: "utf8", stdio: "pipe" }));
}

/** @type {(actual: number[], expected: number[], tolerance: number) => void} */
export function assertNear(actual, expected, tolerance) {
  assert.ok(
    expected.every((it, at) => Math.abs(actual[at] - it) <= tolerance),
    `${actual} is not near ${expected}`,
  );
}

/**
 * The ink that a simulator saved is as long as what was meant, and lies in the same place.
 * @type {(file: string, meant: {pen_down_mm: number, bounds_mm: number[]}, mayRepeatMm?: number) => void}
 */
export function assertInk(file, meant, mayRepeatMm = 0) {
  const ink = penwalk("plot", file, "--optimize", "off");
  assertNear(ink.bounds_mm, meant.bounds_mm, 0.1);
  const repeated = Math.min(Math.max(ink.pen_down_mm - meant.pen_down_mm, 0), mayRepeatMm);
  assertNear([(ink.pen_down_mm - repeated) / meant.pen_down_mm], [1.01], 0.02);
}

/**
 * An A4 drawing with a zigzag in each of these layers: green, blue and red, each shorter than the last.
 * @type {(file: string, names: string[], more?: string) => void}
 */
export function writeSaws(file, names, more = "") {
  const layers = names.map((name, index) => {
    const teeth = Array.from({ length: 120 - 10 * index }, (_, x) => `${30 + 2 * x} ${40 + 50 * index + 8 * (x % 2)}`);
    const path = `<path stroke="${["#00c000", "#0000ff", "#c00000"][index]}" d="M${teeth.join(" ")}"/>`;
    return `<g inkscape:groupmode="layer" inkscape:label="${name}">${path}${index ? "" : more}</g>`;
  });
  writeFileSync(
    file,
    `<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" width="297mm"
      height="210mm" viewBox="0 0 297 210" fill="none">${layers.join("")}</svg>`,
  );
}

export class Studio extends Chromium {
  /**
   * Opens the page as on a first visit.
   * @param {string} url
   * @param {Screen} [screen]
   */
  async openAfresh(url, screen) {
    await this.send("Page.navigate", { url: "about:blank" });
    await this.send("Storage.clearDataForOrigin", { origin: new URL(url).origin, storageTypes: "local_storage" });
    await this.open(url, screen);
    await this.caughtUp();
  }

  async reload() {
    await this.run(() => (document.body.id = "old"));
    await this.send("Page.reload");
    const isNew = () => document.body?.id === "" && document.getElementById("state")?.className;
    await until("the page", () => this.run(isNew).catch(() => false));
  }

  /** The command that the page shows. */
  async command() {
    await this.caughtUp();
    return this.run(() => document.getElementById("command")?.textContent ?? "");
  }

  /** Runs that command, and gives its summary. */
  async runCommand() {
    const line = `${(await this.command()).replace("penwalk", '"$0"')} --json`;
    return JSON.parse(execFileSync("sh", ["-c", line, PENWALK], { encoding: "utf8", stdio: "pipe" }));
  }

  /** @param {string} label That of the button. */
  async download(label) {
    const downloadPath = resolve(mkdtempSync("downloads-"));
    await this.send("Browser.setDownloadBehavior", { behavior: "allow", downloadPath });
    await this.tap(label);
    // Chromium makes an empty file of the right name first, and then moves the partial one over it.
    const name = await until("the download", () => {
      const names = readdirSync(downloadPath);
      return names.length === 1 && !/^\.|\.crdownload$/.test(names[0]) ? names[0] : "";
    });
    return { name, bytes: readFileSync(resolve(downloadPath, name)) };
  }

  /** Checks that the download is the file that the shown command writes, and gives it with the command's summary. */
  async checkedDownload(what = "the download") {
    const { name, bytes } = await this.download("Download SVG");
    const summary = await this.runCommand();
    const written = readFileSync(summary.files[0]);
    assert.ok(bytes.equals(written), `${what}: ${name} has ${bytes.length} bytes, and the command's ${written.length}`);
    return { bytes, summary };
  }

  /**
   * Whether all of an element can be seen without scrolling.
   * @param {string} selector
   */
  isInSight(selector) {
    return this.run((selector) => {
      const part = [...document.querySelectorAll(selector)].find((it) => it.checkVisibility());
      const { left = 0, top = 0, width = 0, bottom = 0 } = part?.getBoundingClientRect() ?? {};
      const isOnTop = (/** @type {number} */ y) => part?.contains(document.elementFromPoint(left + width / 2, y));
      return Boolean(part && isOnTop(top + 3) && isOnTop(bottom - 3) && part.scrollHeight <= part.clientHeight + 1);
    }, selector);
  }

  /**
   * Clicks the control of this name, once it shows and is enabled.
   * @param {string} name
   */
  async tap(name, within = "body") {
    const button = { button: "left", buttons: 1, clickCount: 1 };
    await until(`a press on ${name}`, async () => {
      // A person sees the last click's effect first, and a busy computer may not have drawn it yet.
      await this.run(() => new Promise(requestAnimationFrame));
      const point = await this.find(name, within);
      await this.send("Input.dispatchMouseEvent", { type: "mousePressed", ...point, ...button });
      // A late answer can move the control just before the press. Letting go elsewhere then clicks nothing.
      const isHit = await this.run(() => document.body.dataset.pressed === "found");
      const end = isHit ? point : { x: 0, y: 0 };
      await this.send("Input.dispatchMouseEvent", { type: "mouseReleased", ...end, ...button });
      // Or just after it.
      return isHit && this.run(() => document.body.dataset.pressed !== "slipped").catch(() => true);
    });
  }

  /** @param {string} name */
  async doubleClick(name) {
    const point = { ...(await this.find(name)), button: "left" };
    for (const clickCount of [1, 2]) {
      await this.send("Input.dispatchMouseEvent", { type: "mousePressed", ...point, clickCount });
      await this.send("Input.dispatchMouseEvent", { type: "mouseReleased", ...point, clickCount });
      await sleep(150);
    }
  }

  /**
   * Brings that control into view, and gives its middle.
   * @param {string} name
   */
  find(name, within = "body") {
    /** @type {(name: string, within: string) => {x: number, y: number} | undefined} */
    const find = (name, within) => {
      const controls = document.querySelectorAll(`${within} :is(button:enabled, label, summary, [aria-label])`);
      const found = [.../** @type {NodeListOf<HTMLElement>} */ (controls)].find(
        (it) => it.checkVisibility() && (it.getAttribute("aria-label") ?? it.innerText.split("\n")[0]) === name,
      );
      found?.scrollIntoView({ block: "nearest" });
      const box = found?.getBoundingClientRect();
      const { body } = document;
      body.onpointerdown = (event) =>
        (body.dataset.pressed = found && event.composedPath().includes(found) ? "found" : "");
      body.onpointerup = (event) => {
        if (found?.checkVisibility() && !event.composedPath().includes(found)) body.dataset.pressed = "slipped";
      };
      body.dataset.pressed = "";
      return box && { x: box.left + box.width / 2, y: box.top + box.height / 2 };
    };
    return until(`a control called ${name}`, () => this.run(find, name, within));
  }

  /**
   * Waits until an element that shows has such a text, and gives that.
   * @param {string} selector
   * @param {RegExp} pattern
   */
  sees(selector, pattern) {
    /** @param {string} selector */
    const shown = (selector) =>
      [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector))]
        .filter((it) => it.checkVisibility())
        .map((it) => it.innerText);
    return until(`${pattern} in ${selector}`, async () =>
      (await this.run(shown, selector)).find((it) => pattern.test(it)),
    );
  }

  /**
   * Types into a setting's box, or picks from its menu.
   * @param {string} selector
   * @param {string} value
   */
  enter(selector, value) {
    /** @type {(selector: string, value: string) => boolean} */
    const type = (selector, value) => {
      const boxes = /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll(selector));
      const box = [...boxes].find((it) => it.checkVisibility());
      if (box) box.value = value;
      for (const kind of ["input", "change"]) box?.dispatchEvent(new Event(kind, { bubbles: true }));
      return Boolean(box);
    };
    return until(selector, () => this.run(type, selector, value));
  }

  /** @param {string[]} files */
  async choose(...files) {
    const { result } = await this.send("Runtime.evaluate", { expression: "document.getElementById('open-file')" });
    await this.send("DOM.setFileInputFiles", { objectId: result.objectId, files: files.map((it) => resolve(it)) });
  }

  /** @param {string} file */
  async upload(file) {
    await this.choose(file);
    await until(file, async () => (await this.texts("#title"))[0] === basename(file));
    await this.caughtUp();
  }

  /** Waits until the picture is that of the present settings. */
  async caughtUp() {
    const isThere = () =>
      !document.querySelector("#busy:not([hidden])") &&
      Boolean(document.querySelector("#stage:not(.empty), .problem.error, #trouble:not([hidden])"));
    await this.settled();
    await until("the preview", () => this.run(isThere));
    await this.settled();
  }

  /**
   * How many of the picture's pixels have about this color.
   * @param {number[]} color
   */
  async pixels(color) {
    await this.settled();
    return this.run((color) => {
      const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("picture"));
      const data = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
      let count = 0;
      for (let at = 0; at < data.length; at += 4) {
        if (data[at + 3] === 255 && color.every((channel, index) => Math.abs(data[at + index] - channel) < 16)) count++;
      }
      return count;
    }, color);
  }
}
