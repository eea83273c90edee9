//! The set operators of preconditions, such as `AnyIn`. Kyverno tries each side as a pattern for the other.

use mutalab_go::{self as go, wildcard::has_wildcard};
use mutalab_kyverno::classic::model::{Membership, is_range};
use serde_json::Value;

use super::scope::Scope;
use crate::{
    cel::Expr,
    notes::Translated,
    patterns::{any_wildcard, wildcard},
    term::{Sort, Term},
};

/// The fields that often hold a number of seven digits or more.
const IDS: [&str; 4] = ["fsGroup", "runAsGroup", "runAsUser", "supplementalGroups"];

type MemberTest = Box<dyn Fn(Expr, Expr) -> Expr>;

impl Scope<'_> {
    pub fn membership(
        &mut self,
        key: &Term,
        value: &Term,
        Membership { of_all, negated }: Membership,
    ) -> Translated<Expr> {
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
        let bare = |member: &Value| member.as_str().map_or_else(|| member.to_string(), str::to_owned);
        let is_small = |members: &Vec<Value>| members.iter().all(|it| bare(it).len() < 7);
        let has_small_members = value.expr.constant().is_some_and(|it| it.as_array().is_none_or(is_small));
        if item.sort() != Sort::Text && self.reads_any(&key.expr, &IDS) && !has_small_members {
            self.differs("Kyverno prints a number of seven digits or more with an exponent before it looks for it");
        }
        if negated && value.sort() == Sort::Text && self.reads_any(&value.expr, &["labels"]) {
            self.differs("if this value reads as a number or a boolean, neither the operator nor its opposite holds; write it as a list");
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
