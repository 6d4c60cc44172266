export const byId = (id) => document.getElementById(id);

export function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

export const addButton = (parent, textContent, onclick) => add(parent, "button", { type: "button", textContent, onclick });

// A notice stays in view until it is closed.
function addNotice(textContent, className) {
  const notice = add(byId("warnings"), "p", { textContent, className });
  addButton(notice, "Close", () => (notice.hidden = true));
}

// Each warning is shown once.
export function warn(text) {
  if (!byId("warnings").textContent.includes(text)) addNotice(text, "warning");
}

// News takes the place of older news.
export function tell(text, className = "news") {
  byId("warnings").querySelector(".news")?.remove();
  addNotice(text, className);
}
