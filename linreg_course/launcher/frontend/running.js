// When a cell fails, Run All stops there, and the learner sees where.
import { languageOf, say } from "./language.js";

const MS_FOR_OUTPUTS_TO_BE_DRAWN = 1000;

// Run All starts all its cells in one go, so only then does a cell find this true.
let anotherCellJustStarted = false;

export function noteCell() {
  anotherCellJustStarted = true;
  queueMicrotask(() => (anotherCellJustStarted = false));
}

// A silent request leaves no output, no name and no history. If the kernel lacks the course, nothing happens.
export function prepareKernel(notebook) {
  const imported = (name) => `__import__("importlib").import_module("linreg_course.${name}")`;
  const language = languageOf(notebook.model)?.name;
  let code = /^\w+$/.test(language ?? "") ? imported(`languages.${language}`) + "\n" : "";
  code += `${imported("launcher.kernel")}.watch_next_cell(one_of_many=${anotherCellJustStarted ? "True" : "False"})`;
  notebook.parent.sessionContext.session?.kernel?.requestExecute({ code, silent: true, stop_on_error: false });
}

const hasError = ({ model }) => model.type === "code" && model.outputs.toJSON().some((each) => each.output_type === "error");

function goTo(notebook, cell) {
  notebook.deselectAll();
  notebook.activeCellIndex = notebook.widgets.indexOf(cell);
  // The message is at the cell's end, which moves as the outputs are drawn. A cancelled scroll is no error.
  const scroll = () => notebook.scrollToItem(notebook.widgets.indexOf(cell), "end").catch(() => {});
  scroll();
  const follower = new ResizeObserver(scroll);
  follower.observe(cell.node);
  setTimeout(() => follower.disconnect(), MS_FOR_OUTPUTS_TO_BE_DRAWN);
}

// Gives a function to call with each cell that did not succeed.
export function reporterOfFailures(commands) {
  const commandId = "linreg-course:show-failed-cell";
  let latest;
  commands.addCommand(commandId, { execute: () => goTo(latest.notebook, latest.cell) });

  return (notebook, cell) => {
    if (!hasError(cell)) return; // it was only cancelled, after another cell's error
    if (notebook.mode === "edit" && notebook.activeCell !== cell) {
      // The learner is typing. In another cell, their next keys would be taken for shortcuts.
      latest = { notebook, cell };
      const options = { autoClose: false, actions: [{ label: say(notebook.model, "Show that cell"), commandId }] };
      const message = say(notebook.model, "A cell stopped with an error.");
      commands.execute("apputils:notify", { message, type: "error", options });
    } else {
      goTo(notebook, cell);
    }
  };
}
