//! Follows `charts/kyverno` and `pkg/config` of Kyverno 1.19.0.
//!
//! Describes Kyverno as its Helm chart installs it.

use std::sync::OnceLock;

use mutalab_go::wildcard;
use mutalab_model::{
    fuel::Fuel,
    json::Lookup,
    scenario::{KyvernoSetup, Permissions, UserInfo},
};
use serde_json::{Map, Value, json};

use super::{Filter, Permission, Selectors};
use crate::{
    AdmissionRequest, Cluster, KindInfo, KindSelector,
    rbac::{self, Access, BoundRole, Grants},
    schema::names,
    selector::{Requirement, Selector},
};

/// The work of trying one filter or pattern.
const PATTERN_BYTES: usize = 128;

const SKIPPED_NAMESPACES: [&str; 4] = ["kyverno", "kube-system", "kube-public", "kube-node-lease"];
const SKIPPED_KINDS: &str = "Event Node Node/?* APIService APIService/?* TokenReview SubjectAccessReview \
    SelfSubjectAccessReview Binding Pod/binding ReplicaSet ReplicaSet/?* EphemeralReport ClusterEphemeralReport";

/// Kyverno's settings and permissions. The default value stands for the engine alone, which skips nothing, honours
/// exceptions and may do everything.
#[derive(Debug, Default)]
pub struct Kyverno {
    /// The `data` of Kyverno's ConfigMap.
    config: Map<String, Value>,
    filters: Vec<ResourceFilter>,
    pub selectors: Selectors,
    /// The two selectors as the ConfigMap writes them, since the names of Kyverno's webhooks hold a digest of that
    /// form.
    pub written_selectors: Value,
    pub registry: Registry,
    pub ignores_exceptions: bool,
    is_restricted: bool,
    /// What the admission controller may do. Few requests need any grants, so each set is worked out when first asked
    /// for.
    admission_grants: OnceLock<Grants>,
    background_grants: OnceLock<Grants>,
    /// What the background controller may do by its name alone, without its groups.
    named_grants: OnceLock<Grants>,
}

/// What Kyverno makes of an image that names no registry.
#[derive(Clone, Debug)]
pub struct Registry {
    pub name: String,
    /// Whether the name is written into the image's parts.
    pub is_added: bool,
}

impl Default for Registry {
    fn default() -> Self {
        Self { name: "docker.io".to_owned(), is_added: true }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Controller {
    Admission,
    Background,
}

impl Controller {
    pub fn role(self) -> &'static str {
        match self {
            Self::Admission => "admission",
            Self::Background => "background",
        }
    }

    pub fn user(self) -> UserInfo {
        let username = format!("{}{}:kyverno-{}-controller", rbac::SERVICE_ACCOUNT_PREFIX, Kyverno::HOME, self.role());
        let mut user = UserInfo { username, ..UserInfo::default() };
        super::authenticate(&mut user);
        user
    }

    fn grants(self, user: &UserInfo, cluster: &Cluster) -> Grants {
        let role = format!("kyverno:{}-controller", self.role());
        let mut bindings = BoundRole::all_of(user, cluster);
        bindings.extend([BoundRole::everywhere("view"), BoundRole::everywhere(&role)]);
        bindings.push(BoundRole { role_namespace: Kyverno::HOME.into(), role, namespace: Kyverno::HOME.into() });
        Grants::of(bindings, cluster)
    }
}

impl Kyverno {
    /// Kyverno's namespace, which is also the name of its ConfigMap.
    pub const HOME: &str = "kyverno";

    pub(crate) fn installed(setup: &KyvernoSetup, config_map: Option<&Value>) -> Self {
        let data = config_map.map_or_else(chart_config, |it| it.get("data").cloned().unwrap_or_default());
        let written_selectors: Value = serde_json::from_str(data.str_at(&["webhooks"])).unwrap_or_default();
        let selector = |key| written_selectors.get(key).and_then(|it| Selector::parse(it).ok()).unwrap_or_default();
        let mut registry = Registry::default();
        // Kyverno keeps to its own default unless the setting begins with a host's name.
        let name = data.str_at(&["defaultRegistry"]);
        if name.split('/').next().is_some_and(|host| names::is_dns_subdomain(&host.to_lowercase())) {
            name.clone_into(&mut registry.name);
        }
        registry.is_added =
            !matches!(data.str_at(&["enableDefaultRegistryMutation"]), "0" | "f" | "F" | "false" | "False" | "FALSE");
        Self {
            filters: ResourceFilter::all_in(data.str_at(&["resourceFilters"])),
            selectors: Selectors { namespaces: selector("namespaceSelector"), objects: selector("objectSelector") },
            written_selectors,
            registry,
            ignores_exceptions: !setup.exceptions,
            is_restricted: setup.permissions == Permissions::Chart,
            config: data.as_object().cloned().unwrap_or_default(),
            ..Self::default()
        }
    }

