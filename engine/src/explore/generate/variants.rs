//! Values near a literal: the literal itself, texts that its pattern matches, and those that just miss it.

use fastrand::Rng;
use mutalab_kube::quantity::Quantity;

use super::samples::DIGEST;

pub fn pick<'a, T>(items: &'a [T], rng: &mut Rng) -> Option<&'a T> {
    items.get(rng.u32(..items.len().max(1) as u32) as usize)
}

/// One operand of an anchor's pattern, such as `!a* | >=2`, with its wildcards filled in. Other texts stay as they are.
pub fn instance(literal: &str, rng: &mut Rng) -> String {
    let operands: Vec<&str> = literal.split(['|', '&']).collect();
    let operand = pick(&operands, rng).map_or(literal, |it| it.trim().trim_start_matches(['!', '<', '>', '=']).trim());
    let filler = pick(&["", "a", "app", "a.b", "app:1"], rng).copied().unwrap_or_default();
    operand.replace('*', filler).replace('?', "a")
}

pub fn text(literal: &str, field: &str, rng: &mut Rng) -> String {
    let text = if rng.u8(..8) == 0 { literal.to_owned() } else { instance(literal, rng) };
    let bare = text.trim_matches(['/', ':', '@', '.', '-']);
    match (field, rng.u8(..17)) {
        ("image", 5 | 6) => format!("{bare}/app:1"),
        ("image", 7) => format!("app:{bare}"),
        ("image", 8) => format!("{bare}:1"),
        ("image", 9) => format!("example.com/{bare}/app"),
        ("image", 10) => format!("{bare}/team/app@{DIGEST}"),
        ("host" | "hosts", 5 | 6) => format!("*.{}", bare.split_once('.').map_or(bare, |(_, domain)| domain)),
        ("username", 5 | 6) => format!("system:serviceaccount:default:{bare}"),
        ("username", 7) => format!("system:serviceaccount:{bare}:example"),
        (_, 11 | 12) => format!("{text}a"),
        (_, 13) => format!("a{text}"),
        (_, 14) if rng.bool() => format!("a{text}a"),
        (_, 14) => format!("a{text}{text}"),
        (_, 15) if rng.bool() && text == text.to_lowercase() => text.to_uppercase(),
        (_, 15) => text.to_lowercase(),
        // A ConfigMap's value often holds a list.
        (_, 16) if rng.bool() => serde_json::json!([text]).to_string(),
        (_, 16) => format!("other,{text}"),
        _ if text.parse::<i64>().is_ok() => quantity(&text, rng).unwrap_or(text),
        // A text that begins or ends with a separator is a part of a longer one.
        (_, 0..5) if bare.len() < text.len() => {
            let pad = |is_open: bool| if is_open { "a" } else { "" };
            format!("{}{text}{}", pad(!text.starts_with(bare) && !text.starts_with('/')), pad(!text.ends_with(bare)))
        }
        _ => text,
    }
}

pub fn number(literal: i64, rng: &mut Rng) -> i64 {
    literal.saturating_add(pick(&[0, 0, 1, -1], rng).copied().unwrap_or_default())
}

/// The quantity or one beside it, in the same unit.
pub fn quantity(literal: &str, rng: &mut Rng) -> Option<String> {
    Quantity::parse(literal).ok()?;
    let (digits, unit) =
        literal.split_at_checked(literal.find(|c: char| !c.is_ascii_digit()).unwrap_or(literal.len()))?;
    Some(digits.parse().map_or_else(|_| literal.to_owned(), |amount| format!("{}{unit}", number(amount, rng))))
}

/// A key as it is, or with its wildcards filled in.
pub fn key(key: &str, rng: &mut Rng) -> String {
    if key.contains(['*', '?']) { instance(key, rng) } else { key.to_owned() }
}
