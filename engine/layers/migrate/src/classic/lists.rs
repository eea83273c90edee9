//! The lists of a `patchStrategicMerge`.

use mutalab_kyverno::classic::model::{Anchor, Template};
use mutalab_patch::strategic::{MergeRule, rule_for_list};
use serde_json::Value;

use super::{
    anchors::{has_anchor, is_exact, is_test},
    strategic::{Field, Merge, Part, directive},
};
use crate::{
    cel::Expr,
    edit::{Edit, Item, Loop},
    notes::Translated,
    term::Term,
};

/// The lists in which a new item's place is kept even if no rule counts positions. Kyverno puts it first.
const ORDERED: [&str; 3] = ["containers", "initContainers", "env"];

fn is_anchored(item: &Template) -> bool {
    has_anchor(item, &|anchor| is_test(anchor) || anchor == Anchor::Add)
}

fn adds(field: &Field) -> bool {
    Anchor::parse(&field.0).0 == Anchor::Add
}

fn only(edit: Option<Edit>) -> Part {
    Part { edit, ..Part::default() }
}

/// Whether a string of the patch is in brackets, which inside a list Kyverno takes for an anchor.
fn looks_anchored(template: &Template) -> bool {
    match template {
        Template::Fixed(Value::String(text)) => is_test(Anchor::parse(text).0),
        Template::List(items) => items.iter().any(looks_anchored),
        Template::Map(fields) => fields.iter().any(|(.., value)| looks_anchored(value)),
        _ => false,
    }
}

impl Merge<'_, '_> {
    pub fn list_rule(&self) -> Option<MergeRule> {
        let kind = &self.scope.target.as_ref().map_or(self.scope.subject, |(_, subject)| subject).kind;
        rule_for_list(&kind.api_version(), &kind.kind, &self.path)
    }

    fn list_name(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }

    pub fn list(&mut self, whole: &Template, items: &[Template], list: &Term) -> Translated<Part> {
        if items.iter().any(looks_anchored) {
            return self.scope.refuse("Kyverno takes a string in brackets for an anchor, and drops its list item");
        }
        if self.scope.subject.is_any_kind() && self.scope.target.is_none() {
            return self.scope.refuse("how a list is merged depends on the kind, and the rule is for every kind");
        }
        let (anchored, plain): (Vec<&Template>, Vec<&Template>) = items.iter().partition(|item| is_anchored(item));
        match (anchored.as_slice(), plain.as_slice()) {
            ([Template::Map(fields)], []) | ([], [Template::Map(fields)]) if self.own_loop(fields, list)?.is_some() => {
                self.element_item(fields, list).map(only)
            }
            ([Template::Map(fields)], _) => {
                let mut part = self.anchored_item(fields, list)?;
                if !plain.is_empty() {
                    if part.edit.is_some() || self.list_rule().is_none() {
                        return self
                            .scope
                            .refuse("a list has items with and without anchors; give each a rule of its own");
                    }
                    part.edit = self.plain_items(&plain, list)?;
                }
                Ok(part)
            }
            ([], _) if self.list_rule().is_none() => Ok(only(self.new_value(whole, list)?.map(Edit::Set))),
            ([], _) => self.plain_items(&plain, list).map(only),
            _ => self
                .scope
                .refuse("Kyverno loses its place in a list with several anchored items; give each a rule of its own"),
        }
    }

