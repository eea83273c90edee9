//! Follows `plugin/pkg/auth/authorizer/rbac` of Kubernetes 1.34.
//!
//! Decides what roles and their bindings allow.

use std::{
    collections::{BTreeMap, HashSet},
    fmt,
};

use mutalab_model::{
    fuel::Fuel,
    json::{self, Lookup},
    scenario::UserInfo,
    sort::SharedSort,
};
use serde_json::{Value, json};

use super::{Cluster, KindInfo, Manifest, selector::Selector};

pub(crate) const API_VERSION: &str = "rbac.authorization.k8s.io/v1";
pub(crate) const AUTHENTICATED: &str = "system:authenticated";
pub(crate) const SERVICE_ACCOUNTS: &str = "system:serviceaccounts";
pub(crate) const SERVICE_ACCOUNT_PREFIX: &str = "system:serviceaccount:";

/// At most this many selectors of `aggregationRule`s are followed for one user. After that, a ClusterRole has only the
/// rules that it lists itself.
const MOST_AGGREGATIONS: usize = 100;

/// The groups that every cluster binds, each with its ClusterRole.
const GROUP_BINDINGS: [(&str, &str); 5] = [
    ("system:masters", "cluster-admin"),
    (AUTHENTICATED, "system:basic-user"),
    (AUTHENTICATED, "system:discovery"),
    (AUTHENTICATED, "system:public-info-viewer"),
    (SERVICE_ACCOUNTS, "system:service-account-issuer-discovery"),
];

/// The control plane's service accounts in `kube-system`. Each is bound to `system:controller:` and its own name.
const CONTROLLERS: &str = "attachdetach-controller certificate-controller clusterrole-aggregation-controller \
    cronjob-controller daemon-set-controller deployment-controller disruption-controller endpoint-controller \
    endpointslice-controller endpointslicemirroring-controller ephemeral-volume-controller expand-controller \
    generic-garbage-collector horizontal-pod-autoscaler job-controller namespace-controller node-controller \
    persistent-volume-binder pod-garbage-collector pv-protection-controller pvc-protection-controller \
    replicaset-controller replication-controller resource-claim-controller resourcequota-controller \
    root-ca-cert-publisher route-controller service-account-controller service-controller statefulset-controller \
    ttl-after-finished-controller ttl-controller";

/// The roles that a stock cluster aggregates, each with a query for the labels that add to it.
const AGGREGATED: [(&str, &str); 10] = [
    ("view", "rbac.authorization.k8s.io/aggregate-to-view=true"),
    ("edit", "rbac.authorization.k8s.io/aggregate-to-view=true"),
    ("edit", "rbac.authorization.k8s.io/aggregate-to-edit=true"),
    ("admin", "rbac.authorization.k8s.io/aggregate-to-view=true"),
    ("admin", "rbac.authorization.k8s.io/aggregate-to-edit=true"),
    ("admin", "rbac.authorization.k8s.io/aggregate-to-admin=true"),
    ("kyverno:admission-controller", "rbac.kyverno.io/aggregate-to-admission-controller=true"),
    ("kyverno:background-controller", "rbac.kyverno.io/aggregate-to-background-controller=true"),
    (
        "kyverno:admission-controller",
        "app.kubernetes.io/component=admission-controller,app.kubernetes.io/instance=kyverno,app.kubernetes.io/part-of=kyverno",
    ),
    (
        "kyverno:background-controller",
        "app.kubernetes.io/component=background-controller,app.kubernetes.io/instance=kyverno,app.kubernetes.io/part-of=kyverno",
    ),
];

/// One call to the API, as RBAC judges it. A `namespace` or `name` is "" where the call has none.
#[derive(Clone, Debug, PartialEq)]
pub struct Access {
    pub verb: &'static str,
    pub group: String,
    /// The plural, perhaps with `/subresource`.
    pub resource: String,
    pub namespace: String,
    pub name: String,
}

