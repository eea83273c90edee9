//! What a rule does to an object, in terms that no dialect owns. An edit is written out as an apply configuration where
//! one serves, and as a JSON patch everywhere else.

mod apply_configuration;
mod json_patch;
mod nulls;
pub mod operations;

pub use nulls::Nulls;
use operations::Op;

use crate::{
    Target,
    cel::{Access, Expr},
    term::{Missing, Term, Ty},
};

#[derive(Clone, Debug)]
pub enum Edit {
    /// Writes a value over whatever is there. An optional value must be known to be present.
    Set(Expr),
    Remove,
    /// Edits some keys of a map.
    Merge(Vec<Entry>),
    /// Writes each entry of a computed map of strings into a map.
    Overlay(Expr),
    /// Edits some items of a list.
    Each(Box<(Loop, Edit)>),
    /// Edits the items of a list that have certain keys, and adds those that are missing.
    Upsert {
        items: Vec<Item>,
        go_first: bool,
    },
    /// Adds the values that a list lacks.
    Union(Vec<Expr>),
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: Expr,
    pub when: Expr,
    pub needs: Needs,
    /// The loop that makes this entry once for each item.
    pub repeat: Option<Loop>,
    pub edit: Edit,
}

/// What must be so of a key for its entry to be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    Nothing,
    Absence,
    Presence,
}

#[derive(Clone, Debug)]
pub struct Loop {
    pub list: Expr,
    pub index: String,
    pub item: Term,
    pub when: Expr,
    pub is_descending: bool,
    /// Whether the loop is known to run at least once.
    pub always_runs: bool,
}

#[derive(Clone, Debug)]
pub struct Item {
    /// The fields that identify the item, with their values.
    pub keys: Vec<(String, Expr)>,
    /// The edit of the item that the list has.
    pub existing: Option<Edit>,
    /// The item that is added if the list has none.
    pub new: Option<Expr>,
}

/// The expression of one mutation.
#[derive(Clone, Debug, PartialEq)]
pub enum Patch {
    Apply { expr: Expr, replaces_atomic: bool },
    Json(Expr),
}

impl Edit {
    /// The mutations that make this edit of `object`, for a dialect to which a null is a value like any other.
    pub fn patches(&self, object: &Term, target: Target) -> Vec<Patch> {
        self.patches_minding(Nulls::default(), object, target)
    }

    /// The mutations that make this edit of `object`. Items with keys are far plainer in an apply configuration, so they
    /// get one of their own if only another part of the edit needs a JSON patch.
    pub fn patches_minding(&self, nulls: Nulls<'_>, object: &Term, target: Target) -> Vec<Patch> {
        let whole = self.patch(nulls, object, target);
        let (items, rest) = self.split();
        let first =
            items.and_then(|items| items.patch(nulls, object, target)).filter(|it| matches!(it, Patch::Apply { .. }));
        if let (Some(Patch::Json(_)), Some(first), Some(rest), Target::MutatingPolicy) = (&whole, first, rest, target)
            && !rest.expressions().iter().any(|expr| expr.is_disturbed_by(&first.expr().keys_written()))
        {
            return [first].into_iter().chain(rest.patch(nulls, object, target)).collect();
        }
        Vec::from_iter(whole)
    }

    fn patch(&self, nulls: Nulls<'_>, object: &Term, target: Target) -> Option<Patch> {
        let applied = apply_configuration::of(self, object, target == Target::MutatingPolicy);
        Patch::of_operations(&json_patch::of(self, object, &Expr::text(""), nulls), target)
            .map(|json| applied.unwrap_or(json))
    }

