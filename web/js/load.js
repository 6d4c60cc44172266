// Bring back the work in a notebook. Its code and verdicts are taken. Its outputs are not, since they may hold any HTML.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { mistakesAfter, verdictsAfter } from "../../linreg_course/launcher/frontend/verdicts.js";
import { add, byId, tell } from "./dom.js";
import { codeOfChoice } from "./exercise.js";
import * as store from "./store.js";

const MOST_MEGABYTES = 20;

const refuse = (why) => tell(why, "news warning");

const sourceOf = (cell) => [cell.source].flat().join("");

// As launcher/course.py stamps it. A cell that still fits its stamp is no work, even if this edition has changed it.
// Nor is one of the `originals`, which are today's cells in every language.
const digestOf = (cell) => bytesToHex(sha256(utf8ToBytes(`${cell.cell_type}\0${sourceOf(cell).replaceAll("../docs/", "docs/")}`))).slice(0, 16);

function answerIn(cell, { name, starter, check, verdicts: choices }) {
  const hidden = check.split("\n");
  const code = sourceOf(cell).split("\n").filter((line) => !hidden.includes(line)).join("\n").replace(/^\n+/, "").trimEnd();
  const [kept, outputs] = [cell.metadata?.linreg_course, cell.outputs ?? []];
  const verdict = verdictsAfter(kept?.verdicts, outputs)[name];
  const mistakes = [mistakesAfter(kept?.mistakes, outputs)[name] ?? []].flat().map(String);
  const work = { name, code, verdicts: verdict === undefined ? {} : { [name]: verdict === true }, mistakes: { [name]: mistakes } };
  const letter = code.match(/^answer *= *["'](\w)["']/)?.[1].toLowerCase();
  if (choices?.[letter]) return { ...work, code: codeOfChoice(letter), checked: { code: codeOfChoice(letter), outputs: choices[letter] } };
  return store.hasWork(work, starter) ? work : null;
}

function editIn(cell, { name, head, code: original, tail }) {
  let code = sourceOf(cell);
  if (code.startsWith(head)) code = code.slice(head.length);
  if (code.endsWith(tail)) code = code.slice(0, code.length - tail.length);
  return code === original ? null : { name, code };
}

// The work by cell id, and how many of the learner's cells have no place on the page.
function workIn(notebook, { exercises, lessons, scratch, ids, originals }) {
  const stamps = notebook.metadata?.linreg_course?.cells ?? {};
  const isStamped = Object.keys(stamps).length > 0;
  const found = new Map();
  let homeless = 0;
  for (const cell of notebook.cells) {
    const { id } = cell;
    let work = null;
    const digest = digestOf(cell);
    if (stamps[id] === digest || originals.includes(digest) || !sourceOf(cell).trim()) continue;
    if (Object.hasOwn(exercises, id) && exercises[id].kind !== "listing") work = answerIn(cell, exercises[id]);
    else if (lessons[id]?.runs) work = editIn(cell, lessons[id]);
    else if (id === scratch) work = { name: "The scratch cell", code: sourceOf(cell) };
    else if (isStamped || !ids.includes(id)) homeless++;
    if (work) found.set(id, work);
  }
  return [found, homeless];
}

// "keep", "replace", or "" to cancel.
function askAbout(clashes) {
  const dialog = byId("clash");
  const list = dialog.querySelector("ul");
  list.replaceChildren();
  for (const [mine, theirs] of clashes) {
    const both = add(add(list, "li"), "details");
    add(both, "summary", { textContent: theirs.name });
    add(both, "pre", { textContent: ["# In this browser", mine.code, "", "# In the file", theirs.code].join("\n") });
  }
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

async function load(file, chapter) {
  if (file.size > MOST_MEGABYTES * 1e6) return refuse(`That file is over ${MOST_MEGABYTES} MB, so it is no chapter of this course.`);
  let notebook, found, homeless;
  try {
    notebook = JSON.parse(await file.text());
    [found, homeless] = workIn(notebook, chapter);
  } catch {
    return refuse(`${file.name} could not be read as a notebook. Choose a file that ends in .ipynb.`);
  }
  if (!notebook.cells.some(({ id }) => id === chapter.ids[0] || Object.hasOwn(chapter.exercises, id))) {
    return refuse(`${file.name} is not this chapter. Open the chapter that it came from, and press Load there.`);
  }

  const originalOf = (cell) => chapter.exercises[cell]?.starter ?? chapter.lessons[cell]?.code ?? "";
  const differs = (cell) => store.read(cell).code.trimEnd() !== found.get(cell).code.trimEnd();
  const clashes = [...found.keys()].filter((cell) => store.hasWork(store.read(cell), originalOf(cell)) && differs(cell));
  const choice = clashes.length ? await askAbout(clashes.map((cell) => [store.read(cell), found.get(cell)])) : "keep";
  if (!choice) return;
  if (choice === "keep") clashes.forEach((cell) => found.delete(cell));
  for (const [cell, work] of found) {
    const mine = store.read(cell);
    const same = mine && !differs(cell) ? mine : {};
    // A solved exercise stays solved, whichever side has solved it.
    const verdicts = store.verdict(mine) ? store.verdicts(mine) : work.verdicts;
    store.write(cell, { notebook: chapter.notebook, ...work, ...same, verdicts });
  }
  const loaded = found.size ? `Cells loaded from ${file.name}: ${found.size}. Press Run or Check in one to see its output.` : `No work was loaded from ${file.name}.`;
  tell(homeless ? `${loaded} Cells of yours that have no place on this page, and are only in the file: ${homeless}.` : loaded);
}

export function offerToLoad(button, chapter) {
  const input = add(document.body, "input", { type: "file", accept: ".ipynb", hidden: true });
  button.onclick = () => input.click();
  input.onchange = () => load(input.files[0], chapter).finally(() => (input.value = ""));
}
