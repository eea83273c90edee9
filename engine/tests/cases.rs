//! Every case file meets its expectation, and its trace accounts for its result.
#![cfg(test)]

mod support;

use std::{fs, sync::LazyLock};

use mutalab_engine::{
    Options, Prepared, Report,
    case::{Case, Expectation},
    evaluate_with,
    report::{FindingCode, Outcome, ResourceResult, Status, walk_steps},
    scenario::{Section, ServerChanges},
    view::{Mark, result_diff},
};
use mutalab_patch::json::replay;
use mutalab_yaml::load_value;
use support::{OWN_FOLDERS, all_cases, project_path};

fn options() -> Options {
    Options { now: Some("2026-06-01T00:00:00Z".to_owned()), ..Options::default() }
}

static RUNS: LazyLock<Vec<(String, Case, Report)>> = LazyLock::new(|| {
    let run = |(name, case): (String, Case)| {
        let report = evaluate_with(&case.scenario, &options());
        (name, case, report)
    };
    let cases = all_cases();
    let twins: Vec<_> = cases.iter().filter_map(hidden_twin).collect();
    cases.into_iter().chain(twins).map(run).collect()
});

/// A case that shows the server's changes, with them hidden. The twin checks no objects.
fn hidden_twin((name, case): &(String, Case)) -> Option<(String, Case)> {
    let mut twin = case.clone();
    let Section::Fields(request) = &mut twin.scenario.request else { return None };
    let shown =
        [&mut request.defaults, &mut request.plugins].into_iter().filter(|it| **it == Some(ServerChanges::Shown));
    let hidden = shown.map(|changes| *changes = Some(ServerChanges::Hidden)).count();
    let Expectation { object, intended, targets, pod, .. } = &mut twin.expect;
    pod.iter_mut().for_each(|pod| (pod.metadata, pod.spec) = (None, None));
    (*object, *intended, *targets) = (None, None, Vec::new());
    let checks_something = twin.expect != Expectation { compare: twin.expect.compare, ..Expectation::default() };
    (hidden > 0 && checks_something).then(|| (format!("{name}, hidden"), twin))
}

fn assert_no_faults(fault: impl Fn(&str, &Case, &Report) -> Option<String>) {
    let faults = RUNS.iter().filter_map(|(name, case, report)| Some(format!("{name}: {}", fault(name, case, report)?)));
    let faults: Vec<String> = faults.collect();
    assert!(faults.is_empty(), "{}\n{} of {} cases", faults.join("\n"), faults.len(), RUNS.len());
}

fn assert_of_results(fault: impl Fn(&Report, &ResourceResult) -> Option<String>) {
    // A Pod that is never sent has no trace.
    let is_sent = |result: &&ResourceResult| result.submitted.is_some();
    assert_no_faults(|_, _, report| {
        let created = report.results.iter().flat_map(|result| result.family().skip(1).filter(is_sent));
        report.results.iter().chain(created).find_map(|result| fault(report, result))
    });
}

#[test]
fn each_case_meets_its_expectation() {
    let known = fs::read_to_string(project_path("tests/known-differences.txt")).unwrap();
    assert_no_faults(|name, case, report| {
        let fault = case.expect.faults(report).into_iter().next();
        if known.lines().any(|line| line == name) {
            fault.is_none().then(|| "is listed as a known difference, but passes".to_owned())
        } else {
            fault
        }
    });
}

#[test]
fn a_case_that_expects_no_change_says_why() {
    let has_changes = |expect: &Expectation| !expect.invalid && expect.outcome.is_none_or(|it| it == Outcome::Mutated);
    let cases = support::cases_in(OWN_FOLDERS.map(project_path));
    let vague = cases.iter().filter(|(name, Case { expect, note, .. })| {
        if has_changes(expect) {
            return false;
        }
        // A cluster gives no line, and gives a reason only in the message that `note` records.
        if name.starts_with("cluster/") {
            return !expect.is_reason_in(note) || (expect.reason.is_empty() && !note.is_empty());
        }
        expect.reason.is_empty() || (expect.invalid && expect.diagnostic.is_none_or(|it| it.line.is_none()))
    });
    assert_eq!(
        vague.map(|(name, ..)| name.as_str()).collect::<Vec<_>>(),
        [""; 0],
        "these lack `reason` or `diagnostic`"
    );
}

