//! Notices Flux's `${VAR}` in a policy, where no other program is likely to expand it.

use std::collections::HashSet;

use mutalab_model::report::{Diagnostics, Fix};
use mutalab_yaml::{Node, Text};

/// Other programs expand `${NAME}` in the values of these keys, or only people read them.
const FOREIGN_KEYS: [&str; 7] =
    ["data", "stringData", "validate", "validations", "message", "messageExpression", "rego"];
/// A key with one of these words in its name, such as an annotation's, holds code.
const CODE_WORDS: [&str; 3] = ["command", "script", "snippet"];
const PROCESS_KEYS: [&str; 3] = ["command", "args", "env"];
const SHELL_WORDS: [&str; 9] = ["sh", "bash", "ash", "dash", "zsh", "-c", "echo", "exec", "envsubst"];
/// A container's environment commonly has these variables, and others that begin with one of them and `_`.
const AMBIENT: [&str; 8] = ["HOME", "HOST", "HOSTNAME", "NODE", "PATH", "POD", "PWD", "USER"];

/// Who gets a string once the policy has written it. A later variant is likelier to expand `${NAME}`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reader {
    Cluster,
    /// A container's program, which may expand the variables of its own environment.
    Process,
    Other,
}

pub fn warn(policy: Node<'_>, diagnostics: &mut Diagnostics) {
    let switch = policy.at(&["metadata", "annotations", "kustomize.toolkit.fluxcd.io/substitute"]);
    if let Some(spec) = policy.get("spec").filter(|_| switch.is_none_or(|it| it.value != "disabled")) {
        let mut defined = HashSet::new();
        collect_defined(spec, &mut defined);
        visit(spec, Reader::Cluster, &defined, diagnostics);
    }
}

/// Collects the environment variables that the policy itself gives a value.
fn collect_defined<'a>(node: Node<'a>, defined: &mut HashSet<&'a str>) {
    if node.get("valueFrom").or(node.get("value")).is_some_and(|value| !value.written().contains("${")) {
        defined.insert(node.str("name"));
    }
    node.children().for_each(|child| collect_defined(child, defined));
}

fn visit(node: Node<'_>, outer: Reader, defined: &HashSet<&str>, diagnostics: &mut Diagnostics) {
    let mut command_line = node.items().chain(node.list("command")).chain([node]).filter_map(Node::as_str);
    let reader = outer.max(reader_of(node.str("location"))).max(reader_of(node.str("path")));
    if reader == Reader::Other || command_line.any(has_shell) {
        return;
    }
    if let Some(text) = node.as_str().filter(|text| text.contains("${")).and_then(|_| node.text()) {
        check(&text, reader, defined, diagnostics);
    }
    node.items().for_each(|item| visit(item, reader, defined, diagnostics));
    for (key, child) in node.entries() {
        let is_script = child.as_str().is_some_and(|text| text.trim_end().contains('\n'))
            && !matches!(key, "patchesJson6902" | "expression");
        if PROCESS_KEYS.contains(&key) {
            visit(child, Reader::Process, defined, diagnostics);
        } else if !is_script && !FOREIGN_KEYS.contains(&key) && !has_word(key, &CODE_WORDS) {
            visit(child, reader, defined, diagnostics);
        }
    }
}

fn has_word(text: &str, words: &[&str]) -> bool {
    text.split(|c: char| !c.is_ascii_alphabetic()).any(|word| words.contains(&word))
}

fn has_shell(text: &str) -> bool {
    let mut words = text.split(|c: char| c.is_whitespace() || "\"',[]".contains(c));
    words.any(|word| word.rsplit('/').next().is_some_and(|program| SHELL_WORDS.contains(&program)))
}

/// The reader of the fields that a path or an expression names.
fn reader_of(text: &str) -> Reader {
    if has_word(text, &FOREIGN_KEYS) || has_word(text, &CODE_WORDS) {
        Reader::Other
    } else if has_word(text, &PROCESS_KEYS) {
        Reader::Process
    } else {
        Reader::Cluster
    }
}

/// Warns of the first variable in a string that is likely to be Flux's.
fn check(text: &Text, outer: Reader, defined: &HashSet<&str>, diagnostics: &mut Diagnostics) -> Option<()> {
    /// Each variable is judged by all the text before it, so only this many are.
    const MOST: usize = 8;
    for (start, _) in text.as_str().match_indices("${").take(MOST) {
        let (before, rest) = text.as_str().split_at(start);
        let (inside, _) = rest.strip_prefix("${")?.split_once('}')?;
        let bytes = start..start + inside.len() + "${}".len();
        let (name, default) =
            inside.split_once(":=").or(inside.split_once(":-")).map_or((inside, None), |(name, it)| (name, Some(it)));
        let is_escaped = before.ends_with('$');
        let is_foreign = match outer.max(reader_of(before)) {
            Reader::Cluster => false,
            // The kubelet turns `$$` into `$`, and `:-` is how programs write a default, where Flux's manual has `:=`.
            Reader::Process => {
                let is_ambient = name.split('_').next().is_some_and(|start| AMBIENT.contains(&start));
                is_escaped || inside.contains(":-") || is_ambient || defined.contains(name)
            }
            Reader::Other => true,
        };
        if is_foreign || name.is_empty() || !name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_') {
            continue;
        }
        if is_escaped {
            let dollar = start - 1..start;
            let message =
                format!("`$${{{inside}}}` is Flux's escape for `${{{inside}}}`, and only Flux removes the first `$`");
            diagnostics
                .warn(text.span_of(dollar.start..bytes.end), message)
                .offer(Fix::new("Remove Flux's escape", [text.replace(dollar, "")]));
            break;
        }
        if !text.as_str().contains("regex_replace") && !name.starts_with(|it: char| it.is_ascii_digit()) {
            let message = format!(
                "`${{{inside}}}` is taken as it stands; if it is Flux's variable, paste the policy as Flux applies it"
            );
            diagnostics.warn(text.span_of(bytes.clone()), message);
            if let Some(default) = default {
                diagnostics.offer(Fix::new(format!("Use the default of `{name}`"), [text.replace(bytes, default)]));
            }
            break;
        }
    }
    Some(())
}