    fn plain_items(&mut self, items: &[&Template], list: &Term) -> Translated<Option<Edit>> {
        let Some(MergeRule::Keyed(keys, _)) = self.list_rule() else {
            let values = items.iter().map(|item| Ok(self.scope.present(item)?.expr));
            return Ok(Some(Edit::Union(values.collect::<Translated<_>>()?)));
        };
        let mut edited = Vec::new();
        for template in items {
            let Template::Map(fields) = template else {
                return self.scope.refuse("an item of this list must be written as a map");
            };
            let (identity, others): (Vec<&Field>, Vec<&Field>) =
                fields.iter().partition(|(key, ..)| keys.contains(&key.as_str()));
            let Some(first) = keys.first().filter(|first| identity.iter().any(|(key, ..)| key == *first)) else {
                return self
                    .scope
                    .refuse(format!("an item of `{}` lacks its key, so Kyverno drops other items", self.list_name()));
            };
            let mut item = Item { keys: Vec::new(), existing: None, new: None };
            for (key, _, value) in &identity {
                item.keys.push((key.clone(), self.scope.present(value)?.expr));
            }
            match directive(fields) {
                Some("delete") if items.len() == 1 => {
                    let each = self.scope.loop_over(list);
                    return Ok(Some(Edit::Each(Box::new((Loop { when: item.is(&each.item), ..each }, Edit::Remove)))));
                }
                Some(_) => {
                    return self.scope.refuse("in a list, `$patch` is translated only as `delete` in its single item");
                }
                None => {}
            }
            if edited.iter().any(|other: &Item| other.keys == item.keys) {
                return self.scope.refuse(format!("two items of `{}` have the same `{first}`", self.list_name()));
            }
            // Kyverno ignores an item with half of a key, if the list has one with that half.
            if identity.len() == keys.len() {
                item.existing = Some(self.map(&others, &item.find_in(list))?.edit.unwrap_or(Edit::Merge(Vec::new())));
            }
            item.new = self.new_value(template, &item.find_in(list))?;
            edited.push(item);
        }
        let go_first = keys.len() == 1
            && (self.scope.minds_positions || self.scope.copies_order || ORDERED.contains(&self.list_name()));
        Ok((!edited.is_empty()).then_some(Edit::Upsert { items: edited, go_first }))
    }

    /// An item with anchors is tried on each item of the object's list.
    fn anchored_item(&mut self, fields: &[Field], list: &Term) -> Translated<Part> {
        let mut each = self.scope.loop_over(list);
        let name = |wanted: &str| fields.iter().find(|(key, ..)| key == wanted).map(|(.., value)| value);
        let is_single = name("(name)").is_some_and(is_exact);
        let has_tests =
            fields.iter().any(|(key, _, value)| is_test(Anchor::parse(key).0) || has_anchor(value, &is_test));
        let others: Vec<&Field> = fields.iter().filter(|(key, ..)| key != "name").collect();

        self.scope.bound.extend(each.variables());
        let is_sure = each.always_runs
            && name("(name)").is_some_and(|it| matches!(it, Template::Fixed(text) if text == "*" || text == "?*"));
        let part = self.conditionally(!is_sure, |merge| merge.map(&others, &each.item));
        self.scope.bound.truncate(self.scope.bound.len() - each.variables().len());
        let Part { tests, global_tests, edit } = part?;

        if !global_tests.is_empty() {
            if !tests.is_empty() {
                return self.scope.refuse("an item has both `(key)` and `<(key)`");
            }
            return Ok(Part { global_tests: vec![each.runs(Expr::all(global_tests))], ..Part::default() });
        }
        each.when = Expr::all(tests);
        if let Some(wanted) = name("name").filter(|_| !has_tests) {
            self.scope.differs(
                "Kyverno ignores the `name` of an item that holds an anchor, and patches every item; write `(name)`",
            );
            each.when = Item::keyed("name", self.scope.present(wanted)?.expr).is(&each.item);
        } else {
            self.mind_shared_copy(fields, is_single);
        }
        let edit = if directive(fields) == Some("delete") { Some(Edit::Remove) } else { edit };
        let Some(edit) = edit else { return Ok(Part::default()) };
        if !matches!(self.list_rule(), Some(MergeRule::Keyed(["name"], _))) {
            let name = self.list_name().to_owned();
            self.scope.differs(format!("Kyverno cannot find the items of `{name}` again by `name`, so it drops or ignores them; the rewrite patches them in place"));
        } else if each.when != Expr::TRUE && !matches!(edit, Edit::Remove) {
            self.mind_order();
        }
        Ok(only(Some(Edit::Each(Box::new((each, edit))))))
    }

    /// Kyverno uses one copy of an anchored item for all items of the list, so what it settles for one stays for the rest.
    fn mind_shared_copy(&mut self, fields: &[Field], is_single: bool) {
        let adds_below = |(.., value): &&Field| has_anchor(value, &|anchor| anchor == Anchor::Add);
        let selects_below =
            |(.., value): &Field| matches!(value, Template::List(items) if items.iter().any(is_anchored));
        if let Some((key, ..)) =
            fields.iter().find(|it| adds(it)).or_else(|| fields.iter().find(adds_below).filter(|_| !is_single))
        {
            let how =
                "Kyverno decides a `+(key)` for all items of the list by the first, and the rewrite for each item";
            self.at_key(key, |merge| merge.scope.differs(how));
        } else if !is_single && fields.iter().any(selects_below) {
            self.scope
                .differs("Kyverno carries what an inner list's anchors select in one item over to the later items");
        }
    }

