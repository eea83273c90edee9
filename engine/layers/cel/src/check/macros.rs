//! Follows `parser/macro.go` and `ext/comprehensions.go` of cel-go 0.26 and 0.30.
//!
//! Macros: calls whose arguments are not simply evaluated.

use mutalab_kube::profile::Feature;

use super::{Checker, Resolution, Typed, literals::Siblings};
use crate::{
    error::Refusal,
    expr::{Access, Binding, Fold, Loop, Op},
    library::Offered,
    syntax::{Literal, Node, Syntax, WrittenCall},
    types::{Kind, Type},
};

pub struct Macro {
    /// The macro's name. `has` and the names with a dot are called as functions, and the others as methods.
    pub name: &'static str,
    /// How a call is written. The commas in this text give the number of arguments.
    pub text: &'static str,
    pub offered: Offered,
    expansion: Expansion,
}

#[derive(Clone, Copy)]
enum Expansion {
    Has,
    /// A loop, with its number of variables.
    Loop(Fold, usize),
    Bind(Binding),
    /// `math.least` and `math.greatest`, with the name of the function that does the work.
    Extreme(&'static str),
    Extension(Access),
}

const fn common(name: &'static str, text: &'static str, expansion: Expansion) -> Macro {
    Macro { name, text, offered: Offered::Everywhere, expansion }
}

const fn kyverno(name: &'static str, text: &'static str, expansion: Expansion) -> Macro {
    Macro { name, text, offered: Offered::Kyverno, expansion }
}

pub const MACROS: &[Macro] = &[
    common("has", "has(a.field)", Expansion::Has),
    common("all", "items.all(x, condition)", Expansion::Loop(Fold::All, 1)),
    common("all", "items.all(key, value, condition)", Expansion::Loop(Fold::All, 2)),
    common("exists", "items.exists(x, condition)", Expansion::Loop(Fold::Exists, 1)),
    common("exists", "items.exists(key, value, condition)", Expansion::Loop(Fold::Exists, 2)),
    common("exists_one", "items.exists_one(x, condition)", Expansion::Loop(Fold::ExistsOne, 1)),
    common("exists_one", "items.exists_one(key, value, condition)", Expansion::Loop(Fold::ExistsOne, 2)),
    common("existsOne", "items.existsOne(key, value, condition)", Expansion::Loop(Fold::ExistsOne, 2)),
    common("filter", "items.filter(x, condition)", Expansion::Loop(Fold::Filter, 1)),
    common("map", "items.map(x, item)", Expansion::Loop(Fold::List, 1)),
    common("map", "items.map(x, condition, item)", Expansion::Loop(Fold::List, 1)),
    common("transformList", "items.transformList(key, value, item)", Expansion::Loop(Fold::List, 2)),
    common("transformList", "items.transformList(key, value, condition, item)", Expansion::Loop(Fold::List, 2)),
    common("transformMap", "items.transformMap(key, value, newValue)", Expansion::Loop(Fold::Map, 2)),
    common("transformMap", "items.transformMap(key, value, condition, newValue)", Expansion::Loop(Fold::Map, 2)),
    common("transformMapEntry", "items.transformMapEntry(key, value, entries)", Expansion::Loop(Fold::MapEntries, 2)),
    common(
        "transformMapEntry",
        "items.transformMapEntry(key, value, condition, entries)",
        Expansion::Loop(Fold::MapEntries, 2),
    ),
    common("optMap", "optional.optMap(x, value)", Expansion::Bind(Binding::OptMap)),
    common("optFlatMap", "optional.optFlatMap(x, optional)", Expansion::Bind(Binding::OptFlatMap)),
    Macro {
        name: "sortBy",
        text: "list.sortBy(x, key)",
        offered: Offered::Since(Feature::CelListTools),
        expansion: Expansion::Loop(Fold::SortBy, 1),
    },
    kyverno("cel.bind", "cel.bind(x, value, result)", Expansion::Bind(Binding::Lazy)),
    kyverno("math.least", "math.least(numbers…)", Expansion::Extreme("@least")),
    kyverno("math.greatest", "math.greatest(numbers…)", Expansion::Extreme("@greatest")),
    kyverno("proto.getExt", "proto.getExt(a, dotted.field)", Expansion::Extension(Access::Plain)),
    kyverno("proto.hasExt", "proto.hasExt(a, dotted.field)", Expansion::Extension(Access::Presence)),
];

const ORDERED: [Kind; 8] =
    [Kind::Int, Kind::Uint, Kind::Double, Kind::Bool, Kind::String, Kind::Bytes, Kind::Duration, Kind::Timestamp];

impl Macro {
    pub fn is_method(&self) -> bool {
        !self.text.starts_with(&format!("{}(", self.name))
    }

