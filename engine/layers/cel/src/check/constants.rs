//! Follows `cel/validator.go`, `interpreter/decorators.go` and `ext/formatting.go` of cel-go 0.26 and 0.30.
//!
//! Constants that a cluster tries out when it compiles a policy: conversions, patterns and format strings.

use mutalab_go::regex::Regex;

use super::Checker;
use crate::{
    error::{EvalError, Refusal},
    expr::{Expr, Global, Op},
    library::{Arguments, Overload, format_clauses},
    meter::Meter,
    program::Environment,
    syntax::{Literal, Node},
    types::Kind,
    value::{Entries, Origin, Str, Value},
};

/// A pattern that takes more work to compile is too large to keep with its policy, and is paid for at each use.
const KEPT_PATTERN_BYTES: usize = 256 << 10;

pub fn is_constant(op: &Op) -> bool {
    match op {
        Op::Literal(_) | Op::Global(Global::TypeName(_)) => true,
        Op::List(items) => items.iter().all(|item| item.value.is_constant),
        Op::Map(entries) => entries.iter().all(|(key, item)| key.is_constant && item.value.is_constant),
        Op::FunctionCall(call) => {
            call.overloads.iter().all(|it| it.is_conversion()) && call.args.iter().all(|it| it.is_constant)
        }
        _ => false,
    }
}

/// A constant's value. No conversion looks inside a list or map, so those come out empty.
fn fold(expr: &Expr, environment: Environment) -> Result<Value<'_>, EvalError> {
    match &expr.op {
        Op::Literal(literal) => Ok(Value::literal(literal)),
        Op::Global(Global::TypeName(name)) => Ok(Value::Type(Str::Borrowed(name))),
        Op::FunctionCall(call) => {
            let values = call.args.iter().map(|arg| fold(arg, environment)).collect::<Result<Vec<_>, _>>()?;
            Arguments::new(&values, &Meter::default(), environment, None, None).dispatch(&call.overloads, true)
        }
        Op::List(_) => Ok(Value::list(Origin::Literal, Vec::new())),
        _ => Ok(Entries::default().into_value(Origin::Literal)),
    }
}

pub fn require_valid_conversion(expr: &Expr, environment: Environment) -> Result<(), Refusal> {
    if expr.is_constant && matches!(expr.op, Op::FunctionCall(_)) {
        fold(expr, environment).map_err(|error| Refusal::new(&expr.range, error.message()))?;
    }
    Ok(())
}

/// The pattern of a call, compiled, if it is a constant.
pub fn pattern(overloads: &[&Overload], args: &[Expr], environment: Environment) -> Result<Option<Regex>, Refusal> {
    let Some(overload) = overloads.first() else { return Ok(None) };
    // Upstream compiles the first argument of `matches` as a pattern, even in `matches(text, pattern)`, where that
    // argument is the text.
    if let ("matches", false, [text @ Expr { op: Op::Literal(Literal::String(written)), .. }, _]) =
        (overload.name, overload.is_method, args)
        && Regex::new(written).is_err_and(|error| !error.is_limit())
    {
        return Err(Refusal::new(
            &text.range,
            "a cluster takes this text for a bad pattern; write `text.matches(pattern)`",
        ));
    }
    let Some(arg) = overload.pattern.and_then(|index| args.get(index)).filter(|arg| arg.is_constant) else {
        return Ok(None);
    };
    let Ok(Value::String(pattern)) = fold(arg, environment) else { return Ok(None) };
    match Regex::new(&pattern) {
        Ok(regex) => Ok((regex.compiling_work() <= KEPT_PATTERN_BYTES).then_some(regex)),
        Err(error) if error.is_limit() => Err(Refusal::limit(&arg.range, error.to_string())),
        // Upstream compiles the pattern of a `regex.…` function only when the call runs.
        Err(_) if overload.name.starts_with("regex.") => Ok(None),
        Err(error) => Err(Refusal::new(&arg.range, error.to_string())),
    }
}

impl Checker<'_> {
    /// A literal format string is checked against a literal list of arguments.
    pub(super) fn require_valid_format(&self, args: &[Expr], node: &Node) -> Result<(), Refusal> {
        let [written @ Expr { op: Op::Literal(Literal::String(template)), .. }, Expr { op: Op::List(items), .. }] =
            args
        else {
            return Ok(());
        };
        let clauses = format_clauses(template).map_err(|error| Refusal::new(&written.range, error.to_string()))?.0;
        if clauses.len() != items.len() {
            let message = format!(
                "the format string needs a list of size {}, but this one has size {}",
                clauses.len(),
                items.len()
            );
            return Err(Refusal::new(&node.range, message));
        }
        clauses.iter().zip(items).try_for_each(|(clause, item)| self.require_printable(clause.verb, &item.value))
    }

    fn require_printable(&self, verb: char, arg: &Expr) -> Result<(), Refusal> {
        let Some(of) = self.types.get(arg.id).map(|of| self.inference.settle(of)) else { return Ok(()) };
        let verbs = match of.kind {
            Kind::Dyn => "sdfebxXo",
            Kind::Int | Kind::Uint => "sdbxXo",
            Kind::Double => "sfe",
            Kind::String => "sfexX",
            Kind::Bytes => "sxX",
            Kind::Bool => "sb",
            Kind::Null | Kind::Duration | Kind::Timestamp | Kind::List | Kind::Map | Kind::Type => "s",
            _ => "",
        };
        if !verbs.contains(verb) {
            return Err(Refusal::new(&arg.range, format!("`%{verb}` cannot print a value of type `{of}`")));
        }
        match &arg.op {
            Op::List(items) => items.iter().try_for_each(|item| self.require_printable(verb, &item.value)),
            Op::Map(entries) => entries
                .iter()
                .flat_map(|(key, item)| [key, &item.value])
                .try_for_each(|it| self.require_printable(verb, it)),
            _ => Ok(()),
        }
    }
}
