//! Makes a short playground link that shows what the run showed of one resource.

use std::collections::BTreeSet;

use mutalab_engine::{
    Prepared, Scenario, assist, evaluate_with,
    link::{self, View},
    report::ResourceResult,
    scenario::{Operation, Section},
    secret,
};
use mutalab_inputs::is_groundwork;
use mutalab_kube::Manifest;
use mutalab_model::json::Lookup;
use mutalab_yaml as yaml;
use serde_json::Value;

use crate::{
    apply::{ledger::Sample, roster::Roster},
    files,
    link::Playground,
    sourced::Sourced,
};

/// A longer link would leave a comment no room for other causes.
const LINK_BYTES: usize = 12_000;
/// A longer text of objects is not tried, since it will not compress to a link.
const OBJECTS_BYTES: usize = 512 << 10;

pub struct Linker<'a> {
    pub sourced: &'a Sourced,
    pub prepared: &'a Prepared,
    pub rosters: &'a [Roster; 2],
    pub playground: &'a Playground,
}

pub struct Link {
    pub address: String,
    pub lacks_secret: bool,
}

impl Linker<'_> {
    /// Tries ever more of the run's inputs, until they give the run's own result. `None` if no link that fits does.
    pub fn link(&self, sample: &Sample) -> Option<Link> {
        let (answer, second) = self.prepared.admit_both(&sample.request);
        let (whole, [before, after]) = (self.for_request(sample), self.rosters);
        let names = |roster: &Roster, result: &ResourceResult| -> Vec<String> {
            roster
                .matched(result)
                .into_iter()
                .filter_map(|index| Some(roster.entries.get(index)?.name.clone()))
                .collect()
        };
        let mut met = BTreeSet::from_iter(names(before, &answer.result));
        met.extend(second.iter().flat_map(|second| names(after, second)));
        let (policies, compare) = (only(&met, before, &whole.policies), only(&met, after, &whole.compare));
        let narrow = Scenario { policies, compare, ..whole.clone() };

        let (given, applied) = (self.prepared.cluster().objects(), self.prepared.groundwork(sample.request.preceding));
        let is_own = |object: &&Value| match object.is_namespace() {
            true => object.name() == sample.request.namespace && !sample.request.object.is_namespace(),
            false => is_groundwork(object) && object.str_at(&["spec", "names", "kind"]) == sample.request.kind.kind,
        };
        let all: Vec<&Value> = given.iter().chain(applied.clone()).collect();
        let own = || all.iter().copied().filter(is_own).collect();
        let near = || all.iter().copied().filter(|it| is_own(it) || !is_groundwork(it)).collect();
        let alone = || vec![&sample.resource];
        let others = applied.filter(|object| object.identity() != sample.request.object.identity());
        let attempts: [(_, Vec<&Value>, Vec<&Value>); 4] = [
            (&narrow, own(), alone()),
            (&narrow, near(), alone()),
            (&whole, all.clone(), alone()),
            // The policies may change a Namespace or a ConfigMap of the stream, which they do only to a resource.
            (&whole, given.iter().collect(), others.chain(alone()).collect()),
        ];
        attempts.into_iter().find_map(|(base, cluster, resources)| {
            let view = View { result: Some(resources.len() - 1).filter(|last| *last > 0), ..View::default() };
            let scenario =
                Scenario { cluster: documents(&cluster)?, resources: documents(&resources)?, ..base.clone() };
            self.address(scenario, &view, &answer.result)
        })
    }

    /// The run's Scenario, with the old object and the operation of this request.
    fn for_request(&self, Sample { request, .. }: &Sample) -> Scenario {
        let mut scenario = self.sourced.scenario.clone();
        let old = request.old_object.as_ref().filter(|old| **old != request.object);
        scenario.old_object = old.map(yaml::to_yaml).unwrap_or_default();
        if let Section::Fields(settings) = &mut scenario.request {
            settings.old_object.clear();
            if request.operation == Operation::Create {
                settings.operation = Operation::Create;
            }
        }
        scenario
    }

    fn address(&self, scenario: Scenario, view: &View, wanted: &ResourceResult) -> Option<Link> {
        let report = evaluate_with(&scenario, &crate::options_now());
        report.results.last().filter(|result| is_alike(result, wanted))?;
        let scenario = assist::with_time_pinned(&scenario, &report).unwrap_or(scenario);
        let lacks_secret = secret::holds_secret(&scenario);
        let scenario = if lacks_secret { secret::without_secrets(&scenario) } else { scenario };
        let address = self.playground.address(&link::fragment(&scenario, view));
        let address = address.replace(' ', "%20").replace('(', "%28").replace(')', "%29");
        (address.len() <= LINK_BYTES).then_some(Link { address, lacks_secret })
    }
}

/// Whether a result has the wanted one's fate, changes and findings. Values are not compared where a policy has read the
/// clock, which has moved on.
fn is_alike(result: &ResourceResult, wanted: &ResourceResult) -> bool {
    let has_same_values = |(one, other): (&ResourceResult, &ResourceResult)| {
        let has_findings = other.findings.iter().all(|finding| one.has(finding.code));
        has_findings && one.outcome == other.outcome && (wanted.clock.is_some() || one.object == other.object)
    };
    let compared = |result: &ResourceResult| {
        let comparison = result.comparison.as_ref()?;
        let pod = comparison.pod.as_ref().map(|pod| pod.object.clone());
        Some((
            comparison.relation,
            comparison.verdict.tone,
            wanted.clock.is_none().then(|| (comparison.object.clone(), pod)),
        ))
    };
    result.is_refused() == wanted.is_refused()
        && result.family().zip(wanted.family()).all(has_same_values)
        && compared(result) == compared(wanted)
}

/// A text of policies without those that are not named, and without their bindings.
fn only(names: &BTreeSet<String>, roster: &Roster, text: &str) -> String {
    let (mut kept, mut line_of) = (Vec::new(), files::line_counter(text));
    for bytes in yaml::split_documents(text) {
        let lines = line_of(bytes.start)..=line_of(bytes.end);
        let mut entries = roster.entries.iter().filter(|entry| lines.contains(&entry.line));
        if entries.any(|entry| !(entry.is_policy || entry.is_binding) || names.contains(&entry.name)) {
            let document = text.get(bytes).unwrap_or_default();
            kept.push(document.to_owned() + if document.ends_with('\n') { "" } else { "\n" });
        }
    }
    // A set that has no policy left would not be compared at all.
    if kept.is_empty() { text.to_owned() } else { kept.join("---\n") }
}

fn documents(objects: &[&Value]) -> Option<String> {
    let mut text = String::new();
    for object in objects {
        text += if text.is_empty() { "" } else { "---\n" };
        text += &yaml::to_yaml(object);
        if text.len() > OBJECTS_BYTES {
            return None;
        }
    }
    Some(text)
}
