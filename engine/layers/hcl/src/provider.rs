//! Follows the `k8s_…_manifest` data sources of metio/terraform-provider-k8s at commit b88a10dd9.
//!
//! A value that the provider would change is changed here too. A value that the provider would refuse is kept as its
//! author meant it. Both get a warning.

use std::ops::Range;

use mutalab_kube::join_api_version;
use mutalab_model::report::Diagnostics;
use mutalab_yaml::Source;

use super::{
    Problem, TerraformError, functions,
    schema::{self, Type},
    term::{Entry, Kind, Term},
};

const GROUPS: [&str; 4] =
    ["kyverno.io", "mutations.gatekeeper.sh", "config.gatekeeper.sh", "externaldata.gatekeeper.sh"];
const INSTEAD: &str = "`kubernetes_manifest` takes it as written";

pub struct DataSource {
    group: &'static str,
    version: String,
    kind: String,
    /// The bytes at which the data source's type is written.
    bytes: Range<usize>,
}

impl DataSource {
    /// The data source with this type name, or `None` for a type that makes no policy.
    pub fn named(name: &str, bytes: Range<usize>) -> Result<Option<Self>, TerraformError> {
        let Some(name) = name.strip_prefix("k8s_").and_then(|name| name.strip_suffix("_manifest")) else {
            return Ok(None);
        };
        if name.contains("mutating_policy") || name.contains("mutating_admission_policy") {
            return Err(TerraformError::new(bytes, Problem::NoDataSource));
        }
        Ok(GROUPS.into_iter().find_map(|group| {
            let (kind, version) = name.strip_prefix(&group.replace('.', "_"))?.rsplit_once('_')?;
            Some(Self { group, version: version.to_owned(), kind: camel_case(kind), bytes: bytes.clone() })
        }))
    }

    pub fn manifest(
        &self,
        attributes: Vec<Entry>,
        bytes: Range<usize>,
        source: &Source,
        diagnostics: &mut Diagnostics,
    ) -> Term {
        let (metadata, spec) = match (self.group, self.kind.as_str()) {
            ("kyverno.io", "ClusterPolicy") => (&schema::METADATA, &schema::KYVERNO_POLICY),
            ("kyverno.io", "Policy") => (&schema::NAMESPACED_METADATA, &schema::KYVERNO_POLICY),
            ("mutations.gatekeeper.sh", _) => (&schema::METADATA, &schema::GATEKEEPER_MUTATOR),
            _ => (&schema::NAMESPACED_METADATA, &Type::Other),
        };
        let named = |key, text: String| Entry::new(key, Term::scalar(text, self.bytes.clone()));
        let mut entries =
            vec![named("apiVersion", join_api_version(self.group, &self.version)), named("kind", self.kind.clone())];
        let mut renderer = Renderer { data_source: self, source, diagnostics, path: Vec::new() };
        for attribute in attributes {
            match attribute.key.as_str() {
                "metadata" => entries.extend(renderer.attribute(attribute, metadata)),
                "spec" => entries.extend(renderer.attribute(attribute, spec)),
                key => {
                    let message =
                        format!("Terraform would refuse `{key}`: this data source takes `metadata` and `spec`");
                    renderer.warn(&attribute.key_bytes, message);
                }
            }
        }
        Term::map(entries, bytes)
    }
}

struct Renderer<'a> {
    data_source: &'a DataSource,
    source: &'a Source,
    diagnostics: &'a mut Diagnostics,
    /// The names of the attributes from the outermost to the current one, each with its bytes.
    path: Vec<(String, Range<usize>)>,
}

