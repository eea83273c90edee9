//! The built-in types, from the table that `scripts/distil_schemas.py` writes. A row is parsed when first needed.

use std::sync::{LazyLock, OnceLock};

use mutalab_model::sort::SharedSort;

use super::{Fields, SchemaNode, Type, Unset};

struct Row {
    name: &'static str,
    /// The API version of a struct that is a kind. Any other struct has "".
    api_version: &'static str,
    cells: &'static str,
    node: OnceLock<SchemaNode>,
}

/// The rows of the table, sorted by name.
static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| {
    let split = |line: &'static str| {
        let mut parts = line.splitn(3, '\t');
        Some(Row { name: parts.next()?, api_version: parts.next()?, cells: parts.next()?, node: OnceLock::new() })
    };
    include_str!("../../data/schemas.tsv").lines().filter_map(split).collect()
});

/// The name and the row of each struct that is a kind, sorted by that name.
static KINDS: LazyLock<Vec<(&str, usize)>> = LazyLock::new(|| {
    let rows = ROWS.iter().enumerate().filter(|(_, row)| !row.api_version.is_empty());
    let mut kinds: Vec<_> = rows.filter_map(|(index, row)| Some((row.name.rsplit('.').next()?, index))).collect();
    kinds.shared_sort();
    kinds
});

pub fn kind(api_version: &str, kind: &str) -> Option<&'static SchemaNode> {
    let first = KINDS.partition_point(|(known, _)| *known < kind);
    let mut rows = KINDS.iter().skip(first).take_while(|(known, _)| *known == kind).map(|(_, index)| *index);
    node(rows.find(|&index| ROWS.get(index).is_some_and(|row| row.api_version == api_version))?)
}

pub fn node(index: usize) -> Option<&'static SchemaNode> {
    let row = ROWS.get(index)?;
    Some(row.node.get_or_init(|| {
        let mut cells = row.cells.split('\t');
        let is_atomic = Some(cells.next() == Some("atomic"));
        SchemaNode {
            name: row.name,
            is_atomic,
            fields: Fields::new(cells.filter_map(field).collect()),
            ..SchemaNode::new(Type::Struct)
        }
    }))
}

/// The node for a type as the table writes it, where `[x` is a list of `x` and `{x` is a map of `x`.
pub fn of_type(name: &str) -> SchemaNode {
    let holding = |ty, element| SchemaNode { element: Some(Box::new(of_type(element))), ..SchemaNode::new(ty) };
    SchemaNode::new(match name.split_at_checked(1) {
        Some(("[", element)) => return holding(Type::List, element),
        Some(("{", element)) => return holding(Type::Map, element),
        _ => match name {
            "any" => Type::Any,
            "boolean" => Type::Boolean,
            "bytes" => Type::Bytes,
            "int32" => Type::Int32,
            "int64" => Type::Int64,
            "intOrString" => Type::IntOrString,
            "number" => Type::Number,
            "quantity" => Type::Quantity,
            "string" => Type::String,
            "time" => Type::Time,
            _ => {
                return SchemaNode {
                    row: ROWS.binary_search_by(|row| row.name.cmp(name)).ok(),
                    ..SchemaNode::new(Type::Struct)
                };
            }
        },
    })
}

fn field(cell: &'static str) -> Option<(String, SchemaNode)> {
    let mut words = cell.split(';');
    let (name, mut node) = (words.next()?, of_type(words.next()?));
    for word in words {
        match word.split_once('=').unwrap_or((word, "")) {
            ("*", _) => node.unset = Unset::Omit,
            ("zero", _) => node.unset = Unset::Zero,
            ("null", _) => node.unset = Unset::Null,
            ("required", _) => node.is_required = true,
            ("atomic", _) => node.is_atomic = Some(true),
            ("set" | "granular", _) => node.is_atomic = Some(false),
            ("keys", keys) => node.keys = keys.split(',').map(str::to_owned).collect(),
            ("from", minor) => node.minors.get_or_insert(0..u8::MAX).start = minor.parse().ok()?,
            ("before", minor) => node.minors.get_or_insert(0..u8::MAX).end = minor.parse().ok()?,
            ("default", json) => node.default = serde_json::from_str(json).ok(),
            ("enum", values) => {
                let values = values.split(',').map(Into::into).collect();
                match &mut node.element {
                    Some(element) => element.allowed = values,
                    None => node.allowed = values,
                }
            }
            _ => return None,
        }
    }
    Some((name.to_owned(), node))
}

#[cfg(test)]
mod tests {
    use super::{super::Schema, *};

    #[test]
    fn every_cell_is_understood_and_every_type_is_found() {
        for (index, row) in ROWS.iter().enumerate() {
            let node = node(index).unwrap();
            assert_eq!(node.fields.all().len(), row.cells.matches('\t').count(), "{}", row.name);
            let schemas = crate::profile::Releases::ALL.iter().map(|release| Schema(node, release));
            for (schema, (name, field)) in schemas.flat_map(|schema| schema.fields().map(move |it| (schema, it))) {
                assert!(schema.field(name).is_some(), "{}.{name} is out of order", row.name);
                let inner = std::iter::successors(Some(field), |schema| schema.element()).last().unwrap();
                assert!(inner.ty() != Type::Struct || !inner.name().is_empty(), "{}.{name}", row.name);
            }
        }
    }

    #[test]
    fn every_kind_that_discovery_lists_has_a_schema() {
        for info in crate::Kinds::default().known() {
            assert!(kind(&info.api_version(), &info.kind).is_some(), "{}", info.kind);
        }
    }
}
