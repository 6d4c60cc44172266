// The learner's answers and edits. Each has a key of its own, so that two tabs never write over each other's.
// docs/site.md gives the format, whose version is part of the key.
import { isTick, mistakesAfter, noteInPlaceOf, verdictsAfter } from "../../linreg_course/launcher/frontend/verdicts.js";

const PREFIX = "linreg-course/1/";
const unsaved = new Map(); // what the browser has refused, until the page is closed
const covered = new Map(); // what stands in for the work that the slides hide
const CHANGE = "linreg-answers"; // an event, since page.js and chapter.js each have a copy of this module

export const hasUnsaved = () => unsaved.size > 0;

export function read(cell) {
  if (covered.has(cell)) return covered.get(cell);
  try {
    const answer = unsaved.has(cell) ? unsaved.get(cell) : JSON.parse(localStorage.getItem(PREFIX + cell));
    return typeof answer.code === "string" ? answer : null;
  } catch {
    return null;
  }
}

export function readAll() {
  let cells = [];
  try {
    cells = Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  } catch {
    // There are still the unsaved ones.
  }
  return new Map([...cells, ...unsaved.keys()].map((cell) => [cell, read(cell)]).filter(([, answer]) => answer));
}

export function write(cell, answer) {
  if (covered.has(cell)) {
    covered.set(cell, answer);
  } else {
    try {
      if (answer) localStorage.setItem(PREFIX + cell, JSON.stringify(answer));
      else localStorage.removeItem(PREFIX + cell);
      unsaved.delete(cell);
    } catch {
      unsaved.set(cell, answer);
    }
  }
  tell();
}

export const remove = (cell) => write(cell, null);

// While work is hidden, its cell looks untouched, and what is typed there does not reach it.
export function hideWork(hide) {
  covered.clear();
  if (hide) for (const cell of readAll().keys()) covered.set(cell, null);
  tell();
}

export const isHidden = (cell) => covered.has(cell);

export const hasWork = (answer, original) =>
  Boolean(answer && (answer.code !== original || answer.checked || verdict(answer) !== undefined));

export function isRefused() {
  try {
    localStorage.setItem("linreg-course/trial", "");
    localStorage.removeItem("linreg-course/trial");
    return false;
  } catch {
    return true;
  }
}

export const verdicts = (answer) => verdictsAfter(answer?.verdicts, answer?.checked?.outputs ?? []);
export const mistakes = (answer) => mistakesAfter(answer?.mistakes, answer?.checked?.outputs ?? []);

// True if the exercise has been solved, and false if it has only been tried. Otherwise undefined.
export const verdict = (answer) => verdicts(answer)[answer?.name];

// What stands under the code: the last check's outputs, but no ✓ if the code has changed since.
export function outputs(answer) {
  const { code, outputs = [] } = answer?.checked ?? {};
  return outputs.map((output) => (isTick(output) && code !== answer.code ? noteInPlaceOf(output) : output));
}

// Calls the listener now, and after any change in any tab.
export function watch(listener) {
  addEventListener(CHANGE, listener);
  listener();
}

function tell() {
  dispatchEvent(new Event(CHANGE));
}

addEventListener("storage", (event) => (!event.key || event.key.startsWith(PREFIX)) && tell());
addEventListener("pageshow", (event) => event.persisted && tell()); // the Back button, to a page that slept
