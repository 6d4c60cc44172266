// What counts as solved, in JupyterLab and on the site. docs/updates.md gives the rule and the formats.

export const CHANGED = "Solved earlier. The code has changed since then, and has not been checked again.";
const MOST_MISTAKES = 10;

const labelOf = (output) => output.metadata?.linreg_course;

// `verdicts` says, of each exercise that a cell has attempted, whether it has been solved.
export function verdictsAfter(verdicts, outputs) {
  const next = { ...verdicts };
  for (const label of outputs.map(labelOf)) {
    if (label?.afresh) delete next[label.exercise];
    else if (label?.attempted) next[label.exercise] = next[label.exercise] || label.passed;
  }
  return next;
}

// `mistakes` lists the named mistakes made in each exercise, for a teacher's page. It keeps the latest few.
export function mistakesAfter(mistakes, outputs) {
  const next = { ...mistakes };
  for (const label of outputs.map(labelOf)) {
    if (label?.afresh) delete next[label.exercise];
    else if (label?.mistake) {
      next[label.exercise] = [...new Set([...(next[label.exercise] ?? []), label.mistake])].slice(-MOST_MISTAKES);
    }
  }
  return next;
}

export const isTick = (output) => Boolean(labelOf(output)?.passed && !labelOf(output).changed);

// What takes the place of a ✓ when the code above it changes.
export function noteInPlaceOf(tick, words = CHANGED) {
  const escaped = words.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const html = `<div class="feedback" style="border-left:4px solid #888888;padding:0.3em 0.8em">${escaped}</div>`;
  return {
    output_type: "display_data",
    data: { "text/html": html, "text/plain": words },
    metadata: { linreg_course: { ...labelOf(tick), changed: true } },
  };
}
