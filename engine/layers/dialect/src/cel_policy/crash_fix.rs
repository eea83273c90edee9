//! The fix for upstream's crash on an `Object…{}` inside a list or map. The fix writes plain maps in place of the
//! initialisers.

use std::ops::Range;

use mutalab_cel::{self as cel, Declarations, Expected, Initialiser, Site};
use mutalab_model::{
    report::{Diagnostics, Edit, Fix, Input},
    sort::SharedSort,
};
use mutalab_yaml::Text;

/// How much of a rewritten initialiser is wrapped in `dyn()`. A CEL literal must hold values of one type, and `dyn`
/// counts as one type.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wrapping {
    /// The values of each map with several fields are wrapped, unless all are string literals.
    MixedValues,
    /// Every value is wrapped, which gives all the maps one type.
    Values,
    /// The maps are wrapped too, so they fit wherever the initialisers did.
    Maps,
}

/// The fix that rewrites the initialisers in `crashes`. `patch` is the JSONPatch whose value held them.
pub fn plain_maps(patch: &Site, crashes: &[Site], declarations: Declarations<'_>) -> Option<Fix> {
    let mut texts: Vec<&Text> = crashes.iter().map(Site::text).collect();
    texts.shared_sort_by_key(|text| text.span());
    texts.dedup_by_key(|text| text.span());
    // A variable's new type cannot be checked here against the expressions that use the variable, so an initialiser in
    // a variable gets the wrapping that always fits.
    let is_local = texts.iter().all(|text| text.span() == patch.text().span());
    let wrappings: &[_] =
        if is_local { &[Wrapping::MixedValues, Wrapping::Values, Wrapping::Maps] } else { &[Wrapping::Maps] };

    let mut edits = Vec::new();
    for text in texts {
        let is_here = |site: &&Site| site.text().span() == text.span();
        let value = Some(patch).filter(is_here).and_then(|patch| patch.field_range("value"));
        let mut ranges: Vec<Range<usize>> = crashes.iter().filter(is_here).map(Site::range).chain(value).collect();
        ranges.shared_sort_by_key(|range| (range.start, range.end));
        ranges.dedup();
        edits.extend(rewrite(text, &ranges, wrappings, declarations)?);
    }
    Some(Fix::new("Use plain maps", edits))
}

/// The edits for all initialisers within `ranges`. Of several wrappings, the first that compiles is taken.
fn rewrite(
    text: &Text,
    ranges: &[Range<usize>],
    wrappings: &[Wrapping],
    declarations: Declarations<'_>,
) -> Option<Vec<Edit>> {
    let compile =
        |text: Text| cel::compile(text, declarations, Expected::Anything, &mut Diagnostics::new(Input::Policies));
    let mut initialisers = compile(text.clone())?.initialisers();
    initialisers.retain(|it| {
        it.type_name != "JSONPatch"
            && ranges.iter().any(|range| range.start <= it.range.start && it.range.end <= range.end)
    });
    wrappings.iter().find_map(|&wrapping| {
        let mut changes = Vec::new();
        initialisers.iter().for_each(|it| as_map(text.as_str(), it, wrapping, &mut changes));
        let changes = joined(changes);
        let changes: Vec<(Range<usize>, &str)> =
            changes.iter().map(|(range, new)| (range.clone(), new.as_str())).collect();
        (wrappings.len() == 1 || compile(text.rewritten(&changes)).is_some()).then(|| text.replace_all(&changes))
    })
}

/// Adds the changes that turn one initialiser into a map. They only replace names and add brackets, so the user's
/// layout and comments stay.
fn as_map(source: &str, initialiser: &Initialiser, wrapping: Wrapping, changes: &mut Vec<(Range<usize>, String)>) {
    let part = |range: Range<usize>| source.get(range).unwrap_or_default();
    let Range { start, end } = initialiser.range;
    let name_end = start + part(start..end).find(['{', '/']).unwrap_or(0);
    if wrapping == Wrapping::Maps {
        changes.extend([(start..name_end, "dyn(".to_owned()), (end - 1..end, "})".to_owned())]);
    } else {
        changes.push((start..name_end, String::new()));
    }

    let is_string = |value: &str| value.starts_with(['"', '\'']) && value.ends_with(['"', '\'']);
    let is_uniform =
        initialiser.fields.len() == 1 || initialiser.fields.iter().all(|it| is_string(part(it.value.clone())));
    for field in &initialiser.fields {
        changes.push((field.name_range.clone(), format!("\"{}\"", field.name)));
        let (value, is_optional) = (&field.value, part(start..field.name_range.start).trim_end().ends_with('?'));
        let is_dyn = part(value.clone()).starts_with("dyn(") && wrapping == Wrapping::MixedValues;
        let (open, close) = if is_optional { ("(", ").optMap(v, dyn(v))") } else { ("dyn(", ")") };
        if wrapping != Wrapping::MixedValues || !(is_uniform || is_dyn) {
            changes.extend([(value.start..value.start, open.to_owned()), (value.end..value.end, close.to_owned())]);
        }
    }
}

/// Sorts the changes, and joins those that touch each other.
fn joined(mut changes: Vec<(Range<usize>, String)>) -> Vec<(Range<usize>, String)> {
    changes.shared_sort_by_key(|(range, _)| (range.start, range.end));
    changes.dedup_by(|(range, new), (earlier_range, earlier)| {
        let touches = earlier_range.end == range.start;
        if touches {
            earlier_range.end = range.end;
            earlier.push_str(new);
        }
        touches
    });
    changes
}
