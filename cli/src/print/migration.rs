//! What is known of a rewrite: the notes on its original, and the outcome of each search.

use mutalab_engine::{
    explore::Counterexample,
    migrate::{Migration, MigrationCheck},
    report::Severity,
};

use super::{GREEN, PLAIN, RED, diagnostics, exploration::counterexample, message, paint};
use crate::sourced::Sourced;

pub fn migration(migration: &Migration, sourced: &Sourced) -> String {
    let mut blocks = vec![diagnostics(&migration.notes, sourced)];
    blocks.extend(migration.checks.iter().map(|it| check(it, sourced)));
    blocks.push(match migration.succeeded {
        true => paint(GREEN.bold(), "Every mutate rule is translated, and no difference was found.") + "\n",
        false if migration.yaml.is_empty() => paint(RED.bold(), "Nothing is rewritten.") + "\n",
        false => {
            paint(RED.bold(), "The rewrite is not shown to do what the original does. Review it before use.") + "\n"
        }
    });
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n")
}

/// The search's spans are places in texts that no file holds, so none is shown.
fn check(MigrationCheck { name, exploration, .. }: &MigrationCheck, sourced: &Sourced) -> String {
    let errors = exploration.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
    let mut text: String = errors.map(|it| message(it.severity, &format!("in the rewrite, {}", it.message))).collect();
    for found in &exploration.counterexamples {
        text += &counterexample(&Counterexample { span: None, ..found.clone() }, sourced);
    }
    text.extend(exploration.gaps.iter().map(|gap| message(Severity::Note, gap)));
    let name = if name.is_empty() { "All together" } else { name };
    text + &paint(PLAIN, format!("{name}: {}", exploration.summary())) + "\n"
}
