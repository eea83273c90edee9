//! The Scenario and its result as Markdown, for an issue tracker.

use mutalab_engine::report::Input;

use crate::{
    address,
    state::{POLICY_INPUTS, RESOURCE_INPUTS, State},
    ui,
};

pub fn markdown(state: &State) -> String {
    let mut report = String::new();
    let mut section = |heading: &str, language: &str, text: &str| {
        if !text.trim().is_empty() {
            report += &format!("### {heading}\n\n{}\n", fenced(language, text));
        }
    };
    section("Summary", "text", &[state.scenario().title.as_str(), &state.scenario().description].join("\n"));
    for input in POLICY_INPUTS.into_iter().chain(RESOURCE_INPUTS) {
        let is_hcl = input == Input::Policies && mutalab_engine::hcl::is_terraform(state.text(input));
        section(ui::input_label(input), if is_hcl { "hcl" } else { "yaml" }, state.text(input));
    }

    let detail = state.detail();
    let diagnostics = state.screen.iter().flat_map(|screen| &screen.diagnostics);
    let remarks = detail.iter().flat_map(|detail| &detail.findings).chain(diagnostics);
    let verdict = state.trouble.clone().or(detail.map(|detail| detail.verdict.text.clone())).unwrap_or_default();
    let result = remarks.fold(verdict, |text, remark| format!("{text}\n[{}] {}", remark.code, remark.message));
    section("Result", "text", &result);
    for object in detail.iter().flat_map(|detail| &detail.objects).filter(|object| !object.diff.is_empty()) {
        section("Patch", "jsonc", &format!("// {} {}\n{}", object.title, object.caption, object.patch));
    }
    let (version, link) = (env!("CARGO_PKG_VERSION"), address::link_to(state, false));
    report + &format!("Simulated by Mutalab {version}: [open it in the playground](<{link}>).\n")
}

/// The fence is longer than any run of backticks in the text, so the text cannot close it.
fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}\n", text.trim_start_matches('\n').trim_end())
}
