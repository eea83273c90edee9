//! Whether the server has an endpoint for a request's kind. Without one it answers 404, and no policy is called.

use mutalab_yaml::shape::nearest;

use super::{FieldError, FieldErrorKind, Objection, fields::ReadFields};
use crate::{AdmissionRequest, Cluster, KindInfo, Kinds, kinds};

/// A flag can turn on an alpha or beta version of these kinds, and of all in `resource.k8s.io`, in some release that
/// Mutalab knows. Those of every other built-in kind have been removed.
const IN_PREVIEW: &str = "ClusterTrustBundle CompositePodGroup IPAddress LeaseCandidate MutatingAdmissionPolicy \
    MutatingAdmissionPolicyBinding PodCertificateRequest PodGroup ServiceCIDR StorageVersionMigration \
    VolumeAttributesClass Workload";

/// A kind that is in no built-in group and has no CRD among the cluster objects may exist, so it passes.
pub fn check_kind(request: &AdmissionRequest, cluster: &Cluster) -> Result<(), Objection> {
    let KindInfo { group, version, kind, plural, .. } = &request.kind;
    let (kubernetes, built_in) = (cluster.profile.kubernetes, Kinds::default());
    let is_listed = built_in.known().any(|it| it.kind == *kind && it.group == *group && it.version == *version);
    // Validation refuses a listed kind that only a later release has.
    if is_listed || request.has_body_of_subresource() {
        return Ok(());
    }
    let api_version = request.kind.api_version();
    let error = |pointer, problem| FieldError::new(FieldErrorKind::Invalid, &request.object, pointer, problem);
    let refuse = |pointer, problem| Err(Objection::Refused(error(pointer, problem)));

    let crd = cluster.get("apiextensions.k8s.io/v1", "CustomResourceDefinition", "", &format!("{plural}.{group}"));
    if let Some(versions) = crd.map(|crd| crd.part("spec").items("versions")).filter(|it| !it.is_empty()) {
        return match versions.iter().any(|it| it.text("name") == version && it.flag("served") != Some(false)) {
            true => Ok(()),
            false => refuse("/apiVersion", format!("is `{api_version}`, which the CRD of {kind} does not serve")),
        };
    }
    // A CRD's group needs a dot.
    let is_custom = group.contains('.') && built_in.known().all(|it| it.group != *group);
    if is_custom {
        return Ok(());
    }
    let is_preview = version.contains("alpha") || version.contains("beta");
    if is_preview && (group == "resource.k8s.io" || IN_PREVIEW.split(' ').any(|it| it == kind)) {
        let problem = format!("is `{api_version}`, in which a cluster serves {kind} only if a flag turns that on");
        return Err(Objection::Unsure { error: error("/apiVersion", problem), may_refuse: true });
    }
    let homes = built_in.known().filter(|it| it.kind == *kind && kinds::is_served(&it.api_version(), kind, kubernetes));
    let siblings = built_in.known().filter(|it| it.group == *group && it.kind != *kind).map(|it| it.kind.as_str());
    let unserved = format!("is `{api_version}`, in which Kubernetes {kubernetes} serves no {kind}");
    match (homes.max_by_key(|it| it.group == *group), nearest(kind, siblings)) {
        (Some(home), _) => refuse("/apiVersion", format!("{unserved}; use `{}`", home.api_version())),
        (None, Some(meant)) => {
            refuse("/kind", format!("is `{kind}`, which no cluster serves; did you mean `{meant}`?"))
        }
        (None, None) => refuse("/apiVersion", unserved),
    }
}