    fn mind_order(&mut self) {
        let name = self.list_name().to_owned();
        if self.scope.minds_positions || matches!(name.as_str(), "initContainers" | "env") {
            self.scope.differs(format!(
                "Kyverno moves the items of `{name}` that it patches to the front, and the rewrite keeps their order"
            ));
        }
    }

    /// The loop whose element this item names, if that loop goes through this very list. The result has the condition
    /// by which the loop's list is filtered.
    fn own_loop(&mut self, fields: &[Field], list: &Term) -> Translated<Option<(Loop, Expr)>> {
        let name = fields.iter().find(|(key, ..)| key == "name" || key == "(name)");
        let Some((.., name @ Template::Text(_))) = name.filter(|_| !self.scope.loops.is_empty()) else {
            return Ok(None);
        };
        if !matches!(self.list_rule(), Some(MergeRule::Keyed(["name"], _)))
            || fields
                .iter()
                .any(|it| Anchor::parse(&it.0).0 == Anchor::Global || has_anchor(&it.2, &|it| it == Anchor::Global))
        {
            return Ok(None);
        }
        let (name, is_tested) = (self.scope.template(name)?.expr, fields.iter().any(|(key, ..)| key == "(name)"));
        let Some(each) = self.scope.loops.iter().rfind(|each| each.item.field("name").expr == name) else {
            return Ok(None);
        };
        let (source, filter) = match each.list.as_method("filter") {
            Some((source, [Expr::Name(item), test])) => (source, test.clone().with(item, &each.item.expr)),
            _ => (&each.list, Expr::TRUE),
        };
        // No two containers of a Pod have one name, so `(name)` selects nothing for those of the other lists.
        let parent = |expr: &'_ Expr| {
            expr.as_path().and_then(|mut path| path.pop().map(|_| path.into_iter().cloned().collect::<Vec<_>>()))
        };
        let lists = source.operands("+");
        let are_siblings =
            is_tested && list.ty.holds_containers() && lists.iter().all(|it| parent(it) == parent(&list.expr));
        let is_own = lists.iter().any(|it| it.is_same_path(&list.expr)) && (lists.len() == 1 || are_siblings);
        Ok(is_own.then(|| (each.clone(), filter)))
    }

    /// The patch that a `foreach` makes for its own element.
    fn element_item(&mut self, fields: &[Field], list: &Term) -> Translated<Option<Edit>> {
        let Some((each, filter)) = self.own_loop(fields, list)? else { return Ok(None) };
        let is_whole = each.list.is_same_path(&list.expr);
        if fields.iter().any(|(key, ..)| key == "(name)") {
            self.mind_shared_copy(fields, true);
        } else if fields.iter().any(|(key, _, value)| Anchor::parse(key).0 != Anchor::None || is_anchored(value)) {
            self.scope.differs(
                "Kyverno ignores the `name` of an item that holds an anchor, and patches every item; write `(name)`",
            );
        }
        let others: Vec<&Field> = fields.iter().filter(|(key, ..)| key != "name" && key != "(name)").collect();
        let has_tests =
            others.iter().any(|(key, _, value)| is_test(Anchor::parse(key).0) || has_anchor(value, &is_test));
        let is_joined = each.list.operands("+").len() > 1;
        let Part { tests, edit, .. } =
            self.conditionally(has_tests || is_joined, |merge| merge.map(&others, &each.item))?;
        let edit = if directive(fields) == Some("delete") { Some(Edit::Remove) } else { edit };
        let Some(edit) = edit else { return Ok(None) };
        let when = Expr::all([filter].into_iter().chain(tests));
        let reads_index = edit.expressions().into_iter().chain([&when, &each.when]).any(|it| it.mentions(&each.index));
        if !is_whole && (reads_index || (is_joined && each.when.may_fail())) {
            return self
                .scope
                .refuse("the `foreach` goes through other items than those that it patches, and depends on them");
        }
        if !matches!(edit, Edit::Remove) && (when != Expr::TRUE || each.when != Expr::TRUE || !each.is_descending) {
            self.mind_order();
        }
        let own = if is_whole { each.list.clone() } else { list.expr.clone().or_empty() };
        Ok(Some(Edit::Each(Box::new((Loop { list: own, when, is_descending: false, ..each }, edit)))))
    }
}
