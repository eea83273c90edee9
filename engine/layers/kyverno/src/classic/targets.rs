//! Follows `pkg/engine/handlers/mutation/load_targets.go` of Kyverno 1.19.0.
//!
//! One entry of `targets` selects existing objects, and the rule's mutation runs on each.

use std::rc::Rc;

use mutalab_admission::Run;
use mutalab_go::wildcard;
use mutalab_kube::{KindSelector, Manifest, rbac::Access, selector::Selector};
use mutalab_model::{
    fuel::Fuel,
    json::{self, Lookup},
    report::{Finding, Fix, Status},
    scenario::Operation,
    sort::SharedSort,
    span::Span,
};
use mutalab_yaml::Node;
use serde_json::Value;

use super::{
    autogen::Shift,
    conditions::{Check, Conditions},
    ending::{Done, Ending, Reason, RuleError},
    mutation::Mutation,
    variables::{ContextEntry, Scope, Template},
};
use crate::far_target;

pub struct Target {
    pub span: Span,
    /// The fields that select, which may use the trigger's variables.
    pub address: Template,
    pub context: Vec<ContextEntry>,
    pub preconditions: Conditions,
    /// The fix for an entry that names no namespace, and tests none either.
    keeping_home: Option<Fix>,
}

struct Address<'a> {
    api_version: &'a str,
    kind: KindSelector,
    namespace: &'a str,
    name: &'a str,
}

impl Target {
    pub fn compile(node: Node<'_>, rule: &Value) -> Self {
        let selecting = node.entries().filter(|(key, _)| !matches!(*key, "context" | "preconditions"));
        let field = |(key, value): (&str, Node<'_>)| (key.to_owned(), None, Template::standalone(value, Shift::None));
        let is_everywhere = node.str("namespace").is_empty() && !rule.to_string().contains("target.metadata.namespace");
        let home = || node.set_entry("namespace", &"{{ request.namespace }}".into());
        Self {
            keeping_home: is_everywhere.then(|| Fix::new("Keep to the request's namespace", [home()])),
            span: node.span(),
            address: Template::Map(selecting.map(field).collect()),
            context: ContextEntry::compile_all(node, rule, Shift::None),
            preconditions: Conditions::compile(node.get("preconditions"), Shift::None),
        }
    }

    /// The selected objects, in the order that the API server lists them. If there are none, the error is this entry's
    /// ending.
    pub fn select(&self, trigger: &Value, scope: &mut Scope<'_>, run: &mut Run<'_>) -> Result<Vec<Value>, Ending> {
        let fail = |message: String| Err(RuleError::new(self.span, message));
        run.excess().map_err(|message| Err(RuleError::limit(self.span, message)))?;
        let fields = self.address.render(scope).map_err(Err)?;
        for field in ["apiVersion", "kind", "namespace", "name"] {
            if let Some(other) = fields.get(field).filter(|value| !value.is_string() && !value.is_null()) {
                return Err(fail(format!("a target's `{field}` must be a string, not {}", json::describe(other))));
            }
        }
        let api_version = fields.str_at(&["apiVersion"]);
        let address = Address {
            api_version,
            kind: KindSelector::parse(&format!("{api_version}/{}", fields.str_at(&["kind"]))),
            namespace: if scope.policy_namespace.is_empty() {
                fields.str_at(&["namespace"])
            } else {
                scope.policy_namespace
            },
            name: fields.str_at(&["name"]),
        };
        if api_version.is_empty() || address.kind.kind.is_empty() {
            return Err(fail("a target needs `apiVersion` and `kind`".to_owned()));
        }
        if !matches!(address.kind.subresource.as_str(), "" | "status") {
            let what = format!("the subresource `{}` as a target", address.kind.subresource);
            run.unsupported(self.span, format!("{what} is not simulated"));
            return Err(Ok(scope.idle(Status::Unsupported, || Reason::new(self.span, what))));
        }
        let is_get = is_literal(address.namespace) && is_literal(address.name);
        let selector = match fields.get("selector").filter(|_| !is_get) {
            Some(selector) => Selector::parse(selector).map_err(|error| fail(error.to_string()))?,
            None => Selector::default(),
        };
        let kind = run.cluster.kinds.describe(api_version, &address.kind.kind);
        let reading = match is_get {
            true => Access::to("get", &kind, &address.kind.subresource, address.namespace, address.name),
            false => {
                Access::to("list", &kind, "", if is_literal(address.namespace) { address.namespace } else { "" }, "")
            }
        };
        run.outside.authorize_call(&reading).map_err(|obstacle| fail(obstacle.to_string()))?;
        let mut found = address.existing(trigger, run);
        let unselected =
            found.first().and_then(|first| Some((first.title(), selector.explain_mismatch(first.labels())?)));
        found.retain(|object| selector.matches(object.labels()));
        if !found.is_empty() {
            if !address.kind.subresource.is_empty() {
                found.iter().for_each(|object| run.select_target_through(object, &address.kind.subresource));
            }
            return Ok(found);
        }
        let why = match unselected {
            Some((title, why)) => format!("the target's `selector` {why} on {title}"),
            None => address.absence(run),
        };
        Err(if is_get { fail(why) } else { Ok(scope.idle(Status::Skipped, || Reason::new(self.span, why))) })
    }

    /// Reports that an entry with no namespace has changed a target outside the trigger's.
    pub fn hint_at_reach(&self, trigger: &Value, changed: &Value, run: &mut Run<'_>) {
        if let Some((fix, far)) = self.keeping_home.as_ref().zip(far_target::describe(trigger, changed)) {
            let message = format!("this target has no `namespace`, so {far}; write `*` if that is meant");
            run.explain(Finding::hint(message).at(self.span).offering([fix.clone()]));
        }
    }

    pub fn mutate<'a>(
        &'a self,
        existing: &Value,
        mutation: &'a Mutation,
        scope: &mut Scope<'a>,
        run: &mut Run<'_>,
    ) -> Ending {
        let mut ending = Ok(Done::NOTHING);
        scope.hand_over(run);
        let status = run.with_target(existing, Some(self.span), |run, object| {
            let mut working = Rc::new(std::mem::take(object));
            scope.target = Some(Rc::clone(&working));
            ending = scope.with_entries(&self.context, |scope| {
                scope.offer(run);
                match self.preconditions.check(scope)? {
                    Check::Met => mutation.apply(&mut working, scope, run),
                    Check::Unmet(reason) => Ok(Done::Idle(Status::Skipped, reason)),
                }
            });
            if let Some(crash) = &scope.crash {
                ending = Err(crash.clone());
            }
            *object = Rc::unwrap_or_clone(working);
            scope.conclude(run, &ending)
        });
        // The target's own step says why the changed target was not stored.
        ending.map(|done| if done.is_change() && status == Status::Failed { Done::Idle(status, None) } else { done })
    }
}

