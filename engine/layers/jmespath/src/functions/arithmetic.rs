//! Follows `pkg/engine/jmespath/arithmetic.go` of Kyverno 1.19.0.
//!
//! Arithmetic on numbers, quantities and durations.

use mutalab_go::{duration, float};
use mutalab_kube::quantity::Quantity;

use super::{Arguments, Data, Error, Found, Function, Limit, Type::*, function};

pub(super) const FUNCTIONS: &[Function] = &[
    function("abs", &[Number], |call| Ok(call.number(0).abs().into())),
    function("ceil", &[Number], |call| Ok(call.number(0).ceil().into())),
    function("floor", &[Number], |call| Ok(call.number(0).floor().into())),
    function("round", &[Number, Number], round),
    function("avg", &[ArrayOf(&Number)], |call| {
        let list = call.list(0)?;
        let total: f64 = list.iter().map(|item| if let Data::Float(number) = item { number } else { 0.0 }).sum();
        Ok((total / list.count() as f64).into())
    }),
    function("sum", &[Array], |call| {
        let mut items = call.checked_list(0)?.iter();
        let first = items.next().ok_or_else(|| call.error("cannot take an empty list"))?;
        items.try_fold(first, |total, item| calculate(call, add, &total, &item))
    }),
    function("add", &[Any, Any], |call| calculate(call, add, call.any(0), call.any(1))),
    function("subtract", &[Any, Any], |call| calculate(call, subtract, call.any(0), call.any(1))),
    function("multiply", &[Any, Any], |call| calculate(call, multiply, call.any(0), call.any(1))),
    function("divide", &[Any, Any], |call| calculate(call, divide, call.any(0), call.any(1))),
    function("modulo", &[Any, Any], |call| calculate(call, modulo, call.any(0), call.any(1))),
];

#[derive(Clone, Copy)]
enum Operand {
    Plain(f64),
    Amount(Quantity),
    Duration(i64),
}

use Operand::{Amount, Duration, Plain};

enum ArithmeticError {
    Mismatch,
    DivisionByZero,
    Fraction,
    TooManyDigits,
}

type Calculated = Result<Operand, ArithmeticError>;

impl Operand {
    /// Kyverno tries a string as a quantity first, so `5m` is five thousandths and `5m0s` is five minutes.
    fn read(call: &Arguments, data: &Data) -> Result<Self, Error> {
        match data {
            Data::Float(number) => Ok(Plain(*number)),
            Data::Int(_) => Err(Error::Int64(call.name)),
            Data::Text(text) => Quantity::parse(text)
                .map(Amount)
                .or_else(|_| duration::parse(text).map(Duration))
                .map_err(|_| call.error(&format!("cannot take `{}`, which is no quantity or duration", &**text))),
            other => Err(call.error(&format!("cannot take {}", other.describe()))),
        }
    }

    fn describe(self) -> String {
        match self {
            Plain(number) => format!("the number `{}`", float::format(number)),
            Amount(amount) => format!("the quantity `{amount}`"),
            Duration(nanos) => format!("the duration `{}`", duration::format(nanos)),
        }
    }
}

fn calculate<'a>(
    call: &Arguments,
    operation: fn(Operand, Operand) -> Calculated,
    left: &Data,
    right: &Data,
) -> Found<'a> {
    let (left, right) = (Operand::read(call, left)?, Operand::read(call, right)?);
    match operation(left, right) {
        Ok(Plain(number)) => Ok(number.into()),
        Ok(Amount(amount)) => Ok(amount.to_string().into()),
        Ok(Duration(nanos)) => Ok(duration::format(nanos).into()),
        Err(ArithmeticError::Mismatch) => {
            Err(call.error(&format!("cannot take {} with {}", left.describe(), right.describe())))
        }
        Err(ArithmeticError::DivisionByZero) => Err(call.error("cannot divide by zero")),
        Err(ArithmeticError::Fraction) => Err(call.error("takes only whole numbers")),
        Err(ArithmeticError::TooManyDigits) => Err(Error::Limit(Limit::Digits { function: call.name })),
    }
}

