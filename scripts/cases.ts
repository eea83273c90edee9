// Finds the case files, for the tests and the benchmarks.
import { readdirSync } from "node:fs";
import { join } from "node:path";

export const OWN_CASES = ["static/examples", "tests/cases"];

export function caseFiles(folder: string): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".yaml"));
  return names.sort().map((name) => join(folder, name));
}
