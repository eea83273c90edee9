// Cuts the worker's wasm into a core, a part for each family of policies, and the rest. See docs/performance.md.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FAMILIES, type Family, fileOf, PARTS, type Part } from "../web/ts/engine/parts";
import { type Bytes, bodiesOf, emptied, withBodies } from "../web/ts/engine/wasm-code";
import { type Usage, usageOfCases } from "./engine-usage";
import { ENGINE, FEATURED, SITE } from "./site";

/**
 * A function comes with a family if it has no more bytes than this for each case of the family that calls it.
 * CEL's part is the largest, and has the budget to keep.
 */
const BYTES_PER_CASE: Record<Family, number> = { classic: 600, cel: 300, gatekeeper: 1000 };
/** Functions as small as this go in the core, since they cost next to nothing. */
const TINY_BYTES = 40;
/** Wasm has no alignment for `pb` to use. The decoder takes as much memory as `dict`. */
const XZ_OPTIONS = ["--lzma2=preset=9e,pb=0,dict=2MiB", "--check=crc32", "--threads=1"];

/** A body of three bytes: no locals, `unreachable`, `end`. */
const TRAP = Uint8Array.of(3, 0, 0x00, 0x0b);
/** A body of no bytes. */
const ABSENT = Uint8Array.of(0);

function commonFunctions(family: Family, usage: Usage[], bodies: Bytes[]): Set<number> {
  const worth = new Map<number, number>();
  for (const { name, functions } of usage.filter((it) => it.family === family)) {
    const weight = FEATURED.includes(name) ? Number.POSITIVE_INFINITY : BYTES_PER_CASE[family];
    for (const index of functions) worth.set(index, (worth.get(index) ?? 0) + weight);
  }
  return new Set(bodies.flatMap(({ length }, index) => (length <= (worth.get(index) ?? 0) ? [index] : [])));
}

function homesOf(bodies: Bytes[], usage: Usage[]): (Part | "core")[] {
  const common = new Map(FAMILIES.map((family) => [family, commonFunctions(family, usage, bodies)]));
  return bodies.map(({ length }, index) => {
    const [family, other] = FAMILIES.filter((it) => common.get(it)?.has(index));
    return other || length <= TINY_BYTES ? "core" : (family ?? "rest");
  });
}

/** Writes the parts into the site, and gives the name of this build. */
export function splitEngine(): string {
  const wasm = readFileSync(join(ENGINE, "worker_bg.wasm"));
  const bodies = bodiesOf(wasm);
  const homes = homesOf(bodies, usageOfCases(wasm, join(ENGINE, "worker.js")));
  const build = createHash("sha256").update(wasm).update(homes.join()).digest("hex").slice(0, 12);
  for (const part of ["core", ...PARTS] as const) {
    const [frame, elsewhere] = part === "core" ? [wasm, TRAP] : [emptied(wasm), ABSENT];
    const held = bodies.map((body, index) => (homes[index] === part ? body : elsewhere));
    const packed = execFileSync("xz", XZ_OPTIONS, { input: withBodies(frame, held) });
    writeFileSync(join(SITE, fileOf(build, part)), packed);
  }
  return build;
}
