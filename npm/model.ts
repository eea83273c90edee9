// `make types` generates this file from the Rust types in engine/layers/model.
import type { Json, Manifest, PatchOperation } from "./values.js";

export type Call = { method: string, url: string, body: Json,
/**
 * The HTTP status, which is absent when nothing answered.
 */
status?: number, };

export type Comparison = {
/**
 * The version of Kubernetes that gave the second result, if the setup has `compareKubernetes`.
 */
kubernetes?: string,
/**
 * The cluster admits or refuses both results, what it stores is equal, and both answers are complete.
 */
same: boolean, relation: Relation,
/**
 * The relation as a sentence, with no full stop.
 */
text: string,
/**
 * What differs between two results that are the same.
 */
note?: string, outcome: Outcome, verdict: Verdict, object: Manifest, targets: Array<Target>,
/**
 * The second set's findings. Their spans are places in `compare`.
 */
findings: Array<Finding>,
/**
 * For a workload that the second set admits: the result for its first Pod, with no trace.
 */
pod?: Result,
/**
 * The patch from the first set's object to the second's.
 */
patch: PatchOperation[], };

export type Counterexample = { kind: CounterexampleKind,
/**
 * Names and values stand in backticks.
 */
message: string,
/**
 * The text that `span` is in: `policies` or `compare`.
 */
input: Input,
/**
 * The part of a policy to blame.
 */
span?: Span,
/**
 * It has one resource, and its result shows the fault.
 */
scenario: Scenario, };

export type CounterexampleKind = "differs" | "denies" | "refused" | "not-idempotent" | "breaks-updates";

/**
 * One part of a policy, and the ways that inputs took it.
 */
export type Coverage = {
/**
 * `policies` or `compare`.
 */
input: Input, kind: CoverageKind, name: string, span: Span,
/**
 * On some input the rule or loop changed something, or the condition, anchor or branch held.
 */
taken: boolean,
/**
 * On some input it did not.
 */
notTaken: boolean, };

export type CoverageKind = "rule" | "loop" | "condition" | "anchor" | "test" | "branch";

export type Diagnostic = { severity: Severity, code: DiagnosticCode, input: Input, message: string, fixes?: Array<Fix>, line: number, column: number, endLine: number, endColumn: number, };

export type DiagnosticCode = "syntax" | "invalid" | "unsupported" | "limit" | "hint" | "deprecated";

export type Edit = { "edit": "replace", input: Input, span: Span, text: string, } | { "edit": "rewrite", input: Input, text: string, } | { "edit": "append", input: Input, text: string, } | { "edit": "merge", input: Input, fields: Json, };

export type Exploration = {
/**
 * The number of distinct inputs that were tried. A cluster without the policies would accept each.
 */
tried: number,
/**
 * Of those, the number on which a policy changed something or failed, with a complete result.
 */
acted: number,
/**
 * Of those tried, the number with an incomplete result. They count for nothing else.
 */
undecided: number, coverage: Array<Coverage>,
/**
 * One for each distinct cause, each as small as the search could make it.
 */
counterexamples: Array<Counterexample>,
/**
 * What the search made up, or could not vary or know. Each is a clause.
 */
gaps: Array<string>,
/**
 * Messages about the inputs as text. After an error nothing is tried.
 */
diagnostics: Array<Diagnostic>, };

export type Finding = { code: FindingCode, severity: Severity,
/**
 * Names and values stand in backticks.
 */
message: string,
/**
 * The place in the object, as in `spec.containers[0].image`.
 */
path?: string,
/**
 * The index of the target that the finding is about; absent for the resource itself.
 */
target?: number,
/**
 * The id of the step that caused the finding.
 */
step?: number,
/**
 * The place in the policies.
 */
span?: Span,
/**
 * The difference that shows the finding, as a patch of the result's object.
 */
patch?: PatchOperation[],
/**
 * The address of the upstream report.
 */
link?: string,
/**
 * The releases that are affected.
 */
versions?: string, workaround?: string, fixes?: Array<Fix>,
/**
 * Whether it repeats a diagnostic, so that a view which shows those can leave it out.
 */
echo?: boolean, };

export type FindingCode = "upstream-bug" | "schema" | "immutable" | "denied" | "target-denied" | "incomplete" | "disowned" | "warned" | "pruned" | "breaks-updates" | "not-idempotent" | "order-dependent" | "filtered" | "permission" | "exceptions-off" | "audited" | "version-note" | "unchecked" | "hint";

export type Fix = {
/**
 * The label of the button that applies the fix.
 */
title: string,
/**
 * Spans refer to the text before any of these edits is applied.
 */
edits: Array<Edit>, };

export type HttpMock = { method?: string, url?: string, status?: number, body?: Json, };

