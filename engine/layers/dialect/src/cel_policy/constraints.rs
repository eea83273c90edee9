//! Follows `pkg/admission/plugin/policy/matching/matching.go` of k8s.io/apiserver in Kubernetes 1.34.
//!
//! Constraints decide which requests a policy or a binding selects.

use mutalab_admission::Run;
use mutalab_kube::{
    AdmissionRequest, Cluster, Manifest, join_api_version,
    selector::{self, Selector},
};
use mutalab_model::{
    report::{Diagnostics, Fix, ReasonCode},
    scenario::{Operation, Request},
    span::Span,
};
use mutalab_yaml::{
    Node,
    shape::{Shape, optional},
};
use serde_json::{Map, Value};

use super::{RULES, ResourceRule, Stop, rule::Miss};
use crate::{Wanted, exclusive_labels, misnamed};

pub static MATCH_POLICY: Shape = Shape::OneOf(&["Equivalent", "Exact"]);

pub static CONSTRAINTS: Shape = Shape::Struct(&[
    optional("resourceRules", &RULES),
    optional("excludeResourceRules", &RULES),
    optional("namespaceSelector", &selector::SHAPE),
    optional("objectSelector", &selector::SHAPE),
    optional("matchPolicy", &MATCH_POLICY),
]);

/// What `resourceNames` makes of an object that has only a `generateName`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EmptyName {
    Misses,
    MatchesByPrefix,
}

/// The rules and selectors of a policy or a binding. The default value selects every request.
#[derive(Clone, Debug, Default)]
pub struct Constraints {
    pub rules: Vec<ResourceRule>,
    pub exclusions: Vec<ResourceRule>,
    /// The `namespaceSelector`. An empty selector is stored as `None`, here and in `objects`.
    pub namespaces: Option<(Selector, Span)>,
    pub objects: Option<(Selector, Span)>,
    pub is_exact: bool,
}

impl Constraints {
    pub fn read(node: Option<Node<'_>>, diagnostics: &mut Diagnostics) -> Self {
        let Some(node) = node else { return Self::default() };
        for rule in node.list("resourceRules").chain(node.list("excludeResourceRules")) {
            misnamed::check(rule, &misnamed::RESOURCE_RULE, diagnostics);
            misnamed::check_scope(&[rule], &misnamed::RESOURCE_RULE, rule.get("scope"), diagnostics);
        }
        let mut selector = |field| {
            let written = node.get(field)?;
            let parsed = Selector::parse(written.value)
                .map_err(|why| diagnostics.invalid(written.entry_span(), why.to_string()));
            Some((parsed.ok().filter(|it| !it.requirements.is_empty())?, written.entry_span()))
        };
        let (namespaces, objects) = (selector("namespaceSelector"), selector("objectSelector"));
        // A cluster-scoped object passes any `namespaceSelector`, so only the other selector can select nothing.
        objects.iter().for_each(|(selector, span)| exclusive_labels::check(selector, *span, diagnostics));
        Self {
            rules: node.list("resourceRules").map(ResourceRule::read).collect(),
            exclusions: node.list("excludeResourceRules").map(ResourceRule::read).collect(),
            namespaces,
            objects,
            is_exact: node.str("matchPolicy") == "Exact",
        }
    }

    /// Whether any rule names the request's resource and group, whatever the rule's other clauses say.
    pub fn names_resource(&self, request: &AdmissionRequest) -> bool {
        let names =
            |rule: &ResourceRule| rule.miss(request, &request.resource.version, None).is_none_or(|it| it > Miss::Group);
        self.rules.iter().any(names)
    }

    /// Whether a webhook with these rules is sent the request, in any version. A webhook's rules have no names and no
    /// exclusions.
    pub fn registers_for(&self, request: &AdmissionRequest) -> bool {
        self.rules.iter().any(|rule| {
            let version = rule.versions.first().unwrap_or(&request.resource.version);
            matches!(rule.miss(request, version, None), None | Some(Miss::Name))
        })
    }

