//! Terraform's operators and type conversions.

use std::ops::Range;

use hcl_edit::expr::{BinaryOperator, Expression, UnaryOperator};
use mutalab_model::json;

use super::{
    Problem, TerraformError,
    term::{Entry, Kind, Term},
};

pub fn unary(operator: UnaryOperator, operand: &Term, bytes: Range<usize>) -> Result<Term, TerraformError> {
    match operator {
        UnaryOperator::Not => Ok(Term::scalar(!operand.bool()?, bytes)),
        UnaryOperator::Neg => number(-operand.number()?, bytes),
    }
}

pub fn binary(
    operator: BinaryOperator,
    left: &Term,
    right: &Term,
    bytes: Range<usize>,
) -> Result<Term, TerraformError> {
    let holds = match operator {
        BinaryOperator::Eq => left.value() == right.value(),
        BinaryOperator::NotEq => left.value() != right.value(),
        BinaryOperator::And => left.bool()? & right.bool()?,
        BinaryOperator::Or => left.bool()? | right.bool()?,
        BinaryOperator::Less => left.number()? < right.number()?,
        BinaryOperator::LessEq => left.number()? <= right.number()?,
        BinaryOperator::Greater => left.number()? > right.number()?,
        BinaryOperator::GreaterEq => left.number()? >= right.number()?,
        BinaryOperator::Plus => return number(left.number()? + right.number()?, bytes),
        BinaryOperator::Minus => return number(left.number()? - right.number()?, bytes),
        BinaryOperator::Mul => return number(left.number()? * right.number()?, bytes),
        BinaryOperator::Div => return number(left.number()? / right.number()?, bytes),
        BinaryOperator::Mod => return number(left.number()? % right.number()?, bytes),
    };
    Ok(Term::scalar(holds, bytes))
}

fn number(result: f64, bytes: Range<usize>) -> Result<Term, TerraformError> {
    match json::number(result) {
        Some(value) => Ok(Term::scalar(value, bytes)),
        None => Err(TerraformError::new(bytes, Problem::NotFinite)),
    }
}

/// A variable's default as its declared type has it: `1` in a `map(string)` is `"1"`.
pub fn convert(term: Term, declared: &Expression) -> Result<Term, TerraformError> {
    let call = match declared {
        Expression::Variable(name) => return term.converted(name.as_str()),
        Expression::FuncCall(call) if !term.is_null() => call,
        _ => return Ok(term),
    };
    let (bytes, Some(inner)) = (term.bytes.clone(), call.args.get(0)) else { return Ok(term) };
    match (call.name.name.as_str(), inner) {
        (name @ ("list" | "set"), _) => {
            let items = term.into_list()?.into_iter().map(|item| convert(item, inner)).collect::<Result<_, _>>()?;
            Ok(if name == "set" { Term::set(items, bytes) } else { Term::new(Kind::List(items), bytes) })
        }
        ("map", _) => {
            let entries = term.into_map()?.into_iter().map(|it| Ok(Entry { term: convert(it.term, inner)?, ..it }));
            Ok(Term::map(entries.collect::<Result<Vec<_>, TerraformError>>()?, bytes))
        }
        ("optional", _) => convert(term, inner),
        ("object", Expression::Object(fields)) => {
            let declared = |entry: Entry| {
                let (_, field) =
                    fields.iter().find(|(key, _)| key.as_ident().is_some_and(|it| it.as_str() == entry.key))?;
                Some(convert(entry.term, field.expr()).map(|term| Entry { term, ..entry }))
            };
            Ok(Term::map(term.into_map()?.into_iter().filter_map(declared).collect::<Result<Vec<_>, _>>()?, bytes))
        }
        _ => Ok(term),
    }
}
