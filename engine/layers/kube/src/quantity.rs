//! Follows `pkg/api/resource/quantity.go` of k8s.io/apimachinery 0.34.
//!
//! Reads, prints and calculates with resource quantities, such as `500m` and `1Gi`.

use std::{cmp::Ordering, fmt};

use thiserror::Error;

/// The decimal suffixes, from 10^-9 upwards in steps of a thousand.
const DECIMAL: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const BINARY: [&str; 7] = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
const NANO: i32 = -9;
/// The most digits that an amount may have. Printing may add two more, and the result still fits an `i128`.
const DIGITS: u32 = 36;
const LARGEST_EXPONENT: i32 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Notation {
    Decimal,
    Binary,
    Exponent,
}

/// The amount `digits` × 10^`exponent`. Two quantities are equal if their amounts are, however they are written.
#[derive(Clone, Copy, Debug)]
pub struct Quantity {
    digits: i128,
    exponent: i32,
    notation: Notation,
    /// Whether Kubernetes holds the amount as a big decimal. Kubernetes never reports such an amount as an integer.
    is_big: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("`{text}` is not a quantity, such as `500m` or `1Gi`")]
pub struct QuantityError {
    pub text: String,
}

/// The parts of a quantity's text.
struct Written<'t> {
    negative: bool,
    whole: &'t str,
    fraction: &'t str,
    notation: Notation,
    /// The suffix's power: of two for a binary suffix, and otherwise of ten.
    power: i32,
}

impl<'t> Written<'t> {
    fn read(text: &'t str) -> Option<Self> {
        let digits = |text: &'t str| text.split_at_checked(text.bytes().take_while(u8::is_ascii_digit).count());
        let (whole, rest) = digits(text.strip_prefix(['-', '+']).unwrap_or(text).trim_start_matches('0'))?;
        let (fraction, suffix) = rest.strip_prefix('.').map_or(Some(("", rest)), digits)?;
        let position = |suffixes: &[&str]| suffixes.iter().position(|known| *known == suffix).map(|index| index as i32);
        let (notation, power) = match (position(&DECIMAL), position(&BINARY)) {
            (Some(index), _) => (Notation::Decimal, NANO + 3 * index),
            (_, Some(index)) => (Notation::Binary, 10 * index),
            _ => (Notation::Exponent, suffix.strip_prefix(['e', 'E'])?.parse().ok()?),
        };
        let whole = if whole.is_empty() { "0" } else { whole };
        let sound = !text.is_empty() && (-LARGEST_EXPONENT..=LARGEST_EXPONENT).contains(&power);
        sound.then_some(Self { negative: text.starts_with('-'), whole, fraction, notation, power })
    }

    /// Whether Kubernetes reads the text into an int64 and a scale, and not into a big decimal.
    fn is_small(&self) -> bool {
        match self.notation {
            Notation::Binary => self.fraction.is_empty() && self.whole.len() + self.power as usize * 3 / 10 <= 14,
            _ => self.whole.len() + self.fraction.len() <= 18 && self.power - self.fraction.len() as i32 >= NANO,
        }
    }

    fn quantity(&self) -> Option<Quantity> {
        let (shift, power) = if self.notation == Notation::Binary { (self.power, 0) } else { (0, self.power) };
        let is_big = !self.is_small();
        let all = format!("{}{}", self.whole, self.fraction);
        let kept = if is_big { all.trim_end_matches('0') } else { &all };
        let digits: i128 = if kept.is_empty() { 0 } else { kept.parse().ok()? };
        let mut size = Quantity {
            digits: digits.checked_mul(1 << shift)?,
            exponent: power + self.whole.len() as i32 - kept.len() as i32,
            notation: self.notation,
            is_big,
        };
        if is_big {
            size = size.round_up(NANO);
            size = size.digits_at(NANO).and_then(|digits| size.with(digits, NANO)).unwrap_or(size);
        }
        if self.notation == Notation::Binary {
            size = size.min(Quantity { digits: i64::MAX.into(), exponent: 0, ..size });
            if size.digits > 0 && size < Quantity::from_int(1) {
                size.notation = Notation::Decimal;
            }
        }
        size.with(if self.negative { -size.digits } else { size.digits }, size.exponent)
    }
}

impl Quantity {
    pub fn parse(text: &str) -> Result<Self, QuantityError> {
        let quantity = Written::read(text).and_then(|written| written.quantity());
        quantity.ok_or_else(|| QuantityError { text: text.to_owned() })
    }

    /// The text that the API server stores for `text`. The server stores the canonical form, but keeps a text that its
    /// quick test takes for canonical, such as `1.500`.
    pub fn stored(text: &str) -> Result<String, QuantityError> {
        let quantity = Self::parse(text)?;
        let kept = Written::read(text).filter(Written::is_small).is_some_and(|written| match written.notation {
            Notation::Binary => (quantity.digits >> written.power) % 8 != 0,
            _ => quantity.exponent % 3 == 0 && quantity.digits % 1000 != 0 && written.whole != "0",
        });
        Ok(if kept { text.to_owned() } else { quantity.to_string() })
    }

    pub fn from_int(number: i64) -> Self {
        Self { digits: number.into(), exponent: 0, notation: Notation::Decimal, is_big: false }
    }

