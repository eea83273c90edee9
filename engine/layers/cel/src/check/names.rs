//! Names and fields.

use mutalab_yaml::shape::nearest;

use super::{Checker, Resolution};
use crate::{
    error::Refusal,
    expr::{Access, Global, Holder, Op, Select},
    library::SERVICES,
    program::Environment,
    syntax::{Node, Syntax},
    types::{Kind, Type},
    value::JSON_PATCH,
};

/// Names that stand for a type.
const TYPE_NAMES: [(&str, &str); 15] = [
    ("bool", "type(bool)"),
    ("int", "type(int)"),
    ("uint", "type(uint)"),
    ("double", "type(double)"),
    ("string", "type(string)"),
    ("bytes", "type(bytes)"),
    ("list", "type(list(dyn))"),
    ("map", "type(map(dyn, dyn))"),
    ("null_type", "type(null)"),
    ("type", "type(type)"),
    ("optional_type", "type(optional(dyn))"),
    ("google.protobuf.Duration", "type(duration)"),
    ("google.protobuf.Timestamp", "type(timestamp)"),
    ("net.IP", "type(IP)"),
    ("net.CIDR", "type(CIDR)"),
];

/// The fields of each struct: names, then their type.
const STRUCTS: [(&str, &[(&str, &str)]); 13] = [
    (
        "AdmissionRequest",
        &[
            ("name namespace operation subResource requestSubResource", "string"),
            ("kind requestKind", "@GroupVersionKind"),
            ("resource requestResource", "@GroupVersionResource"),
            ("userInfo", "@UserInfo"),
            ("dryRun", "bool"),
            ("options", "dyn"),
        ],
    ),
    ("GroupVersionKind", &[("group version kind", "string")]),
    ("GroupVersionResource", &[("group version resource", "string")]),
    ("UserInfo", &[("username uid", "string"), ("groups", "list(string)"), ("extra", "map(string, list(string))")]),
    ("Namespace", &[("metadata", "@NamespaceMetadata"), ("spec", "@NamespaceSpec"), ("status", "@NamespaceStatus")]),
    (
        "NamespaceMetadata",
        &[
            ("name generateName namespace UID resourceVersion", "string"),
            ("labels annotations", "map(string, string)"),
            ("creationTimestamp deletionTimestamp", "timestamp"),
            ("generation deletionGracePeriodSeconds", "int"),
            ("finalizers", "list(string)"),
        ],
    ),
    ("NamespaceSpec", &[("finalizers", "list(string)")]),
    ("NamespaceStatus", &[("phase", "string"), ("conditions", "list(@NamespaceCondition)")]),
    ("NamespaceCondition", &[("type status reason message", "string"), ("lastTransitionTime", "timestamp")]),
    ("Exceptions", &[("allowedImages allowedValues", "list(string)")]),
    ("ServiceAccount", &[("Name Namespace", "string")]),
    ("Authorizer", &[("requestResource", "@ResourceCheck")]),
    (JSON_PATCH, &[("op path from", "string"), ("value", "dyn")]),
];

/// The fields that Kyverno adds to `AdmissionRequest`.
const REQUEST_OBJECTS: (&str, &str) = ("object oldObject", "dyn");

