// The site as the host of stage.js.
import { mount } from "../../linreg_course/widget/stage.js";
import { add, addButton } from "./dom.js";
import { inWords, showWaiting } from "./python.js";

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

// `above` gives the cells above, if the explorer runs the learner's code. A `film` has the views that Play shows,
// for use until Python has arrived. The function that is returned brings the explorer to life, or draws it anew.
export function addExplorer(element, cell, { drawings, controls }, { ask, top, above, film, retry }) {
  const drawing = drawings.narrow && matchMedia("(max-width: 30rem)").matches ? "narrow" : "wide";
  const { fixed, view } = drawings[drawing];
  const stage = mount(element, { ...fixed, backdrops: fixed.backdrops.map((address) => top + address) }, send);
  // The sliders and the buttons are kept together, so that they can stay in view together.
  const bar = element.querySelector(".bar");
  const desk = Object.assign(document.createElement("div"), { className: "controls" });
  bar.replaceWith(desk);
  const form = add(desk, "fieldset", { disabled: true, ariaLabel: "Controls" });
  const followers = controls.map((control) => addControl(form, control, stage.act));
  desk.append(bar);
  const status = add(desk, "p", { className: "status" });
  let cells = [];
  let values = "";
  let frame = 0;

  const request = (action) => ask("act", { cell, drawing, action, above: cells, values });

  function show(next, action) {
    values = next.values;
    for (const follow of followers) follow(next, action);
    stage.show(next, true);
  }

  function fail(error) {
    form.disabled = true;
    stage.stop({ numbers: "This picture is not live.", sentence: inWords(error), colour: "grey" });
    status.textContent = "";
    addButton(status, "Try again", retry);
  }

  function send(action) {
    if (!form.disabled) return request(action).then((next) => show(next, action), fail);
    frame = action.play === "again" ? 0 : Math.min(frame + 1, film.length - 1);
    queueMicrotask(() => show(film[frame], action));
  }

  function open() {
    if (above) cells = above();
    if (!form.disabled) return stage.act({});
    showWaiting(status);
    if (film) bar.inert = false;
    const asked = values;
    // Not through the stage, whose words should stay while Python loads.
    request({}).then((next) => {
      if (values === asked) show(next, {}); // unless the film has moved on
      form.disabled = false;
      stage.enable(true);
      status.textContent = "";
    }, fail);
  }

  show(view, {});
  stage.enable(false);
  return open;
}
