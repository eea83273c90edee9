//! Operators, functions and methods.

use mutalab_kube::profile::Feature;

use super::{Checker, Resolution, Typed, constants};
use crate::{
    error::Refusal,
    expr::{Expr, Global, Op, ResolvedCall},
    library::{self, Offered, Overload, signatures},
    program::Environment,
    syntax::{Literal, Node, Syntax, WrittenCall},
    types::{Kind, Type, join_types},
};

/// The name under which Kyverno's own `orValue` is in the tables.
const LENIENT_OR_VALUE: &str = "@orValue";

impl<'c> Checker<'c> {
    pub(super) fn call(&mut self, call: &'c WrittenCall, node: &'c Node) -> Resolution {
        if let Some(expanded) = self.expand_macro(call, node) {
            return expanded;
        }
        if let ("_&&_" | "_||_", [left, right]) = (call.name.as_str(), call.args.as_slice()) {
            let operands = Box::new([self.condition(left)?, self.condition(right)?]);
            return Ok((Op::Logic { operands, decided_by: call.name == "_||_" }, Type::BOOL));
        }
        let (name, receiver) = self.function_name(call)?;
        let was_inside_format = self.inside_format;
        self.inside_format |= name == "format";
        // Upstream infers the types of the arguments before that of the receiver.
        let mut args = Vec::with_capacity(call.args.len() + 1);
        for arg in &call.args {
            args.push(self.node(arg)?);
        }
        if let Some(receiver) = receiver {
            args.insert(0, self.node(receiver)?);
        }
        self.inside_format = was_inside_format;
        self.apply(name, receiver.is_some(), args, node)
    }

    /// Resolves a call's name and receiver. `a.b(…)` calls the function `a.b` if there is one, and otherwise a method
    /// of `a`.
    fn function_name(&self, call: &'c WrittenCall) -> Result<(&'static str, Option<&'c Node>), Refusal> {
        let prefix = call.target.as_ref().and_then(|target| target.dotted_name());
        let dotted = prefix.as_ref().map(|prefix| format!("{prefix}.{}", call.name));
        let known = |name: &str| self.overloads(name).next().map(|overload| overload.name);
        if let Some(name) = dotted.as_deref().and_then(known) {
            return Ok((name, None));
        }
        if call.name == "orValue" && self.declarations.environment.is_kyverno() {
            return Ok((LENIENT_OR_VALUE, call.target.as_deref()));
        }
        // A prefix that names nothing, or a service, is part of the function's name.
        let is_prefix = |name: &str| matches!(self.look_up(name), None | Some((Op::Global(Global::Service(_)), _)));
        let is_bare = |target: &Node| matches!(&target.syntax, Syntax::Name(name) if is_prefix(name));
        let dotted = dotted.filter(|_| call.target.as_deref().is_some_and(is_bare));
        match (known(&call.name), &dotted) {
            (Some(name), None) => Ok((name, call.target.as_deref())),
            (Some(name), Some(dotted)) if library::overloads(dotted).is_empty() => Ok((name, call.target.as_deref())),
            _ => Err(self.unknown_function(dotted.as_deref().unwrap_or(&call.name), call)),
        }
    }

