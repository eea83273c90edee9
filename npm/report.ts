import type { Json, Operation } from "./scenario.js";

export interface Report {
  /** About the inputs as text. */
  diagnostics: Diagnostic[];
  /** The dialects found among the policies, in the order that they run. */
  dialects?: string[];
  /** The Scenario asks for the engines alone, so the results are not a cluster's. */
  engineOnly?: boolean;
  /** Ways to turn what was given into something that runs. */
  offers?: { kind: string; message: string; fixes: Fix[] }[];
  /** One for each resource. */
  results: Result[];
}

export type Severity = "error" | "warning" | "note";
export type Outcome = "mutated" | "unchanged" | "failed";
export type Input = "policies" | "compare" | "resources" | "oldObject" | "cluster" | "request" | "mocks" | "setup";
export type Manifest = { [key: string]: Json };

/** Lines and columns count from 1, in characters; the end is exclusive. */
export interface Span {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface Diagnostic extends Span {
  severity: Severity;
  code: "syntax" | "invalid" | "unsupported" | "limit" | "hint";
  input: Input;
  message: string;
  fixes?: Fix[];
}

/** RFC 6902. */
export type PatchOperation =
  | { op: "add" | "replace" | "test"; path: string; value: Json }
  | { op: "move" | "copy"; path: string; from: string }
  | { op: "remove"; path: string };

export interface Result {
  /** What the policies do to the request. What the server does next is told by findings. */
  outcome: Outcome;
  verdict: Verdict;
  operation: Operation;
  /** After the policies, or before them if the request is denied. It lacks the server's hidden changes. */
  object: Manifest;
  /** From the object before the policies to `object`. */
  patch: PatchOperation[];
  /** The object had upstream not crashed, or the installation not stopped a policy. */
  intended?: Manifest;
  /** Every mutate-existing target selected, changed or not. */
  targets: Target[];
  /** A call that nothing answered has no status. */
  calls: { method: string; url: string; body: Json; status?: number }[];
  findings: Finding[];
  /** With the trace on: the object that the first step starts from. */
  submitted?: Manifest;
  /** With the trace on: the object that `patch` starts from, where that is not `submitted`. */
  original?: Manifest;
  steps: Step[];
  /** The time, if a policy read the clock. */
  clock?: string;
  /** What the Scenario's `compare` policies make of the same request. */
  comparison?: Pick<Result, "outcome" | "verdict" | "object" | "targets" | "patch"> & { same: boolean };
}

/** One line that answers "what happens?". Names and values stand in backticks. */
export interface Verdict {
  tone: "success" | "neutral" | "caution" | "failure";
  text: string;
}

export interface Target {
  original: Manifest;
  /** The subresource that it is written through, if any. */
  subResource?: string;
  object: Manifest;
  patch: PatchOperation[];
}

export type FindingCode =
  | "upstream-bug"
  | "schema"
  | "immutable"
  | "incomplete"
  | "pruned"
  | "breaks-updates"
  | "not-idempotent"
  | "order-dependent"
  | "filtered"
  | "permission"
  | "exceptions-off"
  | "target-denied"
  | "version-note"
  | "unchecked"
  | "hint";

export interface Finding {
  code: FindingCode;
  severity: Severity;
  message: string;
  /** Where in the object, as in `spec.containers[0].image`. */
  path?: string;
  /** The index of the target that it is about; absent for the resource itself. */
  target?: number;
  /** The id of the step that caused it. */
  step?: number;
  /** Where in the policies. */
  span?: Span;
  /** The difference that shows it, from the result's object. */
  patch?: PatchOperation[];
  /** The upstream report. */
  link?: string;
  versions?: string;
  workaround?: string;
  fixes?: Fix[];
}

/** Replaying a step means replaying its children in order, and then its own patch. */
export interface Step {
  id: number;
  kind: "server" | "round" | "webhook" | "pass" | "policy" | "binding" | "rule" | "mutation" | "foreach" | "iteration" | "target";
  name: string;
  status: "applied" | "unchanged" | "unmatched" | "skipped" | "failed" | "unsupported";
  span?: Span;
  /** Why it did nothing, or failed. */
  reason?: string;
  /** What the reason comes to, where the status alone does not tell. */
  reasonCode?: "other-kind" | "undone";
  /** The part of the policy that the reason is about. */
  cause?: Span;
  /** YAML that the user did not write, such as a generated rule. */
  detail?: string;
  target?: number;
  /** The server's own work, which the result leaves out. */
  hidden?: boolean;
  patch?: PatchOperation[];
  /** What its variables, conditions and sub-expressions came to. */
  values?: { span: Span; value: string; failed?: boolean; random?: boolean }[];
  steps?: Step[];
}

export interface Fix {
  title: string;
  /** Spans refer to the text before any of these is applied. */
  edits: (
    | { edit: "replace"; input: Input; span: Span; text: string }
    | { edit: "rewrite" | "append"; input: Input; text: string }
    | { edit: "merge"; input: Input; fields: Json }
  )[];
}
