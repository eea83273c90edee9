//! Follows `pkg/engine/context/loaders` and `pkg/engine/apicall/apiCall.go` of Kyverno 1.19.0.
//!
//! A source is where the value of a context entry comes from.

use mutalab_kube::image::Image;
use mutalab_model::{json, span::Span};
use mutalab_yaml::Node;
use serde_json::{Map, Value, json};

use super::{Query, Scope, Template, scan};
use crate::{
    classic::{autogen::Shift, ending::RuleError},
    global_context,
};

#[derive(Debug)]
pub enum Source {
    Variable { value: Option<Template>, path: Option<Path>, default: Option<Template> },
    ConfigMap { name: Template, namespace: Template },
    Api(ApiCall),
    Registry { reference: Template, path: Option<Path> },
    Global { name: Template, path: Option<Path> },
}

#[derive(Debug)]
pub struct ApiCall {
    pub method: String,
    pub url: Template,
    pub is_service: bool,
    /// The headers and the default. Kyverno substitutes them with the rest of the call, which can fail, but no mock
    /// reads the headers, and the default is used as written.
    unread: Vec<Template>,
    pub data: Template,
    pub path: Option<Path>,
    pub default: Option<Value>,
}

/// A `jmesPath`. A path with variables can be parsed only once they are filled in.
#[derive(Debug)]
pub enum Path {
    Fixed(Query, Span),
    Computed(Template, Span),
}

impl Path {
    fn compile(source: Node<'_>, shift: Shift) -> Option<Self> {
        let node = source.get("jmesPath").filter(|node| node.value != "")?;
        Some(match Template::standalone(node, shift) {
            Template::Fixed(Value::String(text)) => Self::Fixed(Query::new(&text), node.span()),
            template => Self::Computed(template, node.span()),
        })
    }

    /// Searches `data`, or the scope if there is no `data`. The outer error comes from substitution, and no `default`
    /// covers that error.
    fn search(&self, data: Option<&Value>, scope: &mut Scope<'_>) -> Result<Result<Value, RuleError>, RuleError> {
        let computed;
        let (query, span) = match self {
            Self::Fixed(query, span) => (query, *span),
            Self::Computed(template, span) => {
                computed = Query::new(&text(template, "jmesPath", scope, *span)?);
                (&computed, *span)
            }
        };
        Ok(match data {
            Some(data) => scope.search(Some(data), query, span).map(|found| found.value),
            None => scope.query(query, span).map(|found| found.value),
        })
    }
}

fn narrowed(data: Value, path: Option<&Path>, scope: &mut Scope<'_>) -> Result<Value, RuleError> {
    match path {
        Some(path) => path.search(Some(&data), scope)?,
        None => Ok(data),
    }
}

fn text(template: &Template, field: &str, scope: &mut Scope<'_>, span: Span) -> Result<String, RuleError> {
    match template.render(scope)? {
        Value::String(text) => Ok(text),
        other => Err(RuleError::new(span, format!("`{field}` must be a string, not {}", json::describe(&other)))),
    }
}

impl Source {
    pub fn compile(entry: Node<'_>, shift: Shift) -> Option<Self> {
        let (kind, source) = entry.entries().find(|(key, node)| *key != "name" && node.value.is_object())?;
        let optional = |path: &[&str]| source.at(path).map(|node| Template::standalone(node, shift));
        let field = |path: &[&str]| optional(path).unwrap_or(Template::Fixed("".into()));
        let path = Path::compile(source, shift);
        Some(match kind {
            "variable" => Self::Variable { value: optional(&["value"]), path, default: optional(&["default"]) },
            "configMap" => Self::ConfigMap { name: field(&["name"]), namespace: field(&["namespace"]) },
            "imageRegistry" => Self::Registry { reference: field(&["reference"]), path },
            "globalReference" => Self::Global { name: field(&["name"]), path },
            "apiCall" => {
                let is_service = source.str("urlPath").is_empty();
                Self::Api(ApiCall {
                    method: source.get("method").and_then(Node::as_str).unwrap_or("GET").to_owned(),
                    url: field(if is_service { &["service", "url"] } else { &["urlPath"] }),
                    is_service,
                    unread: vec![field(&["service", "headers"]), field(&["default"])],
                    data: field(&["data"]),
                    path,
                    default: source.get("default").map(|node| node.value.clone()),
                })
            }
            _ => return None,
        })
    }

    /// Whether the value is computed from the request, rather than fetched.
    pub fn is_computed(&self) -> bool {
        matches!(self, Self::Variable { .. })
    }

    pub fn reads_element(&self) -> bool {
        matches!(self, Self::Variable { value: None, path: Some(Path::Fixed(query, _)), .. }
            if scan::mentions(&query.text, "element") || scan::mentions(&query.text, "elementIndex"))
    }

