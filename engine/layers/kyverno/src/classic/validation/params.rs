//! Follows `CollectParams` in `pkg/admissionpolicy/utils.go` of Kyverno 1.19.0.
//!
//! A `cel` rule is evaluated once for each object that its `paramRef` finds.

use mutalab_admission::Run;
use mutalab_kube::{Manifest, selector::Selector};
use mutalab_model::{json::Lookup, span::Span};
use mutalab_yaml::Node;
use serde_json::Value;

use super::outcome::Judged;
use crate::classic::ending::RuleError;

pub struct Params {
    api_version: String,
    kind: String,
    reference: Value,
    span: Span,
}

impl Params {
    pub fn read(cel: Node<'_>) -> Option<Self> {
        let (kind, reference) = cel.get("paramKind").zip(cel.get("paramRef"))?;
        Some(Self {
            api_version: kind.str("apiVersion").to_owned(),
            kind: kind.str("kind").to_owned(),
            reference: reference.value.clone(),
            span: reference.entry_span(),
        })
    }

    /// Unlike the API server, Kyverno heeds `parameterNotFoundAction` only for a selector.
    pub fn collect(&self, run: &Run<'_>) -> Judged<Vec<Value>> {
        let error = |cause: &str| RuleError::new(self.span, cause).within("error in parameterized resource");
        let kind = run.cluster.kinds.describe(&self.api_version, &self.kind);
        let own = if run.request.kind.namespaced { run.request.namespace.as_str() } else { "" };
        let namespace = match self.reference.str_at(&["namespace"]) {
            "" if !kind.namespaced => "",
            "" if own.is_empty() => {
                return Err(error("can't use namespaced paramRef to match cluster-scoped resources"));
            }
            "" => own,
            named if kind.namespaced => named,
            _ => return Err(error("paramRef.namespace must not be provided for a cluster-scoped `paramKind`")),
        };
        let Some(selector) = self.reference.get("selector").filter(|it| !it.is_null()) else {
            let name = self.reference.str_at(&["name"]);
            let found = run.outside.object(&kind, namespace, name);
            return found.map(|it| vec![it]).map_err(|_| error(&format!("{} \"{name}\" not found", kind.plural)));
        };
        let selector = Selector::parse(selector).map_err(|why| error(&why.to_string()))?;
        run.outside.count_scan();
        let listed = run.cluster.list(&self.api_version, &self.kind);
        let selected = listed.filter(|it| it.namespace() == namespace && selector.matches(it.labels()));
        let found: Vec<Value> = selected.map(|it| run.outside.copy(it)).collect();
        if found.is_empty() && self.reference.str_at(&["parameterNotFoundAction"]) == "Deny" {
            return Err(error("no params found"));
        }
        Ok(found)
    }
}