    /// The match conditions, as JSON, that the ConfigMap puts on the webhooks that ClusterPolicies and Policies share.
    pub fn match_conditions(&self) -> &str {
        self.setting("matchConditions")
    }

    /// The value of one key of the ConfigMap, or "".
    pub fn setting(&self, key: &str) -> &str {
        self.config.get(key).and_then(Value::as_str).unwrap_or_default()
    }

    /// The namespaces in which `resourceFilters` covers every object.
    pub fn skipped_namespaces(&self) -> impl Iterator<Item = &str> {
        let whole = self.filters.iter().filter(|filter| filter.kind.kind == "*" && filter.name == "*");
        whole.map(|filter| filter.namespace.as_str()).filter(|name| !wildcard::has_wildcard(name))
    }

    /// The settings by which Kyverno answers a request without running a policy.
    pub fn filters_for(&self, request: &AdmissionRequest, fuel: &Fuel) -> Vec<Filter> {
        let (mut filters, mut is_included) = (Vec::new(), false);
        for (key, held) in [
            ("excludeUsernames", std::slice::from_ref(&request.user_info.username)),
            ("excludeGroups", &request.user_info.groups),
            ("excludeRoles", &request.roles),
            ("excludeClusterRoles", &request.cluster_roles),
        ] {
            let covers = |pattern: &str| {
                !pattern.is_empty()
                    && fuel.affords(PATTERN_BYTES * held.len())
                    && held.iter().any(|name| wildcard::matches_within(fuel, pattern, name))
            };
            for pattern in self.setting(key).split(',').map(str::trim) {
                match pattern.strip_prefix('!') {
                    Some(included) => is_included |= covers(included.trim()),
                    None => filters.extend(covers(pattern).then(|| Filter::Sender { key, pattern: pattern.into() })),
                }
            }
        }
        if is_included {
            filters.clear();
        }
        let place = [request.sub_resource.as_str(), &request.namespace, &request.name];
        filters.extend(self.resource_filters(&request.resource, place, fuel));
        filters
    }

    /// The entries of `resourceFilters` that cover an object, given its subresource, namespace and name.
    pub fn resource_filters(&self, kind: &KindInfo, place: [&str; 3], fuel: &Fuel) -> Vec<Filter> {
        fuel.affords(PATTERN_BYTES * self.filters.len());
        let covering = self.filters.iter().filter(|filter| filter.covers(kind, place, fuel));
        covering.map(|filter| Filter::Resource(filter.written.clone())).collect()
    }

    pub(crate) fn allows(
        &self,
        Permission { controller, access }: &Permission,
        cluster: &Cluster,
        fuel: &Fuel,
    ) -> bool {
        let grants = match controller {
            Controller::Admission => &self.admission_grants,
            Controller::Background => &self.background_grants,
        };
        !self.is_restricted || grants.get_or_init(|| controller.grants(&controller.user(), cluster)).allow(access, fuel)
    }

    /// Kyverno's own check of a new policy asks about the background controller without its groups.
    pub fn expects_to_allow(&self, access: &Access, cluster: &Cluster, fuel: &Fuel) -> bool {
        let grants = || {
            let user = UserInfo { groups: Vec::new(), ..Controller::Background.user() };
            Controller::Background.grants(&user, cluster)
        };
        !self.is_restricted || self.named_grants.get_or_init(grants).allow(access, fuel)
    }

