//! Follows `pkg/apiserver/schema/cel/validation.go` of k8s.io/apiextensions-apiserver 0.34.
//!
//! A CRD's `x-kubernetes-validations` are evaluated here, because `mutalab-kube` cannot depend on CEL.

use std::collections::HashMap;

use mutalab_admission::Recorder;
use mutalab_cel::{self as cel, Bindings, Declarations, Environment, Expected, Program, Scope};
use mutalab_kube::{
    Outside,
    schema::{Merge, Schema},
    server::{self, FieldError, FieldErrorKind},
};
use mutalab_model::{
    json::Lookup,
    report::{Diagnostics, Input},
};
use mutalab_yaml::Text;
use serde_json::Value;

use super::Chain;

/// The most evaluations for one object. Further rules count as undecided.
const MOST_EVALUATIONS: usize = 500;
/// The most bytes of different rules that are compiled for one object.
const MOST_RULE_BYTES: usize = 64 << 10;

#[derive(Default)]
pub struct Outcome {
    pub faults: Vec<FieldError>,
    /// A rule that could not be evaluated, if there is any.
    pub undecided: Option<String>,
}

/// A rule at one place of the object.
struct Site<'a> {
    rule: &'a Value,
    schema: Schema<'a>,
    pointer: String,
    value: &'a Value,
    old: Option<&'a Value>,
}

pub fn evaluate(object: &Value, old: Option<&Value>, chain: &Chain<'_>) -> Outcome {
    let mut outcome = Outcome::default();
    let schemas = &chain.cluster.schemas;
    let Some(schema) = schemas.of(object).filter(|schema| schema.is_custom()) else { return outcome };
    let stored = |object| server::as_stored(object, schemas);
    let (object, old) = (stored(object), old.map(stored));
    let mut sites = Vec::new();
    collect(schema, &mut String::new(), &object, old.as_ref(), &mut sites);

    let outside = Outside::within(chain.fuel.clone(), chain.cluster, chain.mocks);
    let (mut programs, mut compiled_bytes) = (HashMap::new(), 0);
    for (index, site) in sites.iter().enumerate() {
        let text = site.rule.str_at(&["rule"]);
        let is_transition = text.contains("oldSelf");
        let needs_old = is_transition && site.rule.get("optionalOldSelf").is_none_or(|it| *it != true);
        // A value that an update leaves alone may go on breaking a rule.
        let is_moot = (needs_old && site.old.is_none()) || (!is_transition && site.old == Some(site.value));
        // The first site past the limit stands for those that were not collected.
        if is_moot && index < MOST_EVALUATIONS {
            continue;
        }
        let is_decidable = index < MOST_EVALUATIONS && needs_old == is_transition && !needs_types(site, text);
        compiled_bytes += if is_decidable && !programs.contains_key(text) { text.len() } else { 0 };
        let is_decidable = is_decidable && compiled_bytes <= MOST_RULE_BYTES;
        let program = is_decidable.then(|| programs.entry(text).or_insert_with(|| compile(text)).as_ref()).flatten();
        match program.and_then(|program| holds(program, site, &outside)) {
            Some(true) => {}
            Some(false) => {
                let kind = if is_transition { FieldErrorKind::Immutable } else { FieldErrorKind::Invalid };
                let problem = match site.rule.str_at(&["message"]) {
                    "" => format!("breaks the CRD's rule `{}`", text.trim()),
                    message => format!("breaks a rule of the CRD: {message}"),
                };
                outcome.faults.push(FieldError::new(kind, &object, &site.pointer, problem));
            }
            None => outcome.undecided = Some(text.trim().to_owned()),
        }
    }
    outcome
}

fn collect<'a>(
    schema: Schema<'a>,
    pointer: &mut String,
    value: &'a Value,
    old: Option<&'a Value>,
    sites: &mut Vec<Site<'a>>,
) {
    let Some(keywords) = schema.constraints().filter(|_| !value.is_null() && sites.len() <= MOST_EVALUATIONS) else {
        return;
    };
    // An item is paired with an old item by its keys. In a list without keys it has none, unless the list is unchanged.
    let keys = if let Merge::Keyed(keys) = schema.merge() { keys } else { &[] };
    let identity = |item: &'a Value| keys.iter().map(|key| item.get(key)).collect::<Vec<_>>();
    let old_items = old.and_then(Value::as_array).filter(|_| !keys.is_empty()).into_iter().flatten();
    let old_items: HashMap<_, _> = old_items.map(|item| (identity(item), item)).collect();
    let is_same = old == Some(value);
    server::for_each_child(value, pointer, &mut |key, item, pointer| {
        let (child, former) = match value {
            Value::Array(_) => (schema.element(), is_same.then_some(item).or(old_items.get(&identity(item)).copied())),
            _ => (schema.child(key), old.and_then(|old| old.get(key))),
        };
        child.into_iter().for_each(|child| collect(child, pointer, item, former, sites));
    });
    let rules = keywords.get("x-kubernetes-validations").and_then(Value::as_array).into_iter().flatten();
    sites.extend(rules.take(MOST_EVALUATIONS + 1).map(|rule| Site {
        rule,
        schema,
        pointer: pointer.clone(),
        value,
        old,
    }));
}

/// The server unescapes field names, and turns some strings into times, durations and bytes. Here they stay JSON.
fn needs_types(site: &Site<'_>, text: &str) -> bool {
    let mut is_typed = text.contains("__");
    server::visit(site.value, site.schema, &mut |_, schema| {
        let format = schema.constraints().and_then(|keywords| keywords.get("format")?.as_str());
        is_typed |= matches!(format, Some("date" | "date-time" | "duration" | "byte"));
    });
    is_typed
}

/// Wraps the rule in two macros, which bind `self` and `oldSelf` to a policy's `object` and `oldObject`.
fn compile(rule: &str) -> Option<Program> {
    let text = Text::detached(&format!("[dyn(object)].all(self, [dyn(oldObject)].all(oldSelf, {rule}\n))"));
    cel::compile(
        text,
        Declarations::new(Environment::Kubernetes),
        Expected::Bool,
        &mut Diagnostics::new(Input::Cluster),
    )
}

fn holds(program: &Program, site: &Site<'_>, outside: &Outside<'_>) -> Option<bool> {
    let bindings =
        Bindings { object: site.value, old_object: site.old.unwrap_or(&Value::Null), ..Bindings::new(outside) };
    Scope::new(bindings, None).evaluate(program, &mut Recorder::off()).ok()?.to_json().as_bool()
}
