//! Follows `pkg/target`, `pkg/util/enforcement_action.go` and `pkg/drivers/k8scel/transform` of Gatekeeper 3.23.
//!
//! A constraint is enforced at two points. Gatekeeper's webhook is one. The other, which comes first, is the
//! ValidatingAdmissionPolicy that Gatekeeper makes of a template's CEL.

use mutalab_admission::{Action, Judge, Run};
use mutalab_cel::Bindings;
use mutalab_dialect::cel_policy::{Ending, Enforcement, Evaluator, Objects, Stop};
use mutalab_kube::Manifest;
use mutalab_model::{
    report::{Diagnostics, Finding, Status},
    span::Span,
};
use mutalab_yaml::Node;
use serde_json::Value;

use super::{
    WEBHOOK,
    template::{Code, Template},
};
use crate::{
    matching::{Matcher, Miss, Subject},
    shapes,
};

const POLICY_POINT: &str = "vap.k8s.io";
const NAME_BYTES: usize = 63;

pub struct Constraint {
    pub name: String,
    pub span: Span,
    kind_span: Span,
    /// The position of the constraint's template, if the policies have it.
    pub template: Option<usize>,
    pub matcher: Matcher,
    /// The constraint as it is stored, which CEL reads as `params`.
    pub params: Value,
    in_webhook: Option<Action>,
    in_policy: Option<Action>,
}

impl Constraint {
    pub fn compile(document: Node<'_>, templates: &mut [Template], diagnostics: &mut Diagnostics) -> Option<Self> {
        shapes::check(document, diagnostics).then_some(())?;
        let (spec, kind_span) = (document.get("spec").unwrap_or(document), document.get("kind")?.span());
        let index = templates.iter().position(|template| template.kind == document.value.kind());
        let template = index.and_then(|index| templates.get_mut(index));
        diagnostics.accept(|diagnostics| {
            check_refusals(document, spec, diagnostics);
            let params = template.map_or_else(
                || document.value.clone(),
                |template| {
                    template.is_used = true;
                    template.parameters.apply(document, diagnostics)
                },
            );
            Self {
                name: document.value.name().to_owned(),
                span: document.span(),
                kind_span,
                template: index,
                matcher: Matcher::compile(spec, diagnostics),
                params,
                in_webhook: action_at(WEBHOOK, spec),
                in_policy: action_at(POLICY_POINT, spec),
            }
        })
    }

    pub fn review(&self, template: Option<&Template>, objects: &Objects<'_>, run: &mut Run<'_>) -> Ending {
        let (code, operation) = (template.and_then(|template| template.code.as_ref()), run.request.operation);
        let may_be_policy = template.is_none() || code.is_some_and(|code| code.becomes_policy);
        let in_policy = self.in_policy.filter(|_| may_be_policy && self.miss(true, run).is_none());
        let miss = self.miss(false, run);
        if let Some((miss, subject)) = miss.filter(|_| in_policy.is_none()) {
            run.trace.classify_reason(miss.reason_code());
            if run.trace.is_on() {
                let reason = run.outside.fuel.uncounted(|| miss.clause(subject, run));
                run.trace.because(Some(miss.span()), || format!("did not match: {reason}"));
            }
            return Err(Stop::Unmatched);
        }
        let in_webhook = self.in_webhook.filter(|_| miss.is_none());
        let Some(action) = in_policy.into_iter().chain(in_webhook).min() else {
            let why = || "`scopedEnforcementActions` names no point of admission that runs its template".to_owned();
            return Err(Stop::skipped(self.span.start(), run, &why));
        };
        let kind = self.params.kind();
        let Some(template) = template else {
            let message = format!("`{}` matches, and the policies lack the ConstraintTemplate of {kind}", self.name);
            return Err(Stop::unsupported(self.kind_span, message, run));
        };
        if !template.is_for(operation) {
            let why = || format!("its template's `operations` leave out {operation}");
            return Err(Stop::skipped(template.span.start(), run, &why));
        }
        let Some(code) = code else {
            let message =
                format!("`{}` matches, and the template of {kind} has only Rego, which is not simulated", self.name);
            return Err(Stop::unsupported(self.kind_span, message, run));
        };

        let preamble = if in_policy == Some(action) {
            let policy = format!("gatekeeper-{}", template.name);
            Enforcement::server_preamble(&policy, Some(&format!("{policy}-{}", self.name)), action)
        } else {
            format!("[{}] ", self.name)
        };
        let judge = Judge { kind: kind.to_owned(), policy: self.name.clone(), ..Judge::default() };
        let enforcement = Enforcement { judge, action, ignores_errors: code.ignores_errors, preamble };
        let ending = self.evaluate(code, &enforcement, objects, run);
        if let Some((miss, subject)) = miss.filter(|_| ending == Ok(Status::Failed)) {
            let clause = miss.clause(subject, run);
            let why = "the ValidatingAdmissionPolicy that Gatekeeper makes of its template does not test that";
            run.report(Finding::hint(format!("`{}` applies although {clause}: {why}", self.name)).at(miss.span()));
        }
        ending
    }

