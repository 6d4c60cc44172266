// The place under a cell where its run is waited for, can be stopped, and shows its outputs.
import { add, addButton } from "./dom.js";
import { inWords, showWaiting } from "./python.js";

const MS_BEFORE_STOP = 1000;
export const NOT_KEPT = "Your saved work here is hidden while you present. It comes back when you leave, in place of this.";

export const bringIntoView = (element) => element.scrollIntoView({ block: "nearest" });

// `buttons` gets the focus back from the Stop button.
export function addRunner(parent, buttons) {
  const result = add(parent, "div", { className: "result", role: "status" });
  const [place, status] = [add(result, "div"), add(result, "p", { className: "status" })];
  let running = false;
  let shown;

  return {
    element: result,

    // `work` takes the `seed` and the `onStart` for its requests, and gives the outputs. `keep` takes the result.
    async run(work, keep) {
      if (running) return;
      running = true;
      let timer, stopButton, done, trouble;
      const [seed] = crypto.getRandomValues(new Uint32Array(1));
      function onStart(stop) {
        clearTimeout(timer);
        status.textContent = "Running… ";
        timer = setTimeout(() => bringIntoView((stopButton = addButton(status, "Stop", stop))), MS_BEFORE_STOP);
      }
      result.classList.add("waiting");
      showWaiting(status);
      try {
        done = await work({ seed, onStart });
      } catch (error) {
        const failure = { output_type: "error", ename: "Stopped", evalue: "", traceback: [inWords(error)] };
        if (error.message === "start") trouble = inWords(error);
        else done = { outputs: [failure], stopped: true };
      }
      clearTimeout(timer);
      if (stopButton === document.activeElement) buttons.firstChild.focus();
      running = false;
      status.textContent = trouble ?? "";
      if (done) keep({ ...done, seed });
      result.classList.remove("waiting");
      bringIntoView(result);
    },

    // Only the checker makes HTML, and it escapes what it quotes. All that the learner's code prints stays text.
    show(outputs, words) {
      if (!running) status.textContent = words;
      if (shown === (shown = JSON.stringify(outputs))) return;
      place.replaceChildren();
      for (const { data, text, traceback } of outputs) {
        if (data) add(place, "div", { innerHTML: data["text/html"] });
        else add(place, "pre", { textContent: text ?? traceback.join("\n"), className: text ? "" : "error" });
      }
    },
  };
}
