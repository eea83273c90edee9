//! Completes the fields inside `Object{…}` and `JSONPatch{…}`, and a JSON patch's `path`, from the first resource's schema.

use mutalab_inputs::World;
use mutalab_kube::schema::{Schema, Type};
use mutalab_model::json;
use serde_json::{Value, json};

use super::{
    Completion,
    CompletionKind::{Field, Path},
    cursor::{Cursor, trailing},
    field,
};
use crate::assist::is_name_char;

const PATCH_FIELDS: [(&str, &str); 4] = [
    ("op", "add, remove, replace, move, copy or test"),
    ("path", "a string"),
    ("value", "a value"),
    ("from", "a string"),
];

/// Returns the word that is being typed and what may take its place, or `None` anywhere else.
pub fn complete<'a>(cursor: &Cursor<'a>, world: &World) -> Option<(&'a str, Vec<Completion>)> {
    let pod = json!({"apiVersion": "v1", "kind": "Pod"});
    let object = world.requests.first().map_or(&pod, |request| &request.object);
    let schema = world.cluster.schemas.of(object);
    pointer(cursor, object, schema).or_else(|| initialiser(cursor, schema))
}

fn pointer<'a>(cursor: &Cursor<'a>, object: &Value, schema: Option<Schema<'_>>) -> Option<(&'a str, Vec<Completion>)> {
    let (key, value) = cursor.above.rsplit_once(':')?;
    let is_pointer = ["path", "from"].contains(&trailing(key.trim_end_matches(['"', '\'']), is_name_char));
    let is_in_patch = cursor.parents.iter().any(|key| ["expression", "patchesJson6902"].contains(key))
        || cursor.typed.contains("JSONPatch{");
    let (head, word) = value.rsplit_once('/').filter(|_| is_pointer && is_in_patch)?;
    let parent = &with_first_items(head.trim_start()).filter(|parent| is_path(parent) && is_path(word))?;
    let (present, schema) = (object.pointer(parent), schema.and_then(|schema| schema.at(parent)));
    let mut items = Vec::new();
    if schema.map_or(present.is_some_and(Value::is_array), |schema| schema.ty() == Type::List) {
        items.push(Completion::new(Path, "-", "the end of the list"));
    }
    for (index, item) in present.and_then(Value::as_array).into_iter().flatten().enumerate() {
        items.push(Completion::new(Path, index.to_string(), json::preview(item.get("name").unwrap_or(item))));
    }
    for (key, value) in present.and_then(Value::as_object).into_iter().flatten() {
        items.push(Completion::new(Path, json::child_pointer("", key).trim_start_matches('/'), json::describe(value)));
    }
    let declared = schema.into_iter().flat_map(Schema::fields);
    items.extend(declared.map(|(name, it)| Completion::new(Path, name, format!("{}, not set", field::describe(it)))));
    Some((word, items))
}

fn is_path(text: &str) -> bool {
    text.chars().all(|c| is_name_char(c) || "/~.-".contains(c))
}

/// The path that a half-typed value spells, with 0 for each computed part: `" + string(i) + "` or `{{elementIndex}}`.
fn with_first_items(value: &str) -> Option<String> {
    let mut rest = value.trim_start_matches(['"', '\'']);
    let mut path = String::new();
    while let Some(start) = rest.find(['"', '\'', '{']) {
        let (written, computed) = rest.split_at(start);
        let (inside, after) = computed.get(1..)?.split_once(['"', '\'', '}'])?;
        let index = match inside.trim() {
            "+" => "",
            inside if inside.starts_with(['+', '{']) => "0",
            _ => return None,
        };
        path.extend([written, index]);
        rest = after.trim_start_matches('}');
    }
    Some(path + rest)
}

/// Where a field's name is due, lists the fields. Where a value is due, gives the initialiser of that field's type.
fn initialiser<'a>(cursor: &Cursor<'a>, root: Option<Schema<'_>>) -> Option<(&'a str, Vec<Completion>)> {
    let word = trailing(cursor.typed, is_name_char);
    let (_, expression) = cursor.above.strip_suffix(word)?.rsplit_once("expression:")?;
    if let Some(path) = type_path(expression.strip_suffix('.').unwrap_or_default()) {
        let structs = field::descend(root?, path.into_iter())?.fields().filter(|(_, it)| holds_struct(*it));
        return Some((word, structs.map(|(name, it)| Completion::new(Field, name, field::describe(it))).collect()));
    }
    let before = expression.trim_end().trim_end_matches('?').trim_end();
    let opening = innermost_opening(before).filter(|_| before.ends_with(['{', ',']))?;
    if opening.ends_with("JSONPatch{") {
        return Some((word, PATCH_FIELDS.map(|(name, detail)| Completion::new(Field, name, detail)).into()));
    }
    let path = type_path(opening.strip_suffix('{')?)?;
    let fields = field::descend(root?, path.iter().copied())?.fields().map(|(name, it)| {
        let own_type = ["Object"].iter().chain(&path).chain([&name]).copied().collect::<Vec<_>>().join(".");
        let detail = match it.ty() {
            Type::Struct => format!("{own_type}{{…}}"),
            Type::List if holds_struct(it) => format!("[{own_type}{{…}}]"),
            _ => field::describe(it).to_owned(),
        };
        Completion::new(Field, name, detail)
    });
    Some((word, fields.collect()))
}

fn holds_struct(schema: Schema<'_>) -> bool {
    schema.element().filter(|_| schema.ty() == Type::List).unwrap_or(schema).ty() == Type::Struct
}

/// The fields in the type name that the text ends with: `Object.spec.containers` gives `spec` and `containers`.
fn type_path(text: &str) -> Option<Vec<&str>> {
    let mut names = trailing(text.trim_end(), |c| is_name_char(c) || c == '.').split('.');
    (names.next()? == "Object").then(|| names.collect())
}

/// The text up to and with the last bracket that is still open.
fn innermost_opening(text: &str) -> Option<&str> {
    let mut depth = 0_usize;
    let (at, _) = text.char_indices().rev().find(|(_, c)| {
        let is_open = matches!(c, '{' | '[' | '(') && depth == 0;
        match c {
            '}' | ']' | ')' => depth += 1,
            '{' | '[' | '(' => depth = depth.saturating_sub(1),
            _ => {}
        }
        is_open
    })?;
    text.get(..=at)
}
