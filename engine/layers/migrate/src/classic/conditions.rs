//! Preconditions. No operator holds for a null key, and each reads some strings as numbers or patterns.

use mutalab_go::{self as go, duration, wildcard::has_wildcard};
use mutalab_kube::quantity::Quantity;
use mutalab_kyverno::classic::model::{Comparison, Condition, Conditions, Membership, Operator};
use serde_json::Value;

use super::scope::Scope;
use crate::{
    cel::Expr,
    notes::Translated,
    patterns::wildcard,
    term::{Sort, Term},
};

/// The characters that a quantity is written with.
const QUANTITY_CHARACTERS: &str = "0123456789+-.eEinumkKMGTP";

impl Scope<'_> {
    /// The conditions that must all hold, in the order in which Kyverno tests them.
    pub fn conditions(&mut self, conditions: &Conditions) -> Translated<Vec<Expr>> {
        let mut each = |list: &[Condition]| -> Translated<Vec<Expr>> {
            list.iter().map(|it| self.at(it.span, |scope| scope.condition(it))).collect()
        };
        let any = conditions.any.as_ref().map(|(list, _)| each(list)).transpose()?;
        let mut all = each(&conditions.all)?;
        let always_tested = any.iter().filter_map(|any| any.first()).chain(&all);
        let learnt: Vec<Expr> = always_tested.flat_map(Expr::risks).cloned().collect();
        // Kyverno tests `all` even when `any` has failed, so an error in `all` counts in either case.
        let at = if all.iter().any(Expr::may_fail) { all.len() } else { 0 };
        if let Some(any) = any.map(Expr::any) {
            if at > 0 && any.may_fail() {
                self.differs("Kyverno tests both `any` and `all`, and fails if either reads a missing key");
            }
            all.insert(at, any);
        }
        self.known.extend(learnt);
        all.iter().for_each(|condition| self.learn(condition));
        Ok(all)
    }

    fn condition(&mut self, condition: &Condition) -> Translated<Expr> {
        let (key, value) = (self.template(&condition.key)?, self.template(&condition.value)?);
        let test = match condition.operator {
            Some(operator @ (Operator::Equals | Operator::NotEquals)) => {
                let test = self.equality(&key, &value)?;
                let is_negated = matches!(operator, Operator::NotEquals);
                let may_be_null = is_negated && key.ty.is_open() && key.expr.as_path().is_some();
                key.passes(&|key| {
                    let is_set =
                        if may_be_null { key.clone().compared("!=", Expr::Scalar(Value::Null)) } else { Expr::TRUE };
                    Expr::all([is_set, value.passes(&|value| test(key.clone(), value)).negated_if(is_negated)])
                })
            }
            Some(Operator::Set(membership)) => self.membership(&key, &value, membership)?,
            Some(Operator::In { negated }) if key.sort() == Sort::Text && value.sort() == Sort::List => {
                self.membership(&key, &value, Membership { of_all: false, negated })?
            }
            Some(Operator::Order(comparison)) => self.order(&key, comparison, &value)?,
            _ => {
                return self.refuse(format!(
                    "the operator `{}` is not translated for these operands",
                    condition.operator_text
                ));
            }
        };
        let is_kept = |operand: &Term| !operand.expr.may_fail() || test.may_fail();
        if !is_kept(&key) || !is_kept(&value) {
            self.differs("this condition always comes out the same, but Kyverno fails on it when a key is missing");
        }
        Ok(test)
    }

    fn equality(&mut self, key: &Term, value: &Term) -> Translated<Box<dyn Fn(Expr, Expr) -> Expr>> {
        let never = || Ok(Box::new(|_, _| Expr::FALSE) as Box<dyn Fn(Expr, Expr) -> Expr>);
        let is_untyped = key.sort() == Sort::Unknown;
        let is_text = move |key: &Expr| if is_untyped { has_type(key, "string") } else { Expr::TRUE };
        match (key.sort(), value.expr.constant()) {
            (Sort::Text | Sort::Unknown, Some(Value::String(pattern))) => {
                let (is_amount, is_field) = (Quantity::parse(&pattern).is_ok(), key.ty.is_quantity());
                if !is_amount && duration::parse(&pattern).is_ok() {
                    self.differs(format!(
                        "Kyverno takes `{pattern}` as equal to every other way to write that duration"
                    ));
                }
                if is_amount && key.sort() == Sort::Unknown {
                    self.differs(format!("Kyverno takes `{pattern}` as equal to the number too"));
                }
                // Kyverno tries no wildcard on a key that it can read as a quantity.
                let may_be_amount = has_wildcard(&pattern) && may_match_quantity(&pattern);
                Ok(Box::new(move |key, _| match key.as_text().map(|text| Quantity::parse(text).ok()) {
                    Some(Some(amount)) => Expr::flag(Quantity::parse(&pattern) == Ok(amount)),
                    None if is_amount => compared_as_quantity(key, "==", &pattern, is_field),
                    None if may_be_amount => Expr::all([
                        is_text(&key),
                        wildcard(key.clone(), &pattern),
                        Expr::call("isQuantity", [key]).negated(),
                    ]),
                    None if has_wildcard(&pattern) => Expr::all([is_text(&key), wildcard(key, &pattern)]),
                    _ => wildcard(key, &pattern),
                }))
            }
            (Sort::Text | Sort::Unknown, None) if self.has_own_wildcard(&value.expr) => {
                self.mind_patterns(value);
                let pattern = self.computed_pattern(&value.expr)?;
                let pieces = self.written_out(&value.expr).operands("+");
                // A dash beside a variable joins two words, and is no sign.
                let is_numeric = |piece: &str| may_match_quantity(piece) && !piece.contains('-');
                let may_be_amount = pieces.iter().filter_map(Expr::as_text).all(is_numeric);
                Ok(Box::new(move |key, _| {
                    let is_amount = if may_be_amount { Expr::call("isQuantity", [key.clone()]) } else { Expr::FALSE };
                    Expr::all([is_text(&key), pattern.matches(key), is_amount.negated()])
                }))
            }
            (Sort::Int, Some(Value::String(text))) => match text.parse() {
                Ok(number) => Ok(Box::new(move |key, _| key.equals(Expr::int(number)))),
                Err(_) if go::float::parse(&text).is_none() => never(),
                Err(_) => self.refuse("a whole number is compared with a fraction"),
            },
            (Sort::List, Some(Value::Array(items))) if items.is_empty() => {
                Ok(Box::new(|key, _| key.size().equals(Expr::int(0))))
            }
            (sort, _) if sort == value.sort() || [sort, value.sort()].contains(&Sort::Unknown) => {
                self.mind_patterns(value);
                if value.expr.constant().is_none() && (key.ty.is_quantity() || value.ty.is_quantity()) {
                    self.differs("Kyverno compares these as quantities, and the rewrite as strings");
                }
                self.mind_labels(key, value);
                if is_untyped && value.sort() == Sort::Text {
                    // Kyverno takes a number as equal to the string of its digits.
                    let printed = |key: Expr| has_type(&key, "int").choose(key.clone().stringified(), key);
                    return Ok(Box::new(move |key, value| printed(key).equals(value)));
                }
                Ok(Box::new(Expr::equals))
            }
            (Sort::Int | Sort::Text, _) if matches!(value.sort(), Sort::Int | Sort::Text) => {
                self.refuse("a string is compared with a number, which Kyverno does by rules of its own")
            }
            _ => never(),
        }
    }

    pub fn mind_labels(&mut self, one: &Term, other: &Term) {
        if [one, other].iter().all(|it| it.sort() == Sort::Text && self.reads_any(&it.expr, &["labels"])) {
            self.differs("Kyverno compares labels that read as numbers by their amounts, so that `1.1` equals `1.10`");
        }
    }

    /// Kyverno reads a wildcard in a value even if the value comes from data.
    pub fn mind_patterns(&mut self, value: &Term) {
        if value.expr.constant().is_none() && self.is_free_text(&value.expr) {
            self.differs("Kyverno reads `*` and `?` in this data as wildcards, and the rewrite as themselves");
        }
    }

    fn order(&mut self, key: &Term, comparison: Comparison, value: &Term) -> Translated<Expr> {
        let (sign, bound) = (sign_of(comparison), value.expr.constant());
        let text = bound.as_ref().and_then(Value::as_str);
        let number = text.and_then(|text| text.parse().ok()).map(|number: i64| Term::literal(&number.into()));
        match (key.sort(), number.as_ref().unwrap_or(value), text) {
            (Sort::Text, _, Some(text))
                if Quantity::parse(text).is_ok() && (key.ty.is_quantity() || !text.ends_with('m')) =>
            {
                let is_field = key.ty.is_quantity();
                Ok(key.passes(&|key| match key.as_text() {
                    Some(own) if Quantity::parse(own).is_err() => Expr::FALSE,
                    _ => compared_as_quantity(key, sign, text, is_field),
                }))
            }
            (Sort::Int | Sort::Unknown, value, _) if value.sort() == Sort::Int => {
                if key.sort() == Sort::Unknown {
                    self.differs("the type of this key is not known; Kyverno also compares a string such as `3` or `5Gi`, on which the rewrite fails");
                }
                Ok(key.passes(&|key| value.passes(&|value| key.clone().compared(sign, value))))
            }
            _ => self.refuse("only whole numbers, and quantities against a literal, are put in order"),
        }
    }
}

