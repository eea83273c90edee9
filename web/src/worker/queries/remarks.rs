//! Diagnostics, findings and offers, in the one form that the page draws.

use mutalab_engine::{
    report::{Diagnostic, Finding, Fix, Input, Offer, ResourceResult, Severity},
    view,
};
use mutalab_kube::Manifest;
use mutalab_patch as patch;
use mutalab_web::{Place, Remark, SealedFix};
use serde_json::{Value, json};

use super::{diff, trace::Trace};

pub fn remark(severity: Severity, code: &Value, message: &str, fixes: &[Fix]) -> Remark {
    Remark {
        severity,
        code: code.as_str().unwrap_or_default().to_owned(),
        message: message.to_owned(),
        place: None,
        step: None,
        facts: Vec::new(),
        link: None,
        diff: Vec::new(),
        fixes: fixes.iter().map(SealedFix::of).collect(),
    }
}

pub fn of_diagnostics(diagnostics: &[Diagnostic]) -> Vec<Remark> {
    let graded = [Severity::Error, Severity::Warning, Severity::Note]
        .into_iter()
        .flat_map(|severity| diagnostics.iter().filter(move |diagnostic| diagnostic.severity == severity));
    graded
        .map(|diagnostic| Remark {
            place: Some(Place { input: diagnostic.input, span: diagnostic.span }),
            ..remark(diagnostic.severity, &json!(diagnostic.code), &diagnostic.message, &diagnostic.fixes)
        })
        .collect()
}

pub fn of_offer(offer: &Offer) -> Remark {
    remark(Severity::Note, &json!(offer.kind), &offer.message, &offer.fixes)
}

/// A fix that several findings share is offered with the first.
pub(super) fn of_findings(result: &ResourceResult, trace: &Trace) -> Vec<Remark> {
    let mut offered: Vec<Fix> = Vec::new();
    let remark = |(whose, finding): (Option<&ResourceResult>, &Finding)| {
        let known = offered.len();
        for fix in &finding.fixes {
            if !offered.contains(fix) {
                offered.push(fix.clone());
            }
        }
        of_finding(finding, offered.get(known..).unwrap_or_default(), whose.unwrap_or(result), whose.is_some(), trace)
    };
    view::family_findings(result).into_iter().map(remark).collect()
}

fn of_finding(finding: &Finding, fixes: &[Fix], result: &ResourceResult, is_created: bool, trace: &Trace) -> Remark {
    let target = finding.target.and_then(|index| result.targets.get(index));
    let object = target.map_or(&result.object, |target| &target.object);
    let mut shown = object.clone();
    let has_diff = !finding.patch.is_empty() && patch::json::replay(&mut shown, &finding.patch).is_some();
    let path = finding.path.as_ref().filter(|path| !finding.message.contains(*path));
    let facts = [
        ("In", (target.is_some() || is_created).then(|| object.full_title())),
        ("At", path.map(|path| format!("`{path}`"))),
        ("Affects", finding.versions.clone()),
        ("Workaround", finding.workaround.clone()),
    ];
    Remark {
        place: finding.span.map(|span| Place { input: Input::Policies, span }),
        step: finding.step.and_then(|id| trace.link(id)),
        facts: facts.into_iter().filter_map(|(label, text)| Some((label.to_owned(), text?))).collect(),
        link: finding.link.clone(),
        diff: if has_diff { diff::blocks(&view::diff(object, &shown), trace) } else { Vec::new() },
        ..remark(finding.severity, &json!(finding.code), &finding.message, fixes)
    }
}
