//! Follows `pkg/admission/plugin/policy/generic/policy_dispatcher.go` of k8s.io/apiserver 0.34.
//!
//! Finds the objects that a binding hands to its policy as `params`.

use mutalab_admission::Run;
use mutalab_dialect::cel_policy::Stop;
use mutalab_kube::{Cluster, KindInfo, Manifest, schema::names, selector::Selector, split_api_version};
use mutalab_model::{
    report::{Diagnostics, Edit, Finding, Fix},
    span::Span,
};
use mutalab_yaml::{Node, to_inline};
use serde_json::Value;

pub struct ParamKind {
    info: KindInfo,
    span: Span,
    /// Whether the kind is built in, or the cluster objects hold its CRD or an object of the kind.
    exists: bool,
}

pub struct ParamRef {
    name: String,
    namespace: String,
    selector: Option<Selector>,
    is_required: bool,
    span: Span,
    /// The edit that sets `namespace` to the empty text, with which its replacement ends.
    emptying_namespace: Edit,
}

impl ParamKind {
    pub fn read(node: Node<'_>, cluster: &Cluster, diagnostics: &mut Diagnostics) -> Self {
        let (api_version, kind) = (node.str("apiVersion"), node.str("kind"));
        let (group, version) = split_api_version(api_version);
        if !names::is_letter_label(version) || !(group.is_empty() || names::is_dns_subdomain(group)) {
            diagnostics.invalid(
                node.entry_span(),
                format!("`{api_version}` is no API version, such as `v1` or `example.com/v1`"),
            );
        } else if !names::is_letter_label(&kind.to_lowercase()) {
            diagnostics.invalid(node.entry_span(), format!("`{kind}` cannot be the name of a kind"));
        }
        let exists = cluster.kinds.known().any(|it| it.kind == kind && it.group == group && it.version == version)
            || cluster.list(api_version, kind).any(|it| it.version() == version);
        Self { info: cluster.kinds.describe(api_version, kind), span: node.entry_span(), exists }
    }

    pub fn check_exists(&self, run: &mut Run<'_>) -> Result<(), Stop> {
        // A resource may have been stored since the policy was compiled.
        let is_stored =
            || run.cluster.list(&self.info.api_version(), &self.info.kind).any(|it| it.version() == self.info.version);
        if self.exists || is_stored() {
            return Ok(());
        }
        let KindInfo { kind, namespaced, .. } = &self.info;
        run.outside.lacks_object(&self.info, if *namespaced { &run.request.namespace } else { "" }, "example");
        let message =
            format!("`paramKind` names {kind} in `{}`, and the cluster has no such kind", self.info.api_version());
        Err(Stop::failed(self.span, message, run))
    }
}

impl ParamRef {
    pub fn read(node: Node<'_>, diagnostics: &mut Diagnostics) -> Self {
        let (name, span) = (node.str("name"), node.entry_span());
        if name.is_empty() == node.get("selector").is_none() {
            diagnostics.invalid(node.key_span(), "`paramRef` needs either `name` or `selector`, and cannot have both");
        } else if !names::is_path_segment(name) {
            diagnostics.invalid(span, format!("`{name}` cannot be the name of an object"));
        }
        let parse = |it: Node<'_>| {
            Selector::parse(it.value).map_err(|why| diagnostics.invalid(it.entry_span(), why.to_string())).ok()
        };
        Self {
            name: name.to_owned(),
            namespace: node.str("namespace").to_owned(),
            selector: node.get("selector").and_then(parse),
            is_required: node.str("parameterNotFoundAction") == "Deny",
            span,
            emptying_namespace: node.set_entry("namespace", &"".into()),
        }
    }

    /// A hint at an object that `paramRef` would find, were it to look in that object's namespace.
    fn misplaced(&self, info: &KindInfo, run: &Run<'_>) -> Option<Finding> {
        run.outside.count_scan();
        let fits = |it: &&Value| self.selector.as_ref().map_or(it.name() == self.name, |own| own.matches(it.labels()));
        let param = run.cluster.list(&info.api_version(), &info.kind).find(fits)?;
        let searched = match self.namespace.as_str() {
            "" => format!("without a `namespace` it looks in the request's, `{}`", run.request.namespace),
            named => format!("it looks in `{named}`"),
        };
        let Edit::Replace { span, text, .. } = &self.emptying_namespace else { return None };
        let edit =
            Edit::in_policy(*span, format!("{}{}", text.strip_suffix("\"\"")?, to_inline(&param.namespace().into())));
        let message = format!("`paramRef` does not find {}: {searched}", param.full_title());
        Some(
            Finding::hint(message)
                .at(self.span)
                .offering([Fix::new(format!("Look in `{}`", param.namespace()), [edit])]),
        )
    }

    /// The objects that `paramRef` finds, each with its title. If there are none, the binding stops as
    /// `parameterNotFoundAction` says.
    pub fn collect(&self, kind: &ParamKind, run: &mut Run<'_>) -> Result<Vec<(String, Value)>, Stop> {
        let (info, request) = (&kind.info, run.request);
        let namespace = match (info.namespaced, self.namespace.as_str()) {
            (true, "") if request.namespace.is_empty() => {
                let message = format!("`paramRef` needs a `namespace`, because this {} is in none", request.kind.kind);
                return Err(Stop::failed(self.span, message, run));
            }
            (true, "") => &request.namespace,
            (true, named) | (false, named @ "") => named,
            (false, _) => {
                let message = format!("`paramRef` cannot have a `namespace`, because a {} is in none", info.kind);
                return Err(Stop::failed(self.span, message, run));
            }
        };
        let (api_version, place) =
            (info.api_version(), if namespace.is_empty() { String::new() } else { format!(" in `{namespace}`") });
        let (found, lack): (Vec<Value>, _) = match &self.selector {
            Some(selector) => {
                run.outside.count_scan();
                let here = run.cluster.list(&api_version, &info.kind).filter(|it| it.namespace() == namespace);
                let found = here.map(|it| run.outside.copy(it)).filter(|it| selector.matches(it.labels())).collect();
                (found, format!("`paramRef.selector` finds no {}{place}", info.kind))
            }
            None => {
                let found = run.cluster.get(&api_version, &info.kind, namespace, &self.name);
                let is_elsewhere = found.is_none() && self.misplaced(info, run).is_some();
                let found = if is_elsewhere { None } else { run.outside.object(info, namespace, &self.name).ok() };
                let found = Vec::from_iter(found);
                (found, format!("there is no {} `{}`{place}", info.kind, self.name))
            }
        };
        if found.is_empty() {
            if let Some(hint) = self.misplaced(info, run) {
                run.report(hint);
            } else if self.selector.is_some() {
                run.report(
                    Finding::hint(format!("{lack}; if your cluster has one, add it to the cluster objects"))
                        .at(self.span),
                );
            }
            return Err(match self.is_required {
                true => Stop::failed(self.span, format!("{lack}, and `parameterNotFoundAction` is `Deny`"), run),
                false => Stop::skipped(self.span, run, &|| format!("{lack}, and `parameterNotFoundAction` is `Allow`")),
            });
        }
        Ok(found.into_iter().map(|param| (param.title().replace('`', ""), param)).collect())
    }
}
