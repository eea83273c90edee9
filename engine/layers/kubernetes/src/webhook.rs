//! Follows `pkg/admission/plugin/webhook/generic/webhook.go` of k8s.io/apiserver 0.34.
//!
//! A webhook of a ValidatingWebhookConfiguration. Its answer cannot be known, so a request that it matches is
//! incomplete.

use mutalab_admission::Run;
use mutalab_dialect::cel_policy::{
    Conditions, Constraints, EmptyName, Ending, MATCH_POLICY, NAMED_EXPRESSIONS, RULES, ResourceRule, Stop, step,
};
use mutalab_kube::{Cluster, selector};
use mutalab_model::{
    report::{Diagnostics, StepKind},
    span::Span,
};
use mutalab_yaml::{
    Node,
    shape::{self, STRINGS, Shape, optional, required},
};
use serde_json::Value;

pub const CONFIGURATION: &str = "ValidatingWebhookConfiguration";

static WEBHOOKS: Shape = Shape::List(&Shape::Struct(&[
    required("name", &Shape::String),
    optional("admissionReviewVersions", &STRINGS),
    optional("clientConfig", &Shape::Any),
    optional("failurePolicy", &Shape::OneOf(&["Fail", "Ignore"])),
    optional("matchConditions", &NAMED_EXPRESSIONS),
    optional("matchPolicy", &MATCH_POLICY),
    optional("namespaceSelector", &selector::SHAPE),
    optional("objectSelector", &selector::SHAPE),
    optional("rules", &RULES),
    optional("sideEffects", &Shape::String),
    optional("timeoutSeconds", &Shape::Integer),
]));

pub struct Webhook {
    name: String,
    span: Span,
    constraints: Constraints,
    conditions: Conditions,
}

impl Webhook {
    /// The webhooks of a configuration. One that has no rules matches nothing, and is left out.
    pub fn all_of(document: Node<'_>, cluster: &Cluster, diagnostics: &mut Diagnostics) -> Vec<Self> {
        let Some(list) = document.get("webhooks") else { return Vec::new() };
        let read = |diagnostics: &mut Diagnostics| {
            shape::check_named(list, &WEBHOOKS, "`webhooks`", diagnostics);
            let ruled = list.items().filter(|node| node.list("rules").next().is_some());
            ruled.map(|node| Self::read(node, cluster, diagnostics)).collect()
        };
        diagnostics.accept(read).unwrap_or_default()
    }

    fn read(node: Node<'_>, cluster: &Cluster, diagnostics: &mut Diagnostics) -> Self {
        let rules = node.list("rules").map(ResourceRule::read).collect();
        Self {
            name: node.str("name").to_owned(),
            span: node.span(),
            constraints: Constraints { rules, ..Constraints::read(Some(node), diagnostics) },
            conditions: Conditions::for_webhook(node.get("matchConditions"), cluster, diagnostics),
        }
    }

    pub fn record(&self, object: &Value, run: &mut Run<'_>) {
        let _ = step(run, StepKind::Webhook, &self.name, self.span, &mut |run| self.call(object, run));
    }

    fn call(&self, object: &Value, run: &mut Run<'_>) -> Ending {
        self.constraints.select(object, EmptyName::Misses, run)?;
        let kind = &run.request.kind;
        if run.cluster.profile.exempts_from_webhooks(kind) {
            return Err(Stop::skipped(self.span, run, &|| {
                format!("the API server sends no {} to any webhook", kind.kind)
            }));
        }
        if run.facts.rejection().is_some() {
            return Err(Stop::skipped(self.span, run, &|| {
                "the request is denied before any webhook is called".to_owned()
            }));
        }
        match self.conditions.check_for_webhook(object, run) {
            Ok(()) | Err(Stop::Failed(_)) => {
                let message =
                    format!("the validating webhook `{}` may deny this request, and is not simulated", self.name);
                Err(Stop::unsupported(self.span, message, run))
            }
            Err(stop) => Err(stop),
        }
    }
}