fn add(left: Operand, right: Operand) -> Calculated {
    match (left, right) {
        (Plain(left), Plain(right)) => Ok(Plain(left + right)),
        (Amount(left), Amount(right)) => left.plus(right).map(Amount).ok_or(ArithmeticError::TooManyDigits),
        (Duration(left), Duration(right)) => Ok(Duration(left.wrapping_add(right))),
        _ => Err(ArithmeticError::Mismatch),
    }
}

fn subtract(left: Operand, right: Operand) -> Calculated {
    match (left, right) {
        (Plain(left), Plain(right)) => Ok(Plain(left - right)),
        (Amount(left), Amount(right)) => left.minus(right).map(Amount).ok_or(ArithmeticError::TooManyDigits),
        (Duration(left), Duration(right)) => Ok(Duration(left.wrapping_sub(right))),
        _ => Err(ArithmeticError::Mismatch),
    }
}

fn multiply(left: Operand, right: Operand) -> Calculated {
    match (left, right) {
        (Plain(left), Plain(right)) => Ok(Plain(left * right)),
        (Amount(amount), Plain(factor)) | (Plain(factor), Amount(amount)) => {
            amount.times(as_quantity(factor)?).map(Amount).ok_or(ArithmeticError::TooManyDigits)
        }
        (Duration(nanos), Plain(factor)) | (Plain(factor), Duration(nanos)) => {
            Ok(from_seconds(duration::seconds(nanos) * factor))
        }
        _ => Err(ArithmeticError::Mismatch),
    }
}

fn divide(left: Operand, right: Operand) -> Calculated {
    let ratio =
        |left: f64, right: f64| if right == 0.0 { Err(ArithmeticError::DivisionByZero) } else { Ok(left / right) };
    match (left, right) {
        (Plain(left), Plain(right)) => ratio(left, right).map(Plain),
        (Amount(left), Amount(right)) => ratio(left.to_f64(), right.to_f64()).map(Plain),
        (Duration(left), Duration(right)) => ratio(duration::seconds(left), duration::seconds(right)).map(Plain),
        (Duration(nanos), Plain(divisor)) => ratio(duration::seconds(nanos), divisor).map(from_seconds),
        (Amount(_), Plain(0.0)) => Err(ArithmeticError::DivisionByZero),
        (Amount(amount), Plain(divisor)) => {
            amount.divided_by(as_quantity(divisor)?).map(Amount).ok_or(ArithmeticError::TooManyDigits)
        }
        _ => Err(ArithmeticError::Mismatch),
    }
}

fn modulo(left: Operand, right: Operand) -> Calculated {
    let whole = |number: f64| {
        Some(number as i64)
            .filter(|whole| *whole as f64 == number && *whole < i64::MAX)
            .ok_or(ArithmeticError::Fraction)
    };
    let remainder = |left: i64, right: i64| {
        if right == 0 { Err(ArithmeticError::DivisionByZero) } else { Ok(left.wrapping_rem(right)) }
    };
    match (left, right) {
        (Plain(left), Plain(right)) => Ok(Plain(remainder(whole(left)?, whole(right)?)? as f64)),
        (Amount(left), Amount(right)) => {
            Ok(Amount(left.with_amount(remainder(whole(left.to_f64())?, whole(right.to_f64())?)?)))
        }
        (Duration(left), Duration(right)) => remainder(left, right).map(Duration),
        _ => Err(ArithmeticError::Mismatch),
    }
}

fn as_quantity(number: f64) -> Result<Quantity, ArithmeticError> {
    Quantity::parse(&float::format(number)).map_err(|_| ArithmeticError::Mismatch)
}

fn from_seconds(seconds: f64) -> Operand {
    Duration((seconds * 1e9) as i64)
}

fn round<'a>(call: &Arguments<'_, 'a>) -> Found<'a> {
    let places = call.number(1);
    if places < 0.0 || places.fract() != 0.0 {
        return Err(call.error("needs a whole number of places, from 0 up"));
    }
    let shift = 10f64.powi(places as i32);
    Ok(((call.number(0) * shift).round() / shift).into())
}
