//! What the API server itself does to an object: defaults, admission plugins, validation.

use serde_json::Value;

use super::schema::Schemas;

/// Decodes, defaults and encodes the object, as the server does before admission and after each mutation.
pub fn apply_defaults(_object: &mut Value, _schemas: &Schemas) {}
