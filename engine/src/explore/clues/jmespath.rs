//! The clues in Kyverno's `{{ }}` variables, and in the JMESPath inside them.

use mutalab_jmespath::{Expression, Node, Projection};
use mutalab_kyverno::classic::scan;
use serde_json::Value;

use super::{ANY_KEY, Clues, Root, guess::Guess};

/// A variable that has been read is replaced by this word, its number and `x`, so that the text around it can be parsed.
const MARK: &str = "mutalabvariable";
const MOST_NESTED: usize = 8;
/// The functions that give one of their arguments, or a part of it.
const PASSING: [&str; 8] = ["not_null", "merge", "to_array", "reverse", "sort", "sort_by", "min_by", "max_by"];

/// The names that a rule has defined so far.
#[derive(Clone, Default)]
pub struct Names {
    defined: Vec<(String, Guess)>,
    marked: Vec<Guess>,
}

impl Names {
    pub fn define(&mut self, name: &str, value: Guess) {
        self.defined.push((name.to_owned(), value));
    }

    /// Reads the variables of a text, and gives the text with a mark in place of each.
    pub fn mark(&mut self, text: &str, clues: &mut Clues) -> String {
        let mut text = text.to_owned();
        for _ in 0..MOST_NESTED {
            for range in scan::variables(&text).into_iter().rev() {
                let query = scan::expression(text.get(range.clone()).unwrap_or_default()).0;
                let value = self.query(&query, None, clues);
                let is_index = query.starts_with("elementIndex");
                text.replace_range(
                    range,
                    &if is_index { "0".to_owned() } else { format!("{MARK}{}x", self.marked.len()) },
                );
                self.marked.push(value);
            }
        }
        text
    }

    /// What a value of a policy, which may hold variables, comes to.
    pub fn template(&mut self, value: &Value, clues: &mut Clues) -> Guess {
        match value {
            Value::String(text) => {
                let text = self.mark(text, clues);
                self.unmark(&text)
            }
            Value::Array(items) => Guess::any_of(items.iter().map(|item| self.template(item, clues))).wrapped(),
            other => Guess::literal(other.clone()),
        }
    }

    /// What a text with marks comes to.
    pub fn unmark(&self, text: &str) -> Guess {
        let mut pieces = text.split(MARK);
        let (mut fixed, mut values) = (Vec::from_iter(pieces.next()), Vec::new());
        for (number, rest) in pieces.filter_map(|piece| piece.split_once('x')) {
            values.extend(number.parse().ok().and_then(|number: usize| self.marked.get(number)).cloned());
            fixed.push(rest);
        }
        let pattern = filled_pattern(&fixed, &values);
        fixed.retain(|piece| !piece.is_empty() || values.is_empty());
        let is_whole = fixed.is_empty() && values.len() == 1;
        let all = Guess::any_of(values.into_iter().chain(fixed.into_iter().map(Guess::literal)).chain(pattern));
        if is_whole { all } else { all.derived() }
    }

    /// Reads a query on a value, or without one on the rule's names.
    pub fn query(&self, text: &str, on: Option<&Guess>, clues: &mut Clues) -> Guess {
        Expression::parse(text).map(|expression| self.node(expression.tree(), on, clues)).unwrap_or_default()
    }

    fn name(&self, name: &str, clues: &mut Clues) -> Guess {
        match (self.defined.iter().rfind(|(defined, _)| defined == name), name) {
            (Some((_, guess)), _) => guess.clone(),
            (_, "request") => Guess::at(Root::Request, &[]),
            (_, "target") => Guess::at(Root::Fetched, &[]),
            (_, "serviceAccountName" | "serviceAccountNamespace") => {
                Guess::at(Root::Request, &["userInfo", "username"])
            }
            (_, "images") => {
                let lists = ["containers", "initContainers", "ephemeralContainers"];
                let containers = Guess::any_of(lists.map(|list| Guess::at(Root::Resource, &["spec", list])));
                clues.field(&containers, "image").derived()
            }
            _ => Guess::default(),
        }
    }

