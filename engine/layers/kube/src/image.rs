//! Follows `pkg/utils/image/infos.go` of Kyverno 1.19.0, and the two parsers that Kyverno depends on:
//! distribution/reference 0.6.0 and `pkg/name` of go-containerregistry 0.21.8. This module reads container image
//! references.

use std::fmt;

use serde_json::{Map, Value};
use thiserror::Error;

use super::profile::Registry;

/// The parts of an image reference. A part that is absent is "".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub registry: String,
    pub path: String,
    pub tag: String,
    pub digest: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("`{reference}` is not a valid image reference")]
pub struct ImageError {
    pub reference: String,
}

impl Image {
    /// Reads a reference as Kyverno does for its `images` variable: a bare name gets the default registry, and no
    /// `library/`.
    pub fn kyverno(text: &str, default: &Registry) -> Result<Self, ImageError> {
        let is_bare = !text.split_once('/').is_some_and(|(first, _)| is_distribution_registry(first));
        let whole = if is_bare { format!("{}/{text}", default.name) } else { text.to_owned() };
        let mut image =
            Self::distribution(&whole).map(Self::or_latest).ok_or_else(|| ImageError { reference: text.to_owned() })?;
        if is_bare && !default.is_added {
            image.registry.clear();
        }
        Ok(image)
    }

    /// Reads a reference as go-containerregistry does: a bare name gets `index.docker.io/library/`, and a digest hides
    /// the tag.
    pub fn registry_client(text: &str) -> Result<Self, ImageError> {
        let mut image = Self::split(text, |first| first == "localhost" || first.contains(['.', ':']))
            .filter(|image| {
                let (host, port) = host_and_port(&image.registry);
                made_of(&image.path, |c| c.is_ascii_lowercase() || c.is_ascii_digit() || "_-./".contains(c))
                    && (2..=255).contains(&image.path.len())
                    && (image.tag.is_empty() || is_tag(&image.tag))
                    && (image.digest.is_empty() || image.digest.starts_with("sha256:") && is_digest(&image.digest))
                    && !host.contains(|c: char| c.is_ascii_control() || " #%?\\^`{|}".contains(c))
                    && port.is_none_or(|port| port.bytes().all(|c| c.is_ascii_digit()))
            })
            .ok_or_else(|| ImageError { reference: text.to_owned() })?;
        if matches!(image.registry.as_str(), "docker.io" | "index.docker.io") {
            image.registry = "index.docker.io".to_owned();
            if !image.path.contains('/') {
                image.path.insert_str(0, "library/");
            }
        }
        if !image.digest.is_empty() {
            image.tag.clear();
        }
        Ok(image.or_latest())
    }

    /// The digest if there is one, and otherwise the tag.
    pub fn identifier(&self) -> &str {
        if self.digest.is_empty() { &self.tag } else { &self.digest }
    }

    /// One entry of Kyverno's `images` variable, without its `jsonPointer`.
    pub fn info(&self) -> Map<String, Value> {
        let slash = if self.registry.is_empty() { "" } else { "/" };
        let fields = [
            ("registry", self.registry.as_str()),
            ("name", self.path.rsplit('/').next().unwrap_or_default()),
            ("path", &self.path),
            ("tag", &self.tag),
            ("digest", &self.digest),
            ("reference", &self.to_string()),
            ("referenceWithTag", &format!("{}{slash}{}:{}", self.registry, self.path, self.tag)),
        ];
        fields.iter().filter(|(_, text)| !text.is_empty()).map(|&(key, text)| (key.to_owned(), text.into())).collect()
    }

    /// Reads a reference by the grammar of distribution/reference, which Kubernetes and Kyverno share.
    fn distribution(text: &str) -> Option<Self> {
        let mut image = Self::split(text, is_distribution_registry)?;
        if !is_domain(&image.registry) {
            // A first part that is no valid domain may still begin a valid path, as in `my_host.io/app`.
            image.path = format!("{}/{}", std::mem::take(&mut image.registry), image.path);
        }
        let sound = image.path.len() <= 255
            && image.path.split('/').all(is_path_component)
            && (image.tag.is_empty() || is_tag(&image.tag) && !image.tag.starts_with(['.', '-']))
            && (image.digest.is_empty() || is_digest(&image.digest));
        sound.then_some(image)
    }

