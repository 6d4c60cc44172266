// From [[LaTeX, is it displayed?], …] on the standard input, to [[HTML, error], …].
import katex from "katex";
import { json } from "node:stream/consumers";

const rendered = (await json(process.stdin)).map(([latex, displayMode]) => {
  try {
    return [katex.renderToString(latex, { displayMode, strict: false }), ""];
  } catch (error) {
    return ["", error.message];
  }
});
console.log(JSON.stringify(rendered));
