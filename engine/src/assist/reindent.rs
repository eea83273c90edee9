//! Gives a policy, or a piece of one, the indentation that it lost. The fields that each map may have tell where a line belongs.

use mutalab_dialect::envelope::{ENVELOPE, POLICY_KINDS};
use mutalab_kube::split_api_version;
use mutalab_yaml::shape::Shape;

use crate::dialects::DIALECTS;

/// A map that is still open at the line being placed.
struct Level {
    shape: &'static Shape,
    /// The column of its keys.
    column: usize,
    /// The keys that it has so far. For a list's item, this is `None` until the first dash.
    keys: Option<Vec<String>>,
    is_item: bool,
}

/// The text with its indentation, if the fields of some kind of policy account for every line.
pub fn reindented(text: &str) -> Option<String> {
    let header = |key| text.lines().find_map(|line| line.strip_prefix(key)).map(str::trim);
    let spec_of = |api_version: &str, kind: &str| {
        let mut claimants = DIALECTS.iter().filter(|it| (it.claims)(split_api_version(api_version).0, kind));
        claimants.find_map(|dialect| (dialect.spec_shape)(api_version, kind))
    };
    if let Some((api_version, kind)) = header("apiVersion:").zip(header("kind:")).filter(|_| text.contains("metadata:"))
    {
        return place(text, &ENVELOPE, spec_of(api_version, kind)?);
    }
    let kinds = POLICY_KINDS.iter().flat_map(|(group, kinds)| kinds.iter().map(move |kind| (group, kind)));
    let mut specs = kinds.filter_map(|(group, kind)| spec_of(&format!("{group}/v1"), kind));
    specs.find_map(|spec| place(text, spec, spec).or_else(|| place(text, &ENVELOPE, spec)))
}

fn place(text: &str, root: &'static Shape, spec: &'static Shape) -> Option<String> {
    let mut levels = vec![Level { shape: root, column: 0, keys: Some(Vec::new()), is_item: false }];
    let (mut placed, mut scalar_column) = (String::new(), None);
    for line in text.lines().map(str::trim) {
        let (has_dash, content) = line.strip_prefix("- ").map_or((false, line), |rest| (true, rest.trim_start()));
        let entry = content.split_once(": ").or(content.strip_suffix(':').map(|key| (key, "")));
        let key = entry.map(|(key, _)| key);
        let owner =
            levels.iter().enumerate().rev().find_map(|(depth, level)| Some((depth, level.takes(key, has_dash)?)));
        let column = match owner {
            _ if line.is_empty() => 0,
            Some((depth, shape)) if scalar_column.is_none() || key.is_some() => {
                levels.truncate(depth + 1);
                let level = levels.last_mut()?;
                let column = level.column;
                let keys = if has_dash { level.keys.insert(Vec::new()) } else { level.keys.as_mut()? };
                keys.extend(key.map(str::to_owned));
                let value = entry.map(|(_, value)| value.trim());
                scalar_column = value.is_some_and(|value| value.starts_with(['|', '>'])).then_some(column + 2);
                if value == Some("") {
                    levels.push(Level::under(if depth == 0 && key == Some("spec") { spec } else { shape }, column)?);
                }
                column - if has_dash { 2 } else { 0 }
            }
            _ => scalar_column.or(line.starts_with('#').then_some(0))?,
        };
        placed += &format!("{:column$}{line}\n", "");
    }
    Some(placed)
}

impl Level {
    /// The level that a key with no value opens. `None` if any keys may stand there, at any depth.
    fn under(shape: &'static Shape, column: usize) -> Option<Self> {
        match shape {
            Shape::List(item) => Some(Self { shape: item, column: column + 4, keys: None, is_item: true }),
            Shape::Map(Shape::Any) | Shape::Any => None,
            _ => Some(Self { shape, column: column + 2, keys: Some(Vec::new()), is_item: false }),
        }
    }

    /// The shape of the line's value, if the line can stand in this level.
    fn takes(&self, key: Option<&str>, has_dash: bool) -> Option<&'static Shape> {
        let is_new = |keys: &Vec<String>| keys.iter().all(|known| Some(known.as_str()) != key);
        if !if has_dash { self.is_item } else { self.keys.as_ref().is_some_and(is_new) } {
            return None;
        }
        match (self.shape, key) {
            (Shape::Struct(fields), Some(key)) => fields.iter().find(|it| it.name == key).map(|it| it.shape),
            (Shape::Map(value), Some(key)) => (key != "spec").then_some(*value),
            (Shape::String | Shape::OneOf(_), None) => has_dash.then_some(self.shape),
            _ => None,
        }
    }
}
