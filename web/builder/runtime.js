// node runtime.js FOLDER NUMPY_WHEEL: the browser's Python, in three files.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { loadPyodide } from "pyodide";

const [folder, wheel] = process.argv.slice(2);
const beside = (path) => fileURLToPath(new URL(path, import.meta.url));

// Compressed here, since a plain server would send all 10 MB. Named .gz, some servers would unpack it too early.
writeFileSync(join(folder, "python.bin"), gzipSync(readFileSync(beside("../node_modules/pyodide/pyodide.asm.wasm"))));

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/checkout", beside("../.."));
pyodide.mountNodeFS("/assets", folder);
pyodide.unpackArchive(new Uint8Array(readFileSync(wheel)), "zip", { extractDir: "/packages" });
pyodide.runPython(readFileSync(beside("runtime.py"), "utf8"));
