//! An edit as an apply configuration. Each function gives `None` for what that merge cannot do exactly.

use mutalab_kube::schema::{Merge, Schema, Type};

use super::{Edit, Entry, Item, Loop, Needs, Patch};
use crate::{
    cel::{Expr, Field},
    term::{Missing, Sort, Term},
};

struct Writer {
    replaces_atomic: bool,
}

pub fn of(edit: &Edit, object: &Term, may_replace_atomic: bool) -> Option<Patch> {
    let mut writer = Writer { replaces_atomic: false };
    let expr = writer.edit(edit, object, "Object", false)?;
    (may_replace_atomic || !writer.replaces_atomic)
        .then_some(Patch::Apply { expr, replaces_atomic: writer.replaces_atomic })
}

fn is_scalar(schema: Schema<'_>) -> bool {
    !matches!(schema.ty(), Type::List | Type::Map | Type::Struct | Type::Any)
}

fn key_fields(keys: &[(String, Expr)]) -> Vec<Field> {
    keys.iter().map(|(key, value)| Field { key: Expr::text(key), value: value.clone() }).collect()
}

impl Writer {
    /// `name` is the type's name for an initialiser at this place.
    fn edit(&mut self, edit: &Edit, place: &Term, name: &str, is_missing: bool) -> Option<Expr> {
        let schema = place.ty.schema().filter(|schema| !schema.is_custom())?;
        match (edit, schema.merge()) {
            (Edit::Set(value), merge) if is_missing || merge == Merge::Atomic => self.value(value, schema, name),
            (Edit::Overlay(map), Merge::Granular) => Some(map.clone()),
            (Edit::Merge(entries), Merge::Granular) if schema.ty() == Type::Map => self.map(entries, place),
            (Edit::Merge(entries), Merge::Granular) => {
                Some(Expr::Fields(name.to_owned(), self.fields(entries, place, name)?))
            }
            (Edit::Merge(entries), Merge::Atomic) if schema.ty() == Type::Struct => self.atomic(entries, place, name),
            (Edit::Each(each), Merge::Keyed([key])) if key == "name" => self.each(&each.0, &each.1, place, name),
            (Edit::Upsert { items, go_first }, Merge::Keyed(keys)) => {
                let listed: Vec<_> =
                    items.iter().map(|item| self.item(item, keys, place, name)).collect::<Option<_>>()?;
                let others = keys.first().filter(|_| *go_first).map(|key| others(items, key, place, name));
                Some(Expr::joined_lists(listed.into_iter().chain(others)))
            }
            (Edit::Union(values), Merge::Set) => self.value(&Expr::List(values.clone()), schema, name),
            _ => None,
        }
    }

    fn fields(&mut self, entries: &[Entry], place: &Term, name: &str) -> Option<Vec<Field>> {
        let field = |entry: &Entry| {
            let key = entry.key.as_text().filter(|_| entry.repeat.is_none())?;
            Some(Field { key: entry.key.clone(), value: self.entry(entry, place, &format!("{name}.{key}"))? })
        };
        entries.iter().map(field).collect()
    }

    fn entry(&mut self, entry: &Entry, map: &Term, name: &str) -> Option<Expr> {
        let ((condition, place), is_default) = (entry.enter(map), entry.needs == Needs::Absence);
        let value = self.edit(&entry.edit, &place, name, is_default)?;
        Some(match condition {
            _ if is_default && is_scalar(place.ty.schema()?) && entry.when == value.is_present() => {
                let own = map.child(entry.key.clone(), Missing::IsAbsent).expr;
                if value.is_optional() && own.is_optional() { own.or(value) } else { own.or_value(value) }
            }
            Expr::TRUE => value,
            condition if condition == value.is_present() => value,
            condition => value.provided(condition),
        })
    }

    /// A literal map may not have one key twice, so a computed key must stand alone.
    fn map(&mut self, entries: &[Entry], place: &Term) -> Option<Expr> {
        let is_computed = entries.iter().any(|entry| entry.key.as_text().is_none());
        if place.ty.item().sort() != Sort::Text || (is_computed && entries.len() > 1) {
            return None;
        }
        let pairs =
            entries.iter().map(|entry| Some((entry.key.clone(), self.entry(entry, place, "")?.typed_as_optional())));
        let literal = Expr::uniform_map(pairs.collect::<Option<_>>()?, Expr::stringified);
        match entries.first().and_then(|entry| entry.repeat.as_ref()) {
            Some(each) if entries.iter().any(|entry| !each.has_own_key(&entry.key)) => None,
            Some(each) => Some(each.transformed("transformMapEntry", each.when.clone(), literal)),
            None => Some(literal),
        }
    }

