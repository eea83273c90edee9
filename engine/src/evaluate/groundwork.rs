//! The Namespaces among the resources are stored first, with what the policies do to them.

use mutalab_chain::{Chain, Settings};
use mutalab_dialect::Compiled;
use mutalab_inputs::World;
use mutalab_kube::{Cluster, Manifest};
use mutalab_model::{fuel::Fuel, limits};
use serde_json::Value;

/// The cluster that the other resources meet. `None` if there is no Namespace among the resources.
///
/// A Namespace that is denied or past a limit fails the run by its own result, so it is taken as it is written.
pub fn settle(dialects: &[Compiled], world: &World) -> Option<Cluster> {
    let (mut spent, mut is_past_limit) = (0, false);
    let store = |namespace: &Value| {
        if is_past_limit {
            return namespace.clone();
        }
        let fuel = &Fuel::default();
        let chain = Chain { dialects, cluster: &world.cluster, mocks: &world.mocks, fuel };
        let old = world.cluster.get("v1", "Namespace", "", namespace.name());
        let admitted = chain.admit(&world.request(namespace.clone(), old.cloned()), Settings::default());
        spent += fuel.used() as u64;
        is_past_limit = admitted.is_stopped || spent > limits::REPORT_FUEL;
        admitted.resource().map_or(namespace, |write| &write.after).clone()
    };
    (!world.namespaces.is_empty()).then(|| world.cluster_with(world.namespaces.iter().map(store).collect()))
}
