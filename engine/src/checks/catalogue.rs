//! `upstream-bug` and `version-note`: known defects, with the releases that have them and a way around.

use std::collections::HashSet;

use mutalab_admission::{Quirk, Sighting};
use mutalab_model::report::{
    Finding,
    FindingCode::{self, UpstreamBug, VersionNote},
    Severity::{self, Error, Note, Warning},
};

struct Entry {
    kind: (FindingCode, Severity),
    /// The general sentence that the message gives beside the sighting's own clause.
    explanation: &'static str,
    /// The path of the upstream report below `https://github.com/`.
    link: &'static str,
    versions: &'static str,
    workaround: &'static str,
}

const PLAIN_MAPS: &str =
    "Write the value with plain maps, or add the empty list first and then add each `Object…{}` at `/-`.";

fn entry(quirk: Quirk) -> Entry {
    match quirk {
        Quirk::KyvernoObjectPanic => Entry {
            kind: (UpstreamBug, Error),
            explanation: "The webhook call breaks off, and the reports controller crashes when it tries the policy on existing objects",
            link: "kyverno/kyverno/issues/17611",
            versions: "Kyverno 1.15 to 1.19",
            workaround: PLAIN_MAPS,
        },
        Quirk::KubernetesObjectPanic => Entry {
            kind: (UpstreamBug, Error),
            explanation: "The client gets no reply, even under `failurePolicy: Ignore`",
            link: "kubernetes/kubernetes/issues/142181",
            versions: "Kubernetes from 1.32; fixed in 1.35.8, 1.36.5 and 1.37",
            workaround: PLAIN_MAPS,
        },
        Quirk::KyvernoPanic => Entry {
            kind: (UpstreamBug, Error),
            explanation: "Kyverno panics here, so its webhook gives no answer",
            link: "kyverno/kyverno/tree/v1.19.0/pkg/engine",
            versions: "Kyverno 1.19",
            workaround: "Rewrite the marked part, or guard it with a precondition.",
        },
        Quirk::DescendingForeach => Entry {
            kind: (VersionNote, Note),
            explanation: "Kyverno 1.12.0 and 1.12.1 would patch the wrong item, since a descending `foreach` reversed the object's own list",
            link: "kyverno/kyverno/issues/10224",
            versions: "Kyverno 1.12.0 and 1.12.1; fixed in 1.12.2",
            workaround: "Use Kyverno 1.12.2 or later.",
        },
        Quirk::StaleRequestObject => Entry {
            kind: (VersionNote, Note),
            explanation: "Kyverno before 1.18 may answer otherwise, since `request.object` did not show what earlier policies had changed",
            link: "kyverno/kyverno/issues/15441",
            versions: "Seen in Kyverno 1.17.0; fixed in 1.18.0",
            workaround: "Use Kyverno 1.18 or later, or put both rules into one policy.",
        },
        Quirk::ChainedMutatingPolicies => Entry {
            kind: (VersionNote, Note),
            explanation: "Kyverno before 1.17 would keep only the last MutatingPolicy's change, since each began from the original object",
            link: "kyverno/kyverno/pull/14616",
            versions: "Seen in Kyverno 1.15; fixed in 1.17.0",
            workaround: "Use Kyverno 1.17 or later, or put the mutations into one policy.",
        },
        Quirk::MergeReordersList => Entry {
            kind: (UpstreamBug, Warning),
            explanation: "A strategic merge moves the items that it names to the front",
            link: "kyverno/kyverno/issues/12552",
            versions: "Seen in Kyverno 1.11 to 1.19",
            workaround: "Use `patchesJson6902`, or patch every item in a `foreach` with its default order.",
        },
        Quirk::AtomicField => Entry {
            kind: (UpstreamBug, Error),
            explanation: "An apply configuration may not mention an atomic list or map at all, even in something new",
            link: "kyverno/kyverno/issues/15094",
            versions: "Kubernetes 1.34 to 1.37; Kyverno 1.15 to 1.19",
            workaround: "Use a JSONPatch. In Kyverno 1.19, `evaluation.useServerSideApply: true` also lifts the check.",
        },
        Quirk::ReflectedValue => Entry {
            kind: (UpstreamBug, Error),
            explanation: "The API server cannot convert what CEL reads from `params`, `request` and `namespaceObject`, nor from `object` once any policy has `matchConditions`",
            link: "kubernetes/apiserver/tree/v0.37.4/pkg/cel/common",
            versions: "Kubernetes 1.37",
            workaround: "Use the operation `copy`, add items one by one at `/-`, or make the value a field of an `Object…{}`.",
        },
        Quirk::ReinvocationIgnored => Entry {
            kind: (UpstreamBug, Warning),
            explanation: "Kyverno registers the webhooks of MutatingPolicies without reinvocation, whatever `reinvocationPolicy` says",
            link: "kyverno/kyverno/issues/17282",
            versions: "Kyverno 1.19",
            workaround: "Put the mutations into one policy, in the order that they need.",
        },
        Quirk::ApplyToOperations => Entry {
            kind: (VersionNote, Note),
            explanation: "Gatekeeper before 3.23 has no `applyTo.operations`, and runs every mutator on both CREATE and UPDATE",
            link: "open-policy-agent/gatekeeper/issues/4121",
            versions: "Gatekeeper before 3.23.0",
            workaround: "Use Gatekeeper 3.23 or later. Before that, let `match.labelSelector` choose only objects that were created with the mutator in place.",
        },
        Quirk::IntegerArithmetic => Entry {
            kind: (UpstreamBug, Error),
            explanation: "Kyverno's arithmetic takes only floats, while `elementIndex`, `target` and an object that a rule has patched hold integers",
            link: "kyverno/kyverno/blob/v1.19.0/pkg/engine/jmespath/utils.go",
            versions: "Kyverno 1.19",
            workaround: "Pass the number through `parse_json(to_string(…))`.",
        },
    }
}

/// A crash's own message is also the reason of the failure, so only its explanation is news beside a verdict.
pub fn crash_explanation(quirk: Quirk) -> Option<&'static str> {
    let is_crash = matches!(quirk, Quirk::KyvernoObjectPanic | Quirk::KubernetesObjectPanic | Quirk::KyvernoPanic);
    is_crash.then(|| entry(quirk).explanation)
}

pub fn explain(sighting: &Sighting) -> Finding {
    let Entry { kind: (code, severity), explanation, link, versions, workaround } = entry(sighting.quirk);
    let message = match code {
        VersionNote => format!("{explanation}. Here {}", sighting.detail),
        _ => format!("{}. {explanation}", sighting.detail),
    };
    Finding {
        step: sighting.step,
        link: Some(format!("https://github.com/{link}")),
        versions: Some(versions.to_owned()),
        workaround: Some(workaround.to_owned()),
        ..Finding::new(code, severity, message).at(sighting.span).offering(sighting.fix.clone())
    }
}

/// Explains each quirk once for each place, however often the run passed that place.
pub fn explain_all(sightings: &[Sighting]) -> Vec<Finding> {
    let mut seen = HashSet::new();
    sightings.iter().filter(|sighting| seen.insert((sighting.quirk, sighting.span))).map(explain).collect()
}
