export const byId = (id) => document.getElementById(id);

export function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

export const addButton = (parent, textContent, onclick) => add(parent, "button", { type: "button", textContent, onclick });

// Each warning is shown once, and stays in view.
export function warn(textContent) {
  const warnings = byId("warnings");
  if (warnings.textContent.includes(textContent)) return;
  const warning = add(warnings, "p", { textContent });
  addButton(warning, "Close", () => (warning.hidden = true));
}
