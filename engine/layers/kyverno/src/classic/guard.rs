//! The fix that adds a precondition, so that a rule does not add its item to a list a second time.

use mutalab_model::{
    json::pointer_keys,
    report::{Edit, Fix},
};
use mutalab_yaml::{self as yaml, Node, Style};
use serde_json::{Value, json};

use super::{mutation::decode_operations, variables::scan};

/// The fields that tell an item from the others in its list, the most telling first.
const IDENTITY_FIELDS: [&str; 5] = ["name", "key", "containerPort", "port", "ip"];

/// The fix for a rule whose JSON patch inserts a list item that a precondition can identify.
pub fn against_repeat(rule: Node<'_>) -> Option<Fix> {
    let patch = rule.at(&["mutate", "patchesJson6902"])?.as_str()?;
    let operations = decode_operations(yaml::load_value(patch).ok()?).ok()?;
    let condition = operations.iter().filter(|it| it.op == "add").find_map(|it| absence_of(&it.value, &it.path))?;
    Some(Fix::new("Add a precondition, so that it adds the item once", [insertion(rule, &condition)?]))
}

/// A condition that holds while the list that `path` inserts into does not have the item.
fn absence_of(item: &Value, path: &str) -> Option<Value> {
    let mut keys: Vec<String> = pointer_keys(path).collect();
    keys.pop().filter(|last| last == "-" || last.parse::<i64>().is_ok())?;
    let segment = |key: &String| match key.parse::<i64>() {
        Ok(index) => format!("[{index}]"),
        Err(_) if key.chars().all(|c| c.is_ascii_alphabetic()) => format!(".{key}"),
        Err(_) => format!(".{}", Value::from(key.as_str())),
    };
    let list: String = keys.iter().map(segment).collect();
    let (identity, field) = match item {
        Value::Object(_) => IDENTITY_FIELDS.iter().find_map(|field| Some((item.get(field)?, format!(".{field}"))))?,
        scalar => (scalar, String::new()),
    };
    let value = format!("{{{{ request.object{list}[]{field} || `[]` }}}}");
    scan::variables(path).is_empty().then(|| json!({"key": identity, "operator": "AnyNotIn", "value": value}))
}

/// The edit that adds `condition` to the rule. The edit only inserts text, so the user's comments stay.
fn insertion(rule: Node<'_>, condition: &Value) -> Option<Edit> {
    let written = rule.get("preconditions");
    let list = written.and_then(|node| if node.value.is_array() { Some(node) } else { node.get("all") });
    if let Some((list, first)) = list.and_then(|list| Some((list, list.items().next()?))) {
        let indent = (first.span().column as usize).saturating_sub(3);
        let next = if list.style() == Style::Flow { ", ".to_owned() } else { format!("\n{:indent$}- ", "") };
        return Some(Edit::in_policy(first.span().start(), format!("{}{next}", yaml::to_inline(condition))));
    }
    let fields = json!({"all": [condition]});
    match written {
        Some(block) if block.value.is_object() => Some(block.set_entry("all", &json!([condition]))),
        None if rule.style() == Style::Block && rule.value.get("preconditions").is_none() => {
            let before = rule.get("mutate")?.key_span().start();
            let indent = " ".repeat(before.column as usize - 1);
            let lines = yaml::to_yaml(&json!({"preconditions": fields}));
            Some(Edit::in_policy(before, lines.lines().map(|line| format!("{line}\n{indent}")).collect::<String>()))
        }
        _ => Some(rule.set_entry("preconditions", &fields)),
    }
}
