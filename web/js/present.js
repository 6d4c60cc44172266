// The chapter as slides. They are the page's own sections, shown one at a time, so all in them stays live.
import { byId } from "./dom.js";
import { hideWork } from "./store.js";

const WHOLE = ":scope > *, .linreg-explorer, .picture, .exercise";
const LEAST_SCROLL = 8;
// What has its own use for a key. Page Up and Page Down are a clicker's, and always turn the slides.
const KEPT_BY = {
  PageDown: ":not(*)",
  PageUp: ":not(*)",
  " ": ".cm-editor, button, input, summary",
  Escape: ".cm-editor",
  other: ".cm-editor, .handle, [type=range], .scrolls",
};

export function offerSlides() {
  const slides = [...document.querySelectorAll(".slide")];
  const [root, main] = [document.documentElement, byId("content")];
  const presenting = () => root.classList.contains("presenting");
  let current = 0;

  function remember() {
    const heading = slides[current].querySelector("[id]")?.id ?? "";
    history.replaceState(null, "", `${location.pathname}${presenting() ? "?present" : ""}#${heading}`);
  }

  function show(index) {
    current = Math.max(0, Math.min(index, slides.length - 1));
    slides.forEach((slide, i) => slide.classList.toggle("current", i === current));
    byId("place").textContent = `${current + 1} / ${slides.length}`;
    main.scrollTop = 0;
    if (!byId("slides").contains(document.activeElement)) main.focus();
    remember();
  }

  function enter(index) {
    root.classList.add("presenting");
    // A class should see none of the teacher's own answers, nor any help that was left open.
    hideWork(true);
    for (const help of main.querySelectorAll(".help")) help.replaceChildren();
    for (const answer of main.querySelectorAll(".answer")) answer.open = false;
    main.tabIndex = 0; // it scrolls now
    show(index);
  }

  function leave() {
    root.classList.remove("presenting");
    hideWork(false);
    main.tabIndex = -1;
    slides[current].scrollIntoView();
    byId("present").focus({ preventScroll: true });
    remember();
  }

  // It first goes through a long slide, a screen at a time. What the edge has cut starts the next screen, if it fits on one.
  function page(direction) {
    const { top, bottom, height } = main.getBoundingClientRect();
    const ahead = (box) => (direction > 0 ? [box.top - top, box.bottom - top] : [bottom - box.bottom, bottom - box.top]);
    if (ahead(slides[current].getBoundingClientRect())[1] < height + LEAST_SCROLL) {
      return slides[current + direction] && show(current + direction);
    }
    const parts = [...slides[current].querySelectorAll(WHOLE)].map((part) => ahead(part.getBoundingClientRect()));
    const cut = parts.filter(([near, far]) => near < height && far > height + 1 && far - near < height - 2 * LEAST_SCROLL);
    main.scrollBy(0, direction * (cut.length ? Math.min(...cut.map(([near]) => near)) - LEAST_SCROLL : 0.85 * height));
    if (main.contains(document.activeElement)) main.focus({ preventScroll: true }); // or typing would scroll back
  }

  const keys = {
    ArrowRight: () => page(1),
    ArrowLeft: () => page(-1),
    ArrowDown: () => page(1),
    ArrowUp: () => page(-1),
    Home: () => show(0),
    End: () => show(Infinity),
    PageDown: () => page(1),
    PageUp: () => page(-1),
    " ": () => page(1),
    Escape: leave,
  };

  function onKey(event) {
    const { key, target } = event;
    if (!presenting() || !keys[key] || event.altKey || event.ctrlKey || event.metaKey) return;
    if (key === "Escape" && target.closest(".cm-editor, .handle, input")) {
      // This hands the keys back to the slides.
      return (target.closest(".exercise, .source")?.querySelector("button") ?? main).focus({ preventScroll: true });
    }
    if (target.closest(KEPT_BY[key] ?? KEPT_BY.other)) return;
    event.preventDefault();
    event.stopPropagation();
    keys[key]();
  }
  addEventListener("keydown", onKey, { capture: true });
  main.addEventListener("toggle", ({ target }) => presenting() && target.scrollIntoView({ block: "nearest" }), true);

  byId("present").onclick = () => enter(slides.findIndex((slide) => slide.getBoundingClientRect().bottom > innerHeight / 4));
  byId("previous").onclick = keys.ArrowLeft;
  byId("next").onclick = keys.ArrowRight;
  byId("leave").onclick = leave;

  const linked = () => slides.findIndex((slide) => slide.contains(byId(decodeURIComponent(location.hash.slice(1)))));
  addEventListener("hashchange", () => presenting() && linked() >= 0 && show(linked()));
  if (new URLSearchParams(location.search).has("present")) enter(linked());
}
