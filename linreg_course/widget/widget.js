// JupyterLab as the host of stage.js, whose text comes just before this in the module.
/* global mount */

const NEEDS_RUNNING = {
  numbers: "This explorer has stopped, because Python was restarted or shut down.",
  sentence: "To bring it back, choose Run → Run All Cells.",
  colour: "grey",
};

// ipywidgets leaves a slider's knob without a name, and has it speak its position: −2 for a rate of 0.01.
function nameKnobs(explorer) {
  for (const slider of explorer.querySelectorAll(".widget-slider")) {
    const [knob, label, readout] = [".noUi-handle", ".widget-label", ".widget-readout"].map((part) =>
      slider.querySelector(part),
    );
    if (!knob || knob.ariaLabel) continue;
    const speak = () => knob.ariaValueText === readout.textContent || (knob.ariaValueText = readout.textContent);
    knob.ariaLabel = label.textContent;
    // A ladder's readout would take typed text, and then ignore it.
    if (slider.matches(".ladder")) readout.contentEditable = false;
    else Object.assign(readout, { role: "textbox", ariaLabel: label.textContent });
    speak();
    new MutationObserver(speak).observe(slider, { subtree: true, childList: true, attributeFilter: ["aria-valuetext"] });

    // Told to follow a drag to 2.3, a slider would report 2.3000000000000003 back, and undo the drag's next move.
    const { noUiSlider } = knob.closest(".noUi-target");
    const { from, to } = noUiSlider.options.format;
    noUiSlider.updateOptions({ format: { from, to: (value) => Number(to(value).toFixed(10)) } }, false);
  }
}

export default {
  render({ model, el }) {
    const stage = mount(el, model.get("fixed"), (action) => model.send(action));
    let answered;
    function show() {
      const view = JSON.parse(model.get("view"));
      stage.show(view, view.answered !== answered);
      answered = view.answered;
    }
    show();
    model.on("change:view", show);

    function stop() {
      stage.stop(NEEDS_RUNNING);
      const sliders = el.closest(".linreg-explorer")?.firstElementChild;
      if (sliders) sliders.inert = true;
    }
    // The course's JupyterLab plugin sends this event.
    el.querySelector(".linreg-stage").addEventListener("kernel-stopped", stop);

    // The sliders are this widget's neighbours, and can be found once it has a place on the page.
    const placed = new ResizeObserver(() => nameKnobs(el.closest(".linreg-explorer") ?? el));
    placed.observe(el);

    return () => {
      stage.stop(NEEDS_RUNNING);
      placed.disconnect();
    };
  },
};
