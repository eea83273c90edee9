//! The clues in a CEL expression.

use std::collections::HashMap;

use mutalab_cel::syntax::{Field, Literal, Node, Syntax, WrittenCall};
use mutalab_model::{exploration::CoverageKind, json};
use mutalab_yaml::Text;
use serde_json::Value;

use super::{ANY_KEY, Neighbour, Place, Reader, Root, guess::Guess};

pub type Variables = HashMap<String, Guess>;

/// The macros whose last argument is a condition.
const TESTING_MACROS: [&str; 5] = ["all", "exists", "exists_one", "existsOne", "filter"];
const MAPPING_MACROS: [&str; 5] = ["map", "transformList", "transformMap", "transformMapEntry", "sortBy"];
/// The functions that give one of their arguments, or a part of it.
const PASSING: [&str; 13] = [
    "dyn",
    "or",
    "orValue",
    "value",
    "of",
    "ofNonZeroValue",
    "distinct",
    "reverse",
    "sort",
    "flatten",
    "unwrap",
    "unwrapOpt",
    "merge",
];
const COMPARISONS: [&str; 7] = ["_==_", "_!=_", "_<_", "_<=_", "_>_", "_>=_", "_ in _"];
/// This stands in a JSON Pointer for a part that is computed, which is most often an index.
const HOLE: &str = "0";
const MOST_JOINED: usize = 4;
const LONGEST_JOINED: usize = 512;

struct Walk<'a, 'r> {
    reader: &'a mut Reader<'r>,
    text: &'a Text,
    variables: &'a Variables,
    locals: Vec<(String, Guess)>,
}

impl Reader<'_> {
    /// Reads the `expression` of a variable, a mutation or a condition.
    pub(super) fn cel(&mut self, holder: mutalab_yaml::Node<'_>, variables: &Variables, is_condition: bool) -> Guess {
        let Some(text) = holder.get("expression").and_then(mutalab_yaml::Node::text) else { return Guess::default() };
        let Some(root) = Node::parse(text.as_str()) else { return Guess::default() };
        let mut walk = Walk { reader: self, text: &text, variables, locals: Vec::new() };
        if is_condition { walk.test(&root, CoverageKind::Condition) } else { walk.value(&root, None) }
    }
}

impl Walk<'_, '_> {
    /// `into` is the place that the value is written to, if it is.
    fn value(&mut self, node: &Node, into: Option<&Place>) -> Guess {
        match &node.syntax {
            Syntax::Literal(literal) => Guess::literal(match literal {
                Literal::Bool(truth) => Value::from(*truth),
                Literal::Int(number) => (*number).into(),
                Literal::Uint(number) => (*number).into(),
                Literal::Double(number) => (*number).into(),
                Literal::String(text) => text.as_str().into(),
                Literal::Null | Literal::Bytes(_) => return Guess::default(),
            }),
            Syntax::Name(name) => self.name(name),
            Syntax::Select { operand, field, .. } if operand.dotted_name().as_deref() == Some("variables") => {
                self.variables.get(field).cloned().unwrap_or_default()
            }
            Syntax::Select { operand, field, .. } => {
                let operand = self.value(operand, None);
                self.reader.clues.field(&operand, field.trim_matches('_'))
            }
            Syntax::List(items) => {
                into.into_iter().for_each(|place| self.reader.clues.mark_list(place));
                Guess::any_of(items.iter().map(|item| self.value(&item.value, into))).wrapped()
            }
            Syntax::Map(entries) => {
                let mut all = Guess::default();
                for (key, item) in entries {
                    let key = self.value(key, None);
                    match into {
                        Some(place) => {
                            self.write(&place.child(key.only_text().as_deref().unwrap_or(ANY_KEY)), &item.value)
                        }
                        None => all = all.or(key.derived()).or(self.value(&item.value, None)),
                    }
                }
                all.wrapped()
            }
            Syntax::Object { type_name, fields } if type_name == "JSONPatch" => self.json_patch(fields),
            Syntax::Object { type_name, fields } => {
                let named = Place::new(Root::Resource, &type_name.split('.').skip(1).collect::<Vec<_>>());
                fields
                    .iter()
                    .for_each(|field| self.write(&into.unwrap_or(&named).child(&field.name), &field.item.value));
                Guess::default()
            }
            Syntax::FunctionCall(call) => self.call(call, into),
        }
    }

