import { evaluateToJson, parseExactly } from "mutalab:engine";
import type { Report } from "./report.js";
import type { Scenario } from "./scenario.js";

export type * from "./report.js";
export type * from "./scenario.js";

/** `JSON.parse` may round one of these. */
const LONG_INTEGER = /[:,[]-?\d{16}/;

export interface Options {
  /** Fill in each result's `steps`. On by default. */
  trace?: boolean;
  /** Look for what the API server would do next. On by default. */
  checks?: boolean;
  /** The time for a Scenario that pins none, in RFC 3339. By default the present. */
  now?: string;
}

/** Faults in the texts come back as diagnostics. It throws only for an argument that is no Scenario. */
export function evaluate(scenario: Scenario, options: Options = {}): Report {
  const { trace = true, checks = true, now = new Date().toISOString() } = options;
  const json = evaluateToJson(scenario, trace, checks, now);
  return LONG_INTEGER.test(json) ? (plain(parseExactly(json)) as Report) : JSON.parse(json);
}

function plain(value: unknown): unknown {
  if (value instanceof Map) return Object.fromEntries(Array.from(value, ([key, item]) => [key, plain(item)]));
  if (Array.isArray(value)) return value.map(plain);
  return typeof value === "bigint" && Number.isSafeInteger(Number(value)) ? Number(value) : value;
}
