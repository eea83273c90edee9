import { resolve } from "node:path";

/** `make test` builds it before the browser tests. */
export const CLI = resolve(process.env.CARGO_TARGET_DIR ?? "target", "debug/mutalab");
