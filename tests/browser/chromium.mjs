// Works one tab of headless Chromium through the DevTools protocol, on a pipe.

import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{width: number, height: number, deviceScaleFactor: number, mobile: boolean}} Screen
 */

export const DESKTOP = { width: 1280, height: 800, deviceScaleFactor: 1, mobile: false };
export const PHONE = { width: 390, height: 720, deviceScaleFactor: 3, mobile: true };

const FLAGS = [
  "--headless",
  "--remote-debugging-pipe",
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  // Chromium refuses to run as root with its sandbox.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

/** @type {Record<string, number | undefined>} The browser's own actions go by these codes. */
const KEY_CODES = {
  Tab: 9,
  Enter: 13,
  " ": 32,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
};

export class Chromium {
  /** @type {string[]} Uncaught errors, complaints on the console, and requests since the page opened. */
  faults = [];
  #profile = mkdtempSync(join(tmpdir(), "penwalk-chromium-"));
  #process = spawn("chromium", [...FLAGS, `--user-data-dir=${this.#profile}`, "about:blank"], {
    stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
  });
  /** Each command that awaits its reply listens here. */
  #messages = new EventEmitter().setMaxListeners(0);
  #lastId = 0;
  /** Requests to the page's own server are no fault. */
  #site = "no site";
  /** @type {string | undefined} */
  #session;

  async start() {
    let unread = "";
    const replies = /** @type {import("node:stream").Readable} */ (this.#process.stdio[4]);
    replies.setEncoding("utf8").on("data", (text) => {
      const parts = (unread + text).split("\0");
      unread = parts.pop() ?? "";
      for (const message of parts.map((part) => JSON.parse(part))) {
        this.#messages.emit(message.method ?? `reply ${message.id}`, message.params ?? message);
      }
    });
    this.#messages
      .on("Runtime.exceptionThrown", ({ exceptionDetails }) => this.faults.push(exceptionDetails.exception.description))
      .on("Log.entryAdded", ({ entry }) => entry.level === "error" && this.faults.push(`${entry.text} ${entry.url}`))
      .on("Network.requestWillBeSent", ({ type, request }) => {
        if (type !== "Document" && !request.url.startsWith("data:") && !request.url.includes(this.#site))
          this.faults.push(request.url);
      });
    await this.newTab();
    return this;
  }

  /** Opens another tab in front, and works that from now on. Gives a way back to the one before. */
  async newTab() {
    const before = this.#session;
    this.#session = undefined;
    const { targetId } = await this.send("Target.createTarget", { url: "about:blank" });
    this.#session = (await this.send("Target.attachToTarget", { targetId, flatten: true })).sessionId;
    for (const domain of ["Page", "Runtime", "Log", "Network"]) await this.send(`${domain}.enable`);
    return () => void (this.#session = before);
  }

  async close() {
    this.#session = undefined;
    // The reply may never come.
    void this.send("Browser.close");
    await once(this.#process, "exit");
    rmSync(this.#profile, { recursive: true, force: true, maxRetries: 5 });
  }

  /**
   * @param {string} method
   * @param {object} params
   * @returns {Promise<any>}
   */
  async send(method, params = {}, sessionId = this.#session) {
    const id = ++this.#lastId;
    const commands = /** @type {import("node:stream").Writable} */ (this.#process.stdio[3]);
    commands.write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    const [{ result, error }] = await once(this.#messages, `reply ${id}`);
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }

  /** @returns {Chromium["send"]} */
  senderToThisTab() {
    const session = this.#session;
    return (method, params) => this.send(method, params, session);
  }

  /** @type {(event: string, listener: (params: any) => void) => void} */
  on(event, listener) {
    this.#messages.on(event, listener);
  }

  /**
   * @param {string} file A path, or a server's address.
   * @param {Screen} screen
   * @param {"light" | "dark"} scheme
   */
  async open(file, screen = DESKTOP, scheme = "light") {
    this.faults = [];
    await this.send("Emulation.setDeviceMetricsOverride", screen);
    await this.send("Emulation.setTouchEmulationEnabled", { enabled: screen.mobile, maxTouchPoints: 2 });
    await this.send("Emulation.setEmulatedMedia", { features: [{ name: "prefers-color-scheme", value: scheme }] });
    const loaded = once(this.#messages, "Page.loadEventFired");
    const isServed = file.startsWith("http:");
    this.#site = isServed ? `${new URL(file).origin}/` : "no site";
    const { errorText } = await this.send("Page.navigate", { url: isServed ? file : pathToFileURL(file).href });
    if (errorText) this.faults.push(`${file}: ${errorText}`);
    await loaded;
    if (this.faults.length > 0) throw new Error(this.faults.join("\n"));
  }

  /**
   * Runs a function in the page. It sees only its arguments.
   * @template {unknown[]} Args, Result
   * @param {(...args: Args) => Result} action
   * @param {Args} args
   * @returns {Promise<Awaited<Result>>}
   */
  async run(action, ...args) {
    const expression = `(${action})(...${JSON.stringify(args)})`;
    const reply = await this.send("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true });
    if (reply.exceptionDetails) throw new Error(reply.exceptionDetails.exception.description);
    return reply.result.value;
  }

  /** Waits until the picture is still and sharp. */
  settled() {
    return this.run(async () => {
      // A frame can change the layout, and a page hears of that only after it. So two must be quiet.
      for (let quiet = 0; quiet < 2;) {
        await new Promise(requestAnimationFrame);
        quiet = document.querySelector("[aria-busy=true]") ? 0 : quiet + 1;
      }
    });
  }

  /** @param {string[]} keys Named as in `KeyboardEvent.key`, after "Shift+" if that is held. */
  async press(...keys) {
    for (const name of keys) {
      const key = name.replace("Shift+", "");
      const event = { key, windowsVirtualKeyCode: KEY_CODES[key], modifiers: key === name ? 0 : 8 };
      const text = key === "Enter" ? "\r" : key.length === 1 ? key : undefined;
      await this.send("Input.dispatchKeyEvent", { type: "keyDown", text, ...event });
      await this.send("Input.dispatchKeyEvent", { type: "keyUp", ...event });
    }
  }

  /**
   * Presses the mouse at the first point, and lets go at the last.
   * @param {Point[]} path
   */
  async drag(...path) {
    const button = { button: "left", buttons: 1, clickCount: 1 };
    for (const [index, point] of path.entries()) {
      await this.send("Input.dispatchMouseEvent", { type: index ? "mouseMoved" : "mousePressed", ...point, ...button });
    }
    await this.send("Input.dispatchMouseEvent", { type: "mouseReleased", ...path.at(-1), ...button });
  }

  /**
   * @param {Point} point
   * @param {number} deltaY
   */
  wheel(point, deltaY) {
    return this.send("Input.dispatchMouseEvent", { type: "mouseWheel", ...point, deltaX: 0, deltaY });
  }

  /** @param {Point[][]} steps Where each finger is, from touching to lifting. */
  async touch(...steps) {
    for (const [index, fingers] of steps.entries()) {
      const touchPoints = fingers.map((point, id) => ({ ...point, id }));
      await this.send("Input.dispatchTouchEvent", { type: index ? "touchMove" : "touchStart", touchPoints });
    }
    await this.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  /** @param {string} selector */
  texts(selector) {
    return this.run(
      (selector) =>
        [...document.querySelectorAll(selector)].map((found) => /** @type {HTMLElement} */ (found).innerText),
      selector,
    );
  }

  /**
   * A point on the screen, at these shares of an element's width and height.
   * @param {string} selector
   */
  spotOn(selector, across = 0.5, down = 0.5) {
    return this.run(
      (selector, across, down) => {
        const { left, top, width, height } = document.querySelector(selector)?.getBoundingClientRect() ?? new DOMRect();
        return { x: left + across * width, y: top + down * height };
      },
      selector,
      across,
      down,
    );
  }

  /** @returns {Promise<Buffer>} A PNG file. */
  async screenshot() {
    return Buffer.from((await this.send("Page.captureScreenshot")).data, "base64");
  }
}
