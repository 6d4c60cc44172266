// node bundle.js FOLDER: the site's scripts and styles, and the licences of the libraries in them.
// The standard input has null, or a translation's scripts by their paths. It shares all the rest with the English.
import { build } from "esbuild";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const [web, outdir] = [fileURLToPath(new URL("..", import.meta.url)), process.argv[2]];
const shared = { absWorkingDir: web, outdir, entryNames: "[name]", bundle: true, minify: true, metafile: true };
const forTheWorker = { format: "esm", external: ["node:*", "ws"], logLevel: "error" };
// Plain scripts, since a page that is opened as a file may not load modules.
const forThePages = { entryPoints: ["js/page.js", "js/chapter.js", "js/front.js", "js/search.js"] };

const translated = await json(process.stdin);
if (translated) {
  const load = ({ path }) => ({ contents: translated[relative(join(web, ".."), path).replaceAll("\\", "/")] });
  await build({ ...shared, ...forThePages, plugins: [{ name: "translation", setup: ({ onLoad }) => onLoad({ filter: /\.js$/ }, load) }] });
  process.exit();
}

const results = await Promise.all([
  build({ ...shared, ...forThePages }),
  build({ ...shared, ...forTheWorker, entryPoints: ["js/worker.js"] }),
  build({ ...shared, ...forTheWorker, entryPoints: ["pyodide/pyodide.asm.mjs"], write: false }),
  build({ ...shared, entryPoints: ["css/site.css"], loader: { ".woff2": "file", ".woff": "empty", ".ttf": "empty" } }),
]);

writeFileSync(join(outdir, "interpreter.bin"), gzipSync(results[2].outputFiles[0].contents, { level: 9 }));

const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
const libraries = new Set(inputs.flatMap((path) => path.match(/^node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
const notices = [...libraries].sort().map((library) => {
  const read = (name) => readFileSync(join(web, library, name), "utf8");
  const { name, version, license, homepage = "" } = JSON.parse(read("package.json"));
  const texts = readdirSync(join(web, library)).filter((file) => /^licen[cs]e/i.test(file));
  return [`${name} ${version}, ${license} ${homepage}`, ...texts.map(read)].join("\n\n");
});
notices.push("Python is under the PSF licence. NumPy (BSD-3-Clause) is in libraries.bin, with its licences.");
writeFileSync(join(outdir, "licences.txt"), notices.join("\n\n-----\n\n"));