    fn overloads(&self, name: &str) -> impl Iterator<Item = &'static Overload> + use<> {
        let (environment, patch_types) = (self.declarations.environment, self.declarations.patch_types);
        library::overloads(name).iter().filter(move |it| it.offered.includes(environment, patch_types))
    }

    fn unknown_function(&self, name: &str, call: &WrittenCall) -> Refusal {
        let range = call.name_range.end.saturating_sub(name.len())..call.name_range.end;
        let environment = self.declarations.environment;
        let is_listed = |environment| signatures(environment).iter().any(|it| it.name == name);
        let message = if super::MACROS.iter().any(|it| it.name == name && it.offered.includes(environment, true)) {
            let forms = signatures(environment).into_iter().filter(|it| it.name == name).map(|it| it.text.as_str());
            format!("`{name}` is written `{}`", forms.collect::<Vec<_>>().join("` or `"))
        } else if is_listed(environment) {
            format!("`{name}` can be called only in a mutation's own expression")
        } else if environment == Environment::KyvernoNamespaced && name.starts_with("http.") {
            "a namespaced policy may not make HTTP calls".to_owned()
        } else if environment == Environment::KyvernoNamespaced && name.starts_with("globalContext.") {
            "since Kyverno 1.19.1, a namespaced policy may not read the global context".to_owned()
        } else if is_listed(Environment::Kyverno) {
            format!("`{name}` is one of Kyverno's functions, which Kubernetes does not have")
        } else {
            let known: Vec<&str> = signatures(environment).into_iter().map(|it| it.name.as_str()).collect();
            return self.suggest(format!("there is no function `{name}`"), name, &known, range.end);
        };
        Refusal::new(&range, message)
    }

    /// Finds the overloads that take these arguments, of which a method's receiver is the first.
    pub(super) fn apply(&mut self, name: &'static str, is_method: bool, args: Vec<Typed>, node: &Node) -> Resolution {
        let (args, types): (Vec<Expr>, Vec<Type>) = args.into_iter().map(|arg| (arg.expr, arg.of)).unzip();
        let (mut overloads, mut result) = (Vec::new(), None::<Type>);
        let mut candidates: Vec<_> = self.overloads(name).filter(|it| it.is_method == is_method).collect();
        // The release that brought `includes` declares the lists' functions after the strings'.
        if matches!(name, "indexOf" | "lastIndexOf")
            && types.first().is_some_and(|receiver| matches!(self.inference.resolve(receiver).kind, Kind::Variable(_)))
            && self.declarations.environment.server_has(Feature::CelIncludes)
        {
            candidates.reverse();
        }
        for overload in candidates {
            let mut parameters = self.inference.instantiate(&overload.types);
            let gives = parameters.pop().unwrap_or(Type::DYN);
            if self.inference.accepts_all(&types, &parameters) {
                let gives = self.inference.resolve(&gives);
                result = Some(match result {
                    Some(earlier) if earlier.is_dynamic() || earlier == gives => earlier,
                    Some(_) => Type::DYN,
                    None => gives,
                });
                overloads.push(overload);
            }
        }
        let result = result.ok_or_else(|| self.no_overload(name, &types, node))?;
        if name == "format" {
            self.require_valid_format(&args, node)?;
        }
        if let Some(first) = overloads.first() {
            self.require_in_version(name, first.offered, node)?;
        }
        Ok((self.operation(name, overloads, args, node)?, result))
    }

    /// Refuses a function that this version of Kubernetes lacks. A function enters new policies one release after the
    /// server has it, so that a cluster can be rolled back.
    pub(super) fn require_in_version(&mut self, name: &str, offered: Offered, node: &Node) -> Result<(), Refusal> {
        let (Offered::Since(feature) | Offered::KubernetesSince(feature), Environment::Kubernetes(version)) =
            (offered, self.declarations.environment)
        else {
            return Ok(());
        };
        let range = if let Syntax::FunctionCall(call) = &node.syntax { &call.name_range } else { &node.range };
        let first = feature.first_release().unwrap_or_default();
        if !version.has(feature) {
            let message =
                format!("Kubernetes {version} refuses a policy that calls `{name}`; it needs {first} or later");
            return Err(Refusal::new(range, message));
        }
        if feature == Feature::CelIncludes {
            let warning = format!(
                "Kubernetes {first} refuses a new policy that calls `{name}`, unless the API server runs with \
                 `--min-compatibility-version={first}`; use `in`"
            );
            self.warnings.push((range.clone(), warning));
        }
        Ok(())
    }

    /// The operation for a call. An operator that does not evaluate all its arguments first has an operation of its
    /// own.
    fn operation(
        &self,
        name: &str,
        overloads: Vec<&'static Overload>,
        args: Vec<Expr>,
        node: &Node,
    ) -> Result<Op, Refusal> {
        let miscounted = |_| Refusal::new(&node.range, format!("`{name}` has the wrong number of operands"));
        Ok(match name {
            "_?_:_" => Op::Conditional(args.try_into().map_err(miscounted)?),
            "_[_]" | "_[?_]" => Op::Index { operands: args.try_into().map_err(miscounted)?, optional: name == "_[?_]" },
            "or" | "orValue" => Op::Fallback { operands: args.try_into().map_err(miscounted)?, unwraps: name != "or" },
            // Upstream folds `x in []` to false, and never evaluates `x`.
            "_ in _" if matches!(args.last(), Some(Expr { op: Op::List(items), .. }) if items.is_empty()) => {
                Op::Literal(Literal::Bool(false))
            }
            _ => {
                let regex = constants::pattern(&overloads, &args, self.declarations.environment)?;
                Op::FunctionCall(Box::new(ResolvedCall { overloads, args, regex }))
            }
        })
    }

    fn no_overload(&self, name: &str, types: &[Type], node: &Node) -> Refusal {
        let types: Vec<Type> = types.iter().map(|it| self.inference.settle(it)).collect();
        let is_number = |it: &Type| matches!(it.kind, Kind::Int | Kind::Uint | Kind::Double);
        let message = match (name, types.as_slice()) {
            ("_?_:_", [test, ..]) if !test.is_dynamic() && test.kind != Kind::Bool => {
                format!("the condition before `?` must be a bool, but it is of type `{test}`")
            }
            ("_?_:_", [_, one, other]) => {
                format!(
                    "the branches of `? :` must have one type, but they are `{one}` and `{other}`; wrap one in `dyn()`"
                )
            }
            ("_[_]" | "_[?_]", [container, key]) => format!("a `{container}` cannot be indexed by a `{key}`"),
            ("!_" | "-_", [operand]) => format!("`{}` does not apply to a `{operand}`", name.trim_end_matches('_')),
            (_, [one, other]) if name.starts_with('_') => {
                let advice = match (&one.kind, &other.kind) {
                    _ if is_number(one) && is_number(other) && one != other => {
                        "; convert one with `int()` or `double()`"
                    }
                    (Kind::Optional, _) | (_, Kind::Optional) => "; unwrap the optional with `.orValue(…)`",
                    (Kind::String, _) | (_, Kind::String) if name == "_+_" => "; convert the other with `string()`",
                    (Kind::List, Kind::List) => "; wrap one in `dyn()`",
                    (Kind::Opaque("Quantity" | "Semver"), _) => "; use a method, such as `isLessThan`",
                    _ => "",
                };
                format!("`{}` does not apply to `{one}` and `{other}`{advice}", name.trim_matches(['_', ' ']))
            }
            _ => {
                let mut forms: Vec<String> = self.overloads(name).map(Overload::text).collect();
                forms.dedup();
                let name = name.trim_start_matches('@');
                format!(
                    "`{name}` does not apply to ({}) like this; there is `{}`",
                    join_types(&types),
                    forms.join("`, `")
                )
            }
        };
        Refusal::new(&node.range, message)
    }
}
