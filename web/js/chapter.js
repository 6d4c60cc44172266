// Brings a chapter's page to life, from the data that the build has put into it.
import { add, addButton, byId, warn } from "./dom.js";
import { download } from "./download.js";
import { addExercise } from "./exercise.js";
import { addExplorer } from "./explorer.js";
import { trace } from "./flow.js";
import { addLesson } from "./lesson.js";
import { offerToLoad } from "./load.js";
import { offerSlides } from "./present.js";
import { connect } from "./python.js";
import * as store from "./store.js";

const chapter = JSON.parse(byId("chapter").textContent);
chapter.scratch = `scratch-${chapter.notebook.replace(".ipynb", "")}`;
const { notebook } = chapter;
const ask = connect(chapter);

const runIn = (cell) => (code, search, { seed, onStart }) =>
  ask("run", { cell, code, search, seed, above: trace(chapter, cell).steps }, onStart);

// Worked out once for each change, before the cells are told of it.
let flow;
store.watch(() => (flow = trace(chapter)));

// A text that changes when the edits that reach this cell do, and is empty if none does.
function editsReaching(cell) {
  if (!flow.touched.has(cell)) return "";
  const above = flow.steps.slice(0, flow.steps.findIndex(([id]) => id === cell));
  return JSON.stringify(above.filter(([, way]) => way === "lesson"));
}

function addExplorers() {
  const retry = () => openers.forEach((open) => open());
  const openers = Object.entries(chapter.explorers).map(([cell, explorer]) => {
    // Its own arguments are saved ones, so it takes only the answers from above, and no edits of the lesson.
    const steps = () => trace(chapter, cell).steps.map((step) => (step[1] === "lesson" ? [step[0], "restore", null, 0] : step));
    const above = explorer.runsAnswers ? steps : null;
    const open = addExplorer(byId(cell).querySelector(".linreg-explorer"), cell, explorer, { ask, top: chapter.top, above, retry });
    // It is drawn anew whenever an answer above has been run, stopped, removed or hidden.
    const runs = () => above?.().filter(([, way]) => way !== "definitions") ?? [];
    let drawnFor;
    store.watch(() => drawnFor === (drawnFor = JSON.stringify(runs())) || open());
    return open;
  });
}

function addScratch() {
  const [drawer, openers] = [byId("scratch"), [...document.querySelectorAll("[aria-controls=scratch]")]];
  const element = add(drawer, "div", { className: "lesson", innerHTML: '<div class="source"><div></div></div>' });
  const host = { notebook, name: "The scratch cell", run: runIn(chapter.scratch), above: () => "", isBehind: () => false };
  addLesson(element, chapter.scratch, { code: "", runs: true }, host);
  function toggle() {
    drawer.hidden = !drawer.hidden;
    for (const opener of openers) opener.ariaExpanded = !drawer.hidden;
    (drawer.hidden ? openers.find((opener) => opener.offsetParent) : drawer.querySelector(".cm-content")).focus();
  }
  for (const opener of openers) opener.onclick = toggle;
  addButton(drawer.firstElementChild, "Close", toggle);
}

function showProgress({ cell, chapter: number }) {
  const counted = [...document.querySelectorAll("[data-exercises]")].flatMap((link) => link.dataset.exercises.split(" "));
  let asked;
  store.watch(() => {
    const attempts = counted.map(store.read).filter((answer) => store.verdict(answer) !== undefined);
    const verdicts = Object.fromEntries(attempts.map((answer) => [answer.name, store.verdict(answer)]));
    if (asked === (asked = JSON.stringify(verdicts))) return;
    ask("progress", { chapter: number, verdicts }).then(
      (html) => (byId(cell).innerHTML = html),
      () => (byId(cell).innerHTML = ""), // the menu still has the counts
    );
  });
}

offerSlides(); // first, since it may hide the saved work
addExplorers();
for (const [cell, exercise] of Object.entries(chapter.exercises)) {
  addExercise(byId(cell), cell, exercise, { notebook, run: runIn(cell) });
}
for (const [cell, lesson] of Object.entries(chapter.lessons)) {
  if (!byId(cell)) continue;
  const heading = byId(cell).closest(".slide").querySelector("h1, h2, h3");
  lesson.name = `A cell under “${heading.textContent}”`;
  const [above, isBehind] = [() => editsReaching(cell), () => flow.behind.has(cell)];
  addLesson(byId(cell), cell, lesson, { notebook, name: lesson.name, run: runIn(cell), above, isBehind });
}
addScratch();
if (chapter.progress) showProgress(chapter.progress);

const refused = chapter.progress && store.isRefused();
store.watch(() => {
  if (refused || store.hasUnsaved()) warn("This browser will not save your answers. Press Download before you leave the page.");
});
addEventListener("beforeunload", (event) => store.hasUnsaved() && event.preventDefault());
byId("download").onclick = () => download(chapter);
offerToLoad(byId("load"), chapter);
byId("tools").onclick = () => byId("tools").hidePopover();
