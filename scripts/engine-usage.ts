// Runs the case files on the engine's wasm, and notes which of its functions each one calls.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { transformSync } from "esbuild";
import { parse } from "yaml";
import { type Family, familiesIn } from "../web/ts/engine/parts";

const FOLDERS = ["static/examples", "tests/cases"];
const HASH_BYTES = 8;

export interface Usage {
  name: string;
  family: Family;
  /** Indexes among the functions that the module defines. */
  functions: number[];
}

interface Bindings {
  initSync(source: { module: WebAssembly.Module }): {
    memory: WebAssembly.Memory;
    __wbindgen_malloc(bytes: number, alignment: number): number;
    __write_profile(address: number, bytes: number): number;
  };
  answer(query: string, now: string): string;
}

/** `instrumented` is what `wasm-split --instrument` writes, and `script` its bindings. Cases of several families are left out. */
export function usageOfCases(instrumented: string, script: string): Usage[] {
  const module = new WebAssembly.Module(readFileSync(instrumented));
  // Each case gets an instance of its own, as a visit does.
  const options = { format: "iife", globalName: "bindings", define: { "import.meta.url": '""' } } as const;
  const bind = new Function(`${transformSync(readFileSync(script), options).code}return bindings`) as () => Bindings;

  return FOLDERS.flatMap(caseFiles).flatMap((file) => {
    const { scenario } = parse(readFileSync(file, "utf8"));
    const query = JSON.stringify({ Show: { scenario, changes: [], resource: 0, step: null, scratch: "" } });
    const [family, other] = familiesIn(query);
    if (!family || other) return [];
    return [{ name: basename(file, ".yaml"), family, functions: functionsCalled(bind(), module, query) }];
  });
}

function caseFiles(folder: string): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names.filter((name) => name.endsWith(".yaml")).map((name) => join(folder, name));
}

function functionsCalled(bindings: Bindings, module: WebAssembly.Module, query: string): number[] {
  const engine = bindings.initSync({ module });
  bindings.answer(query, "2026-01-01T00:00:00Z");
  const bytes = engine.__write_profile(0, 0);
  const address = engine.__wbindgen_malloc(bytes, 4);
  engine.__write_profile(address, bytes);
  // After the module's hash comes, for each function, the time of its first call or zero.
  const times = new Uint32Array(engine.memory.buffer, address + HASH_BYTES, (bytes - HASH_BYTES) / 4);
  return [...times.keys()].filter((index) => times[index]);
}
