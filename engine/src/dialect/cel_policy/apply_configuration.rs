//! A mutation of type ApplyConfiguration.

use serde_json::Value;

use super::{
    Atomic, Evaluator, Stop,
    convert::{Converter, field_span},
};
use crate::{
    admission::{Quirk, Run},
    cel::{self, Program},
    json,
    kube::{
        Manifest,
        schema::{Merge, Schema},
        server::{Fault, FaultKind},
    },
    patch::apply::{self as merge, ErrorKind, Options},
    report::{Finding, Status},
    span::Span,
};

pub fn apply(
    program: &Program,
    object: &mut Value,
    atomic: &Atomic,
    evaluator: &mut Evaluator<'_>,
    run: &mut Run<'_>,
) -> Result<Status, Stop> {
    let (patch, places) = evaluate(program, object, evaluator, run)?;
    let schema = run.cluster.schemas.of(object).unwrap_or_else(|| {
        report_unknown_lists(&patch, object, program.span(), run);
        merge::open_schema()
    });
    // Kyverno has a later release of the merge, which puts up with duplicates.
    let options =
        Options { allow_atomic: matches!(atomic, Atomic::Replaced), allow_duplicates: evaluator.is_kyverno() };
    match merge::merge(object, &patch, schema, options) {
        Ok(true) => {
            run.trace.sync(object);
            evaluator.charge(json::weight(&patch), program.span(), run).map(|()| Status::Applied)
        }
        Ok(false) => {
            run.trace.because(Some(program.span()), || format!("changed nothing: {}", why_unchanged(&patch, schema)));
            Ok(Status::Unchanged)
        }
        Err(error) if error.kind == ErrorKind::Object => {
            let path = path_of(object, &error.pointer);
            let message =
                format!("nothing can be merged into this {}, because its `{path}` {}", object.kind(), error.problem);
            Err(Stop::failed(program.span(), message, run))
        }
        Err(error) => {
            let span = places.find(&error.pointer).unwrap_or(program.span());
            let mut message = format!("`{}` {}", path_of(&patch, &error.pointer), error.problem);
            if let (ErrorKind::Atomic, Atomic::Refused(fix)) = (error.kind, atomic) {
                message.push_str(", which an apply configuration may not mention");
                run.sight(Quirk::AtomicField, Some(span), message.clone(), fix.clone());
                message.push_str("; use a JSONPatch");
            }
            Err(Stop::failed(span, message, run))
        }
    }
}

fn evaluate(
    program: &Program,
    object: &Value,
    evaluator: &mut Evaluator<'_>,
    run: &mut Run<'_>,
) -> Result<(Value, Places), Stop> {
    let scope = evaluator.scope(object, &mut run.trace);
    let value = scope.evaluate(program, &mut run.trace).map_err(|error| Stop::of(error, run))?;
    evaluator.remember(&scope);
    if !matches!(value, cel::Value::Object(_)) {
        return Err(Stop::failed(
            program.span(),
            format!("the expression must give an `Object`, and gives `{}`", value.preview()),
            run,
        ));
    }
    let mut patch =
        Converter::default().apply_configuration(&value).map_err(|error| error.stop(program.span(), run))?;
    if let Some(fields) = patch.as_object_mut() {
        fields.retain(|name, _| name != "apiVersion" && name != "kind");
    }
    Ok((patch, Places::of(&value)))
}

/// The initialisers of a patch, in a tree like the patch's. It outlives the value, which borrows the object.
#[derive(Default)]
struct Places {
    site: Option<cel::Site>,
    below: Vec<(String, Places)>,
}

impl Places {
    fn of(value: &cel::Value<'_>) -> Self {
        let kept = |(segment, value): (&dyn Fn() -> String, &cel::Value<'_>)| {
            Some(Self::of(value)).filter(|it| it.site.is_some() || !it.below.is_empty()).map(|it| (segment(), it))
        };
        match value {
            cel::Value::Object(object) => Self {
                site: Some(object.site.clone()),
                below: object.fields.iter().filter_map(|(name, field)| kept((&|| name.to_string(), field))).collect(),
            },
            cel::Value::List(list) if list.as_json().is_none() => Self {
                site: None,
                below: list.iter().enumerate().filter_map(|(index, it)| kept((&|| index.to_string(), &it))).collect(),
            },
            _ => Self::default(),
        }
    }

    /// The innermost field or initialiser on the way to a pointer.
    fn find(&self, pointer: &str) -> Option<Span> {
        let (segment, rest) = match pointer.strip_prefix('/') {
            Some(path) => path.split_at_checked(path.find('/').unwrap_or(path.len()))?,
            None => return self.site.as_ref().map(cel::Site::span),
        };
        let deeper = self.below.iter().find(|(name, _)| name == segment).and_then(|(_, below)| below.find(rest));
        deeper.or_else(|| Some(field_span(self.site.as_ref()?, segment)))
    }
}

/// Without a schema there is no telling whether a list is keyed, a set or atomic.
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

/// Names the first value of the patch that is no key of a list item.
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
            format!("`{}` {verb} `{}`", path_of(patch, &pointer), json::preview(value))
        }
        None => format!("the apply configuration comes to `{}`, which adds nothing", json::preview(patch)),
    }
}

fn path_of(value: &Value, pointer: &str) -> String {
    Fault::new(FaultKind::Invalid, value, pointer, "").path
}
