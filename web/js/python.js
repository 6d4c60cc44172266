// Requests to the worker, one at a time. Code that does not end is stopped by ending the worker.
// A request with no answer fails with the reason as its message: "start", "time", "stop" or "crash".
import { add } from "./dom.js";

const MOST_SECONDS = 20;
let shareLoaded = 0;

function showShare(share) {
  shareLoaded = share;
  for (const bar of document.querySelectorAll("progress.loading")) bar.value = share;
}

export function showWaiting(status) {
  status.textContent = shareLoaded < 1 ? "Loading Python " : "Waiting for Python…";
  if (shareLoaded < 1) add(status, "progress", { className: "loading", value: shareLoaded, ariaLabel: "Loading Python" });
}

export function connect({ worker: script, python }) {
  const files = structuredClone(python);
  for (const file of Object.values(files)) file.address = new URL(file.address, location).href;
  let worker, giveUp;
  let queue = Promise.resolve();

  function exchange(message, failure) {
    return new Promise((resolve, reject) => {
      giveUp = (why, cause) => {
        if (worker) worker.onerror = worker.onmessage = null; // its last words must not answer the next request
        worker?.terminate();
        worker = null;
        showShare(0);
        reject(new Error(why, { cause }));
      };
      try {
        worker ??= new Worker(script, { type: "module" });
      } catch (error) {
        return giveUp(failure, error);
      }
      worker.onerror = (event) => giveUp(failure, event.message);
      worker.onmessage = ({ data }) => {
        if (data.share) showShare(data.share);
        else if (data.error) giveUp(failure, data.error);
        else resolve(JSON.parse(data.result));
      };
      worker.postMessage(message);
    });
  }

  async function send(request, onStart) {
    if (!worker) await exchange(files, "start").then(() => showShare(1));
    const reply = exchange(JSON.stringify(request), "crash");
    const timer = setTimeout(giveUp, 1000 * MOST_SECONDS, "time");
    onStart?.(() => giveUp("stop"));
    return reply.finally(() => clearTimeout(timer));
  }

  // `onStart` is called when Python begins this request, with a function that stops it.
  return function ask(call, parameters, onStart) {
    const reply = queue.then(() => send([call, parameters], onStart));
    queue = reply.catch((error) => error.cause && console.warn(error.cause));
    return reply;
  };
}

export function inWords({ message }) {
  if (location.protocol === "file:") {
    return "A browser runs Python only for a page from a web server. See “The site”, in the menu.";
  }
  return {
    start: "Python could not be loaded. Check your connection, and try again. If it still fails, update your browser.",
    time: `Your code was stopped, because it was still running after ${MOST_SECONDS} seconds. Look for a loop that never ends.`,
    stop: "You stopped your code. If it would never have finished, look for a loop whose condition stays true.",
    crash: "Python stopped suddenly, perhaps for lack of memory. Nothing is lost, and you can try again.",
  }[message];
}
