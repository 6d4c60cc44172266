// An exercise: its editor or its choices, its buttons, and its feedback.
import { add, addButton } from "./dom.js";
import { addEditor } from "./editor.js";
import { inWords } from "./python.js";
import * as store from "./store.js";

const KEYS = "Shift + Enter checks. Esc and then Tab leaves the code.";
const MS_BEFORE_STOP = 1000;

// The editor hides the line with the check. A learner may have pasted it in, though.
export const wholeCell = (code, check) => (code.split("\n").includes(check) ? code : `${code.trimEnd()}\n\n\n${check}`);

// Only the checker makes HTML, and it escapes what it quotes. All that the learner's code prints stays text.
function showOutputs(element, outputs) {
  element.replaceChildren();
  for (const { data, text, traceback } of outputs) {
    if (data) add(element, "div", { innerHTML: data["text/html"] });
    else add(element, "pre", { textContent: text ?? traceback.join("\n"), className: text ? "" : "error" });
  }
}

const isWrong = ({ metadata }) => metadata?.linreg_course?.attempted && !metadata.linreg_course.passed;

const bringIntoView = (element) => element.scrollIntoView({ block: "nearest" });

// `run` takes a whole cell, and whether to search it for slips, and gives its outputs. `onRun` is called once they are stored.
export function addExercise(element, cell, exercise, { notebook, run, onRun }) {
  const { name, kind, starter, check, hints, solution, verdicts } = exercise;
  const code = () => store.read(cell)?.code ?? starter;
  function save(changes) {
    const before = store.read(cell);
    store.write(cell, { ...before, notebook, name, code: code(), verdicts: store.verdicts(before), ...changes });
  }
  const editorPlace = kind === "editor" && add(element, "div");
  const bar = add(element, "div", { className: "buttons" });
  const result = add(element, "div", { className: "result", role: "status" });
  const [outputs, status] = [add(result, "div"), add(result, "p", { className: "status" })];
  const help = add(element, "div", { className: "help", role: "status" });

  let running = false;
  async function checkCode() {
    if (running) return;
    running = true;
    const text = code();
    let timer, stopButton, trouble;
    result.classList.add("waiting");
    status.textContent = "Waiting for Python…";
    try {
      const offerStop = (stop) => {
        clearTimeout(timer);
        status.textContent = "Checking… ";
        timer = setTimeout(() => bringIntoView((stopButton = addButton(status, "Stop", stop))), MS_BEFORE_STOP);
      };
      const verdict = await run(wholeCell(text, check), false, offerStop);
      // The search for the wrong line runs edited code. If that has to be stopped, the verdict still stands.
      const shown = verdict.some(isWrong) ? await run(wholeCell(text, check), true, offerStop).catch(() => verdict) : verdict;
      save({ checked: { code: text, outputs: shown } });
      onRun();
    } catch (error) {
      const failure = { output_type: "error", ename: "Stopped", evalue: "", traceback: [inWords(error)] };
      if (error.message === "start") trouble = inWords(error);
      else save({ checked: { code: text, outputs: [failure], stopped: true } });
    }
    clearTimeout(timer);
    if (stopButton === document.activeElement) bar.firstChild.focus();
    running = false;
    result.classList.remove("waiting");
    showStatus();
    if (trouble) status.textContent = trouble;
    bringIntoView(result);
  }

  function showStatus() {
    if (running) return;
    const answer = store.read(cell);
    const lastPassed = answer?.checked?.outputs?.some((output) => output.metadata?.linreg_course?.passed);
    if (lastPassed || !answer?.checked) status.textContent = "";
    else if (store.verdict(answer)) status.textContent = "You solved this earlier, and that still counts.";
    else status.textContent = answer.checked.code === answer.code ? "" : "That was before your last change.";
  }

  function startAfresh() {
    const hasWork = code() !== starter || store.read(cell)?.checked;
    if (hasWork && confirm("Start this exercise afresh? Your answer is removed, and no longer counts.")) {
      save({ code: starter, checked: undefined, verdicts: {} });
      onRun();
    }
  }

  let showCode = () => {};
  if (kind === "editor") {
    element.firstChild.remove(); // the listing, for a page without scripts
    showCode = addEditor(editorPlace, code(), `Your code for ${name}`, { onEdit: (code) => save({ code }), onRun: checkCode });
    addButton(bar, "Check", checkCode).className = "main";
  } else if (kind === "choice") {
    const choices = [...element.querySelectorAll(".choices button")];
    const codeOf = (button) => `answer = "${button.value}"`;
    showCode = (text) => choices.forEach((button) => (button.ariaPressed = text === codeOf(button)));
    for (const button of choices) {
      button.onclick = () => {
        save({ code: codeOf(button), checked: { code: codeOf(button), outputs: verdicts[button.value] } });
        bringIntoView(result);
      };
    }
  }

  // Pressed again, each button puts its text away, so that a class sees no more than it should.
  let helpShown = null;
  function showHelp(html) {
    helpShown = html === helpShown ? null : html;
    help.innerHTML = helpShown ?? "";
    bringIntoView(help);
  }
  let hintsGiven = 0;
  addButton(bar, "Hint", () => showHelp(hints[Math.min(hintsGiven++, hints.length - 1)]));
  addButton(bar, "Solution", () => showHelp(solution));
  if (kind === "editor" || kind === "choice") addButton(bar, "Reset", startAfresh);
  if (kind === "editor") add(bar, "span", { className: "keys", textContent: KEYS });

  let shown;
  store.watch(() => {
    const latest = store.outputs(store.read(cell));
    showCode(code());
    if (shown !== (shown = JSON.stringify(latest))) showOutputs(outputs, latest);
    showStatus();
  });
}