    fn matches(&self, call: &WrittenCall) -> bool {
        let (prefix, name) = self.name.split_once('.').unwrap_or(("", self.name));
        name == call.name
            && (self.text.contains('…') || self.text.split(',').count() == call.args.len())
            && match call.target.as_ref().map(|target| &target.syntax) {
                Some(Syntax::Name(target)) if !prefix.is_empty() => target == prefix,
                target => prefix.is_empty() && target.is_some() == self.is_method(),
            }
    }
}

impl<'c> Checker<'c> {
    /// Checks a call of a macro. Returns `None` if the call is no macro.
    pub(super) fn expand_macro(&mut self, call: &'c WrittenCall, node: &'c Node) -> Option<Resolution> {
        let environment = self.declarations.environment;
        let found = MACROS.iter().find(|it| it.matches(call) && it.offered.includes(environment, true))?;
        if let Err(refusal) = self.require_in_version(found.name, found.offered, node) {
            return Some(Err(refusal));
        }
        Some(match (found.expansion, call.target.as_deref(), call.args.as_slice()) {
            (Expansion::Has, _, [field]) => self.has(field),
            (Expansion::Loop(fold, count), Some(over), args) => self.fold(fold, over, args.split_at_checked(count)?),
            (Expansion::Bind(Binding::Lazy), _, [name, value, body]) => self.bind(Binding::Lazy, name, value, body),
            (Expansion::Bind(binding), Some(value), [name, body]) => self.bind(binding, name, value, body),
            (Expansion::Extreme(function), _, args) => self.extreme(function, args, node),
            (Expansion::Extension(access), _, [operand, field]) => {
                match field.dotted_name().filter(|it| it.contains('.')) {
                    Some(field) => self.select_field(operand, &field, access, node),
                    None => Err(Refusal::new(&field.range, "expected a dotted name")),
                }
            }
            _ => return None,
        })
    }

    fn has(&mut self, field: &'c Node) -> Resolution {
        if let Syntax::Select { optional: true, .. } = field.syntax {
            return Err(Refusal::new(&field.range, "the last step inside `has()` cannot be `.?`; drop its `?`"));
        }
        self.select(field, Access::Presence)
    }

    fn declare(&mut self, name: &'c Node, of: Type) -> Result<(), Refusal> {
        match &name.syntax {
            Syntax::Name(word) if word != "__result__" => self.locals.push((word, of)),
            _ => return Err(Refusal::new(&name.range, "expected the name of a new variable here")),
        }
        Ok(())
    }

    fn fold(&mut self, fold: Fold, over: &'c Node, (names, rest): (&'c [Node], &'c [Node])) -> Resolution {
        let over = self.node(over)?;
        let (key, value, is_map) = self.iterated(&over)?;
        let outer = self.locals.len();
        let item = if is_map && names.len() == 1 { key.clone() } else { value };
        if let [first, second] = names {
            if first.dotted_name().is_some_and(|name| Some(name) == second.dotted_name()) {
                return Err(Refusal::new(&second.range, "the two variables need different names"));
            }
            self.declare(first, key.clone())?;
        }
        let (Some(name), Some((body, filter))) = (names.last(), rest.split_last()) else {
            return Err(Refusal::new(&over.expr.range, "this macro lacks an argument"));
        };
        self.declare(name, item.clone())?;
        let filter = filter.first().map(|filter| self.condition(filter)).transpose()?;
        let body = self.node(body)?;
        self.locals.truncate(outer);
        let of = self.gathered(fold, &over, &body, key, item)?;
        let it = Loop { fold, over: over.expr, binds_two: names.len() == 2, filter, body: body.expr };
        Ok((Op::Loop(Box::new(it)), self.inference.resolve(&of)))
    }

