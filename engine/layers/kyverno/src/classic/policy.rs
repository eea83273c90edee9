//! A compiled ClusterPolicy or Policy, and the tests that decide whether its rules see a request.

use mutalab_admission::Run;
use mutalab_dialect::{
    Wanted,
    cel_policy::{Conditions, Stop},
};
use mutalab_kube::{
    AdmissionRequest, Cluster, Manifest,
    profile::{Obstacle, Permission},
};
use mutalab_model::{
    fuel::Fuel,
    report::{Diagnostics, Finding, Fix, Input, Status},
    span::Span,
};
use mutalab_yaml::Node;
use serde_json::Value;

use super::{
    autogen::{self, AutogenOff, Shift},
    ending::{Done, Ending, Reason, RuleError},
    refusals,
    rule::{Action, Rule},
    validation::Enforcement,
    variables::Scope,
};

pub struct Policy {
    pub name: String,
    /// The namespace of a Policy, or "" for a ClusterPolicy.
    pub namespace: String,
    /// The name by which an exception refers to the policy, which is `namespace/name` for a Policy.
    pub key: String,
    pub span: Span,
    pub ignores_failure: bool,
    /// Whether the policy has `applyRules: One`.
    pub stops_at_change: bool,
    /// Whether a written rule works on the request itself. Kyverno does not count generated rules here.
    pub mutates_requests: bool,
    pub conditions: Conditions,
    pub enforcement: Enforcement,
    pub emits_warnings: bool,
    /// Where `admission` is turned off.
    pub admission_off: Option<Span>,
    /// The missing permissions that make Kyverno refuse the policy.
    lacks: Vec<Permission>,
    /// The written rules, followed by the generated rules.
    pub rules: Vec<Rule>,
    /// The validate rules that autogen would generate, if another rule did not turn it off.
    pub held_back: Vec<Rule>,
    /// The explanation to give when the policy's Pod rules do not reach a controller.
    autogen_limit: String,
    autogen_off: Fix,
}

impl Policy {
    pub fn compile(document: Node<'_>, cluster: &Cluster, fuel: &Fuel, diagnostics: &mut Diagnostics) -> Option<Self> {
        let namespace =
            if document.value.kind() == "ClusterPolicy" { "" } else { cluster.namespace_of(document.value) };
        let spec = document.get("spec").unwrap_or(document);
        let conditions = diagnostics.accept(|diagnostics| {
            refusals::check_policy(document, namespace, cluster, diagnostics);
            refusals::permissions::check_kinds(spec, cluster, diagnostics);
            Conditions::for_webhook(spec.at(&["webhookConfiguration", "matchConditions"]), cluster, diagnostics)
        })?;
        let lacks = refusals::permissions::check(spec, cluster, fuel, diagnostics);
        spec.list("rules").for_each(|rule| note_scope(rule, cluster, diagnostics));

        let controllers = autogen::controllers(document);
        let mut rules: Vec<Rule> =
            spec.list("rules").map(|rule| Rule::compile(rule, rule.value, Shift::None, diagnostics)).collect();
        let mutates_requests = rules.iter().any(Rule::runs_at_admission);
        let written = rules.len();
        let mut held_back = Vec::new();
        for rule in spec.list("rules") {
            match &controllers {
                Ok(controllers) => rules.extend(generated(rule, controllers)),
                Err(AutogenOff::Rule { .. }) if rule.get("validate").is_some() => {
                    held_back.extend(generated(rule, &autogen::annotated_controllers(document).unwrap_or_default()));
                }
                Err(_) => {}
            }
        }
        if rules.len() > written {
            rules.retain(|rule| rule.is_generated() || !rule.name.starts_with(autogen::PREFIX));
        }

        let name = document.value.name().to_owned();
        let failure_policy = spec.at(&["webhookConfiguration", "failurePolicy"]).or(spec.get("failurePolicy"));
        Some(Self {
            key: if namespace.is_empty() { name.clone() } else { format!("{namespace}/{name}") },
            name,
            namespace: namespace.to_owned(),
            span: document.span(),
            ignores_failure: failure_policy.is_some_and(|node| node.value == "Ignore"),
            stops_at_change: spec.str("applyRules") == "One",
            mutates_requests,
            conditions,
            enforcement: Enforcement::read(spec, "validationFailureAction"),
            emits_warnings: spec.bool("emitWarning") == Some(true),
            admission_off: spec.get("admission").filter(|node| node.value == false).map(Node::entry_span),
            lacks,
            rules,
            held_back,
            autogen_off: autogen::turning_off(document),
            autogen_limit: match controllers {
                Ok(_) => "autogen makes no rule for this kind".to_owned(),
                Err(why) => format!("autogen is off for this policy, since {why}"),
            },
        })
    }

    /// Whether Kyverno accepts the policy. A policy that lacks permissions is still compiled, to show what it would do
    /// with them.
    pub fn is_accepted(&self, run: &Run<'_>) -> bool {
        run.outside.first_standing(self.lacks.iter().cloned().map(Obstacle::Permission)).is_none()
    }

