// The chapter's own notebook, with the learner's work and its verdicts in it.
import { warn } from "./dom.js";
import { wholeCell } from "./exercise.js";
import { trace } from "./flow.js";
import * as store from "./store.js";

function withWork(notebook, chapter) {
  const { exercises, lessons, scratch } = chapter;
  // No saved output may pass for the result of an edit.
  const { touched } = trace(chapter);
  for (const cell of notebook.cells) if (touched.has(cell.id)) cell.outputs = [];

  for (const [id, work] of store.readAll()) {
    const cell = notebook.cells.find((each) => each.id === id);
    const outputs = work.checked?.code === work.code ? work.checked.outputs : [];
    if (cell && exercises[id]) {
      Object.assign(cell, { source: wholeCell(work.code, exercises[id].check), outputs: store.outputs(work) });
      cell.metadata.linreg_course = { format: 1, verdicts: store.verdicts(work), mistakes: store.mistakes(work) };
    } else if (cell && lessons[id]?.runs) {
      Object.assign(cell, { source: lessons[id].head + work.code + lessons[id].tail, outputs });
    } else if (id === scratch) {
      notebook.cells.push({ id, cell_type: "code", execution_count: null, metadata: {}, source: work.code, outputs });
    } else if (work.notebook === chapter.notebook) {
      const source = ["# " + `Your work on a cell that is no longer in this chapter: ${work.name}`, work.code].join("\n");
      notebook.cells.push({ id: `${id}-kept`, cell_type: "raw", metadata: {}, source });
    }
  }
  return notebook;
}

export async function download(chapter) {
  const name = chapter.notebook;
  try {
    const notebook = await (await fetch(name, { cache: "no-cache" })).json();
    const text = JSON.stringify(withWork(notebook, chapter), null, 1);
    const href = URL.createObjectURL(new Blob([text], { type: "application/x-ipynb+json" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
  } catch {
    warn("The notebook could not be fetched from the site's server. Check your connection, and try again.");
  }
}
