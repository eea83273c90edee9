//! `patchStrategicMerge` as an edit: its maps and single values. Its lists are in `lists`.

use mutalab_kyverno::classic::model::{Anchor, Interpolation, Strategic, Template};
use mutalab_model::span::Span;
use serde_json::Value;

use super::{
    anchors::{has_anchor, is_test},
    scope::Scope,
};
use crate::{
    cel::{Access, Expr},
    edit::{Edit, Entry, Needs},
    notes::Translated,
    term::{Missing, Sort, Term},
};

pub const DIRECTIVE: &str = "$patch";

pub type Field = (String, Option<Interpolation>, Template);

/// What a part of a patch comes to.
#[derive(Default)]
pub struct Part {
    /// The tests of `(key)`, which a list item answers for itself, and which elsewhere decide the whole patch.
    pub tests: Vec<Expr>,
    /// The tests of `<(key)`, which always decide the whole patch.
    pub global_tests: Vec<Expr>,
    pub edit: Option<Edit>,
}

pub struct Merge<'s, 'a> {
    pub scope: &'s mut Scope<'a>,
    patch: &'s Strategic,
    /// The keys that lead to the current place.
    pub path: Vec<String>,
    /// Whether the rewrite computes the values at the current place only on some requests.
    pub is_conditional: bool,
    /// Each value that may fail, and whether it is conditional.
    risky: Vec<(Span, bool)>,
}

/// The patch's condition, and its edit.
pub fn translate(patch: &Strategic, scope: &mut Scope<'_>) -> Translated<(Expr, Option<Edit>)> {
    let object = scope.patched();
    let mut merge = Merge { scope, patch, path: Vec::new(), is_conditional: false, risky: Vec::new() };
    let Template::Map(fields) = &patch.template else {
        return merge.scope.refuse("the patch must be written as a map");
    };
    let Part { tests, global_tests, edit } = merge.map(&fields.iter().collect::<Vec<_>>(), &object)?;
    let condition = Expr::all(global_tests.into_iter().chain(tests));
    // A rule with targets denies nothing when it fails, so only what it writes can differ.
    for (span, _) in merge
        .risky
        .iter()
        .filter(|(_, is_conditional)| *is_conditional || (condition != Expr::TRUE && merge.scope.target.is_none()))
    {
        let how = "Kyverno fails if this variable is missing, even where an anchor leaves it unused; give it a default with `||`";
        merge.scope.notes.differs(*span, how);
    }
    Ok((condition, edit))
}

pub fn directive(fields: &[Field]) -> Option<&str> {
    match fields.iter().find(|(key, ..)| key == DIRECTIVE)? {
        (_, _, Template::Fixed(Value::String(word))) => Some(word),
        _ => Some(""),
    }
}

impl Merge<'_, '_> {
    /// Runs `work` at the line of an anchored key.
    pub fn at_key<T>(&mut self, key: &str, work: impl FnOnce(&mut Self) -> T) -> T {
        let span = self.patch.span_of(key).unwrap_or(self.scope.span);
        let outer = std::mem::replace(&mut self.scope.span, span);
        let answer = work(self);
        self.scope.span = outer;
        answer
    }

    pub fn conditionally<T>(&mut self, is_conditional: bool, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.is_conditional;
        self.is_conditional |= is_conditional;
        let answer = work(self);
        self.is_conditional = outer;
        answer
    }

    pub fn map(&mut self, fields: &[&Field], map: &Term) -> Translated<Part> {
        let (mut whole, mut entries) = (Part::default(), Vec::new());
        for field in fields.iter().filter(|(key, ..)| key != DIRECTIVE) {
            self.path.push(Anchor::parse(&field.0).1.to_owned());
            let done = self.at_key(&field.0, |merge| merge.field(field, map, &mut whole, &mut entries));
            self.path.pop();
            done?;
        }
        whole.edit = (!entries.is_empty()).then_some(Edit::Merge(entries));
        Ok(whole)
    }

