import { evaluateToJson, exploreToJson, migrateToJson, parseExactly } from "mutalab:engine";
import type { Exploration, Migration, MigrationTarget, Report, Scenario } from "./model.js";

export type * from "./model.js";
export type * from "./values.js";

/** An integer this long may be rounded by `JSON.parse`. */
const LONG_INTEGER = /[:,[]-?\d{16}/;

export interface Options {
  /** Whether to fill in each result's `steps`; on by default. */
  trace?: boolean;
  /** Whether to look for what the API server would do next; on by default. */
  checks?: boolean;
  /** The time for a Scenario that pins none, in RFC 3339. By default the present. */
  now?: string;
}

/** Faults in the texts come back as diagnostics. This function throws only for an argument that is no Scenario. */
export function evaluate(scenario: Scenario, options: Options = {}): Report {
  const { trace = true, checks = true, now = new Date().toISOString() } = options;
  return parsed(evaluateToJson(scenario, trace, checks, now));
}

export interface ExploreOptions {
  /** The same Scenario and seed always give the same answer; 0 by default. */
  seed?: number;
  /** How many inputs to try besides the Scenario's resources. By default that grows with the policies. */
  inputs?: number;
}

/** Searches for inputs that break the policies or, if the Scenario has `compare`, on which the two sets differ. */
export function explore(scenario: Scenario, options: ExploreOptions = {}): Exploration {
  return parsed(exploreToJson(scenario, ...searchSettings(options)));
}

export interface MigrateOptions extends ExploreOptions {
  /** By default a ClusterPolicy or Policy becomes a MutatingPolicy, and a mutator a MutatingAdmissionPolicy. */
  to?: MigrationTarget;
}

/** Rewrites the Scenario's policies, and searches for an input on which a rewrite differs from its original. */
export function migrate(scenario: Scenario, options: MigrateOptions = {}): Migration {
  return parsed(migrateToJson(scenario, options.to, ...searchSettings(options)));
}

function searchSettings({ seed = 0, inputs }: ExploreOptions): [number, number | undefined] {
  for (const [name, value] of Object.entries({ seed, inputs })) {
    if (value !== undefined && value !== value >>> 0) throw new RangeError(`${name} must be a whole number below 2^32`);
  }
  return [seed, inputs];
}

function parsed<T>(json: string): T {
  return LONG_INTEGER.test(json) ? (plain(parseExactly(json)) as T) : JSON.parse(json);
}

function plain(value: unknown): unknown {
  if (value instanceof Map) return Object.fromEntries(Array.from(value, ([key, item]) => [key, plain(item)]));
  if (Array.isArray(value)) return value.map(plain);
  return typeof value === "bigint" && Number.isSafeInteger(Number(value)) ? Number(value) : value;
}
