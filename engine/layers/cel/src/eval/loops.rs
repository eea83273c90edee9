//! Follows `parser/macro.go` and `ext/comprehensions.go` of cel-go 0.26 and 0.30.
//!
//! The macros that iterate.

use super::{Absorbed, Answer, Evaluator, Local, literals::LIST_COST, wrong_type};
use crate::{
    error::EvalError,
    expr::{Expr, Fold, Loop},
    library::sorted_by,
    value::{Entries, Origin, Value},
};

/// An index or key, and its value.
type Pair<'a> = (Value<'a>, Value<'a>);

/// What a loop has gathered so far.
#[derive(Default)]
struct Gathered<'a> {
    absorbed: Absorbed,
    matches: usize,
    items: Vec<Value<'a>>,
    sort_keys: Vec<Value<'a>>,
    entries: Entries<'a>,
}

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn fold(&mut self, it: &'a Loop) -> Answer<'a> {
        let over = self.eval(&it.over)?;
        over.note_whole_read(self.scope.bindings.outside);
        let mut pairs: Box<dyn Iterator<Item = Pair<'a>>> = match &over {
            Value::List(list) => Box::new(list.iter().enumerate().map(|(index, item)| (index.into(), item))),
            Value::Map(map) if it.binds_two => Box::new(map.iter()),
            Value::Map(map) if it.fold != Fold::SortBy => Box::new(map.iter().map(|(key, _)| (key.clone(), key))),
            other => return Err(wrong_type("a list or a map", other).at(&it.over.range)),
        };
        if matches!((&over, it.fold), (Value::Map(map), Fold::Filter | Fold::List) if map.len() > 1) {
            self.scope.listed_a_map.set(true);
            if self.scope.reverses_maps {
                pairs = Box::new(pairs.collect::<Vec<_>>().into_iter().rev());
            }
        }
        let (outer, mut gathered) = (self.locals.len(), Gathered::default());
        self.meter.charge(1)?;
        let mut pairs = pairs.peekable();
        while let Some((key, value)) = pairs.next() {
            if it.binds_two {
                self.locals.push(Local::Known(Ok(key.clone())));
            }
            self.locals.push(Local::Known(Ok(value.clone())));
            let decided = self.iteration(it, (key, value), &mut gathered);
            self.locals.truncate(outer);
            if decided? {
                // Upstream finds the result decided only when it tests whether to go on to the next item, so that test
                // is charged only if there is a next item.
                self.meter.charge(if pairs.peek().is_some() { 2 + u64::from(it.fold == Fold::Exists) } else { 0 })?;
                return Ok((it.fold == Fold::Exists).into());
            }
        }
        match it.fold {
            Fold::All | Fold::Exists => gathered.absorbed.or(it.fold == Fold::All),
            Fold::ExistsOne => Ok((gathered.matches == 1).into()),
            Fold::Filter | Fold::List => Ok(Value::list(Origin::Literal, gathered.items)),
            Fold::Map | Fold::MapEntries => Ok(gathered.entries.into_value(Origin::Literal)),
            Fold::SortBy => sorted_by(gathered.items, &gathered.sort_keys, self.meter),
        }
    }

    /// Runs one iteration, and returns whether it decides the result. The costs are those of the accumulator that
    /// upstream's macro expands to.
    fn iteration(
        &mut self,
        it: &'a Loop,
        (key, value): Pair<'a>,
        gathered: &mut Gathered<'a>,
    ) -> Result<bool, EvalError> {
        if let Some(filter) = &it.filter
            && !self.test(filter)?
        {
            return Ok(false);
        }
        match it.fold {
            Fold::All | Fold::Exists => {
                let decided_by = it.fold == Fold::Exists;
                self.meter.charge(3 + u64::from(decided_by))?;
                return Ok(gathered.absorbed.take(self.test(&it.body))? == Some(decided_by));
            }
            Fold::ExistsOne if self.test(&it.body)? => {
                self.meter.charge(2)?;
                gathered.matches += 1;
            }
            Fold::Filter if self.test(&it.body)? => {
                self.meter.charge(3 + LIST_COST)?;
                gathered.items.push(value);
            }
            Fold::ExistsOne | Fold::Filter => {}
            Fold::List => gathered.items.push(self.appended(&it.body)?),
            Fold::SortBy => {
                gathered.sort_keys.push(self.appended(&it.body)?);
                gathered.items.push(value);
            }
            Fold::Map => {
                self.meter.charge(3)?;
                gathered.entries.insert(key, self.eval(&it.body)?)?;
            }
            Fold::MapEntries => self.insert_entries(&it.body, &mut gathered.entries)?,
        }
        Ok(false)
    }

    fn appended(&mut self, body: &'a Expr) -> Answer<'a> {
        self.meter.charge(2 + if body.is_constant { 0 } else { LIST_COST })?;
        self.eval(body)
    }

    fn insert_entries(&mut self, body: &'a Expr, entries: &mut Entries<'a>) -> Result<(), EvalError> {
        self.meter.charge(2)?;
        let map = match self.eval(body)? {
            Value::Map(map) => map,
            other => return Err(wrong_type("a map", &other).at(&body.range)),
        };
        for (key, value) in map.iter() {
            self.meter.steps(4 + key.text_bytes() / 256)?;
            if entries.get(&key).is_some() {
                return Err(EvalError::from(format!("two entries have the key `{}`", key.preview())).at(&body.range));
            }
            entries.insert(key, value)?;
        }
        Ok(())
    }
}
