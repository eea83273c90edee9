// The line to the engine's worker. The embeds of one page share a worker, and so download the engine once.
import type { Ask, Reply } from "./engine-messages";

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

function findOrStart(): Worker {
  const frames = [window, ...Array.from({ length: parent.length }, (_, index) => parent[index])];
  const running = frames.map(workerOf).find(Boolean);
  if (running) return running;

  const worker = new Worker(SCRIPT, { type: "module" });
  window.mutalabEngine = { script: SCRIPT, worker };
  worker.addEventListener("ended", () => delete window.mutalabEngine, { once: true });
  // Its script did not load. The lines hear of it first, or they would start it again for ever.
  worker.addEventListener("error", () => setTimeout(() => end(worker)));
  return worker;
}

function end(worker: Worker | undefined): void {
  worker?.terminate();
  worker?.dispatchEvent(new Event("ended"));
}

/** Stands in for a `Worker` of its own that takes one query at a time. */
class Line extends EventTarget {
  private worker?: Worker;
  private listening = new AbortController();
  private open?: Ask;

  postMessage(query: string): void {
    this.open = { id: Math.random(), query };
    this.worker ??= this.connect();
    this.worker.postMessage(this.open);
  }

  terminate(): void {
    this.listening.abort();
    end(this.worker);
  }

  private connect(): Worker {
    const worker = findOrStart();
    this.listening = new AbortController();
    const { signal } = this.listening;
    worker.addEventListener("message", ({ data }) => this.receive(data), { signal });
    worker.addEventListener("error", () => this.open && this.receive({ id: this.open.id }), { signal });
    worker.addEventListener("ended", () => this.reconnect(), { signal });
    return worker;
  }

  private receive({ id, answer }: Reply): void {
    if (id !== this.open?.id) return;
    this.open = undefined;
    this.dispatchEvent(answer === undefined ? new Event("error") : new MessageEvent("message", { data: answer }));
  }

  /** Another embed ended the worker, or left the page with it. */
  private reconnect(): void {
    this.listening.abort();
    this.worker = undefined;
    if (this.open) this.postMessage(this.open.query);
  }
}

/** Lets the engine download while the page's own module does. */
export function warmEngine(): void {
  findOrStart();
  if (parent !== window) addEventListener("pagehide", () => end(workerOf(window)));
}

export function startWorker(): Line {
  return new Line();
}
