// Cuts the worker's wasm into a core, a part for each family of policies, and the rest. See docs/performance.md.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FAMILIES, type Family, fileOf, PARTS, type Part } from "../web/ts/engine/parts";
import { type Usage, usageOfCases } from "./engine-usage";
import { ENGINE, FEATURED, SITE } from "./site";

/**
 * A function comes with a family if it has no more bytes than this for each case of the family that calls it.
 * The first visit shows a classic policy, so that part has the budget to keep.
 */
const BYTES_PER_CASE: Record<Family, number> = { classic: 100, cel: 400, gatekeeper: 200 };
/** Functions as small as this cost less in the core than the wiring that would take them out of it. */
const TINY_BYTES = 16;
const FEATURES = ["bulk-memory", "nontrapping-float-to-int", "reference-types", "multivalue"];
const HEADER_BYTES = 8;
const CODE_SECTION = 10;

const WHOLE = join(ENGINE, "worker_bg.wasm");

function wasmSplit(...options: string[]): void {
  execFileSync("wasm-split", [...FEATURES.map((feature) => `--enable-${feature}`), WHOLE, ...options]);
}

/** The bytes of each function's body. `wasm-opt --func-metrics` would take a minute to say. */
function functionSizes(): number[] {
  const bytes = readFileSync(WHOLE);
  let at = HEADER_BYTES;
  const number = (): number => {
    const byte = bytes.readUInt8(at++);
    return byte < 128 ? byte : byte - 128 + number() * 128;
  };
  const skip = (): number => {
    const size = number();
    at += size;
    return size;
  };
  while (number() !== CODE_SECTION) skip();
  number();
  return Array.from({ length: number() }, skip);
}

function commonFunctions(family: Family, usage: Usage[], sizes: number[]): Set<number> {
  const worth = new Map<number, number>();
  for (const { name, functions } of usage.filter((it) => it.family === family)) {
    const weight = FEATURED.includes(name) ? Number.POSITIVE_INFINITY : BYTES_PER_CASE[family];
    for (const index of functions) worth.set(index, (worth.get(index) ?? 0) + weight);
  }
  return new Set(sizes.flatMap((bytes, index) => (bytes <= (worth.get(index) ?? 0) ? [index] : [])));
}

function homesOfFunctions(): (Part | "core")[] {
  const instrumented = join(ENGINE, "instrumented.wasm");
  wasmSplit("--instrument", "-o", instrumented);
  const [usage, sizes] = [usageOfCases(instrumented, join(ENGINE, "worker.js")), functionSizes()];
  const common = new Map(FAMILIES.map((family) => [family, commonFunctions(family, usage, sizes)]));
  return sizes.map((bytes, index) => {
    const [family, other] = FAMILIES.filter((it) => common.get(it)?.has(index));
    return other || bytes <= TINY_BYTES ? "core" : (family ?? "rest");
  });
}

/** Writes the parts into the site, and gives the name of this build. */
export function splitEngine(): string {
  const homes = homesOfFunctions();
  // Without a name section, binaryen calls each function by its index.
  const sections = PARTS.map((part) => [part, ...homes.flatMap((home, index) => (home === part ? [index] : []))]);
  const manifest = join(ENGINE, "parts.txt");
  writeFileSync(manifest, sections.map((lines) => `${lines.join("\n")}\n`).join("\n"));
  const core = join(ENGINE, "core.wasm");
  wasmSplit("--multi-split", "--manifest", manifest, "--out-prefix", `${ENGINE}/`, "-o", core);

  const build = createHash("sha256").update(readFileSync(WHOLE)).update(homes.join()).digest("hex").slice(0, 12);
  for (const part of ["core", ...PARTS] as const) renameSync(`${ENGINE}/${part}.wasm`, join(SITE, fileOf(build, part)));
  return build;
}
