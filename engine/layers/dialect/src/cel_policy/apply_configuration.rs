//! Follows `pkg/admission/plugin/policy/mutating/patch/smd.go` of k8s.io/apiserver in Kubernetes 1.34 to 1.37.
//!
//! This module runs a mutation of type ApplyConfiguration. Kyverno has its own copy of that file,
//! `pkg/cel/policies/mpol/compiler/smd.go`.

use mutalab_admission::{Quirk, Run};
use mutalab_cel::{self as cel, Program};
use mutalab_kube::{
    Manifest,
    profile::Feature,
    schema::{Merge, Schema},
    server::field_path,
};
use mutalab_model::{
    json,
    report::{Finding, Status},
    span::Span,
};
use mutalab_patch::apply as merge;
use serde_json::Value;

use super::{Atomic, Evaluator, Stop, convert::field_span};

pub fn apply(
    program: &Program,
    object: &mut Value,
    atomic: &Atomic,
    evaluator: &mut Evaluator<'_>,
    run: &mut Run<'_>,
) -> Result<Status, Stop> {
    let known = run.cluster.schemas.of(object);
    let schema = known.unwrap_or_else(merge::open_schema);
    let patch = evaluate(program, object, schema, atomic, evaluator, run)?;
    if known.is_none() {
        report_unknown_lists(&patch, object, program.span(), run);
    }
    run.count_walks(1);
    // Kyverno accepts duplicate keys in the object, as later versions of Kubernetes do.
    let merged = match merge::merge(object, &patch, schema, evaluator.is_kyverno()) {
        Err(merge::Error { problem: merge::Problem::Duplicate { .. }, .. })
            if evaluator.declarations.environment.server_has(Feature::DuplicateListKeys) =>
        {
            merge::merge(object, &patch, schema, true)
        }
        merged => merged,
    };
    match merged {
        Ok(true) => {
            run.record_within(object, &patch);
            run.count_written(json::weight(&patch), object);
            Ok(Status::Applied)
        }
        Ok(false) => {
            run.trace.because(Some(program.span()), || format!("changed nothing: {}", why_unchanged(&patch, schema)));
            Ok(Status::Unchanged)
        }
        Err(error) => {
            let message =
                format!("nothing can be merged into this {}, because its {}", object.kind(), describe(&error, object));
            Err(Stop::failed(program.span(), message, run))
        }
    }
}

/// Evaluates the expression, and returns the patch if the patch fits the schema.
fn evaluate(
    program: &Program,
    object: &Value,
    schema: Schema<'_>,
    atomic: &Atomic,
    evaluator: &mut Evaluator<'_>,
    run: &mut Run<'_>,
) -> Result<Value, Stop> {
    let scope = evaluator.scope(object, &mut run.trace);
    let value = scope.evaluate(program, &mut run.trace).map_err(|error| Stop::of(error, run))?;
    evaluator.remember(&scope);
    if !matches!(value, cel::Value::Object(_)) {
        let message = format!("the expression must give an `Object`, and gives `{}`", value.preview());
        return Err(Stop::failed(program.span(), message, run));
    }
    let mut patch =
        evaluator.converter(object).apply_configuration(&value).map_err(|error| error.stop(program.span(), run))?;
    if let Some(fields) = patch.as_object_mut() {
        fields.retain(|name, _| name != "apiVersion" && name != "kind");
    }

    let span_of = |error: &merge::Error| place_of(value.clone(), &error.pointer).unwrap_or(program.span());
    merge::check_patch(&patch, schema).map_err(|error| Stop::failed(span_of(&error), describe(&error, &patch), run))?;
    if let Atomic::Refused(fix) = atomic
        && let Err(error) = merge::has_no_atomic(&patch, schema)
    {
        let message = format!("{}, which an apply configuration may not mention", describe(&error, &patch));
        run.sight(Quirk::AtomicField, Some(span_of(&error)), message.clone(), fix.clone());
        return Err(Stop::failed(span_of(&error), format!("{message}; use a JSONPatch"), run));
    }
    Ok(patch)
}

/// The span of the innermost initialiser field on the way to `pointer`.
fn place_of(mut value: cel::Value<'_>, pointer: &str) -> Option<Span> {
    let mut place = None;
    for segment in json::pointer_keys(pointer) {
        let child = match &value {
            cel::Value::Object(object) => {
                place = Some(field_span(&object.site, &segment));
                object.field(&segment).cloned()
            }
            cel::Value::List(list) => segment.parse().ok().and_then(|index| list.get(index)),
            _ => None,
        };
        let Some(child) = child else { break };
        value = child;
    }
    place
}

fn describe(error: &merge::Error, value: &Value) -> String {
    format!("`{}` {}", field_path(value, &error.pointer), error.problem)
}

/// Marks the result as incomplete if the patch has a list, because only a schema tells whether a list is keyed, a set
/// or atomic.
fn report_unknown_lists(patch: &Value, object: &Value, span: Span, run: &mut Run<'_>) {
    fn has_list(value: &Value) -> bool {
        value.is_array() || value.as_object().is_some_and(|map| map.values().any(has_list))
    }
    if patch.as_object().into_iter().flatten().any(|(name, value)| name != "metadata" && has_list(value)) {
        let kind = object.kind();
        let message = format!(
            "how the lists of a {kind} merge depends on its CustomResourceDefinition; add that to the cluster objects"
        );
        run.report(Finding::incomplete(message).at(span));
    }
}

/// Explains a merge that changed nothing, by naming the first value of the patch that is not a list item's key.
fn why_unchanged(patch: &Value, schema: Schema<'_>) -> String {
    fn first_value<'a>(
        value: &'a Value,
        schema: Schema<'_>,
        pointer: String,
        keys: &[String],
    ) -> Option<(String, &'a Value)> {
        match (value, schema.merge()) {
            (Value::Object(map), _) => map.iter().filter(|(name, _)| !keys.contains(name)).find_map(|(name, item)| {
                first_value(item, schema.child(name)?, json::child_pointer(&pointer, name), &[])
            }),
            (Value::Array(items), Merge::Keyed(keys)) => (0..)
                .zip(items)
                .find_map(|(index, item)| first_value(item, schema.element()?, format!("{pointer}/{index}"), keys)),
            (Value::Array(items), _) if items.is_empty() => None,
            (Value::Null, _) => None,
            _ => Some((pointer, value)),
        }
    }
    match first_value(patch, schema, String::new(), &[]) {
        Some((pointer, value)) => {
            let verb = if value.is_array() { "already has" } else { "is already" };
            format!("`{}` {verb} `{}`", field_path(patch, &pointer), json::preview(value))
        }
        None => format!("the apply configuration comes to `{}`, which adds nothing", json::preview(patch)),
    }
}
