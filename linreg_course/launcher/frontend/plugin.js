// The course's plugin for JupyterLab and Notebook 7. docs/install.md lists what it does.
import { keepKeysInExplorers, tellExplorersOfRestarts } from "./explorers.js";
import { describePictures } from "./pictures.js";
import { keepProgress } from "./progress.js";
import { noteCell, prepareKernel, reporterOfFailures } from "./running.js";

// There are two signs, so that a typo in one of them does not switch the plugin off.
function isChapter(notebook) {
  return notebook.widgets.some(({ model }) => {
    const source = model.sharedModel.getSource();
    const isExercise = model.getMetadata("tags")?.includes("exercise") && source.includes("check(");
    return isExercise || source.includes("linreg_helpers.exercises");
  });
}

export function makePlugin({ INotebookTracker, NotebookActions }) {
  function activate(app, notebooks) {
    const href = new URL("style.css", import.meta.url);
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
    keepKeysInExplorers();

    const runNoters = new WeakMap(); // by document, which may have several views
    async function adopt(panel) {
      tellExplorersOfRestarts(panel);
      describePictures(panel);
      await panel.context.ready;
      panel.content.toggleClass("linreg-chapter", isChapter(panel.content));
      runNoters.set(panel.model, runNoters.get(panel.model) ?? keepProgress(panel.model));
    }
    notebooks.forEach(adopt);
    notebooks.widgetAdded.connect((_, panel) => adopt(panel));

    NotebookActions.executionScheduled.connect((_, { notebook, cell }) => {
      runNoters.get(notebook.model)?.(cell.model);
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
