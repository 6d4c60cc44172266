// A lesson's cell, or the scratch cell: Edit, Run and Reset, and a word on any saved output that is out of date.
import { add, addButton } from "./dom.js";
import { addEditor } from "./editor.js";
import { NOT_KEPT, addRunner } from "./runner.js";
import * as store from "./store.js";

const KEYS = "Shift + Enter runs. Esc and then Tab leaves the code.";
const OLD_PICTURE = "This picture is of the original code, and does not follow your edit. This page cannot draw a new one.";
const OLD_EXPLORER = "This picture keeps the lesson's original data, and does not follow your edit.";
const OLD_OUTPUT = "This output is from the original code, and does not follow your edit above.";
const BEHIND = "This uses a cell above whose edit has not yet run without an error, so it used that cell's earlier version.";

const failed = ({ outputs }) => outputs.some((output) => output.output_type === "error");

// Of the last run, if there has been one. `work` is what the learner has stored for the cell, if anything.
function statusOf(run, work) {
  if (!run) return work ? "Press Run to use your version." : "";
  if (work && run.code !== work.code) return "That was before your last change.";
  if (run.behind) return BEHIND;
  return run.outputs.length ? "" : "It ran, and printed nothing.";
}

function addSign(before) {
  const sign = Object.assign(document.createElement("p"), { className: "outdated", hidden: true });
  before?.before(sign);
  return (words) => {
    Object.assign(sign, { textContent: words, hidden: !words });
    before?.classList.toggle("faded", Boolean(words));
  };
}

// `above` describes the edits that this cell reads from, and is empty if there are none.
export function addLesson(element, cell, { code: original, runs }, { notebook, name, run, above, isBehind }) {
  const [printed, explorer] = [[...element.querySelectorAll(".printed")], element.querySelector(".linreg-explorer")];
  const [signPrinted, signPicture] = [printed[0], explorer ?? element.querySelector(".picture")].map(addSign);
  const edited = () => (store.read(cell)?.code ?? original) !== original;
  const oldPicture = explorer ? OLD_EXPLORER : OLD_PICTURE;
  const signPictureIfOld = () => signPicture(edited() || above() ? oldPicture : "");
  if (!runs) return store.watch(() => (signPictureIfOld(), signPrinted(above() && OLD_OUTPUT)));

  const source = element.querySelector(".source");
  const bar = add(source, "div", { className: "buttons" });
  const runner = addRunner(element, bar);
  source.after(runner.element);
  const code = () => store.read(cell)?.code ?? original;
  let editor;
  let plainRun; // of the original code, which is no work of the learner's, and so is not stored

  function save(changes) {
    const work = { ...store.read(cell), notebook, name, code: code(), ...changes };
    if (work.code === original) store.remove(cell);
    else store.write(cell, work);
  }

  function start() {
    const [text, after, behind] = [code(), above(), isBehind()];
    runner.run(
      (request) => run(text, false, request),
      ({ outputs, changed, stopped, seed }) => {
        const checked = { code: text, outputs, stopped, behind };
        plainRun = text === original ? { ...checked, after } : null;
        if (plainRun) show();
        else save(failed(checked) ? { checked } : { checked, worked: { code: text, changed, seed } });
      },
    );
  }

  function openEditor() {
    const place = document.createElement("div");
    source.firstChild.replaceWith(place);
    editor = addEditor(place, code(), `Code: ${name}`, { onEdit: (code) => save({ code }), onRun: start });
    edit.hidden = true;
  }

  function startAfresh() {
    if (!confirm(original ? "Go back to the original code? Your edit is removed." : "Empty the scratch cell?")) return;
    plainRun = null;
    store.remove(cell);
    bar.firstChild.focus();
  }

  function show() {
    if (plainRun?.after !== above()) plainRun = null;
    if (edited() && !editor) openEditor();
    editor?.show(code());
    reset.hidden = !edited();
    const work = edited() ? store.read(cell) : null;
    const last = work ? work.checked : plainRun;
    runner.show(last?.outputs ?? [], work && store.isHidden(cell) ? NOT_KEPT : statusOf(last, work));
    for (const output of printed) output.hidden = Boolean(last);
    if (last) signPrinted("");
    else if (edited()) signPrinted("This output is from the original code.");
    else signPrinted(above() && "This output is from before your edit above. Press Run to see the new one.");
    signPictureIfOld();
  }

  addButton(bar, "Run", start).className = "run";
  const edit = addButton(bar, "Edit", () => (openEditor(), editor.focus()));
  const reset = addButton(bar, "Reset", startAfresh);
  add(bar, "span", { className: "keys", textContent: KEYS });
  if (!original) openEditor();
  store.watch(show);
}
