//! The resources that others depend on are stored, with what the policies do to them. Namespaces count for all other
//! resources, since clients send them first. ConfigMaps, params and the like count for the resources after them.

use mutalab_chain::{Chain, Settings};
use mutalab_dialect::Compiled;
use mutalab_inputs::World;
use mutalab_kube::{AdmissionRequest, Cluster, Manifest, server};
use mutalab_model::{fuel::Fuel, limits};
use serde_json::Value;

/// The cluster as each request meets it, by the request's `preceding`. Both lists are empty if nothing is stored.
#[derive(Default)]
pub struct Settled {
    /// These lack the Namespaces among the resources, and have the other objects as they are written.
    for_namespaces: Vec<Cluster>,
    for_others: Vec<Cluster>,
}

impl Settled {
    pub fn new(dialects: &[Compiled], world: &World) -> Self {
        let mut settled = Self::default();
        if world.namespaces.is_empty() && world.looked_up.is_empty() {
            return settled;
        }
        let (mut store, mut cluster) =
            (Store { dialects, world, spent: 0, is_past_limit: false }, world.cluster.clone());
        if !world.namespaces.is_empty() {
            settled.for_namespaces = history(cluster.clone(), world, &mut |request, _| Some(request.object.clone()));
        }
        for request in &world.namespaces {
            let before = settled.cluster_for(Some(request)).unwrap_or(&world.cluster);
            // A Namespace that is refused fails the run by its own result, so it is taken as it is written.
            cluster.store(store.admit(request, before).unwrap_or_else(|| request.object.clone()));
        }
        settled.for_others = history(cluster, world, &mut |request, cluster| store.admit(request, cluster));
        settled
    }

    /// With no request, this is the cluster once all is stored.
    pub fn cluster_for(&self, request: Option<&AdmissionRequest>) -> Option<&Cluster> {
        let is_namespace = request.is_some_and(|request| request.object.is_namespace());
        let history = if is_namespace { &self.for_namespaces } else { &self.for_others };
        request.and_then(|request| history.get(request.preceding)).or(history.last())
    }
}

/// The cluster before each looked-up resource, and after the last. `stored` gives what is stored for one.
fn history(
    mut cluster: Cluster,
    world: &World,
    stored: &mut dyn FnMut(&AdmissionRequest, &Cluster) -> Option<Value>,
) -> Vec<Cluster> {
    let mut counts = vec![cluster.objects().len()];
    for request in &world.looked_up {
        if let Some(mut object) = stored(request, &cluster) {
            server::start_quota(&mut object, &cluster);
            cluster.store(object);
        }
        counts.push(cluster.objects().len());
    }
    counts.into_iter().map(|count| cluster.with_first(count)).collect()
}

struct Store<'a> {
    dialects: &'a [Compiled],
    world: &'a World,
    spent: u64,
    is_past_limit: bool,
}

impl Store<'_> {
    /// The object that the server stores, unless it refuses the request. Past a limit, objects are taken as written.
    fn admit(&mut self, request: &AdmissionRequest, cluster: &Cluster) -> Option<Value> {
        if self.is_past_limit {
            return Some(request.object.clone());
        }
        let chain = Chain { dialects: self.dialects, cluster, mocks: &self.world.mocks, fuel: &Fuel::default() };
        let admitted = chain.admit(request, Settings::default());
        self.spent += chain.fuel.used() as u64;
        self.is_past_limit = admitted.is_stopped || self.spent > limits::REPORT_FUEL;
        if admitted.is_stopped {
            return Some(request.object.clone());
        }
        let is_admitted = admitted.denial.is_none() && admitted.facts.rejection().is_none();
        admitted
            .resource()
            .filter(|write| is_admitted && !write.is_refused_by_plugin() && write.is_valid(&chain))
            .map(|write| write.after.clone())
    }
}
