// node runtime.js FOLDER NUMPY_WHEEL: the browser's Python. The standard input lists the cells to try in it,
// and the standard output gives their results.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { loadPyodide } from "pyodide";

const [folder, wheel] = process.argv.slice(2);
const beside = (path) => fileURLToPath(new URL(path, import.meta.url));
const given = await text(process.stdin);

if (!JSON.parse(given).translated) {
  // Compressed here, since a plain server would send all 10 MB. Named .gz, some servers would unpack it too early.
  writeFileSync(join(folder, "python.bin"), gzipSync(readFileSync(beside("../node_modules/pyodide/pyodide.asm.wasm")), { level: 9 }));
}

const pyodide = await loadPyodide({ stdout: console.error });
pyodide.mountNodeFS("/checkout", beside("../.."));
pyodide.mountNodeFS("/assets", folder);
pyodide.unpackArchive(new Uint8Array(readFileSync(wheel)), "zip", { extractDir: "/numpy" });
pyodide.globals.set("given", given);
console.log(pyodide.runPython(readFileSync(beside("runtime.py"), "utf8")));
