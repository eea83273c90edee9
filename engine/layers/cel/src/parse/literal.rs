//! The values of CEL's numbers, strings and keywords.

use std::str::Chars;

use crate::syntax::Literal;

pub enum Flaw {
    /// The token is no literal at all.
    Malformed,
    /// It is a literal of this type, but has no value.
    Valueless(&'static str),
}

pub fn is_number(text: &str) -> bool {
    text.strip_prefix('.').unwrap_or(text).starts_with(|first: char| first.is_ascii_digit())
}

pub fn takes_sign(text: &str) -> bool {
    is_number(text) && !text.ends_with(['u', 'U'])
}

/// `sign` is empty, or a minus.
pub fn read(sign: &str, text: &str) -> Result<Literal, Flaw> {
    match text {
        "null" => Ok(Literal::Null),
        "true" | "false" => Ok(Literal::Bool(text == "true")),
        _ if is_number(text) => number(sign, text),
        _ => quoted(text),
    }
}

fn number(sign: &str, text: &str) -> Result<Literal, Flaw> {
    let (radix, digits) = text.strip_prefix("0x").map_or((10, text), |digits| (16, digits));
    let signed = format!("{sign}{digits}");
    if let Some(digits) = digits.strip_suffix(['u', 'U']) {
        u64::from_str_radix(digits, radix).map(Literal::Uint).map_err(|_| Flaw::Valueless("uint"))
    } else if digits.chars().all(|digit| digit.is_digit(radix)) {
        i64::from_str_radix(&signed, radix).map(Literal::Int).map_err(|_| Flaw::Valueless("int"))
    } else {
        signed.parse().ok().filter(|it: &f64| it.is_finite()).map(Literal::Double).ok_or(Flaw::Valueless("double"))
    }
}

fn quoted(text: &str) -> Result<Literal, Flaw> {
    let (is_bytes, text) = text.strip_prefix(['b', 'B']).map_or((false, text), |rest| (true, rest));
    let (is_raw, text) = text.strip_prefix(['r', 'R']).map_or((false, text), |rest| (true, rest));
    let quote = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quote| text.starts_with(quote));
    let body = quote.and_then(|quote| text.strip_prefix(quote)?.strip_suffix(quote)).ok_or(Flaw::Malformed)?;
    if quote.is_some_and(|quote| quote.len() == 1) && body.contains(['\n', '\r']) {
        return Err(Flaw::Malformed);
    }
    let body = body.replace("\r\n", "\n").replace('\r', "\n");
    let (mut bytes, mut rest) = (Vec::new(), body.chars());
    while let Some(next) = rest.next() {
        let (code, is_byte) = if next == '\\' && !is_raw { escape(&mut rest)? } else { (next.into(), false) };
        match (u8::try_from(code), char::from_u32(code)) {
            (Ok(byte), _) if is_bytes && is_byte => bytes.push(byte),
            _ if is_bytes && next == '\\' && !is_raw => return Err(Flaw::Valueless("bytes")),
            (_, Some(character)) => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
            (_, None) => return Err(Flaw::Valueless("string")),
        }
    }
    if is_bytes {
        return Ok(Literal::Bytes(bytes));
    }
    String::from_utf8(bytes).map(Literal::String).map_err(|_| Flaw::Valueless("string"))
}

/// Reads what follows a backslash. Gives its code, and whether that may stand for a byte.
fn escape(rest: &mut Chars<'_>) -> Result<(u32, bool), Flaw> {
    let first = rest.next().ok_or(Flaw::Malformed)?;
    let mut digits = |start: u32, count: usize, radix: u32| {
        (0..count).try_fold(start, |code, _| Some(code * radix + rest.next()?.to_digit(radix)?))
    };
    let code = match first {
        'a' => Some(0x07),
        'b' => Some(0x08),
        't' => Some(0x09),
        'n' => Some(0x0a),
        'v' => Some(0x0b),
        'f' => Some(0x0c),
        'r' => Some(0x0d),
        '"' | '\'' | '`' | '\\' | '?' => Some(first.into()),
        '0'..='3' => first.to_digit(8).and_then(|start| digits(start, 2, 8)),
        'x' | 'X' => digits(0, 2, 16),
        'u' => digits(0, 4, 16),
        'U' => digits(0, 8, 16),
        _ => None,
    };
    Ok((code.ok_or(Flaw::Malformed)?, !matches!(first, 'u' | 'U')))
}
