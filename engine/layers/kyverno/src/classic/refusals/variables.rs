//! Follows `pkg/validation/policy/validate.go` and `pkg/validation/policy/background.go` of Kyverno 1.19.0.
//!
//! These checks find the variables that Kyverno refuses when a policy is applied. Kyverno substitutes each rule once,
//! with null for every variable that it allows.

use mutalab_jmespath as jmespath;
use mutalab_model::{
    report::{Diagnostics, Edit, Fix},
    span::Span,
};
use mutalab_yaml::{Node, Text, shape::nearest, to_inline};
use serde_json::Value;

use super::PolicyContext;
use crate::classic::{
    autogen::{self, Shift},
    ending::RuleError,
    variables::{Interpolation, Location, Query, Resolver, Template, scan},
};

const USER_VARIABLES: [&str; 5] =
    ["serviceAccountName", "serviceAccountNamespace", "request.userInfo", "request.roles", "request.clusterRoles"];

/// A resolver that allows a variable by the words in the variable's text, as Kyverno does.
struct DryRun<'a> {
    entries: Vec<Node<'a>>,
    is_background: bool,
    has_target: bool,
}

impl Resolver for DryRun<'_> {
    fn resolve(&mut self, query: &Query, span: Span) -> Result<Value, RuleError> {
        let text = &query.text;
        match &query.parsed {
            _ if is_helm_escape(text) && !self.allows(&text.replace('"', "")) => Err(RuleError::new(
                span,
                "Kyverno takes the outer braces for a variable too, and does not allow one that only quotes another",
            )),
            Err(error @ jmespath::Error::Limit(_)) => Err(RuleError::limit(span, error.to_string())),
            Err(error) => Err(RuleError::new(span, format!("`{text}` does not parse: {error}"))),
            Ok(_) if self.allows(&text.replace('"', "")) => Ok(Value::Null),
            Ok(_) => Err(RuleError::new(span, self.explain(text))),
        }
    }

    fn own_root(&self) -> &'static str {
        "request.object"
    }

    fn crash(&mut self, _: RuleError) {}
}

impl DryRun<'_> {
    fn allows(&self, text: &str) -> bool {
        let words: &[&str] = match (self.is_background, self.has_target) {
            (false, false) => &["request", "image", "serviceAccountName"],
            (true, false) => &["request.", "images", "image."],
            (false, true) => &["request.", "images", "image.", "target.", "serviceAccountName"],
            (true, true) => &["request.", "images", "image.", "target."],
        };
        let calls_function = text
            .as_bytes()
            .windows(3)
            .any(|it| matches!(it, [b'a'..=b'z' | b'0'..=b'9' | b'_', b'(', next] if !b"{}".contains(next)));
        let names_entry = |entry: &Node<'_>| match text.strip_prefix(entry.str("name")) {
            Some(rest) if entry.get("configMap").is_some() => {
                let mut parts = rest.split('.');
                parts.next() == Some("") && matches!(parts.next(), Some("data" | "metadata"))
            }
            rest => rest.is_some(),
        };
        words.iter().chain(&["element", "@"]).any(|word| text.contains(word))
            || calls_function
            || self.entries.iter().any(names_entry)
    }

    fn explain(&self, text: &str) -> String {
        let root = text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
        let entries = || self.entries.iter().map(|entry| entry.str("name"));
        let advice = match (root, nearest(root, entries().chain(["request", "images", "element"]))) {
            ("target", _) => "`target.` is known only in a patch, and in a target's own context and preconditions".to_owned(),
            ("serviceAccountName" | "serviceAccountNamespace", _) => "it needs `background: false`".to_owned(),
            _ if entries().any(|name| name == root) => format!("a ConfigMap is read as `{root}.data.…` or `{root}.metadata.…`"),
            (_, Some(meant)) if meant != root => format!("did you mean `{meant}`?"),
            _ => "it must begin with a context entry's name, or use a built-in variable or a function; `\\{{` keeps the text".to_owned(),
        };
        format!("Kyverno does not allow the variable `{text}`: {advice}")
    }

    fn check(&mut self, rule: Node<'_>, part: Node<'_>, path: &[&str], diagnostics: &mut Diagnostics) {
        for text in interpolations(rule, part, path) {
            match text.render(self) {
                Ok(_) => {}
                Err(error) if error.is_limit => _ = diagnostics.limit(error.span, error.message),
                Err(error) if text.has_dangling_reference() => {
                    let mut edits = Vec::new();
                    each_text(part, "", &mut |it| {
                        edits.extend(escapes(it).into_iter().filter(|_| it.span() == text.span))
                    });
                    diagnostics.invalid(error.span, error.message);
                    if !edits.is_empty() {
                        diagnostics.offer(Fix::new("Keep the text, with `\\$(`", edits));
                    }
                }
                Err(error) => _ = diagnostics.invalid(error.span, error.message),
            }
        }
    }
}

