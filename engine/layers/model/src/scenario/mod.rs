//! The engine's one input.

mod setup;

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::{Map, Value};
pub use setup::{KyvernoSetup, Permissions, ServerChanges, Setup};

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Reads `key:` with nothing after it as a key that was left out.
fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(input: D) -> Result<T, D::Error> {
    Ok(Option::deserialize(input)?.unwrap_or_default())
}

/// Policies, the resources to try them on, and the world around the request. Each text is YAML.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Scenario {
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "or_default")]
    pub title: String,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "or_default")]
    pub description: String,
    /// Documents of any dialect, with their bindings and exceptions; or Terraform.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "or_default")]
    pub policies: String,
    /// A second set of policies, run on the same inputs and compared with the first.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "or_default")]
    pub compare: String,
    /// Each document, or item of a List, is one request.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "or_default")]
    pub resources: String,
    /// This text takes the place of `request.oldObject`, so that the old object survives a half-typed `request`.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "or_default")]
    pub old_object: String,
    /// What already exists: Namespaces, ConfigMaps, params, targets, CRDs.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "or_default")]
    pub cluster: String,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "or_default")]
    pub request: Section<Request>,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "or_default")]
    pub mocks: Section<Mocks>,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "or_default")]
    pub setup: Section<Setup>,
}

/// One of the Scenario's texts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Input {
    Policies,
    Compare,
    Resources,
    OldObject,
    Cluster,
    Request,
    Mocks,
    Setup,
}

impl Scenario {
    /// The text of one input, or `None` for a `request`, `mocks` or `setup` that is given as fields.
    pub fn text(&self, input: Input) -> Option<&str> {
        match input {
            Input::Policies => Some(&self.policies),
            Input::Compare => Some(&self.compare),
            Input::Resources => Some(&self.resources),
            Input::OldObject => Some(&self.old_object),
            Input::Cluster => Some(&self.cluster),
            Input::Request => self.request.text(),
            Input::Mocks => self.mocks.text(),
            Input::Setup => self.setup.text(),
        }
    }

    pub fn set_text(&mut self, input: Input, text: String) {
        match input {
            Input::Policies => self.policies = text,
            Input::Compare => self.compare = text,
            Input::Resources => self.resources = text,
            Input::OldObject => self.old_object = text,
            Input::Cluster => self.cluster = text,
            Input::Request => self.request = Section::Text(text),
            Input::Mocks => self.mocks = Section::Text(text),
            Input::Setup => self.setup = Section::Text(text),
        }
    }
}

/// A part of the Scenario that is given either as fields or as YAML text.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Section<T> {
    Fields(T),
    Text(String),
}

impl<T> Section<T> {
    fn text(&self) -> Option<&str> {
        match self {
            Self::Fields(_) => None,
            Self::Text(text) => Some(text),
        }
    }
}

impl<T: Default> Default for Section<T> {
    fn default() -> Self {
        Self::Fields(T::default())
    }
}

// An untagged derive would hide which key is unknown.
impl<'de, T: de::DeserializeOwned> Deserialize<'de> for Section<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        match Value::deserialize(input)? {
            Value::String(text) => Ok(Self::Text(text)),
            fields => serde_json::from_value(fields).map(Self::Fields).map_err(de::Error::custom),
        }
    }
}

/// Who asks the API server for what.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Request {
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "or_default")]
    pub operation: Operation,
    /// The old objects of an UPDATE, paired with the resources by identity; by default each resource itself.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "or_default")]
    pub old_object: String,
    /// The namespace that is written into each namespaced object that names none; `default` when empty.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "or_default")]
    pub namespace: String,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "or_default")]
    pub sub_resource: String,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "or_default")]
    pub dry_run: bool,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "or_default")]
    pub user_info: UserInfo,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "or_default")]
    pub roles: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "or_default")]
    pub cluster_roles: Vec<String>,
    /// The API server's defaulting, before admission and after each mutation. It is `hidden` unless `engineOnly`.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub defaults: Option<ServerChanges>,
    /// What the default admission plugins add before any policy runs, and again after a change. Its default is
    /// that of `defaults`.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub plugins: Option<ServerChanges>,
}

impl Request {
    pub fn namespace_or_default(&self) -> &str {
        if self.namespace.is_empty() { "default" } else { &self.namespace }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Operation {
    #[default]
    Create,
    Update,
    Delete,
    Connect,
}

impl Operation {
    pub const ALL: [Self; 4] = [Self::Create, Self::Update, Self::Delete, Self::Connect];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Create => "CREATE",
            Self::Update => "UPDATE",
            Self::Delete => "DELETE",
            Self::Connect => "CONNECT",
        }
    }

    pub fn parse(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|operation| operation.as_str() == name)
    }
}

impl fmt::Display for Operation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.as_str())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct UserInfo {
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "or_default")]
    pub username: String,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "or_default")]
    pub uid: String,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "or_default")]
    pub groups: Vec<String>,
    /// Each value is a list of strings.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "or_default")]
    #[cfg_attr(feature = "typescript", ts(type = "Record<string, string[]>"))]
    pub extra: Map<String, Value>,
}

/// Answers for everything that a policy would fetch from outside.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Mocks {
    /// The time, in RFC 3339.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub now: Option<String>,
    /// Pinned Kyverno variables and context entries, by dotted name.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "or_default")]
    #[cfg_attr(feature = "typescript", ts(type = "Record<string, Json>"))]
    pub variables: Map<String, Value>,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "or_default")]
    pub http: Vec<HttpMock>,
    /// Registry data, by image reference.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "or_default")]
    #[cfg_attr(feature = "typescript", ts(type = "Record<string, Json>"))]
    pub images: Map<String, Value>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct HttpMock {
    #[cfg_attr(feature = "typescript", ts(optional = nullable))]
    pub method: String,
    #[cfg_attr(feature = "typescript", ts(optional = nullable))]
    pub url: String,
    #[cfg_attr(feature = "typescript", ts(optional = nullable))]
    pub status: u16,
    #[cfg_attr(feature = "typescript", ts(optional = nullable, type = "Json"))]
    pub body: Value,
}

impl Default for HttpMock {
    fn default() -> Self {
        Self { method: "GET".to_owned(), url: String::new(), status: 200, body: Value::Null }
    }
}