impl Access {
    pub fn to(verb: &'static str, kind: &KindInfo, sub_resource: &str, namespace: &str, name: &str) -> Self {
        Self {
            verb,
            group: kind.group.clone(),
            resource: with_sub_resource(&kind.plural, sub_resource),
            namespace: namespace.to_owned(),
            name: name.to_owned(),
        }
    }

    /// The access that a call needs. A URL that names no resource, such as one of discovery, needs none and gives
    /// `None`.
    pub(crate) fn of_call(method: &str, url: &str) -> Option<Self> {
        let path = url.split('?').next()?;
        let segments: Vec<&str> = path.split('/').filter(|segment| !segment.is_empty()).collect();
        let (group, rest) = match segments.as_slice() {
            ["api", _version, rest @ ..] => ("", rest),
            ["apis", group, _version, rest @ ..] => (*group, rest),
            _ => return None,
        };
        let (namespace, rest) = match rest {
            ["namespaces", name] | ["namespaces", name, "status" | "finalize"] => (*name, rest),
            ["namespaces", namespace, rest @ ..] => (*namespace, rest),
            _ => ("", rest),
        };
        let part = |index: usize| rest.get(index).copied().unwrap_or_default();
        Some(Self {
            verb: match (method, part(1)) {
                ("GET", "") => "list",
                ("GET", _) => "get",
                _ => "create",
            },
            group: group.to_owned(),
            resource: with_sub_resource(rest.first()?, part(2)),
            namespace: namespace.to_owned(),
            name: part(1).to_owned(),
        })
    }
}

fn with_sub_resource(plural: &str, sub_resource: &str) -> String {
    if sub_resource.is_empty() { plural.to_owned() } else { format!("{plural}/{sub_resource}") }
}

/// Writes a phrase such as "get `secrets` in `shop`".
impl fmt::Display for Access {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} `{}`", self.verb, self.resource)?;
        if self.namespace.is_empty() { Ok(()) } else { write!(out, " in `{}`", self.namespace) }
    }
}

/// A role that is bound to a user.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct BoundRole {
    /// The namespace of a Role, or "" for a ClusterRole.
    pub role_namespace: String,
    pub role: String,
    /// The namespace in which the role counts, or "" for everywhere.
    pub namespace: String,
}

impl BoundRole {
    pub fn everywhere(cluster_role: &str) -> Self {
        Self { role_namespace: String::new(), role: cluster_role.to_owned(), namespace: String::new() }
    }

    /// The user's bindings: those that every cluster has for the user, and those among the cluster objects.
    pub fn all_of(user: &UserInfo, cluster: &Cluster) -> Vec<Self> {
        let is_in = |group: &str| user.groups.iter().any(|own| own == group);
        let names_user = |binding: &Value, subject: &Value| {
            let name = subject.str_at(&["name"]);
            let namespace = subject.get("namespace").and_then(Value::as_str).unwrap_or(binding.namespace());
            match subject.kind() {
                "Group" => is_in(name),
                "User" => user.username == name,
                "ServiceAccount" => user.username == format!("{SERVICE_ACCOUNT_PREFIX}{namespace}:{name}"),
                _ => false,
            }
        };
        let written = cluster.bindings().filter(|it| it.list_at(&["subjects"]).iter().any(|one| names_user(it, one)));
        let written = written.map(|binding| Self {
            role_namespace: if binding.str_at(&["roleRef", "kind"]) == "Role" { binding.namespace() } else { "" }
                .to_owned(),
            role: binding.str_at(&["roleRef", "name"]).to_owned(),
            namespace: binding.namespace().to_owned(),
        });
        let built_in = GROUP_BINDINGS.iter().filter(|(group, _)| is_in(group));
        let account = user.username.strip_prefix(SERVICE_ACCOUNT_PREFIX).and_then(|it| it.strip_prefix("kube-system:"));
        let controller = CONTROLLERS.split(' ').find(|name| Some(*name) == account);
        let own = controller.map(|name| Self::everywhere(&format!("system:controller:{name}")));
        let mut all: Vec<_> = built_in.map(|(_, role)| Self::everywhere(role)).chain(own).chain(written).collect();
        all.shared_sort();
        all.dedup();
        all
    }
}

