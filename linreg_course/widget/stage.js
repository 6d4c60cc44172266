// A scene's picture on a page, with the pointer and the keys. It knows no particular scene, and no particular host.
// `send` takes an action to scenes/stage.py, and `show` takes the view that comes back.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const KEYS = "Arrow keys move it, further with Shift. Page Up and Page Down choose another point.";
const MS_PER_PLAYED_STEP = 450;
const MS_BEFORE_BUSY = 1000;
const BUSY = { numbers: "Python is busy.", sentence: "The picture will follow when the running cell ends.", colour: "grey" };
const POINTS_PER_EM = 10.5;

function add(parent, tag, className, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }, properties));
}

function addPanel(parent, { size, left, top, width, height }, src) {
  const ems = size[0] / POINTS_PER_EM;
  const panel = add(parent, "div", "panel");
  // Panels shrink to 70% at most. After that, they stack.
  panel.style.cssText = `flex: ${ems} 1 ${0.7 * ems}em; max-width: ${ems}em; --shape: ${size[0] / size[1]}`;
  add(panel, "img", "", { src, alt: "", draggable: false });
  // In a shadow root, new marks are not matched against the page's thousands of style rules.
  const marks = add(panel, "div", "marks", { ariaHidden: "true" }).attachShadow({ mode: "open" });
  const axes = add(panel, "div", "axes");
  const [across, down] = size.map((length) => 100 / length);
  axes.style.cssText = `left: ${left * across}%; top: ${top * down}%; width: ${width * across}%; height: ${height * down}%`;
  return { marks, axes };
}

// Marks that have not changed stay in place, so that the browser does not paint them again.
function showMarks(marks, svg) {
  const next = Object.assign(document.createElement("template"), { innerHTML: svg }).content;
  if (!marks.firstChild) return marks.append(next);
  const layers = marks.querySelectorAll("svg > svg");
  next.querySelectorAll("svg > svg").forEach((layer, i) => {
    const [before, after] = [[...layers[i].children], [...layer.children]];
    if (before.length !== after.length) layers[i].replaceChildren(...after);
    else after.forEach((path, j) => path.isEqualNode(before[j]) || before[j].replaceWith(path));
  });
}

function focusRing(axes) {
  axes.querySelector('[tabindex="0"]')?.focus({ preventScroll: true, focusVisible: false });
}

