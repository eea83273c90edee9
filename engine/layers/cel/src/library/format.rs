//! Follows `ext/formatting.go` of cel-go 0.26 and 0.30.
//!
//! `string.format`, in the older form that both environments pin: numbers print as US English has them.

use mutalab_go as go;
use mutalab_model::sort::SharedSort;

use super::{Arguments, Offered, Topic, strings::quoted};
use crate::{error::EvalError, eval::Answer, value::Value};

pub const FORMAT: Topic = Topic {
    title: "Strings",
    offered: Offered::Everywhere,
    functions: &[("<string>.format(list(dyn)) -> string", format)],
};

/// The most digits that a clause may ask for. Beyond this number, upstream's printer wraps its counters.
const PRECISION: usize = 100;

/// One `%…`, and the text before it.
pub struct Clause {
    before: String,
    precision: usize,
    pub verb: char,
}

#[derive(Debug, thiserror::Error)]
pub enum FormatError {
    #[error("`%.` must be followed by a precision")]
    NoPrecision,
    #[error("the format string may hold only `%s`, `%d`, `%f`, `%.2f`, `%e`, `%b`, `%o`, `%x`, `%X` and `%%`")]
    UnknownVerb,
}

/// The clauses of a format string, and the text after the last.
pub fn clauses(template: &str) -> Result<(Vec<Clause>, String), FormatError> {
    let (mut all, mut text, mut rest) = (Vec::new(), String::new(), template);
    while let Some((before, after)) = rest.split_once('%') {
        text.push_str(before);
        if let Some(after) = after.strip_prefix('%') {
            text.push('%');
            rest = after;
            continue;
        }
        let (precision, after) = match after.strip_prefix('.') {
            Some(digits) => {
                let end = digits.find(|it: char| !it.is_ascii_digit()).unwrap_or(digits.len());
                let (digits, after) = digits.split_at_checked(end).unwrap_or_default();
                (digits.parse().map_err(|_| FormatError::NoPrecision)?, after)
            }
            None => (6, after),
        };
        let mut characters = after.chars();
        let verb = characters.next().filter(|verb| "sdfebxXo".contains(*verb));
        let verb = verb.ok_or(FormatError::UnknownVerb)?;
        all.push(Clause { before: std::mem::take(&mut text), precision, verb });
        rest = characters.as_str();
    }
    Ok((all, text + rest))
}

fn format<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    let (clauses, tail) = clauses(call.scanned(0)?).map_err(EvalError::failed)?;
    call.value(1).weigh(call.meter)?;
    let (args, mut text) = (call.list(1), String::new());
    for (index, clause) in clauses.iter().enumerate() {
        let arg = args.get(index).ok_or("the format string has more clauses than the list has items")?;
        text.extend([clause.before.as_str(), &clause.print(&arg)?]);
    }
    Ok((text + &tail).into())
}

impl Clause {
    fn print(&self, arg: &Value<'_>) -> Result<String, EvalError> {
        let printed = match (self.verb, arg) {
            ('s', Value::List(_) | Value::Map(_) | Value::Null) => as_source(arg),
            ('s', Value::Opaque(_)) => None,
            ('s', _) => arg.to_text(),
            ('b', Value::Bool(value)) => Some(u8::from(*value).to_string()),
            ('d' | 'b' | 'o' | 'x' | 'X', Value::Int(_) | Value::Uint(_)) => arg.as_whole().map(|it| self.whole(it)),
            ('x' | 'X', Value::String(text)) => Some(go::hash::hex(text.as_bytes())),
            ('x' | 'X', Value::Bytes(bytes)) => Some(go::hash::hex(bytes)),
            ('f' | 'e', _) if self.precision > PRECISION => {
                return Err(EvalError::unsupported(format!("a precision above {PRECISION} is not simulated")));
            }
            ('f' | 'e', Value::Double(number)) => Some(self.real(*number)),
            ('f' | 'e', Value::String(text)) if ["NaN", "Infinity", "-Infinity"].contains(&&**text) => {
                text.parse().ok().map(|number| self.real(number))
            }
            _ => None,
        };
        let printed = printed
            .ok_or_else(|| format!("`%{}` cannot print the {} `{}`", self.verb, arg.type_name(), arg.preview()))?;
        Ok(if self.verb == 'X' { printed.to_ascii_uppercase() } else { printed })
    }

