//! Completes YAML keys and their values, from the shapes of policies and the schemas of objects.

use mutalab_dialect::envelope;
use mutalab_inputs::{MOCKS_SHAPE, REQUEST_SHAPE, SETUP_SHAPE, World};
use mutalab_kube::{
    schema::{Schema, Type},
    split_api_version,
};
use mutalab_model::report::Input;
use mutalab_yaml::shape::Shape;

use super::{
    Completion,
    CompletionKind::{Field, Value},
    cursor::{Cursor, trailing},
};
use crate::dialects::DIALECTS;

/// Returns the word that is being typed, and what may take its place.
pub fn complete<'a>(cursor: &Cursor<'a>, input: Input, world: &World) -> (&'a str, Vec<Completion>) {
    let word = trailing(cursor.typed, |c| c.is_alphanumeric() || "_-./".contains(c));
    let key = cursor.entry().map(|(key, _)| key);
    let path: Vec<&str> = cursor.parents.iter().copied().chain(key).collect();
    let by_shape = |shape, path| from_shape(shape, path, key.is_some());
    let by_schema = |schema, path| from_schema(schema, path, key.is_some());
    let (api_version, kind) = (cursor.header("apiVersion"), cursor.header("kind"));

    let items = match (input, path.as_slice()) {
        (Input::Request, path) => by_shape(&REQUEST_SHAPE, path),
        (Input::Mocks, path) => by_shape(&MOCKS_SHAPE, path),
        (Input::Setup, path) => by_shape(&SETUP_SHAPE, path),
        (Input::Policies | Input::Compare, ["kind"]) => {
            let kinds = envelope::POLICY_KINDS
                .iter()
                .flat_map(|(group, kinds)| kinds.iter().map(move |kind| Completion::new(Value, *kind, *group)));
            Some(kinds.collect())
        }
        (Input::Policies | Input::Compare, ["spec", path @ ..]) => {
            match path.iter().position(|key| *key == "patchStrategicMerge") {
                Some(patch) => {
                    let resource = world.requests.first().and_then(|request| world.cluster.schemas.of(&request.object));
                    by_schema(resource, path.get(patch + 1..).unwrap_or_default())
                }
                None => DIALECTS
                    .iter()
                    .filter(|dialect| (dialect.claims)(split_api_version(api_version).0, kind))
                    .find_map(|dialect| (dialect.spec_shape)(api_version, kind))
                    .and_then(|shape| by_shape(shape, path)),
            }
        }
        (_, ["kind"]) => Some(
            world.cluster.kinds.known().map(|known| Completion::new(Value, &known.kind, known.api_version())).collect(),
        ),
        (Input::Policies | Input::Compare, path) => by_shape(&envelope::ENVELOPE, path),
        (_, path) => by_schema(world.cluster.schemas.find(api_version, kind), path)
            .or_else(|| by_shape(&envelope::ENVELOPE, path)),
    };
    (word, items.unwrap_or_default())
}

fn from_shape(root: &'static Shape, path: &[&str], is_value: bool) -> Option<Vec<Completion>> {
    fn item_of(shape: &Shape) -> &Shape {
        if let Shape::List(item) = shape { item } else { shape }
    }
    let shape = path.iter().try_fold(root, |shape, key| match item_of(shape) {
        Shape::Struct(fields) => fields.iter().find(|field| field.name == *key).map(|field| field.shape),
        Shape::Map(value) => Some(*value),
        _ => None,
    })?;
    Some(match item_of(shape) {
        Shape::OneOf(words) => words.iter().map(|word| Completion::new(Value, *word, "")).collect(),
        Shape::Bool => booleans(),
        Shape::BoolOr(word) => [Completion::new(Value, *word, "")].into_iter().chain(booleans()).collect(),
        Shape::Struct(fields) if !is_value => fields
            .iter()
            .map(|field| Completion::new(Field, field.name, detail(field.shape.describe(), field.required)))
            .collect(),
        _ => return None,
    })
}

fn from_schema(root: Option<Schema<'_>>, path: &[&str], is_value: bool) -> Option<Vec<Completion>> {
    let schema = descend(root?, path.iter().map(|key| key.trim_start_matches(['+', '<', '(']).trim_end_matches(')')))?;
    Some(match schema.ty() {
        Type::Boolean => booleans(),
        Type::Struct if !is_value => schema
            .fields()
            .map(|(name, field)| Completion::new(Field, name, detail(describe(field), field.is_required())))
            .collect(),
        _ => schema.allowed().iter().filter_map(|word| Some(Completion::new(Value, word.as_str()?, ""))).collect(),
    })
}

/// Follows keys, and passes through lists to their items.
pub fn descend<'s, 'k>(root: Schema<'s>, mut keys: impl Iterator<Item = &'k str>) -> Option<Schema<'s>> {
    keys.try_fold(root, |schema, key| {
        schema.child(key).and_then(|child| if child.ty() == Type::List { child.element() } else { Some(child) })
    })
}

pub fn describe(schema: Schema<'_>) -> &'static str {
    match schema.ty() {
        Type::Any => "a value",
        Type::Boolean => "true or false",
        Type::Int32 | Type::Int64 | Type::Number => "a number",
        Type::IntOrString => "a number or a string",
        Type::Quantity => "a quantity",
        Type::List => "a list",
        Type::Map | Type::Struct => "a map",
        Type::String | Type::Bytes | Type::Time => "a string",
    }
}

fn detail(description: &str, is_required: bool) -> String {
    format!("{description}{}", if is_required { ", required" } else { "" })
}

fn booleans() -> Vec<Completion> {
    ["true", "false"].map(|word| Completion::new(Value, word, "")).into()
}
