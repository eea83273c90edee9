//! All the mutate rules of one policy, as drafts.

use mutalab_kyverno::classic::model::{Action, Exception, Mutation, Policy, Rule};
use mutalab_model::{json::Lookup, span::Span};
use mutalab_yaml::Node;

use super::{
    matching,
    rule::targets,
    scope::{Earlier, Scope},
    targets::Origin,
};
use crate::{
    Job, Target,
    draft::{Body, Draft, Step},
    installation,
    notes::{Notes, Refusal, Translated, refuse},
    subject::Subject,
};

/// The most pairs of a rule and a kind that are translated for one policy.
const MOST_PAIRS: usize = 4_000;

pub struct Translation {
    pub drafts: Vec<Draft>,
    /// The spans of the rules that are not translated.
    pub refused: Vec<Span>,
    pub notes: Notes,
}

/// One attempt at a policy. What it learns may call for another.
struct Attempt<'a> {
    policy: &'a Policy,
    document: Node<'a>,
    exceptions: &'a [(usize, Exception)],
    job: Job<'a>,
    refusals: Vec<(&'a Rule, Refusal)>,
    /// The rules that pick list items by position.
    positional: Vec<Span>,
    notes: Notes,
}

/// A rule that is refused for one kind is left out for all, so the policy is translated again until no more are.
pub fn translate(policy: &Policy, document: Node<'_>, exceptions: &[(usize, Exception)], job: Job<'_>) -> Translation {
    let (refusals, positional, notes) = Default::default();
    let mut attempt = Attempt { policy, document, exceptions, job, refusals, positional, notes };
    for rule in attempt.rules() {
        attempt.check(rule).unwrap_or_else(|refusal| attempt.leave_out(rule, refusal));
    }
    loop {
        let learnt = (attempt.refusals.len(), attempt.positional.len());
        attempt.notes = Notes::default();
        let drafts = attempt.drafts();
        if learnt == (attempt.refusals.len(), attempt.positional.len()) {
            for (rule, refusal) in &attempt.refusals {
                attempt.notes.refused(written_name(policy, rule), refusal);
            }
            let refused = attempt.refusals.iter().map(|(rule, _)| rule.span).collect();
            return Translation { drafts, refused, notes: attempt.notes };
        }
    }
}

fn written_name<'p>(policy: &'p Policy, rule: &'p Rule) -> &'p str {
    &policy.rules.iter().find(|written| written.span == rule.span).unwrap_or(rule).name
}

