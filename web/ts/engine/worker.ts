// Answers queries in turn, once the page has sent the engine.
import start, { answer } from "wasm/engine";
import { type Ask, type Failure, now, type Reply } from "./messages";

const tell = (reply: Reply): void => self.postMessage(reply);

let receiveEngine: (module: WebAssembly.Module) => void;
/** The work so far. Once a query has failed the engine is not to be trusted, and the page replaces this worker. */
let turn = new Promise<WebAssembly.Module>((resolve) => {
  receiveEngine = resolve;
})
  .then((module) => start({ module_or_path: module }))
  .then(() => undefined, failWith("unloaded"));

function failWith(failure: Failure): (error: unknown) => Failure {
  return (error) => {
    console.error(error);
    return failure;
  };
}

function work({ id, query }: Ask): undefined {
  tell({ id, state: "working" });
  tell({ id, state: "answered", answer: answer(query, now()) });
}

self.onmessage = ({ data }: MessageEvent<Ask | WebAssembly.Module>): void => {
  if (!("query" in data)) return void receiveEngine(data);
  tell({ id: data.id, state: "waiting" });
  turn = turn.then((failure) => failure ?? work(data)).catch(failWith("stopped"));
  void turn.then((failure) => failure && tell({ id: data.id, state: failure }));
};
