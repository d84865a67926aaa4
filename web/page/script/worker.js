// Runs one of the library's loops. It returns only if it fails, and the worker is then of no more use.
//
// web/build joins mailbox.js, the script that wasm-bindgen writes and this into one file. In WebKit,
// what a worker imports does not come from the service worker, and so is neither isolated nor there offline.
/* global bindings */

import { open, send } from "./mailbox.js";
/** @import { Library } from "./libraries.js" */

self.onmessage = async ({ data: { library, loop, memory } }) => {
  const { wait, run } = open(memory);
  /** @type {{refusal?: unknown, cause?: string}} */
  const ending = {};
  try {
    const { name, module } = /** @type {Library} */ (library);
    const { exports } = await WebAssembly.instantiate(module, { [`./${name}_bg.js`]: bindings, mailbox: { wait } });
    bindings.__wbg_set_wasm(exports);
    /** @type {Function | undefined} */ (exports.__wbindgen_start)?.();
    try {
      await run(exports[loop]);
    } finally {
      ending.refusal = JSON.parse(bindings.cause_of_trap() ?? "null");
    }
  } catch (error) {
    ending.cause = String(error);
  }
  send(JSON.stringify({ type: "ended", ...ending }), new Uint8Array());
};
