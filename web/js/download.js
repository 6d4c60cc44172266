// The chapter's own notebook, with the learner's answers and their verdicts in it.
import { warn } from "./dom.js";
import { wholeCell } from "./exercise.js";
import * as store from "./store.js";

function withAnswers(notebook, name, exercises) {
  for (const [id, answer] of store.readAll()) {
    const cell = notebook.cells.find((each) => each.id === id);
    if (cell && exercises[id]) {
      Object.assign(cell, { source: wholeCell(answer.code, exercises[id].check), outputs: store.outputs(answer) });
      cell.metadata.linreg_course = { format: 1, verdicts: store.verdicts(answer) };
    } else if (answer.notebook === name) {
      const source = `# Your answer to ${answer.name}, which is no longer in this chapter\n${answer.code}`;
      notebook.cells.push({ id: `${id}-kept`, cell_type: "raw", metadata: {}, source });
    }
  }
  return notebook;
}

export async function download({ notebook: name, exercises }) {
  try {
    const notebook = await (await fetch(name, { cache: "no-cache" })).json();
    const text = JSON.stringify(withAnswers(notebook, name, exercises), null, 1);
    const href = URL.createObjectURL(new Blob([text], { type: "application/x-ipynb+json" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
  } catch {
    warn("The notebook could not be fetched from the site's server. Check your connection, and try again.");
  }
}
