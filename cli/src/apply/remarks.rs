//! Turns one resource's results into remarks for the ledger.

use std::collections::BTreeSet;

use mutalab_engine::{
    report::{Finding, FindingCode, Input, ResourceResult, Severity, Status, Tone},
    span::Span,
    view,
};
use mutalab_kube::Manifest;
use mutalab_model::json;

use super::{
    Arguments,
    changes::{self, Changes},
    class::Class,
    grounds::Grounds,
    ledger::{Example, Key, Ledger, Member, Place, Remark, Sample, Topic, hash},
    output::Output,
    roster::Roster,
};
use crate::{
    print::{self, BOLD, DIM, PLAIN, ResultText, Verbosity, paint},
    sourced::Sourced,
};

/// The changed fields that a sentence names.
const NAMED_FIELDS: usize = 4;
const WITHHELD: &str = " (details are left out, since they may hold a Secret's data)";

/// One resource with its results, and all that is needed to tell of it.
pub struct Subject<'a> {
    pub arguments: &'a Arguments,
    pub sourced: &'a Sourced,
    pub rosters: &'a [Roster; 2],
    pub ledger: &'a Ledger,
    pub member: &'a Member,
    pub class: Class,
    pub first: &'a ResourceResult,
    /// The result under the compared policies, or on the compared version.
    pub second: Option<&'a ResourceResult>,
    /// The report is for others to read, and the results may hold a Secret's data.
    pub is_secret: bool,
    pub sample: Option<&'a Sample>,
    /// Gives the policies that bear on the resource through its Namespace, and through the other objects before it.
    pub influence: &'a dyn Fn() -> [BTreeSet<&'a str>; 2],
}

/// A finding that is worth telling.
struct Found<'a> {
    /// The result of the created object that has the finding, unless the resource has it itself.
    whose: Option<&'a ResourceResult>,
    finding: &'a Finding,
    input: Input,
    fails: bool,
}

impl<'a> Subject<'a> {
    /// Whether the resource fails the run, and what there is to say of it.
    pub fn remarks(&self) -> (bool, Vec<Remark>) {
        let findings = self.findings();
        let fails = self.arguments.gate().stops(self.class) || findings.iter().any(|found| found.fails);
        let output = self.arguments.output;
        let is_told = match output {
            Output::Json => false,
            Output::Objects | Output::Patch if !self.arguments.explain => {
                let has_catch = self.first.has_warnings() || self.first.verdict.tone == Tone::Caution;
                fails || has_catch || self.class < Class::Mutated
            }
            _ => true,
        };
        if !is_told {
            return (fails, Vec::new());
        }
        let is_idle = matches!(self.class, Class::Same | Class::Unchanged) && !self.arguments.gate().stops(self.class);
        let has_catch = match self.second {
            Some(second) => second.has_quiet_catch() && !self.first.has_quiet_catch(),
            None => self.first.verdict.tone == Tone::Caution && findings.is_empty(),
        };
        let mut remarks = Vec::from_iter((!output.is_public() || !is_idle || has_catch).then(|| self.on_class()));
        let mut told = BTreeSet::new();
        remarks.extend(findings.iter().filter_map(|found| self.on_finding(found, &mut told)));
        (fails, remarks)
    }

    /// The result that would hold from now on, with the input that its spans are in.
    fn latest(&self) -> (&'a ResourceResult, Input) {
        (self.second.unwrap_or(self.first), if self.has_second_set() { Input::Compare } else { Input::Policies })
    }

    /// Without a second set, a second result is that of the same policies on another version of Kubernetes.
    fn has_second_set(&self) -> bool {
        self.second.is_some() && self.arguments.settings.has_compare()
    }

