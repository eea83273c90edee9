//! Follows `strings/strings.go` of Go 1.26.
//!
//! Go changes the case of a letter one character for one, so `ß` has no upper case.

pub fn to_upper(text: &str) -> String {
    text.chars().map(upper).collect()
}

pub fn to_lower(text: &str) -> String {
    text.chars().map(lower).collect()
}

pub fn equal_fold(left: &str, right: &str) -> bool {
    left.chars().map(fold).eq(right.chars().map(fold))
}

/// The character that all cases of a letter share. The Turkish `İ` and `ı` fold to no other letter.
pub(super) fn fold(letter: char) -> char {
    if matches!(letter, 'İ' | 'ı') { letter } else { lower(upper(letter)) }
}

fn upper(letter: char) -> char {
    let mut upper = letter.to_uppercase();
    if upper.len() == 1 { upper.next().unwrap_or(letter) } else { letter }
}

fn lower(letter: char) -> char {
    letter.to_lowercase().next().unwrap_or(letter)
}
