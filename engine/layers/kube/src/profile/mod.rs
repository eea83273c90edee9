//! A profile holds all that an installation decides. It describes either a stock cluster or the policy engines alone.

mod feature;
mod gatekeeper;
mod kubernetes;
mod kyverno;
mod obstacle;

pub use feature::Feature;
pub use gatekeeper::Gatekeeper;
pub use kubernetes::{Kubernetes, Releases, UnknownVersion};
pub use kyverno::{Controller, Kyverno, Registry};
use mutalab_model::scenario::{Request, ServerChanges, Setup, UserInfo};
pub use obstacle::{Filter, Obstacle, ObstacleKind, Permission};
use serde_json::Value;

use crate::KindInfo;

use super::{
    rbac::{AUTHENTICATED, SERVICE_ACCOUNT_PREFIX, SERVICE_ACCOUNTS},
    selector::Selector,
};

/// The user of a request that names none. The name is chosen so that no policy is likely to mention it.
const ORDINARY_USER: &str = "mutalab-user";

/// A policy engine that runs behind webhooks. The server calls webhook configurations in the order of their names, and
/// the variants are in that order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Engine {
    Gatekeeper,
    Kyverno,
}

/// The settings of an installation. The default value stands for the policy engines alone.
#[derive(Debug)]
pub struct Profile {
    pub kubernetes: Kubernetes,
    /// Whether an API server stands between the requests and the engines, to authenticate users, call webhooks and
    /// store objects.
    pub is_installed: bool,
    pub defaults: ServerChanges,
    pub plugins: ServerChanges,
    pub kyverno: Kyverno,
    pub gatekeeper: Gatekeeper,
}

/// The labels that an installation's webhooks demand of a request. The default value demands none.
#[derive(Clone, Debug, Default)]
pub struct Selectors {
    pub namespaces: Selector,
    pub objects: Selector,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            kubernetes: Kubernetes::NEWEST,
            is_installed: false,
            defaults: ServerChanges::Off,
            plugins: ServerChanges::Off,
            kyverno: Kyverno::default(),
            gatekeeper: Gatekeeper::default(),
        }
    }
}

impl Profile {
    /// `kyverno_config` is Kyverno's ConfigMap, if the cluster objects hold it.
    pub(crate) fn new(setup: &Setup, request: &Request, kyverno_config: Option<&Value>) -> Self {
        let (defaults, plugins) = (setup.server_changes(request.defaults), setup.server_changes(request.plugins));
        // The reader of the setup reports a version that is unknown.
        let kubernetes = setup.kubernetes.parse().unwrap_or_default();
        if setup.engine_only {
            return Self { kubernetes, defaults, plugins, ..Self::default() };
        }
        let kyverno = Kyverno::installed(&setup.kyverno, kyverno_config);
        Self { kubernetes, is_installed: true, defaults, plugins, kyverno, gatekeeper: Gatekeeper::installed() }
    }

    /// Whether the server sends a kind to no webhook. A webhook that blocked admission's own configuration could never
    /// be removed, and one that blocked the reviews of tokens and access could lock everyone out.
    pub fn exempts_from_webhooks(&self, kind: &KindInfo) -> bool {
        kind.group == "admissionregistration.k8s.io"
            || (kind.is_review() && self.kubernetes.has(Feature::ExcludeAdmissionWebhookVirtualResources))
    }

    pub fn selectors(&self, engine: Engine) -> &Selectors {
        match engine {
            Engine::Kyverno => &self.kyverno.selectors,
            Engine::Gatekeeper => &self.gatekeeper.selectors,
        }
    }
}

/// Gives a user the name and the groups that authentication would.
pub(crate) fn authenticate(user: &mut UserInfo) {
    if user.username.is_empty() {
        ORDINARY_USER.clone_into(&mut user.username);
    }
    let account = user.username.strip_prefix(SERVICE_ACCOUNT_PREFIX).and_then(|rest| rest.split_once(':'));
    // Groups that are given are taken to be all that the account has.
    if let Some((namespace, _)) = account.filter(|_| user.groups.is_empty()) {
        user.groups = vec![SERVICE_ACCOUNTS.to_owned(), format!("{SERVICE_ACCOUNTS}:{namespace}")];
    }
    let group = if user.username == "system:anonymous" { "system:unauthenticated" } else { AUTHENTICATED };
    if !user.groups.iter().any(|own| own == group) {
        user.groups.push(group.to_owned());
    }
}
