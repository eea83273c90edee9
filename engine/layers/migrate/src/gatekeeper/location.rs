//! A mutator's `location`, path tests and parameters, as an edit.

use mutalab_gatekeeper::model::{ImageParts, Mutator, Part, Setter};
use mutalab_kube::schema::Merge;
use mutalab_model::json;
use serde_json::Value;

use crate::{
    cel::Expr,
    edit::{Edit, Entry, Item, Loop, Needs},
    notes::{Notes, Translated, refuse},
    term::Term,
};

/// The domain of an image with its slash, as AssignImage finds it.
const DOMAIN: &str = "^(localhost|[^/]*[.:][^/]*)/";

struct Walk<'a> {
    mutator: &'a Mutator,
    object: &'a Term,
    /// The variables of the loops so far.
    taken: Vec<String>,
    notes: &'a mut Notes,
}

/// The mutator's edit, or `None` if its path tests never hold.
pub fn edit(mutator: &Mutator, object: &Term, notes: &mut Notes) -> Translated<Option<Edit>> {
    match &mutator.setter {
        Setter::External(source) => refuse(source.span, "the API server cannot call an external data provider"),
        Setter::Unspecified | Setter::Merge(None) => refuse(mutator.span.start(), "it has no `values.fromList`"),
        _ if mutator.tests.iter().any(|test| test.must_exist.is_none() && test.length > 0) => Ok(None),
        _ => Ok(Walk { mutator, object, taken: Vec::new(), notes }.within(0, object)),
    }
}

