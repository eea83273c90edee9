// Performs one task. Whatever it throws reaches the page as the worker's error.
import { initSync, perform } from "wasm/toolbox";
import { now, type Order } from "./messages";

self.onmessage = ({ data: { module, task } }: MessageEvent<Order>): void => {
  initSync({ module });
  self.postMessage(perform(task, now()));
};
