//! Wraps a piece of a policy in a whole policy. The piece is only indented, so its comments stay.

use mutalab_hcl as hcl;
use mutalab_inputs::World;
use mutalab_kube::KindInfo;
use mutalab_model::{
    json::Lookup,
    report::{Edit, Fix, Input, Offer, OfferKind},
    scenario::Operation,
};
use mutalab_yaml::{Node, Style, load_value, to_inline, to_yaml_with_comments};
use serde_json::Value;

use super::{comments_of, load_cleanly, unfinished};

/// A longer text is unlikely to be a fragment, and reading it at each possible indentation would be slow.
const LONGEST: usize = 256 << 10;

/// Each entry has the text that reveals a patch type in an expression, the type's name, and its key in a mutation.
const PATCH_TYPES: [(&str, &str, &str); 2] =
    [("JSONPatch{", "JSONPatch", "jsonPatch"), ("Object{", "ApplyConfiguration", "applyConfiguration")];

/// Autogen's copy of a Pod policy denies a Deployment if it has `Object.metadata`, or a JSON patch of the Pod's `spec`.
const NO_AUTOGEN: &str = "autogen:\n  podControllers:\n    controllers: [] # Mutate Pods, not their controllers.\n";

pub fn offer(text: &str, world: &World) -> Option<Offer> {
    if text.len() > LONGEST {
        return None;
    }
    if hcl::is_terraform(text) {
        return unfinished::rule_offer(text, world);
    }
    let wrapping = || {
        let (what, fixes) = wrappings(text, world, "Wrap it in")?;
        Some(Offer { kind: OfferKind::Fragment, message: format!("This is {what}, not a whole policy."), fixes })
    };
    unfinished::terraform_offer(text, world).or_else(wrapping).or_else(|| unfinished::rule_offer(text, world))
}

/// What the fragment is, and a fix for each policy that it can become. Each label begins with `verb`.
pub fn wrappings(text: &str, world: &World, verb: &str) -> Option<(&'static str, Vec<Fix>)> {
    let (text, value) = read(text).filter(|(_, value)| value.get("apiVersion").is_none())?;
    let kind = world
        .requests
        .first()
        .map_or_else(|| world.cluster.kinds.describe("v1", "Pod"), |request| request.resource.clone());
    let wrapper = Wrapper { kind, operation: world.settings.operation };
    let (what, policies) = wrapper.wrap(&text, &value)?;
    let fix = |(kind, text): (&str, String)| {
        let text = unfinished::completed(&text, world).unwrap_or(text);
        Fix::new(format!("{verb} {kind}"), [Edit::Rewrite { input: Input::Policies, text }])
    };
    Some((what, policies.into_iter().map(fix).collect()))
}

/// Moves the text to the left margin, and parses it. A selection often begins after its first line's indentation, so
/// each width of lost indentation is tried.
fn read(text: &str) -> Option<(String, Value)> {
    let text = text.trim_start_matches(['\u{feff}', '\r', '\n']);
    let is_expression = PATCH_TYPES.iter().any(|(mark, ..)| text.contains(mark))
        && !["expression:", "expression\":"].iter().any(|key| text.contains(key));
    let wrapped = is_expression.then(|| under("expression: |", 0, &dedented(text)));
    let shifted = (0..=16).map(|lost| dedented(&format!("{:lost$}{text}", "")));
    wrapped.into_iter().chain(shifted).find_map(|text| match load_cleanly(&text)?.as_slice() {
        [only] => Some((text, only.value.clone())),
        _ => None,
    })
}

fn dedented(text: &str) -> String {
    let content =
        text.lines().filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#') && *line != "---");
    let margin = content.map(|line| line.len() - line.trim_start_matches(' ').len()).min().unwrap_or(0);
    let lines = text.trim_end().lines().filter(|line| *line != "---");
    lines.flat_map(|line| [line.strip_prefix(&" ".repeat(margin)).unwrap_or(line), "\n"]).collect()
}