    /// A comparison tells only the findings that are new, or that fail the run.
    fn findings(&self) -> Vec<Found<'a>> {
        let (gate, (latest, input)) = (self.arguments.gate(), self.latest());
        let is_brief = self.second.is_some() || self.arguments.output.is_public();
        let earlier = if self.second.is_some() { view::family_findings(self.first) } else { Vec::new() };
        let later = view::family_findings(latest);
        let is_among = |findings: &[(_, &Finding)], finding: &Finding| {
            findings.iter().any(|(_, other)| (other.code, &other.message) == (finding.code, &finding.message))
        };
        let is_worth_telling = |finding: &Finding| {
            let is_told_by_class = finding.is_refusal() || finding.code == FindingCode::Incomplete;
            let is_loud = finding.severity != Severity::Note || finding.code == FindingCode::BreaksUpdates;
            !is_brief || (is_loud && !is_told_by_class && !is_among(&earlier, finding))
        };
        let mut found = Vec::new();
        for &(whose, finding) in &later {
            let fails = gate.stops_finding(finding);
            found.extend((fails || is_worth_telling(finding)).then_some(Found { whose, finding, input, fails }));
        }
        let gone = earlier.iter().filter(|(_, finding)| gate.stops_warning(finding) && !is_among(&later, finding));
        found.extend(gone.map(|&(whose, finding)| Found { whose, finding, input: Input::Policies, fails: true }));
        found
    }

    fn remark(
        &self,
        topic: Topic,
        [cause, details]: [u64; 2],
        fails: bool,
        example: impl FnOnce() -> Example,
    ) -> Remark {
        let own = self.arguments.tells_each().then_some(self.member.ordinal);
        let key = Key { topic, cause: hash((cause, own)) };
        let example = self.ledger.wants_example(key, details, self.member.ordinal).then(|| {
            let copy = |it: &Sample| Box::new(Sample { resource: it.resource.clone(), request: it.request.clone() });
            Example { sample: self.sample.map(copy), ..example() }
        });
        Remark { key, details, fails, example }
    }

    /// `told` has the causes of the resource's earlier findings.
    fn on_finding(
        &self,
        &Found { whose, finding, input, fails }: &Found<'_>,
        told: &mut BTreeSet<u64>,
    ) -> Option<Remark> {
        let mut grounds = Grounds::of_finding(finding);
        if let Some(created) = whose {
            grounds = grounds.after(&format!("for its {}, ", created.object.kind()));
        }
        if self.has_second_set() && input == Input::Policies {
            grounds = grounds.after("with the first set only: ");
        }
        let (cause, details) = (hash((grounds.cause, input)), self.details_of(&grounds.message));
        // A resource counts once for a cause. Only a terminal has the room to show it at a second place.
        let cause = match told.insert(cause) {
            true => cause,
            false if self.arguments.output.is_public() || !told.insert(hash((cause, details))) => return None,
            false => hash((cause, details)),
        };
        Some(self.remark(Topic::Finding(finding.severity, finding.code), [cause, details], fails, || {
            if self.arguments.output.is_public() {
                let origin = self.locate(input, finding.span);
                return Example { message: self.wording(grounds), origin, ..Example::default() };
            }
            let finding = Finding { message: grounds.message, ..finding.clone() };
            Example { message: print::indented(&print::finding(&finding, input, self.sourced)), ..Example::default() }
        }))
    }

    fn on_class(&self) -> Remark {
        let (latest, latest_input) = self.latest();
        let (grounds, input) = match self.class {
            Class::NewlyRefused | Class::StillRefused | Class::Denied | Class::Refused => {
                (Grounds::of_refusal(latest), latest_input)
            }
            Class::NewlyAdmitted => (Grounds::of_refusal(self.first).map(|it| it.after("before, ")), Input::Policies),
            Class::Incomplete => match Grounds::of_gap(latest) {
                Some(gap) => (Some(gap), latest_input),
                None => (Grounds::of_gap(self.first).map(|it| it.after("with the first set, ")), Input::Policies),
            },
            Class::Changed | Class::Mutated | Class::Same | Class::Unchanged => (None, latest_input),
        };
        let pairs = match self.second {
            Some(second) if self.class == Class::Changed => changes::pairs(self.first, second),
            _ => Vec::new(),
        };
        let changes = if self.class == Class::Mutated { Changes::of(latest) } else { Changes::between(&pairs) };
        let verdict = &self.first.verdict;
        let catch = (verdict.tone == Tone::Caution && self.second.is_none()).then_some(verdict.quoted.cause);
        let hashes = match (&grounds, &self.first.comparison) {
            (Some(grounds), _) => [grounds.cause, self.details_of(&grounds.message)],
            (None, Some(comparison)) if self.is_told_by_comparison() => [
                hash(latest.verdict.quoted.cause.filter(|_| latest.has_quiet_catch())),
                self.details_of(&format!("{}{}", comparison.text, comparison.note)),
            ],
            (None, _) if self.class == Class::Unchanged => [hash(catch), self.details_of(&verdict.text)],
            (None, _) => [hash((changes.fields(), catch)), changes.details()],
        };
        self.remark(Topic::Class(self.class), hashes, self.arguments.gate().stops(self.class), || {
            let is_public = self.arguments.output.is_public();
            if !is_public && (self.second.is_none() || self.arguments.explain) {
                return self.in_full();
            }
            let span = grounds.as_ref().and_then(|grounds| grounds.span);
            let (edited, edit) = self.edits(span.filter(|_| input == Input::Compare));
            // The first set's files are often a copy of the base branch, to which nobody can be sent.
            let origin = edit.or_else(|| self.locate(input, span.filter(|_| input == latest_input)));
            let body = match self.class {
                _ if self.is_secret => String::new(),
                Class::Mutated => latest.family().map(print::changes).collect(),
                _ => pairs.iter().map(diff).collect(),
            };
            let message = self.wording(grounds.unwrap_or_else(|| self.describe(&changes, catch.is_some())));
            let example = Example { message, body, edited, origin, sample: None };
            if is_public { example } else { self.for_terminal(example) }
        })
    }

    /// Whether the comparison's own sentences say all, where the resource has no grounds.
    fn is_told_by_comparison(&self) -> bool {
        matches!(self.class, Class::Same | Class::Incomplete)
    }

    /// The verdict and the diff, as `eval` prints them.
    fn in_full(&self) -> Example {
        let detail = match self.arguments.output {
            _ if self.arguments.explain => Verbosity::Trace,
            Output::Diff => Verbosity::Changes,
            _ => Verbosity::Findings,
        };
        let ResultText { head, body, .. } = ResultText::of(self.first, self.sourced, detail);
        Example { message: head, body, ..Example::default() }
    }

    fn for_terminal(&self, Example { message, body, edited, origin, .. }: Example) -> Example {
        let tone = match self.class {
            Class::NewlyRefused | Class::StillRefused => Tone::Failure,
            Class::Same if !self.latest().0.has_quiet_catch() => Tone::Success,
            _ => Tone::Caution,
        };
        let state = if self.class == Class::Same { "the same" } else { self.class.words() };
        let mut lines = paint(PLAIN, message) + "\n";
        lines.extend((!edited.is_empty()).then(|| paint(PLAIN, format!("edited: `{}`", edited.join("`, `"))) + "\n"));
        lines.extend(origin.map(|origin| paint(DIM, format!("  --> {origin}")) + "\n"));
        let head = print::headline(tone, &format!("{} is {state}", self.member.title));
        Example { message: head + &print::indented(&lines), body: print::indented(&body), ..Example::default() }
    }

    /// Says what becomes of a resource that is neither refused nor incomplete.
    fn describe(&self, changes: &Changes, has_catch: bool) -> Grounds {
        let sentence = |depth: usize| {
            let dotted = |field| Vec::from_iter(json::pointer_keys(field).take(depth)).join(".").replace(".*", "[]");
            let mut fields: Vec<String> = changes.fields().into_iter().map(dotted).collect();
            fields.dedup();
            let more = fields.len().saturating_sub(NAMED_FIELDS);
            fields.truncate(NAMED_FIELDS);
            let rest = if more == 0 { String::new() } else { format!(" and {}", print::counted(more, "more field")) };
            match (fields.is_empty(), self.class) {
                (true, Class::Same | Class::Unchanged) => "nothing changes".to_owned(),
                (true, Class::Incomplete) => "a policy fails without an object that it reads".to_owned(),
                (true, _) => "the change is in what the API server fills in".to_owned(),
                (false, _) => format!("the change is to `{}`{rest}", fields.join("`, `")),
            }
        };
        let message = match &self.first.comparison {
            Some(it) if self.is_told_by_comparison() => format!("{}. {}", it.text, it.note).trim_end().to_owned(),
            _ if has_catch => self.first.verdict.text.clone(),
            _ => sentence(usize::MAX),
        };
        Grounds { message, outline: sentence(1), span: None, cause: 0 }
    }

    fn wording(&self, grounds: Grounds) -> String {
        if self.is_secret { grounds.outline + WITHHELD } else { grounds.message }
    }

    /// The names of the edited policies that had a hand in either result or in what it rests on, and where the first
    /// one's edit begins. If `blamed` lies in an edited policy of the second set, no other is named.
    fn edits(&self, blamed: Option<Span>) -> (Vec<String>, Option<Place>) {
        let [before, after] = self.rosters;
        let is_different = !matches!(self.class, Class::Same | Class::StillRefused);
        let Some(second) = self.second.filter(|_| self.has_second_set() && is_different) else {
            return (Vec::new(), None);
        };
        let met = |is_wanted| -> BTreeSet<&str> {
            before.names(before.met(self.first, is_wanted)).chain(after.names(after.met(second, is_wanted))).collect()
        };
        let [of_namespace, of_others] = (self.influence)();
        let circles = [
            after.names(blamed.and_then(|span| after.owner(span))).collect(),
            &met(|status| matches!(status, Status::Applied | Status::Failed)) | &of_namespace,
            &met(|status| status != Status::Unmatched) | &of_others,
        ];
        for circle in circles {
            let edited = |roster: &'a Roster| {
                roster.entries.iter().filter(|it| it.edit.is_some() && circle.contains(it.name.as_str()))
            };
            let found: BTreeSet<String> = edited(before).chain(edited(after)).map(|it| it.name.clone()).collect();
            if !found.is_empty() {
                let place = edited(after).find_map(|entry| entry.edit).map(|line| after.place(line, self.sourced));
                return (found.into_iter().collect(), place);
            }
        }
        (Vec::new(), None)
    }

    fn locate(&self, input: Input, span: Option<Span>) -> Option<Place> {
        span.map(|span| Place::of(&self.sourced.locate(input, span)))
    }

    /// A hash of a message, whichever resource it names.
    fn details_of(&self, message: &str) -> u64 {
        hash(message.replace(&self.first.object.title(), ""))
    }
}

fn diff(pair: &changes::Pair<'_>) -> String {
    let heading = if pair.heading.is_empty() { String::new() } else { paint(BOLD, &pair.heading) + "\n" };
    heading + &print::diff(&view::diff(&pair.before, &pair.after), &[])
}
