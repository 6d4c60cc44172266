// Brings a chapter's page to life, from the data that the build has put into it.
import { byId, warn } from "./dom.js";
import { download } from "./download.js";
import { addExercise } from "./exercise.js";
import { addExplorer } from "./explorer.js";
import { offerSlides } from "./present.js";
import { connect } from "./python.js";
import * as store from "./store.js";

const chapter = JSON.parse(byId("chapter").textContent);
const ask = connect(chapter.python);

// The code in the exercises above a cell, and whether a check has shown that it comes to an end.
function answersAbove(cell) {
  const isAbove = (id) => byId(id).compareDocumentPosition(byId(cell)) & Node.DOCUMENT_POSITION_FOLLOWING;
  return Object.entries(chapter.exercises)
    .filter(([id, { kind }]) => kind === "editor" && isAbove(id))
    .map(([id, { starter, check }]) => {
      const { code = starter, checked } = store.read(id) ?? {};
      return [code.replace(check, ""), checked?.code === code && !checked.stopped];
    });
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

const redrawnByAnswers = [];
for (const [cell, explorer] of Object.entries(chapter.explorers)) {
  const open = addExplorer(byId(cell).querySelector(".linreg-explorer"), cell, explorer, ask, () => answersAbove(cell));
  if (explorer.runsAnswers) redrawnByAnswers.push(open);
  open();
}
for (const [cell, exercise] of Object.entries(chapter.exercises)) {
  addExercise(byId(cell), cell, exercise, {
    notebook: chapter.notebook,
    run: (code, search, onStart) => ask("run", { cell, code, search, earlier: answersAbove(cell) }, onStart),
    onRun: () => redrawnByAnswers.forEach((open) => open()),
  });
}
if (chapter.progress) {
  showProgress(chapter.progress);
  const refused = store.isRefused();
  store.watch(() => {
    if (refused || store.hasUnsaved()) warn("This browser will not save your answers. Press Download before you leave the page.");
  });
}
addEventListener("beforeunload", (event) => store.hasUnsaved() && event.preventDefault());
byId("download").onclick = () => download(chapter);
offerSlides();
