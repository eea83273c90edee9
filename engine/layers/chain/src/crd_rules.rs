//! Follows `pkg/apiserver/schema/cel/validation.go` of k8s.io/apiextensions-apiserver 0.34.
//!
//! A CRD's `x-kubernetes-validations` are evaluated here, because `mutalab-kube` cannot depend on CEL.

use std::collections::HashMap;

use mutalab_admission::Recorder;
use mutalab_cel::{self as cel, Bindings, Declarations, Environment, ErrorKind, Expected, Program, Scope};
use mutalab_kube::{
    Manifest, Outside,
    schema::Schema,
    server::{self, FieldError, FieldErrorKind, Past},
};
use mutalab_model::{
    json::{self, Lookup},
    report::{Diagnostics, Input},
};
use mutalab_yaml::Text;
use serde_json::Value;

use super::Chain;

/// The most evaluations for one object. Further rules count as undecided.
const MOST_EVALUATIONS: usize = 500;
/// The most bytes of different rules that are compiled for one object.
const MOST_RULE_BYTES: usize = 64 << 10;
/// The server passes over a computed message that is longer than this.
const MESSAGE_BYTES: usize = 5 << 10;
const RULES: &str = "x-kubernetes-validations";

#[derive(Default)]
pub struct Outcome {
    pub faults: Vec<FieldError>,
    /// The rules that end in an error. The server refuses the object for these too.
    pub errors: Vec<FieldError>,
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
    let (object, old) = (named(stored(object)), old.map(stored));
    let mut sites = Vec::new();
    collect(schema, &mut String::new(), &object, old.as_ref(), &mut sites);

    let outside = Outside::within(chain.fuel.clone(), chain.cluster, chain.mocks);
    let mut rules = Rules { outside: &outside, programs: HashMap::new(), compiled_bytes: 0 };
    for (index, site) in sites.iter().enumerate() {
        let text = site.rule.str_at(&["rule"]);
        // The first site past the limit stands for those that were not collected.
        let program = rules.compile(text, site).filter(|_| index < MOST_EVALUATIONS);
        let is_transition = program.is_some_and(|(_, reads_old)| *reads_old);
        if is_transition && site.old.is_none() && !site.has_optional_old() {
            continue;
        }
        let is_forgiven = || {
            chain.fuel.affords(json::work(&object));
            !is_transition && old.as_ref().is_some_and(|old| server::is_left_alone(&site.pointer, &object, old, schema))
        };
        match program.map(|(program, _)| site.evaluate(program, &outside)) {
            Some(Ok(Value::Bool(true))) => {}
            Some(Err(error)) if error.kind == ErrorKind::Failed => {
                let problem = format!("makes the CRD's rule `{}` fail: {error}", text.trim());
                outcome.errors.push(FieldError::new(FieldErrorKind::Invalid, &object, &site.pointer, problem));
            }
            _ if index < MOST_EVALUATIONS && is_forgiven() => {}
            Some(Ok(Value::Bool(false))) => {
                let is_update = is_transition && site.old.is_some();
                let kind = if is_update { FieldErrorKind::Immutable } else { FieldErrorKind::Invalid };
                outcome.faults.push(FieldError::new(kind, &object, &site.blamed_pointer(), rules.problem(site)));
            }
            _ => outcome.undecided = Some(text.trim().to_owned()),
        }
    }
    outcome
}

