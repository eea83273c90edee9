//! What the API server itself does to an object: defaults, admission plugins, pruning, validation.

mod claim;
mod constraints;
pub mod controllers;
mod creation;
mod defaults;
mod discovery;
mod field_error;
mod fields;
mod gates;
mod label_keys;
mod normalise;
mod plugins;
mod prune;
mod ratchet;
mod resources;
mod rules;
mod security_profile;
mod service;
mod structure;
pub mod template_generation;
mod unwritable;
mod update;
mod validate;

pub use creation::{final_name, prepare_for_validation};
pub use discovery::check_kind;
pub use field_error::{FieldError, FieldErrorKind, field_path, for_each_child};
pub use normalise::{apply_defaults, try_defaults};
pub use plugins::{
    Objection, Plugin, as_created, check_limits, check_namespace, check_quotas, plugins_for, start_quota,
};
pub use prune::{as_stored, drop_unknown, drop_unstored};
pub use ratchet::{Past, is_left_alone};
pub(crate) use rules::{is_cidr, is_ip};
pub use service::drop_left_overs;
pub use unwritable::Unwritable;
pub use update::{update_errors, update_errors_through};
pub use validate::{decode_error, field_errors, structure_errors, visit};