/// The edits that escape each `$(NAME)` of a string, as the kubelet's variables need. A path is meant as a reference.
fn escapes(text: &Text) -> Vec<Edit> {
    let written = text.as_str();
    let is_name = |&start: &usize| {
        let (before, after) = written.split_at(start);
        !before.ends_with('\\') && !after.trim_start_matches(['$', '(']).starts_with(['.', '/'])
    };
    let starts: Vec<usize> = written.match_indices("$(").map(|(start, _)| start).filter(is_name).collect();
    if written.contains('\n') || starts.is_empty() {
        return starts.into_iter().map(|start| Edit::in_policy(text.span_of(start..start + 1), "\\$")).collect();
    }
    // A string on one line may be in double quotes, where a backslash means more, so it is written anew.
    let mut escaped = written.to_owned();
    starts.into_iter().rev().for_each(|start| escaped.insert(start, '\\'));
    vec![Edit::in_policy(text.span(), to_inline(&escaped.into()))]
}

/// Whether this is what is left of ``{{`{{ x }}`}}`` once the inner variable has become null.
fn is_helm_escape(text: &str) -> bool {
    let literal = text.trim_matches([' ', '-']).trim_start_matches("printf ").trim_start_matches("print ");
    ['`', '"'].iter().any(|&quote| literal.starts_with(quote) && literal.ends_with(quote)) && literal.contains("null")
}

fn interpolations(root: Node<'_>, part: Node<'_>, path: &[&str]) -> Vec<Interpolation> {
    let mut location =
        Location { root: root.value, path: path.iter().map(|key| (*key).to_owned()).collect(), shift: Shift::None };
    let mut found = Vec::new();
    Template::compile(part, &mut location).into_interpolations(&mut found);
    found
}

/// Visits every string and key, except those below `skipped_key`.
fn each_text(node: Node<'_>, skipped_key: &str, visit: &mut dyn FnMut(&Text)) {
    [node.key_text(), node.text()].iter().flatten().for_each(&mut *visit);
    let values = node.entries().filter(|(key, _)| *key != skipped_key).map(|(_, child)| child);
    node.items().chain(values).for_each(|child| each_text(child, skipped_key, visit));
}

/// Visits the innermost variables, with their expressions.
fn each_variable(node: Node<'_>, skipped_key: &str, visit: &mut dyn FnMut(&str, Span)) {
    each_text(node, skipped_key, &mut |text| {
        for range in scan::variables(text.as_str()) {
            visit(&scan::expression(text.as_str().get(range.clone()).unwrap_or_default()).0, text.span_of(range));
        }
    });
}

