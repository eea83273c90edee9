//! Completes what the user is typing. The text is half typed, so it is read by its indentation, and not parsed.

mod cursor;
mod expression;
mod field;
mod patch;

use cursor::Cursor;
use mutalab_hcl as hcl;
use mutalab_inputs::World;
use mutalab_model::{report::Input, scenario::Scenario};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Completions {
    /// An item replaces the text from this column to the cursor.
    pub from_column: u32,
    pub items: Vec<Completion>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Completion {
    pub label: String,
    /// A type, a signature or the present value.
    pub detail: String,
    pub kind: CompletionKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CompletionKind {
    Field,
    Value,
    Function,
    Path,
}

impl Completion {
    fn new(kind: CompletionKind, label: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { label: label.into(), detail: detail.into(), kind }
    }
}

/// Lists what may stand at a line and column, which both count from 1; columns count characters. The caller filters the
/// list by what is typed.
pub fn complete(scenario: &Scenario, input: Input, line: u32, column: u32) -> Completions {
    let text = scenario.text(input).filter(|text| !hcl::is_terraform(text));
    let Some(cursor) = text.and_then(|text| Cursor::new(text, line, column)) else {
        return Completions { from_column: column, items: Vec::new() };
    };
    let world = World::read(scenario);
    let in_expression = matches!(input, Input::Policies | Input::Compare)
        .then(|| patch::complete(&cursor, &world).or_else(|| expression::complete(&cursor, &world)));
    let (typed, mut items) = in_expression.flatten().unwrap_or_else(|| field::complete(&cursor, input, &world));
    let mut seen = std::collections::HashSet::new();
    items.retain(|item| seen.insert(item.label.clone()));
    Completions { from_column: column.saturating_sub(typed.chars().count() as u32).max(1), items }
}
