// The engine's wasm comes in parts, which scripts/split-engine.ts cuts. See docs/performance.md.

/** The parts that hold what one family of policies commonly runs, each with a mark of such a policy. */
const MARKS = {
  classic: /[^.]kyverno\.io\/v1\b/,
  cel: /kind\W+\w*Mutating(Admission)?Policy\b/,
  gatekeeper: /\.gatekeeper\.sh\//,
};

export type Family = keyof typeof MARKS;
/** What is not in the core. */
export type Part = Family | "rest";

export const FAMILIES = Object.keys(MARKS) as Family[];
export const PARTS: Part[] = [...FAMILIES, "rest"];

/** A guess, since a wrong one costs only time. */
export function familiesIn(text: string): Family[] {
  return FAMILIES.filter((family) => MARKS[family].test(text));
}

/** Functions call each other by index, so the parts of two builds must never meet. */
export function fileOf(build: string, part: Part | "core"): string {
  return `engine-${build}-${part}.wasm.xz`;
}