    fn field(
        &mut self,
        (written, computed, value): &Field,
        map: &Term,
        whole: &mut Part,
        entries: &mut Vec<Entry>,
    ) -> Translated<()> {
        let (anchor, name) = Anchor::parse(written);
        let key = self.scope.key(name, computed.as_ref())?;
        let place = map.child(key.clone(), Missing::IsAbsent);
        // Kyverno takes a test that holds additions for a patch of a map that must be there.
        if let (Anchor::Condition, Template::Map(fields)) = (anchor, value)
            && self.path.len() > 1
            && !fields.is_empty()
            && fields.iter().all(|(key, ..)| Anchor::parse(key).0 == Anchor::Add)
        {
            whole.tests.push(place.is_present());
            let additions = |merge: &mut Self| merge.map(&fields.iter().collect::<Vec<_>>(), &place);
            return self.adopt(whole, entries, |edit| Entry::new(key.clone(), edit), additions);
        }
        if is_test(anchor) {
            let test = self.scope.anchor_test(value, &self.scope.child(map, key, Missing::IsAbsent))?;
            if anchor == Anchor::Global { &mut whole.global_tests } else { &mut whole.tests }.push(test);
            return Ok(());
        }
        if !matches!(anchor, Anchor::None | Anchor::Add) {
            return self
                .scope
                .refuse(format!("`{written}` is an anchor of validate rules, which a patch takes for a key"));
        }
        if entries.iter().any(|entry| entry.key == key) {
            return self.scope.refuse(format!("`{name}` is written twice, with and without an anchor"));
        }
        if self.is_unknown(map, &key, value)? {
            return Ok(());
        }
        let entry = |edit| Entry::new(key.clone(), edit);
        match (anchor, value) {
            (Anchor::Add, _) => {
                let new = self.conditionally(true, |merge| merge.new_value(value, &place))?;
                entries.extend(
                    new.map(|new| Entry { when: new.is_present(), ..entry(Edit::Set(new)).needing(Needs::Absence) }),
                );
            }
            (_, Template::Map(fields)) => match directive(fields) {
                Some("delete") => entries.push(entry(Edit::Remove)),
                Some("replace") => entries.extend(self.new_value(value, &place)?.map(Edit::Set).map(entry)),
                None | Some("merge") => {
                    self.adopt(whole, entries, entry, |it| it.map(&fields.iter().collect::<Vec<_>>(), &place))?
                }
                Some(_) => return self.scope.refuse("`$patch` must be `merge`, `replace` or `delete`"),
            },
            (_, Template::List(items)) => {
                self.adopt(whole, entries, entry, |merge| merge.list(value, items, &place))?
            }
            (_, Template::Fixed(Value::Null)) => entries.push(entry(Edit::Remove)),
            _ => entries.extend(self.leaf(&key, value, &place)?),
        }
        Ok(())
    }

    fn adopt(
        &mut self,
        whole: &mut Part,
        entries: &mut Vec<Entry>,
        entry: impl Fn(Edit) -> Entry,
        work: impl FnOnce(&mut Self) -> Translated<Part>,
    ) -> Translated<()> {
        let part = work(self)?;
        whole.tests.extend(part.tests);
        whole.global_tests.extend(part.global_tests);
        entries.extend(part.edit.map(entry));
        Ok(())
    }

    /// Whether the server drops this key, because its kind has no such field. An apply configuration would fail on it.
    fn is_unknown(&mut self, map: &Term, key: &Expr, value: &Template) -> Translated<bool> {
        let Some(name) = key.as_text().filter(|_| map.ty.lacks(key)) else { return Ok(false) };
        if has_anchor(value, &is_test) {
            return Ok(false);
        }
        let (span, kind) =
            (self.scope.span, &self.scope.target.as_ref().map_or(self.scope.subject, |it| &it.1).kind.kind);
        self.scope.notes.warn(span, format!("`{name}` is left out for a {kind}, which has no such field there"));
        Ok(true)
    }

