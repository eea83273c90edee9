// Answers queries in turn, and loads the parts of the engine that they need.
import * as spare from "wasm/spare-worker";
import * as first from "wasm/worker";
import { Instance } from "./instance";
import { type Ask, type Failure, LOAD_ALL, type Reply } from "./messages";
import { familiesIn, PARTS, type Part } from "./parts";

let engine = new Instance(first);
/** The queries so far. Once one has failed the engine is not to be trusted, and the page replaces this worker. */
let turn = Promise.resolve<Failure | undefined>(undefined);

const tell = (reply: Reply): void => self.postMessage(reply);

async function answer({ id, query }: Ask, parts: Part[]): Promise<Failure | undefined> {
  try {
    await engine.load(parts);
  } catch (error) {
    console.error(error);
    return "unloaded";
  }
  tell({ id, state: "working" });
  try {
    const now = new Date().toISOString().replace(/\.\d+/, "");
    tell({ id, state: "answered", answer: engine.bindings.answer(query, now) });
  } catch (error) {
    if (engine.isWhole) {
      console.error(error);
      return "stopped";
    }
    // A call into a missing part traps, and leaves the instance's memory in any state.
    engine = new Instance(spare);
    tell({ id, state: "loading" });
    return answer({ id, query }, PARTS);
  }
}

self.onmessage = ({ data }: MessageEvent<Ask | typeof LOAD_ALL>): void => {
  // A query that needs what failed to load will say so.
  if (data === LOAD_ALL) return void engine.load(PARTS).catch(console.warn);
  tell({ id: data.id, state: "loading" });
  turn = turn.then(async (earlier) => {
    const failure = earlier ?? (await answer(data, familiesIn(data.query)));
    if (failure) tell({ id: data.id, state: failure });
    return failure;
  });
};