    /// The part of the edit that adds or merges items by their keys, and the rest.
    fn split(&self) -> (Option<Self>, Option<Self>) {
        match self {
            Self::Upsert { .. } => (Some(self.clone()), None),
            Self::Each(each) if each.1.split().0.is_some() => (Some(self.clone()), None),
            Self::Merge(entries) => {
                let (mut items, mut rest) = (Vec::new(), Vec::new());
                for entry in entries {
                    let is_plain = entry.needs == Needs::Nothing && entry.repeat.is_none();
                    let (own, other) = if is_plain { entry.edit.split() } else { (None, Some(entry.edit.clone())) };
                    items.extend(own.map(|edit| Entry { edit, ..entry.clone() }));
                    rest.extend(other.map(|edit| Entry { edit, ..entry.clone() }));
                }
                let merge = |entries: Vec<Entry>| (!entries.is_empty()).then_some(Self::Merge(entries));
                (merge(items), merge(rest))
            }
            _ => (None, Some(self.clone())),
        }
    }

    /// Whether the maps and lists on the way to this edit are made when they are missing.
    pub fn creates(&self) -> bool {
        match self {
            Self::Each(_) => false,
            Self::Merge(entries) => entries.iter().any(|entry| entry.edit.creates()),
            Self::Upsert { items, .. } => items.iter().any(|item| item.new.is_some()),
            Self::Set(_) | Self::Remove | Self::Overlay(_) | Self::Union(_) => true,
        }
    }

    /// Every expression within the edit.
    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Remove => Vec::new(),
            Self::Set(value) | Self::Overlay(value) => vec![value],
            Self::Union(values) => values.iter().collect(),
            Self::Merge(entries) => entries.iter().flat_map(Entry::expressions).collect(),
            Self::Each(each) => [vec![&each.0.list, &each.0.item.expr, &each.0.when], each.1.expressions()].concat(),
            Self::Upsert { items, .. } => items.iter().flat_map(Item::expressions).collect(),
        }
    }
}

impl Entry {
    pub fn new(key: Expr, edit: Edit) -> Self {
        Self { key, when: Expr::TRUE, needs: Needs::Nothing, repeat: None, edit }
    }

    pub fn expressions(&self) -> Vec<&Expr> {
        let repeat = self.repeat.iter().flat_map(|each| [&each.list, &each.when]);
        [&self.key, &self.when].into_iter().chain(repeat).chain(self.edit.expressions()).collect()
    }

    pub fn needing(self, needs: Needs) -> Self {
        Self { needs, ..self }
    }

    /// The whole condition of this entry of `map`, and the place that its key leads to where that condition holds.
    fn enter(&self, map: &Term) -> (Expr, Term) {
        let place = map.child(self.key.clone(), Missing::IsAbsent);
        let (state, place) = match self.needs {
            Needs::Nothing => (Expr::TRUE, place),
            Needs::Absence => (place.is_present().negated(), Term::new(Expr::none(), place.ty)),
            Needs::Presence => (place.is_present(), place.known()),
        };
        (Expr::all([state, self.when.clone()]), place)
    }
}

impl Loop {
    /// A loop over all the items of `list`. Its variables are not among `taken`.
    pub fn over(list: &Term, taken: &[String]) -> Self {
        let index = ["i", "j", "k"].into_iter().find(|name| !taken.iter().any(|it| it == name));
        Self {
            list: list.expr.clone().or_empty(),
            index: index.map_or_else(|| crate::term::unused("index", taken), str::to_owned),
            item: Term::named(&list.item_name(taken), list.ty.item()),
            when: Expr::TRUE,
            is_descending: false,
            always_runs: list.is_never_empty() && !list.expr.is_optional() && !list.expr.may_fail(),
        }
    }

    pub fn item_name(&self) -> String {
        self.item.expr.on_one_line()
    }

    pub fn variables(&self) -> [String; 2] {
        [self.index.clone(), self.item_name()]
    }

    /// Whether no two items give the same `key`, so that their order is of no account.
    fn has_own_key(&self, key: &Expr) -> bool {
        let is_container = Ty::list_of(self.item.ty.clone()).holds_containers();
        let tells_apart = |part: &Expr| {
            *part == Expr::name(&self.index).stringified() || (is_container && *part == self.item.field("name").expr)
        };
        let varying: Vec<_> = key.operands("+").iter().filter(|part| self.is_read_by(part)).collect();
        matches!(varying.as_slice(), [only] if tells_apart(only))
    }

