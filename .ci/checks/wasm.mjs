// Runs a WebAssembly program that is given nothing at all, and prints its last report.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), {});
const { main, memory } = /** @type {{main: () => number, memory: WebAssembly.Memory}} */ (instance.exports);
try {
  process.exitCode = main();
} finally {
  const bytes = Buffer.from(memory.buffer);
  const start = bytes.lastIndexOf("<report>") + "<report>".length;
  console.log(bytes.toString("utf8", start, bytes.indexOf("</report>", start)));
}
