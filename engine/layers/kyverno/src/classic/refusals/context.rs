//! Follows `pkg/validation/policy/validate.go` of Kyverno 1.19.1.
//!
//! These checks find the context entries that Kyverno refuses when a policy is applied.

use mutalab_jmespath::Expression;
use mutalab_kube::image::Image;
use mutalab_model::report::Diagnostics;
use mutalab_yaml::Node;

use super::{foreach_entries, given};
use crate::{classic::variables::scan, global_context};

const BUILT_IN: [&str; 6] =
    ["images", "request", "serviceAccountName", "serviceAccountNamespace", "element", "elementIndex"];

/// The CRD demands exactly one source of every context entry. Kyverno's own checks cover only the rule's top-level
/// entries.
pub fn check(rule: Node<'_>, is_namespaced: bool, diagnostics: &mut Diagnostics) {
    let targets = rule.get("mutate").into_iter().flat_map(|mutate| mutate.list("targets"));
    for entry in
        std::iter::once(rule).chain(targets).chain(foreach_entries(rule)).flat_map(|owner| owner.list("context"))
    {
        if entry.entries().filter(|(_, source)| source.value.is_object()).count() != 1 {
            let message = "a context entry needs exactly one of `variable`, `configMap`, `apiCall`, `imageRegistry` and `globalReference`";
            diagnostics.invalid(entry.key_span(), message);
        }
    }
    for entry in rule.list("context") {
        let name = entry.str("name");
        if name.is_empty() || BUILT_IN.contains(&name.split('.').next().unwrap_or_default()) {
            let span = entry.get("name").unwrap_or(entry).span();
            diagnostics
                .invalid(span, format!("`{name}` cannot name an entry: it must not be empty, nor a built-in variable"));
        }
        if let Some(source) = entry.get("globalReference").filter(|_| is_namespaced) {
            diagnostics.invalid(source.key_span(), global_context::CLUSTER_WIDE_ONLY);
        }
        for (kind, source) in entry.entries().filter(|(_, source)| source.value.is_object()) {
            if let Some(why) = refusal(kind, source) {
                diagnostics.invalid(source.key_span(), why);
            }
            if let Some(path) = source.get("jmesPath").filter(|_| is_fixed(source.str("jmesPath")))
                && let Err(error) = Expression::parse(source.str("jmesPath"))
            {
                diagnostics.invalid(path.span(), format!("`jmesPath` does not parse: {error}"));
            }
        }
    }
}

fn is_fixed(text: &str) -> bool {
    !text.is_empty() && scan::variables(text).is_empty()
}

fn refusal(kind: &str, source: Node<'_>) -> Option<String> {
    let has = |field| given(source, field).is_some();
    let reference = source.str("reference");
    Some(match kind {
        "variable" if source.get("value").is_none() && !has("jmesPath") => {
            "a variable needs `value` or `jmesPath`".to_owned()
        }
        "variable" if source.get("default").is_some() && !has("jmesPath") => "`default` needs `jmesPath`".to_owned(),
        "configMap" if !has("name") || !has("namespace") => "`configMap` needs `name` and `namespace`".to_owned(),
        "apiCall" if has("urlPath") && has("service") => "`urlPath` and `service` may not stand together".to_owned(),
        "globalReference" if !has("name") => "`globalReference` needs `name`".to_owned(),
        "imageRegistry" if scan::variables(reference).is_empty() => {
            format!("`{reference}` is no image: {}", Image::kyverno(reference, &Default::default()).err()?)
        }
        _ => return None,
    })
}
