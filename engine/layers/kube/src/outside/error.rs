//! Why a policy does not get the data that it asks for.

use serde_json::json;
use thiserror::Error;

use crate::{Manifest, profile::Obstacle};

#[derive(Clone, Debug, PartialEq, Error)]
pub enum OutsideError {
    #[error("the policy reads the clock; set `now` in the mocks")]
    NoClock,
    #[error("nothing answers `{method} {url}`; add it under `http` in the mocks")]
    NoAnswer { method: String, url: String },
    #[error("no registry data for `{reference}`; add it under `images` in the mocks")]
    NoImage { reference: String },
    /// `namespace` is "" for a cluster-scoped kind.
    #[error(
        "there is no {}{}; if your cluster has it, add it to the cluster objects",
        json!({"kind": kind, "metadata": {"name": name}}).title(),
        if namespace.is_empty() { String::new() } else { format!(" in `{namespace}`") }
    )]
    NoObject { kind: String, namespace: String, name: String },
    #[error("{0}")]
    Forbidden(Box<Obstacle>),
}
