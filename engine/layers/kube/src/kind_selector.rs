//! Follows `pkg/utils/kube/kind.go` of Kyverno 1.19.0.
//!
//! Kyverno names a kind as `Kind`, `version/Kind` or `group/version/Kind`, with or without a subresource.

use mutalab_go::wildcard;

use super::KindInfo;

/// A kind as a policy names it. Each part may hold wildcards.
#[derive(Clone, Debug, Default)]
pub struct KindSelector {
    pub written: String,
    pub group: String,
    pub version: String,
    pub kind: String,
    pub subresource: String,
}

impl KindSelector {
    pub fn parse(written: &str) -> Self {
        let mut parts: Vec<&str> = written.split('/').collect();
        let last = parts.pop().unwrap_or_default();
        parts.extend(last.split('.'));
        let [group, version, kind, subresource] = match *parts.as_slice() {
            [kind] => ["*", "*", kind, ""],
            ["*", subresource] if !subresource.contains(char::is_uppercase) => ["*", "*", "*", subresource],
            [version, kind] if is_version(version) => ["*", version, kind, ""],
            [kind, subresource] => ["*", "*", kind, subresource],
            [version, kind, subresource] if is_version(version) => ["*", version, kind, subresource],
            [group, version, kind] => [group, version, kind, ""],
            [group, version, kind, subresource] => [group, version, kind, subresource],
            _ => [""; 4],
        }
        .map(str::to_owned);
        Self { written: written.to_owned(), group, version, kind, subresource }
    }

    /// Whether the selector names this kind, in any version.
    pub fn names(&self, group: &str, kind: &str) -> bool {
        fits(&self.kind, kind) && fits(&self.group, group)
    }

    /// Whether the selector covers a request to `resource`, or to that subresource of it. Kyverno lets `Pod` cover
    /// `pods/ephemeralcontainers` too.
    pub fn selects(&self, resource: &KindInfo, subresource: &str) -> bool {
        let is_ephemeral = subresource == "ephemeralcontainers" && resource.kind == "Pod" && resource.group.is_empty();
        self.selects_exactly(resource, subresource) || (is_ephemeral && self.names_version_of(resource))
    }

    pub(crate) fn selects_exactly(&self, resource: &KindInfo, subresource: &str) -> bool {
        self.names_version_of(resource) && fits(&self.subresource, subresource)
    }

    fn names_version_of(&self, resource: &KindInfo) -> bool {
        self.names(&resource.group, &resource.kind) && fits(&self.version, &resource.version)
    }
}

/// No API has a name longer than 253 bytes, so a longer name is refused before a pattern can spend time on it.
fn fits(pattern: &str, name: &str) -> bool {
    pattern == "*" || (name.len() <= 253 && wildcard::matches(pattern, name))
}

/// Whether the text is `*`, or a version with single digits such as `v1` or `v2beta1`.
fn is_version(text: &str) -> bool {
    let shape: String = text.chars().map(|c| if c.is_ascii_digit() { '1' } else { c }).collect();
    matches!(shape.as_str(), "*" | "v1" | "v1alpha1" | "v1beta1")
}
