// Starts penwalk's servers, and works the studio's page by the names that a person sees.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { basename, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

import { Chromium } from "./chromium.mjs";

const PATIENCE_MILLISECONDS = 90_000;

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

export class Studio extends Chromium {
  /**
   * Clicks the control of this name, once it shows and is enabled.
   * @param {string} name
   */
  async tap(name, within = "body") {
    /** @type {(name: string, within: string) => {x: number, y: number} | undefined} */
    const find = (name, within) => {
      const controls = document.querySelectorAll(`${within} :is(button:enabled, label, summary, [aria-label])`);
      const found = [.../** @type {NodeListOf<HTMLElement>} */ (controls)].find(
        (it) => it.checkVisibility() && (it.getAttribute("aria-label") ?? it.innerText.split("\n")[0]) === name,
      );
      found?.scrollIntoView({ block: "nearest" });
      const box = found?.getBoundingClientRect();
      return box && { x: box.left + box.width / 2, y: box.top + box.height / 2 };
    };
    await this.drag(await until(`a control called ${name}`, () => this.run(find, name, within)));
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
    return this.run(
      (selector, value) => {
        const boxes = /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll(selector));
        const box = [...boxes].filter((it) => it.checkVisibility())[0];
        box.value = value;
        for (const kind of ["input", "change"]) box.dispatchEvent(new Event(kind, { bubbles: true }));
      },
      selector,
      value,
    );
  }

  /** @param {string} file */
  async upload(file) {
    const { result } = await this.send("Runtime.evaluate", { expression: "document.getElementById('open-file')" });
    await this.send("DOM.setFileInputFiles", { objectId: result.objectId, files: [resolve(file)] });
    await until(file, async () => (await this.texts("#title"))[0] === basename(file));
  }

  /** Waits until the picture is that of the present settings. */
  async caughtUp() {
    await until("the preview", () => this.run(() => !document.querySelector("#busy:not([hidden]), #stage.empty")));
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
