// Loads the toolbox, and runs each of its tasks in a worker of its own.
import file from "wasm/toolbox.wasm";
import { soon } from "../browser";
import type { News, Order } from "./messages";

/** The bundle of toolbox-worker.ts, which the build writes in. */
declare const TOOLBOX_SOURCE: string;

const SCRIPT = URL.createObjectURL(new Blob([TOOLBOX_SOURCE], { type: "text/javascript" }));

let fetching: Promise<Blob> | undefined;
let compiling: Promise<WebAssembly.Module> | undefined;

/** After a failure, the next call of `download` or `load` tries again. */
function forget(error: unknown): undefined {
  console.warn(error);
  fetching = compiling = undefined;
}

function download(): Promise<Blob> {
  fetching ??= fetch(file).then((response) => response.blob());
  return fetching;
}

function load(): Promise<WebAssembly.Module | undefined> {
  compiling ??= download().then(async (blob) => WebAssembly.compile(await blob.arrayBuffer()));
  return compiling.catch(forget);
}

/** The toolbox is compiled only for its first task, since compiling it now would slow the user's first keys. */
export function keepToolbox(): void {
  soon(() => download().catch(forget));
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