    fn name(&self, name: &str) -> Guess {
        match (self.locals.iter().rfind(|(local, _)| local == name), name) {
            (Some((_, guess)), _) => guess.clone(),
            (_, "object" | "oldObject") => Guess::at(Root::Resource, &[]),
            (_, "request") => Guess::at(Root::Request, &[]),
            (_, "namespaceObject") => Guess::at(Root::Namespace, &[]),
            (_, "params" | "target") => Guess::at(Root::Fetched, &[]),
            _ => Guess::default(),
        }
    }

    fn write(&mut self, place: &Place, value: &Node) {
        let value = self.value(value, Some(place));
        self.reader.clues.compare(&Guess::of_place(place.clone()), &value);
    }

    fn json_patch(&mut self, fields: &[Field]) -> Guess {
        let mut places = Vec::new();
        for field in fields.iter().filter(|field| matches!(field.name.as_str(), "from" | "path")) {
            let pointers = self.value(&field.item.value, None);
            places.extend(pointers.texts().filter(|it| it.starts_with('/')).map(|it| self.reader.clues.pointed_at(it)));
        }
        for field in fields.iter().filter(|field| field.name == "value") {
            let value = self.value(&field.item.value, places.last());
            self.reader.clues.compare(&Guess { places: places.clone(), ..Guess::default() }, &value);
        }
        Guess::default()
    }

    /// Reads a condition, and makes it a part unless its operands are.
    fn test(&mut self, node: &Node, kind: CoverageKind) -> Guess {
        let is_joined =
            matches!(&node.syntax, Syntax::FunctionCall(call) if matches!(call.name.as_str(), "_&&_" | "_||_"));
        if !matches!(node.syntax, Syntax::Literal(_)) && (kind == CoverageKind::Branch || !is_joined) {
            self.part(node, kind);
        }
        let value = self.value(node, None);
        self.reader.clues.compare(&Guess { sources: Vec::new(), ..value }, &Guess::literal(true));
        Guess::default()
    }

    fn part(&mut self, node: &Node, kind: CoverageKind) {
        let written = self.text.as_str().get(node.range.clone()).unwrap_or_default();
        self.reader.part(kind, written, self.text.span_of(node.range.clone()));
    }

    fn call(&mut self, call: &WrittenCall, into: Option<&Place>) -> Guess {
        let (name, target) = (call.name.as_str(), call.target.as_deref());
        let library = target.and_then(Node::dotted_name).unwrap_or_default();
        match (name, target, call.args.as_slice()) {
            ("_&&_" | "_||_", _, operands) => {
                Guess::any_of(operands.iter().map(|operand| self.test(operand, CoverageKind::Condition)))
            }
            ("_?_:_", _, [condition, then, otherwise]) => {
                self.test(condition, CoverageKind::Branch);
                self.value(then, into).or(self.value(otherwise, into))
            }
            ("bind", _, [local, value, body]) => {
                let value = self.value(value, None);
                self.with(std::slice::from_ref(local), &value, |walk| walk.value(body, into))
            }
            ("optMap" | "optFlatMap", Some(target), [local, body]) => {
                let value = self.value(target, None);
                self.with(std::slice::from_ref(local), &value, |walk| walk.value(body, into))
            }
            (_, Some(target), [_, _, ..]) if TESTING_MACROS.contains(&name) || MAPPING_MACROS.contains(&name) => {
                self.comprehension(name, target, &call.args, into)
            }
            _ => {
                if let Some(optional) = target.filter(|_| name == "orValue") {
                    self.part(optional, CoverageKind::Branch);
                }
                let into = into.filter(|_| name == "_+_" || PASSING.contains(&name));
                let arguments = target.into_iter().chain(&call.args).map(|node| self.value(node, into)).collect();
                self.function(&library, name, arguments)
            }
        }
    }

    fn with(&mut self, locals: &[Node], value: &Guess, read: impl FnOnce(&mut Self) -> Guess) -> Guess {
        let outer = self.locals.len();
        self.locals.extend(locals.iter().filter_map(|local| Some((local.dotted_name()?, value.clone()))));
        let answer = read(self);
        self.locals.truncate(outer);
        answer
    }