    /// Stops the open step, and gives it a reason, unless the request is selected.
    pub fn select(&self, object: &Value, empty_name: EmptyName, run: &mut Run<'_>) -> Result<(), Stop> {
        let request = run.request;
        let prefix = (empty_name == EmptyName::MatchesByPrefix).then(|| object.generate_name());
        let miss = |rule: &ResourceRule| rule.miss(request, &request.resource.version, prefix);
        let other_version = |rule: &ResourceRule| {
            let served = run.cluster.kinds.known().filter(|it| !self.is_exact && it.group == request.resource.group);
            let mut versions = served.filter(|it| it.plural == request.resource.plural).map(|it| it.version.as_str());
            (miss(rule) == Some(Miss::Version)).then(|| versions.find(|it| rule.miss(request, it, prefix).is_none()))?
        };

        let mut converted = None;
        if self.rules.iter().all(|rule| miss(rule).is_some()) {
            converted = self.rules.iter().find_map(|rule| Some((other_version(rule)?, rule.versions.span)));
            let nearest = self.rules.iter().rev().filter_map(|rule| Some((rule, miss(rule)?))).max_by_key(|it| it.1);
            if let Some((rule, miss)) = nearest.filter(|_| converted.is_none()) {
                self.rules
                    .iter()
                    .find_map(|rule| rule.hint_at_plural(request))
                    .into_iter()
                    .for_each(|it| run.report(it));
                run.trace.classify_reason((miss == Miss::Resource).then_some(ReasonCode::OtherKind));
                return unmatched(rule.clause(miss).span, run, &|| rule.explain(miss, request));
            }
        }
        if let Some(rule) = self.exclusions.iter().find(|rule| miss(rule).is_none() || other_version(rule).is_some()) {
            let why = || format!("`excludeResourceRules` covers {} of {}", request.operation, object.title());
            return unmatched(rule.span, run, &why);
        }
        self.select_by_labels(object, run)?;
        let Some((version, span)) = converted else { return Ok(()) };
        let message = format!("the API server would convert this {} to `{version}` for the policy", object.kind());
        Err(Stop::unsupported(span, format!("{message}, which is not simulated"), run))
    }

    pub fn select_by_labels(&self, object: &Value, run: &mut Run<'_>) -> Result<(), Stop> {
        let request = run.request;
        if let Some((selector, span)) = self.namespaces.as_ref().filter(|_| !request.namespace.is_empty()) {
            let namespace = run.outside.namespace_of(request, object);
            if let Some(why) = selector.explain_mismatch(namespace.labels()) {
                return unmatched(*span, run, &|| format!("`namespaceSelector` {why} on {}", namespace.title()));
            }
        }
        if let Some((selector, span)) = &self.objects
            && !request.old_object.as_ref().is_some_and(|old| selector.matches(old.labels()))
            && let Some(why) = selector.explain_mismatch(object.labels())
        {
            return unmatched(*span, run, &|| format!("`objectSelector` {why} on this {}", object.kind()));
        }
        Ok(())
    }

    /// A request that the first rule accepts.
    pub fn wanted(&self, cluster: &Cluster) -> Option<Wanted> {
        let rule = self.rules.first()?;
        let (plural, sub_resource) = rule.split_resources().next()?;
        let plural = if plural == "*" { None } else { Some(plural) };
        let known = cluster.kinds.known().filter(|it| {
            rule.groups.allows(&it.group) && rule.versions.allows(&it.version) && plural.is_none_or(|p| p == it.plural)
        });
        let (api_version, kind) = match known.min_by_key(|it| it.kind != "Pod") {
            Some(info) => (info.api_version(), info.kind.clone()),
            None => {
                let api_version = join_api_version(rule.groups.first()?, rule.versions.first().unwrap_or("v1"));
                let known = cluster.kind_of_plural(&api_version, plural?);
                (api_version, known.map_or_else(|| guess_kind(plural.unwrap_or_default()), |info| info.kind))
            }
        };
        let labels = |it: &Option<(Selector, Span)>| it.as_ref().map_or_else(Map::new, |it| it.0.sample_labels());
        Some(Wanted {
            api_version,
            kind,
            object_name: rule.names.values.first().cloned().unwrap_or_default(),
            labels: labels(&self.objects),
            namespace_labels: labels(&self.namespaces),
            request: Request {
                operation: Operation::ALL.into_iter().find(|it| rule.operations.allows(it.as_str()))?,
                sub_resource: sub_resource.replace('*', ""),
                ..Request::default()
            },
            ..Wanted::default()
        })
    }

    pub fn limit_to_create(&self) -> Option<Fix> {
        let updating = self.rules.iter().filter(|rule| rule.operations.allows(Operation::Update.as_str()));
        let edits: Vec<_> = updating.map(ResourceRule::limit_to_create).collect::<Option<_>>()?;
        (!edits.is_empty()).then(|| Fix::new("Run on CREATE only", edits))
    }
}

fn unmatched(cause: Span, run: &mut Run<'_>, why: &dyn Fn() -> String) -> Result<(), Stop> {
    run.trace.because(Some(cause), || format!("did not match: {}", why()));
    Err(Stop::Unmatched)
}

/// The kind that would have `plural` as its regular English plural.
fn guess_kind(plural: &str) -> String {
    let endings = [("ies", "y"), ("sses", "ss"), ("xes", "x"), ("ches", "ch"), ("shes", "sh"), ("s", "")];
    let singular = endings.iter().find_map(|(many, one)| Some(plural.strip_suffix(many)?.to_owned() + one));
    let mut letters = singular.as_deref().unwrap_or(plural).chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}
