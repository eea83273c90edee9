//! Follows `interpreter.go` of the kyverno/go-jmespath that Kyverno 1.19.0 pins.
//!
//! The fork differs from the standard in one way above all: a missing key is an error, which some operators turn into
//! null and others pass on.

use std::cell::Cell;

use mutalab_kube::Outside;
use mutalab_model::{limits::NESTING, report::Finding};

use super::{
    Error, MapOrder,
    data::{Data, List, Map, Reference, Str},
    error::{Failure, Limit},
    functions,
    parse::{Node, Projection},
};

/// What one search may cost. A step, an item and `BYTES_PER_COST` bytes of text each cost one.
const COST: usize = 4_000_000;
const BYTES_PER_COST: usize = 8;
/// What each unit of cost counts for in the request's fuel.
const WORK_PER_COST: usize = 32;
/// How many operators may be applied within one another. Each link of a chain such as `a.b.c` counts as one.
const DEPTH: usize = 200;

pub type Found<'a> = Result<Data<'a>, Error>;

pub struct Search<'s> {
    pub outside: &'s Outside<'s>,
    cost_left: Cell<usize>,
    depth: Cell<usize>,
    is_backwards: bool,
    has_walked_map: Cell<bool>,
}

impl<'s> Search<'s> {
    pub fn new(outside: &'s Outside<'s>, is_backwards: bool) -> Self {
        Self { outside, cost_left: COST.into(), depth: 0.into(), is_backwards, has_walked_map: false.into() }
    }

    pub fn finish(&self, order: &mut MapOrder) -> Result<(), Error> {
        order.has_walked_map |= self.has_walked_map.get();
        self.outside
            .fuel
            .spend((COST - self.cost_left.get()) * WORK_PER_COST)
            .map_err(|exceeded| Error::Limit(Limit::Request(exceeded)))
    }

