//! The operations of a JSON patch, with the conditions and loops around them.

use mutalab_model::json;

use super::Loop;
use crate::cel::{Access, Expr, Field};

#[derive(Clone, Debug)]
pub enum Op {
    One(Expr),
    When(Expr, Vec<Op>),
    /// The flag says that the operations for one item have no bearing on those for another.
    Repeat(Box<Loop>, Vec<Op>, bool),
}

impl Op {
    pub fn new(op: &str, path: Expr, operand: Option<(&str, Expr)>) -> Self {
        let fields = [("op", Expr::text(op)), ("path", path)].into_iter().chain(operand);
        Self::One(Expr::Fields(
            "JSONPatch".to_owned(),
            fields.map(|(key, value)| Field { key: Expr::text(key), value }).collect(),
        ))
    }

    /// The value is made of plain maps, because an `Object` inside a list or map crashes both engines.
    pub fn write(op: &str, path: Expr, value: Expr) -> Self {
        Self::new(op, path, Some(("value", value.uniform())))
    }

    /// Whether the operation changes only what lies inside the item that `index` picks.
    pub fn stays_within(&self, index: &str) -> bool {
        match self {
            Self::One(operation) => {
                let pointer = operation.clone().field("path", Access::Sure);
                let (own, pieces) = (Expr::name(index).stringified(), pointer.operands("+"));
                pieces.iter().rev().skip(1).any(|piece| *piece == own)
            }
            Self::When(_, inner) | Self::Repeat(_, inner, _) => inner.iter().all(|it| it.stays_within(index)),
        }
    }

    pub fn when(condition: Expr, operations: Vec<Self>) -> Vec<Self> {
        match (condition, operations.as_slice()) {
            (Expr::FALSE, _) | (_, []) => Vec::new(),
            (Expr::TRUE, _) => operations,
            (outer, [Self::When(inner, operations)]) => {
                vec![Self::When(Expr::all([outer, inner.clone()]), operations.clone())]
            }
            (condition, _) => vec![Self::When(condition, operations)],
        }
    }
}

/// The pointer to a key of the map at `parent`.
pub fn below(parent: &Expr, key: &Expr) -> Expr {
    let segment = match key.as_text() {
        Some(key) => Expr::text(&json::child_pointer("", key)),
        None => Expr::joined_text([Expr::text("/"), Expr::call("jsonpatch.escapeKey", [key.clone()])]),
    };
    Expr::joined_text([parent.clone(), segment])
}

/// The pointer to an item of the list at `parent`.
pub fn at_index(parent: &Expr, index: Expr) -> Expr {
    Expr::joined_text([parent.clone(), Expr::text("/"), index.stringified()])
}

/// The operations as one list. Unless it `flattens` freely, a loop with several operations becomes a loop for each.
pub fn list(operations: &[Op], flattens: bool) -> Expr {
    let (mut parts, mut rest) = (Vec::new(), operations);
    while let [first, others @ ..] = rest {
        rest = others;
        parts.push(match (first, others) {
            (Op::One(operation), _) => Expr::List(vec![operation.clone()]),
            (Op::When(condition, yes), [Op::When(opposite, no), later @ ..])
                if *opposite == condition.clone().negated() =>
            {
                rest = later;
                condition.clone().choose(list(yes, flattens), list(no, flattens))
            }
            (Op::When(condition, yes), _) => condition.clone().choose(list(yes, flattens), Expr::List(Vec::new())),
            (Op::Repeat(each, body, is_independent), _) => repeated(each, body, *is_independent, flattens),
        });
    }
    Expr::joined_lists(parts)
}

fn repeated(each: &Loop, body: &[Op], is_independent: bool, flattens: bool) -> Expr {
    let in_order = |list: Expr| if each.is_descending && !is_independent { list.method("reverse", []) } else { list };
    let mut singles = Vec::new();
    if gather_singles(body, &Expr::TRUE, &mut singles) && (singles.len() < 2 || (is_independent && !flattens)) {
        return Expr::joined_lists(singles.into_iter().map(|(condition, one)| in_order(each.gather(condition, one))));
    }
    let (condition, body) = match body {
        [Op::When(condition, inner)] => (condition.clone(), inner.as_slice()),
        _ => (Expr::TRUE, body),
    };
    in_order(each.gather(condition, list(body, flattens))).method("flatten", [])
}

/// Gathers each operation with its whole condition, and returns false if a loop is among them.
fn gather_singles(operations: &[Op], condition: &Expr, singles: &mut Vec<(Expr, Expr)>) -> bool {
    operations.iter().all(|operation| match operation {
        Op::One(one) => {
            singles.push((condition.clone(), one.clone()));
            true
        }
        Op::When(own, inner) => gather_singles(inner, &Expr::all([condition.clone(), own.clone()]), singles),
        Op::Repeat(..) => false,
    })
}
