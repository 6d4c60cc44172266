// The site as the host of stage.js.
import { mount } from "../../linreg_course/widget/stage.js";
import { add, addButton } from "./dom.js";
import { inWords } from "./python.js";

function addControl(parent, [name, label, attributes], act) {
  const row = add(parent, "label", { className: attributes.type });
  add(row, "span", { textContent: label });
  const input = add(row, "input", attributes);
  const readout = add(row, "span", { className: "readout", ariaHidden: "true" });
  const property = attributes.type === "range" ? "valueAsNumber" : "checked";
  let wanted = null; // where the reader has put it, until the picture has followed
  input.oninput = () => act({ slide: name, to: (wanted = input[property]) });

  return (view, action) => {
    const [position, words] = view.controls[name];
    if (!action.slide || (action.slide === name && action.to === wanted)) wanted = null;
    if (wanted === null) input[property] = position;
    readout.textContent = words;
    if (words) input.ariaValueText = words;
  };
}

// `answers` gives the learner's code above. The function that is returned draws the explorer anew.
export function addExplorer(element, cell, { drawings, controls, runsAnswers }, ask, answers) {
  const drawing = drawings.narrow && matchMedia("(max-width: 30rem)").matches ? "narrow" : "wide";
  const { fixed, view } = drawings[drawing];
  const form = add(element, "fieldset", { disabled: true, ariaLabel: "Controls" });
  const stage = mount(element, fixed, send);
  const followers = controls.map((control) => addControl(form, control, stage.act));
  const status = add(element, "p", { className: "status" });
  let earlier = [];
  let values = "";

  function show(next, action) {
    for (const follow of followers) follow(next, action);
    stage.show(next, true);
  }

  function arrive(next, action) {
    values = next.values;
    show(next, action);
    if (!form.disabled) return;
    form.disabled = false;
    stage.enable(true);
    status.textContent = "";
  }

  function fail(error) {
    form.disabled = true;
    stage.stop({ numbers: "This picture is not live.", sentence: inWords(error), colour: "grey" });
    status.textContent = "";
    addButton(status, "Try again", open);
  }

  function send(action) {
    ask("act", { cell, drawing, action, earlier, values }).then((next) => arrive(next, action), fail);
  }

  function open() {
    if (runsAnswers) earlier = answers();
    if (!form.disabled) return stage.act({});
    status.textContent = "The controls will work when Python has loaded…";
    send({}); // not through the stage, whose words should stay while Python loads
  }

  show(view, {});
  stage.enable(false);
  return open;
}