impl Renderer<'_> {
    /// An attribute that is null is left out.
    fn attribute(&mut self, entry: Entry, declared: &Type) -> Option<Entry> {
        let Entry { key, key_bytes, term } = Some(entry).filter(|entry| !entry.term.is_null())?;
        self.path.push((key.clone(), key_bytes.clone()));
        let term = self.render(term, declared);
        self.path.pop();
        Some(Entry { key: camel_case(&key), key_bytes, term })
    }

    fn render(&mut self, mut term: Term, declared: &Type) -> Term {
        let DataSource { version, kind, .. } = self.data_source;
        let is_within = |name: &str| self.path.iter().any(|(key, _)| key == name);
        let decodes_json = kind == "ClusterPolicy" && version == "v1" && !is_within("mutate");
        term.kind = match (declared, term.kind) {
            (Type::List(item), Kind::List(items)) => {
                Kind::List(items.into_iter().map(|it| self.render(it, item)).collect())
            }
            (Type::Object(fields), Kind::Map(entries)) => {
                Kind::Map(entries.into_iter().filter_map(|entry| self.field(entry, fields)).collect())
            }
            (_, kind) => {
                let term = Term { kind, ..term };
                return match declared {
                    Type::Primitive(name) => {
                        term.clone().converted(name).unwrap_or_else(|_| self.refused(term, &format!("a {name}")))
                    }
                    Type::List(_) => self.refused(term, "a list"),
                    Type::Object(_) => self.refused(term, "an object"),
                    Type::CallValue if decodes_json => self.json(term),
                    Type::RulePreconditions if version == "v2beta1" => self.render(term, &schema::CONDITIONS),
                    Type::StringMap | Type::CallValue | Type::RulePreconditions => self.string_map(term),
                    Type::Other => renamed(term),
                };
            }
        };
        term
    }

    fn field(&mut self, entry: Entry, fields: &[(&str, &Type)]) -> Option<Entry> {
        let all = || fields.iter().flat_map(|(names, declared)| names.split(' ').map(move |name| (name, *declared)));
        if let Some((_, declared)) = all().find(|(name, _)| *name == entry.key) {
            return self.attribute(entry, declared);
        }
        let key = camel_case(&format!("{:.100}", entry.key));
        let advice = match all().find(|(name, _)| strsim::osa_distance(&camel_case(name), &key) < 2) {
            Some((name, _)) => format!("did you mean `{name}`?"),
            None => INSTEAD.to_owned(),
        };
        let message =
            format!("the metio/k8s provider has no `{}` here, so Terraform drops it silently; {advice}", entry.key);
        self.warn(&entry.key_bytes, message);
        None
    }

    fn json(&mut self, term: Term) -> Term {
        let decoded = functions::decode_json(&term);
        match term.encoded {
            Some(encoded) if decoded.is_ok() => *encoded,
            _ => decoded.unwrap_or_else(|_| self.refused(term, "JSON text, as `jsonencode(…)` makes")),
        }
    }

    fn string_map(&mut self, mut term: Term) -> Term {
        let is_nested = |entry: &Entry| !matches!(entry.term.kind, Kind::Scalar(_));
        let entries = match &mut term.kind {
            Kind::Map(entries) if !entries.iter().any(is_nested) => entries,
            _ => return self.refused(term, "a flat map of strings"),
        };
        // Labels and annotations hold strings anyway, so a conversion there needs no warning.
        let holds_any_value = !self.path.last().is_some_and(|(key, _)| key.ends_with("labels") || key == "annotations");
        for Entry { key, term: value, .. } in entries {
            let Ok(text) = value.string() else { continue };
            if holds_any_value && (!value.is_string() || value.encoded.is_some()) {
                let change = match value.is_string() {
                    true => "is not decoded, and stays a string".to_owned(),
                    false => format!("becomes the string `\"{text}\"`"),
                };
                self.warn(&value.bytes, format!("with the metio/k8s provider `{key}` {change}; {INSTEAD}"));
            }
            value.kind = Kind::Scalar(text.into());
        }
        term
    }

    fn refused(&mut self, term: Term, wanted: &str) -> Term {
        let (name, bytes) = self.path.last().cloned().unwrap_or_default();
        let is_flat = |entries: &[Entry]| entries.iter().all(|entry| matches!(entry.term.kind, Kind::Scalar(_)));
        let given = match &term.kind {
            Kind::Map(entries) if !is_flat(entries) => "a nested map",
            _ => term.describe(),
        };
        self.warn(
            &bytes,
            format!(
                "Terraform would refuse this: the metio/k8s provider takes `{name}` as {wanted}, and this is {given}. \
                 It is run here as it was meant; to apply it, use `kubernetes_manifest`"
            ),
        );
        let meant = term.encoded.as_deref().unwrap_or(&term).clone();
        if name == "foreach" { renamed(meant) } else { meant }
    }

    fn warn(&mut self, bytes: &Range<usize>, message: String) {
        self.diagnostics.warn(self.source.span(bytes.clone()), message);
    }
}

fn renamed(mut term: Term) -> Term {
    let entry = |entry: Entry| {
        let is_kept = schema::FREE_FORM.contains(&entry.key.as_str()) || entry.key.starts_with("patch");
        Entry { key: camel_case(&entry.key), term: if is_kept { entry.term } else { renamed(entry.term) }, ..entry }
    };
    term.kind = match term.kind {
        Kind::List(items) => Kind::List(items.into_iter().map(renamed).collect()),
        Kind::Map(entries) => Kind::Map(entries.into_iter().filter(|entry| !entry.term.is_null()).map(entry).collect()),
        scalar @ Kind::Scalar(_) => scalar,
    };
    term
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |whole, word| {
        let capitals = if matches!(word, "oci11" | "sct") { 3 } else { 1 };
        let (head, tail) = word.split_at_checked(capitals).unwrap_or(("", word));
        whole + &head.to_ascii_uppercase() + tail
    })
}
