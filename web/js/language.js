// The link to another language leads to the same place: the editions' headings and cells have the same ids.
export function keepPlaceWhenSwitching() {
  function aim({ currentTarget: link }) {
    const top = document.querySelector("header").offsetHeight;
    const places = [...document.querySelectorAll("main :is(h2, h3, h4, .lesson, .exercise)[id]")];
    const distance = (place) => Math.abs(place.getBoundingClientRect().top - top);
    const [nearest] = places.sort((one, other) => distance(one) - distance(other));
    link.hash = nearest && distance(nearest) < scrollY ? nearest.id : "";
  }
  for (const link of document.querySelectorAll("a[hreflang]")) {
    for (const event of ["click", "auxclick", "contextmenu"]) link.addEventListener(event, aim);
  }
}