    /// The types of a collection's keys and values, and whether the collection is a map.
    fn iterated(&mut self, over: &Typed) -> Result<(Type, Type, bool), Refusal> {
        let (of, range) = (self.inference.resolve(&over.of), &over.expr.range);
        let advice = match of.kind {
            Kind::List => return Ok((Type::INT, of.parameter(0), false)),
            Kind::Map => return Ok((of.parameter(0), of.parameter(1), true)),
            Kind::Dyn | Kind::Variable(_) => {
                self.inference.accepts(&Type::DYN, &of);
                return Ok((Type::DYN, Type::DYN, false));
            }
            Kind::Any => "; wrap it in `dyn()`",
            Kind::Optional => "; unwrap it with `.orValue([])`",
            _ => "",
        };
        let message = format!("a macro cannot iterate over `{}`, which is of type `{of}`{advice}", self.written(range));
        let refusal = Refusal::new(range, message);
        Err(match of.kind {
            Kind::Any => refusal.offering("Wrap it in `dyn()`", range, format!("dyn({})", self.source(range))),
            _ => refusal,
        })
    }

    /// The type of a loop's result.
    fn gathered(&mut self, fold: Fold, over: &Typed, body: &Typed, key: Type, item: Type) -> Result<Type, Refusal> {
        if matches!(fold, Fold::All | Fold::Exists | Fold::ExistsOne | Fold::Filter) {
            self.require(body, &Type::BOOL, "a bool")?;
        }
        Ok(match fold {
            Fold::All | Fold::Exists | Fold::ExistsOne => Type::BOOL,
            Fold::Filter => Type::list(item),
            Fold::List => Type::list(body.of.clone()),
            Fold::Map => Type::map(key, body.of.clone()),
            Fold::MapEntries => {
                let entries = Type::map(self.inference.fresh(), self.inference.fresh());
                self.require(body, &entries, "a map")?;
                entries
            }
            Fold::SortBy => {
                let list = Type::list(self.inference.fresh());
                self.require(over, &list, "a list")?;
                if !ORDERED.contains(&self.inference.resolve(&body.of).kind) {
                    self.require(body, &Type::INT, "a key that can be ordered")?;
                }
                list
            }
        })
    }

    fn bind(&mut self, binding: Binding, name: &'c Node, value: &'c Node, body: &'c Node) -> Resolution {
        let value = self.node(value)?;
        let mut local = value.of.clone();
        if binding != Binding::Lazy {
            local = self.inference.fresh();
            self.require(&value, &Type::optional(local.clone()), "an optional")?;
        }
        self.declare(name, self.inference.resolve(&local))?;
        let body = self.node(body)?;
        self.locals.pop();
        if binding == Binding::OptFlatMap {
            let optional = Type::optional(self.inference.fresh());
            self.require(&body, &optional, "an optional")?;
        }
        let of = if binding == Binding::OptMap { Type::optional(body.of) } else { body.of };
        Ok((Op::Bind { operands: Box::new([value.expr, body.expr]), binding }, self.inference.resolve(&of)))
    }

    /// Checks `math.least` or `math.greatest`. Upstream puts three or more arguments into a list literal, so they must
    /// have one type.
    fn extreme(&mut self, function: &'static str, args: &'c [Node], node: &Node) -> Resolution {
        let may_be_number = |arg: &Node| match &arg.syntax {
            Syntax::Literal(literal) => matches!(literal, Literal::Int(_) | Literal::Uint(_) | Literal::Double(_)),
            syntax => !matches!(syntax, Syntax::List(_) | Syntax::Map(_) | Syntax::Object { .. }),
        };
        let are_numbers = match args {
            [Node { syntax: Syntax::List(items), .. }] => {
                !items.is_empty() && items.iter().all(|it| may_be_number(&it.value))
            }
            _ => !args.is_empty() && args.iter().all(may_be_number),
        };
        if !are_numbers {
            return Err(Refusal::new(&node.range, "expected some numbers, or one list of numbers"));
        }
        let args = match args {
            [first, _, .., last] => {
                let range = first.range.start..last.range.end;
                let mut siblings = Siblings::new("arguments", &range);
                let items: Result<Vec<_>, _> = args.iter().map(|arg| self.member(arg, false, &mut siblings)).collect();
                let of = Type::list(self.close(siblings));
                vec![self.finish(Op::List(items?), of, &range)?]
            }
            _ => args.iter().map(|arg| self.node(arg)).collect::<Result<_, _>>()?,
        };
        self.apply(function, false, args, node)
    }
}
