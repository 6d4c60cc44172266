// The menu: each chapter's count, and the reader's place in the course and on the page.
import { add, byId } from "./dom.js";
import { keepPlace } from "./place.js";
import * as store from "./store.js";

// How many of the exercises in a link's chapter are solved, and how many there are.
export function countOf(link) {
  const cells = link.dataset.exercises.match(/\S+/g) ?? [];
  return [cells.filter((cell) => store.verdict(store.read(cell))).length, cells.length];
}

function markProgress(link) {
  const mark = add(link, "small");
  store.watch(() => {
    const [solved, all] = countOf(link);
    mark.textContent = solved ? ` ${solved}/${all}${solved === all ? " ✓" : ""}` : "";
  });
}

// Not with scrollIntoView, which would also move the page, and the place from which Tab starts.
function scrollMenuTo(link) {
  const menu = byId("menu");
  if (link) menu.scrollTop += link.getBoundingClientRect().top - menu.getBoundingClientRect().top - menu.clientHeight / 4;
}

function followReader(chapter) {
  const links = [...document.querySelectorAll("#contents a")];
  const headings = links.map((link) => byId(link.getAttribute("href").slice(1)));
  let current = null;
  function look() {
    if (document.documentElement.classList.contains("presenting")) return;
    document.querySelector("header").style.setProperty("--read", scrollY / (document.body.scrollHeight - innerHeight) || 0);
    const link = links[headings.findLastIndex((heading) => heading.getBoundingClientRect().top < innerHeight / 3)];
    if (link === current) return;
    current?.removeAttribute("aria-current");
    link?.setAttribute("aria-current", "location");
    current = link;
    if (link?.getBoundingClientRect().bottom > innerHeight) scrollMenuTo(link);
    if (chapter?.dataset.exercises !== undefined) keepPlace(location.pathname.split("/").at(-1), link?.hash ?? "");
  }
  addEventListener("scroll", look, { passive: true });
  look();
}

export function bringMenuToLife() {
  const menu = byId("menu");
  const chapter = menu.querySelector("[aria-current=page]");
  menu.querySelectorAll("[data-exercises]").forEach(markProgress);
  scrollMenuTo(chapter);
  followReader(chapter);
  menu.ontoggle = () => scrollMenuTo(menu.querySelector("[aria-current=location]") ?? chapter);
  menu.onclick = ({ target }) => target.closest("#contents a") && menu.hidePopover();
}
