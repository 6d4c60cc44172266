import { say } from "./language.js";

// JupyterLab gives matplotlib's pictures no description, so a lesson keeps one in its cell's metadata.
export function describePictures({ content }) {
  function describe() {
    for (const picture of content.node.querySelectorAll(".jp-RenderedImage img:not([alt])")) {
      const alt = content.widgets.find((cell) => cell.node.contains(picture))?.model.getMetadata("alt");
      if (alt) picture.alt = [say(content.model, "With the lesson's own code, the picture is this."), alt].join(" ");
    }
  }
  new MutationObserver(describe).observe(content.node, { childList: true, subtree: true });
  describe();
}
