//! Strings with `{{ }}` variables, and the values that hold them.
//!
//! Kyverno pastes the value of an inner variable into the text of the outer one. Here a placeholder is pasted instead,
//! and whoever reads the text turns the placeholder back into the value's expression.

use mutalab_jmespath::Expression;
use mutalab_kyverno::classic::model::{Interpolation, Template, scan};

use super::scope::Scope;
use crate::{
    cel::Expr,
    notes::Translated,
    term::{Missing, Sort, Term, Ty},
};

/// What stands on each side of a placeholder's number. It is a word to JMESPath and to YAML.
const MARK: &str = "_mutalab_hole_";
const MOST_ROUNDS: usize = 20;

/// A part of a text with placeholders.
pub enum Piece {
    Text(String),
    Hole(Term),
}

impl Scope<'_> {
    pub fn template(&mut self, template: &Template) -> Translated<Term> {
        Ok(match template {
            Template::Fixed(value) => Term::literal(value),
            Template::Text(text) => self.whole_text(text)?,
            Template::List(items) => {
                let items: Vec<Term> = items.iter().map(|item| self.present(item)).collect::<Translated<_>>()?;
                let ty = Ty::list_of(Ty::common(&items));
                Term::new(Expr::List(items.into_iter().map(|item| item.expr).collect()).uniform(), ty)
            }
            Template::Map(entries) => {
                let (mut keys, mut values) = (Vec::new(), Vec::new());
                for (written, computed, value) in entries {
                    keys.push(self.key(written, computed.as_ref())?);
                    values.push(self.present(value)?);
                }
                let ty = Ty::Map(Ty::common(&values).into());
                Term::new(Expr::map_of(keys.into_iter().zip(values.into_iter().map(|it| it.expr))).uniform(), ty)
            }
        })
    }

    /// A value that may not be null.
    pub fn present(&mut self, template: &Template) -> Translated<Term> {
        let term = self.template(template)?;
        if term.expr.is_optional() {
            self.refuse("this value may be null; give it a default with `||`")
        } else {
            Ok(term)
        }
    }

    /// A value that must be a string.
    pub fn string(&mut self, template: &Template) -> Translated<Expr> {
        self.template(template).and_then(|term| self.argument(&term, Sort::Text))
    }

    /// A key without its anchor. `computed` is the whole key, if it has variables.
    pub fn key(&mut self, name: &str, computed: Option<&Interpolation>) -> Translated<Expr> {
        let Some(computed) = computed else { return Ok(Expr::text(name)) };
        let key = self.interpolation(computed, name)?;
        if key.expr.is_optional() || !matches!(key.sort(), Sort::Text | Sort::Unknown) {
            return self.at(computed.span, |scope| scope.refuse("this key is not sure to be a string"));
        }
        Ok(key.expr)
    }

    pub fn whole_text(&mut self, text: &Interpolation) -> Translated<Term> {
        self.interpolation(text, &text.text)
    }

    /// The value of `text`, which is all or a part of `whole`.
    fn interpolation(&mut self, whole: &Interpolation, text: &str) -> Translated<Term> {
        self.at(whole.span, |scope| {
            let text = scope.with_holes(whole, text)?;
            match scope.pieces(&text).as_slice() {
                [Piece::Hole(only)] => Ok(only.clone()),
                _ => scope.spliced(&text).map(Term::text),
            }
        })
    }

    /// The text with a placeholder for each variable.
    pub fn with_holes(&mut self, whole: &Interpolation, text: &str) -> Translated<String> {
        if whole.has_dangling_reference() {
            return self.refuse("a `$(…)` in it refers to nothing, so Kyverno fails on it");
        }
        if text.contains(MARK) {
            return self.refuse(format!("`{MARK}` is a word that the translation keeps for itself"));
        }
        let mut text = text.to_owned();
        for _ in 0..MOST_ROUNDS {
            let (variables, mut filled, mut done) = (scan::variables(&text), String::new(), 0);
            if variables.is_empty() {
                return Ok(text.replace("\\{{", "{{"));
            }
            for range in variables {
                let (query, _) = scan::expression(text.get(range.clone()).unwrap_or_default());
                let root = if self.target.is_some() { "target" } else { "request.object" };
                let query = if query == "@" { format!("{root}{}", whole.own_path) } else { query };
                let value = self.search(&query, None, Missing::Fails)?;
                filled +=
                    &format!("{}{MARK}{}{MARK}", text.get(done..range.start).unwrap_or_default(), self.holes.len());
                self.holes.push(value);
                done = range.end;
            }
            text = filled + text.get(done..).unwrap_or_default();
        }
        self.refuse(format!("its variables are nested past the limit of {MOST_ROUNDS} levels"))
    }

    /// The value of a JMESPath that may hold placeholders. It searches `data`, or else Kyverno's context.
    pub fn search(&mut self, query: &str, data: Option<&Term>, missing: Missing) -> Translated<Term> {
        // A placeholder is no number to the parser, so a computed index is written as a field.
        let query = query.replace(&format!("[{MARK}"), &format!(".{MARK}")).replace(&format!("{MARK}]"), MARK);
        match Expression::parse(query.trim()) {
            Ok(parsed) => self.query(parsed.tree(), data, missing),
            Err(_) if query.contains(MARK) => self.refuse("a variable here stands for a part of a JMESPath's syntax"),
            Err(error) => self.refuse(format!("its JMESPath cannot be read: {error}")),
        }
    }

    pub fn pieces(&self, text: &str) -> Vec<Piece> {
        let piece = |(at, part): (usize, &str)| match part.parse().ok().and_then(|index: usize| self.holes.get(index)) {
            Some(hole) if at % 2 == 1 => Some(Piece::Hole(hole.clone())),
            _ => (!part.is_empty()).then(|| Piece::Text(part.to_owned())),
        };
        text.split(MARK).enumerate().filter_map(piece).collect()
    }

    /// Whether a placeholder in the text stands for data that may hold a quote or a backslash.
    pub fn pastes_prose(&self, text: &str) -> bool {
        self.pieces(text).iter().any(|piece| matches!(piece, Piece::Hole(value) if self.is_prose(&value.expr)))
    }

    /// A text with placeholders, as a string. Kyverno prints a null as `null` there.
    pub fn spliced(&self, text: &str) -> Translated<Expr> {
        let printed = |piece| match piece {
            Piece::Text(text) => Ok(Expr::text(&text)),
            Piece::Hole(hole) => self.printed(&hole),
        };
        Ok(Expr::joined_text(self.pieces(text).into_iter().map(printed).collect::<Translated<Vec<_>>>()?))
    }

    pub fn printed(&self, value: &Term) -> Translated<Expr> {
        let text = match value.sort() {
            Sort::List | Sort::Map => return self.refuse("CEL cannot print a list or a map as Kyverno's JSON"),
            Sort::Text => value.expr.clone(),
            _ => value.expr.clone().stringified(),
        };
        Ok(text.or_value(Expr::text("null")))
    }
}

pub fn has_holes(text: &str) -> bool {
    text.contains(MARK)
}

/// The value at a key of a map.
pub fn field<'t>(map: &'t Template, wanted: &str) -> Option<&'t Template> {
    let Template::Map(fields) = map else { return None };
    fields.iter().find(|(key, ..)| key == wanted).map(|(.., value)| value)
}
