// Python, away from the page's thread. The first message says where its files are, and the rest go to host/.
import { loadPyodide } from "pyodide";
import { info } from "pyodide/pyodide-lock.json";

const download = fetch.bind(self);
const UNPACK = `
import io, sys, zipfile
from compression import zstd

def unpack(packed, folder):
    zipfile.ZipFile(io.BytesIO(zstd.decompress(packed.to_bytes()))).extractall(folder)
    sys.path.append(folder)

unpack`;

async function start(files) {
  const total = Object.values(files).reduce((sum, { size }) => sum + size, 0);
  let [arrived, told] = [0, 0];
  function count(chunk, next) {
    arrived += chunk.length;
    if (arrived - told > total / 100) postMessage({ share: (told = arrived) / total });
    next.enqueue(chunk);
  }
  async function get({ address }, unpack) {
    const response = await download(address);
    if (!response.ok) throw new Error(`${response.status} for ${address}`);
    const body = response.body.pipeThrough(new TransformStream({ transform: count }));
    return new Response(unpack ? body.pipeThrough(new DecompressionStream(unpack)) : body).arrayBuffer();
  }

  // In three rounds, so that each is put to work while the next one arrives.
  const first = Promise.all([files.interpreter, files.python, files.start].map((file) => get(file, "gzip")));
  const second = first.then(() => get(files.libraries));
  const third = second.then(() => Promise.all([get(files.course), get(files.lessons, "gzip")]));
  third.catch(() => {}); // a failure is reported where its round is awaited

  const [script, binary, library] = await first;
  const interpreter = await import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  // Pyodide has no option for where its WebAssembly comes from, and never answers if a download fails.
  self.fetch = async (address) =>
    new Response(String(address).endsWith(".wasm") ? binary : library, { headers: { "Content-Type": "application/wasm" } });
  const lockFileContents = { info, packages: {} }; // so that it looks for none on the internet
  const pyodide = await loadPyodide({ indexURL: ".", lockFileContents, createPyodideModule: interpreter.default });
  self.fetch = download;

  const unpack = pyodide.runPython(UNPACK);
  unpack(await second, "/libraries");
  pyodide.runPython("import numpy.random");
  const [course, lessons] = await third;
  unpack(course, "/course");
  const host = pyodide.pyimport("web.host");
  host.settle_in(pyodide.toPy(new Uint8Array(lessons)));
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
