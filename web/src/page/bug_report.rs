//! The Scenario and its result as Markdown, for an issue tracker.

use mutalab_engine::report::Input;
use mutalab_hcl as hcl;

use crate::{
    address,
    state::{POLICY_INPUTS, RESOURCE_INPUTS, State},
    ui,
};

/// The report is meant for the public, so it never holds a Secret's data. Returns `None` until the worker has looked
/// for Secrets.
pub fn markdown(state: &State) -> Option<String> {
    let (scenario, link) = (state.without_secrets()?, address::link_to(state, false)?);
    let mut report = String::new();
    let mut section = |heading: &str, language: &str, text: &str| {
        if !text.trim().is_empty() {
            report += &format!("### {heading}\n\n{}\n", fenced(language, text));
        }
    };
    section("Summary", "text", &[scenario.title.as_str(), &scenario.description].join("\n"));
    for input in POLICY_INPUTS.into_iter().chain(RESOURCE_INPUTS) {
        // The written-out text of a section that is given as fields still has its Secrets, so it is used only if there
        // are none.
        let text = scenario.text(input).unwrap_or(if state.holds_secret() { "" } else { state.text(input) });
        let is_hcl = input == Input::Policies && hcl::is_terraform(text);
        section(ui::input_label(input), if is_hcl { "hcl" } else { "yaml" }, text);
    }

    let detail = state.detail();
    let diagnostics = state.screen.iter().flat_map(|screen| &screen.diagnostics);
    let remarks = detail.iter().flat_map(|detail| &detail.findings).chain(diagnostics);
    if state.holds_secret() {
        let outcome = format!("{}; the details are left out, since they may quote a Secret", state.outcome());
        section("Result", "text", &remarks.fold(outcome, |text, remark| format!("{text}\n[{}]", remark.code)));
    } else {
        let verdict = state.trouble.clone().or(detail.map(|detail| detail.verdict.text.clone())).unwrap_or_default();
        let result = remarks.fold(verdict, |text, remark| format!("{text}\n[{}] {}", remark.code, remark.message));
        section("Result", "text", &result);
        for object in detail.iter().flat_map(|detail| &detail.objects).filter(|object| !object.diff.is_empty()) {
            section("Patch", "jsonc", &format!("// {} {}\n{}", object.title, object.caption, object.patch));
        }
    }
    let version = env!("CARGO_PKG_VERSION");
    Some(report + &format!("Simulated by Mutalab {version}: [open it in the playground](<{link}>).\n"))
}

/// The fence is longer than any run of backticks in the text, so the text cannot close it.
fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}\n", text.trim_start_matches('\n').trim_end())
}