    fn node(&self, node: &Node, on: Option<&Guess>, clues: &mut Clues) -> Guess {
        let current = || on.cloned().unwrap_or_default();
        match node {
            Node::Current | Node::Slice(_) => current(),
            Node::Literal(Value::String(text)) => self.unmark(text),
            Node::Literal(value) => Guess::literal(value.clone()),
            Node::Field(name) => match on {
                Some(map) if name.contains(MARK) => clues.entry(map, &self.unmark(name)),
                Some(map) => clues.field(map, name),
                None if name.contains(MARK) => self.unmark(name),
                None => self.name(name, clues),
            },
            Node::Index(_) => clues.item(&current()),
            Node::Child(sides) | Node::Pipe(sides) => {
                let left = self.node(&sides.0, on, clues);
                self.node(&sides.1, Some(&left), clues)
            }
            Node::Or(sides) | Node::And(sides) => self.node(&sides.0, on, clues).or(self.node(&sides.1, on, clues)),
            Node::Compare(_, sides) => {
                let sides = vec![self.node(&sides.0, on, clues), self.node(&sides.1, on, clues)];
                clues.call(sides);
                Guess::default()
            }
            Node::Not(inner) | Node::Reference(inner) => self.node(inner, on, clues),
            Node::Project(projection, sides) => {
                let source = self.node(&sides.0, on, clues);
                let item = match projection {
                    Projection::Values => clues.field(&source, ANY_KEY),
                    _ => clues.item(&source),
                };
                if let Projection::Filtered(condition) = projection {
                    self.node(condition, Some(&item), clues);
                }
                let item = if matches!(projection, Projection::Flattened) { Guess { wraps: 0, ..item } } else { item };
                self.node(&sides.1, Some(&item), clues).wrapped()
            }
            Node::List(items) => Guess::any_of(items.iter().map(|item| self.node(item, on, clues))).wrapped(),
            Node::Map(entries) => Guess::any_of(entries.iter().map(|(_, item)| self.node(item, on, clues))).wrapped(),
            Node::FunctionCall(callee, arguments) => self.function(callee.name(), arguments, on, clues),
        }
    }

    fn function(&self, name: &str, arguments: &[Node], on: Option<&Guess>, clues: &mut Clues) -> Guess {
        let (references, plain): (Vec<&Node>, _) = arguments.iter().partition(|it| matches!(it, Node::Reference(_)));
        let values: Vec<Guess> = plain.into_iter().map(|argument| self.node(argument, on, clues)).collect();
        let mapped = references.first().zip(values.first()).map(|(reference, list)| {
            let item = clues.item(list);
            self.node(reference, Some(&item), clues).wrapped()
        });
        match (name, values.as_slice()) {
            ("map", _) => mapped.unwrap_or_default(),
            ("values", [map]) => clues.field(map, ANY_KEY).wrapped(),
            ("lookup", [map, key]) => clues.entry(map, key),
            (_, [pattern, text, ..]) if name.starts_with("regex_") => {
                clues.call(vec![pattern.as_pattern(), text.clone()])
            }
            _ if PASSING.contains(&name) => Guess::any_of(values),
            _ => clues.call(values),
        }
    }
}

/// A pattern such as `{{ request.namespace }}-*` as a request may have it, since none of its pieces matches it alone.
fn filled_pattern(fixed: &[&str], values: &[Guess]) -> Option<Guess> {
    let (first, rest) =
        fixed.split_first().filter(|_| !values.is_empty() && fixed.iter().any(|it| it.contains('*')))?;
    let filled = values.iter().zip(rest).map(|(value, after)| Some(format!("{}{after}", value.likely_text()?)));
    Some(Guess::literal(format!("{first}{}", filled.collect::<Option<String>>()?)))
}

pub fn has_mark(text: &str) -> bool {
    text.contains(MARK)
}
