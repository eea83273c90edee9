//! Follows `pkg/cel/library/quantity.go` of k8s.io/apiserver 0.34.
//!
//! Resource quantities.

use mutalab_kube::quantity::Quantity;

use super::{Arguments, Offered, Topic};
use crate::{
    error::EvalError,
    eval::Answer,
    value::{OpaqueType, Value},
};

impl OpaqueType for Quantity {
    const NAME: &str = "Quantity";
    const FULL_NAME: &str = "kubernetes.Quantity";
}

pub const QUANTITY: Topic = Topic {
    title: "Quantities",
    offered: Offered::Everywhere,
    functions: &[
        ("quantity(string) -> Quantity", |call| {
            Ok(Value::opaque(Quantity::parse(call.scanned(0)?).map_err(EvalError::failed)?))
        }),
        ("isQuantity(string) -> bool", |call| Ok(Quantity::parse(call.scanned(0)?).is_ok().into())),
        ("sign(Quantity) -> int", |call| Ok(quantity(call, 0)?.sign().into())),
        ("<Quantity>.isInteger() -> bool", |call| Ok(quantity(call, 0)?.as_i64().is_some().into())),
        ("<Quantity>.asInteger() -> int", |call| {
            let amount = quantity(call, 0)?;
            Ok(amount
                .as_i64()
                .ok_or_else(|| format!("`{amount}` is not held as an integer; use `asApproximateFloat()`"))?
                .into())
        }),
        ("<Quantity>.asApproximateFloat() -> double", |call| Ok(quantity(call, 0)?.to_f64().into())),
        ("<Quantity>.isLessThan(Quantity) -> bool", |call| Ok((quantity(call, 0)? < quantity(call, 1)?).into())),
        ("<Quantity>.isGreaterThan(Quantity) -> bool", |call| Ok((quantity(call, 0)? > quantity(call, 1)?).into())),
        ("<Quantity>.compareTo(Quantity) -> int", |call| {
            Ok((quantity(call, 0)?.cmp(&quantity(call, 1)?) as i64).into())
        }),
        ("<Quantity>.add(X) -> Quantity for X = Quantity, int", |call| combine(call, Quantity::plus)),
        ("<Quantity>.sub(X) -> Quantity for X = Quantity, int", |call| combine(call, Quantity::minus)),
    ],
};

fn quantity(call: &Arguments<'_, '_>, index: usize) -> Result<Quantity, EvalError> {
    call.int_if_given(index).map_or_else(|| call.opaque(index).copied(), |number| Ok(Quantity::from_int(number)))
}

fn combine<'a>(call: &Arguments<'_, 'a>, operation: fn(Quantity, Quantity) -> Option<Quantity>) -> Answer<'a> {
    let result = operation(quantity(call, 0)?, quantity(call, 1)?);
    result.map(Value::opaque).ok_or_else(|| EvalError::unsupported("a quantity with so many digits is not simulated"))
}
