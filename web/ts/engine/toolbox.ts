// Loads the toolbox, and runs each of its tasks in a worker of its own.
import file from "wasm/toolbox.wasm";
import { soon } from "../browser";
import type { News, Order } from "./messages";

/** The bundle of toolbox-worker.ts, which the build writes in. */
declare const TOOLBOX_SOURCE: string;

const SCRIPT = URL.createObjectURL(new Blob([TOOLBOX_SOURCE], { type: "text/javascript" }));

let loading: Promise<WebAssembly.Module | undefined> | undefined;

/** After a failure, the next call tries again. */
function load(): Promise<WebAssembly.Module | undefined> {
  loading ??= fetch(file)
    .then(async (response) => WebAssembly.compile(await response.arrayBuffer()))
    .catch((error) => {
      console.warn(error);
      loading = undefined;
      return undefined;
    });
  return loading;
}

export function keepToolbox(): void {
  soon(load);
}

export class TaskWorker {
  private readonly worker = new Worker(SCRIPT, { type: "module" });

  /** Gives the answer, or rejects with a clause that says why there is none. */
  async perform(task: string, progress: (json: string) => void): Promise<string> {
    const module = await load();
    return new Promise((resolve, reject) => {
      if (!module) return reject("a part of the engine could not be loaded");
      this.worker.onmessage = ({ data }: MessageEvent<News>) =>
        "answer" in data ? resolve(data.answer) : progress(data.progress);
      this.worker.onerror = () => reject("the engine stopped");
      this.worker.postMessage({ module, task } satisfies Order);
    });
  }

  end(): void {
    this.worker.terminate();
  }
}
