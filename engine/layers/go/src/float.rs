//! Follows package `strconv` of Go 1.26.
//!
//! Floating-point numbers to and from text.

/// The number as `%v` prints it: `0.5`, `100000`, `1e+06`.
pub fn format(number: f64) -> String {
    if !number.is_finite() {
        return not_finite(number);
    }
    if number == 0.0 || (1e-4..1e6).contains(&number.abs()) { number.to_string() } else { scientific(number, 2) }
}

/// The number as Go's JSON encoder prints it, with no exponent from 1e-6 up to 1e21.
pub(super) fn format_json(number: f64) -> String {
    if number == 0.0 || (1e-6..1e21).contains(&number.abs()) { number.to_string() } else { scientific(number, 1) }
}

/// The number with no exponent, and with only as many digits as a float32 holds.
pub fn format_f32(number: f64) -> String {
    let narrow = number as f32;
    if narrow.is_finite() { narrow.to_string() } else { not_finite(narrow.into()) }
}

pub fn scientific(number: f64, width: usize) -> String {
    let text = format!("{number:e}");
    let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let (sign, exponent) = exponent.strip_prefix('-').map_or(('+', exponent), |exponent| ('-', exponent));
    format!("{digits}e{sign}{exponent:0>width$}")
}

fn not_finite(number: f64) -> String {
    match number {
        f64::INFINITY => "+Inf",
        f64::NEG_INFINITY => "-Inf",
        _ => "NaN",
    }
    .to_owned()
}

/// Reads a number as `strconv.ParseFloat` does: `inf`, `nan`, `1_000` and `0x1p-2` are numbers, and `1e999` is not.
pub fn parse(text: &str) -> Option<f64> {
    if text.contains('_') {
        let is_digit = if text.contains(['x', 'X']) { u8::is_ascii_hexdigit } else { u8::is_ascii_digit };
        let between_digits =
            text.as_bytes().windows(3).filter(|it| matches!(it, [a, b'_', b] if is_digit(a) && is_digit(b)));
        return parse(&text.replace('_', "")).filter(|_| between_digits.count() == text.matches('_').count());
    }
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    if let Some(hex) = unsigned.strip_prefix("0x").or_else(|| unsigned.strip_prefix("0X")) {
        return hexadecimal(hex).map(|size| if text.starts_with('-') { -size } else { size });
    }
    let number: f64 = text.parse().ok()?;
    let overflowed = number.is_infinite() && !unsigned.starts_with(['i', 'I']);
    let signed_nan = number.is_nan() && unsigned.len() != text.len();
    (!overflowed && !signed_nan).then_some(number)
}

fn hexadecimal(text: &str) -> Option<f64> {
    let (digits, exponent) = text.split_once(['p', 'P'])?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mantissa = u128::from_str_radix(&format!("{whole}{fraction}"), 16).ok().filter(|_| !whole.starts_with('+'))?;
    let exponent = exponent.parse::<i32>().ok()?.checked_sub(i32::try_from(fraction.len()).ok()?.checked_mul(4)?)?;
    Some(mantissa as f64 * 2f64.powi(exponent)).filter(|number| number.is_finite())
}
