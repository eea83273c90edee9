//! Sorting, and picking the least or the greatest.

use std::cmp::Ordering;

use mutalab_model::{report::Finding, sort::SharedSort};

use super::{Arguments, Data, Error, Found, Function, Type, Type::*, function};
use crate::data::{List, Numbers};

const SORTABLE: Type = Either(&ArrayOf(&Number), &ArrayOf(&Text));

pub(super) const FUNCTIONS: &[Function] = &[
    function("sort", &[SORTABLE], sort),
    function("sort_by", &[Array, Expression], sort),
    function("min", &[SORTABLE], |call| extreme(call, Ordering::Less)),
    function("min_by", &[Array, Expression], |call| extreme(call, Ordering::Less)),
    function("max", &[SORTABLE], |call| extreme(call, Ordering::Greater)),
    function("max_by", &[Array, Expression], |call| extreme(call, Ordering::Greater)),
];

fn sort<'a>(call: &Arguments<'_, 'a>) -> Found<'a> {
    let mut keyed = keyed(call)?;
    call.search.charge(keyed.len().saturating_mul(keyed.len().checked_ilog2().unwrap_or(0) as usize))?;
    let is_decoded_object = matches!(call.list(0)?, List::Json(_, Numbers::Int)) && call.name == "sort_by";
    if is_decoded_object && !keyed.is_sorted_by(|(left, _), (right, _)| order(left, right).is_le()) {
        call.search.outside.report(Finding::incomplete(
"Kyverno's `sort_by` sorts a list in place, which may reorder it in the object too; `sort_by(list[*], …)` sorts a copy"));
    }
    keyed.shared_sort_by(|(left, _), (right, _)| order(left, right));
    Ok(keyed.into_iter().map(|(_, item)| item).collect())
}

/// The least or the greatest item. Among equal items, the first wins.
fn extreme<'a>(call: &Arguments<'_, 'a>, wanted: Ordering) -> Found<'a> {
    let best =
        keyed(call)?.into_iter().reduce(|best, next| if order(&next.0, &best.0) == wanted { next } else { best });
    Ok(best.map_or(Data::Null, |(_, item)| item))
}

/// Pairs of a sort key and its item. The fork does not apply the key's expression to a list of one item.
fn keyed<'a>(call: &Arguments<'_, 'a>) -> Result<Vec<(Data<'a>, Data<'a>)>, Error> {
    let list = call.list(0)?;
    if list.count() == 1 {
        return Ok(list.iter().map(|item| (Data::Null, item)).collect());
    }
    let mut keyed: Vec<(Data, Data)> = Vec::new();
    for item in list.iter() {
        let key = if call.values.len() == 1 { item.clone() } else { call.apply(1, &item)? };
        call.search.charge_surface(&key)?;
        match (keyed.first().map_or(&key, |(first, _)| first), &key) {
            (Data::Float(_), Data::Float(_)) | (Data::Text(_), Data::Text(_)) => keyed.push((key, item)),
            (_, Data::Int(_)) => return Err(Error::Int64(call.name)),
            _ => {
                return Err(
                    call.error(&format!("orders by numbers alone or strings alone, and met {}", key.describe()))
                );
            }
        }
    }
    Ok(keyed)
}

fn order(left: &Data, right: &Data) -> Ordering {
    match (left, right) {
        (Data::Float(left), Data::Float(right)) => left.total_cmp(right),
        (Data::Text(left), Data::Text(right)) => str::cmp(left, right),
        _ => Ordering::Equal,
    }
}