    pub fn load(&self, scope: &mut Scope<'_>, span: Span) -> Result<Value, RuleError> {
        match self {
            Self::Variable { value, path, default } => {
                let default = default.as_ref().map(|it| it.render(scope)).transpose()?.unwrap_or_default();
                let value = value.as_ref().map(|it| it.render(scope)).transpose()?;
                let found = match path.as_ref().map(|path| path.search(value.as_ref(), scope)).transpose()? {
                    None => value.unwrap_or(default),
                    Some(Ok(Value::Null)) if value.is_none() => default,
                    Some(Err(error)) if !default.is_null() && !error.is_limit => default,
                    Some(found) => found?,
                };
                if found.is_null() {
                    return Err(RuleError::new(span, "it is null, which a variable may not be"));
                }
                Ok(found)
            }
            Self::ConfigMap { name, namespace } => {
                let (name, namespace) = (text(name, "name", scope, span)?, text(namespace, "namespace", scope, span)?);
                config_map(&name, &namespace, scope, span)
            }
            Self::Api(call) => call.load(scope, span),
            Self::Registry { reference, path } => {
                let data = image_data(&text(reference, "reference", scope, span)?, scope, span)?;
                narrowed(data, path.as_ref(), scope)
            }
            Self::Global { .. } if !scope.policy_namespace.is_empty() => {
                Err(RuleError::new(span, global_context::CLUSTER_WIDE_ONLY))
            }
            Self::Global { name, path } => {
                let name = text(name, "name", scope, span)?;
                let mut parts = name.split('.');
                let (entry, projection) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
                let data = global_context::resolve(entry, projection, scope.outside)
                    .map_err(|error| RuleError::new(span, error))?;
                narrowed(data, path.as_ref(), scope)
            }
        }
    }
}

fn config_map(name: &str, namespace: &str, scope: &Scope<'_>, span: Span) -> Result<Value, RuleError> {
    let own = scope.policy_namespace;
    let namespace = [namespace, own].into_iter().find(|name| !name.is_empty()).unwrap_or("default");
    if !own.is_empty() && namespace != own {
        return Err(RuleError::new(span, format!("a Policy in `{own}` may not read a ConfigMap in `{namespace}`")));
    }
    let found = scope
        .outside
        .object(&scope.outside.cluster.kinds.describe("v1", "ConfigMap"), namespace, name)
        .map_err(|error| RuleError::new(span, error))?;
    // The API server stores no empty map.
    let data = found.get("data").filter(|data| **data != json!({}));
    Ok(json!({"data": data, "metadata": found.get("metadata")}))
}

/// The data of an image: the fields that its reference gives, with the mock's fields laid over them.
fn image_data(reference: &str, scope: &Scope<'_>, span: Span) -> Result<Value, RuleError> {
    let image = Image::registry_client(reference).map_err(|error| RuleError::new(span, error))?;
    let mut data = json!({
        "image": reference, "registry": image.registry, "repository": image.path, "identifier": image.identifier(),
        "manifest": null, "manifestList": null, "configData": null,
    });
    if !image.digest.is_empty() {
        super::builtins::overlay(&mut data, json!({"resolvedImage": image.to_string()}));
    }
    super::builtins::overlay(
        &mut data,
        scope.outside.image(reference).map_err(|error| RuleError::new(span, error))?.clone(),
    );
    Ok(data)
}

impl ApiCall {
    /// The URL and the body of the call. The body is null unless the method is POST.
    pub fn request(&self, scope: &mut Scope<'_>, span: Span) -> Result<(String, Value), RuleError> {
        let url = text(&self.url, "url", scope, span)?;
        for template in &self.unread {
            template.render(scope)?;
        }
        let mut body = Map::new();
        for pair in self.data.render(scope)?.as_array_mut().into_iter().flatten() {
            let key = json::Lookup::str_at(pair, &["key"]).to_owned();
            body.insert(key, pair.get_mut("value").map(Value::take).unwrap_or_default());
        }
        Ok((url, if self.method == "POST" { body.into() } else { Value::Null }))
    }

    fn load(&self, scope: &mut Scope<'_>, span: Span) -> Result<Value, RuleError> {
        let (url, body) = self.request(scope, span)?;
        let (method, own) = (&self.method, scope.policy_namespace);
        if !own.is_empty() && (self.is_service || !is_within(&url, own)) {
            let message = format!("a Policy may call only a `urlPath` within its namespace `{own}`, not `{url}`");
            return Err(RuleError::new(span, message));
        }
        let reply = match (self.is_service, url.is_empty()) {
            (_, true) => Err(RuleError::new(span, "it has neither `urlPath` nor `service`")),
            (true, _) => scope.outside.http(method, &url, body).map_err(|error| RuleError::new(span, error)),
            (false, _) => scope.outside.api(method, &url, body).map_err(|error| RuleError::new(span, error)),
        };
        let answer = reply.and_then(|reply| match reply.is_success() {
            true => Ok(reply.body),
            false => Err(RuleError::new(span, format!("`{method} {url}` answered with the status {}", reply.status))),
        });
        match (answer, &self.default) {
            (Ok(body), _) => narrowed(body, self.path.as_ref(), scope),
            (Err(_), Some(default)) => Ok(default.clone()),
            (Err(error), None) => Err(error),
        }
    }
}

fn is_within(url: &str, namespace: &str) -> bool {
    let path = mutalab_go::path::clean(url);
    let segments: Vec<&str> = path.split('/').collect();
    let ["", "api" | "apis", _, rest @ ..] = segments.as_slice() else { return false };
    rest.iter().skip_while(|segment| **segment != "namespaces").nth(1) == Some(&namespace)
}