    /// The entries of a map, in the order that this search was asked to use. Go's order is random.
    pub fn walk<'a>(&self, map: &Map<'a>) -> std::vec::IntoIter<(Str<'a>, Data<'a>)> {
        self.note_whole_read(map);
        let mut entries = map.entries();
        self.has_walked_map.set(self.has_walked_map.get() || entries.len() > 1);
        if self.is_backwards {
            entries.reverse();
        }
        entries.into_iter()
    }

    pub fn note_whole_read(&self, map: &Map<'_>) {
        let text_at =
            |key: &str| Some(if let Data::Text(text) = map.get(key)? { (*text).to_owned() } else { String::new() });
        self.outside.note_whole_map(map.count(), &text_at);
    }

    pub fn field<'a>(&self, map: &Map<'a>, key: &str) -> Option<Data<'a>> {
        let found = map.get(key);
        self.outside.note_key(key, if let Some(Data::Text(text)) = &found { Some(text) } else { None });
        found
    }

    pub fn charge(&self, cost: usize) -> Result<(), Error> {
        let left = self.cost_left.get().checked_sub(cost);
        self.cost_left.set(left.unwrap_or(0));
        left.map(drop).ok_or(Error::Limit(Limit::Steps { most: COST }))
    }

    pub fn charge_bytes(&self, bytes: usize) -> Result<(), Error> {
        self.charge(if bytes == usize::MAX { bytes } else { bytes / BYTES_PER_COST })
    }

    pub fn charge_work(&self, bytes: usize) -> Result<(), Error> {
        self.charge(bytes / WORK_PER_COST)
    }

    pub fn work_left(&self) -> usize {
        self.cost_left.get() * WORK_PER_COST
    }

    /// Pays for reading the top level of a value.
    pub fn charge_surface(&self, data: &Data) -> Result<(), Error> {
        match data {
            Data::Text(text) => self.charge_bytes(text.len()),
            Data::List(list) => self.charge(list.count()),
            Data::Map(map) => self.charge(map.count()),
            _ => Ok(()),
        }
    }

    /// Pays for reading all of a value, which may hold the same part very many times, and checks that it is JSON.
    pub fn charge_whole(&self, data: &Data) -> Result<(), Error> {
        self.charge_levels(data, NESTING + NESTING)
    }

    fn charge_levels(&self, data: &Data, levels: usize) -> Result<(), Error> {
        let levels = levels.checked_sub(1).ok_or(Error::Limit(Limit::ValueNesting))?;
        self.charge_surface(data)?;
        match data {
            Data::Float(number) if !number.is_finite() => Err(Failure::NotFinite(*number).into()),
            Data::List(list) => list.iter().try_for_each(|item| self.charge_levels(&item, levels)),
            Data::Map(map) => map.entries().iter().try_for_each(|(key, item)| {
                self.charge_bytes(key.len())?;
                self.charge_levels(item, levels)
            }),
            _ => Ok(()),
        }
    }

    pub fn evaluate<'a>(&self, node: &'a Node, current: &Data<'a>) -> Found<'a> {
        self.charge(1)?;
        let depth = self.depth.get();
        if depth == DEPTH {
            return Err(Error::Limit(Limit::Chain { most: DEPTH }));
        }
        self.depth.set(depth + 1);
        let found = self.apply(node, current);
        self.depth.set(depth);
        found
    }

    /// Evaluates a node, and turns a missing key into null.
    pub fn or_null<'a>(&self, node: &'a Node, current: &Data<'a>) -> Found<'a> {
        match self.evaluate(node, current) {
            Err(Error::UnknownKey(_)) => Ok(Data::Null),
            found => found,
        }
    }

    fn apply<'a>(&self, node: &'a Node, current: &Data<'a>) -> Found<'a> {
        match (node, current) {
            (Node::Current, _) => Ok(current.clone()),
            (Node::Literal(value), _) => Ok(Data::json(value)),
            (Node::Reference(node), _) => Ok(Data::Reference(Reference(node))),
            (Node::Field(name), Data::Map(map)) => self.field(map, name).ok_or_else(|| Error::UnknownKey(name.clone())),
            (Node::Index(index), Data::List(list)) => Ok(item(list, *index).unwrap_or(Data::Null)),
            (Node::Slice(bounds), Data::List(list)) => slice(list, *bounds),
            (Node::Field(_) | Node::Index(_) | Node::Slice(_), _) | (Node::List(_) | Node::Map(_), Data::Null) => {
                Ok(Data::Null)
            }
            (Node::Child(pair), _) => self.evaluate(&pair.1, &self.evaluate(&pair.0, current)?),
            (Node::Pipe(pair), _) => self.or_null(&pair.1, &self.or_null(&pair.0, current)?),
            (Node::Or(pair), _) => {
                let left = self.or_null(&pair.0, current)?;
                if left.is_true() { Ok(left) } else { self.or_null(&pair.1, current) }
            }
            (Node::And(pair), _) => {
                let left = self.or_null(&pair.0, current)?;
                if left.is_true() { self.evaluate(&pair.1, current) } else { Ok(left) }
            }
            (Node::Not(node), _) => self.or_null(node, current).map(|found| (!found.is_true()).into()),
            (Node::Compare(sign, pair), _) => self.compare(sign, pair, current),
            (Node::Project(kind, pair), _) => self.project(kind, pair, current),
            (Node::List(nodes), _) => self.each(nodes, current).map(Data::from_iter),
            (Node::Map(entries), _) => self.map(entries, current),
            (Node::FunctionCall(function, nodes), _) => functions::call(function, self.each(nodes, current)?, self),
        }
    }

    fn each<'a>(&self, nodes: &'a [Node], current: &Data<'a>) -> Result<Vec<Data<'a>>, Error> {
        nodes.iter().map(|node| self.or_null(node, current)).collect()
    }

    fn map<'a>(&self, entries: &'a [(String, Node)], current: &Data<'a>) -> Found<'a> {
        // A map takes as much memory as several items of a list.
        self.charge(4 + 2 * entries.len())?;
        let entries = entries.iter().map(|(key, node)| Ok((Str::Borrowed(key), self.or_null(node, current)?)));
        entries.collect::<Result<Vec<_>, _>>().map(Data::from)
    }

    fn compare<'a>(&self, sign: &str, (left, right): &'a (Node, Node), current: &Data<'a>) -> Found<'a> {
        let (left, right) = (self.or_null(left, current)?, self.or_null(right, current)?);
        let is_equality = matches!(sign, "==" | "!=");
        match (&left, &right) {
            (Data::Int(whole), Data::Float(float)) | (Data::Float(float), Data::Int(whole))
                if !is_equality || *whole as f64 == *float =>
            {
                self.outside.report(Finding::hint(format!(
                    "`{sign}` does not see a number here, because Kyverno holds it as an int64; \
                     `to_number(to_string(…))` makes it one"
                )));
            }
            (Data::Text(_), Data::Text(_)) => self.charge_surface(&left)?,
            _ if left.is_collection() && right.is_collection() => self.charge_whole(&left)?,
            _ => {}
        }
        Ok(match (sign, &left, &right) {
            _ if is_equality => (left.equals(&right) == (sign == "==")).into(),
            ("<", Data::Float(left), Data::Float(right)) => (left < right).into(),
            ("<=", Data::Float(left), Data::Float(right)) => (left <= right).into(),
            (">", Data::Float(left), Data::Float(right)) => (left > right).into(),
            (">=", Data::Float(left), Data::Float(right)) => (left >= right).into(),
            _ => Data::Null,
        })
    }

    fn project<'a>(&self, kind: &'a Projection, (source, each): &'a (Node, Node), current: &Data<'a>) -> Found<'a> {
        let source = match self.or_null(source, current) {
            // Only `[*]` and slices let an error in their source through.
            Err(Error::Failed(_) | Error::Int64(_)) if !matches!(kind, Projection::Items) => Data::Null,
            source => source?,
        };
        let mut results = Vec::new();
        let mut take = |item: Data<'a>| {
            let wanted = match kind {
                Projection::Filtered(condition) => self.or_null(condition, &item)?.is_true(),
                _ => true,
            };
            if wanted {
                results.extend(Some(self.or_null(each, &item)?).filter(|result| !result.is_null()));
            }
            Ok::<(), Error>(())
        };
        match (kind, source) {
            (Projection::Values, Data::Map(map)) => {
                // The fork first projects one null for each entry, which a function on the right then meets.
                (0..map.count()).try_for_each(|_| take(Data::Null))?;
                self.walk(&map).try_for_each(|(_, item)| take(item))?;
            }
            (Projection::Flattened, Data::List(list)) => list.iter().try_for_each(|item| match item {
                Data::List(inner) => self.charge(1).and_then(|()| inner.iter().try_for_each(&mut take)),
                item => take(item),
            })?,
            (Projection::Items | Projection::Filtered(_), Data::List(list)) => list.iter().try_for_each(take)?,
            _ => return Ok(Data::Null),
        }
        Ok(results.into_iter().collect())
    }
}

fn item<'a>(list: &List<'a>, index: i64) -> Option<Data<'a>> {
    list.get(usize::try_from(if index < 0 { index + list.count() as i64 } else { index }).ok()?)
}

fn slice<'a>(list: &List<'a>, [start, stop, step]: [Option<i64>; 3]) -> Found<'a> {
    let length = list.count() as i64;
    let step = step.unwrap_or(1);
    let (first, end) = match step {
        0 => return Err(Failure::ZeroStep.into()),
        1.. => (0, length),
        _ => (length - 1, -1),
    };
    let place = |bound: i64| (if bound < 0 { bound + length } else { bound }).clamp(first.min(end), first.max(end));
    let stop = stop.map_or(end, place);
    let indexes = std::iter::successors(Some(start.map_or(first, place)), |index| index.checked_add(step));
    let indexes = indexes.take_while(|index| if step > 0 { *index < stop } else { *index > stop });
    Ok(indexes.filter_map(|index| item(list, index)).collect())
}
