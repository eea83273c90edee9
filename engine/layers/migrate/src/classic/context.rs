//! Context entries. Kyverno loads an entry when it is first used, and CEL computes a variable likewise.

use mutalab_kyverno::classic::model::{ApiCall, ContextEntry, Path, Source, Template};
use mutalab_model::json::Lookup;

use super::{
    scope::Scope,
    template::{field, has_holes},
};
use crate::{
    cel::Expr,
    notes::Translated,
    term::{Missing, Term, Ty, View},
};

impl Scope<'_> {
    /// The value of the entry at a position of `entries`. An entry sees only those before it.
    pub fn entry(&mut self, at: usize) -> Translated<Term> {
        let Some(&entry) = self.entries.get(at) else { return Ok(Term::null()) };
        if let Some((_, term)) = self.loaded.iter().find(|(span, _)| *span == entry.span) {
            return Ok(term.clone());
        }
        let later = self.entries.split_off(at);
        let term = self.at(entry.span, |scope| scope.bounded(|scope| scope.load(entry)));
        self.entries.extend(later);
        let term = self.declare(&entry.name, term?);
        if !self.reads_element(&term.expr) {
            self.loaded.push((entry.span, term.clone()));
        }
        Ok(term)
    }

    fn load(&mut self, entry: &ContextEntry) -> Translated<Term> {
        if !entry.source.is_computed() && self.entries.iter().any(|earlier| earlier.name == entry.name) {
            return self.refuse("Kyverno merges this entry into the earlier one of the same name");
        }
        let (data, path) = match &entry.source {
            Source::Variable { value, path, default } => {
                return self.variable(value.as_ref(), path.as_ref(), default.as_ref());
            }
            Source::ConfigMap { name, namespace } => {
                let fallback = if self.home.is_empty() { "default" } else { self.home };
                let namespace =
                    Some(self.string(namespace)?).filter(|it| *it != Expr::text("")).unwrap_or(Expr::text(fallback));
                let name = self.string(name)?;
                (self.fetch("v1", "configmaps", namespace, Some(name))?, None)
            }
            Source::Api(call) => (self.api_call(call)?, call.path.as_ref()),
            Source::Registry { reference, path } => {
                let data = Expr::call("image.GetMetadata", [self.string(reference)?]);
                (Term::new(data, Ty::View(View::ImageData)), path.as_ref())
            }
            Source::Global { name, path } => {
                let name = self.string(name)?;
                let Some(name) = name.as_text() else { return self.refuse("the entry's name must be a literal") };
                let data = Expr::call("globalContext.Get", name.split('.').take(2).map(Expr::text).collect::<Vec<_>>());
                (Term::new(must_exist(data), Ty::Unknown), path.as_ref())
            }
        };
        let Some(path) = path else { return Ok(data) };
        let data = self.declare(&format!("{}-data", entry.name), data);
        self.path(path, Some(&data), Missing::Fails)
    }

    fn path(&mut self, path: &Path, data: Option<&Term>, missing: Missing) -> Translated<Term> {
        match path {
            Path::Fixed(query, span) => self.at(*span, |scope| scope.search(&query.text, data, missing)),
            Path::Computed(template, span) => self.at(*span, |scope| {
                let query = scope.text_with_holes(template)?;
                scope.search(&query, data, missing)
            }),
        }
    }

    pub fn text_with_holes(&mut self, template: &Template) -> Translated<String> {
        match template {
            Template::Text(text) => self.with_holes(text, &text.text),
            Template::Fixed(text) => Ok(text.str_at(&[]).to_owned()),
            _ => self.refuse("this must be a string"),
        }
    }

    /// A variable may not be null. Its default also stands in for an error.
    fn variable(
        &mut self,
        value: Option<&Template>,
        path: Option<&Path>,
        default: Option<&Template>,
    ) -> Translated<Term> {
        let default = default.map(|it| self.template(it)).transpose()?.filter(|it| it.expr != Expr::none());
        let value = value.map(|it| self.template(it)).transpose()?;
        let found = match (path, default) {
            (None, default) => value.or(default).unwrap_or_else(Term::null),
            (Some(path), None) => self.path(path, value.as_ref(), Missing::Fails)?,
            (Some(path), Some(default)) => {
                let found = self.path(path, value.as_ref(), Missing::IsAbsent)?;
                let is_fetched = |risk: &&Expr| risk.kyverno_call().is_some() || risk.mentions("variables");
                if !found.expr.risks().iter().all(is_fetched) {
                    return self
                        .refuse("its `default` also stands in for an error of its functions, which CEL cannot catch");
                }
                if found.expr.may_fail() {
                    self.differs("if this variable's data cannot be fetched or parsed, Kyverno takes the `default`, and CEL cannot catch the error");
                }
                let ty = Ty::common(&[found.clone(), default.clone()]);
                Term::new(found.expr.or_value(default.required().expr), ty)
            }
        };
        if found.expr == Expr::none() { self.refuse("this variable is always null") } else { Ok(found.required()) }
    }

    fn api_call(&mut self, call: &ApiCall) -> Translated<Term> {
        let url = self.text_with_holes(&call.url)?;
        if call.default.is_some() {
            self.differs("the `default` of an `apiCall` stands in for a failed call, and CEL cannot catch one");
        }
        if call.is_service {
            return self.service_call(call, &url);
        }
        if call.method != "GET" || url.contains('?') {
            return self.refuse("a `urlPath` is translated only for GET, and without a query");
        }
        let segments: Vec<&str> = url.trim_end_matches('/').split('/').collect();
        let (api_version, rest) = match segments.as_slice() {
            ["", "api", version, rest @ ..] => ((*version).to_owned(), rest),
            ["", "apis", group, version, rest @ ..] => (format!("{group}/{version}"), rest),
            _ => return self.refuse("CEL can fetch only resources, and this path names none"),
        };
        let (namespace, rest) = match rest {
            ["namespaces", namespace, rest @ ..] if !rest.is_empty() => (self.spliced(namespace)?, rest),
            _ => (Expr::text(""), rest),
        };
        match rest {
            [plural, name @ ..] if name.len() < 2 && !has_holes(plural) && !has_holes(&api_version) => {
                let name = name.first().map(|name| self.spliced(name)).transpose()?;
                self.fetch(&api_version, plural, namespace, name)
            }
            _ => self.refuse("the path must name a resource by a literal, and no subresource"),
        }
    }

    fn service_call(&mut self, call: &ApiCall, url: &str) -> Translated<Term> {
        self.differs("`http` takes a bad status for an answer, wraps a body that is no map, and is given no headers or CA bundle here");
        let url = self.spliced(url)?;
        if call.method != "POST" {
            return Ok(Term::new(Expr::call("http.Get", [url]).into_dyn(), Ty::Unknown));
        }
        let mut body = Vec::new();
        for pair in if let Template::List(pairs) = &call.data { pairs.as_slice() } else { &[] } {
            let (Some(key), Some(value)) = (field(pair, "key"), field(pair, "value")) else { continue };
            body.push((self.string(key)?.stringified(), self.present(value)?.expr.into_dyn()));
        }
        Ok(Term::new(Expr::call("http.Post", [url, Expr::map_of(body)]).into_dyn(), Ty::Unknown))
    }

    /// One object of the cluster, or without a name the list of them.
    fn fetch(&mut self, api_version: &str, plural: &str, namespace: Expr, name: Option<Expr>) -> Translated<Term> {
        let kind = self.job.cluster.kind_of_plural(api_version, plural);
        let ty = kind.as_ref().map_or(Ty::Unknown, Ty::of_kind);
        let own = [self.subject.namespace().expr, self.object.at(&["metadata", "namespace"]).known().expr];
        let is_namespaced = self.subject.kind.namespaced && !self.subject.is_any_kind();
        let is_own = plural == "namespaces" && name.as_ref().is_some_and(|name| own.contains(name));
        if is_own && is_namespaced && self.target.is_none() && self.home.is_empty() {
            return Ok(Term::named("namespaceObject", ty));
        }
        if !self.home.is_empty() && namespace != Expr::text(self.home) && !(is_namespaced && own.contains(&namespace)) {
            return self.refuse(format!("a namespaced policy can read only its own namespace, `{}`", self.home));
        }
        let mut arguments = vec![Expr::text(api_version), Expr::text(plural)];
        arguments.extend(self.home.is_empty().then_some(namespace));
        let Some(name) = name else {
            let list = Ty::Record([("items", Ty::list_of(ty))].into());
            return Ok(Term::new(Expr::call("resource.List", arguments).into_dyn(), list));
        };
        arguments.push(name);
        Ok(Term::new(must_exist(Expr::call("resource.Get", arguments).into_dyn()), ty))
    }
}

/// CEL gives null for what does not exist, where Kyverno's context fails.
fn must_exist(fetched: Expr) -> Expr {
    Expr::call("optional.ofNonZeroValue", [fetched]).method("value", [])
}