fn is_literal(pattern: &str) -> bool {
    !pattern.is_empty() && !wildcard::has_wildcard(pattern)
}

impl Address<'_> {
    /// The objects at this address. When the background controller runs, the trigger has already been stored or
    /// deleted.
    fn existing(&self, trigger: &Value, run: &Run<'_>) -> Vec<Value> {
        let (request, fuel) = (run.request, &run.outside.fuel);
        run.outside.count_scan();
        let is_own_body = request.kind == request.resource;
        let identity = |object: &'_ Value| [object.group(), object.kind(), object.namespace(), object.name()].join("/");
        let stored = Some(trigger).filter(|_| is_own_body && request.operation != Operation::Delete);
        let candidates = run.cluster.current().filter(|object| self.fits(object, fuel));
        let others = candidates.filter(|object| !is_own_body || identity(object) != identity(trigger));
        let mut found: Vec<Value> = others
            .chain(stored.filter(|trigger| self.fits(trigger, fuel)))
            .take_while(|_| !fuel.is_spent())
            .map(|it| run.outside.copy(it))
            .collect();
        if self.kind.kind == "Namespace" {
            let implied = run.outside.implied_targets(is_literal(self.name).then_some(self.name));
            found.extend(implied.into_iter().filter(|it| self.fits(it, fuel) && identity(it) != identity(trigger)));
        }
        found.shared_sort_by_key(identity);
        found
    }

    fn fits(&self, object: &Value, fuel: &Fuel) -> bool {
        let allows = |pattern: &str, text: &str| pattern.is_empty() || wildcard::matches_within(fuel, pattern, text);
        // Any version of a named group serves the same objects.
        self.kind.names(object.group(), object.kind())
            && (self.kind.group != "*" || wildcard::matches_within(fuel, &self.kind.version, object.version()))
            && allows(self.namespace, object.namespace())
            && allows(self.name, object.name())
    }

    /// Words what the cluster objects lack, and offers to add the object if the address names exactly one.
    fn absence(&self, run: &Run<'_>) -> String {
        if is_literal(self.api_version) && is_literal(&self.kind.kind) && is_literal(self.name) {
            let kind = run.cluster.kinds.describe(self.api_version, &self.kind.kind);
            if kind.namespaced == is_literal(self.namespace) {
                return run
                    .outside
                    .lacks_object(&kind, if kind.namespaced { self.namespace } else { "" }, self.name)
                    .to_string();
            }
        }
        let part = |word: &str, text: &str| if text.is_empty() { String::new() } else { format!(" {word} `{text}`") };
        let (named, within) = (part("named", self.name), part("in", self.namespace));
        format!("the cluster objects hold no {}{named}{within} to be its target", self.kind.kind)
    }
}
