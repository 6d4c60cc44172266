// What every page does: the theme, the menu, and signs on what scrolls sideways.
import { byId } from "./dom.js";
import { keepPlaceWhenSwitching } from "./language.js";
import { bringMenuToLife } from "./menu.js";

const THEME = "linreg-course/theme/1";
const root = document.documentElement;

try {
  root.dataset.theme = localStorage.getItem(THEME) ?? "";
} catch {
  // The system's theme is used.
}

function offerTheme(button) {
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches);
  button.ariaPressed = isDark();
  button.onclick = () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    button.ariaPressed = isDark();
    try {
      localStorage.setItem(THEME, root.dataset.theme);
    } catch {
      // It holds for this page.
    }
  };
}

const widths = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    const part = target.closest(".wide");
    const scrolls = part.scrollWidth > part.clientWidth + 2;
    // The sign changes the part's height, which must not happen while sizes are being reported.
    requestAnimationFrame(() => part.classList.toggle("scrolls", scrolls));
    if (scrolls) part.tabIndex = 0;
    else part.removeAttribute("tabindex");
  }
});

addEventListener("DOMContentLoaded", () => {
  offerTheme(byId("theme"));
  bringMenuToLife();
  keepPlaceWhenSwitching();
  for (const part of document.querySelectorAll(".wide, .wide > *")) widths.observe(part);
});
