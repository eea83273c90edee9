// The embeds of one page share a worker, and so download the engine once.
import { LOAD_ALL } from "./messages";

declare global {
  interface Window {
    /** The worker that this frame started, until it is ended. */
    mutalabEngine?: { script: string; worker: Worker };
  }
}

const SCRIPT = new URL("engine-worker.js", document.baseURI).href;

function workerOf(frame: Window | undefined): Worker | undefined {
  try {
    return frame?.mutalabEngine?.script === SCRIPT ? frame.mutalabEngine.worker : undefined;
  } catch {
    // It is a frame of another site.
    return undefined;
  }
}

export function findOrStart(): Worker {
  const frames = [window, ...Array.from({ length: parent.length }, (_, index) => parent[index])];
  const running = frames.map(workerOf).find(Boolean);
  if (running) return running;

  const worker = new Worker(SCRIPT, { type: "module" });
  window.mutalabEngine = { script: SCRIPT, worker };
  worker.addEventListener("ended", () => delete window.mutalabEngine, { once: true });
  // Its script did not load. Open queries hear of it first, or they would start it again for ever.
  worker.addEventListener("error", () => setTimeout(() => end(worker)));
  return worker;
}

export function end(worker: Worker | undefined): void {
  worker?.terminate();
  worker?.dispatchEvent(new Event("ended"));
}

/** Lets the engine's core download while the page's own module does, and the other parts once the user comes to edit. */
export function warmEngine(): void {
  findOrStart();
  addEventListener("focusin", () => findOrStart().postMessage(LOAD_ALL), { once: true });
  if (parent !== window) addEventListener("pagehide", () => end(workerOf(window)));
}
