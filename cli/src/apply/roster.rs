//! The policies of one set: where each stands, whether the other set has it otherwise, and which of them a request met.

use std::collections::{BTreeSet, HashMap};

use mutalab_engine::{
    is_policy,
    report::{Diagnostics, Input, ResourceResult, Status, StepKind, walk_steps},
    span::Span,
};
use mutalab_inputs::read_manifests;
use mutalab_kube::Manifest;
use mutalab_model::json::{self, Lookup};
use mutalab_yaml::Document;

use super::ledger::Place;
use crate::sourced::Sourced;

pub struct Roster {
    pub input: Input,
    /// Every document of the set, in the order of the text.
    pub entries: Vec<Entry>,
}

pub struct Entry {
    /// The policy's name. A binding has the name of the policy that it binds.
    pub name: String,
    pub is_policy: bool,
    pub is_binding: bool,
    pub line: u32,
    /// If the other set lacks this document or has it otherwise, the first line that differs.
    pub edit: Option<u32>,
}

impl Roster {
    /// The rosters of the policies, and of the set that they are compared with.
    pub fn both(sourced: &Sourced) -> [Self; 2] {
        let read =
            |input| read_manifests(sourced.scenario.text(input).unwrap_or_default(), &mut Diagnostics::new(input));
        let (first, second) = (read(Input::Policies), read(Input::Compare));
        [Self::new(Input::Policies, &first, &second), Self::new(Input::Compare, &second, &first)]
    }

    fn new(input: Input, documents: &[Document], others: &[Document]) -> Self {
        let others: HashMap<_, _> = others.iter().map(|other| (other.value.identity(), other)).collect();
        let entry = |document: &Document| {
            let (line, value) = (document.root().start().line, &document.value);
            let edit = match others.get(&value.identity()) {
                Some(other) if json::same(&other.value, value) => None,
                Some(other) => Some(line + equal_lines(document, other)),
                None => Some(line),
            };
            let bound = value.str_at(&["spec", "policyName"]);
            let name = if bound.is_empty() { value.name() } else { bound }.to_owned();
            Entry { name, is_policy: is_policy(value), is_binding: !bound.is_empty(), line, edit }
        };
        let mut entries: Vec<Entry> = documents.iter().map(entry).collect();
        entries.sort_by_key(|entry| entry.line);
        Self { input, entries }
    }

    /// The index of the document that a span lies in.
    pub fn owner(&self, span: Span) -> Option<usize> {
        self.entries.partition_point(|entry| entry.line <= span.line).checked_sub(1)
    }

    /// The indices of the policies that have a step of a wanted status. The result must have its trace.
    pub fn met(&self, result: &ResourceResult, is_wanted: fn(Status) -> bool) -> BTreeSet<usize> {
        let mut met = BTreeSet::new();
        for member in result.family() {
            walk_steps(&member.steps, &mut |path| {
                let step = path.last().filter(|step| step.kind == StepKind::Policy && is_wanted(step.status));
                met.extend(step.and_then(|step| self.owner(step.span?)));
            });
        }
        met
    }

    pub fn names(&self, indices: impl IntoIterator<Item = usize>) -> impl Iterator<Item = &str> {
        indices.into_iter().filter_map(|index| Some(self.entries.get(index)?.name.as_str()))
    }

    pub fn matched(&self, result: &ResourceResult) -> BTreeSet<usize> {
        self.met(result, |status| status != Status::Unmatched)
    }

    /// The name and place of each policy that is not among those that matched.
    pub fn unmatched(&self, matched: &BTreeSet<usize>, sourced: &Sourced) -> Vec<(String, Place)> {
        let idle = self.entries.iter().enumerate().filter(|(index, it)| it.is_policy && !matched.contains(index));
        idle.map(|(_, entry)| (entry.name.clone(), self.place(entry.line, sourced))).collect()
    }

    pub fn place(&self, line: u32, sourced: &Sourced) -> Place {
        Place::of(&sourced.locate(self.input, Span { line, end_line: line, ..Span::TOP }))
    }
}

/// How many lines two documents begin with alike, short of the first one's last line.
fn equal_lines(one: &Document, other: &Document) -> u32 {
    let [ours, theirs] = [one, other].map(|document| document.source.slice(document.root().bytes()).trim_end().lines());
    let last = ours.clone().count().saturating_sub(1);
    ours.zip(theirs).take(last).take_while(|(ours, theirs)| ours == theirs).count() as u32
}
