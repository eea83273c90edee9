//! Kubernetes itself: objects, requests, what exists in the cluster, and what the API server does.

mod cluster;
pub mod image;
mod kind_selector;
mod kinds;
mod object;
mod outside;
mod pod;
pub mod profile;
pub mod quantity;
pub mod rbac;
mod request;
pub mod schema;
pub mod selector;
pub mod server;

pub use cluster::Cluster;
pub use kind_selector::KindSelector;
pub use kinds::{KindInfo, Kinds};
pub use object::{Manifest, join_api_version, split_api_version};
pub use outside::{Outside, OutsideError, PLACEHOLDER, Reply};
pub use pod::{env_references, pod_spec};
pub use request::AdmissionRequest;
