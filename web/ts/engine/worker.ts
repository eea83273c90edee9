// Answers queries in turn: by a partial engine at first, and by the whole one once that is needed.
import * as partial from "wasm/partial-engine";
import * as whole from "wasm/whole-engine";
import { download, moduleWith } from "./download";
import { type Ask, type Failure, LOAD_ALL, type Reply } from "./messages";
import { familiesIn, PARTS, type Part } from "./parts";

/** A longer query takes too long to be worth repeating. */
const WARM_UP_CHARACTERS = 20_000;

let engine: typeof whole | undefined;
let lastQuery = "";
/** The work so far. Once a query has failed the engine is not to be trusted, and the page replaces this worker. */
let turn = Promise.resolve<Failure | undefined>(undefined);

const tell = (reply: Reply): void => self.postMessage(reply);
const now = (): string => new Date().toISOString().replace(/\.\d+/, "");

async function start(bindings: typeof whole, parts: Part[]): Promise<typeof whole> {
  await bindings.default({ module_or_path: await moduleWith(parts) });
  return bindings;
}

async function answer({ id, query }: Ask, needsWhole: boolean): Promise<Failure | undefined> {
  try {
    engine = needsWhole ? await start(whole, PARTS) : (engine ?? (await start(partial, familiesIn(query))));
  } catch (error) {
    console.error(error);
    return "unloaded";
  }
  tell({ id, state: "working" });
  try {
    tell({ id, state: "answered", answer: engine.answer(query, now()) });
    lastQuery = query;
  } catch (error) {
    if (engine === whole) {
      console.error(error);
      return "stopped";
    }
    // It called a function that it lacks.
    tell({ id, state: "loading" });
    return answer({ id, query }, true);
  }
}

async function becomeWhole(): Promise<undefined> {
  if (engine === whole) return;
  engine = await start(whole, PARTS);
  // Browsers compile a function at its first call, which would otherwise slow the first edit.
  if (lastQuery && lastQuery.length < WARM_UP_CHARACTERS) engine.answer(lastQuery, now());
}

async function loadAll(): Promise<void> {
  await Promise.all(PARTS.map(download));
  turn = turn.then((failure) => failure ?? becomeWhole()).catch(() => "stopped");
}

self.onmessage = ({ data }: MessageEvent<Ask | typeof LOAD_ALL>): void => {
  // A query that needs what failed to load will say so.
  if (data === LOAD_ALL) return void loadAll().catch(console.warn);
  tell({ id: data.id, state: "loading" });
  turn = turn.then(async (earlier) => {
    const failure = earlier ?? (await answer(data, false));
    if (failure) tell({ id: data.id, state: failure });
    return failure;
  });
};

void download("core");
