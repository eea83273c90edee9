//! What a cluster needs before it serves MutatingAdmissionPolicy. Mutalab runs the policies as if it had that.

use mutalab_kube::{Cluster, Manifest, profile::Feature};
use mutalab_model::report::{Diagnostics, Fix};
use mutalab_yaml::Node;

use super::{GROUP, Role};

/// Says once what the API server must be started with, or which version the documents should have.
pub fn check(documents: &[Node<'_>], cluster: &Cluster, diagnostics: &mut Diagnostics) {
    let kubernetes = cluster.profile.kubernetes;
    let is_stable = kubernetes.has_unnoted(Feature::MutatingAdmissionPolicy);
    let best = if is_stable { "v1" } else { "v1beta1" };
    let mutating = || documents.iter().filter(|it| Role::of(it.value.kind()) == Some(Role::Mutating));
    let astray: Vec<&Node<'_>> = mutating().filter(|it| it.value.version() != best).collect();
    let Some(first) = astray.first().copied().or(mutating().next().filter(|_| !is_stable)) else { return };
    let (span, written) = (first.get("apiVersion").unwrap_or(*first).span(), first.value.version());
    let flag = |version| format!("`--runtime-config={GROUP}/{version}=true`");
    let gate = "`--feature-gates=MutatingAdmissionPolicy=true`";
    let start = format!("Kubernetes {kubernetes} serves MutatingAdmissionPolicy");
    match written {
        "v1" => diagnostics.warn(span, format!("{start} not in `v1`, but in `{best}`, with {gate} and {}", flag(best))),
        _ if is_stable => {
            diagnostics.note(span, format!("{start} in `v1`, and in `{written}` only with {}", flag(written)))
        }
        _ => diagnostics.note(span, format!("{start} only with {gate} and {}", flag(written))),
    };
    if !astray.is_empty() {
        let edits = astray.iter().map(|it| it.set_entry("apiVersion", &format!("{GROUP}/{best}").into()));
        diagnostics.offer(Fix::new(format!("Use `{best}`"), edits));
    }
}
