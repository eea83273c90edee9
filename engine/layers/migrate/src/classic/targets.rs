//! One entry of `targets`, as a policy that mutates existing objects.
//!
//! In such a policy `object` is the trigger for `matchConditions`, and the target for everything else. The trigger is
//! then `request.object`.

use mutalab_go::wildcard::matches;
use mutalab_kube::{
    Cluster, KindSelector,
    selector::{Operator, Requirement, Selector},
};
use mutalab_kyverno::classic::model::{Exception, Policy, Rule, Target, Template};
use mutalab_model::{fuel::Fuel, scenario::Operation};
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
    installation,
    notes::Translated,
    patterns::{selects, wildcard},
    subject::{self, Subject},
    term::{Missing, Sort, Term, Ty},
};

/// Where a rule with targets stands.
pub struct Origin<'a> {
    pub policy: &'a Policy,
    pub rule: &'a Rule,
    pub exceptions: &'a [(usize, Exception)],
    /// Whether the rule has `mutateExistingOnPolicyUpdate`.
    pub runs_on_policy_update: bool,
}

/// A target's `namespace` or `name`. To Kyverno it is a pattern, and a blank one matches every object.
struct Wanted {
    text: Expr,
    is_blank: Expr,
}

impl<'a> Scope<'a> {
    pub fn existing(&mut self, origin: &Origin<'a>, target: &'a Target) -> Translated<Body> {
        let (rule, subject) = (origin.rule, self.at(target.span, |scope| scope.target_subject(target))?);
        self.become_trigger(rule, &subject);
        let mut step = self.trigger(origin.policy, rule, &rule.name, &[])?;
        if step.never_runs() {
            return Ok(Body::default());
        }
        let address =
            self.at(target.span, |scope| Ok([scope.wanted(target, "namespace")?, scope.wanted(target, "name")?]))?;
        let mut existing = self.at(target.span, |scope| scope.address(target, &address, subject.clone(), rule))?;
        self.entries.extend(&target.context);
        let own = named(self.conditions(&target.preconditions)?);
        let anchors = named(self.finish(rule, &mut step)?.operands("&&").to_vec());
        self.at(target.span, |scope| scope.mind_filters(&subject, &address, &[own.as_slice(), &anchors].concat()));

        let name = self.object.at(&["metadata", "name"]).known().expr;
        step.conditions.iter_mut().for_each(|it| self.allow_for_generated_name(it));
        let needs_name = |it: &&Condition| self.unfolded(&it.expr).iter().any(|it| it.parts().contains(&&name));
        let need_name: Vec<Condition> = step.conditions.iter().filter(needs_name).cloned().collect();
        let mut steps = [(rule, step)];
        let exemptions = self.exemptions(origin.exceptions, &mut steps).map_err(|(_, refusal)| refusal)?;
        let (mut body, [(_, step)]) = (Body { exemptions, ..Body::default() }, steps);
        body.exemptions.iter_mut().flat_map(|it| &mut it.conditions).for_each(|it| self.allow_for_generated_name(it));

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
            let can_lead =
                !condition.expr.may_fail() && !condition.expr.mentions("exceptions") && !need_name.contains(condition);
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
        if body.expressions().chain(existing.conditions.iter().map(|it| &it.expr)).any(|it| it.parts().contains(&&name))
        {
            let message = "the rewrite reads its trigger's name before the server makes one from `generateName`, so the creation of such a trigger may change no target";
            self.notes.warn(self.span, message);
        }
        Ok(Body { existing: Some(existing), ..body })
    }

    /// Keeps a condition from failing on a trigger that has only `generateName` as yet. Its name will equal no given
    /// one, and will begin with that prefix.
    fn allow_for_generated_name(&self, condition: &mut Condition) {
        let metadata = self.object.field("metadata");
        let (name, prefix) = (metadata.field("name"), metadata.field("generateName").or_blank());
        let sure = name.known().expr;
        // A blank is plainer, and serves a condition that takes it like any name that the policy does not give.
        let [if_blank, if_other] = ["", "?"].map(|it| condition.expr.holds_where(&sure, &Expr::text(it)));
        let stand_in = if if_blank.is_some() && if_blank == if_other { Expr::text("") } else { prefix };
        condition.expr.replace(&sure, &name.expr.or_value(stand_in));
    }