    fn evaluate(&self, code: &Code, enforcement: &Enforcement, objects: &Objects<'_>, run: &mut Run<'_>) -> Ending {
        let bindings = Bindings { params: &self.params, ..objects.bindings(run) };
        let mut evaluator =
            Evaluator::new(Bindings { namespace_object: &Value::Null, ..bindings }, code.declarations());
        if let Err(stop) = code.conditions.check(objects.object, &mut evaluator, run) {
            return enforcement.judge_failure(Err(stop), "", run);
        }
        enforcement.validate(&code.validations, objects.object, &mut Evaluator::new(bindings, code.declarations()), run)
    }

    /// The criterion that the object misses, unless the old object meets them all.
    fn miss<'r>(&self, as_policy: bool, run: &Run<'r>) -> Option<(Miss<'_>, Subject<'r>)> {
        let of = |object: &'r Value| {
            let subject = Subject { object, labels: object.labels() };
            Some((self.matcher.miss_of_constraint(subject, as_policy, run)?, subject))
        };
        of(&run.request.object).filter(|_| run.request.old_object.as_ref().is_none_or(|old| of(old).is_some()))
    }
}

/// The strongest action that a constraint takes at an enforcement point.
fn action_at(point: &str, spec: Node<'_>) -> Option<Action> {
    let action = |name: &str| match name {
        "warn" => Action::Warn,
        "dryrun" => Action::Audit,
        _ => Action::Deny,
    };
    if spec.str("enforcementAction") != "scoped" {
        return Some(action(spec.str("enforcementAction")));
    }
    let covers = |entry: &Node<'_>| entry.list("enforcementPoints").any(|it| [point, "*"].contains(&it.str("name")));
    spec.list("scopedEnforcementActions").filter(covers).map(|entry| action(entry.str("action"))).min()
}

/// Reports what Gatekeeper refuses in a constraint, beyond its shape and its parameters.
fn check_refusals(document: Node<'_>, spec: Node<'_>, diagnostics: &mut Diagnostics) {
    if let Some(name) = document.at(&["metadata", "name"]).filter(|_| document.value.name().len() > NAME_BYTES) {
        diagnostics.invalid(name.span(), format!("a constraint's name may have at most {NAME_BYTES} characters"));
    }
    crate::matching::check_selectors(document, diagnostics);
    match (
        spec.get("enforcementAction").filter(|action| action.value == "scoped"),
        spec.get("scopedEnforcementActions"),
    ) {
        (Some(action), None) => _ = diagnostics.invalid(action.span(), "`scoped` needs `scopedEnforcementActions`"),
        (None, Some(list)) => {
            _ = diagnostics.warn(list.key_span(), "these count only with `enforcementAction: scoped`")
        }
        (_, list) => {
            for entry in
                list.into_iter().flat_map(Node::items).filter(|it| it.list("enforcementPoints").next().is_none())
            {
                diagnostics.invalid(entry.key_span(), "`enforcementPoints` needs at least one entry");
            }
        }
    }
}