    pub fn is_namespaced(&self) -> bool {
        !self.namespace.is_empty()
    }

    pub fn has_targets(&self) -> bool {
        self.rules.iter().any(Rule::has_targets)
    }

    pub fn validates(&self) -> bool {
        self.rules.iter().any(|rule| rule.validation().is_some())
    }

    pub fn lists_kind_of(&self, request: &AdmissionRequest) -> bool {
        self.rules.iter().any(|rule| rule.selection.lists_kind_of(request))
    }

    /// The rules that get a step in the trace. Of a written rule and its generated copies, only those for the request's
    /// kind get one. If none is for that kind, the written rule gets a step that says so.
    pub fn rules_for<'a>(&'a self, request: &'a AdmissionRequest) -> impl Iterator<Item = &'a Rule> {
        let fits = move |rule: &Rule| rule.selection.lists_kind_of(request);
        let has_stand_in = move |rule: &Rule| {
            let mut generated = self.rules.iter().rev().take_while(|other| other.is_generated());
            generated.any(|other| other.span == rule.span && fits(other))
        };
        self.rules.iter().filter(move |rule| fits(rule) || !(rule.is_generated() || has_stand_in(rule)))
    }

    /// A hint for an error in a generated rule, which is about a kind and paths that the author never wrote.
    pub fn blame_autogen(&self, request: &AdmissionRequest) -> Finding {
        let kind = &request.kind.kind;
        let message = format!("autogen runs this Pod rule on a {kind}'s template too, as the trace shows");
        Finding::hint(message).offering([self.autogen_off.clone()])
    }

    /// Why a Pod rule leaves this controller alone.
    pub fn autogen_note(&self, rule: &Rule, request: &AdmissionRequest) -> Option<&str> {
        let is_left_out = rule.matches_pods && !rule.selection.lists_kind_of(request);
        (is_left_out && autogen::is_controller(&request.resource.kind)).then_some(&self.autogen_limit)
    }

    /// The policy's ending, if its namespace or its match conditions keep the request from its rules. The conditions
    /// count only for a request that the webhook `is_registered` for.
    pub fn gate(&self, object: &Value, is_registered: bool, scope: &Scope<'_>, run: &mut Run<'_>) -> Option<Ending> {
        if self.is_namespaced() && object.namespace() != self.namespace {
            return Some(Ok(scope.idle(Status::Unmatched, || {
                let place = match object.namespace() {
                    "" => "no namespace".to_owned(),
                    name => format!("`{name}`"),
                };
                let (own, kind) = (&self.namespace, object.kind());
                Reason::new(None, format!("a Policy acts only in its namespace `{own}`, and this {kind} is in {place}"))
            })));
        }
        if !is_registered {
            return None;
        }
        match self.conditions.check_for_webhook(object, run) {
            // Kyverno checks the conditions again itself, and forgets there that the request is a dry run.
            Ok(()) if run.request.dry_run => {
                let stop = self.conditions.check_with_dry_run(false, object, run).err();
                stop.map(|_| Ok(Done::Idle(Status::Skipped, None)))
            }
            Ok(()) => None,
            Err(Stop::Failed(failure)) => Some(Err(RuleError::new(failure.span, failure.message))),
            Err(stop) => Some(Ok(Done::Idle(stop.status(), None))),
        }
    }

    pub fn wanted(&self) -> impl Iterator<Item = Wanted> {
        let acts = |rule: &&Rule| match rule.action {
            Action::Mutate { .. } => true,
            Action::Validate(_) => !self.mutates_requests && !self.has_targets(),
            _ => false,
        };
        self.rules.iter().filter(|rule| !rule.is_generated()).filter(acts).map(|rule| {
            let mut wanted = rule.selection.sample(rule.exclusion.as_ref());
            if self.is_namespaced() {
                wanted.request.namespace.clone_from(&self.namespace);
            }
            wanted
        })
    }
}

/// The rules that autogen makes of a written rule. Their faults are the written rule's, so they are not reported again.
fn generated(rule: Node<'_>, controllers: &[&str]) -> Vec<Rule> {
    let (copies, mut repeated) = (autogen::generate(rule.value, controllers), Diagnostics::new(Input::Policies));
    copies.iter().map(|(shift, effective)| Rule::compile(rule, effective, *shift, &mut repeated)).collect()
}

fn note_scope(rule: Node<'_>, cluster: &Cluster, diagnostics: &mut Diagnostics) {
    let notes = [
        ("validate", "is not run, since `engineOnly` leaves validation out"),
        ("generate", "does not mutate, so it is not run"),
        ("verifyImages", "is not simulated; it can pin a digest, so a request that it matches is incomplete"),
    ];
    for (action, note) in notes.into_iter().filter(|(action, _)| *action != "validate" || !cluster.profile.is_installed)
    {
        if let Some(node) = refusals::given(rule, action) {
            diagnostics.out_of_scope(node.key_span(), format!("the {action} rule `{}` {note}", rule.str("name")));
        }
    }
}
