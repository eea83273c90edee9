// Performs one task. Whatever it throws reaches the page as the worker's error.
import { initSync, perform } from "wasm/toolbox";
import { type News, now, type Order } from "./messages";

self.onmessage = ({ data: { module, task } }: MessageEvent<Order>): void => {
  initSync({ module });
  const send = (news: News): void => self.postMessage(news);
  send({ answer: perform(task, now(), (progress) => send({ progress })) });
};
