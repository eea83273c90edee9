//! One entry of `targets`, as a policy that mutates existing objects.
//!
//! In such a policy `object` is the trigger for `matchConditions`, and the target for everything else. The trigger is
//! then `request.object`.

use mutalab_kube::{
    Cluster, KindSelector,
    selector::{Operator, Requirement, Selector},
};
use mutalab_kyverno::classic::model::{Exception, Policy, Rule, Target, Template};
use mutalab_model::scenario::Operation;
use serde_json::Value;

use super::{
    matching::is_literal,
    rule::{self, named},
    scope::Scope,
    template::field,
};
use crate::{
    cel::Expr,
    draft::{Body, Condition, Existing},
    notes::Translated,
    patterns::wildcard,
    subject::{self, Subject},
    term::{Missing, Term, Ty},
};

/// Where a rule with targets stands.
pub struct Origin<'a> {
    pub policy: &'a Policy,
    pub rule: &'a Rule,
    pub exceptions: &'a [(usize, Exception)],
    /// Whether the rule has `mutateExistingOnPolicyUpdate`.
    pub runs_on_policy_update: bool,
}

impl<'a> Scope<'a> {
    pub fn existing(&mut self, origin: &Origin<'a>, target: &'a Target) -> Translated<Body> {
        let (rule, subject) = (origin.rule, self.at(target.span, |scope| scope.target_subject(target))?);
        self.become_trigger(rule, &subject);
        let mut step = self.trigger(origin.policy, rule, &rule.name, &[])?;
        if step.never_runs() {
            return Ok(Body::default());
        }
        let mut existing = self.at(target.span, |scope| scope.address(target, subject, rule))?;
        self.entries.extend(&target.context);
        let own = named(self.conditions(&target.preconditions)?);
        let anchors = named(self.finish(rule, &mut step)?.operands("&&").to_vec());
        let mut steps = [(rule, step)];
        let mut body = Body { exemptions: self.exemptions(origin.exceptions, &mut steps)?, ..Body::default() };
        let [(_, step)] = steps;

        // A scan has no trigger. It puts each target in the trigger's place, and skips `matchConditions`.
        let reads_namespace =
            |it: &Condition| it.expr.mentions("namespaceObject") || matches!(it.expr, Expr::Written(_));
        let is_scanned = origin.runs_on_policy_update
            && existing.subjects.contains(self.subject)
            && !step.conditions.iter().any(reads_namespace);
        if !is_scanned {
            let user = Term::named("request", Ty::Unknown).at(&["userInfo", "username"]).or_blank();
            existing
                .conditions
                .insert(0, Condition::new("set-off-by-a-request", user.equals(Expr::text("")).negated()));
            if origin.runs_on_policy_update {
                self.notes.warn(self.span, "the rewrite changes its targets at the next request of a trigger, and not as soon as it is applied");
            }
        }
        let mut deferred = Vec::new();
        for condition in &step.conditions {
            let can_lead = !condition.expr.may_fail() && !condition.expr.mentions("exceptions");
            match &condition.selector {
                Some(selector) => body.namespaces.requirements.extend_from_slice(&selector.requirements),
                None if can_lead => body.conditions.push(for_admission(condition)),
                None if reads_namespace(condition) => {
                    return self.refuse("a condition on the trigger's Namespace may fail");
                }
                None => {}
            }
            deferred.extend((condition.selector.is_none() && (is_scanned || !can_lead)).then(|| condition.clone()));
        }
        existing.conditions.extend([deferred, own, anchors].concat().into_iter().filter(|it| it.expr != Expr::TRUE));
        body.operations.clone_from(&step.operations);
        body.add(&step, Expr::TRUE, self.job.target, &mut self.notes);
        Ok(Body { existing: Some(existing), ..body })
    }

