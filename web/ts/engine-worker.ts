// Answers each query with one message. An empty query asks only whether the engine has loaded.
import load, { answer } from "wasm/worker";

const loaded = load();

self.onmessage = async ({ data }: MessageEvent<string>): Promise<void> => {
  try {
    await loaded;
    self.postMessage(data && answer(data, new Date().toISOString().replace(/\.\d+/, "")));
  } catch (error) {
    // A rejected promise would not reach the page, which restarts the worker on an error.
    reportError(error);
  }
};