pub fn check(document: Node<'_>, spec: Node<'_>, policy: PolicyContext<'_>, diagnostics: &mut Diagnostics) {
    let mutations = || spec.list("rules").filter_map(|rule| rule.get("mutate"));
    let mut user_variables = Vec::new();
    if policy.is_background && !mutations().any(|mutate| mutate.get("targets").is_some()) {
        let parts = document.get("metadata").into_iter().chain([spec]);
        parts.for_each(|part| {
            each_variable(part, "kubectl.kubernetes.io/last-applied-configuration", &mut |text, span| {
                user_variables
                    .extend(USER_VARIABLES.iter().find(|name| scan::mentions(text, name)).map(|name| (name, span)));
            })
        });
    }
    for (name, span) in &user_variables {
        let fix = Fix::new("Set `background: false`", [spec.set_entry("background", &false.into())]);
        diagnostics
            .invalid(*span, format!("`{name}` needs `background: false`, since a background scan has no user"))
            .offer(fix);
    }
    // A rule that runs when the policy is updated has no user, just as a background scan has none.
    let on_update =
        |mutate: Node<'_>| mutate.bool("mutateExistingOnPolicyUpdate").or(spec.bool("mutateExistingOnPolicyUpdate"));
    let is_background =
        user_variables.is_empty() && (policy.is_background || mutations().any(|it| on_update(it) == Some(true)));
    let controllers = autogen::controllers(document).unwrap_or_default();
    for rule in spec.list("rules") {
        for block in ["match", "exclude"].into_iter().filter_map(|key| rule.get(key)) {
            each_variable(block, "", &mut |_, span| {
                _ = diagnostics.invalid(span, "`match` and `exclude` may hold no variables")
            });
        }
        let Some(action) = super::action_block(rule) else { continue };
        let is_sound = diagnostics.accept(|diagnostics| check_rule(rule, action, is_background, diagnostics)).is_some();
        if is_sound && autogen::applies_to(rule.value, &controllers) {
            for error in errors_once_generated(rule, action, is_background) {
                diagnostics.invalid(error.span, error.message).offer(autogen::turning_off(document));
            }
        }
    }
}

fn check_rule(rule: Node<'_>, action: Node<'_>, is_background: bool, diagnostics: &mut Diagnostics) {
    let has_targets = action.get("targets").is_some();
    let mut before_targets = DryRun { entries: rule.list("context").collect(), is_background, has_target: false };
    // Kyverno does not know the context entries of a nested `foreach` here.
    let owners = std::iter::once(rule).chain(action.list("foreach")).chain(action.list("targets"));
    let mut whole =
        DryRun { entries: owners.flat_map(|it| it.list("context")).collect(), is_background, has_target: has_targets };
    for (key, part) in rule.entries().filter(|(key, _)| !matches!(*key, "match" | "exclude")) {
        let is_early = has_targets && matches!(key, "context" | "preconditions");
        if is_early { &mut before_targets } else { &mut whole }.check(rule, part, &[key], diagnostics);
    }
    for target in action.list("targets") {
        for part in ["apiVersion", "kind", "namespace", "name"].into_iter().filter_map(|key| target.get(key)) {
            before_targets.check(part, part, &[], diagnostics);
        }
    }
}

/// The errors that appear only in the generated rules, which Kyverno checks too. A generated rule has no targets, and
/// its patch stands deeper.
fn errors_once_generated(rule: Node<'_>, mutate: Node<'_>, is_background: bool) -> Vec<RuleError> {
    let mut errors = Vec::new();
    each_text(rule, "", &mut |text| {
        if text.as_str().replace("\\$(", "").contains("$(/mutate/patchStrategicMerge/") {
            errors
                .push(RuleError::new(text.span(), "autogen moves the patch, so a reference into it must be relative"));
        }
    });
    if mutate.get("targets").is_some() {
        let owners = || std::iter::once(mutate).chain(mutate.list("foreach"));
        let entries = rule.list("context").chain(owners().flat_map(|it| it.list("context"))).collect();
        let mut dry_run = DryRun { entries, is_background, has_target: false };
        let kept = ["list", "context", "preconditions", "patchStrategicMerge"];
        for part in owners().flat_map(|owner| kept.into_iter().filter_map(move |key| owner.get(key))) {
            each_variable(part, "", &mut |text, span| {
                let message =
                    format!("autogen copies this Pod rule without its targets, and `{text}` is unknown there");
                errors.extend(dry_run.resolve(&Query::new(text), span).err().map(|_| RuleError::new(span, message)));
            });
        }
    }
    errors
}

pub fn check_elements(rule: Node<'_>, diagnostics: &mut Diagnostics) {
    each_variable(rule, "foreach", &mut |text, span| {
        if text.starts_with("element") {
            diagnostics.invalid(span, format!("`{text}` begins with `element`, which is known only inside `foreach`"));
        }
    });
}
