//! What a cluster needs before it serves MutatingAdmissionPolicy. Mutalab runs the policies as if it had that.
//!
//! A cluster that had the policies before 1.36 has the flags for `v1beta1`, so that version gets only a note.

use mutalab_kube::{Cluster, Manifest, profile::Feature};
use mutalab_model::report::{Diagnostics, Fix};
use mutalab_yaml::Node;

use super::{GROUP, Role};

/// Says once what the API server must be started with, or which version the documents should have.
pub fn check(documents: &[Node<'_>], cluster: &Cluster, diagnostics: &mut Diagnostics) {
    let kubernetes = cluster.profile.kubernetes;
    let is_stable = kubernetes.has_unnoted(Feature::MutatingAdmissionPolicy);
    let (best, worst) = if is_stable { ("v1", "v1alpha1") } else { ("v1beta1", "v1") };
    let mutating = || documents.iter().filter(|it| Role::of(it.value.kind()) == Some(Role::Mutating));
    let astray: Vec<&Node<'_>> = mutating().filter(|it| it.value.version() != best).collect();
    let Some(first) = astray
        .iter()
        .copied()
        .min_by_key(|it| it.value.version() != worst)
        .or(mutating().next().filter(|_| !is_stable))
    else {
        return;
    };
    let (span, written) = (first.get("apiVersion").unwrap_or(*first).span(), first.value.version());
    let flag = |version| format!("`--runtime-config={GROUP}/{version}=true`");
    let gate = "`--feature-gates=MutatingAdmissionPolicy=true`";
    let start = format!("Kubernetes {kubernetes} serves MutatingAdmissionPolicy");
    match written {
        // The question is noted, so that the result names the releases that do serve `v1`.
        "v1" if !kubernetes.has(Feature::MutatingAdmissionPolicy) => diagnostics
            .unaccepted(span, format!("{start} not in `v1`, but in `{best}`, with {gate} and {}", flag(best))),
        _ if is_stable => {
            let message = format!("{start} in `v1`, and in `{written}` only with {}", flag(written));
            if written == worst { diagnostics.unaccepted(span, message) } else { diagnostics.note(span, message) }
        }
        _ => diagnostics.note(span, format!("{start} only with {gate} and {}", flag(written))),
    };
    if !astray.is_empty() {
        let edits = astray.iter().map(|it| it.set_entry("apiVersion", &format!("{GROUP}/{best}").into()));
        diagnostics.offer(Fix::new(format!("Use `{best}`"), edits));
    }
}