    fn whole(&self, number: i128) -> String {
        let (sign, size) = (if number < 0 { "-" } else { "" }, number.unsigned_abs() as u64);
        match self.verb {
            'd' => format!("{sign}{size}"),
            'b' => format!("{sign}{size:b}"),
            'o' => format!("{sign}{size:o}"),
            _ => format!("{sign}{size:x}"),
        }
    }

    fn real(&self, number: f64) -> String {
        let digits = match self.verb {
            _ if number.is_nan() => "NaN".to_owned(),
            _ if number.is_infinite() => "∞".to_owned(),
            'f' => with_thousands(&format!("{:.*}", self.precision, number.abs())),
            _ => with_superscript(&format!("{:.6e}", number.abs())),
        };
        // For `%e`, upstream passes the precision on as a width.
        let width = if self.verb == 'e' { self.precision } else { 0 };
        format!("{:>width$}", format!("{}{digits}", if number < 0.0 { "-" } else { "" }))
    }
}

fn with_thousands(digits: &str) -> String {
    let mut text = digits.to_owned();
    for at in (1..digits.find('.').unwrap_or(digits.len())).rev().skip(2).step_by(3) {
        text.insert(at, ',');
    }
    text
}

fn with_superscript(digits: &str) -> String {
    let (mantissa, exponent) = digits.split_once('e').unwrap_or_default();
    let raised = |digit: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit.to_digit(10)? as usize);
    let power: String = format!("{:0>2}", exponent.trim_start_matches('-')).chars().filter_map(raised).collect();
    format!("{mantissa}×10{}{power}", if exponent.starts_with('-') { "⁻" } else { "" })
}

/// How a value prints inside a list or map.
fn as_source(value: &Value<'_>) -> Option<String> {
    Some(match value {
        Value::Null => "null".to_owned(),
        Value::String(text) => quoted(text, as_go_quotes),
        Value::Bytes(_) => format!("b{}", quoted(&value.to_text()?, as_go_quotes)),
        Value::Double(number) if number.is_finite() => format!("{number:.6}"),
        Value::Double(_) => format!("\"{}\"", value.to_text()?),
        Value::Duration(_) => format!("duration(\"{}\")", value.to_text()?),
        Value::Timestamp(_) => format!("timestamp(\"{}\")", value.to_text()?),
        Value::List(list) => {
            format!("[{}]", list.iter().map(|item| as_source(&item)).collect::<Option<Vec<_>>>()?.join(", "))
        }
        Value::Map(map) => {
            let is_key =
                |key: &Value<'_>| matches!(key, Value::String(_) | Value::Bool(_) | Value::Int(_) | Value::Uint(_));
            let entry = |(key, item)| Some((as_source(&key).filter(|_| is_key(&key))?, as_source(&item)?));
            let mut entries = map.iter().map(entry).collect::<Option<Vec<_>>>()?;
            entries.shared_sort();
            format!("{{{}}}", entries.iter().map(|(key, item)| format!("{key}:{item}")).collect::<Vec<_>>().join(", "))
        }
        Value::Opaque(_) => return None,
        _ => value.to_text()?,
    })
}

fn as_go_quotes(character: char) -> String {
    // Rust's `escape_debug` leaves just the printable characters alone, as Go does, provided that they do not start the
    // string.
    let is_printable = character == '\'' || format!("a{character}").escape_debug().count() == 2;
    match u32::from(character) {
        _ if is_printable => character.to_string(),
        code @ ..0x80 => format!("\\x{code:02x}"),
        code @ ..0x1_0000 => format!("\\u{code:04x}"),
        code => format!("\\U{code:08x}"),
    }
}
