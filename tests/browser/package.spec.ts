import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { expect, test } from "@playwright/test";
import { parse } from "yaml";
import { caseFiles, OWN_CASES } from "../../scripts/cases";
import { CLI } from "./support/cli";
import { serve } from "./support/server";

let project: string;
let evaluate: typeof import("../../npm/index").evaluate;
let explore: typeof import("../../npm/index").explore;
let migrate: typeof import("../../npm/index").migrate;

const scenarioOf = (file: string) => parse(readFileSync(file, "utf8"), { intAsBigInt: true }).scenario;
const starter = scenarioOf("static/examples/first-mutation.yaml");

const everyCase = [...OWN_CASES, ...(process.env.MUTALAB_CORPUS?.split(delimiter) ?? [])].flatMap(caseFiles);

/** As JSON, with each BigInt as its digits and then `suffix`. */
function print(value: unknown, suffix = "") {
  const text = JSON.stringify(value, (_, item) => (typeof item === "bigint" ? { $digits: `${item}` } : item));
  return text.replace(/\{"\$digits":"(-?\d+)"\}/g, `$1${suffix}`);
}

/** Validators see a `creationTimestamp`, which shows in the trace, so both runs must have the same clock. */
function atOneTime(scenario) {
  const mocks = typeof scenario.mocks === "string" ? parse(scenario.mocks, { intAsBigInt: true }) : scenario.mocks;
  return { ...scenario, mocks: { now: "2026-06-01T00:00:00Z", ...mocks } };
}

function evaluateNatively(scenario: unknown) {
  const options = { input: print(scenario), encoding: "utf8", maxBuffer: 2 ** 28 } as const;
  // In indented JSON, only a number ends a line with a digit.
  const text = spawnSync(CLI, ["eval", "-", "--output", "json"], options).stdout;
  return JSON.parse(text.replace(/(?<= )(-?\d{16,})(?=,?$)/gm, '{"$$digits":"$1"}'), (_, item) => {
    if (!item?.$digits) return item;
    return Number.isSafeInteger(Number(item.$digits)) ? Number(item.$digits) : BigInt(item.$digits);
  });
}

test.beforeAll(async () => {
  const { version } = JSON.parse(readFileSync("build/npm/package.json", "utf8"));
  project = mkdtempSync(join(tmpdir(), "mutalab-"));
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  execFileSync("npm", ["install", "--offline", resolve(`build/mutalab-${version}.tgz`)], { cwd: project });
  writeFileSync(join(project, "user.mjs"), 'export * from "mutalab";');
  ({ evaluate, explore, migrate } = await import(pathToFileURL(join(project, "user.mjs")).href));
});

test.afterAll(() => rmSync(project, { recursive: true }));

test("gives the CLI's Report on every case", () => {
  test.setTimeout(0);
  for (const file of everyCase) {
    const scenario = atOneTime(scenarioOf(file));
    const native = evaluateNatively(scenario);
    const report = evaluate(scenario);
    if (!isDeepStrictEqual(report, native)) expect.soft(report, file).toStrictEqual(native);
  }
});

test("explores as the CLI does", () => {
  const { policies } = starter;
  const options = { input: policies, encoding: "utf8" } as const;
  const native = spawnSync(CLI, ["explore", "-p", "-", "--seed", "7", "--inputs", "60", "-o", "json"], options).stdout;
  const exploration = explore({ policies }, { seed: 7, inputs: 60 });
  expect(exploration.tried).toBe(60);
  expect(exploration).toStrictEqual(JSON.parse(native));
  expect(() => explore({ policies }, { inputs: -1 })).toThrow(RangeError);
});

test("migrates as the CLI does", () => {
  const { policies } = scenarioOf("tests/migrations/autogen.yaml");
  const line = ["migrate", "-p", "-", "--to", "admission-policy", "--inputs", "30", "-o", "json"];
  const native = spawnSync(CLI, line, { input: policies, encoding: "utf8" }).stdout;
  const migration = migrate({ policies }, { to: "admission-policy", inputs: 30 });
  expect(migration.yaml).toContain("kind: MutatingAdmissionPolicyBinding");
  expect(migration).toStrictEqual(JSON.parse(native));
});

test("has types that describe every case's Report", () => {
  const reports = everyCase.map((file) => `check(${print(evaluate(scenarioOf(file)), "n")}); // ${file}`);
  const source = [
    'import { evaluate, type Report } from "mutalab";',
    "declare function check(report: Report): void;",
    'check(evaluate({ policies: "", request: { operation: "UPDATE" } }, { trace: false }));',
    "// @ts-expect-error\nevaluate({ policy: '' });",
    ...reports,
  ];
  writeFileSync(join(project, "user.ts"), source.join("\n"));
  const options = ["--noEmit", "--strict", "--module", "nodenext", "user.ts"];
  const tsc = spawnSync(resolve("node_modules/.bin/tsc"), options, { cwd: project, encoding: "utf8" });
  expect([tsc.status, tsc.stdout.slice(0, 2000)]).toEqual([0, ""]);
});

test("keeps big integers and awkward keys", () => {
  const resources =
    "{apiVersion: example.com/v1, kind: Counter, metadata: {name: c}, spec: {big: 9007199254740993, small: 7, __proto__: {a: 1}}}";
  const { spec } = evaluate({ resources }).results[0].object;
  expect(Object.entries(spec)).toEqual([
    ["big", 9007199254740993n],
    ["small", 7],
    ["__proto__", { a: 1 }],
  ]);
});

test("throws for what is no Scenario, and goes on working", () => {
  expect(() => evaluate({ policy: "" })).toThrow(/unknown field `policy`/);
  expect(evaluate({ policies: "a: [" }).diagnostics[0].code).toBe("syntax");
  expect(evaluate(starter, { trace: false }).results[0]).toMatchObject({ outcome: "mutated", steps: [] });
});

test("has a command that needs nothing but Node", () => {
  writeFileSync(join(project, "policy.yaml"), starter.policies);
  const command = [join(project, "node_modules/.bin/mutalab"), "apply", "-p", "policy.yaml"];
  const options = { cwd: project, env: { PATH: "" }, input: starter.resources, encoding: "utf8" } as const;
  const apply = (...more: string[]) => spawnSync(process.execPath, [...command, ...more], options);
  expect(apply()).toMatchObject({ status: 0, stdout: expect.stringContaining("team: payments") });
  expect([apply("--fail-on", "changed").status, apply("-r", "missing.yaml").status]).toEqual([1, 2]);
  expect(execFileSync("npx", ["--no", "--", "mutalab", "--version"], { cwd: project }).toString()).toMatch(/^mutalab /);
});

test("runs in a browser", async ({ page }) => {
  writeFileSync(join(project, "index.html"), "<!doctype html>");
  const site = await serve(project);
  await page.goto(site.url);
  const run = `import("./node_modules/mutalab/browser.js").then((it) => it.evaluate(${print(starter)}))`;
  expect(await page.evaluate(run)).toEqual(evaluate(starter));
  site.close();
});
