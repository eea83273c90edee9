//! The fix that turns a strategic merge into a `foreach`, so that each item of a list decides its own `+(key)`.

use mutalab_model::report::Fix;
use mutalab_yaml::Node;
use serde_json::{Map, Value, json};

use crate::classic::anchors::Anchor;

/// `None` unless all that the patch does is to select every item of one list.
pub fn as_foreach(patch: Node<'_>) -> Option<Fix> {
    let (mut path, mut part) = (Vec::new(), patch.value);
    while let Some(map) = part.as_object() {
        let is_plain = |key: &str| key.chars().all(|it| it.is_ascii_alphabetic());
        let (key, inner) = map.iter().next().filter(|(key, _)| map.len() == 1 && is_plain(key))?;
        path.push(key.as_str());
        part = inner;
    }
    let [Value::Object(item)] = part.as_array()?.as_slice() else { return None };
    item.get("(name)").filter(|pattern| *pattern == "*" || *pattern == "?*")?;
    let item: Map<String, Value> = item.iter().map(|(key, value)| for_element(key, value)).collect::<Option<_>>()?;
    let merge = path.iter().rev().fold(json!([item]), |inner, key| json!({*key: inner}));
    let entry = json!({"list": format!("request.object.{}", path.join(".")), "patchStrategicMerge": merge});
    Some(Fix::new("Decide for each item, with `foreach`", [patch.replace_entry_with_block("foreach", &json!([entry]))]))
}

/// An anchor on the name makes nested additions wait for their own item. Kyverno settles an addition that stands
/// beside that anchor before it tests the name, so such an addition becomes a default instead.
fn for_element(key: &str, value: &Value) -> Option<(String, Value)> {
    Some(match Anchor::parse(key) {
        (Anchor::Condition, "name") => (key.to_owned(), "{{ element.name }}".into()),
        (Anchor::Add, name) => {
            let default = value.as_str().filter(|text| !text.contains(['\'', '\\', '{', '}']))?;
            (name.to_owned(), format!("{{{{ element.{name} || '{default}' }}}}").into())
        }
        _ => (key.to_owned(), value.clone()),
    })
}
