//! Preconditions. No operator holds for a null key, and each reads some strings as numbers or patterns.

use mutalab_go::{self as go, duration, wildcard::has_wildcard};
use mutalab_kube::quantity::Quantity;
use mutalab_kyverno::classic::model::{Comparison, Condition, Conditions, Membership, Operator, is_range};
use serde_json::Value;

use super::scope::Scope;
use crate::{
    cel::Expr,
    notes::Translated,
    patterns::{any_wildcard, wildcard},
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
                key.passes(&|key| value.passes(&|value| test(key.clone(), value)).negated_if(is_negated))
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
                    None if may_be_amount => {
                        Expr::all([wildcard(key.clone(), &pattern), Expr::call("isQuantity", [key]).negated()])
                    }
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
                    Expr::all([pattern.matches(key), is_amount.negated()])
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
    fn mind_patterns(&mut self, value: &Term) {
        if value.expr.constant().is_none() && self.is_free_text(&value.expr) {
            self.differs("Kyverno reads `*` and `?` in this data as wildcards, and the rewrite as themselves");
        }
    }

    fn membership(&mut self, key: &Term, value: &Term, Membership { of_all, negated }: Membership) -> Translated<Expr> {
        let is_list = key.sort() == Sort::List;
        let item = if is_list { key.ty.item() } else { key.ty.clone() };
        if matches!(item.sort(), Sort::List | Sort::Map)
            || (!is_list && item.sort() == Sort::Unknown && key.expr.is_optional())
        {
            return self.refuse("the key must be a scalar, or a list of scalars");
        }
        if key.sort() == Sort::Unknown {
            self.notes.warn(self.span, "this key is taken to be a single value, and not a list");
        }
        let is_tried = (is_list || value.sort() != Sort::Text) && matches!(item.sort(), Sort::Text | Sort::Unknown);
        let is_untyped = item.sort() == Sort::Unknown && key.expr.constant().is_none();
        let has_pattern = key.expr.constant().is_none() && self.has_own_wildcard(&key.expr);
        if is_tried && !lists_keys(&key.expr) && (is_untyped || has_pattern || self.is_free_text(&key.expr)) {
            self.differs("Kyverno also tries this key as a pattern, so that a `*` in the data is among any values");
        }
        let (mut is_member, mut exact) = self.members(value, negated)?;
        if is_tried && self.may_be_star(&key.expr) {
            exact.iter_mut().filter(|names| !names.is_empty()).for_each(|names| names.push("*".to_owned()));
            is_member = or_star(is_member, value);
        }
        let printed = |key: Expr| if item.sort() == Sort::Text { key } else { key.stringified() };
        let test = |key: Expr, members: Expr| match &exact {
            _ if !is_list => is_member(printed(key), members).negated_if(negated),
            Some(names) if of_all == negated && item.sort() == Sort::Text => {
                Expr::any(names.iter().map(|name| Expr::text(name).is_in(key.clone()))).negated_if(negated)
            }
            _ => {
                let fits = is_member(printed(Expr::name("member")), members).negated_if(negated);
                if of_all { key.method("all", [Expr::name("member"), fits]) } else { key.exists("member", fits) }
            }
        };
        Ok(key.passes(&|key| value.passes(&|members| test(key.clone(), members))))
    }

    /// The test of whether a string is among the members of `value`, and those members if they are plain literals.
    fn members(&mut self, value: &Term, negated: bool) -> Translated<(MemberTest, Option<Vec<String>>)> {
        let listed = |members: &[Value]| -> Vec<String> { members.iter().map(go::json::sprint).collect() };
        let patterns = match (value.expr.constant(), value.sort()) {
            (Some(Value::Array(members)), _) => listed(&members),
            (Some(Value::String(text)), _) if !is_range(&text) => match serde_json::from_str(&text) {
                Ok(Value::Array(members)) if members.iter().all(Value::is_string) && !has_wildcard(&text) => {
                    listed(&members)
                }
                Ok(_) if negated || text.starts_with('[') => return self.refuse("write the value as a list"),
                _ => vec![text],
            },
            (None, _) if self.has_own_wildcard(&value.expr) => return Ok((self.computed_members(value)?, None)),
            (None, Sort::List) => {
                self.mind_patterns(value);
                let are_texts = value.ty.item().sort() == Sort::Text;
                let may_be_star = self.may_be_star(&value.expr);
                let test = move |key, list: Expr| {
                    let has_star = if may_be_star { Expr::text("*").is_in(list.clone()) } else { Expr::FALSE };
                    Expr::any([is_among(key, list, are_texts), has_star])
                };
                return Ok((Box::new(test), None));
            }
            (None, Sort::Text) if !self.is_free_text(&value.expr) => return Ok((Box::new(Expr::equals), None)),
            (None, Sort::Text) => {
                self.mind_patterns(value);
                let test = |key: Expr, text: Expr| {
                    let is_list = text.clone().text_test("startsWith", Expr::text("["));
                    is_list.choose(key.is_in(Expr::call("json.unmarshal", [text.clone()])), key.equals(text))
                };
                return Ok((Box::new(test), None));
            }
            (None, Sort::Unknown) => {
                self.differs("the value is taken to be a list of strings");
                return Ok((Box::new(|key, list| is_among(key, list, true)), None));
            }
            _ => return self.refuse("the value must be a list or a string, and no range"),
        };
        let exact = Some(patterns.clone()).filter(|patterns| !patterns.iter().any(|it| has_wildcard(it)));
        let test = move |key: Expr, _| match key.as_text().filter(|key| has_wildcard(key)) {
            Some(own) if patterns.iter().any(|member| go::wildcard::matches(own, member)) => Expr::TRUE,
            _ => any_wildcard(&key, &patterns),
        };
        Ok((Box::new(test), exact))
    }

    /// The test for members of which some are computed, and some have wildcards.
    fn computed_members(&mut self, value: &Term) -> Translated<MemberTest> {
        self.mind_patterns(value);
        let members = match self.written_out(&value.expr) {
            Expr::List(members) if value.ty.item().sort() == Sort::Text => members.clone(),
            text if value.sort() == Sort::Text => vec![text.clone()],
            _ => return self.refuse("wildcards are translated only in a list of strings that is written out"),
        };
        // Kyverno computes every member first, so one that may fail must not stand behind one that matches.
        let (risky, safe): (Vec<Expr>, Vec<Expr>) = members.into_iter().partition(Expr::may_fail);
        if risky.len() > 1 {
            self.differs("Kyverno fails if any of these values reads a missing key, and the rewrite stops at a match");
        }
        let literals: Vec<String> =
            safe.iter().filter_map(|it| self.written_out(it).as_text()).map(Into::into).collect();
        let computed = risky.iter().chain(&safe).filter(|it| self.written_out(it).as_text().is_none());
        let patterns: Vec<_> = computed.map(|it| self.computed_pattern(it)).collect::<Translated<_>>()?;
        Ok(Box::new(move |key, _| {
            Expr::any(patterns.iter().map(|it| it.matches(key.clone())).chain([any_wildcard(&key, &literals)]))
        }))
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

type MemberTest = Box<dyn Fn(Expr, Expr) -> Expr>;

fn may_match_quantity(pattern: &str) -> bool {
    pattern.chars().all(|c| "*?".contains(c) || QUANTITY_CHARACTERS.contains(c))
}

/// Kyverno tries the key as a pattern too, so a key of `*` is among any values.
fn or_star(is_member: MemberTest, value: &Term) -> MemberTest {
    let is_filled = value.expr.constant().is_some_and(|members| members != Value::Array(Vec::new()));
    Box::new(move |key, members| {
        let has_members = if is_filled { Expr::TRUE } else { members.clone().size().compared(">", Expr::int(0)) };
        Expr::any([is_member(key.clone(), members), Expr::all([key.equals(Expr::text("*")), has_members])])
    })
}

/// Whether this is the translation of `keys(…)`. The keys of annotations and of `data` cannot hold a wildcard.
fn lists_keys(list: &Expr) -> bool {
    list.as_method("map").is_some_and(|(_, arguments)| matches!(arguments, [name, body] if name == body))
}

/// Kyverno also tries the key as a pattern.
fn is_among(key: Expr, list: Expr, are_texts: bool) -> Expr {
    let listed = if are_texts { Expr::name("listed") } else { Expr::name("listed").stringified() };
    match key.as_text().filter(|key| has_wildcard(key)) {
        Some(pattern) => list.exists("listed", wildcard(listed, pattern)),
        None if are_texts => key.is_in(list),
        None => list.exists("listed", listed.equals(key)),
    }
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
