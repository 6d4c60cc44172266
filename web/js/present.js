// The chapter as slides. They are the page's own sections, shown one at a time, so all in them stays live.
import { byId } from "./dom.js";

const HAS_ITS_OWN_KEYS = "input:not([type=checkbox]), .cm-editor, .handle";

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

  // A clicker has only Page Up and Page Down, so these first scroll through a long slide.
  function page(direction) {
    const before = main.scrollTop;
    main.scrollBy(0, 0.8 * direction * main.clientHeight);
    if (Math.abs(main.scrollTop - before) < 20) show(current + direction);
  }

  const keys = {
    ArrowRight: () => show(current + 1),
    ArrowLeft: () => show(current - 1),
    PageDown: () => page(1),
    PageUp: () => page(-1),
    Escape: leave,
  };
  addEventListener("keydown", (event) => {
    if (!presenting() || !keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target.closest(HAS_ITS_OWN_KEYS)) {
      // Esc hands the keys back to the slides. The editor uses it too, to let Tab out.
      if (event.key === "Escape") main.focus();
    } else if (!(event.key.startsWith("Arrow") && event.target.matches(".scrolls"))) {
      event.preventDefault();
      keys[event.key]();
    }
  });

  byId("present").onclick = () => enter(slides.findIndex((slide) => slide.getBoundingClientRect().bottom > innerHeight / 4));
  byId("previous").onclick = keys.ArrowLeft;
  byId("next").onclick = keys.ArrowRight;
  byId("leave").onclick = leave;

  const linked = () => slides.findIndex((slide) => slide.contains(byId(decodeURIComponent(location.hash.slice(1)))));
  addEventListener("hashchange", () => presenting() && linked() >= 0 && show(linked()));
  if (new URLSearchParams(location.search).has("present")) enter(linked());
}
