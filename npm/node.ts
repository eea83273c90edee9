import { initSync } from "mutalab:engine";
import { readFileSync } from "node:fs";

initSync({ module: readFileSync(new URL("engine.wasm", import.meta.url)) });

export * from "./index.js";
