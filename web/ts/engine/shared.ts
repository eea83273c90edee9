// Starts and ends the engine's worker. The embeds of one page share it, and so download the engine once.
//
// A later release takes this one's files off the server. So the page keeps the worker's source and the compiled
// engine, and needs no network to replace a worker.
import file from "wasm/engine.wasm";

/** The bundle of worker.ts, which the build writes in. */
declare const WORKER_SOURCE: string;

/** All frames of one release hold the same object, which outlives the frame that made it. */
interface Engine {
  /** The address of the release's script, which is named by its content and by that of the engine. */
  release: string;
  module?: WebAssembly.Module;
  worker?: Worker;
}

declare global {
  interface Window {
    mutalabEngine?: Engine;
  }
}

const RELEASE = import.meta.url;
const SCRIPT = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

function engineOf(frame: Window | undefined): Engine | undefined {
  try {
    return frame?.mutalabEngine?.release === RELEASE ? frame.mutalabEngine : undefined;
  } catch {
    // The frame is of another site.
    return undefined;
  }
}

const siblings = Array.from({ length: parent.length }, (_, index) => engineOf(parent[index]));
const engine: Engine = siblings.find(Boolean) ?? { release: RELEASE };
window.mutalabEngine = engine;

async function load(): Promise<WebAssembly.Module> {
  engine.module ??= await WebAssembly.compile(await (await fetch(file)).arrayBuffer());
  return engine.module;
}

function start(): Worker {
  const worker = new Worker(SCRIPT, { type: "module" });
  // Open queries must hear of an error first, or they would start a worker again for ever.
  worker.addEventListener("error", () => setTimeout(() => end(worker)));
  // A worker dies with the frame that started it, and the other embeds must learn of that.
  if (parent !== window) addEventListener("pagehide", () => end(worker), { once: true });
  load()
    .then((module) => worker.postMessage(module))
    .catch((error) => {
      console.error(error);
      worker.dispatchEvent(new Event("error"));
    });
  return worker;
}

export function findOrStart(): Worker {
  engine.worker ??= start();
  return engine.worker;
}

export function end(worker: Worker): void {
  worker.terminate();
  if (engine.worker === worker) engine.worker = undefined;
  worker.dispatchEvent(new Event("ended"));
}