/// The server makes a name out of `generateName` before it validates.
fn named(mut object: Value) -> Value {
    let name = format!("{}xxxxx", object.generate_name());
    let is_unnamed = object.name().is_empty();
    if let Some(metadata) = object.get_mut("metadata").and_then(Value::as_object_mut).filter(|_| is_unnamed) {
        metadata.insert("name".to_owned(), name.into());
    }
    object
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
    let past = Past::of(old, schema);
    server::for_each_child(value, pointer, &mut |key, item, pointer| {
        if let Some((child, former)) = past.child(value, key, item) {
            collect(child, pointer, item, former, sites);
        }
    });
    let mut add = |rules: Option<&'a Value>, schema, pointer: &str, value, old: Option<&'a Value>| {
        let rules = rules.and_then(Value::as_array).into_iter().flatten().take(MOST_EVALUATIONS + 1);
        let old = old.filter(|old| !old.is_null());
        sites.extend(rules.map(|rule| Site { rule, schema, pointer: pointer.to_owned(), value, old }));
    };
    add(keywords.get(RULES), schema, pointer, value, old);
    for (field, own) in schema.name_constraints() {
        if let Some(name) = value.at(&["metadata", field]) {
            let old = old.and_then(|old| old.at(&["metadata", field]));
            add(own.get(RULES), Schema::ANY, &format!("{pointer}/metadata/{field}"), name, old);
        }
    }
}

impl Site<'_> {
    fn has_optional_old(&self) -> bool {
        self.rule.get("optionalOldSelf").is_some_and(|it| *it == true)
    }

    fn evaluate(&self, program: &Program, outside: &Outside<'_>) -> Result<Value, cel::Error> {
        let (object, old_object) = (self.value, self.old.unwrap_or(&Value::Null));
        let bindings = Bindings { object, old_object, schema: Some(self.schema), ..Bindings::new(outside) };
        Ok(Scope::new(bindings, None).evaluate(program, &mut Recorder::off())?.to_json())
    }

    /// The place of the rule, extended by its `fieldPath`, such as `.limits['nvidia.com/gpu']`.
    fn blamed_pointer(&self) -> String {
        let parts = self.rule.str_at(&["fieldPath"]).split('\'').zip([false, true].into_iter().cycle());
        let keys = parts.flat_map(|(part, is_quoted)| part.split(move |it| !is_quoted && ".[]".contains(it)));
        keys.filter(|key| !key.is_empty()).fold(self.pointer.clone(), |pointer, key| json::child_pointer(&pointer, key))
    }
}

/// The expressions that have been compiled for one object.
struct Rules<'a> {
    outside: &'a Outside<'a>,
    /// Each program, and whether it reads `oldSelf`, by its text and by whether `oldSelf` is an optional.
    programs: HashMap<(&'a str, bool), Option<(Program, bool)>>,
    compiled_bytes: usize,
}

impl<'a> Rules<'a> {
    /// Wraps the expression in macros, which bind `self` and `oldSelf` to a policy's `object` and `oldObject`.
    fn compile(&mut self, expression: &'a str, site: &Site<'_>) -> Option<&(Program, bool)> {
        let is_optional = site.has_optional_old();
        let compile = || {
            self.compiled_bytes += expression.len();
            (self.compiled_bytes <= MOST_RULE_BYTES).then_some(())?;
            let old = if is_optional { "[oldObject].filter(it, it != null)[?0]" } else { "dyn(oldObject)" };
            let text = Text::detached(&format!("[dyn(object)].map(self, [{old}].map(oldSelf, {expression}\n))[0][0]"));
            let declarations = Declarations::new(Environment::server_of(self.outside.cluster));
            let program = cel::compile(text, declarations, Expected::Anything, &mut Diagnostics::new(Input::Cluster))?;
            // The wrapping has the name once itself.
            let reads_old = program.mentions("oldSelf") > 1;
            Some((program, reads_old))
        };
        self.programs.entry((expression, is_optional)).or_insert_with(compile).as_ref()
    }

    fn problem(&mut self, site: &Site<'a>) -> String {
        let (expression, outside) = (site.rule.get("messageExpression").and_then(Value::as_str), self.outside);
        let computed = expression.and_then(|text| site.evaluate(&self.compile(text, site)?.0, outside).ok());
        let computed = computed.as_ref().and_then(Value::as_str).map(str::trim);
        let computed = computed.filter(|it| !it.is_empty() && it.len() <= MESSAGE_BYTES && !it.contains('\n'));
        match computed.unwrap_or(site.rule.str_at(&["message"])) {
            "" => format!("breaks the CRD's rule `{}`", site.rule.str_at(&["rule"]).trim()),
            message => format!("breaks a rule of the CRD: {message}"),
        }
    }
}
