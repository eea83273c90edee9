export interface Ask {
  id: number;
  query: string;
}

/** Without an answer, the engine failed on that query. */
export interface Reply {
  id: number;
  answer?: string;
}
