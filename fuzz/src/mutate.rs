//! Changes to whole words and lines. libFuzzer itself changes bytes, which seldom leaves a text readable.

use fastrand::Rng;

/// The words to insert, separated by `¦`.
const SCRAPS: &str = "¦ ¦\n¦\r\n¦\t¦é¦İ¦😀¦\u{feff}¦\u{2028}¦0¦-1¦255¦65536¦2147483648¦-2147483649¦9223372036854775807¦\
    -9223372036854775808¦18446744073709551615¦1e308¦1e-320¦0.5¦null¦true¦[]¦{}¦''¦\"\"¦[null]¦[[]]¦\"¦'¦`¦\\¦(¦)¦[¦]¦{{¦\
    }}¦$(¦${¦*¦?¦.¦/¦~¦:¦|¦@¦-¦%¦!¦&a ¦*a¦<<";

/// `None` leaves this turn to libFuzzer.
pub fn by_words(input: &[u8], donors: &[Vec<u8>], seed: u32) -> Option<Vec<u8>> {
    let rng = &mut Rng::with_seed(seed.into());
    let (text, donor) = (str::from_utf8(input).ok()?, str::from_utf8(rng.choice(donors)?).ok()?);
    let (before, old, after) = words(text, rng)?;
    let changed = match rng.u8(..20) {
        0..4 => [before, rng.choice(SCRAPS.split('¦').collect::<Vec<_>>())?, after].concat(),
        4..7 => [before, words(donor, rng)?.1, after].concat(),
        7 => [before, words(text, rng)?.1, after].concat(),
        8 => [before, old, words(donor, rng)?.1, after].concat(),
        // Repeats find what is too deep or too slow.
        9 => {
            let most = 1 << rng.u8(1..12);
            [before, &old.repeat(rng.usize(..=most)), after].concat()
        }
        10..13 => {
            let (before, old, after) = block(text, rng)?;
            let new = indented(block(donor, rng)?.1, indentation(old));
            [before, if rng.bool() { old } else { "" }, &new, after].concat()
        }
        13 => {
            let (before, old, after) = block(text, rng)?;
            [before, &old.repeat(rng.usize(..3)), after].concat()
        }
        _ => return None,
    };
    Some(changed.into_bytes())
}

/// Cuts a text around a few words and signs.
fn words<'a>(text: &'a str, rng: &mut Rng) -> Option<(&'a str, &'a str, &'a str)> {
    let in_word = |c: char| c.is_alphanumeric() || c == '_';
    let (before, _) = text.split_at_checked(text.floor_char_boundary(rng.usize(..=text.len())))?;
    let (before, rest) = text.split_at_checked(before.trim_end_matches(in_word).len())?;
    let mut after = rest;
    for _ in 0..rng.choice([1, 1, 1, 1, 2, 3, 5, 9])? {
        let past_word = after.trim_start_matches(in_word);
        after = if past_word.len() < after.len() { past_word } else { after.strip_prefix(|_| true).unwrap_or(after) };
    }
    Some((before, rest.strip_suffix(after)?, after))
}

/// Cuts a text around a line and the deeper lines under it.
fn block<'a>(text: &'a str, rng: &mut Rng) -> Option<(&'a str, &'a str, &'a str)> {
    let (newline, _) = rng.choice(text.match_indices('\n').collect::<Vec<_>>())?;
    let (before, rest) = text.split_at_checked(newline + 1)?;
    let mut lines = rest.split_inclusive('\n');
    let first = lines.next()?;
    let under: usize = lines.take_while(|line| indentation(line) > indentation(first)).map(str::len).sum();
    let (block, after) = rest.split_at_checked(first.len() + under)?;
    Some((before, block, after))
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

fn indented(block: &str, depth: usize) -> String {
    let old = indentation(block);
    block.lines().map(|line| format!("{:depth$}{}\n", "", line.get(old..).unwrap_or_default())).collect()
}
