//! Follows `pkg/mutation/system_external_data.go` of Gatekeeper 3.23.
//!
//! The passes write a placeholder wherever a value comes from a Provider. After the last pass, each Provider is asked
//! once for all of its keys.

use indexmap::{IndexMap, IndexSet};
use mutalab_admission::{Denial, Run};
use mutalab_model::{
    json::{self, Lookup},
    report::{Diagnostics, Status, StepKind},
    span::Span,
};
use mutalab_yaml::Node;
use serde_json::{Value, json};

use super::{
    error::ProviderError,
    installation::{Installation, PROVIDER_VERSION},
};

#[derive(Debug)]
pub struct ExternalData {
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

impl ExternalData {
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

/// The placeholders written so far. Each placeholder's text maps to its source and to the key that will be asked for.
#[derive(Default)]
pub struct Pending<'p>(IndexMap<String, (&'p ExternalData, String)>);

impl<'p> Pending<'p> {
    /// Makes a placeholder for `key`. A placeholder that is written over another one inherits the other's key.
    pub fn ask(&mut self, source: &'p ExternalData, key: &str) -> Value {
        let key = self.0.get(key).map_or(key, |(_, inherited)| inherited).to_owned();
        let text = format!("⟨{} on {key:?}, asked at line {}⟩", source.provider, source.span.line);
        self.0.insert(text.clone(), (source, key));
        text.into()
    }

    pub fn holds(&self, value: &Value) -> bool {
        !self.0.is_empty() && value.as_str().is_some_and(|text| self.0.contains_key(text))
    }

    pub fn resolve(&self, installation: &Installation, object: &mut Value, run: &mut Run<'_>) -> Result<(), Denial> {
        let providers: IndexSet<&str> = self.0.values().map(|(source, _)| source.provider.as_str()).collect();
        for provider in providers {
            let mut slots = Vec::new();
            self.find(object, provider, &mut slots);
            let Some(span) = slots.first().map(|slot| slot.source.span) else { continue };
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
                    value.as_str().and_then(|text| self.0.get(text)).filter(|(source, _)| source.provider == provider);
                slots.extend(pending.map(|(source, key)| Slot { value, source, key }));
            }
        }
    }
}

struct Slot<'a> {
    value: &'a mut Value,
    source: &'a ExternalData,
    key: &'a str,
}

fn fill(slots: Vec<Slot<'_>>, provider: &str, installation: &Installation, run: &mut Run<'_>) -> Result<(), Denial> {
    let keys: IndexSet<&str> = slots.iter().map(|slot| slot.key).collect();
    let items = ask_provider(provider, &keys, installation, run);
    for Slot { value, source, key } in slots {
        *value = match items.as_ref().map_err(ProviderError::clone).and_then(|items| answer(items, key)) {
            Ok(answer) => answer.into(),
            Err(why) => {
                let (fallback, effect) = match &source.on_failure {
                    OnFailure::Deny => (None, ""),
                    OnFailure::WriteKey => (Some(key), "; `Ignore` writes the key itself"),
                    OnFailure::Write(default) => (Some(default.as_str()), "; the default is written"),
                };
                run.trace.because(Some(source.span), || format!("failed: {why}{effect}"));
                fallback
                    .ok_or_else(|| Denial {
                        message: format!("the Provider `{provider}` failed: {why}"),
                        span: Some(source.span),
                    })?
                    .into()
            }
        };
    }
    Ok(())
}

/// The items of the Provider's response. Gatekeeper ignores the HTTP status of the response.
fn ask_provider(
    provider: &str,
    keys: &IndexSet<&str>,
    installation: &Installation,
    run: &Run<'_>,
) -> Result<Vec<Value>, ProviderError> {
    let Some(url) = installation.provider_url(provider) else {
        return Err(run
            .outside
            .lacks_object(&run.cluster.kinds.describe(PROVIDER_VERSION, "Provider"), "", provider)
            .into());
    };
    let body = json!({"apiVersion": PROVIDER_VERSION, "kind": "ProviderRequest", "request": {"keys": Value::from_iter(keys.iter().copied())}});
    let items: Value = keys.iter().map(|key| json!({"key": key, "value": key})).collect();
    let reply = run.outside.http_like("POST", url, body, json!({"response": {"idempotent": true, "items": items}}))?;
    match reply.body.str_at(&["response", "systemError"]).trim() {
        "" if reply.body.at(&["response", "idempotent"]) == Some(&Value::Bool(true)) => {
            Ok(reply.body.list_at(&["response", "items"]).to_vec())
        }
        "" => Err(ProviderError::NotIdempotent),
        error => Err(ProviderError::System(error.to_owned())),
    }
}

fn answer(items: &[Value], key: &str) -> Result<String, ProviderError> {
    let item = items
        .iter()
        .rfind(|item| item.str_at(&["key"]) == key)
        .ok_or_else(|| ProviderError::NoItem { key: key.to_owned() })?;
    match (item.str_at(&["error"]), item.get("value").unwrap_or(&Value::Null)) {
        ("", Value::String(value)) => Ok(value.clone()),
        ("", other) => Err(ProviderError::WrongType { key: key.to_owned(), found: json::describe(other) }),
        (error, _) => Err(ProviderError::Item { key: key.to_owned(), error: error.to_owned() }),
    }
}
