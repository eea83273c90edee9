//! Writes a change as the fields of a ClusterPolicy's rule. Kyverno's JSON patches create absent parents by themselves.

use mutalab_model::json;
use mutalab_yaml::to_yaml;
use serde_json::{Value, json};

use super::{
    changes::{Action, Change, Identity, Step},
    patches::escaped,
};
use crate::assist::is_bare_name;

pub fn rule(change: &Change) -> Option<Value> {
    let (mut value, mut pointer) = ("request.object".to_owned(), String::new());
    let (mut lists, mut tests) = (Vec::new(), Vec::new());
    for (step, reached) in change.path.iter().zip(1..) {
        match step {
            Step::Key(key) => {
                value += &access(key);
                pointer = json::child_pointer(&pointer, key);
                tests.extend((reached == change.needed).then(|| format!("({value} || '') != ''")));
            }
            Step::Item(identity) => {
                let depth = lists.len();
                lists.push(format!("{value} || `[]`"));
                value = format!("element{depth}");
                pointer += &format!("/{{{{elementIndex{depth}}}}}");
                tests.push(test(&value, identity));
            }
        }
    }
    let is_item = matches!(change.path.last(), Some(Step::Item(_)));
    let operations = match &change.action {
        Action::Set(new) => operation(if is_item { "replace" } else { "add" }, &pointer, new),
        Action::Remove(_) => to_yaml(&json!([{"op": "remove", "path": pointer}])),
        Action::Add { items, identity, at_front, .. } => {
            tests.push(format!("length(({value} || `[]`)[?{}]) == `0`", test("@", identity.as_ref()?)));
            let place = |index: usize| if *at_front { format!("{pointer}/{index}") } else { format!("{pointer}/-") };
            items.iter().enumerate().map(|(index, item)| operation("add", &place(index), item)).collect()
        }
    };
    let Some(list) = lists.pop() else {
        let mutate = ("mutate".to_owned(), json!({"patchesJson6902": operations}));
        return Some(preconditions(tests).into_iter().chain([mutate]).collect());
    };
    // Only the innermost loop may have preconditions. It runs backwards where a removal would shift the later items.
    let order =
        (is_item && matches!(change.action, Action::Remove(_))).then(|| ("order".to_owned(), "Descending".into()));
    let fields = [("list".to_owned(), list.into())].into_iter().chain(order).chain(preconditions(tests));
    let innermost: Value = fields.chain([("patchesJson6902".to_owned(), operations.into())]).collect();
    let entry = lists.iter().rfold(innermost, |inner, list| json!({"list": list, "foreach": [inner]}));
    Some(json!({"mutate": {"foreach": [entry]}}))
}

fn operation(op: &str, path: &str, value: &Value) -> String {
    let text = value.to_string();
    if !text.contains("{{") {
        return to_yaml(&json!([{"op": op, "path": path, "value": escaped(value.clone())}]));
    }
    // Kyverno drops the backslash of `\{{` before it reads the patch as YAML, so JSON's own escapes are used.
    let text = text.replace("{{", r"\u007b\u007b").replace("$(", r"\u0024(");
    format!("{}  value: {text}\n", to_yaml(&json!([{"op": op, "path": path}])))
}

fn preconditions(tests: Vec<String>) -> Option<(String, Value)> {
    let condition = |test| json!({"key": format!("{{{{ {test} }}}}"), "operator": "Equals", "value": true});
    (!tests.is_empty())
        .then(|| ("preconditions".to_owned(), json!({"all": Value::from_iter(tests.iter().map(condition))})))
}

fn access(key: &str) -> String {
    if is_bare_name(key) { format!(".{key}") } else { format!(".{}", json!(key)) }
}

/// Reading an absent field is an error in Kyverno, except before `||`.
fn test(item: &str, identity: &Identity) -> String {
    let comparison = |(pointer, value): &(String, Value)| {
        let step = |key: String| if key.parse::<usize>().is_ok() { format!("[{key}]") } else { access(&key) };
        let field = format!("({item}{} || '')", json::pointer_keys(pointer).map(step).collect::<String>());
        // Kyverno holds the object's numbers as integers, which never equal a literal's floats.
        if value.is_number() {
            format!("to_string{field} == '{value}'")
        } else {
            format!("{field} == {}", literal(value))
        }
    };
    Vec::from_iter(identity.iter().map(comparison)).join(" && ")
}

fn literal(value: &Value) -> String {
    // These would end the literal, or be taken for a variable or a reference.
    let is_special = |c: char| "'\"`\\{}$".contains(c) || c.is_control();
    let encoded = |c: char| if is_special(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() };
    match value {
        Value::Null | Value::Bool(false) => "''".to_owned(),
        Value::String(text) if text.contains(is_special) => {
            format!("`\"{}\"`", String::from_iter(text.chars().map(encoded)))
        }
        Value::String(text) => format!("'{text}'"),
        _ => format!("`{value}`"),
    }
}
