//! Damaged scenarios never panic the engine. The damage is seeded; `MUTALAB_DAMAGE=N` tries N rounds of it.
#![cfg(test)]

mod support;

use std::{env, panic};

use fastrand::Rng;
use mutalab_engine::{
    Scenario,
    assist::{apply_fix, complete},
    evaluate,
    report::{Fix, Input},
    view::result_diff,
};

const SCENARIOS_PER_ROUND: usize = 500;

/// Small enough to leave most documents readable, so that the damage reaches the evaluators.
const SCRAPS: [&str; 32] = [
    "",
    " ",
    "\n",
    "é",
    "😀",
    "0",
    "-1",
    "9223372036854775807",
    "1e308",
    "null",
    "[]",
    "{}",
    "''",
    "\"",
    "\\",
    "(",
    ")",
    "[",
    "]",
    "{{",
    "}}",
    "$(",
    "*",
    "?",
    ".",
    "/",
    "~",
    ":",
    "|",
    "@",
    "-",
    "%",
];

fn words(text: &str) -> Vec<&str> {
    text.split_inclusive(|c: char| !c.is_alphanumeric())
        .flat_map(|word| {
            let (word, sign) = word.split_at(word.trim_end_matches(|c: char| !c.is_alphanumeric()).len());
            [word, sign]
        })
        .collect()
}

/// Replaces a few words, with scraps or with words of another text.
fn damaged(text: &str, donor: &str, rng: &mut Rng) -> String {
    let (mut words, donated) = (words(text), words(donor));
    for _ in 0..rng.usize(1..=2) {
        let new = if rng.bool() { rng.choice(SCRAPS) } else { rng.choice(&donated).copied() };
        // The first lines only name the kind.
        if let Some(word) = rng.choice(words.len() / 3..words.len()) {
            words[word] = new.unwrap_or_default();
        }
    }
    words.concat()
}

/// All that the page would do with it.
fn exercise(scenario: &Scenario, line: u32, column: u32) {
    let report = evaluate(scenario);
    complete(scenario, Input::Policies, line, column);
    let mut fixes: Vec<&Fix> = report.diagnostics.iter().flat_map(|diagnostic| &diagnostic.fixes).collect();
    fixes.extend(report.offers.iter().flat_map(|offer| &offer.fixes));
    for result in &report.results {
        result_diff(result, None);
        fixes.extend(result.findings.iter().flat_map(|finding| &finding.fixes));
    }
    for fix in fixes {
        apply_fix(scenario, fix);
    }
}

#[test]
fn no_damage_panics() {
    let cases = support::all_cases();
    let rounds = env::var("MUTALAB_DAMAGE").map_or(1, |rounds| rounds.parse().unwrap());
    let mut rng = Rng::with_seed(1);
    let mut panics = Vec::new();
    for _ in 0..rounds * SCENARIOS_PER_ROUND {
        let [(name, case), (_, donor)] = [(); 2].map(|()| rng.choice(&cases).unwrap());
        let input =
            rng.choice([Input::Policies, Input::Policies, Input::Policies, Input::Resources, Input::Cluster]).unwrap();
        let mut scenario = case.scenario.clone();
        let text = damaged(scenario.text(input).unwrap(), donor.scenario.text(input).unwrap(), &mut rng);
        scenario.set_text(input, text.clone());
        let (line, column) = (rng.u32(0..40), rng.u32(0..60));
        if panic::catch_unwind(|| exercise(&scenario, line, column)).is_err() {
            panics.push(format!("{name}, {input:?} damaged to:\n{text}"));
        }
    }
    assert!(panics.is_empty(), "{}", panics.join("\n"));
}
