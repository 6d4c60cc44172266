// Times pictures from inside the page, so that no figure includes a round trip to Playwright.
window.stopwatch = {
  bytes: 0, // received from kernels, with all of the protocol's wrapping
  pressed: 0,
  work: 0,
  lastPaint: 0,
  unpainted: 0,

  // A message posted from an animation frame arrives once that frame has been laid out and painted. Gives how long that took.
  painted: () =>
    new Promise((done) =>
      requestAnimationFrame(() => {
        const channel = new MessageChannel();
        const start = performance.now();
        channel.port1.onmessage = () => done(performance.now() - start);
        channel.port2.postMessage(null);
      }),
    ),

  // Note when this output shows a change, other than to its sliders.
  watch(output) {
    const inside = ({ target }, selector) => (target.closest ? target : target.parentElement)?.closest(selector);
    this.observer?.disconnect();
    this.observer = new MutationObserver(async (all) => {
      const changes = all.filter((change) => !inside(change, ".widget-slider"));
      if (!changes.length) return;
      const changed = performance.now();
      this.unpainted++;
      const added = changes.flatMap((change) => [...change.addedNodes]);
      const images = added.flatMap((node) => [...(node.querySelectorAll?.("img") ?? [])]);
      await Promise.allSettled(images.map((image) => image.decode()));
      const painting = await this.painted();
      this.lastPaint = performance.now();
      this.work = changed - this.pressed + painting;
      this.unpainted--;
    });
    this.observer.observe(output, { subtree: true, childList: true, characterData: true, attributes: true });
  },

  // Since the last key press or pointer move: milliseconds until its last change was painted, the bytes received,
  // and those milliseconds without the wait for the screen's next refresh.
  async response() {
    const kernel = window.jupyterapp?.shell.currentWidget.sessionContext.session.kernel ?? { status: "idle" };
    for (;;) {
      const last = this.lastPaint;
      const finished = kernel.status === "idle" && !this.unpainted && performance.now() - last > 50;
      if (last > this.pressed && finished) return [last - this.pressed, this.bytes, this.work];
      if (performance.now() - this.pressed > 60_000) throw new Error("The picture did not change.");
      await new Promise((done) => setTimeout(done, 25));
    }
  },

  // Move 20 notches to and fro, waiting for each picture so that ipywidgets merges no two moves.
  async sweep(knob, moves) {
    for (let move = 0; move < moves; move++) {
      const before = this.lastPaint;
      knob.dispatchEvent(new KeyboardEvent("keydown", { key: move % 40 < 20 ? "ArrowLeft" : "ArrowRight" }));
      while (this.lastPaint === before) await this.painted();
    }
  },

  quiet: (element, milliseconds = 400) =>
    new Promise((done) => {
      const finish = () => done(observer.disconnect());
      let timer = setTimeout(finish, milliseconds);
      const observer = new MutationObserver(() => {
        clearTimeout(timer);
        timer = setTimeout(finish, milliseconds);
      });
      observer.observe(element, { subtree: true, childList: true });
    }),
};

for (const type of ["keydown", "pointermove"]) {
  addEventListener(type, (event) => Object.assign(stopwatch, { pressed: event.timeStamp, bytes: 0 }), true);
}

window.WebSocket = class extends WebSocket {
  constructor(...options) {
    super(...options);
    this.addEventListener("message", ({ data }) => (stopwatch.bytes += data.byteLength ?? data.length));
  }
};
