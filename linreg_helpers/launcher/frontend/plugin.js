// The course's plugin for JupyterLab and Notebook 7. It acts on the course's chapters, and on no other notebook.
import { keepProgress, noteRun } from "./progress.js";
import { noteCell, prepareKernel, reporterOfFailures } from "./running.js";

// There are two signs, so that a typo in one of them does not switch the plugin off.
function isChapter(notebook) {
  return notebook.widgets.some(({ model }) => {
    const source = model.sharedModel.getSource();
    const isExercise = model.getMetadata("tags")?.includes("exercise") && source.includes("check(");
    return isExercise || source.includes("linreg_helpers.exercises");
  });
}

// explore/widget.js listens for this event.
function tellExplorersOfRestarts({ content, sessionContext }) {
  function tell() {
    for (const cell of content.widgets) {
      for (const stage of cell.node.querySelectorAll(".linreg-stage")) stage.dispatchEvent(new Event("kernel-stopped"));
    }
  }
  sessionContext.kernelChanged.connect(tell);
  sessionContext.statusChanged.connect((_, status) => {
    if (["restarting", "autorestarting", "dead"].includes(status)) tell();
  });
}

export function makePlugin({ INotebookTracker, NotebookActions }) {
  function activate(app, notebooks) {
    const href = new URL("style.css", import.meta.url);
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));

    async function adopt(panel) {
      tellExplorersOfRestarts(panel);
      await panel.context.ready;
      panel.content.toggleClass("linreg-chapter", isChapter(panel.content));
      keepProgress(panel.model.cells);
    }
    notebooks.forEach(adopt);
    notebooks.widgetAdded.connect((_, panel) => adopt(panel));

    NotebookActions.executionScheduled.connect((_, { notebook, cell }) => {
      noteRun(cell.model);
      if (isChapter(notebook)) prepareKernel(notebook);
      noteCell();
    });
    const reportFailure = reporterOfFailures(app.commands);
    NotebookActions.executed.connect((_, { notebook, cell, success }) => {
      if (cell.model.type === "markdown") noteCell();
      else if (!success && isChapter(notebook)) reportFailure(notebook, cell);
    });
  }
  return { id: "linreg-course:plugin", autoStart: true, requires: [INotebookTracker], activate };
}
