//! Recognises text whose indentation did not survive copying.

use mutalab_model::{
    report::{Edit, Fix, Input, Offer, OfferKind},
    scenario::Scenario,
};

use super::reindent::reindented;

const NO_BREAK_SPACE: char = '\u{a0}';
const PANES: [(Input, &str); 3] =
    [(Input::Policies, "policy"), (Input::Resources, "resource"), (Input::Cluster, "cluster")];

pub fn offer(scenario: &Scenario) -> Option<Offer> {
    PANES.into_iter().find_map(|(input, pane)| {
        let text = scenario.text(input)?;
        let (message, fixes) = if is_indented_with_no_break_spaces(text) {
            let edit = Edit::Rewrite { input, text: text.split_inclusive('\n').map(with_plain_indentation).collect() };
            let message = format!("The {pane} text is indented with no-break spaces, as web pages use them. YAML takes those for letters.");
            (message, vec![Fix::new("Use plain spaces", [edit])])
        } else if let Some(margin) = lost_margin(text) {
            let text = text.split_inclusive('\n').map(|line| line.strip_prefix(margin).unwrap_or(line)).collect();
            let message = format!("The first line of the {pane} text has lost the indentation that the others have.");
            (message, vec![Fix::new("Align the lines", [Edit::Rewrite { input, text }])])
        } else if let Some(text) = (input == Input::Policies && is_flattened(text)).then(|| reindented(text)).flatten() {
            let message = "The policy text has lost its indentation, which in YAML is its structure.".to_owned();
            (message, vec![Fix::new("Indent it", [Edit::Rewrite { input, text }])])
        } else if is_flattened(text) {
            (format!("The {pane} text has lost its indentation, which in YAML is its structure. Copy it again from the raw source."), Vec::new())
        } else {
            return None;
        };
        Some(Offer { kind: OfferKind::Flattened, message, fixes })
    })
}

fn is_indented_with_no_break_spaces(text: &str) -> bool {
    let indents = |line: &str| line.chars().take_while(|c| c.is_whitespace()).any(|c| c == NO_BREAK_SPACE);
    text.lines().zip(text.lines().skip(1)).any(|(key, next)| key.trim_end().ends_with(':') && indents(next))
}

fn with_plain_indentation(line: &str) -> String {
    let (indentation, content) = line.split_at(line.len() - line.trim_start_matches([' ', '-', NO_BREAK_SPACE]).len());
    indentation.replace(NO_BREAK_SPACE, " ") + content
}

/// The indentation of a manifest that was selected from its first letter on.
fn lost_margin(text: &str) -> Option<&str> {
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    lines.next().filter(|first| first.starts_with("apiVersion: "))?;
    let mut margins = lines.map(|line| line.split_at(line.len() - line.trim_start_matches(' ').len()).0);
    let margin = margins.next().filter(|margin| !margin.is_empty())?;
    margins.all(|other| other.len() >= margin.len()).then_some(margin)
}

/// A text is flattened if keys open blocks and yet nothing is indented, or if a whole manifest stands on one line.
fn is_flattened(text: &str) -> bool {
    let lines = || text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
    if lines().any(|line| line.starts_with([' ', '\t', '{'])) {
        return false;
    }
    let opens_block = |line: &str| line.trim_end().trim_end_matches(['-', '+']).ends_with([':', '|', '>']);
    let opens_nothing = |(line, next): (&str, &str)| opens_block(line) && !next.starts_with('-');
    lines().zip(lines().skip(1)).filter(|pair| opens_nothing(*pair)).count() >= 2
        || lines().any(|line| line.starts_with("apiVersion: ") && line.contains(" kind: "))
}
