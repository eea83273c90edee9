//! Patterns in which the policy's author wrote a wildcard beside a variable, such as `{{ request.namespace }}-*`.

use mutalab_go::wildcard::has_wildcard;

use super::scope::Scope;
use crate::{cel::Expr, notes::Translated};

/// A computed text, and whether the pattern has a `*` before it and after it.
pub struct ComputedPattern {
    text: Expr,
    stars: (bool, bool),
}

impl ComputedPattern {
    pub fn matches(&self, whole: Expr) -> Expr {
        let part = self.text.clone();
        match self.stars {
            (true, true) => whole.text_test("contains", part),
            (true, false) => whole.text_test("endsWith", part),
            (false, true) => whole.text_test("startsWith", part),
            (false, false) => whole.equals(part),
        }
    }
}

impl Scope<'_> {
    /// The policy's own texts that may be part of the value, also by way of a variable.
    pub fn own_texts<'e>(&'e self, expr: &'e Expr) -> Vec<&'e str> {
        self.unfolded(expr).into_iter().flat_map(Expr::texts_within).collect()
    }

    pub fn has_own_wildcard(&self, expr: &Expr) -> bool {
        self.own_texts(expr).into_iter().any(has_wildcard)
    }

    pub fn computed_pattern(&self, pattern: &Expr) -> Translated<ComputedPattern> {
        if !self.has_own_wildcard(pattern) {
            return Ok(ComputedPattern { text: pattern.clone(), stars: (false, false) });
        }
        let mut pieces = self.written_out(pattern).operands("+").to_vec();
        let last = pieces.len().saturating_sub(1);
        let mut take_star = |at: usize, trim: fn(&str) -> &str| {
            let Some(piece) = pieces.get_mut(at) else { return false };
            let rest = piece.as_text().map(trim).map(Expr::text).filter(|rest| rest != piece);
            rest.map(|rest| *piece = rest).is_some()
        };
        let stars = (take_star(0, |it| it.trim_start_matches('*')), take_star(last, |it| it.trim_end_matches('*')));
        let text = Expr::joined_text(pieces);
        if self.has_own_wildcard(&text) {
            return self.refuse("beside a variable, a wildcard is translated only as a `*` at either end");
        }
        Ok(ComputedPattern { text, stars })
    }

    /// The definition of a variable, or any other expression as it is. A `dyn()` around it is dropped.
    pub fn written_out<'e>(&'e self, expr: &'e Expr) -> &'e Expr {
        let defines = |(name, definition): &&(String, Expr)| Expr::variable(name, definition) == *expr;
        match (expr, self.variables.iter().find(defines)) {
            (_, Some((_, definition))) => self.written_out(definition),
            (Expr::Call { name: "dyn", arguments, .. }, _) => arguments.first().map_or(expr, |it| self.written_out(it)),
            _ => expr,
        }
    }
}
