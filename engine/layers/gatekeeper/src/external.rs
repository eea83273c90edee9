//! External data. The passes store placeholders; afterwards each Provider is asked once for all its keys.

use indexmap::{IndexMap, IndexSet};
use mutalab_admission::{Denial, Run};
use mutalab_model::{
    json::{self, Lookup as _},
    report::{Diagnostics, Status, StepKind},
    span::Span,
};
use mutalab_yaml::Node;
use serde_json::{Value, json};

use super::installation::{Installation, PROVIDER_VERSION};

#[derive(Debug)]
pub struct Lookup {
    provider: String,
    pub by_username: bool,
    on_failure: OnFailure,
    pub span: Span,
}

#[derive(Debug)]
enum OnFailure {
    Deny,
    WriteKey,
    Write(String),
}

impl Lookup {
    pub fn compile(node: Node<'_>, diagnostics: &mut Diagnostics) -> Self {
        if node.str("failurePolicy") == "UseDefault" && node.str("default").is_empty() {
            diagnostics.invalid(node.key_span(), "`failurePolicy: UseDefault` needs a `default` that is not empty");
        }
        let on_failure = match node.str("failurePolicy") {
            "Ignore" => OnFailure::WriteKey,
            "UseDefault" => OnFailure::Write(node.str("default").to_owned()),
            _ => OnFailure::Deny,
        };
        Self {
            provider: node.str("provider").to_owned(),
            by_username: node.str("dataSource") == "Username",
            on_failure,
            span: node.entry_span(),
        }
    }
}

/// The placeholders made so far, by their text, each with its key.
#[derive(Default)]
pub struct Pending<'p>(IndexMap<String, (&'p Lookup, String)>);

impl<'p> Pending<'p> {
    /// A placeholder that is written over another inherits its key.
    pub fn ask(&mut self, lookup: &'p Lookup, key: &str) -> Value {
        let key = self.0.get(key).map_or(key, |(_, inherited)| inherited).to_owned();
        let text = format!("⟨{} on {key:?}, asked at line {}⟩", lookup.provider, lookup.span.line);
        self.0.insert(text.clone(), (lookup, key));
        text.into()
    }

    pub fn holds(&self, value: &Value) -> bool {
        !self.0.is_empty() && value.as_str().is_some_and(|text| self.0.contains_key(text))
    }

    pub fn resolve(&self, installation: &Installation, object: &mut Value, run: &mut Run<'_>) -> Result<(), Denial> {
        let providers: IndexSet<&str> = self.0.values().map(|(lookup, _)| lookup.provider.as_str()).collect();
        for provider in providers {
            let mut slots = Vec::new();
            self.find(object, provider, &mut slots);
            let Some(span) = slots.first().map(|slot| slot.lookup.span) else { continue };
            run.trace.open(StepKind::Mutation, format_args!("Provider {provider}"), Some(span));
            let filled = fill(slots, provider, installation, run);
            run.trace.sync(object);
            run.close(if filled.is_ok() { Status::Applied } else { Status::Failed });
            filled?;
        }
        Ok(())
    }

    fn find<'a>(&'a self, value: &'a mut Value, provider: &str, slots: &mut Vec<Slot<'a>>) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| self.find(item, provider, slots)),
            Value::Object(map) => map.values_mut().for_each(|item| self.find(item, provider, slots)),
            _ => {
                let pending =
                    value.as_str().and_then(|text| self.0.get(text)).filter(|(lookup, _)| lookup.provider == provider);
                slots.extend(pending.map(|(lookup, key)| Slot { value, lookup, key }));
            }
        }
    }
}

struct Slot<'a> {
    value: &'a mut Value,
    lookup: &'a Lookup,
    key: &'a str,
}

fn fill(slots: Vec<Slot<'_>>, provider: &str, installation: &Installation, run: &mut Run<'_>) -> Result<(), Denial> {
    let keys: IndexSet<&str> = slots.iter().map(|slot| slot.key).collect();
    let items = call(provider, &keys, installation, run);
    for Slot { value, lookup, key } in slots {
        *value = match items.as_ref().map_err(String::clone).and_then(|items| answer(items, key)) {
            Ok(answer) => answer.into(),
            Err(why) => {
                let (fallback, effect) = match &lookup.on_failure {
                    OnFailure::Deny => (None, ""),
                    OnFailure::WriteKey => (Some(key), "; `Ignore` writes the key itself"),
                    OnFailure::Write(default) => (Some(default.as_str()), "; the default is written"),
                };
                run.trace.because(Some(lookup.span), || format!("failed: {why}{effect}"));
                fallback
                    .ok_or_else(|| Denial {
                        message: format!("the Provider `{provider}` failed: {why}"),
                        span: Some(lookup.span),
                    })?
                    .into()
            }
        };
    }
    Ok(())
}

/// The items of the Provider's response. Gatekeeper does not look at its status.
fn call(
    provider: &str,
    keys: &IndexSet<&str>,
    installation: &Installation,
    run: &Run<'_>,
) -> Result<Vec<Value>, String> {
    let Some(url) = installation.provider_url(provider) else {
        return Err(run.outside.lacks_object(&run.cluster.kinds.describe(PROVIDER_VERSION, "Provider"), "", provider));
    };
    let body = json!({"apiVersion": PROVIDER_VERSION, "kind": "ProviderRequest", "request": {"keys": Value::from_iter(keys.iter().copied())}});
    let items: Value = keys.iter().map(|key| json!({"key": key, "value": key})).collect();
    let reply = run.outside.http_like("POST", url, body, json!({"response": {"idempotent": true, "items": items}}))?;
    match reply.body.str_at(&["response", "systemError"]).trim() {
        "" if reply.body.at(&["response", "idempotent"]) == Some(&Value::Bool(true)) => {
            Ok(reply.body.list_at(&["response", "items"]).to_vec())
        }
        "" => Err("its response does not say `idempotent: true`".to_owned()),
        error => Err(format!("it reports the system error `{error}`")),
    }
}

fn answer(items: &[Value], key: &str) -> Result<String, String> {
    let item = items
        .iter()
        .rfind(|item| item.str_at(&["key"]) == key)
        .ok_or_else(|| format!("its response has no item for `{key}`"))?;
    match (item.str_at(&["error"]), item.get("value").unwrap_or(&Value::Null)) {
        ("", Value::String(value)) => Ok(value.clone()),
        ("", other) => Err(format!("its value for `{key}` is {}, and not a string", json::describe(other))),
        (error, _) => Err(format!("it answers `{key}` with the error `{error}`")),
    }
}
