//! Follows `pkg/admission/plugin/policy/mutating/patch/json_patch.go` of k8s.io/apiserver in Kubernetes 1.34 to 1.37.
//!
//! This module runs a mutation of type JSONPatch. Kyverno has its own copy of that file,
//! `pkg/cel/policies/mpol/compiler/json.go`.

use mutalab_admission::{Quirk, Run};
use mutalab_cel::{self as cel, Object, Program};
use mutalab_kube::{Manifest, profile::Feature};
use mutalab_model::{
    json,
    report::{Finding, FindingCode, Severity, Status},
    span::Span,
};
use mutalab_patch::json::{self as applier, ErrorKind, Operation, Options};
use serde_json::Value;

use super::{Evaluator, Failure, Stop, convert::field_span, crash_fix};

/// What messages need to know of an operation after the applier has consumed it.
struct Written {
    site: cel::Site,
    is_test_without_value: bool,
}

/// Why the operations of a patch end early.
#[derive(Debug, thiserror::Error)]
enum PatchError {
    #[error(transparent)]
    Applier(#[from] applier::Error),
    #[error("`{op} {path}` needs `from`")]
    NoFrom { index: usize, op: String, path: String },
    #[error("`test {path}`: a test for null always fails")]
    TestForNull { index: usize, path: String },
}

impl PatchError {
    fn index(&self) -> usize {
        match self {
            Self::Applier(error) => error.index,
            Self::NoFrom { index, .. } | Self::TestForNull { index, .. } => *index,
        }
    }