    /// An empty list would be written as null where the object has no list, so the field is left out there.
    fn each(&mut self, each: &Loop, edit: &Edit, list: &Term, name: &str) -> Option<Expr> {
        let Edit::Merge(entries) = edit else { return None };
        if entries.iter().any(|entry| entry.key.as_text().is_none_or(|key| key == "name")) {
            return None;
        }
        let has_unique_names = list.ty.holds_containers() || list.ty.item().schema()?.name() == "Volume";
        let mut fields = key_fields(&[("name".to_owned(), each.item.field("name").expr)]);
        fields.extend(self.fields(entries, &each.item, name)?);
        let value = Expr::Fields(name.to_owned(), fields);
        let source = if list.expr.is_optional() && !each.list.may_fail() { &list.expr } else { &each.list };
        has_unique_names
            .then(|| source.clone().map_value(|list| Loop { list, ..each.clone() }.gather(Expr::TRUE, value)))
    }

    /// An atomic struct is replaced whole, so the fields that the edit leaves alone are copied.
    fn atomic(&mut self, entries: &[Entry], place: &Term, name: &str) -> Option<Expr> {
        let schema = place.ty.schema().filter(|schema| schema.fields().all(|(_, field)| is_scalar(field)))?;
        if entries.iter().any(|entry| entry.when != Expr::TRUE || entry.needs == Needs::Presence) {
            return None;
        }
        self.replaces_atomic = true;
        let is_left = |key: &&str| entries.iter().all(|entry| entry.key.as_text() != Some(key));
        let left = schema.fields().map(|(key, _)| key).filter(is_left);
        let copied = left.map(|key| Field { key: Expr::text(key), value: place.field(key).expr });
        Some(Expr::Fields(name.to_owned(), self.fields(entries, place, name)?.into_iter().chain(copied).collect()))
    }

    /// The list of this one item. It is empty if the item is only to be added, and is there already.
    fn item(&mut self, item: &Item, keys: &[String], list: &Term, name: &str) -> Option<Expr> {
        let (schema, new) = (list.ty.item().schema()?, item.new.as_ref()?);
        if !item.keys.iter().all(|(key, _)| keys.contains(key)) {
            return None;
        }
        let entries = match &item.existing {
            None => {
                let added = Expr::List(vec![self.value(new, schema, name)?]);
                return Some(item.is_in(list).choose(Expr::List(Vec::new()), added));
            }
            Some(Edit::Merge(entries)) if keys.len() == item.keys.len() => entries,
            Some(_) => return None,
        };
        if schema.merge() == Merge::Atomic && schema.fields().count() > keys.len() {
            return None;
        }
        self.replaces_atomic |= schema.merge() == Merge::Atomic;
        let fields = [key_fields(&item.keys), self.fields(entries, &item.find_in(list), name)?].concat();
        Some(Expr::List(vec![Expr::Fields(name.to_owned(), fields)]))
    }

    /// A whole value, with an initialiser for each struct.
    fn value(&mut self, value: &Expr, schema: Schema<'_>, name: &str) -> Option<Expr> {
        if is_scalar(schema) {
            return Some(value.clone());
        }
        self.replaces_atomic |= schema.merge() == Merge::Atomic;
        match (value, schema.ty()) {
            (Expr::List(items), Type::List) if !items.is_empty() => {
                let element = schema.element().filter(|it| it.ty() == Type::Struct || is_scalar(*it))?;
                let items: Vec<_> = items.iter().map(|item| self.value(item, element, name)).collect::<Option<_>>()?;
                Some(Expr::List(if is_scalar(element) { Expr::alike(items, Expr::into_dyn) } else { items }))
            }
            (Expr::Fields(_, fields), Type::Map) if schema.element().is_some_and(is_scalar) => Some(Expr::uniform_map(
                fields.iter().map(|it| (it.key.clone(), it.value.clone())).collect(),
                Expr::stringified,
            )),
            (Expr::Fields(_, fields), Type::Struct) => {
                let field = |Field { key, value }: &Field| {
                    let text = key.as_text()?;
                    Some(Field {
                        key: key.clone(),
                        value: self.value(value, schema.field(text)?, &format!("{name}.{text}"))?,
                    })
                };
                Some(Expr::Fields(name.to_owned(), fields.iter().map(field).collect::<Option<_>>()?))
            }
            _ => None,
        }
    }
}

/// The list's other items by their key alone, which keeps them behind those that the patch writes. A key that is there
/// twice is left out, since a patch may not repeat one.
fn others(items: &[Item], key: &str, list: &Term, name: &str) -> Expr {
    let (all, own) = (list.expr.clone().or_empty(), Expr::path("kept", &[key]));
    let written = items.iter().flat_map(|item| &item.keys).map(|(_, value)| value.clone()).collect();
    let is_alone =
        all.clone().method("exists_one", [Expr::name("twin"), Expr::path("twin", &[key]).equals(own.clone())]);
    let is_other = own.is_in(Expr::List(written).uniform()).negated();
    let condition = Expr::all([is_other, if list.ty.holds_containers() { Expr::TRUE } else { is_alone }]);
    all.map("kept", condition, Expr::Fields(name.to_owned(), key_fields(&[(key.to_owned(), own)])))
}
