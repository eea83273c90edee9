//! The tables as people read them: in completion, and in the manual.

use std::sync::LazyLock;

use mutalab_kube::profile::Feature;

use super::{Offered, TOPICS, table::Form};
use crate::{check::MACROS, program::Environment};

#[derive(Clone, Debug, PartialEq)]
pub struct Signature {
    /// The name as it is typed: `split`, `jsonpatch.escapeKey`, `resource.Get`.
    pub name: String,
    pub is_method: bool,
    /// The whole signature, such as `string.split(string) -> list(string)`.
    pub text: String,
    topic: &'static str,
    offered: Offered,
}

static ALL: LazyLock<Vec<Signature>> = LazyLock::new(|| {
    let mut all = Vec::new();
    for it in MACROS {
        let (name, text) = (it.name.to_owned(), it.text.to_owned());
        all.push(Signature { name, is_method: it.is_method(), text, topic: "Macros", offered: it.offered });
    }
    for topic in TOPICS {
        for form in topic.functions.iter().map(|(signature, _)| Form::parse(signature)) {
            let service = form.receiver.filter(|receiver| super::kyverno::SERVICES.contains(receiver));
            for name in form.names().filter(|name| !name.starts_with(['_', '!', '-', '@'])) {
                all.push(Signature {
                    name: service.map_or(name.to_owned(), |service| format!("{service}.{name}")),
                    is_method: form.receiver.is_some() && service.is_none(),
                    text: form.text(name),
                    topic: topic.title,
                    offered: topic.offered,
                });
            }
        }
    }
    all
});

/// Every macro and function of an environment, once for each form.
pub fn signatures(environment: Environment) -> Vec<&'static Signature> {
    ALL.iter().filter(|it| it.offered.includes(environment, true)).collect()
}

/// The part of `docs/cel.md` that lists the functions.
pub fn function_reference() -> String {
    let mut text = String::new();
    for topic in ALL.chunk_by(|one, other| (one.topic, one.offered) == (other.topic, other.offered)) {
        let Some(first) = topic.first() else { continue };
        let since = |feature: Feature| format!("Kubernetes from {}", feature.first_release().unwrap_or_default());
        let place = match first.offered {
            Offered::Everywhere => "Kubernetes and Kyverno",
            Offered::Since(feature) => &(since(feature) + ", and Kyverno"),
            Offered::KubernetesSince(feature) => &since(feature),
            Offered::WithPatchTypes => "Kubernetes mutations, and Kyverno",
            Offered::Kubernetes => "Kubernetes",
            Offered::Kyverno => "Kyverno",
            Offered::KyvernoClusterWide => "Kyverno MutatingPolicy",
            Offered::KyvernoNamespaced => "Kyverno NamespacedMutatingPolicy",
        };
        let lines: Vec<&str> = topic.iter().map(|it| it.text.as_str()).collect();
        text += &format!("\n### {} ({place})\n\n```text\n{}\n```\n", first.topic, lines.join("\n"));
    }
    text
}
