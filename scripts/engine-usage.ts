// Runs the case files on the engine's wasm, and notes which of its functions each one calls.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { transformSync } from "esbuild";
import { parse } from "yaml";
import { type Family, familiesIn } from "../web/ts/engine/parts";
import { type Bytes, bodiesOf, number, Reader, sized, withBodies } from "../web/ts/engine/wasm-code";
import { caseFiles, OWN_CASES } from "./cases";

/** Where each function has a byte that says that it was called: at the far end of the stack. */
const MARKS_ADDRESS = 1024;
const [I32_CONST, I32_STORE8] = [0x41, 0x3a];

export interface Usage {
  name: string;
  family: Family;
  /** Indexes among the functions that the module defines. */
  functions: number[];
}

interface Bindings {
  initSync(source: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
  answer(query: string, now: string): string;
}

/** `script` holds the module's bindings. Cases of several families are left out. */
export function usageOfCases(wasm: Bytes, script: string): Usage[] {
  const bodies = bodiesOf(wasm);
  const module = new WebAssembly.Module(withBodies(wasm, bodies.map(marking)));
  // Each case gets an instance of its own, as a visit does.
  const options = { format: "iife", globalName: "bindings", define: { "import.meta.url": '""' } } as const;
  const bind = new Function(`${transformSync(readFileSync(script), options).code}return bindings`) as () => Bindings;

  return OWN_CASES.flatMap(caseFiles).flatMap((file) => {
    const { scenario } = parse(readFileSync(file, "utf8"));
    const query = JSON.stringify({ Show: { scenario, changes: [], resource: 0, step: null, scratch: "" } });
    const [family, other] = familiesIn(query);
    if (!family || other) return [];
    const bindings = bind();
    const { memory } = bindings.initSync({ module });
    bindings.answer(query, "2026-01-01T00:00:00Z");
    const marks = new Uint8Array(memory.buffer, MARKS_ADDRESS, bodies.length);
    return [{ name: basename(file, ".yaml"), family, functions: [...marks.keys()].filter((index) => marks[index]) }];
  });
}

/** The body, which now sets its mark before anything else. */
function marking(body: Bytes, index: number): Bytes {
  const reader = new Reader(body);
  reader.number();
  const start = reader.at;
  // Its locals come first, as pairs of a count and a type.
  for (let left = 2 * reader.number(); left > 0; left--) reader.number();
  const store = Uint8Array.of(I32_CONST, ...number(MARKS_ADDRESS + index), I32_CONST, 1, I32_STORE8, 0, 0);
  return sized([body.subarray(start, reader.at), store, body.subarray(reader.at)]);
}
