// Puts a query to the engine's worker, and replaces a worker that hangs or stops.
import type { Ask, Reply } from "./messages";
import { end, findOrStart } from "./shared";

const KEPT = "Your text is kept; edit it to try again.";

/** The engine refuses costly input long before this. Many resources each take their time, so it grows with the text. */
function patienceSeconds(query: string): number {
  return 15 + Math.floor(query.length / 100_000);
}

/** Gives the answer, or rejects with a sentence that says why there is none. */
export function askEngine(query: string): Promise<string> {
  const [worker, listening] = [findOrStart(), new AbortController()];
  const ask: Ask = { id: Math.random(), query };
  const seconds = patienceSeconds(query);
  let timer = 0;

  return new Promise((resolve, reject) => {
    const close = (): void => {
      clearTimeout(timer);
      listening.abort();
    };
    const fail = (sentence: string): void => {
      close();
      end(worker);
      reject(`${sentence}. ${KEPT}`);
    };
    const watch = (): void => {
      timer = setTimeout(
        () => fail(`The engine gave no answer in ${seconds} seconds, and was restarted`),
        seconds * 1000,
      );
    };
    const receive = (reply: Reply): void => {
      clearTimeout(timer);
      if (reply.state === "working") watch();
      if (reply.state === "stopped") fail("The engine stopped, and was restarted");
      if (reply.state === "unloaded") fail("The engine could not be loaded");
      if (reply.state !== "answered") return;
      close();
      resolve(reply.answer);
    };
    // An engine that did not load gives a plain Event.
    const onError = (event: Event): void => receive({ id: ask.id, state: "message" in event ? "stopped" : "unloaded" });
    // Another embed ended the worker, or left the page with it.
    const askAgain = (): void => {
      close();
      // The timers of a frame that is leaving never fire, so it starts no worker for the others to adopt.
      setTimeout(() => resolve(askEngine(query)));
    };

    const { signal } = listening;
    worker.addEventListener("message", ({ data }) => data.id === ask.id && receive(data), { signal });
    worker.addEventListener("error", onError, { signal });
    worker.addEventListener("ended", askAgain, { signal });
    watch();
    worker.postMessage(ask);
  });
}