/// All that one user may do.
#[derive(Debug, Default)]
pub(crate) struct Grants(Vec<Grant>);

#[derive(Debug)]
struct Grant {
    /// The namespaces in which the role is bound, where "" stands for everywhere.
    namespaces: HashSet<String>,
    rules: Vec<Value>,
}

impl Grants {
    pub fn of(bindings: Vec<BoundRole>, cluster: &Cluster) -> Self {
        let mut by_role = BTreeMap::<_, HashSet<String>>::new();
        for BoundRole { role_namespace, role, namespace } in bindings {
            by_role.entry((role_namespace, role)).or_default().insert(namespace);
        }
        let mut aggregations = 0..MOST_AGGREGATIONS;
        let grant = |((role_namespace, role), namespaces): ((String, String), _)| Grant {
            namespaces,
            rules: rules_of(&role_namespace, &role, cluster, &mut aggregations),
        };
        Self(by_role.into_iter().map(grant).collect())
    }

    pub fn allow(&self, access: &Access, fuel: &Fuel) -> bool {
        let here = |grant: &&Grant| grant.namespaces.contains("") || grant.namespaces.contains(&access.namespace);
        let mut rules =
            self.0.iter().filter(here).flat_map(|grant| &grant.rules).take_while(|it| fuel.affords(json::work(it)));
        rules.any(|rule| allows(rule, access))
    }
}

fn allows(rule: &Value, access: &Access) -> bool {
    let lists = |field: &str, wanted: &str| rule.list_at(&[field]).iter().any(|it| it == wanted || it == "*");
    let any_parent = access.resource.split_once('/').map(|(_, sub_resource)| format!("*/{sub_resource}"));
    let names = rule.list_at(&["resourceNames"]);
    lists("verbs", access.verb)
        && lists("apiGroups", &access.group)
        && (lists("resources", &access.resource) || any_parent.is_some_and(|it| lists("resources", &it)))
        && (names.is_empty() || names.iter().any(|name| *name == access.name))
}

/// A role's own rules, and those of the ClusterRoles that are aggregated into it, however indirectly.
fn rules_of(
    namespace: &str,
    name: &str,
    cluster: &Cluster,
    aggregations: &mut impl Iterator<Item = usize>,
) -> Vec<Value> {
    let mut rules = stock_rules(namespace, name);
    let stock = AGGREGATED.iter().filter(|(role, _)| *role == name && namespace.is_empty());
    let mut selectors: Vec<Selector> = stock.filter_map(|(_, query)| Selector::parse_query(query).ok()).collect();
    let kind = if namespace.is_empty() { "ClusterRole" } else { "Role" };
    let mut members: Vec<&Value> = cluster.get(API_VERSION, kind, namespace, name).into_iter().collect();
    let mut taken = HashSet::new();
    loop {
        for role in members.drain(..).filter(|role| taken.insert(role.name())) {
            rules.extend_from_slice(role.list_at(&["rules"]));
            let own = role.list_at(&["aggregationRule", "clusterRoleSelectors"]).iter().zip(&mut *aggregations);
            selectors.extend(own.filter_map(|(selector, _)| Selector::parse(selector).ok()));
        }
        let Some(selector) = selectors.pop() else { return rules };
        members.extend(cluster.list(API_VERSION, "ClusterRole").filter(|role| selector.matches(role.labels())));
    }
}

/// The rules that the role has in a cluster with Kyverno's chart.
fn stock_rules(namespace: &str, name: &str) -> Vec<Value> {
    let rule = |row: &str| {
        let cells = row.strip_prefix(namespace)?.strip_prefix('\t')?.strip_prefix(name)?.strip_prefix('\t')?;
        let mut lists = cells.split('\t').map(|cell| Vec::from_iter(cell.split(',')));
        Some(json!({"apiGroups": lists.next()?, "resources": lists.next()?, "verbs": lists.next()?}))
    };
    include_str!("../data/roles.tsv").lines().filter_map(rule).collect()
}
