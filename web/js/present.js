// The chapter as slides. They are the page's own sections, shown one at a time, so all in them stays live.
import { byId } from "./dom.js";

const WHOLE = ".linreg-explorer, .output img, .exercise";
const LEAST_SCROLL = 20;
// What has its own use for a key. A ring that was only dragged with the mouse leaves the clicker's keys alone.
const KEPT_BY = {
  PageDown: ".cm-editor, .handle:focus-visible",
  PageUp: ".cm-editor, .handle:focus-visible",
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
    main.tabIndex = 0; // it scrolls now
    show(index);
  }

  function leave() {
    root.classList.remove("presenting");
    main.tabIndex = -1;
    slides[current].scrollIntoView();
    byId("present").focus({ preventScroll: true });
    remember();
  }

  // A clicker has only Page Up and Page Down, so these first scroll through a long slide, and show each picture whole.
  function page(direction) {
    const { top, bottom, height } = main.getBoundingClientRect();
    const overhangs = [...slides[current].querySelectorAll(WHOLE)]
      .map((part) => part.getBoundingClientRect())
      .map((box) => (direction > 0 ? box.bottom - bottom : top - box.top) + 4);
    const before = main.scrollTop;
    main.scrollBy(0, direction * Math.min(0.8 * height, ...overhangs.filter((length) => length > LEAST_SCROLL)));
    if (Math.abs(main.scrollTop - before) < LEAST_SCROLL) show(current + direction);
  }

  const keys = {
    ArrowRight: () => show(current + 1),
    ArrowLeft: () => show(current - 1),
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
      return (target.closest(".exercise")?.querySelector("button") ?? main).focus({ preventScroll: true });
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
