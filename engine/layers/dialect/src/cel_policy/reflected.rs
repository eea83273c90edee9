//! Follows `pkg/cel/common/valuesreflectschemaless.go` and `pkg/admission/plugin/cel/activation.go` of k8s.io/apiserver
//! in Kubernetes 1.37.
//!
//! From that release on, the server lets CEL read some objects straight from their Go structs. An expression sees no
//! difference, but the lists and maps that it reads there cannot stand everywhere in a patch.

use std::{cell::OnceCell, collections::HashSet, ptr};

use mutalab_cel::{Bindings, Environment, Value};
use mutalab_kube::{Manifest, profile::Feature, schema};
use serde_json::Value as Json;

pub struct Reflected<'a> {
    environment: Environment,
    roots: Vec<&'a Json>,
    /// The address of every value within the roots. Few patches hold any data, so the walk waits for one that does.
    addresses: OnceCell<HashSet<usize>>,
}

impl<'a> Reflected<'a> {
    /// The request, its namespace and the parameters are always read from structs, and its objects once any match
    /// condition has read them. A custom resource has no struct.
    pub fn new(environment: Environment, bindings: &Bindings<'a>, follows_conditions: bool) -> Self {
        let is_built_in = |object: &Json| schema::built_in(object.api_version(), object.kind()).is_some();
        let mut roots = vec![bindings.request, bindings.namespace_object];
        // The server leaves the kind out of the parameters that have a struct.
        if bindings.params.kind().is_empty() || is_built_in(bindings.params) {
            roots.push(bindings.params);
        }
        if follows_conditions && is_built_in(bindings.object) {
            roots.extend([bindings.object, bindings.old_object]);
        }
        Self { environment, roots, addresses: OnceCell::new() }
    }

    pub fn holds(&self, value: &Value<'_>) -> bool {
        let Some(address) = value.address().filter(|_| !self.environment.is_kyverno()) else { return false };
        let addresses = self.addresses.get_or_init(|| {
            let mut addresses = HashSet::new();
            self.roots.iter().for_each(|root| gather(root, &mut addresses));
            addresses
        });
        addresses.contains(&address) && self.environment.server_has(Feature::ReflectedObjects)
    }
}

fn gather(value: &Json, addresses: &mut HashSet<usize>) {
    addresses.insert(ptr::from_ref(value).addr());
    match value {
        Json::Array(items) => items.iter().for_each(|item| gather(item, addresses)),
        Json::Object(map) => map.values().for_each(|item| gather(item, addresses)),
        _ => {}
    }
}
