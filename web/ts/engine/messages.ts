export interface Ask {
  id: number;
  query: string;
}

/** The user is about to edit, and may need any part of the engine. */
export const LOAD_ALL = "load all";

export type Failure = "stopped" | "unloaded";

/** A query is `loading` while it waits for a download, then `working`, and ends in one of the others. */
export type Reply =
  { id: number; state: "loading" | "working" | Failure } | { id: number; state: "answered"; answer: string };