#[test]
fn a_create_breaks_updates_exactly_where_the_cluster_refused_the_update() {
    let cases = support::cases_in(OWN_FOLDERS.map(project_path));
    let mut answers = Vec::new();
    for (name, mut case) in cases.into_iter().filter(|(name, _)| name.starts_with("cluster/predates-")) {
        case.scenario.request = Section::Text(String::new());
        let created = evaluate_with(&case.scenario, &options()).results.remove(0);
        let was_refused = !case.expect.findings.is_empty();
        assert_eq!((created.succeeded(), created.has(FindingCode::BreaksUpdates)), (true, was_refused), "{name}");
        answers.push(was_refused);
    }
    assert!(answers.contains(&true) && answers.contains(&false));
}

#[test]
fn replaying_the_steps_gives_the_object_and_the_targets() {
    assert_of_results(|_, result| {
        let mut object = result.submitted.clone().unwrap();
        let mut targets: Vec<_> = result.targets.iter().map(|target| target.original.clone()).collect();
        let mut fits = true;
        walk_steps(&result.steps, &mut |path| {
            let step = path.last().unwrap();
            fits &= replay(step.target.map_or(&mut object, |index| &mut targets[index]), &step.patch).is_some();
        });
        let same_targets = result.targets.iter().map(|target| &target.object).eq(&targets);
        (!(fits && object == result.object && same_targets)).then(|| "the steps do not add up".to_owned())
    });
}

#[test]
fn a_diff_reads_as_the_object_and_each_change_names_its_step() {
    assert_of_results(|_, result| {
        let resource = (None, result.intended.as_ref().unwrap_or(&result.object));
        let targets = result.targets.iter().enumerate().map(|(index, target)| (Some(index), &target.object));
        let mut objects = targets.chain((result.intended.is_some() || !result.patch.is_empty()).then_some(resource));
        objects.find_map(|(target, object)| {
            let lines = result_diff(result, target);
            let kept = lines.iter().filter(|line| line.mark != Mark::Removed);
            if load_value(&kept.map(|line| format!("{}\n", line.text)).collect::<String>()).as_ref() != Ok(object) {
                return Some("the diff does not read as the object".to_owned());
            }
            // A policy that the installation stops leaves no steps.
            let is_stopped = result.findings.iter().any(|finding| finding.code.blames_installation());
            let orphan = lines.iter().find(|line| line.mark != Mark::Same && line.step.is_none() && !is_stopped)?;
            Some(format!("no step wrote `{}`", orphan.text))
        })
    });
}

#[test]
fn a_result_that_is_not_mutated_says_why() {
    assert_of_results(|report, result| {
        let changed = result.outcome == Outcome::Mutated || result.targets.iter().any(|it| !it.patch.is_empty());
        let mut explained = false;
        walk_steps(&result.steps, &mut |path| {
            let step = path.last().unwrap();
            explained |= step.reason.is_some() && (result.outcome != Outcome::Failed || step.status == Status::Failed);
        });
        let has_policy = !report.dialects.is_empty() && !report.has_errors();
        (has_policy && !changed && !explained && !result.has(FindingCode::Schema))
            .then(|| format!("no reason: {}", result.verdict.text))
    });
}

#[test]
fn the_trace_and_the_checks_do_not_change_the_answer() {
    assert_no_faults(|_, case, report| {
        let answers = |report: &Report| -> Vec<_> {
            report
                .results
                .iter()
                .flat_map(ResourceResult::family)
                .map(|it| (it.outcome, it.is_refused(), it.object.clone(), it.targets.clone(), it.calls.clone()))
                .collect()
        };
        let bare = evaluate_with(&case.scenario, &Options { trace: false, checks: false, ..options() });
        (answers(&bare) != answers(report)).then(|| "differs with the trace off".to_owned())
    });
}

#[test]
fn tracing_spends_no_fuel() {
    assert_no_faults(|_, case, _| {
        let work = |trace| {
            let prepared = Prepared::new(&case.scenario, &Options { trace, checks: false, ..options() });
            prepared.requests().first().map(|request| prepared.admit(request).fuel)
        };
        let (traced, bare) = (work(true), work(false));
        (traced != bare).then(|| format!("takes {traced:?} with the trace, and {bare:?} without"))
    });
}

#[test]
fn a_report_survives_json() {
    assert_no_faults(|_, _, report| {
        let read_back: Report = serde_json::from_str(&serde_json::to_string(report).unwrap()).unwrap();
        (read_back != *report).then(|| "differs once read back".to_owned())
    });
}