fn has_type(value: &Expr, name: &str) -> Expr {
    Expr::call("type", [value.clone()]).equals(Expr::name(name))
}

fn may_match_quantity(pattern: &str) -> bool {
    pattern.chars().all(|c| "*?".contains(c) || QUANTITY_CHARACTERS.contains(c))
}

pub fn sign_of(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Equal => "==",
        Comparison::NotEqual => "!=",
        Comparison::Less => "<",
        Comparison::AtMost => "<=",
        Comparison::Greater => ">",
        Comparison::AtLeast => ">=",
    }
}

/// Compares a string with a quantity. The answer is no for a string that is none. `is_field` says that it is read from
/// a field that holds quantities, and so can be something else only by a default.
pub fn compared_as_quantity(text: Expr, sign: &'static str, bound: &str, is_field: bool) -> Expr {
    let is_known =
        is_field && !text.mentions("variables") && text.texts_within().iter().all(|it| Quantity::parse(it).is_ok());
    // Without the server's defaults, a quantity can still be the number that its manifest gives.
    let text = if is_field { text.stringified() } else { text };
    let quantity = |text| Expr::call("quantity", [text]);
    let order = quantity(text.clone()).method("compareTo", [quantity(Expr::text(bound))]);
    Expr::all([
        if is_known { Expr::TRUE } else { Expr::call("isQuantity", [text]) },
        order.compared(sign, Expr::int(0)),
    ])
}
