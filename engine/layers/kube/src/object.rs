//! The fields that every Kubernetes object has.

use mutalab_model::json::Lookup;
use serde_json::{Map, Value};

/// Reads the common fields of an object. An absent text field reads as "".
pub trait Manifest: Lookup {
    fn api_version(&self) -> &str {
        self.str_at(&["apiVersion"])
    }

    fn group(&self) -> &str {
        split_api_version(self.api_version()).0
    }

    fn version(&self) -> &str {
        split_api_version(self.api_version()).1
    }

    fn kind(&self) -> &str {
        self.str_at(&["kind"])
    }

    fn name(&self) -> &str {
        self.str_at(&["metadata", "name"])
    }

    fn generate_name(&self) -> &str {
        self.str_at(&["metadata", "generateName"])
    }

    fn namespace(&self) -> &str {
        self.str_at(&["metadata", "namespace"])
    }

    fn labels(&self) -> Option<&Map<String, Value>> {
        self.at(&["metadata", "labels"])?.as_object()
    }

    fn annotations(&self) -> Option<&Map<String, Value>> {
        self.at(&["metadata", "annotations"])?.as_object()
    }

    /// Whether the object is of this kind in the core group, as a custom resource may have the same kind.
    fn is_core(&self, kind: &str) -> bool {
        self.kind() == kind && self.group().is_empty()
    }

    fn is_namespace(&self) -> bool {
        self.is_core("Namespace")
    }

    /// The object's group, kind, namespace and name, which tell it from every other object.
    fn identity(&self) -> [String; 4] {
        [self.group(), self.kind(), self.namespace(), self.name()].map(str::to_owned)
    }

    /// How messages name the object: "Pod `web`".
    fn title(&self) -> String {
        match (self.name(), self.generate_name()) {
            ("", "") => self.kind().to_owned(),
            ("", prefix) => format!("{} `{prefix}…`", self.kind()),
            (name, _) => format!("{} `{name}`", self.kind()),
        }
    }

    /// The title with the namespace, where the object has one: "Pod `web` in `shop`".
    fn full_title(&self) -> String {
        match self.namespace() {
            "" => self.title(),
            namespace => format!("{} in `{namespace}`", self.title()),
        }
    }
}

impl Manifest for Value {}

/// Splits an `apiVersion` into its group and its version.
pub fn split_api_version(api_version: &str) -> (&str, &str) {
    api_version.split_once('/').unwrap_or(("", api_version))
}

pub fn join_api_version(group: &str, version: &str) -> String {
    if group.is_empty() { version.to_owned() } else { format!("{group}/{version}") }
}
