//! Leaves Pod controllers to MutatingPolicy's own autogen, where that gives just what the classic autogen gave.
//!
//! The new autogen rewrites the text of conditions and apply configurations, and nothing else. So it is used only if
//! its rewriting of the Pod's policy is, letter for letter, the policy that was translated for the controllers.

use mutalab_kyverno::cel::autogen::{TEMPLATES, for_template};
use mutalab_model::span::Span;
use mutalab_yaml::Text;

use crate::{
    Form,
    cel::Expr,
    draft::{Body, Draft},
    edit::Patch,
    notes::Notes,
};

/// The fields that the server fills in or acts on for a Pod, and not for a template. A policy that touches one may
/// give another Pod if it does not run on the template first.
const SETTLED_FOR_PODS: &str = "automountServiceAccountToken enableServiceLinks hostNetwork imagePullSecrets \
    nodeSelector overhead ports preemptionPolicy priority priorityClassName resources runtimeClassName serviceAccount \
    serviceAccountName tolerations volumeMounts volumes";

pub fn adopt(drafts: &mut Vec<Draft>, form: Form, span: Span, notes: &mut Notes) {
    let Some(at) = drafts.iter().position(|draft| matches!(draft.subjects.as_slice(), [only] if only.is_pod())) else {
        return;
    };
    let mut pods = drafts.remove(at);
    let is_plain =
        |draft: &Draft| draft.body.existing.is_none() && draft.body.exemptions.is_empty() && draft.excluded.is_empty();
    for (path, controllers) in TEMPLATES.into_iter().filter(|_| is_plain(&pods)).collect::<Vec<_>>() {
        for draft in drafts.iter_mut().filter(|draft| is_plain(draft) && is_copy(&pods.body, &draft.body, path)) {
            let (covered, mut others): (Vec<_>, Vec<_>) = std::mem::take(&mut draft.subjects)
                .into_iter()
                .partition(|it| controllers.contains(&(it.kind.group.as_str(), it.kind.plural.as_str())));
            pods.autogen.extend(covered.into_iter().map(|it| it.kind.plural));
            if form == Form::Usual
                && !needs_template(&pods.body)
                && others.iter().any(|it| it.is_core("ReplicationController"))
            {
                others.retain(|it| !it.is_core("ReplicationController"));
                notes.note(span, "MutatingPolicy's autogen leaves a ReplicationController's template as it is; its Pods are still mutated");
            }
            draft.subjects = others;
        }
    }
    drafts.insert(at, pods);
    drafts.retain(|draft| !draft.subjects.is_empty());
}

fn is_copy(pods: &Body, other: &Body, path: &[&str]) -> bool {
    let becomes =
        |own: &Expr, its: &Expr| for_template(&Text::detached(&own.on_one_line()), path).as_str() == its.on_one_line();
    let is_rewritten = |(_, patch): &(String, Patch)| matches!(patch, Patch::Apply { .. });
    (&pods.operations, &pods.namespaces, &pods.variables) == (&other.operations, &other.namespaces, &other.variables)
        && (pods.conditions.len(), pods.mutations.len()) == (other.conditions.len(), other.mutations.len())
        && pods.mutations.iter().all(is_rewritten)
        && pods.conditions.iter().zip(&other.conditions).all(|(own, its)| becomes(&own.expr, &its.expr))
        && pods.mutations.iter().zip(&other.mutations).all(|((_, own), (_, its))| becomes(own.expr(), its.expr()))
}

/// Whether a controller's Pods depend on the policy having run on the controller.
fn needs_template(body: &Body) -> bool {
    body.expressions().any(|expr| {
        let mut keys = expr.keys_read().into_iter().chain(expr.keys_written());
        expr.may_fail()
            || expr.mentions("request")
            || keys.any(|key| SETTLED_FOR_PODS.split_whitespace().any(|settled| settled == key))
    })
}
