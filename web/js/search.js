import MiniSearch from "minisearch";
import { add, byId } from "./dom.js";

const MOST_RESULTS = 30;
const GREEK = { alpha: "α", beta: "β", epsilon: "ε", eta: "η", theta: "θ", kappa: "κ", lambda: "λ", mu: "μ", sigma: "σ" };

// Every way to type a symbol becomes the symbol, in the text and in the query alike.
const withSquares = (text) => text.replace(/(?<![\p{L}\p{N}_])(\p{L})(?: ?(?:\^|\*\*) ?2\b|[ -]squared\b)/giu, "$1²").replace(/\br2\b/gi, "r²");
// Chinese has no spaces. So a text is filed under each character and each pair, and a query looks for its pairs.
const HAN = /\p{Script=Han}+/gu;
const pairsIn = (run) => [...run].slice(1).map((character, i) => [...run][i] + character);
const tokenizer = (split) => (text) =>
  MiniSearch.getDefault("tokenize")(withSquares(text).replace(HAN, (run) => ` ${split(run).join(" ")} `));
const tokenize = tokenizer((run) => [...run, ...pairsIn(run)]);
const processTerm = (term) => (Object.hasOwn(GREEK, term.toLowerCase()) ? GREEK[term.toLowerCase()] : term.toLowerCase());

function addExcerpt(parent, text, terms) {
  const found = new RegExp(`(${terms.map((term) => term.replace(/[^\p{L}\p{N}]/gu, ".")).join("|")})`, "iu");
  const first = text.search(found);
  const start = first > 90 ? first - 80 + text.slice(first - 80, first).search(/(?<=[ ，。])|$/) : 0;
  const excerpt = text.slice(start).replace(/^(.{220}[^ ，。]*)[ ，。].*/, "$1 …");
  const pieces = `${start ? "… " : ""}${excerpt}`.split(found);
  pieces.forEach((textContent, i) => (i % 2 ? add(parent, "mark", { textContent }) : parent.append(textContent)));
}

const typed = new URLSearchParams(location.search).get("q")?.trim().slice(0, 200) ?? "";
const query = typed.replace(/[！-～]/g, (fullWidth) => fullWidth.normalize("NFKC"));
const index = new MiniSearch({ fields: ["title", "text", "defines"], storeFields: ["page", "title", "text"], tokenize, processTerm });
index.addAll(window.searchIndex);
const results = index.search(query, {
  tokenize: tokenizer((run) => (pairsIn(run).length ? pairsIn(run) : [run])),
  combineWith: query.match(HAN) ? "OR" : "AND", // a pair may straddle two words
  prefix: true,
  fuzzy: (term) => (term.length > 6 ? 1 : 0), // which also finds "regularisation" for "regularization"
  boost: { title: 3, defines: 3 },
  boostDocument: (id) => (id.startsWith("notebooks/") ? 2 : 1),
});

function summary() {
  if (!query) return "Type a word into the search box, in the menu.";
  if (results.length > MOST_RESULTS) return `The best ${MOST_RESULTS} results for “${query}”.`;
  if (results.length > 1) return `${results.length} results for “${query}”.`;
  return results.length ? `1 result for “${query}”.` : `No results for “${query}”.`;
}

document.querySelector("main [role=status]").textContent = summary();
document.querySelector("[name=q]").value = query;
for (const { id, page, title, text, terms } of results.slice(0, MOST_RESULTS)) {
  const item = add(byId("results"), "li");
  add(item, "a", { href: id, textContent: page === title ? title : `${page} › ${title}` });
  addExcerpt(add(item, "p"), text, [...(query.match(HAN) ?? []), ...terms]);
}
