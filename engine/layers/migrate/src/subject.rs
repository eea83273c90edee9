//! One kind of request that a policy is translated for.

use mutalab_go::wildcard::has_wildcard;
use mutalab_kube::{Cluster, KindInfo, KindSelector, join_api_version};
use mutalab_model::{scenario::Operation, span::Span};

use crate::{
    cel::Expr,
    notes::Notes,
    term::{Term, Ty},
};

/// The subresources whose request holds the whole object.
const WHOLE_OBJECT: [&str; 5] = ["", "status", "ephemeralcontainers", "resize", "finalize"];

/// A resource and a subresource. Any part may be `*`.
#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    pub kind: KindInfo,
    pub subresource: String,
}

impl Subject {
    /// The subjects that a selector names, or `None` if it has a wildcard that a resource rule cannot hold.
    pub fn named_by(selector: &KindSelector, cluster: &Cluster) -> Option<Vec<Self>> {
        let KindSelector { group, version, kind, subresource, .. } = selector;
        if [group, version, kind, subresource].iter().any(|part| *part != "*" && has_wildcard(part)) {
            return None;
        }
        let is_named = |known: &&KindInfo| kind != "*" && selector.names(&known.group, &known.kind);
        let in_version = |known: &KindInfo| KindInfo {
            version: if version == "*" { known.version.clone() } else { version.clone() },
            ..known.clone()
        };
        let mut kinds: Vec<KindInfo> = cluster.kinds.known().filter(is_named).map(in_version).collect();
        if kinds.is_empty() {
            let guess = cluster.kinds.describe(&join_api_version(group, version), kind);
            kinds.push(KindInfo { plural: if kind == "*" { kind.clone() } else { guess.plural.clone() }, ..guess });
        }
        kinds.dedup();
        Some(kinds.into_iter().map(|kind| Self { kind, subresource: subresource.clone() }).collect())
    }

    pub fn is_selected_by(&self, selector: &KindSelector) -> bool {
        selector.selects(&self.kind, &self.subresource)
    }

    /// Whether a resource rule for this subject would also match another.
    pub fn covers(&self, other: &Self) -> bool {
        self != other && self.parts().into_iter().zip(other.parts()).all(|(own, its)| own == "*" || own == its)
    }

    fn parts(&self) -> [&str; 4] {
        [&self.kind.group, &self.kind.version, &self.kind.plural, &self.subresource]
    }

    pub fn is_any_kind(&self) -> bool {
        self.kind.kind == "*"
    }

    pub fn is_core(&self, kind: &str) -> bool {
        self.kind.group.is_empty() && self.kind.kind == kind
    }

    pub fn is_pod(&self) -> bool {
        self.is_core("Pod") && self.subresource.is_empty()
    }

    /// The request for a Pod's ephemeral containers, which both Kyverno and Gatekeeper count as one for the Pod.
    pub fn ephemeral_containers(&self) -> Option<Self> {
        self.is_pod().then(|| Self { subresource: "ephemeralcontainers".to_owned(), ..self.clone() })
    }

    pub fn warn_if_guessed(&self, cluster: &Cluster, span: Span, notes: &mut Notes) {
        let KindInfo { group, kind, plural, .. } = &self.kind;
        if !self.is_any_kind() && !cluster.kinds.known().any(|it| it.group == *group && it.kind == *kind) {
            let advice = "give its CustomResourceDefinition as a cluster object if that is wrong";
            notes
                .warn(span, format!("the kind {kind} is taken to be namespaced, with the plural `{plural}`; {advice}"));
        }
    }

    pub fn resource(&self) -> String {
        match self.subresource.as_str() {
            "" => self.kind.plural.clone(),
            subresource => format!("{}/{subresource}", self.kind.plural),
        }
    }

    pub fn object_type(&self) -> Ty {
        match WHOLE_OBJECT.contains(&self.subresource.as_str()) {
            true => Ty::of_kind(&self.kind),
            false => Ty::Schema(mutalab_patch::apply::open_schema()),
        }
    }

    /// The request's namespace, which for a Namespace is its name, and for other cluster-scoped objects "".
    pub fn namespace(&self) -> Term {
        let request = Term::named("request", Ty::Unknown);
        Term::text(match self {
            _ if self.is_any_kind() => request.field("namespace").expr,
            _ if self.kind.namespaced || self.is_core("Namespace") => Expr::path("request", &["namespace"]),
            _ => Expr::none(),
        })
    }

    /// The labels of the request's Namespace.
    pub fn namespace_labels(&self) -> Term {
        let namespace = Term::named("namespaceObject", Ty::built_in("v1", "Namespace")).at(&["metadata", "labels"]);
        let is_namespaced = match self.is_any_kind() {
            true => self.namespace().is_present(),
            false => Expr::flag(self.kind.namespaced),
        };
        Term::new(namespace.expr.provided(is_namespaced), namespace.ty)
    }

    /// Whether the request is for a Namespace itself.
    pub fn is_namespace(&self) -> Expr {
        match self.is_any_kind() {
            true => Expr::path("request", &["kind", "kind"]).equals(Expr::text("Namespace")),
            false => Expr::flag(self.is_core("Namespace")),
        }
    }
}

pub fn operation() -> Expr {
    Expr::path("request", &["operation"])
}

pub fn is_one_of(operations: &[Operation]) -> Expr {
    operation().is_in(Expr::texts(&operations.iter().map(|it| it.as_str()).collect::<Vec<_>>()))
}
