// What an explorer needs from the notebook around it.

// explore/widget.js listens for this event.
export function tellExplorersOfRestarts({ content, sessionContext }) {
  function tell() {
    for (const cell of content.widgets) {
      for (const stage of cell.node.querySelectorAll(".linreg-stage")) stage.dispatchEvent(new Event("kernel-stopped"));
    }
  }
  sessionContext.kernelChanged.connect(tell);
  sessionContext.statusChanged.connect((_, status) => {
    if (["restarting", "autorestarting", "dead"].includes(status)) tell();
  });
}

// To a notebook, plain keys are shortcuts: `d d` or `x` would delete the explorer's cell, and Home would leave it.
export function keepKeysInExplorers() {
  function beforeTheNotebook({ target, key, ctrlKey, metaKey, shiftKey }) {
    const isForNotebook = ctrlKey || metaKey || key === "Escape" || (shiftKey && key === "Enter");
    if (target.closest?.(".linreg-explorer")) target.toggleAttribute("data-lm-suppress-shortcuts", !isForNotebook);
  }
  addEventListener("keydown", beforeTheNotebook, { capture: true });
}