/**
 * One of the Scenario's texts.
 */
export type Input = "policies" | "compare" | "resources" | "oldObject" | "cluster" | "request" | "mocks" | "setup";

export type KyvernoSetup = {
/**
 * PolicyExceptions count, in every namespace.
 */
exceptions?: boolean, permissions?: Permissions, };

export type Migration = {
/**
 * Every rule was translated with its meaning, and no search found a difference.
 */
succeeded: boolean,
/**
 * What replaces the policies: the new ones, and whatever of the old ones stays. It is empty if they have an error.
 */
yaml: string,
/**
 * Messages about the policies, at their lines. An error names what is not translated, or may differ.
 */
notes: Array<Diagnostic>,
/**
 * One comparison for each policy. If there are several and all agree, a last one compares them together.
 */
checks: Array<MigrationCheck>, };

/**
 * The search for a difference between policies and their rewrite.
 */
export type MigrationCheck = {
/**
 * The policy's name, or "" for all of them together.
 */
name: string,
/**
 * The texts that were compared. The spans of `exploration` are places in these.
 */
policies: string, compare: string, exploration: Exploration, };

/**
 * The kind of policy that a rewrite is made of.
 */
export type MigrationTarget = "mutating-policy" | "admission-policy";

/**
 * Answers for everything that a policy would fetch from outside.
 */
export type Mocks = {
/**
 * The time, in RFC 3339.
 */
now?: string,
/**
 * Pinned Kyverno variables and context entries, by dotted name.
 */
variables?: Record<string, Json>, http?: Array<HttpMock>,
/**
 * Registry data, by image reference.
 */
images?: Record<string, Json>, };

/**
 * What a variable, condition or sub-expression came to within a step.
 */
export type Observed = { span: Span,
/**
 * The value, cut short if long; or the error.
 */
value: string, failed?: boolean,
/**
 * A cluster would draw another value.
 */
random?: boolean, };

/**
 * A remark on the inputs as a whole, with the edits that would help.
 */
export type Offer = { kind: OfferKind, message: string, fixes: Array<Fix>, };

export type OfferKind = "fragment" | "skeleton" | "flattened" | "sort" | "sample" | "operation" | "old-object" | "review" | "exported";

export type Operation = "CREATE" | "UPDATE" | "DELETE" | "CONNECT";

/**
 * What the policies do to the request. What the server does next is told by findings.
 */
export type Outcome = "mutated" | "unchanged" | "failed";

/**
 * What Kyverno's controllers may read and write.
 */
export type Permissions = "chart" | "all";

/**
 * How far a search has come.
 */
export type Progress = { tried: number,
/**
 * The number of inputs after which the search ends. It ends sooner if it runs out of new ones.
 */
planned: number,
/**
 * The number of counterexamples so far.
 */
found: number, };

export type ReasonCode = "other-kind" | "undone";

/**
 * How the result of the `compare` policies stands to that of the others. A workload's Pod counts with it.
 */
export type Relation = "same" | "changed" | "newly-refused" | "newly-admitted" | "unknown";

export type Report = {
/**
 * Messages about the inputs as text.
 */
diagnostics: Array<Diagnostic>,
/**
 * The dialects found among the policies, in the order that they run.
 */
dialects?: Array<string>,
/**
 * The Scenario asks for the engines alone, so the results are not a cluster's.
 */
engineOnly?: boolean,
/**
 * Ways to turn what was pasted into something that runs.
 */
offers?: Array<Offer>,
/**
 * One result for each resource.
 */
results: Array<Result>, };

/**
 * Who asks the API server for what.
 */
export type Request = { operation?: Operation,
/**
 * The old objects of an UPDATE, paired with the resources by identity; by default each resource itself.
 */
oldObject?: string,
/**
 * The namespace that is written into each namespaced object that names none; `default` when empty.
 */
namespace?: string, subResource?: string, dryRun?: boolean, userInfo?: UserInfo, roles?: Array<string>, clusterRoles?: Array<string>,
/**
 * The API server's defaulting, before admission and after each mutation. It is `hidden` unless `engineOnly`.
 */
defaults?: ServerChanges,
/**
 * What the default admission plugins add before any policy runs, and again after a change. Its default is
 * that of `defaults`.
 */
plugins?: ServerChanges, };

/**
 * What one request comes to.
 */
