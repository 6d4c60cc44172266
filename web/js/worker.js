// Python, away from the page's thread. The first message says where its files are, and the rest go to host/.
import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";

const download = fetch.bind(self);

async function get(address, unpack) {
  const response = await download(address);
  if (!response.ok) throw new Error(`${response.status} for ${address}`);
  return new Response(unpack ? response.body.pipeThrough(new DecompressionStream(unpack)) : response.body).arrayBuffer();
}

async function start({ wasm, stdlib, packages, lessons }) {
  const [binary, library, zip, pickle] = await Promise.all([get(wasm, "gzip"), get(stdlib), get(packages), get(lessons)]);
  // Pyodide has no option for where its WebAssembly comes from, and never answers if a download fails.
  self.fetch = async (address) =>
    new Response(String(address).endsWith(".wasm") ? binary : library, { headers: { "Content-Type": "application/wasm" } });
  const lockFileContents = { info, packages: {} }; // so that it looks for none on the internet
  const pyodide = await loadPyodide({ indexURL: ".", lockFileContents, createPyodideModule });
  self.fetch = download;

  pyodide.unpackArchive(zip, "zip", { extractDir: "/packages" });
  pyodide.runPython("import sys; sys.path.append('/packages')");
  const host = pyodide.pyimport("web.host");
  host.settle_in(pyodide.toPy(new Uint8Array(pickle)));
  return host.answer;
}

let answer;
self.onmessage = async ({ data }) => {
  try {
    if (answer) return postMessage({ result: answer(data) });
    answer = await start(data);
    postMessage({ result: "null" });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
