//! Tries the fixes of the policies' errors before they are offered, and gives each fix a label of its own.

use std::collections::HashMap;

use mutalab_model::{
    report::{Diagnostic, Edit, FindingCode, Fix, Input, Outcome, Report, Severity},
    scenario::Scenario,
};

use super::apply_fix;
use crate::{Options, Prepared};

/// Each try reads the whole Scenario again, so only the first errors of a small one are tried.
const MOST_TRIED: usize = 4;
const MOST_BYTES: usize = 256 << 10;

/// Withdraws a fix that leaves its error standing, or that makes the mended text deny the first request.
pub fn withdraw_failing_fixes(scenario: &Scenario, now: Option<&String>, report: &mut Report) {
    if scenario.policies.len() + scenario.resources.len() + scenario.cluster.len() > MOST_BYTES {
        return;
    }
    let options = Options { trace: false, checks: false, now: now.cloned() };
    let errors =
        report.diagnostics.iter_mut().filter(|it| (it.severity, it.input) == (Severity::Error, Input::Policies));
    for error in errors.filter(|error| !error.fixes.is_empty()).take(MOST_TRIED) {
        let fixes = std::mem::take(&mut error.fixes);
        error.fixes = fixes.into_iter().filter(|fix| works(&apply_fix(scenario, fix), error, &options)).collect();
    }
}

fn works(mended: &Scenario, error: &Diagnostic, options: &Options) -> bool {
    let prepared = Prepared::new(mended, options);
    let report = prepared.report(prepared.requests().first().map(|request| prepared.admit(request)));
    let stands =
        report.diagnostics.iter().any(|it| (it.span.start(), &it.message) == (error.span.start(), &error.message));
    let denial = report.results.first().filter(|it| it.outcome == Outcome::Failed && !it.has(FindingCode::Incomplete));
    let cause = denial.and_then(|result| result.verdict.quoted.cause);
    !stands && !cause.is_some_and(|cause| (cause.line..=cause.end_line).contains(&error.span.line))
}

/// Where different fixes in view share a label, each label gets its line, or else its number.
pub fn tell_fixes_apart(report: &mut Report) {
    tell_apart(report.diagnostics.iter_mut().flat_map(|it| &mut it.fixes).collect());
    for result in &mut report.results {
        tell_apart(result.findings.iter_mut().filter(|it| !it.echo).flat_map(|it| &mut it.fixes).collect());
    }
}

fn tell_apart(fixes: Vec<&mut Fix>) {
    /// A label is compared with this many different fixes at most.
    const MOST_NAMESAKES: usize = 32;
    let mut namesakes: HashMap<String, Vec<Vec<Edit>>> = HashMap::new();
    for fix in &fixes {
        let known = namesakes.entry(fix.title.clone()).or_default();
        if known.len() < MOST_NAMESAKES && !known.contains(&fix.edits) {
            known.push(fix.edits.clone());
        }
    }
    let line =
        |edits: &[Edit]| if let Some(Edit::Replace { span, .. }) = edits.first() { Some(span.line) } else { None };
    for fix in fixes {
        let Some(known) = namesakes.get(&fix.title).filter(|known| known.len() > 1) else { continue };
        let own_line = line(&fix.edits).filter(|own| known.iter().filter(|it| line(it) == Some(*own)).count() <= 1);
        let number = known.iter().position(|edits| *edits == fix.edits).unwrap_or(known.len()) + 1;
        fix.title += &own_line.map_or_else(|| format!(" ({number})"), |line| format!(" (line {line})"));
    }
}
