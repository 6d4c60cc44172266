// The front page: Start or Continue, the explorer, and the progress bars of the map.
import { add, byId } from "./dom.js";
import { addExplorer } from "./explorer.js";
import { countOf } from "./menu.js";
import { lastPlace } from "./place.js";
import { connect } from "./python.js";
import * as store from "./store.js";

const page = JSON.parse(byId("chapter").textContent);
const chapters = [...document.querySelectorAll("#menu [data-exercises]")];

function offerToContinue() {
  const place = lastPlace();
  const link = chapters.find((each) => each.pathname.endsWith(`/${place?.page}`));
  if (!link) return;
  Object.assign(byId("begin"), { href: link.href, hash: place.section, textContent: "Continue" });
  byId("begin-note").textContent = `You were in “${link.firstChild.textContent}”.`;
}

function addBar(card) {
  const link = chapters.find((each) => each.href === card.href);
  const [, all] = countOf(link);
  if (!all) return;
  const row = add(card, "span", { className: "count" });
  const [bar, words] = [add(row, "progress", { max: all, ariaHidden: "true" }), add(row, "small")];
  store.watch(() => {
    [bar.value] = countOf(link);
    words.textContent = `Solved: ${bar.value} of ${all}`;
  });
}

store.watch(offerToContinue); // which also follows the Back button
document.querySelectorAll(".map a").forEach(addBar);
const element = document.querySelector(".linreg-explorer");
const open = addExplorer(element, page.cell, page.explorer, { ask: connect(page), top: "", film: page.film, retry: () => open() });
open();

// It plays once, when it first comes into view.
const watcher = new IntersectionObserver(([{ isIntersecting }]) => {
  if (!isIntersecting) return;
  watcher.disconnect();
  element.querySelector(".bar button").click();
}, { threshold: 0.4 });
if (!matchMedia("(prefers-reduced-motion)").matches) watcher.observe(element);
