//! The parts of a Pod that the checks read.

use mutalab_kube::Manifest;
use mutalab_model::json::Lookup;
use serde_json::Value;

use super::{Offence, Owner};

/// A Pod or a Pod template, and the minor version of the standards that it is held to.
#[derive(Clone, Copy)]
pub struct Pod<'a> {
    object: &'a Value,
    pub version: u64,
}

/// The Pod's spec, a container or a volume.
pub struct Part<'a> {
    owner: Owner<'a>,
    path: String,
    pub value: &'a Value,
}

impl<'a> Pod<'a> {
    pub fn new(object: &'a Value, version: u64) -> Self {
        Self { object, version }
    }

    pub fn spec(self) -> Part<'a> {
        Part { owner: Owner::Pod, path: "spec".to_owned(), value: self.object.get("spec").unwrap_or(&Value::Null) }
    }

    pub fn containers(self) -> Vec<Part<'a>> {
        let lists = ["initContainers", "containers", "ephemeralContainers"];
        lists.into_iter().flat_map(|list| self.members(list, Owner::Container)).collect()
    }

    /// The parts that have a `securityContext`.
    pub fn spec_and_containers(self) -> Vec<Part<'a>> {
        let mut parts = self.containers();
        parts.insert(0, self.spec());
        parts
    }

    pub fn volumes(self) -> Vec<Part<'a>> {
        self.members("volumes", Owner::Volume)
    }

    fn members(self, list: &str, owner: fn(&'a Value) -> Owner<'a>) -> Vec<Part<'a>> {
        let part = |(index, value)| Part { owner: owner(value), path: format!("spec.{list}[{index}]"), value };
        self.object.list_at(&["spec", list]).iter().enumerate().map(part).collect()
    }

    /// An offence for each annotation whose key and value are forbidden.
    pub fn annotations_where(self, is_forbidden: &dyn Fn(&str, &str) -> bool) -> Vec<Offence<'a>> {
        let annotations = self.object.annotations().into_iter().flatten();
        let forbidden = annotations.filter(|(key, value)| is_forbidden(key, value.as_str().unwrap_or_default()));
        let offence = |(key, value): (&'a String, &Value)| Offence {
            owner: Owner::Annotation(key),
            path: format!("metadata.annotations[{key}]"),
            value: Some(value.clone()),
        };
        forbidden.map(offence).collect()
    }

    /// Whether the Pod is spared the checks of fields that only Linux has.
    pub fn is_spared_as_windows(self) -> bool {
        self.version >= 25 && self.object.str_at(&["spec", "os", "name"]) == "windows"
    }

    /// Whether the Pod is spared some checks because its root is not the host's.
    pub fn is_spared_in_user_namespace(self) -> bool {
        self.version >= 35 && self.spec().get("hostUsers").is_some_and(|shares| shares == false)
    }
}

impl<'a> Part<'a> {
    /// The value at a dotted path. Null counts as absent.
    pub fn get(&self, field: &str) -> Option<&'a Value> {
        field.split('.').try_fold(self.value, |value, key| value.get(key)).filter(|value| !value.is_null())
    }

    pub fn list(&self, field: &str) -> &'a [Value] {
        self.get(field).and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }

    pub fn offence(&self, field: &str, value: Option<Value>) -> Offence<'a> {
        Offence { owner: self.owner, path: format!("{}.{field}", self.path), value }
    }

    /// An offence if the field is set to a forbidden value.
    pub fn forbid(&self, field: &str, is_forbidden: &dyn Fn(&Value) -> bool) -> Option<Offence<'a>> {
        self.get(field).filter(|value| is_forbidden(value)).map(|value| self.offence(field, Some(value.clone())))
    }
}