    fn comprehension(&mut self, name: &str, range: &Node, arguments: &[Node], into: Option<&Place>) -> Guess {
        let has_two = name.starts_with("transform") || (TESTING_MACROS.contains(&name) && arguments.len() > 2);
        let (locals, bodies) = arguments.split_at_checked(1 + usize::from(has_two)).unwrap_or_default();
        let Some((last, filters)) = bodies.split_last() else { return Guess::default() };
        let range = self.value(range, into.filter(|_| name == "filter"));
        let mut item = self.reader.clues.item(&range);
        if has_two {
            // The range may be a map, so the second name may be one of its values.
            item = item.clone().or(self.reader.clues.field(&item, ANY_KEY));
        }
        let mapped = self.with(locals, &item, |walk| {
            filters.iter().for_each(|filter| _ = walk.test(filter, CoverageKind::Condition));
            if TESTING_MACROS.contains(&name) {
                walk.test(last, CoverageKind::Condition)
            } else {
                walk.value(last, into)
            }
        });
        if matches!(name, "filter" | "sortBy") { range } else { mapped.wrapped() }
    }

    fn function(&mut self, library: &str, name: &str, arguments: Vec<Guess>) -> Guess {
        let clues = &mut *self.reader.clues;
        match (library, name, arguments.as_slice()) {
            ("image", "GetMetadata" | "getMetadata", _) => Guess::at(Root::Image, &[]),
            ("resource", "Get" | "get" | "List" | "list", [_, version, plural, rest @ ..]) => {
                let names = version.only_text().zip(plural.only_text());
                if let Some(kind) = names.and_then(|(version, it)| self.reader.cluster.kind_of_plural(&version, &it)) {
                    let [namespace, name] = [0, 1].map(|at| rest.get(at).filter(|it| it.wraps == 0)?.only_text());
                    clues.add_neighbour(Neighbour { kind, name, namespace });
                }
                Guess::at(Root::Fetched, &[])
            }
            (_, "Get" | "get" | "Post" | "post" | "List" | "list", _) => Guess::at(Root::Fetched, &[]),
            ("jsonpatch", "escapeKey", [_, key]) => match key.only_text() {
                Some(key) => Guess::literal(json::child_pointer("", &key).split_off(1)),
                None => key.clone().derived(),
            },
            (_, "_[_]" | "_[?_]", [list, index]) if index.texts().next().is_none() && index.places.is_empty() => {
                clues.item(list)
            }
            (_, "_[_]" | "_[?_]", [map, key]) => clues.entry(map, key),
            (_, "first" | "last", [list]) => clues.item(list),
            (_, "slice", [list, ..]) => list.clone(),
            (_, "_+_", [left, right]) => sum(left, right),
            (_, "matches" | "find" | "findAll", [text, pattern, ..]) => {
                clues.call(vec![text.clone(), pattern.as_pattern()])
            }
            (_, "has", _) => Guess::default(),
            (_, "indexOf" | "lastIndexOf" | "contains" | "startsWith" | "endsWith", _) => {
                clues.call(arguments);
                Guess::default()
            }
            _ if PASSING.contains(&name) => Guess::any_of(arguments),
            _ if COMPARISONS.contains(&name) => {
                clues.call(arguments);
                Guess::default()
            }
            _ => clues.call(arguments),
        }
    }
}

/// Texts are joined where that gives a JSON Pointer or a constant. Lists and other texts keep both sides apart.
fn sum(left: &Guess, right: &Guess) -> Guess {
    let is_pointer = left.is_constant() && left.texts().any(|text| text.starts_with('/'));
    let is_text = |side: &Guess| side.wraps == 0 && side.texts().next().is_some();
    let is_fixed = |side: &Guess| side.is_constant() && is_text(side);
    if !is_fixed(left) || !(is_pointer || is_fixed(right)) {
        let both = left.clone().or(right.clone());
        return if is_text(left) || is_text(right) { both.derived() } else { both };
    }
    let ends: Vec<&str> = if is_fixed(right) { right.texts().take(MOST_JOINED).collect() } else { vec![HOLE] };
    let joined = left.texts().take(MOST_JOINED).flat_map(|start| ends.iter().map(move |end| format!("{start}{end}")));
    Guess::any_of(joined.filter(|text| text.len() < LONGEST_JOINED).map(Guess::literal))
}