impl<'a> Attempt<'a> {
    /// The mutate rules that are not refused, autogen's included.
    fn rules(&self) -> Vec<&'a Rule> {
        let is_open = |rule: &&Rule| self.refusals.iter().all(|(refused, _)| refused.span != rule.span);
        self.policy.rules.iter().filter(|rule| matches!(rule.action, Action::Mutate { .. })).filter(is_open).collect()
    }

    fn leave_out(&mut self, rule: &'a Rule, refusal: Refusal) {
        if self.refusals.iter().all(|(refused, _)| refused.span != rule.span) {
            self.refusals.push((rule, refusal));
        }
    }

    fn node(&self, rule: &Rule) -> Node<'a> {
        let mut rules = self.document.get("spec").into_iter().flat_map(|spec| spec.list("rules"));
        rules.find(|node| node.span() == rule.span).unwrap_or(self.document)
    }

    /// Refuses a rule for what stands around its expressions.
    fn check(&self, rule: &Rule) -> Translated<()> {
        let (spec, node) = (self.document.get("spec").unwrap_or(self.document), self.node(rule));
        let has_others =
            self.policy.rules.iter().any(|it| it.span != rule.span && matches!(it.action, Action::Mutate { .. }));
        if let Some(setting) = spec.get("applyRules").filter(|_| self.policy.stops_at_change && has_others) {
            return refuse(
                setting.key_span(),
                "CEL cannot tell whether an earlier rule has changed the object; make their conditions exclusive",
            );
        }
        if let Some(setting) = spec.get("admission").filter(|it| *it.value == false) {
            return refuse(setting.key_span(), "the policy does not run at admission");
        }
        if let Some(targets) = node.at(&["mutate", "targets"]).filter(|_| self.job.target == Target::AdmissionPolicy) {
            return refuse(targets.key_span(), "the API server changes only the object of a request");
        }
        let loops = node.at(&["mutate", "foreach"]).into_iter().flat_map(Node::items);
        let mut entries = [node].into_iter().chain(loops).flat_map(|owner| owner.list("context"));
        if let Some(credentials) = entries.find_map(|entry| entry.at(&["imageRegistry", "imageRegistryCredentials"])) {
            return refuse(credentials.key_span(), "`image.GetMetadata` takes no credentials of its own");
        }
        Ok(())
    }

    /// The subjects that these rules match, and those that a wildcard among them must treat apart.
    fn subjects(&mut self, rules: &[&'a Rule]) -> Vec<Subject> {
        let mut all: Vec<Subject> = Vec::new();
        for &rule in rules {
            let exceptions = self.exceptions.iter().map(|(_, it)| &it.selection);
            for (at, block) in [&rule.selection].into_iter().chain(&rule.exclusion).chain(exceptions).enumerate() {
                for (selector, span) in matching::kinds(block) {
                    let Some(named) = Subject::named_by(selector, self.job.cluster) else {
                        let reason = format!(
                            "a resource rule cannot hold the wildcard of `{}`; list the kinds",
                            selector.written
                        );
                        self.leave_out(rule, Refusal { span, reason });
                        continue;
                    };
                    for subject in named {
                        if !all.contains(&subject) && (at == 0 || all.iter().any(|it| it.covers(&subject))) {
                            subject.warn_if_guessed(self.job.cluster, span, &mut self.notes);
                            all.push(subject);
                        }
                    }
                }
            }
        }
        if all.len().saturating_mul(rules.len()) > MOST_PAIRS {
            let reason = format!("the policy's rules, times its kinds, are past the limit of {MOST_PAIRS}");
            rules.iter().for_each(|rule| {
                self.leave_out(rule, Refusal { span: self.document.key_span(), reason: reason.clone() })
            });
            all.clear();
        }
        all
    }

    fn drafts(&mut self) -> Vec<Draft> {
        let (existing, mut rules): (Vec<&Rule>, Vec<&Rule>) =
            self.rules().into_iter().partition(|rule| rule.has_targets());
        rules.retain(|rule| self.is_wanted(rule, &existing));
        let all = self.subjects(&rules);
        let is_reached = |subject: &&Subject| {
            self.job.target == Target::MutatingPolicy || !installation::is_filtered(subject, self.job.cluster)
        };
        let reached: Vec<&Subject> = all.iter().filter(is_reached).collect();
        let mut drafts = Draft::gather(
            reached.into_iter().map(|it| (it.clone(), self.body(&rules, it))).collect(),
            &all,
            self.job.form,
        );
        for rule in &rules {
            let name = written_name(self.policy, rule);
            if !drafts.iter().flat_map(|draft| &draft.body.mutations).any(|(own, _)| own == name) {
                self.notes.warn(rule.span.start(), format!("`{name}` changes no request, so nothing replaces it"));
            }
        }
        for rule in existing {
            drafts.extend(self.existing(rule));
        }
        drafts
    }

    /// Whether a rule is one that its author would want. Autogen spoils some, and those are left out.
    fn is_wanted(&mut self, rule: &Rule, existing: &[&Rule]) -> bool {
        if existing.iter().any(|written| written.span == rule.span) {
            if self.policy.mutates_requests {
                self.notes.differs(
                    rule.span.start(),
                    "autogen drops this rule's `targets`, and so patches the controllers themselves",
                );
            }
            return false;
        }
        let Action::Mutate { mutation: Mutation::Foreach(entries), .. } = &rule.action else { return true };
        let lost = entries.iter().find(|entry| entry.has_lost_nesting);
        if let Some(entry) = lost {
            let how = "autogen loses a nested `foreach`, and sets a controller's whole template to null; the rewrite leaves the template alone, and patches the Pods";
            self.notes.differs(entry.elements.span.start(), how);
        }
        lost.is_none()
    }

    fn scope<'s>(&self, subject: &'s Subject, rule: &Rule) -> Scope<'s>
    where
        'a: 's,
    {
        let mut scope = Scope::new(self.job, subject, &self.policy.namespace, rule.span.start());
        let has_entries =
            matches!(&rule.action, Action::Mutate { mutation: Mutation::Foreach(entries), .. } if entries.len() > 1);
        scope.minds_positions = self.positional.iter().any(|span| *span != rule.span || has_entries);
        scope
    }

    /// Takes in what a scope has found out about its rule.
    fn close<T>(&mut self, rule: &'a Rule, scope: Scope<'_>, outcome: Translated<T>) -> Option<T> {
        if scope.reads_positions && !self.positional.contains(&rule.span) {
            self.positional.push(rule.span);
        }
        self.notes.extend(scope.notes);
        outcome.map_err(|refusal| self.leave_out(rule, refusal)).ok()
    }

    fn body(&mut self, rules: &[&'a Rule], subject: &Subject) -> Body {
        let (mut steps, mut earlier): (Vec<(&Rule, Step)>, _) = (Vec::new(), Earlier::default());
        for &rule in rules {
            let mut scope = self.scope(subject, rule);
            scope.earlier = earlier.clone();
            let outcome = self.step(rule, &mut scope);
            if let Some(step) =
                self.close(rule, scope, outcome).filter(|step| !step.never_runs() && !step.patches.is_empty())
            {
                earlier.variables.extend(step.variables.iter().map(|(name, _)| name.clone()));
                earlier.keys_written.extend(step.keys_written());
                steps.push((rule, step));
            }
        }
        let mut exemptions = Vec::new();
        if let Some(&(rule, _)) = steps.first().filter(|_| self.job.target == Target::MutatingPolicy) {
            let mut scope = self.scope(subject, rule);
            scope.operations = super::rule::operations(rule);
            let outcome = scope.exemptions(self.exceptions, &mut steps);
            let blamed = outcome.as_ref().err().map_or(rule, |(blamed, _)| blamed);
            exemptions = self.close(blamed, scope, outcome.map_err(|(_, refusal)| refusal)).unwrap_or_default();
        }
        let steps: Vec<Step> = steps.into_iter().map(|(_, step)| step).collect();
        Body { exemptions, ..Body::of(&steps, self.job.target, &mut self.notes) }
    }

    fn step<'s>(&self, rule: &'a Rule, scope: &mut Scope<'s>) -> Translated<Step>
    where
        'a: 's,
    {
        let exceptions: Vec<&Exception> = self.exceptions.iter().map(|(_, it)| it).collect();
        let mut step = scope.trigger(self.policy, rule, written_name(self.policy, rule), &exceptions)?;
        if !step.never_runs() {
            let anchors = scope.finish(rule, &mut step)?;
            step.require(super::rule::named(anchors.operands("&&").to_vec()));
            scope.review(&step)?;
        }
        Ok(step)
    }

    fn existing(&mut self, rule: &'a Rule) -> Vec<Draft> {
        let is_on = |owner: Option<&serde_json::Value>| owner?.at(&["mutateExistingOnPolicyUpdate"])?.as_bool();
        let runs_on_policy_update =
            is_on(self.node(rule).value.get("mutate")).or(is_on(self.document.value.get("spec"))) == Some(true);
        let origin = Origin { policy: self.policy, rule, exceptions: self.exceptions, runs_on_policy_update };
        let (all, mut drafts) = (self.subjects(&[rule]), Vec::new());
        for target in targets(rule) {
            let mut bodies = Vec::new();
            for subject in &all {
                let mut scope = self.scope(subject, rule);
                let outcome = scope.existing(&origin, target);
                bodies.extend(self.close(rule, scope, outcome).map(|body| (subject.clone(), body)));
            }
            drafts.extend(Draft::gather(bodies, &all, self.job.form));
        }
        if drafts.is_empty() {
            self.notes.warn(rule.span.start(), format!("`{}` changes no target, so nothing replaces it", rule.name));
        }
        drafts
    }
}
