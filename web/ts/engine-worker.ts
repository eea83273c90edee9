// Answers each query with one message. An empty query asks only whether the engine has loaded.
import load, { answer } from "wasm/worker";
import type { Ask, Reply } from "./engine-messages";

const loaded = load();

self.onmessage = async ({ data: { id, query } }: MessageEvent<Ask>): Promise<void> => {
  const reply: Reply = { id };
  try {
    await loaded;
    reply.answer = query && answer(query, new Date().toISOString().replace(/\.\d+/, ""));
  } catch (error) {
    console.error(error);
  }
  self.postMessage(reply);
};