    fn split(text: &str, is_registry: fn(&str) -> bool) -> Option<Self> {
        let (name, digest) = text.split_once('@').map_or((text, None), |(name, digest)| (name, Some(digest)));
        let tagged = name.rsplit_once(':').filter(|(_, tag)| !tag.contains('/'));
        let (name, tag) = tagged.map_or((name, None), |(name, tag)| (name, Some(tag)));
        let (registry, path) =
            name.split_once('/').filter(|(first, _)| is_registry(first)).unwrap_or(("docker.io", name));
        (tag != Some("") && digest != Some("")).then(|| Self {
            registry: registry.to_owned(),
            path: path.to_owned(),
            tag: tag.unwrap_or_default().to_owned(),
            digest: digest.unwrap_or_default().to_owned(),
        })
    }

    fn or_latest(mut self) -> Self {
        if self.identifier().is_empty() {
            self.tag = "latest".to_owned();
        }
        self
    }
}

/// Writes the reference with its digest if it has one, and otherwise with its tag.
impl fmt::Display for Image {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let slash = if self.registry.is_empty() { "" } else { "/" };
        let mark = if self.digest.is_empty() { ':' } else { '@' };
        write!(formatter, "{}{slash}{}{mark}{}", self.registry, self.path, self.identifier())
    }
}

/// The `imagePullPolicy` that the API server gives a container that names none.
pub fn default_pull_policy(image: &str) -> &'static str {
    let is_image_id = image.len() == 64 && is_hex(image);
    match Image::distribution(image).map(Image::or_latest) {
        Some(image) if image.tag == "latest" && !is_image_id => "Always",
        _ => "IfNotPresent",
    }
}

fn is_distribution_registry(first: &str) -> bool {
    first == "localhost" || first.contains(['.', ':']) || has_capital(first)
}

fn made_of(text: &str, allowed: fn(char) -> bool) -> bool {
    !text.is_empty() && text.chars().all(allowed)
}

fn has_capital(text: &str) -> bool {
    text.chars().any(char::is_uppercase)
}

fn is_hex(text: &str) -> bool {
    made_of(text, |c| matches!(c, '0'..='9' | 'a'..='f'))
}

fn is_tag(tag: &str) -> bool {
    tag.len() <= 128 && made_of(tag, |c| c.is_ascii_alphanumeric() || "_.-".contains(c))
}

fn is_digest(digest: &str) -> bool {
    digest.split_once(':').is_some_and(|(algorithm, hex)| {
        matches!((algorithm, hex.len()), ("sha256", 64) | ("sha384", 96) | ("sha512", 128)) && is_hex(hex)
    })
}

fn host_and_port(registry: &str) -> (&str, Option<&str>) {
    let split = registry.rsplit_once(':').filter(|_| !registry.ends_with(']'));
    split.map_or((registry, None), |(host, port)| (host, Some(port)))
}

fn is_domain(registry: &str) -> bool {
    let is_label = |label: &str| {
        made_of(label, |c| c.is_ascii_alphanumeric() || c == '-') && !label.starts_with('-') && !label.ends_with('-')
    };
    let (host, port) = host_and_port(registry);
    let is_host = match host.strip_prefix('[').and_then(|host| host.strip_suffix(']')) {
        Some(address) => made_of(address, |c| c.is_ascii_hexdigit() || c == ':'),
        None => host.split('.').all(is_label),
    };
    is_host && port.is_none_or(|port| made_of(port, |c| c.is_ascii_digit()))
}

/// Whether the text is lower-case words joined by a dot, one or two underscores, or any number of hyphens.
fn is_path_component(component: &str) -> bool {
    let in_word = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    component.starts_with(in_word)
        && component.ends_with(in_word)
        && component.split(in_word).all(|joint| matches!(joint, "." | "_" | "__") || joint.bytes().all(|c| c == b'-'))
}