    /// The entries for a scalar or a variable. A variable that is null removes the key.
    fn leaf(&mut self, key: &Expr, template: &Template, place: &Term) -> Translated<Vec<Entry>> {
        let value = self.scalar(template, place)?;
        let shape = if value.sort() == Sort::Unknown { place.sort() } else { value.sort() };
        let edit = match shape {
            Sort::Map if place.ty.has_free_keys() && value.ty.item().sort() != Sort::Int => {
                Edit::Overlay(value.known().expr)
            }
            Sort::Map => return self.scope.refuse("a variable that gives a map is merged only into a map of strings"),
            Sort::List if self.list_rule().is_some() => {
                return self.scope.refuse("a variable gives a list that is merged by key");
            }
            _ => Edit::Set(value.expr.clone()),
        };
        if shape == Sort::Unknown && value.expr.constant().is_none() {
            self.scope.differs(
                "the type of this value is not known; if it is a map, Kyverno merges it and the rewrite replaces it",
            );
        }
        let entry = |when, edit| Entry { when, ..Entry::new(key.clone(), edit) };
        let is_own_default = value.expr.alternatives().iter().any(|it| it.is_same_path(&place.expr));
        let removal =
            (value.expr.is_optional() && !is_own_default).then(|| entry(value.is_present().negated(), Edit::Remove));
        Ok([entry(value.is_present(), edit)].into_iter().chain(removal).collect())
    }

    /// A scalar or a variable, fitted to its place.
    pub fn scalar(&mut self, template: &Template, place: &Term) -> Translated<Term> {
        let value = self.scope.template(template)?;
        if let Template::Text(text) = template
            && value.expr.risks().iter().any(|risk| !self.scope.is_known(risk))
        {
            self.risky.push((text.span, self.is_conditional));
        }
        if place.sort() == Sort::Text && !place.ty.is_quantity() && matches!(value.sort(), Sort::Int | Sort::Bool) {
            let key = self.path.last().map_or("", String::as_str);
            self.scope.differs(format!(
                "`{key}` takes a string, so the original is refused where the key is new; the rewrite quotes the value"
            ));
            return Ok(Term::text(value.expr.stringified()));
        }
        Ok(value)
    }

    /// A value with nothing to merge into, or `None` if nothing is left of it. Kyverno removes empty maps from a patch.
    pub fn new_value(&mut self, template: &Template, place: &Term) -> Translated<Option<Expr>> {
        match template {
            Template::Fixed(Value::Null) => Ok(None),
            Template::Fixed(_) | Template::Text(_) => {
                Ok(Some(self.scalar(template, place)?.expr).filter(|it| *it != Expr::none()))
            }
            Template::List(items) => {
                let (item, mut values) = (place.item_at(Expr::int(0), Access::Optional), Vec::new());
                for written in items {
                    match self.new_value(written, &item)? {
                        Some(value) if !value.is_optional() && !has_anchor(written, &|it| it != Anchor::None) => {
                            values.push(value)
                        }
                        _ => return self.scope.refuse("an item of a new list has an anchor, or may be empty"),
                    }
                }
                Ok(Some(Expr::List(values)))
            }
            Template::Map(fields) => {
                let mut entries = Vec::new();
                for (written, computed, value) in fields.iter().filter(|(key, ..)| key != DIRECTIVE) {
                    let (anchor, name) = Anchor::parse(written);
                    if !matches!(anchor, Anchor::None | Anchor::Add) {
                        return self.scope.refuse(format!("`{written}` tests a value that the patch itself adds"));
                    }
                    let key = self.scope.key(name, computed.as_ref())?;
                    if !self.is_unknown(place, &key, value)? {
                        let value = self.new_value(value, &place.child(key.clone(), Missing::IsAbsent))?;
                        entries.extend(value.map(|value| (key, value)));
                    }
                }
                let is_kept = fields
                    .iter()
                    .any(|(key, _, value)| key == DIRECTIVE || matches!(value, Template::Fixed(Value::Null)));
                Ok((!entries.is_empty() || is_kept).then(|| Expr::map_of(entries)))
            }
        }
    }
}
