//! What a search has found: its counterexamples, the parts that it did not cover, and its gaps.

use mutalab_engine::{
    explore::{Counterexample, Exploration},
    report::Severity,
    secret,
};
use mutalab_yaml::to_yaml;
use serde_json::json;

use super::{BOLD, DIM, GREEN, PLAIN, RED, YELLOW, diagnostics, indented, message, messages::excerpt, paint};
use crate::sourced::Sourced;

const MOST_UNCOVERED: usize = 40;

pub fn exploration(exploration: &Exploration, sourced: &Sourced) -> String {
    let mut blocks = vec![diagnostics(&exploration.diagnostics, sourced)];
    blocks.extend(exploration.counterexamples.iter().map(|found| counterexample(found, sourced)));
    blocks.push(uncovered(exploration, sourced));
    blocks.push(exploration.gaps.iter().map(|gap| message(Severity::Note, gap)).collect());
    let style = match exploration.counterexamples.is_empty() {
        _ if exploration.succeeded() => GREEN,
        true => YELLOW,
        false => RED,
    };
    blocks.push(paint(style.bold(), exploration.summary()) + "\n");
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n")
}

/// Shows the resource, and whatever else of its Scenario is not as the user gave it.
pub fn counterexample(found: &Counterexample, sourced: &Sourced) -> String {
    // A message may quote a value that came from a Secret.
    let is_private = secret::holds_secret(&sourced.scenario) && secret::holds_secret(&found.scenario);
    let said =
        if is_private { "its message may quote one of your Secrets; `--save` writes the case" } else { &found.message };
    let mut text = format!("{}: {}\n", paint(RED.bold(), found.kind.as_str()), paint(PLAIN, said));
    text.extend(found.span.map(|span| excerpt(&sourced.locate(found.input, span))));
    let (given, own) = (json!(sourced.scenario), json!(found.scenario));
    for key in ["resources", "oldObject", "cluster", "request", "mocks", "setup"] {
        let Some(part) = own.get(key).filter(|part| key == "resources" || given.get(key) != Some(part)) else {
            continue;
        };
        let yaml = part.as_str().map_or_else(|| to_yaml(part), str::to_owned);
        let is_private =
            given.get(key).and_then(|it| it.as_str()).is_some_and(secret::is_in_text) && secret::is_in_text(&yaml);
        let shown =
            if is_private { "This may hold one of your Secrets; `--save` writes it to a file.\n" } else { &yaml };
        text += &indented(&format!("{}\n{}", paint(DIM, format!("{key}:")), indented(&paint(PLAIN, shown))));
    }
    text
}

fn uncovered(exploration: &Exploration, sourced: &Sourced) -> String {
    let lacking: Vec<_> = exploration.coverage.iter().filter_map(|part| Some((part, part.lack()?))).collect();
    if lacking.is_empty() || exploration.tried == 0 {
        return String::new();
    }
    let mut text = paint(BOLD, "Not taken both ways:") + "\n";
    for (part, lack) in lacking.iter().take(MOST_UNCOVERED) {
        let place = paint(DIM, sourced.locate(part.input, part.span));
        text += &format!("  {place} {}\n", paint(PLAIN, format!("{} `{}` {lack}", part.kind.as_str(), part.name)));
    }
    if lacking.len() > MOST_UNCOVERED {
        text += &format!("  … and {} more, which `--output json` lists\n", lacking.len() - MOST_UNCOVERED);
    }
    text
}