    fn become_trigger(&mut self, rule: &Rule, target: &Subject) {
        let (new, old) = (Expr::path("request", &["object"]), Expr::path("request", &["oldObject"]));
        let is_deleted = match rule::operations(rule).contains(&Operation::Delete) {
            true => subject::is_one_of(&[Operation::Delete]),
            false => Expr::FALSE,
        };
        self.object.expr = is_deleted.choose(old, new);
        self.target = Some((Term::named("object", target.object_type()), target.clone()));
        // The original sees both objects with their names. `existing` allows for a trigger that gets its name later.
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

    fn wanted(&mut self, target: &Target, key: &str) -> Translated<Wanted> {
        let written = field(&target.address, key).map(|it| self.template(it)).transpose()?;
        let term = written.unwrap_or(Term::text(Expr::text("")));
        let text = self.argument(&term, Sort::Text)?;
        self.known.extend(text.risks().into_iter().cloned());
        if key == "namespace" && !self.home.is_empty() {
            return Ok(Wanted { text: Expr::text(self.home), is_blank: Expr::FALSE });
        }
        if text.constant().is_none() && self.is_free_text(&text) {
            self.differs(format!(
                "Kyverno reads `*` and `?` in the data for this `{key}` as wildcards, and the rewrite as themselves"
            ));
        }
        let is_filled = term.is_never_blank() || self.is_filled(&text);
        Ok(Wanted { is_blank: if is_filled { Expr::FALSE } else { text.clone().equals(Expr::text("")) }, text })
    }

    /// Whether a string is sure not to be blank.
    fn is_filled(&self, text: &Expr) -> bool {
        let name = self.object.at(&["metadata", "name"]).known().expr;
        match self.written_out(text) {
            Expr::Chain("+", pieces) => pieces.iter().any(|piece| self.is_filled(piece)),
            // This is the shape of `||`, which takes its default for a blank.
            Expr::Choice(parts) => {
                let [test, value, default] = &**parts;
                let is_tested = matches!(test.operands("!="), [own, blank] if blank.as_text() == Some("")
                    && (own == value || own.as_method("orValue").is_some_and(|(own, _)| own.is_same_path(value))));
                (is_tested || self.is_filled(value)) && self.is_filled(default)
            }
            text => text.as_text().is_some_and(|it| !it.is_empty()) || *text == name || self.is_own_namespace(text),
        }
    }

    /// Whether a string is the name of the Namespace that the trigger lies in, or that it is.
    fn is_own_namespace(&self, text: &Expr) -> bool {
        let key = if self.subject.is_core("Namespace") { "name" } else { "namespace" };
        let (text, own) = (self.written_out(text), self.object.at(&["metadata", key]).known().expr);
        *text == own || text.is_same_path(&own) || text.is_same_path(&self.subject.namespace().expr)
    }

    /// Kyverno applies its `resourceFilters` to the targets of a MutatingPolicy, and only to the original's trigger.
    fn mind_filters(&mut self, subject: &Subject, [namespace, name]: &[Wanted; 2], conditions: &[Condition]) {
        const WHY: &str = "Kyverno's `resourceFilters` keep a MutatingPolicy, unlike the original, from changing";
        let (cluster, kind) = (self.job.cluster, &subject.kind.kind);
        // A filter that also covers the trigger has been lifted wherever the original works.
        if subject == self.subject && installation::is_filtered(subject, cluster) {
            return;
        }
        let [in_namespace, by_name] = [namespace, name].map(|it| it.text.as_text().unwrap_or_default());
        let place = [subject.subresource.as_str(), in_namespace, by_name];
        if !cluster.profile.kyverno.resource_filters(&subject.kind, place, &Fuel::default()).is_empty() {
            return self.differs(format!(
                "{WHY} this {kind}; take it out of them, and give Kyverno's ConfigMap as a cluster object"
            ));
        }
        let (wanted, key) = if subject.is_core("Namespace") { (name, "name") } else { (namespace, "namespace") };
        let own = self.patched().at(&["metadata", key]).known().expr;
        let keeps_home = |it: &Condition| match it.expr.operands("==") {
            [one, other] | [other, one] if *one == own => self.is_own_namespace(other),
            _ => false,
        };
        let has_no_namespace = key == "namespace" && !subject.kind.namespaced;
        if has_no_namespace || self.is_own_namespace(&wanted.text) || conditions.iter().any(keeps_home) {
            return;
        }
        let fits = |pattern: &str, name: &str| pattern.is_empty() || matches(pattern, name);
        let is_reached = |name: &&str| {
            wanted.text.as_text().is_none_or(|pattern| fits(pattern, name))
                && conditions.iter().all(|it| it.expr.holds_where(&own, &Expr::text(name)) != Some(false))
        };
        let reached: Vec<&str> = cluster.profile.kyverno.skipped_namespaces().filter(is_reached).collect();
        if reached.is_empty() {
            return;
        }
        let list = reached.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ");
        // Beside a variable, a piece of text says nothing of the whole name.
        let is_whole = self.written_out(&wanted.text).operands("+").len() == 1;
        let patterns = if is_whole { self.own_texts(&wanted.text) } else { Vec::new() };
        let what = if key == "name" { format!("the Namespaces {list}") } else { format!("a {kind} in {list}") };
        if patterns.iter().any(|pattern| reached.iter().any(|name| fits(pattern, name))) {
            self.differs(format!("{WHY} {what}; leave those out with the target's `{key}` or `preconditions`"));
        } else {
            self.notes.warn(self.span, format!("{WHY} {what}"));
        }
    }

    fn address(
        &mut self,
        target: &Target,
        address: &[Wanted; 2],
        subject: Subject,
        rule: &Rule,
    ) -> Translated<Existing> {
        let mut existing = Existing {
            names: Vec::new(),
            namespaces: Selector::default(),
            labels: Selector::default(),
            conditions: Vec::new(),
            skips_background_requests: rule.skips_background_requests,
            subjects: Vec::new(),
        };
        let mut is_list = Expr::FALSE;
        for (key, Wanted { text: wanted, is_blank }) in ["namespace", "name"].into_iter().zip(address) {
            let own = self.child(&self.patched().field("metadata"), Expr::text(key), Missing::IsAbsent).or_blank();
            is_list = Expr::any([is_list, Expr::flag(self.has_own_wildcard(wanted)), is_blank.clone()]);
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
                None => Expr::any([is_blank.clone(), self.computed_pattern(wanted)?.matches(own)]),
            };
            existing.conditions.extend(Condition::each(&format!("target-{key}"), &test));
        }
        // Kyverno gets an object that has a namespace and a name, and then ignores the selector.
        if let Some(selector) = field(&target.address, "selector").filter(|_| is_list != Expr::FALSE) {
            let written = self.template(selector)?.expr.constant();
            match written.as_ref().map(Selector::parse) {
                Some(Ok(selector)) if is_list == Expr::TRUE => existing.labels = selector,
                Some(Ok(selector)) => {
                    let is_selected = selects(&selector, &self.patched().at(&["metadata", "labels"]));
                    existing
                        .conditions
                        .extend(Condition::each("target-labels", &Expr::any([is_list.negated(), is_selected])));
                }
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