export type Result = { outcome: Outcome, verdict: Verdict, operation: Operation,
/**
 * The object after the policies, or before them if the request is denied. It lacks the server's hidden changes.
 */
object: Manifest,
/**
 * The patch from the object before the policies to `object`.
 */
patch: PatchOperation[],
/**
 * What the policies would make of the object, if upstream did not crash or the installation did not stop them.
 */
intended?: Manifest,
/**
 * Every mutate-existing target selected, changed or not.
 */
targets: Array<Target>,
/**
 * The calls that the admission itself makes, without those of the checks.
 */
calls: Array<Call>, findings: Array<Finding>,
/**
 * With the trace on: the object that the first step starts from.
 */
submitted?: Manifest,
/**
 * With the trace on: the object that `patch` starts from, where that is not `submitted`.
 */
original?: Manifest, steps: Array<Step>,
/**
 * The time, if a policy read the clock.
 */
clock?: string,
/**
 * For a workload that is admitted: the results for what its controllers create before the Pod, in order.
 */
via?: Array<Result>,
/**
 * For a workload that is admitted: the result for its first Pod.
 */
pod?: Result,
/**
 * What the Scenario's `compare` policies, or the setup's `compareKubernetes`, make of the same request.
 */
comparison?: Comparison, };

/**
 * Policies, the resources to try them on, and the world around the request. Each text is YAML.
 */
export type Scenario = { title?: string, description?: string,
/**
 * Documents of any dialect, with their bindings and exceptions; or Terraform.
 */
policies?: string,
/**
 * A second set of policies, run on the same inputs and compared with the first.
 */
compare?: string,
/**
 * Each document, or item of a List, is one request.
 */
resources?: string,
/**
 * This text takes the place of `request.oldObject`, so that the old object survives a half-typed `request`.
 */
oldObject?: string,
/**
 * What already exists: Namespaces, ConfigMaps, params, targets, CRDs.
 */
cluster?: string, request?: Section<Request>, mocks?: Section<Mocks>, setup?: Section<Setup>, };

/**
 * A part of the Scenario that is given either as fields or as YAML text.
 */
export type Section<T> = T | string;

/**
 * What becomes of a kind of change that the API server makes by itself. It is written `hidden`, `true` or `false`.
 */
export type ServerChanges = boolean | "hidden";

/**
 * The cluster that requests are sent to. By default it is a stock one, with each engine as its Helm chart installs it.
 */
export type Setup = {
/**
 * The version of Kubernetes, such as "1.36" or "v1.35.7-eks-1"; the newest that Mutalab knows when empty.
 */
kubernetes?: string,
/**
 * Another version of Kubernetes, on which each request is run again for the result's `comparison`.
 */
compareKubernetes?: string, kyverno?: KyvernoSetup,
/**
 * The engines with no installation around them, as `kyverno test` and `gator` run them.
 */
engineOnly?: boolean, };

export type Severity = "error" | "warning" | "note";

/**
 * A stretch of one input. Lines and columns count from 1, in characters; the end is exclusive.
 */
export type Span = { line: number, column: number, endLine: number, endColumn: number, };

export type Status = "applied" | "unchanged" | "unmatched" | "skipped" | "failed" | "unsupported";

/**
 * Replaying a step means replaying its children in order, and then its own patch.
 */
export type Step = {
/**
 * Ids count from 0 within a result, in the order that steps begin.
 */
id: number, kind: StepKind, name: string, status: Status,
/**
 * The step's lines in the policies.
 */
span?: Span,
/**
 * Why the step did nothing, or failed: a clause that reads after its name, such as "did not match: …".
 */
reason?: string,
/**
 * What the reason comes to, where the status alone does not tell.
 */
reasonCode?: ReasonCode,
/**
 * The part of the policy that the reason is about; or, in a step that wrote, the part that did.
 */
cause?: Span,
/**
 * YAML that the user did not write, such as a generated rule.
 */
detail?: string,
/**
 * The index of the target that this step works on; absent for the resource itself.
 */
target?: number,
/**
 * Whether the step is the server's own work, which the result leaves out because `defaults` or `plugins` is `hidden`.
 */
hidden?: boolean, patch?: PatchOperation[], values?: Array<Observed>, steps?: Array<Step>, };

export type StepKind = "server" | "round" | "validation" | "webhook" | "pass" | "policy" | "binding" | "rule" | "mutation" | "foreach" | "iteration" | "target";

/**
 * An existing object that a policy selected for mutation.
 */
export type Target = { object: Manifest,
/**
 * The patch from `original` to `object`.
 */
patch: PatchOperation[], original: Manifest,
/**
 * The subresource that the target is written through, if any.
 */
subResource?: string, };

export type Tone = "success" | "neutral" | "caution" | "failure";

export type UserInfo = { username?: string, uid?: string, groups?: Array<string>,
/**
 * Each value is a list of strings.
 */
extra?: Record<string, string[]>, };

/**
 * One line that answers "what happens?". Names and values stand in backticks.
 */
export type Verdict = { tone: Tone, text: string, };
