//! Follows `wildcard.go` of IGLOU-EU/go-wildcard 1.0.3, which Kyverno 1.19.0 calls.
//!
//! Patterns where `*` stands for any text and `?` for one character.

use mutalab_model::fuel::Fuel;

/// The work of trying a pattern, however short.
pub const TRY_BYTES: usize = 32;

pub fn has_wildcard(text: &str) -> bool {
    text.contains(['*', '?'])
}

/// How many times `matches` may look at each character of a text. Only a piece between stars that holds `?` is tried at
/// every position.
pub fn looks(pattern: &str) -> usize {
    let mut pieces = pattern.split('*');
    pieces.next();
    pieces.next_back();
    pieces.map(|piece| if piece.contains('?') { piece.len() } else { 1 }).max().unwrap_or(0)
}

pub fn matches_within(fuel: &Fuel, pattern: &str, text: &str) -> bool {
    let work = looks(pattern).saturating_mul(text.len()).saturating_add(6 * TRY_BYTES + pattern.len());
    fuel.affords(work) && matches(pattern, text)
}

/// Each piece between stars is placed as early as it fits, so nothing is ever tried twice.
pub fn matches(pattern: &str, text: &str) -> bool {
    let Some((first, others)) = pattern.split_once('*') else { return after(pattern, text) == Some("") };
    let (middle, last) = others.rsplit_once('*').unwrap_or(("", others));
    let rest = after(first, text).and_then(|rest| middle.split('*').try_fold(rest, after_earliest));
    rest.is_some_and(|rest| {
        let mut tail = rest.chars().rev();
        last.chars().rev().all(|wanted| tail.next().is_some_and(|c| wanted == '?' || wanted == c))
    })
}

/// What follows `piece`, if the text starts with it.
fn after<'t>(piece: &str, text: &'t str) -> Option<&'t str> {
    let mut rest = text.chars();
    piece.chars().all(|wanted| rest.next().is_some_and(|c| wanted == '?' || wanted == c)).then_some(rest.as_str())
}

fn after_earliest<'t>(text: &'t str, piece: &str) -> Option<&'t str> {
    if !piece.contains('?') {
        return text.split_once(piece).map(|(_, rest)| rest);
    }
    text.char_indices().find_map(|(start, _)| after(piece, text.get(start..)?))
}
