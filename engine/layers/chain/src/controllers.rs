//! Turns what a workload's controller creates into requests.

use mutalab_kube::{
    AdmissionRequest, Manifest,
    server::{self, controllers},
};
use mutalab_model::scenario::{Operation, Request, ServerChanges, UserInfo};
use mutalab_patch as patch;
use serde_json::Value;

use super::{Admitted, Chain};

impl Chain<'_> {
    /// The requests that an admitted workload's controller sends, in order. The last is for the Pod, or for the next
    /// workload on the way to it. Any other request brings about none.
    pub fn creations(&self, request: &AdmissionRequest, admitted: &Admitted) -> Vec<AdmissionRequest> {
        let is_written = matches!(request.operation, Operation::Create | Operation::Update);
        let has_controller = self.cluster.profile.is_installed && is_written && request.sub_resource.is_empty();
        let stored = admitted.resource().filter(|_| has_controller).map(|write| &write.after);
        let Some((whole, shown)) = stored.and_then(controllers::creation).zip(controllers::creation(&admitted.object))
        else {
            return Vec::new();
        };
        let settings = Request {
            user_info: UserInfo {
                username: format!("system:serviceaccount:kube-system:{}", whole.account),
                ..UserInfo::default()
            },
            cluster_roles: vec![format!("system:controller:{}", whole.account)],
            defaults: Some(request.defaults),
            plugins: Some(request.plugins),
            ..Request::default()
        };
        let in_order = |it: controllers::Creation| it.prerequisites.into_iter().chain([it.main]);
        // A StatefulSet keeps a claim that exists already.
        let is_new = |(object, _): &(Value, Value)| {
            object.kind() != "PersistentVolumeClaim"
                || self.cluster.get("v1", object.kind(), object.namespace(), object.name()).is_none()
        };
        let sent = in_order(whole).zip(in_order(shown)).filter(is_new).map(|(whole, shown)| match request.defaults {
            ServerChanges::Hidden => self.without_plain_defaults(whole, shown),
            _ => whole,
        });
        let written = request.users_pod_spec.clone();
        let written = written.unwrap_or_else(|| controllers::template_spec(&request.object).clone().into());
        let requests = sent.map(|object| self.cluster.request(object, None, &settings));
        requests.map(|request| AdmissionRequest { users_pod_spec: Some(written.clone()), ..request }).collect()
    }

    /// A controller copies the template with its defaults. The result hides those that the server would give again,
    /// and keeps those that it would not, such as a pull policy from before a policy changed the image.
    fn without_plain_defaults(&self, mut whole: Value, mut shown: Value) -> Value {
        let mut defaulted = shown.clone();
        for object in [&mut defaulted, &mut whole] {
            server::apply_defaults(object, &self.cluster.schemas);
        }
        patch::carry(&mut shown, &defaulted, &whole);
        shown
    }
}
