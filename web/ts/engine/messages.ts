export interface Ask {
  id: number;
  query: string;
}

export type Failure = "stopped" | "unloaded";

/** A query is `waiting` until the engine has loaded, then `working`, and ends in one of the others. */
export type Reply =
  { id: number; state: "waiting" | "working" | Failure } | { id: number; state: "answered"; answer: string };

/** The one message that a toolbox's worker gets. */
export interface Order {
  module: WebAssembly.Module;
  task: string;
}

/** What that worker sends: any number of reports, and then the answer. */
export type News = { progress: string } | { answer: string };

/** The present, in RFC 3339. */
export const now = (): string => new Date().toISOString().replace(/\.\d+/, "");
