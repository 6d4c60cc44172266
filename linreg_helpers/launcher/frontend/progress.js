// Run All clears every output before it starts, so a cell's verdicts are also kept in its metadata.
import { isTick, noteInPlaceOf, verdictsAfter } from "./verdicts.js";

const KEY = "linreg_course";
const FORMAT = 1;
const sourceOfOutputs = new WeakMap(); // for each cell, the code that its outputs came from

export function noteRun(cell) {
  sourceOfOutputs.set(cell, cell.sharedModel.getSource());
}

function watch(cell) {
  noteRun(cell);
  const stored = () => cell.getMetadata(KEY)?.verdicts ?? {};
  let verdicts = verdictsAfter(stored(), cell.outputs.toJSON());

  function update() {
    if (cell.isDisposed) return;
    const outputs = cell.outputs.toJSON();
    verdicts = verdictsAfter(verdicts, outputs);
    if (JSON.stringify(verdicts) !== JSON.stringify(stored())) {
      const undoable = false;
      cell.sharedModel.transact(() => cell.setMetadata(KEY, { format: FORMAT, verdicts }), undoable);
    }
    if (cell.sharedModel.getSource() !== sourceOfOutputs.get(cell)) {
      outputs.forEach((output, i) => isTick(output) && cell.outputs.set(i, noteInPlaceOf(output)));
    }
  }

  // JupyterLab does not save a change that is made while it is still announcing another.
  let waiting = false;
  cell.sharedModel.changed.connect(() => {
    if (waiting) return;
    waiting = true;
    queueMicrotask(() => {
      waiting = false;
      update();
    });
  });
}

export function keepProgress(cells) {
  const watched = new WeakSet();
  function watchNewCells() {
    for (const cell of cells) {
      if (cell.type === "code" && !watched.has(cell)) watch(cell);
      watched.add(cell);
    }
  }
  watchNewCells();
  cells.changed.connect(watchNewCells);
}
