// How the learner's work flows down a chapter. Each run starts afresh, from what the cells above would have left.
import * as store from "./store.js";

function answerSteps(cell, { starter, check, isStep }) {
  const { code = starter, checked } = store.read(cell) ?? {};
  const bare = (text) => text.replace(check, "");
  const steps = [];
  if (checked?.stopped) steps.push([cell, "stopped", "", 0]);
  // A project's later checks build on its earlier ones.
  else if (checked) steps.push([cell, "answer", `${bare(checked.code)}\n${isStep ? check : ""}`, checked.seed ?? 0]);
  if (checked?.code !== code) steps.push([cell, "definitions", bare(code), 0]);
  return steps;
}

// `steps` has an [id, way, code, seed] for the cells above `end`, for host/memory.py. The ways are:
//   restore      a lesson cell that no edit touches: use its saved values
//   lesson       an edited one, as it last ran without an error, or one that reads what an edit has changed: run it
//   answer       an exercise, as it was last run: run it
//   stopped      one whose last run had to be stopped: take nothing
//   definitions  one that has changed since: take only its imports, functions and classes, as the rest might never end
// `touched` has the lesson cells that read what an edit has changed.
// `behind` has those that read from a cell whose edit, as it stands, has not run without an error.
export function trace({ ids, lessons, exercises }, end) {
  const [steps, touched, behind] = [[], new Set(), new Set()];
  const [changed, unready] = [new Set(), new Set()]; // names
  for (const cell of ids.slice(0, ids.includes(end) ? ids.indexOf(end) : Infinity)) {
    if (exercises[cell]?.kind === "editor") steps.push(...answerSteps(cell, exercises[cell]));
    if (!lessons[cell]) continue;
    const { reads, writes } = lessons[cell];
    const { code, worked } = store.read(cell) ?? {};
    if (reads.some((name) => changed.has(name))) touched.add(cell);
    if (reads.some((name) => unready.has(name))) behind.add(cell);
    steps.push([cell, worked || touched.has(cell) ? "lesson" : "restore", worked?.code ?? null, worked?.seed ?? 0]);
    for (const name of writes) {
      changed[touched.has(cell) ? "add" : "delete"](name);
      unready[behind.has(cell) || code !== worked?.code ? "add" : "delete"](name);
    }
    for (const name of worked?.changed ?? []) changed.add(name);
  }
  return { steps, touched, behind };
}