    pub fn sign(self) -> i64 {
        self.digits.signum() as i64
    }

    /// The sum. Like the other arithmetic, it is `None` if the answer has too many digits.
    pub fn plus(self, other: Self) -> Option<Self> {
        let is_big = self.is_big || other.is_big;
        let notation = if self.digits == 0 { other.notation } else { self.notation };
        let exponent = match (self.digits, other.digits) {
            (_, 0) if !is_big => self.exponent,
            (0, _) if !is_big => other.exponent,
            _ => self.exponent.min(other.exponent),
        };
        let digits = self.digits_at(exponent)?.checked_add(other.digits_at(exponent)?)?;
        Self { notation, is_big: is_big || i64::try_from(digits).is_err(), ..self }.with(digits, exponent)
    }

    pub fn minus(self, other: Self) -> Option<Self> {
        self.plus(Self { digits: -other.digits, ..other })
    }

    pub fn times(self, factor: Self) -> Option<Self> {
        let (left, right) = (self.reduced(), factor.reduced());
        Self { is_big: true, ..self }.with(left.digits.checked_mul(right.digits)?, left.exponent + right.exponent)
    }

    /// The quotient, cut off at the finer of the two precisions: `1` divided by `2` is `0`, but `1000m` divided by `2`
    /// is `500m`.
    pub fn divided_by(self, divisor: Self) -> Option<Self> {
        let exponent = self.exponent.min(divisor.exponent);
        let divisor = divisor.reduced();
        let digits = match self.exponent - divisor.exponent - exponent {
            shift @ 0.. => scaled(self.digits, shift)?.checked_div(divisor.digits)?,
            shift => self.digits.checked_div(scaled(divisor.digits, -shift)?)?,
        };
        Self { is_big: true, ..self }.with(digits, exponent)
    }

    /// A quantity with another amount, in this quantity's notation.
    pub fn with_amount(self, number: i64) -> Self {
        Self { notation: self.notation, ..Self::from_int(number) }
    }

    /// The amount as an integer. Kubernetes gives none unless the quantity was written as a whole number, so `1000m`
    /// and `1.0` give `None`.
    pub fn as_i64(self) -> Option<i64> {
        i64::try_from(self.digits_at(0).filter(|_| !self.is_big && self.exponent >= 0)?).ok()
    }

    pub fn to_f64(self) -> f64 {
        self.digits as f64 * format!("1e{}", self.exponent).parse().unwrap_or(f64::NAN)
    }

    /// Rounds away from zero, to a multiple of 10^`exponent`.
    pub fn round_up(self, exponent: i32) -> Self {
        if self.exponent >= exponent {
            return self;
        }
        let unit = scaled(1, exponent - self.exponent).unwrap_or(i128::MAX);
        Self { digits: self.digits / unit + (self.digits % unit).signum(), exponent, ..self }
    }

    fn with(self, digits: i128, exponent: i32) -> Option<Self> {
        (digits.unsigned_abs() < 10u128.pow(DIGITS)).then_some(Self { digits, exponent, ..self })
    }

    /// The digits of the same amount at another exponent, if they are whole.
    fn digits_at(self, exponent: i32) -> Option<i128> {
        let reduced = self.reduced();
        if self.digits == 0 { Some(0) } else { scaled(reduced.digits, reduced.exponent - exponent) }
    }

    fn reduced(mut self) -> Self {
        while self.digits != 0 && self.digits % 10 == 0 {
            (self.digits, self.exponent) = (self.digits / 10, self.exponent + 1);
        }
        self
    }
}

fn scaled(digits: i128, power: i32) -> Option<i128> {
    digits.checked_mul(10i128.checked_pow(power.try_into().ok()?)?)
}

/// Writes the canonical form, which has the largest suffix that leaves no fraction.
impl fmt::Display for Quantity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.digits == 0 {
            return formatter.write_str("0");
        }
        if let Some(whole) = self.digits_at(0).filter(|whole| self.notation == Notation::Binary && whole.abs() >= 1024)
        {
            let steps = whole.trailing_zeros() / 10;
            return write!(formatter, "{}{}", whole >> (10 * steps), BINARY.get(steps as usize).unwrap_or(&""));
        }
        let Self { digits, exponent, .. } = self.reduced();
        let spare = exponent.rem_euclid(3);
        let (digits, exponent) = (digits * 10i128.pow(spare.unsigned_abs()), exponent - spare);
        if self.notation == Notation::Exponent && exponent != 0 {
            return write!(formatter, "{digits}e{exponent}");
        }
        // Kubernetes drops a power of ten that has no suffix, so the same is done here.
        let suffix = usize::try_from((exponent - NANO) / 3).ok().and_then(|index| DECIMAL.get(index));
        write!(formatter, "{digits}{}", suffix.unwrap_or(&""))
    }
}

impl Ord for Quantity {
    fn cmp(&self, other: &Self) -> Ordering {
        let exponent = self.exponent.min(other.exponent);
        let digits = |it: &Self| it.digits_at(exponent).unwrap_or(it.digits.signum() * i128::MAX);
        digits(self).cmp(&digits(other))
    }
}

impl PartialOrd for Quantity {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Quantity {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Quantity {}