    fn become_trigger(&mut self, rule: &Rule, target: &Subject) {
        let (new, old) = (Expr::path("request", &["object"]), Expr::path("request", &["oldObject"]));
        let is_deleted = match rule::operations(rule).contains(&Operation::Delete) {
            true => subject::is_one_of(&[Operation::Delete]),
            false => Expr::FALSE,
        };
        self.object.expr = is_deleted.choose(old, new);
        self.target = Some((Term::named("object", target.object_type()), target.clone()));
        // Both objects have been stored, so they have their names.
        for (object, kind) in [(self.object.clone(), &self.subject.kind), (self.patched(), &target.kind)] {
            let fields = ["name"].into_iter().chain(kind.namespaced.then_some("namespace"));
            self.known.extend(fields.map(|field| object.at(&["metadata", field]).expr));
        }
    }

    fn target_subject(&mut self, target: &Target) -> Translated<Subject> {
        let written = |key| match field(&target.address, key) {
            Some(Template::Fixed(Value::String(text))) if is_literal(text) => Some(text),
            _ => None,
        };
        let selector = written("apiVersion")
            .zip(written("kind"))
            .map(|(version, kind)| KindSelector::parse(&format!("{version}/{kind}")));
        match selector.and_then(|selector| Subject::named_by(&selector, self.job.cluster)).as_deref() {
            Some([only]) => {
                only.warn_if_guessed(self.job.cluster, self.span, &mut self.notes);
                Ok(only.clone())
            }
            _ => self.refuse("a target's `apiVersion` and `kind` must be literals that name one kind"),
        }
    }

    fn address(&mut self, target: &Target, subject: Subject, rule: &Rule) -> Translated<Existing> {
        let mut existing = Existing {
            names: Vec::new(),
            namespaces: Selector::default(),
            labels: Selector::default(),
            conditions: Vec::new(),
            skips_background_requests: rule.skips_background_requests,
            subjects: Vec::new(),
        };
        let mut is_one_object = true;
        for key in ["namespace", "name"] {
            let wanted = field(&target.address, key).map(|it| self.string(it)).transpose()?.unwrap_or(Expr::text(""));
            let own = self.child(&self.patched().field("metadata"), Expr::text(key), Missing::IsAbsent).or_blank();
            self.known.extend(wanted.risks().into_iter().cloned());
            is_one_object &= wanted.as_text().map_or(!self.has_own_wildcard(&wanted), is_literal);
            let test = match wanted.as_text() {
                _ if key == "namespace" && !self.home.is_empty() => Expr::TRUE,
                Some("") => Expr::TRUE,
                Some(name) if is_literal(name) && key == "name" => {
                    existing.names.push(name.to_owned());
                    Expr::TRUE
                }
                Some(name) if is_literal(name) && subject.kind.namespaced => {
                    let by_name = Requirement {
                        key: Cluster::NAME_LABEL.to_owned(),
                        operator: Operator::In,
                        values: vec![name.to_owned()],
                    };
                    existing.namespaces.requirements.push(by_name);
                    Expr::TRUE
                }
                Some(pattern) => wildcard(own, pattern),
                None => self.computed_pattern(&wanted)?.matches(own),
            };
            existing.conditions.extend(Condition::each(&format!("target-{key}"), &test));
        }
        // Kyverno gets an object that has a namespace and a name, and then ignores the selector.
        if let Some(selector) = field(&target.address, "selector").filter(|_| !is_one_object) {
            let written = self.template(selector)?.expr.constant();
            match written.as_ref().map(Selector::parse) {
                Some(Ok(selector)) => existing.labels = selector,
                _ => return self.refuse("a target's `selector` is translated only without variables"),
            }
        }
        Ok(Existing { subjects: vec![subject], ..existing })
    }
}

/// A condition on the trigger, in the names that the API server knows.
fn for_admission(condition: &Condition) -> Condition {
    let mut condition = condition.clone();
    for name in ["object", "oldObject"] {
        condition.expr.replace(&Expr::path("request", &[name]), &Expr::name(name));
    }
    condition
}
