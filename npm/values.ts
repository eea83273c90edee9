// The types that model.ts needs, and that are not Mutalab's own in Rust.

/** An integer that a `number` cannot hold exactly is a `bigint`. */
export type Json = null | boolean | number | bigint | string | Json[] | { [key: string]: Json };

export type Manifest = { [key: string]: Json };

/** RFC 6902. */
export type PatchOperation =
  | { op: "add" | "replace" | "test"; path: string; value: Json }
  | { op: "move" | "copy"; path: string; from: string }
  | { op: "remove"; path: string };
