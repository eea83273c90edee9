import init from "mutalab:engine";

await init({ module_or_path: new URL("engine.wasm", import.meta.url) });

export * from "./index.js";
