//! Searches for inputs, and rewrites policies.

use mutalab_engine::{
    Options, Scenario, assist,
    explore::{self, Counterexample, Coverage, Search},
    migrate::{self, Target},
    report::{Edit, Fix, Input, Severity, Tone},
    secret,
};
use mutalab_web::{CounterexampleView, Place, Remark, RewriteView, SearchView};
use serde_json::json;

use super::case_file;
use crate::queries::remarks::{of_diagnostics, remark};

/// The page hears of the search after this many steps.
const STEPS_BETWEEN_REPORTS: usize = 200;
/// The texts in which a counterexample differs from the Scenario that was searched.
const VARIED: [Input; 6] =
    [Input::Resources, Input::OldObject, Input::Cluster, Input::Request, Input::Mocks, Input::Setup];

pub fn run(scenario: &Scenario, options: &Options, report: &dyn Fn(&SearchView)) -> SearchView {
    let mut search = Search::new(scenario, &explore::Options::default());
    while (0..STEPS_BETWEEN_REPORTS).all(|_| search.step()) {
        report(&view(&search, options));
    }
    view(&search, options)
}

pub fn rewrite(scenario: &Scenario) -> RewriteView {
    let options = migrate::Options { to: Some(Target::MutatingPolicy), ..migrate::Options::default() };
    let migration = migrate::migrate(&Scenario { compare: String::new(), ..scenario.clone() }, &options);
    let yaml = if migration.checks.is_empty() { String::new() } else { migration.yaml };
    RewriteView { yaml, notes: of_diagnostics(&migration.notes) }
}

fn view(search: &Search, options: &Options) -> SearchView {
    let outcome = search.report();
    let place = |part: &Coverage| Place { input: part.input, span: part.span };
    let lacks = outcome.coverage.iter().filter(|part| !part.taken).filter_map(|part| {
        let message = format!("the {} `{}` {}", part.kind.as_str(), part.name, part.lack()?);
        Some(Remark { place: Some(place(part)), ..remark(Severity::Note, &json!("coverage"), &message, &[]) })
    });
    let gaps = outcome.gaps.iter().map(|gap| remark(Severity::Note, &json!("gap"), gap, &[]));
    let errors = of_diagnostics(&outcome.diagnostics).into_iter().filter(|it| it.severity == Severity::Error);
    SearchView {
        tried: outcome.tried,
        planned: search.progress().planned,
        tone: match (outcome.succeeded(), outcome.counterexamples.is_empty()) {
            (true, _) => Tone::Success,
            (_, true) => Tone::Caution,
            (_, false) => Tone::Failure,
        },
        summary: outcome.summary(),
        counterexamples: outcome.counterexamples.iter().map(|it| counterexample(it, options)).collect(),
        notes: errors.chain(gaps).chain(lacks).collect(),
        unreached: outcome.coverage.iter().filter(|part| !part.taken && !part.not_taken).map(place).collect(),
    }
}

fn counterexample(found: &Counterexample, options: &Options) -> CounterexampleView {
    let edits = VARIED.map(|input| Edit::Rewrite { input, text: assist::text_of(&found.scenario, input) });
    let fixes = [Fix::new("Use as the Resource", edits)];
    CounterexampleView {
        remark: Remark {
            place: found.span.map(|span| Place { input: found.input, span }),
            ..remark(Severity::Error, &json!(found.kind), &found.message, &fixes)
        },
        case: case_file::write(&secret::without_secrets(&found.scenario), 0, options)
            .map(|it| it.text)
            .unwrap_or_default(),
    }
}
