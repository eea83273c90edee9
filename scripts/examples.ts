// Writes each example's Scenario as JSON, and the gallery's index, so that the page needs no YAML reader.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parse } from "yaml";
import { SITE, TASKS } from "./site";

const SOURCE = "static/examples";
const DIALECTS = {
  "Kyverno classic": /\bkyverno\.io\/v1\nkind: (Cluster)?Policy\b|k8s_kyverno_io_/,
  "Kyverno CEL": /\bkind: (Namespaced)?(Mutating|Validating)Policy\b/,
  Kubernetes: /\bkind: (Mutating|Validating)AdmissionPolicy\b/,
  Gatekeeper: /\bmutations\.gatekeeper\.sh\//,
  Terraform: /^(data|resource) "/m,
};

const PLACES = Object.entries(TASKS).flatMap(([task, starts]) => starts.map((start) => ({ task, start })));

function rank(name: string): number {
  return PLACES.findIndex(({ start }) => name.startsWith(start));
}

/** Terraform names a kind inside its block's type, in snake case. */
function kindsIn(policies: string): string {
  const found = policies.matchAll(/^kind: (\w+)|"k8s_\w+?_io_(\w+)_v\d/gm);
  return [...new Set(Array.from(found, ([, kind, type]) => kind ?? type?.replaceAll("_", "")))].join(" ");
}

const out = join(SITE, "examples");
const names = readdirSync(SOURCE).map((file) => basename(file, ".yaml"));
names.sort().sort((a, b) => rank(a) - rank(b));
mkdirSync(out, { recursive: true });
const index = names.map((name) => {
  const { scenario, expect } = parse(readFileSync(join(SOURCE, `${name}.yaml`), "utf8"));
  writeFileSync(join(out, `${name}.json`), JSON.stringify(scenario));
  const policies = `${scenario.policies}\n${scenario.compare ?? ""}`;
  const dialects = Object.entries(DIALECTS).flatMap(([dialect, mark]) => (mark.test(policies) ? [dialect] : []));
  const { title, description } = scenario;
  const task = PLACES[rank(name)]?.task;
  return { name, task, title, description, dialects, findings: expect.findings ?? [], kinds: kindsIn(policies) };
});
writeFileSync(join(out, "index.json"), JSON.stringify(index));
