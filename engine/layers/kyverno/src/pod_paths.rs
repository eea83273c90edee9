//! Follows `pkg/cel/autogen/replacement.go` and `pkg/autogen/v1/rule.go` of Kyverno 1.19.0.
//!
//! For a controller, Kyverno rewrites the CEL that validates a Pod by plain replacement of text.

use mutalab_yaml::Text;

/// Redirects the `spec` and `metadata` of `object` and `oldObject` to the template at `path`. A path that goes on with
/// one of the `spared` fields stays as it is.
pub fn into_template(text: Text, path: &[&str], spared: &[&str]) -> Text {
    let (written, inserted) = (text.as_str(), path.join(".") + ".");
    let place = |(dot, _): (usize, &str)| {
        let (before, after) = written.split_at_checked(dot + 1)?;
        let rest = after.strip_prefix("spec").or_else(|| after.strip_prefix("metadata"))?;
        let next =
            rest.strip_prefix('.').and_then(|it| it.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next());
        let is_moved = (before.ends_with("object.") || before.ends_with("oldObject."))
            && !next.is_some_and(|field| spared.contains(&field));
        (is_moved && !path.is_empty()).then_some((dot + 1..dot + 1, inserted.as_str()))
    };
    let insertions: Vec<_> = written.match_indices('.').filter_map(place).collect();
    if insertions.is_empty() { text } else { text.rewritten(&insertions) }
}