pub fn is_object_type(name: &str) -> bool {
    name.strip_prefix("Object").is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

fn type_name(name: &str) -> Option<(Op, Type)> {
    let (name, of) = TYPE_NAMES.iter().find(|(known, _)| *known == name)?;
    Some((Op::Global(Global::TypeName(name)), Type::parse(of)))
}

impl<'c> Checker<'c> {
    fn globals(&self) -> impl Iterator<Item = (&'static str, Global, &'static str)> {
        let (declared, environment) = (self.declarations, self.declarations.environment);
        let names = [
            (true, "object", Global::Object, "dyn"),
            (true, "oldObject", Global::OldObject, "dyn"),
            (true, "request", Global::Request, "@AdmissionRequest"),
            (true, "namespaceObject", Global::NamespaceObject, "@Namespace"),
            (declared.params, "params", Global::Params, "dyn"),
            (declared.variables.is_some(), "variables", Global::Variables, "@Variables"),
            (environment.is_kyverno(), "exceptions", Global::Exceptions, "@Exceptions"),
            (!environment.is_kyverno(), "authorizer", Global::Authorizer, "@Authorizer"),
        ];
        let services = SERVICES.map(|name| {
            let is_cluster_wide = matches!(name, "http" | "globalContext");
            let exists = if is_cluster_wide { environment == Environment::Kyverno } else { environment.is_kyverno() };
            (exists, name, Global::Service(name), name)
        });
        names.into_iter().chain(services).filter_map(|(exists, name, global, of)| exists.then_some((name, global, of)))
    }

    pub(super) fn look_up(&self, name: &str) -> Option<(Op, Type)> {
        let (is_rooted, name) = (name.starts_with('.'), name.trim_start_matches('.'));
        if let Some((index, (_, of))) = self.locals.iter().enumerate().rfind(|(_, (local, _))| *local == name) {
            // In cel-go 0.26 a leading dot means nothing.
            if is_rooted && self.declarations.environment.has_later_cel_go() {
                return Some((
                    Op::Unsupported("a leading dot before the name of a macro's variable is not simulated"),
                    Type::DYN,
                ));
            }
            return Some((Op::Local(index), of.clone()));
        }
        let global = self.globals().find(|(known, ..)| *known == name);
        global.map(|(_, global, of)| (Op::Global(global), Type::parse(of))).or_else(|| type_name(name))
    }

    pub(super) fn name(&mut self, name: &str, node: &Node) -> Resolution {
        self.look_up(name).ok_or_else(|| {
            let why = match (name, self.declarations.environment) {
                ("params", Environment::Kubernetes(_) | Environment::BuiltIn) => ": the policy has no `paramKind`",
                ("params" | "authorizer", _) => ": only a MutatingAdmissionPolicy has it",
                ("variables", _) => " here",
                ("http", Environment::KyvernoNamespaced) => ": a namespaced policy may not make HTTP calls",
                ("globalContext", Environment::KyvernoNamespaced) => {
                    ": since Kyverno 1.19.1, a namespaced policy may not read the global context"
                }
                _ if name == "exceptions" || SERVICES.contains(&name) => ": only Kyverno has it",
                _ => "",
            };
            let known = self.locals.iter().map(|(local, _)| *local).chain(self.globals().map(|(known, ..)| known));
            let known: Vec<&str> = known.filter(|_| why.is_empty()).collect();
            self.suggest(format!("`{name}` is not declared{why}"), name, &known, node.range.end)
        })
    }

    pub(super) fn select(&mut self, node: &'c Node, access: Access) -> Resolution {
        let Syntax::Select { operand, field, .. } = &node.syntax else {
            return Err(Refusal::new(
                &node.range,
                "`has()` takes a field, as in `has(a.b)`; for a key, write `\"b\" in a`",
            ));
        };
        if access == Access::Plain
            && TYPE_NAMES.iter().any(|(name, _)| name.ends_with(field.as_str()))
            && let Some(found) = node.dotted_name().as_deref().and_then(type_name)
        {
            return Ok(found);
        }
        self.select_field(operand, field, access, node)
    }

    pub(super) fn select_field(&mut self, operand: &'c Node, field: &str, access: Access, node: &Node) -> Resolution {
        let operand = self.node(operand)?;
        let whole = self.inference.resolve(&operand.of);
        let is_optional = whole.kind == Kind::Optional;
        let container = if is_optional { whole.parameter(0) } else { whole };
        let of = match &container.kind {
            Kind::Map => container.parameter(1),
            Kind::Struct(name) => self.field_type(name, field).ok_or_else(|| {
                let message = format!("`{}` has no field `{field}`", self.written(&operand.expr.range));
                self.suggest(message, field, &self.field_names(name), node.range.end)
            })?,
            Kind::Dyn | Kind::Any | Kind::Variable(_) => {
                self.inference.accepts(&Type::DYN, &container);
                Type::DYN
            }
            _ => {
                let written = self.written(&operand.expr.range);
                return Err(Refusal::new(
                    &node.range,
                    format!("`{written}` is of type `{container}`, which has no fields"),
                ));
            }
        };
        let of = match access {
            Access::Presence => Type::BOOL,
            Access::Plain if !is_optional => of,
            _ => Type::optional(of),
        };
        let holder = match &container.kind {
            Kind::Struct(name) if is_object_type(name) => Holder::Object,
            Kind::Struct(name) if **name == *"ServiceAccount" => Holder::GoStruct,
            _ => Holder::Other,
        };
        Ok((Op::Select(Box::new(Select { operand: operand.expr, field: field.to_owned(), access, holder })), of))
    }

    pub(super) fn field_type(&self, owner: &str, field: &str) -> Option<Type> {
        match owner {
            "Variables" => Some(self.declarations.variables?.get(field)?.1.declared.clone()),
            _ if is_object_type(owner) => Some(Type::DYN),
            _ => self.fields(owner).find(|(name, _)| *name == field).map(|(_, of)| Type::parse(of)),
        }
    }

    pub(super) fn field_names(&self, owner: &str) -> Vec<&'c str> {
        match self.declarations.variables {
            Some(variables) if owner == "Variables" => variables.names(),
            _ => self.fields(owner).map(|(name, _)| name).collect(),
        }
    }

    fn fields(&self, owner: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
        let groups = STRUCTS.iter().find(|(name, _)| *name == owner).map_or(&[][..], |(_, groups)| groups);
        let extended = owner == "AdmissionRequest" && self.declarations.environment.is_kyverno();
        let groups = groups.iter().copied().chain(extended.then_some(REQUEST_OBJECTS));
        groups.flat_map(|(names, of)| names.split(' ').map(move |name| (name, of)))
    }

    /// Refuses the `word` that ends at byte `end`, and offers the nearest of the known words in its place.
    pub(super) fn suggest(&self, message: String, word: &str, known: &[&str], end: usize) -> Refusal {
        let end = end - usize::from(self.source(&(0..end)).ends_with('`'));
        let range = end.saturating_sub(word.len())..end;
        let same_letters = known.iter().copied().find(|it| it.eq_ignore_ascii_case(word));
        let Some(near) = same_letters.or_else(|| nearest(word, known.iter().copied())) else {
            return Refusal::new(&range, message);
        };
        let refusal = Refusal::new(&range, format!("{message}; did you mean `{near}`?"));
        // A dotted name may be written with spaces in it.
        if self.source(&range) != word {
            return refusal;
        }
        refusal.offering(format!("Write `{near}`"), &range, near.to_owned())
    }
}