/// Cuts one part out of the text, and keeps all the text's comments. `opening` is the key or dash that leads to the
/// part. The user's own lines are kept if they still parse to the same value; a part in flow style is written anew.
fn unwrapped(text: &str, opening: &str, part: fn(Node<'_>) -> Option<Node<'_>>) -> Option<String> {
    let documents = load_cleanly(text)?;
    let part = part(documents.first()?.root())?;
    let blanked = |line: &str| match line.strip_prefix(opening) {
        Some(rest) if rest.trim().is_empty() => String::new(),
        Some(rest) => format!("{:width$}{rest}", "", width = opening.len()),
        None => line.to_owned(),
    };
    let own = dedented(&text.split_inclusive('\n').map(blanked).collect::<String>());
    let is_same = load_value(&own).as_ref() == Ok(part.value) && part.style() == Style::Block;
    Some(if is_same { own } else { to_yaml_with_comments(&[(part.value, part)], &comments_of(text, &documents)) })
}

fn indented(text: &str) -> String {
    text.lines().map(|line| if line.is_empty() { "\n".to_owned() } else { format!("  {line}\n") }).collect()
}

/// Nests `text` below `key`, and indents both by `levels`.
fn under(key: &str, levels: usize, text: &str) -> String {
    (0..levels).fold(format!("{key}\n{}", indented(text)), |text, _| indented(&text))
}

fn as_item(text: &str) -> String {
    format!("- {}", indented(text).trim_start())
}

struct Wrapper {
    /// What the new policy matches.
    kind: KindInfo,
    operation: Operation,
}

type Wrapped = (&'static str, Vec<(&'static str, String)>);

impl Wrapper {
    /// What the fragment is, and the policies that it can become.
    fn wrap(&self, text: &str, value: &Value) -> Option<Wrapped> {
        let item = value.get(0).unwrap_or(value);
        let has = |keys: &[&str]| keys.iter().any(|key| item.get(key).is_some());
        // A `foreach` entry may have a `context` too.
        let is_rule = has(&["mutate", "context"]) && !has(&["list"]);
        let as_list = || if value.is_array() { text.to_owned() } else { as_item(text) };
        Some(if let Some(spec) = value.get("spec").filter(|_| value.get("metadata").is_none()) {
            self.wrap(&unwrapped(text, "spec:", |root| root.get("spec"))?, spec)?
        } else if has(&["mutations"]) {
            ("a list of mutations", self.cel(text, value))
        } else if has(&["patchType"]) {
            ("a mutation", self.cel(&under("mutations:", 0, &as_list()), &Value::Null))
        } else if let Some((_, patch_type, key)) = PATCH_TYPES
            .iter()
            .find(|(mark, _, key)| value.get(key).is_some() || value.str_at(&["expression"]).contains(mark))
        {
            let body = if has(&[key]) { text.to_owned() } else { under(&format!("{key}:"), 0, text) };
            let mutation = as_item(&format!("patchType: {patch_type}\n{body}"));
            ("a mutation", self.cel(&under("mutations:", 0, &mutation), &Value::Null))
        } else if value.is_array() && value.get(1).is_none() && is_rule && !has(&["match"]) {
            ("one rule", self.rule(&unwrapped(text, "-", |root| root.items().next())?, item))
        } else if has(&["rules"]) {
            ("a list of rules", classic(text))
        } else if value.is_array() && is_rule {
            ("a list of rules", classic(&format!("background: false\nrules:\n{text}")))
        } else if has(&["apiCall", "configMap", "variable", "imageRegistry"]) {
            let entries = if has(&["name"]) { as_list() } else { as_item(&format!("name: result\n{text}")) };
            ("a context entry", self.rule(&format!("context:\n{entries}"), &Value::Null))
        } else if has(&["list"]) {
            ("a `foreach` entry", self.rule(&under("mutate:", 0, &format!("foreach:\n{}", as_list())), &Value::Null))
        } else if has(&["patchStrategicMerge", "patchesJson6902", "foreach", "targets"]) {
            ("a `mutate` block", self.rule(&under("mutate:", 0, text), &Value::Null))
        } else if is_rule {
            ("one rule", self.rule(text, value))
        } else if has(&["op"]) {
            (
                "a JSON patch",
                self.rule(&format!("mutate:\n{}", under("patchesJson6902: |-", 1, &as_list())), &Value::Null),
            )
        } else if has(&["location", "applyTo"]) {
            ("a Gatekeeper mutator's `spec`", self.mutator(text, value))
        } else {
            return None;
        })
    }

