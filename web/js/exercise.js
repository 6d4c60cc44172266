// An exercise: its editor or its choices, its buttons, and its feedback.
import { add, addButton } from "./dom.js";
import { addEditor } from "./editor.js";
import { NOT_KEPT, addRunner, bringIntoView } from "./runner.js";
import * as store from "./store.js";

const KEYS = "Shift + Enter checks. Esc and then Tab leaves the code.";

// The editor hides the line with the check. A learner may have pasted it in, though.
export const wholeCell = (code, check) => (code.split("\n").includes(check) ? code : `${code.trimEnd()}\n\n\n${check}`);

export const codeOfChoice = (letter) => `answer = "${letter}"`;

const isWrong = ({ metadata }) => metadata?.linreg_course?.attempted && !metadata.linreg_course.passed;

function statusOf(answer) {
  const { code, outputs = [] } = answer?.checked ?? {};
  if (!answer || outputs.some((output) => output.metadata?.linreg_course?.passed)) return "";
  if (code === answer.code && !outputs.length) return "It ran, and printed nothing. Press Check to have it judged.";
  if (store.verdict(answer)) return "You solved this earlier, and that still counts.";
  return answer.checked && code !== answer.code ? "That was before your last change." : "";
}

// `run` takes code, and whether to search it for slips, and gives its outputs.
export function addExercise(element, cell, exercise, { notebook, run }) {
  const { name, kind, starter, check, hints, solution, verdicts } = exercise;
  const code = () => store.read(cell)?.code ?? starter;
  function save(changes) {
    const before = store.read(cell);
    const record = { verdicts: store.verdicts(before), mistakes: store.mistakes(before) };
    store.write(cell, { ...before, notebook, name, code: code(), ...record, ...changes });
  }
  const editorPlace = kind === "editor" && add(element, "div", { className: "source" });
  const bar = add(element, "div", { className: "buttons" });
  const runner = addRunner(element, bar);
  const help = add(element, "div", { className: "help", role: "status" });

  function start(work) {
    const text = code();
    runner.run(
      (request) => work(text, request),
      ({ outputs, stopped, seed }) => save({ checked: { code: text, outputs, stopped, seed } }),
    );
  }

  async function judge(text, request) {
    const verdict = await run(wholeCell(text, check), false, request);
    // The search for the wrong line runs edited code. If that has to be stopped, the verdict still stands.
    return verdict.outputs.some(isWrong) ? run(wholeCell(text, check), true, request).catch(() => verdict) : verdict;
  }

  function startAfresh() {
    if (!confirm("Start this exercise afresh? Your answer is removed, and no longer counts.")) return;
    store.remove(cell);
    bar.firstChild.focus();
  }

  let showCode = () => {};
  if (kind === "editor") {
    element.firstChild.remove(); // the listing, for a page without scripts
    const onRun = () => start(judge);
    showCode = addEditor(editorPlace, code(), `Your code for ${name}`, { onEdit: (code) => save({ code }), onRun }).show;
    addButton(bar, "Check", onRun).className = "main";
    addButton(bar, "Run", () => start((text, request) => run(text, false, request))).title = "Run it without the check";
  } else if (kind === "choice") {
    const choices = [...element.querySelectorAll(".choices button")];
    showCode = (text) => choices.forEach((button) => (button.ariaPressed = text === codeOfChoice(button.value)));
    for (const button of choices) {
      button.onclick = () => {
        const code = codeOfChoice(button.value);
        save({ code, checked: { code, outputs: verdicts[button.value] } });
        bringIntoView(runner.element);
      };
    }
  }

  function showHelp(html, opener) {
    help.innerHTML = html;
    addButton(help, "Close", () => (help.replaceChildren(), opener.focus()));
    bringIntoView(help);
  }
  let hintsGiven = 0;
  addButton(bar, "Hint", ({ target }) => showHelp(hints[Math.min(hintsGiven++, hints.length - 1)], target));
  addButton(bar, "Solution", ({ target }) => showHelp(solution, target));
  const reset = addButton(bar, "Reset", startAfresh);
  if (kind === "editor") add(bar, "span", { className: "keys", textContent: KEYS });

  store.watch(() => {
    const answer = store.read(cell);
    showCode(code());
    runner.show(store.outputs(answer), answer && store.isHidden(cell) ? NOT_KEPT : statusOf(answer));
    reset.hidden = !store.hasWork(answer, starter);
    element.classList.toggle("solved", Boolean(store.verdict(answer)));
  });
}
