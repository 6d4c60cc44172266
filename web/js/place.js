// Where the reader last was, for the front page's Continue. The 1 in the key is the format.
const PLACE = "linreg-course/place/1";

export function keepPlace(page, section) {
  try {
    localStorage.setItem(PLACE, JSON.stringify({ page, section }));
  } catch {
    // The front page then offers the start.
  }
}

export function lastPlace() {
  try {
    return JSON.parse(localStorage.getItem(PLACE));
  } catch {
    return null;
  }
}
