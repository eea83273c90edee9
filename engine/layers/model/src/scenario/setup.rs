//! The cluster that a Scenario's requests are sent to.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use super::{is_default, or_default};

/// The cluster that requests are sent to. By default it is a stock one, with each engine as its Helm chart installs it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Setup {
    /// The version of Kubernetes, such as "1.36" or "v1.35.7-eks-1"; the newest that Mutalab knows when empty.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "version")]
    pub kubernetes: String,
    /// Another version of Kubernetes, on which each request is run again for the result's `comparison`.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "version")]
    pub compare_kubernetes: String,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "or_default")]
    pub kyverno: KyvernoSetup,
    /// The engines with no installation around them, as `kyverno test` and `gator` run them.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "or_default")]
    pub engine_only: bool,
}

impl Setup {
    /// What a request's `defaults` or `plugins` comes to. Left out, it is hidden, or off with `engineOnly`.
    pub fn server_changes(&self, asked: Option<ServerChanges>) -> ServerChanges {
        asked.unwrap_or(if self.engine_only { ServerChanges::Off } else { ServerChanges::Hidden })
    }
}

/// YAML reads an unquoted version as a number, and so takes the last zero from `1.40`.
fn version<'de, D: Deserializer<'de>>(input: D) -> Result<String, D::Error> {
    match Value::deserialize(input)? {
        Value::Null => Ok(String::new()),
        Value::String(text) => Ok(text),
        Value::Number(number) if number.is_f64() => Ok(format!("{:0<4}", number.to_string())),
        Value::Number(number) => Ok(number.to_string()),
        _ => Err(de::Error::custom("a version of Kubernetes is written like `1.36` or `v1.36.2`")),
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct KyvernoSetup {
    /// PolicyExceptions count, in every namespace.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "or_default")]
    pub exceptions: bool,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "or_default")]
    pub permissions: Permissions,
}

/// What Kyverno's controllers may read and write.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Permissions {
    /// What the chart's roles allow, and the roles and bindings among the cluster objects.
    #[default]
    Chart,
    All,
}

/// What becomes of a kind of change that the API server makes by itself. It is written `hidden`, `true` or `false`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = r#"boolean | "hidden""#))]
pub enum ServerChanges {
    /// Policies see the changes, and the result leaves them out.
    Hidden,
    /// Policies see the changes, and so does the result.
    Shown,
    /// The changes are not made, unlike on any cluster.
    Off,
}

impl ServerChanges {
    pub const HIDDEN: &str = "hidden";

    pub fn are_made(self) -> bool {
        self != Self::Off
    }
}

impl Serialize for ServerChanges {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Hidden => output.serialize_str(Self::HIDDEN),
            Self::Shown | Self::Off => output.serialize_bool(self.are_made()),
        }
    }
}

impl<'de> Deserialize<'de> for ServerChanges {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        match Value::deserialize(input)? {
            Value::Bool(true) => Ok(Self::Shown),
            Value::Bool(false) => Ok(Self::Off),
            word if word == Self::HIDDEN => Ok(Self::Hidden),
            other => Err(de::Error::custom(format_args!("expected `hidden`, `true` or `false`, and not `{other}`"))),
        }
    }
}
