// The link to another language leads to the same place, since the editions' headings and cells have the same ids.
// It names the one nearest to the middle of the screen, and how far down the screen that is.
import { byId } from "./dom.js";

function aim({ currentTarget: link }) {
  const places = [...document.querySelectorAll("main :is(h2, h3, h4, .lesson, .exercise)[id]")];
  const top = (place) => Math.round(place.getBoundingClientRect().top);
  const distance = (place) => Math.abs(top(place) - innerHeight / 2);
  const [nearest] = scrollY ? places.sort((one, other) => distance(one) - distance(other)) : [];
  link.hash = nearest ? nearest.id : "";
  link.search = nearest ? `at=${top(nearest)}` : "";
}

function arrive() {
  const [at, place] = [new URLSearchParams(location.search).get("at"), byId(location.hash.slice(1))];
  if (!at || !place) return;
  scrollBy({ top: place.getBoundingClientRect().top - Number(at), behavior: "instant" });
  history.replaceState(null, "", location.pathname + location.hash);
}

export function keepPlaceWhenSwitching() {
  for (const link of document.querySelectorAll("a[hreflang]")) {
    for (const event of ["click", "auxclick", "contextmenu"]) link.addEventListener(event, aim);
  }
  addEventListener("load", () => requestAnimationFrame(arrive)); // after the browser's own jump to the place
}