export function mount(element, fixed, send) {
  const root = add(element, "div", "linreg-stage");
  const bar = add(root, "div", "bar");
  const card = add(root, "div", "card", { role: "group", ariaLabel: fixed.description });
  const row = add(card, "div", "panels");
  const panels = fixed.panels.map((box, i) => addPanel(row, box, fixed.backdrops[i]));
  const legend = add(card, "div", "legend");
  for (const [label, swatch] of fixed.legend) add(legend, "span", "", { innerHTML: swatch }).append(label);
  add(card, "div", "keys", { textContent: KEYS });
  const reading = add(root, "div", "reading mathjax_ignore", { role: "status" });
  const [numbers, sentence] = ["b", "div"].map((tag) => add(reading, tag, "").appendChild(new Text()));

  let view, player, overdue;
  let inFlight = false;
  let pending = []; // actions that wait for the one in flight
  const handles = [];

  function act(action) {
    const last = pending.at(-1);
    const goesOn = action.drag ? last?.drag : action.slide && action.slide === last?.slide;
    if (goesOn) pending.pop(); // only the latest place matters
    if (inFlight) return pending.push(action);
    inFlight = true;
    overdue = setTimeout(say, MS_BEFORE_BUSY, BUSY);
    send(action);
  }

  function play(on) {
    clearInterval(player);
    player = on ? setInterval(() => inFlight || act({ play: "on" }), MS_PER_PLAYED_STEP) : null;
    playButton.textContent = on ? "Pause" : "Play";
  }

  const button = (textContent, onclick) => add(bar, "button", "", { type: "button", textContent, onclick });
  let pausedAt = null;
  const playButton = fixed.playable && button("Play", () => {
    // It goes on from a pause, unless something has been changed since.
    if (!player && (view.ended || pausedAt !== view.marks.join())) act({ play: "again" });
    pausedAt = view.marks.join();
    play(!player);
  });
  const buttons = fixed.buttons.map((label) => button(label, () => act({ button: label })));
  add(bar, "span", "invitation", { textContent: fixed.invitation });

  panels.forEach(({ axes }, panel) => {
    const { clickable } = fixed.panels[panel];
    axes.classList.toggle("clickable", clickable);
    let offset = null; // from the pointer to what it holds, so that nothing jumps when it is grabbed

    function place({ clientX, clientY }) {
      const { left, bottom, width, height } = axes.getBoundingClientRect();
      return [(clientX - left) / width, (bottom - clientY) / height];
    }

    // Handles may overlap, and the one on top need not be the nearest.
    function nearest(at) {
      const distance = ([own, u, v]) =>
        own === panel ? Math.hypot((u - at[0]) * axes.clientWidth, (v - at[1]) * axes.clientHeight) : Infinity;
      const distances = view.handles.map(distance);
      return distances.indexOf(Math.min(...distances));
    }

    // The keys must come here too, or a Backspace meant for a point would edit the code that had the cursor.
    function click(at) {
      focusRing(axes);
      act({ click: at, panel });
    }

    axes.onpointerdown = (event) => {
      if (event.button || !event.isPrimary) return;
      const at = place(event);
      if (event.target !== axes) {
        const index = nearest(at);
        // A finger drags only a ring, so that a swipe over the other points can scroll. A tap gives one the ring.
        if (event.pointerType === "touch" && event.target.tabIndex) return;
        offset = [view.handles[index][1] - at[0], view.handles[index][2] - at[1]];
        handles[index].focus({ preventScroll: true, focusVisible: false });
        act({ grab: index });
      } else if (clickable && event.pointerType !== "touch") {
        offset = [0, 0];
        click(at);
      } else return;
      event.preventDefault();
      axes.setPointerCapture(event.pointerId);
    };
    axes.onpointermove = (event) => offset && act({ drag: place(event).map((share, i) => share + offset[i]) });
    axes.onpointerup = (event) => {
      // A finger on the background may be scrolling, so its click counts only when it lifts.
      if (!offset && event.pointerType === "touch") {
        if (event.target !== axes) act({ grab: nearest(place(event)) });
        else if (clickable) click(place(event));
      }
      offset = null;
    };
    axes.onpointercancel = () => (offset = null);
  });

  function onKey(event) {
    const index = handles.indexOf(event.target);
    const turn = { PageDown: 1, PageUp: -1 }[event.key];
    if (event.key in ARROWS) act({ key: index, by: ARROWS[event.key].map((k) => (event.shiftKey ? 5 * k : k)) });
    else if (event.key === "Delete" || event.key === "Backspace") act({ remove: index });
    else if (turn) {
      const next = (index + turn + handles.length) % handles.length;
      handles[next].focus();
      act({ grab: next });
    } else return;
    event.preventDefault();
    event.stopPropagation(); // the page has its own uses for these keys
  }

  // The elements last from frame to frame, so that they keep the focus.
  function showHandles() {
    const focused = handles.find((each) => each === document.activeElement);
    const axes = focused?.parentElement;
    for (const spare of handles.splice(view.handles.length)) spare.remove();
    view.handles.forEach(([panel, u, v, ring, label], i) => {
      handles[i] ??= add(panels[panel].axes, "div", "handle", {
        role: "application",
        ariaRoleDescription: "Movable point",
        ariaDescription: KEYS,
        onkeydown: onKey,
      });
      if (handles[i].shown === (handles[i].shown = String(view.handles[i]))) return;
      Object.assign(handles[i], { ariaLabel: label, tabIndex: ring ? 0 : -1 });
      handles[i].style.cssText = `left: ${100 * u}%; top: ${100 * (1 - v)}%`;
    });
    // Adding or removing a point passes the ring to another.
    if (focused && !pending.length && (!focused.isConnected || focused.tabIndex)) focusRing(axes);
  }

  function say(words) {
    numbers.data = words.numbers;
    sentence.data = words.sentence;
    reading.style.borderColor = words.colour;
  }

  function enable(on) {
    for (const part of [bar, ...panels.map(({ axes }) => axes)]) part.inert = !on;
  }

  return {
    // `answer` says whether this view answers the action in flight, as opposed to a slider.
    show(next, answer) {
      panels.forEach(({ marks }, i) => next.marks[i] === view?.marks[i] || showMarks(marks, next.marks[i]));
      view = next;
      showHandles();
      say(view.reading);
      buttons.forEach((each, i) => (each.ariaDisabled = String(!view.usable[i])));
      if (answer) {
        inFlight = false;
        clearTimeout(overdue);
      }
      if (answer && pending.length) act(pending.shift());
      if (view.ended && player && !inFlight) play(false);
    },

    act,
    enable,

    stop(words) {
      if (player) play(false);
      clearTimeout(overdue);
      pending = [];
      inFlight = false;
      enable(false);
      say(words);
    },
  };
}