    /// Kyverno's ConfigMap with these filters taken out.
    pub fn config_map_without(&self, filters: &[&Filter]) -> Value {
        let mut data = self.config.clone();
        let mut selectors = self.selectors.clone();
        for filter in filters {
            let mut keep = |key: &str, separator: &str, is_kept: &dyn Fn(&str) -> bool| {
                let text = data.get(key).and_then(Value::as_str).unwrap_or_default();
                let entries = text.split_inclusive(separator).filter(|entry| is_kept(entry));
                data.insert(key.to_owned(), entries.collect::<String>().trim_matches([' ', ',']).into());
            };
            match filter {
                Filter::Resource(entry) => keep("resourceFilters", "]", &|it| !it.ends_with(entry)),
                Filter::Sender { key, pattern } => keep(key, ",", &|it| it.trim_end_matches(',').trim() != pattern),
                Filter::Namespace { unmet, .. } => selectors.namespaces.requirements.retain(|it| it != unmet),
                Filter::Object(unmet) => selectors.objects.requirements.retain(|it| it != unmet),
                Filter::Conditions => _ = data.shift_remove("matchConditions"),
                Filter::SubResource(_) => {}
            }
        }
        if filters.iter().any(|filter| matches!(filter, Filter::Namespace { .. } | Filter::Object(_))) {
            data.insert("webhooks".to_owned(), webhooks_setting(&selectors));
        }
        data.retain(|_, setting| setting != "");
        json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": Self::HOME, "namespace": Self::HOME}, "data": data})
    }
}

/// The settings that the chart writes. The chart's filters for single objects in `kyverno` are left out, since the
/// filter for that whole namespace covers them.
fn chart_config() -> Value {
    let mut filters = Vec::from(SKIPPED_NAMESPACES.map(|namespace| format!("[*/*,{namespace},*]")));
    filters.extend(SKIPPED_KINDS.split_whitespace().map(|kind| format!("[{kind},*,*]")));
    for controller in ["admission", "background", "cleanup", "reports"] {
        let role = format!("kyverno:{controller}-controller");
        filters.extend(["", ":core", ":additional"].map(|part| format!("[ClusterRole,*,{role}{part}]")));
        filters.push(format!("[ClusterRoleBinding,*,{role}]"));
    }
    let namespaces = format!("{0} notin (kube-system),{0} notin (kyverno)", Cluster::NAME_LABEL);
    let namespaces = Selector::parse_query(&namespaces).unwrap_or_default();
    json!({
        "excludeGroups": "system:nodes",
        "resourceFilters": filters.join(" "),
        "webhooks": webhooks_setting(&Selectors { namespaces, ..Selectors::default() }),
    })
}

fn webhooks_setting(Selectors { namespaces, objects }: &Selectors) -> Value {
    let expression =
        |it: &Requirement| json!({"key": it.key, "operator": format!("{:?}", it.operator), "values": it.values});
    let given = [("namespaceSelector", namespaces), ("objectSelector", objects)];
    let given = given.into_iter().filter(|(_, selector)| !selector.requirements.is_empty());
    let written = given
        .map(|(key, it)| (key, json!({"matchExpressions": Vec::from_iter(it.requirements.iter().map(expression))})));
    Value::from_iter(written).to_string().into()
}

/// One `[kind,namespace,name]` of `resourceFilters`.
#[derive(Debug)]
struct ResourceFilter {
    written: String,
    kind: KindSelector,
    namespace: String,
    name: String,
}

impl ResourceFilter {
    fn all_in(text: &str) -> Vec<Self> {
        let parse = |piece: &str| {
            let (_, inside) = piece.strip_suffix(']')?.rsplit_once('[')?;
            let mut parts = inside.split(',').map(str::to_owned);
            let (kind, namespace, name) = (parts.next()?, parts.next(), parts.next());
            parts.next().is_none().then(|| Self {
                written: format!("[{inside}]"),
                kind: KindSelector::parse(&kind),
                namespace: namespace.unwrap_or_default(),
                name: name.unwrap_or_default(),
            })
        };
        text.split_inclusive(']').filter_map(parse).collect()
    }

    /// Whether the filter covers an object. A filter for a namespace also covers the Namespace of that name.
    fn covers(&self, kind: &KindInfo, [sub_resource, namespace, name]: [&str; 3], fuel: &Fuel) -> bool {
        let fits = |pattern: &str, text: &str| wildcard::matches_within(fuel, pattern, text);
        let is_namespace = kind.kind == "Namespace" && kind.group.is_empty();
        self.kind.selects_exactly(kind, sub_resource)
            && ((fits(&self.namespace, namespace) && fits(&self.name, name))
                || (is_namespace && fits(&self.namespace, name)))
    }
}