    fn kind(&self) -> ErrorKind {
        match self {
            Self::Applier(error) => error.kind(),
            Self::NoFrom { .. } => ErrorKind::Invalid,
            Self::TestForNull { .. } => ErrorKind::TestFailed,
        }
    }
}

pub fn apply(
    program: &Program,
    object: &mut Value,
    evaluator: &mut Evaluator<'_>,
    run: &mut Run<'_>,
) -> Result<Status, Stop> {
    let (mut operations, written) = evaluate(program, object, evaluator, run)?;
    let dead_end = cut_at_dead_end(&mut operations, &written);
    let first_write = run.trace.is_on().then(|| operations.iter().find(|it| it.op != "test").cloned()).flatten();
    let may_be_dropped = operations.iter().skip_while(|it| it.op == "test").any(|it| it.op == "test");
    let before = may_be_dropped.then(|| run.copy(object));

    let result = applier::apply(object, operations, Options::KUBERNETES, &run.outside.fuel)
        .map_err(PatchError::from)
        .and_then(|it| dead_end.map_or(Ok(it), Err));
    let passed = result.as_ref().map_or_else(PatchError::index, |_| written.len());
    if let Some(test) = written.iter().take(passed).find(|it| it.is_test_without_value && !evaluator.is_kyverno())
        && !evaluator.declarations.environment.server_has(Feature::TestWithoutValue)
    {
        crash_on_test(test.site.span(), evaluator, run);
    }
    let effects = match result {
        Ok(effects) => effects,
        Err(error) => {
            let span = written.get(error.index()).map_or_else(|| program.span(), |it| it.site.span());
            return match error.kind() {
                ErrorKind::TestFailed => {
                    before.into_iter().for_each(|before| *object = before);
                    Ok(Stop::skipped(span, run, &|| format!("{error}, which drops the whole patch")).status())
                }
                ErrorKind::Invalid => Err(Stop::failed(span, error.to_string(), run)),
                ErrorKind::Limit => Err(Stop::limit(span, error.to_string(), run)),
            };
        }
    };
    if evaluator.is_kyverno() && object.kind().is_empty() {
        return Err(Stop::failed(program.span(), "the patched object has no `kind`".to_owned(), run));
    }
    if effects.is_empty() {
        run.trace.because(Some(program.span()), || match first_write {
            Some(Operation { op, path, value, .. }) if op == "add" || op == "replace" => {
                format!("changed nothing: `{path}` is already `{}`", json::preview(&value))
            }
            Some(Operation { op, path, .. }) => format!("changed nothing: `{op} {path}` writes what is there already"),
            None if written.is_empty() => {
                "changed nothing: the expression gives an empty list of operations".to_owned()
            }
            None => "changed nothing: it has only `test` operations".to_owned(),
        });
        return Ok(Status::Unchanged);
    }
    run.count_written(applier::weight(&effects), object);
    run.trace.wrote(effects);
    Ok(Status::Applied)
}

/// Two operations never succeed in the form that upstream hands to its patch library: a `copy` or `move` without
/// `from`, and a `test` for null. This function cuts the patch at the first such operation, and returns the error that
/// the patch ends in if it gets that far.
fn cut_at_dead_end(operations: &mut Vec<Operation>, written: &[Written]) -> Option<PatchError> {
    let error = operations.iter().zip(written).enumerate().find_map(|(index, (operation, written))| {
        let Operation { op, path, from, value } = operation;
        match op.as_str() {
            "copy" | "move" if from.is_empty() => {
                Some(PatchError::NoFrom { index, op: op.clone(), path: path.clone() })
            }
            "test" if value.is_null() && !written.is_test_without_value => {
                Some(PatchError::TestForNull { index, path: path.clone() })
            }
            _ => None,
        }
    })?;
    // A `test` stays in the patch, because a missing parent turns the failed test into an error.
    operations.truncate(error.index() + usize::from(error.kind() == ErrorKind::TestFailed));
    Some(error)
}

fn evaluate(
    program: &Program,
    object: &Value,
    evaluator: &mut Evaluator<'_>,
    run: &mut Run<'_>,
) -> Result<(Vec<Operation>, Vec<Written>), Stop> {
    let scope = evaluator.scope(object, &mut run.trace);
    let value = scope.evaluate(program, &mut run.trace).map_err(|error| Stop::of(error, run))?;
    evaluator.remember(&scope);
    let unfit = |value: &cel::Value<'_>, run: &mut Run<'_>| {
        Stop::failed(
            program.span(),
            format!("the expression must give a list of JSONPatch, and gives `{}`", value.preview()),
            run,
        )
    };
    let cel::Value::List(items) = &value else { return Err(unfit(&value, run)) };

    let (mut converter, mut operations, mut written) = (evaluator.converter(object), Vec::new(), Vec::new());
    for item in items.iter() {
        let patch = match &item {
            cel::Value::Object(patch) if patch.is_json_patch() => patch,
            _ => return Err(unfit(&value, run)),
        };
        let converted = patch.field("value").map(|value| converter.patch_value(value)).transpose();
        let crashes = std::mem::take(&mut converter.crashes);
        if !crashes.is_empty() && !evaluator.declarations.environment.server_has(Feature::NestedInitialisers) {
            crash_on_object(patch, &crashes, evaluator, run);
        }
        let converted = converted.map_err(|error| error.stop(field_span(&patch.site, "value"), run))?;
        let text = |name| {
            if let Some(cel::Value::String(text)) = patch.field(name) { text.to_string() } else { String::new() }
        };
        let (op, path, from) = (text("op"), text("path"), text("from"));
        run.outside.note_operation(&path, &from);
        written.push(Written { site: patch.site.clone(), is_test_without_value: op == "test" && converted.is_none() });
        converter
            .charge_text(path.len() + from.len() + op.len())
            .map_err(|error| error.stop(patch.site.span(), run))?;
        operations.push(Operation { op, path, from, value: converted.unwrap_or_default() });
    }
    Ok((operations, written))
}

fn crash_on_object(patch: &Object<'_>, crashes: &[cel::Site], evaluator: &mut Evaluator<'_>, run: &mut Run<'_>) {
    let (quirk, victim) = match evaluator.is_kyverno() {
        true => (Quirk::KyvernoObjectPanic, "Kyverno"),
        false => (Quirk::KubernetesObjectPanic, "the API server"),
    };
    let span = field_span(&patch.site, "value");
    let message = format!("{victim} panics on a JSONPatch `value` that holds an `Object…{{}}` inside a list or map");
    // A `map` macro meets the same initialiser once for each item, and one fix serves them all.
    if !run.facts.sightings.iter().any(|it| it.quirk == quirk && it.span == Some(span)) {
        let fix = run.trace.is_on().then(|| crash_fix::plain_maps(&patch.site, crashes, evaluator.declarations));
        run.sight(quirk, Some(span), message.clone(), fix.flatten());
    }
    evaluator.crash.get_or_insert(Failure { message, span });
}

fn crash_on_test(span: Span, evaluator: &mut Evaluator<'_>, run: &mut Run<'_>) {
    let message = "the API server panics on a `test` that has no `value`, when its path is missing or null";
    let mut finding = Finding::new(FindingCode::UpstreamBug, Severity::Error, message).at(span);
    finding.versions = Some("Kubernetes 1.34; fixed in 1.35".to_owned());
    finding.workaround = Some("ask with `has()` in the expression".to_owned());
    run.report(finding);
    evaluator.crash.get_or_insert(Failure { message: message.to_owned(), span });
}
