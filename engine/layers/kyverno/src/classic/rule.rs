//! Follows `pkg/engine/engine.go` of Kyverno 1.19.0.
//!
//! This module holds one rule, written or generated, and the tests that come before its action.

use mutalab_admission::Run;
use mutalab_model::{
    json::Lookup,
    report::{Diagnostics, Edit, Fix, Status},
    span::Span,
};
use mutalab_yaml::{self as yaml, Node};
use serde_json::{Value, json};

use super::{
    autogen::{self, Shift},
    conditions::{Check, Conditions},
    ending::{Done, Ending, Reason},
    exception::Exception,
    guard,
    matching::{self, Candidate, Match, Purpose},
    mutation::Mutation,
    policy::Policy,
    refusals::given,
    targets::Target,
    validation::Validation,
    variables::{ContextEntry, Scope},
};

pub struct Rule {
    pub name: String,
    /// The rule's span. A generated rule has the span of the written rule.
    pub span: Span,
    pub selection: Match,
    pub exclusion: Option<Match>,
    pub matches_pods: bool,
    pub context: Vec<ContextEntry>,
    pub preconditions: Conditions,
    pub action: Action,
    pub skips_background_requests: bool,
    /// The fix that keeps the rule from adding its item twice.
    pub guard: Option<Fix>,
    generated: Option<Value>,
    only_on_create: Vec<Edit>,
}

pub enum Action {
    Mutate {
        mutation: Mutation,
        targets: Option<Vec<Target>>,
    },
    VerifyImages,
    Validate(Box<Validation>),
    /// The rule generates.
    Other,
}

impl Rule {
    /// Compiles a rule. `effective` is the rule as Kyverno runs it: either the node's own value, or autogen's copy.
    pub fn compile(node: Node<'_>, effective: &Value, shift: Shift, diagnostics: &mut Diagnostics) -> Self {
        let block = |key: &str| Some(Match::compile(node.get(key)?, effective.get(key)?));
        let action = match given(node, "mutate") {
            Some(mutate) => Action::Mutate {
                mutation: Mutation::compile(node, mutate, shift),
                targets: mutate
                    .get("targets")
                    .filter(|_| shift == Shift::None)
                    .map(|targets| targets.items().map(|target| Target::compile(target, node.value)).collect()),
            },
            None if given(node, "verifyImages").is_some() => Action::VerifyImages,
            None => node.get("validate").map_or(Action::Other, |block| {
                Action::Validate(Box::new(Validation::compile(node, block, shift, diagnostics)))
            }),
        };
        let filters = node.get("match").filter(|_| shift == Shift::None).into_iter().flat_map(matching::filter_nodes);
        Self {
            name: effective.str_at(&["name"]).to_owned(),
            span: node.span(),
            selection: block("match").unwrap_or_else(|| Match::compile(node, &Value::Null)),
            exclusion: block("exclude"),
            matches_pods: autogen::matches_pods(effective),
            context: ContextEntry::compile_all(node, node.value, shift),
            preconditions: Conditions::compile(node.get("preconditions"), shift),
            action,
            skips_background_requests: node.bool("skipBackgroundRequests").unwrap_or(true),
            guard: guard::against_repeat(node).filter(|_| node.at(&["mutate", "targets"]).is_none()),
            generated: (shift != Shift::None).then(|| effective.clone()),
            only_on_create: filters
                .filter_map(|filter| Some(filter.get("resources")?.set_entry("operations", &json!(["CREATE"]))))
                .collect(),
        }
    }

    pub fn is_generated(&self) -> bool {
        self.generated.is_some()
    }

    pub fn runs_at_admission(&self) -> bool {
        matches!(self.action, Action::Mutate { targets: None, .. } | Action::VerifyImages)
    }

    pub fn validation(&self) -> Option<&Validation> {
        match &self.action {
            Action::Validate(validation) => Some(validation),
            _ => None,
        }
    }

    pub fn has_targets(&self) -> bool {
        matches!(self.action, Action::Mutate { targets: Some(_), .. })
    }

    pub fn limit_to_create(&self) -> Option<Fix> {
        let title = format!("Run `{}` on CREATE only", self.name);
        (self.runs_at_admission() && self.selection.allows_create() && !self.only_on_create.is_empty())
            .then(|| Fix::new(title, self.only_on_create.clone()))
    }

    /// Whether Mutalab runs a rule of this kind. `engineOnly` leaves validation out.
    pub fn is_run(&self, run: &Run<'_>) -> bool {
        match self.action {
            Action::Validate(_) => run.cluster.profile.is_installed,
            Action::Other => false,
            _ => true,
        }
    }

    /// How the rule ends if `match` or `exclude` turns the request away.
    pub fn mismatch(&self, policy: &Policy, object: &Value, scope: &Scope<'_>, run: &mut Run<'_>) -> Option<Done> {
        if let Some(generated) = &self.generated {
            run.trace.detail(|| yaml::to_yaml(generated));
        }
        let candidate = Candidate::new(object, run);
        if let Some(mismatch) = self.selection.mismatch(candidate, Purpose::Match) {
            scope.offer(run);
            return Some(scope.idle(Status::Unmatched, || {
                let mut reason = self.selection.explain(&mismatch, candidate);
                if let Some(note) = policy.autogen_note(self, run.request) {
                    reason.text += &format!("; {note}");
                }
                reason
            }));
        }
        if let Some(finding) = self.selection.untested_user(candidate).filter(|_| self.is_run(run)) {
            run.report(finding);
        }
        let exclusion = self.exclusion.as_ref().filter(|it| it.mismatch(candidate, Purpose::Exclude).is_none())?;
        scope.offer(run);
        Some(scope.idle(Status::Unmatched, || exclusion.explain_exclusion(candidate)))
    }

    /// Runs `work` in the rule's context, unless a precondition or an exception stops the rule. Exceptions are tested
    /// on `original`, which is the object as it was before the policy ran.
    pub fn guarded<'a>(
        &'a self,
        exceptions: &[&Exception],
        original: &Value,
        scope: &mut Scope<'a>,
        run: &mut Run<'_>,
        work: impl FnOnce(&mut Scope<'a>, &mut Run<'_>) -> Ending,
    ) -> Ending {
        scope.with_entries(&self.context, |scope| {
            scope.offer(run);
            if let Check::Unmet(reason) = self.preconditions.check(scope)? {
                return Ok(Done::Idle(Status::Skipped, reason));
            }
            match self.exemption(exceptions, original, scope, run) {
                Some(done) => Ok(done),
                None => work(scope, run),
            }
        })
    }

    /// How the rule ends if one of the exceptions exempts `object` from it.
    pub fn exemption(
        &self,
        exceptions: &[&Exception],
        object: &Value,
        scope: &mut Scope<'_>,
        run: &Run<'_>,
    ) -> Option<Done> {
        let candidate = Candidate::new(object, run);
        let exception = exceptions.iter().find(|exception| exception.exempts(&self.name, candidate, scope))?;
        Some(scope.idle(Status::Skipped, || {
            let text = format!("the PolicyException `{}` exempts this {}", exception.name, run.request.kind.kind);
            Reason::new(exception.span, text)
        }))
    }
}