impl Walk<'_> {
    /// What the path test for the first `length` parts demands.
    fn needs(&self, length: usize) -> Needs {
        match self.mutator.tests.iter().find(|test| test.length == length).and_then(|test| test.must_exist) {
            Some(true) => Needs::Presence,
            Some(false) => Needs::Absence,
            None => Needs::Nothing,
        }
    }

    /// The edit of `place`, which the first `depth` parts of the location lead to.
    fn within(&mut self, depth: usize, place: &Term) -> Option<Edit> {
        let needs = self.needs(depth + 1);
        match self.mutator.location.0.get(depth) {
            None => Some(self.setter(place)),
            Some(Part::Field(name)) => Some(Edit::Merge(vec![self.field(name, needs, depth + 1, place)?])),
            Some(Part::Items { value: None, .. }) if needs == Needs::Absence => None,
            Some(Part::Items { value: None, .. }) => self.each(place, None, depth + 1),
            Some(Part::Items { key, value: Some(value) }) => {
                let mut item = Item::keyed(key, Expr::from_json(value));
                item.new = self.new_item(key, value, depth + 1).filter(|_| needs != Needs::Presence);
                let is_last = depth + 1 == self.mutator.location.0.len();
                if item.new.is_none() && !is_last {
                    return self.each(place, Some(&item), depth + 1).filter(|_| needs != Needs::Absence);
                }
                let is_unique =
                    matches!(place.ty.schema().map(|it| it.merge()), Some(Merge::Keyed([own])) if own == key);
                if needs != Needs::Absence {
                    item.existing = self.within(depth + 1, &item.find_in(place));
                    if !is_last && !is_unique {
                        let how =
                            format!("Gatekeeper changes every item with this `{key}`, and the rewrite only the first");
                        self.notes.differs(self.mutator.location_span, how);
                    }
                }
                Some(Edit::Upsert { items: vec![item], go_first: false })
            }
        }
    }

    /// Gatekeeper keeps what it has made on the way only if it reaches the end of the location.
    fn field(&mut self, name: &str, needs: Needs, length: usize, map: &Term) -> Option<Entry> {
        let (key, place) = (Expr::text(name), map.field(name));
        let prunes = matches!(self.mutator.setter, Setter::Prune(_)) && length == self.mutator.location.0.len();
        if needs == Needs::Absence {
            return Some(Entry::new(key, Edit::Set(self.new_value(length)??)).needing(needs));
        }
        let is_needed = needs == Needs::Presence || prunes || self.new_value(length).is_none();
        let edit = self.within(length, &if is_needed { place.known() } else { place.clone() })?;
        if is_needed && needs != Needs::Presence && !edit.creates() {
            return Some(Entry::new(key, self.within(length, &place)?));
        }
        Some(Entry::new(key, edit).needing(if is_needed { Needs::Presence } else { Needs::Nothing }))
    }

    fn each(&mut self, list: &Term, only: Option<&Item>, length: usize) -> Option<Edit> {
        let mut each = Loop::over(list, &self.taken);
        each.when = only.map_or(Expr::TRUE, |item| item.is(&each.item));
        self.taken.extend(each.variables());
        let edit = self.within(length, &each.item);
        self.taken.truncate(self.taken.len() - each.variables().len());
        Some(Edit::Each(Box::new((each, edit?))))
    }

    /// What the mutator makes of a missing place at `depth`. The result is `None` if it does not reach the end of its
    /// location from there, and `Some(None)` if it reaches the end and writes nothing.
    fn new_value(&self, depth: usize) -> Option<Option<Expr>> {
        match self.mutator.location.0.get(depth) {
            None => Some(match self.setter(&Term::null()) {
                Edit::Set(value) if !matches!(self.mutator.setter, Setter::Prune(_)) => Some(value),
                Edit::Union(values) => Some(Expr::List(values)),
                _ => None,
            }),
            Some(_) if self.needs(depth + 1) == Needs::Presence => None,
            Some(Part::Field(name)) => {
                Some(Some(Expr::map_of(self.new_value(depth + 1)?.map(|value| (Expr::text(name), value)))))
            }
            Some(Part::Items { key, value }) => {
                Some(Some(Expr::List(vec![self.new_item(key, value.as_ref()?, depth + 1)?])))
            }
        }
    }

    fn new_item(&self, key: &str, value: &Value, depth: usize) -> Option<Expr> {
        match self.new_value(depth)?? {
            Expr::Fields(_, fields) if depth < self.mutator.location.0.len() => {
                let own = (Expr::text(key), Expr::from_json(value));
                Some(Expr::map_of([own].into_iter().chain(fields.into_iter().map(|it| (it.key, it.value)))))
            }
            whole => Some(whole),
        }
    }

    fn setter(&self, place: &Term) -> Edit {
        let literals = |values: &[Value]| values.iter().map(Expr::from_json).collect::<Vec<_>>();
        match &self.mutator.setter {
            Setter::Value(value) => Edit::Set(Expr::from_json(&with_whole_numbers(value))),
            Setter::Metadata(field) => Edit::Set(self.object.at(&["metadata", field]).or_blank()),
            Setter::Merge(Some(values)) => {
                let is_first = |(at, value): &(usize, &Value)| values.iter().position(|it| it == *value) == Some(*at);
                Edit::Union(values.iter().enumerate().filter(is_first).map(|(_, it)| Expr::from_json(it)).collect())
            }
            Setter::Prune(values) => {
                let is_pruned = Expr::name("kept").is_in(Expr::List(literals(values)).uniform());
                Edit::Set(place.expr.clone().or_empty().filter("kept", is_pruned.negated()))
            }
            Setter::Image(parts) => Edit::Set(image(parts, place.or_blank())),
            Setter::External(_) | Setter::Unspecified | Setter::Merge(None) => Edit::Merge(Vec::new()),
        }
    }
}

/// The model holds an assigned number as a float, as Gatekeeper does.
fn with_whole_numbers(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(with_whole_numbers).collect(),
        Value::Object(map) => map.iter().map(|(key, item)| (key.clone(), with_whole_numbers(item))).collect(),
        _ => value.as_f64().and_then(json::number).unwrap_or_else(|| value.clone()),
    }
}

fn image(parts: &ImageParts, old: Expr) -> Expr {
    let find = |text: Expr, pattern| text.method("find", [Expr::text(pattern)]);
    let domain = find(old.clone(), DOMAIN);
    let rest = old.method("substring", [domain.clone().size()]);
    let or_old = |new: &str, old| if new.is_empty() { old } else { Expr::text(new) };
    let domain = if parts.domain.is_empty() { domain } else { Expr::text(&format!("{}/", parts.domain)) };
    if parts.path.is_empty() && parts.tag.is_empty() {
        return Expr::joined_text([domain, rest]);
    }
    Expr::joined_text([
        domain,
        or_old(&parts.path, find(rest.clone(), "^[^:@]*")),
        or_old(&parts.tag, find(rest, "[:@].*")),
    ])
}