    pub fn is_read_by(&self, expr: &Expr) -> bool {
        self.variables().iter().any(|name| expr.mentions(name))
    }

    /// The list of `value` for each item that meets the loop's condition and `condition`.
    pub fn gather(&self, condition: Expr, value: Expr) -> Expr {
        let condition = Expr::all([self.when.clone(), condition]);
        if !condition.mentions(&self.index) && !value.mentions(&self.index) {
            return self.list.clone().map(&self.item_name(), condition, value);
        }
        self.transformed("transformList", condition, value)
    }

    fn transformed(&self, method: &'static str, condition: Expr, value: Expr) -> Expr {
        let mut arguments = vec![Expr::name(&self.index), self.item.expr.clone()];
        arguments.extend(Some(condition).filter(|it| *it != Expr::TRUE));
        arguments.push(value);
        self.list.clone().method(method, arguments)
    }

    /// Whether any item meets the loop's condition and `condition`.
    pub fn runs(&self, condition: Expr) -> Expr {
        match Expr::all([self.when.clone(), condition.clone()]) {
            Expr::TRUE if self.always_runs => Expr::TRUE,
            whole if whole.mentions(&self.index) => self.gather(condition, Expr::TRUE).has_items(),
            whole => self.list.clone().exists(&self.item_name(), whole),
        }
    }
}

impl Item {
    /// The item that has one key, as a way to look it up.
    pub fn keyed(key: &str, value: Expr) -> Self {
        Self { keys: vec![(key.to_owned(), value)], existing: None, new: None }
    }

    fn expressions(&self) -> Vec<&Expr> {
        let existing = self.existing.iter().flat_map(Edit::expressions);
        self.keys.iter().map(|(_, value)| value).chain(existing).chain(&self.new).collect()
    }

    pub fn is(&self, candidate: &Term) -> Expr {
        Expr::all(self.keys.iter().map(|(key, value)| candidate.field(key).passes(&|own| own.equals(value.clone()))))
    }

    pub fn is_in(&self, list: &Term) -> Expr {
        list.expr.clone().or_empty().exists("other", self.is(&Term::named("other", list.ty.item())))
    }

    /// The index of the first item with these keys, or -1.
    pub fn index_in(&self, list: &Term) -> Expr {
        let (list, other) = (list.expr.clone().or_empty(), Term::named("other", list.ty.item()));
        let (marks, wanted) = match self.keys.as_slice() {
            [(key, value)] if !other.field(key).expr.is_optional() => (other.field(key).expr, value.clone()),
            _ => (self.is(&other), Expr::TRUE),
        };
        list.map("other", Expr::TRUE, marks).method("indexOf", [wanted])
    }

    /// The first item with these keys, or nothing.
    pub fn find_in(&self, list: &Term) -> Term {
        let found = list.expr.clone().or_empty().filter("other", self.is(&Term::named("other", list.ty.item())));
        Term::new(found.select(Expr::int(0), false, Access::Optional), list.ty.item())
    }
}

impl Patch {
    pub fn of_operations(operations: &[Op], target: Target) -> Option<Self> {
        Some(operations::list(operations, target == Target::MutatingPolicy))
            .filter(|it| *it != Expr::List(Vec::new()))
            .map(Self::Json)
    }

    pub fn expr(&self) -> &Expr {
        let (Self::Apply { expr, .. } | Self::Json(expr)) = self;
        expr
    }

    /// The patch, made only if `condition` holds. The condition is not the literal `false`.
    pub fn only_if(self, condition: Expr) -> Self {
        match self {
            Self::Json(expr) => Self::Json(condition.choose(expr, Expr::List(Vec::new()))),
            Self::Apply { expr, replaces_atomic } => Self::Apply {
                expr: condition.choose(expr, Expr::Fields("Object".to_owned(), Vec::new())),
                replaces_atomic,
            },
        }
    }
}
