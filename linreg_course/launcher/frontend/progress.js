// Run All clears every output before it starts, so a cell's verdicts are also kept in its metadata.
import { say } from "./language.js";
import { CHANGED, isTick, mistakesAfter, noteInPlaceOf, verdictsAfter } from "./verdicts.js";

const KEY = "linreg_course";
const FORMAT = 1;

// A check that has a cell to itself judges the code in the cell above.
function checkedCode(cells, cell) {
  const source = cell.sharedModel.getSource();
  if (!source.trimStart().startsWith("check(")) return source;
  const codeCells = [...cells].filter((each) => each.type === "code");
  return `${codeCells[codeCells.indexOf(cell) - 1]?.sharedModel.getSource()}\n${source}`;
}

// Gives a function to call with each cell that is about to run.
export function keepProgress(model) {
  const { cells } = model;
  const codeThatRan = new Map(); // by id, which a cell keeps when it is moved
  const records = new WeakMap();
  const noteRun = (cell) => codeThatRan.set(cell.id, checkedCode(cells, cell));

  function recordAfter(record, outputs) {
    return { verdicts: verdictsAfter(record?.verdicts, outputs), mistakes: mistakesAfter(record?.mistakes, outputs) };
  }

  function storeVerdicts(cell) {
    const record = recordAfter(records.get(cell), cell.outputs.toJSON());
    records.set(cell, record);
    if (JSON.stringify(record) !== JSON.stringify(recordAfter(cell.getMetadata(KEY), []))) {
      const undoable = false;
      cell.sharedModel.transact(() => cell.setMetadata(KEY, { format: FORMAT, ...record }), undoable);
    }
  }

  function withdrawUnearnedTicks(cell) {
    if (checkedCode(cells, cell) === codeThatRan.get(cell.id)) return;
    const words = say(model, CHANGED);
    cell.outputs.toJSON().forEach((output, i) => isTick(output) && cell.outputs.set(i, noteInPlaceOf(output, words)));
  }

  function afterChange(cell) {
    if (cell.isDisposed) return;
    storeVerdicts(cell);
    const codeCells = [...cells].filter((each) => each.type === "code");
    const place = codeCells.indexOf(cell);
    codeCells.slice(place, place + 2).forEach(withdrawUnearnedTicks);
  }

  function watchNewCells() {
    for (const cell of cells) {
      if (cell.type !== "code" || records.has(cell)) continue;
      records.set(cell, recordAfter(cell.getMetadata(KEY), cell.outputs.toJSON()));
      // A cell that was moved while it waited to run will still get the old code's outputs.
      if (cell.outputs.length || !codeThatRan.has(cell.id)) noteRun(cell);
      // JupyterLab does not save a change that is made while it is still announcing another.
      cell.sharedModel.changed.connect(() => queueMicrotask(() => afterChange(cell)));
    }
  }
  watchNewCells();
  cells.changed.connect(watchNewCells);
  return noteRun;
}