    fn rule(&self, text: &str, rule: &Value) -> Vec<(&'static str, String)> {
        let unless = |key: &str, lines: String| if rule.get(key).is_some() { String::new() } else { lines };
        let operations = if self.operation == Operation::Create {
            String::new()
        } else {
            format!("      operations: [{}]\n", self.operation)
        };
        let head = unless("name", "name: my-rule\n".to_owned())
            + &unless(
                "match",
                format!("match:\n  any:\n  - resources:\n      kinds: [{}]\n{operations}", quoted(&self.kind.kind)),
            );
        classic(&format!("background: false\nrules:\n{}", as_item(&format!("{head}{text}"))))
    }

    fn cel(&self, text: &str, spec: &Value) -> Vec<(&'static str, String)> {
        let unless = |key: &str, lines: &str| if spec.get(key).is_some() { String::new() } else { lines.to_owned() };
        let [group, version, plural] =
            [&self.kind.group, &self.kind.version, &self.kind.plural].map(|name| quoted(name));
        let rule = format!(
            "apiGroups: [{group}]\napiVersions: [{version}]\noperations: [{}]\nresources: [{plural}]\n",
            self.operation
        );
        let body =
            unless("matchConstraints", &under("matchConstraints:", 0, &format!("resourceRules:\n{}", as_item(&rule))))
                + text;
        let native = "admissionregistration.k8s.io/v1";
        let policy = document(
            native,
            "MutatingAdmissionPolicy",
            &(unless("reinvocationPolicy", "reinvocationPolicy: Never\n") + &body),
        );
        let binding = document(native, "MutatingAdmissionPolicyBinding", "policyName: my-policy\n");
        let is_for_pods = self.kind.plural == "pods" && spec.get("matchConstraints").is_none();
        let autogen = unless("autogen", if is_for_pods { NO_AUTOGEN } else { "" });
        vec![
            ("a Kyverno MutatingPolicy", document("policies.kyverno.io/v1", "MutatingPolicy", &(autogen + &body))),
            ("a MutatingAdmissionPolicy", format!("{policy}---\n{binding}")),
        ]
    }

    fn mutator(&self, text: &str, spec: &Value) -> Vec<(&'static str, String)> {
        let has_parameter = |keys: &[&str]| keys.iter().any(|key| spec.at(&["parameters", key]).is_some());
        let (title, kind, version) = if spec.str_at(&["location"]).starts_with("metadata") {
            ("an AssignMetadata", "AssignMetadata", "v1")
        } else if has_parameter(&["values"]) {
            ("a ModifySet", "ModifySet", "v1")
        } else if has_parameter(&["assignDomain", "assignPath", "assignTag"]) {
            ("an AssignImage", "AssignImage", "v1alpha1")
        } else {
            ("an Assign", "Assign", "v1")
        };
        let mut body = text.to_owned();
        if kind != "AssignMetadata" && spec.get("applyTo").is_none() {
            let [group, version, kind] =
                [&self.kind.group, &self.kind.version, &self.kind.kind].map(|name| quoted(name));
            body = format!("applyTo:\n- groups: [{group}]\n  versions: [{version}]\n  kinds: [{kind}]\n{text}");
        }
        vec![(title, document(&format!("mutations.gatekeeper.sh/{version}"), kind, &body))]
    }
}

fn quoted(name: &str) -> String {
    to_inline(&name.into())
}

fn classic(spec: &str) -> Vec<(&'static str, String)> {
    vec![("a ClusterPolicy", document("kyverno.io/v1", "ClusterPolicy", spec))]
}

fn document(api_version: &str, kind: &str, spec: &str) -> String {
    format!("apiVersion: {api_version}\nkind: {kind}\nmetadata:\n  name: my-policy\n{}", under("spec:", 0, spec))
}
