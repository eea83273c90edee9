//! Follows `cel/validator.go` of cel-go 0.26 and 0.30, which holds a literal to one type.
//!
//! Lists, maps and initialisers.

use std::ops::Range;

use super::{Checker, Resolution, Typed, names::is_object_type};
use crate::{
    error::Refusal,
    expr::{Expr, Op},
    syntax::{Field, Item, Node},
    types::{Kind, Type},
    value::{JSON_PATCH, Site},
};

/// The items of a list literal, or the keys or the values of a map literal. Siblings must all have one type.
pub struct Siblings {
    what: &'static str,
    literal: Range<usize>,
    members: Vec<Member>,
    joined: Option<Type>,
}

struct Member {
    range: Range<usize>,
    of: Type,
    optional: bool,
}

impl Siblings {
    pub fn new(what: &'static str, literal: &Range<usize>) -> Self {
        Self { what, literal: literal.clone(), members: Vec::new(), joined: None }
    }
}

impl<'c> Checker<'c> {
    pub(super) fn list(&mut self, items: &'c [Item<Node>], node: &Node) -> Resolution {
        let mut siblings = Siblings::new("items of a list", &node.range);
        let mut checked = Vec::with_capacity(items.len());
        for item in items {
            checked.push(self.member(&item.value, item.optional, &mut siblings)?);
        }
        Ok((Op::List(checked), Type::list(self.close(siblings))))
    }

    pub(super) fn map(&mut self, entries: &'c [(Node, Item<Node>)], node: &Node) -> Resolution {
        let mut keys = Siblings::new("keys of a map", &node.range);
        let mut values = Siblings::new("values of a map", &node.range);
        let mut checked = Vec::with_capacity(entries.len());
        for (key, item) in entries {
            checked.push((
                self.member(key, false, &mut keys)?.value,
                self.member(&item.value, item.optional, &mut values)?,
            ));
        }
        Ok((Op::Map(checked), Type::map(self.close(keys), self.close(values))))
    }

    pub(super) fn member(
        &mut self,
        node: &'c Node,
        optional: bool,
        siblings: &mut Siblings,
    ) -> Result<Item<Expr>, Refusal> {
        let Typed { expr, of } = self.item(node, optional, self.inside_format)?;
        siblings.joined = Some(match siblings.joined.take() {
            Some(earlier) => self.inference.join(earlier, &of),
            None => of.clone(),
        });
        siblings.members.push(Member { range: node.range.clone(), of, optional });
        Ok(Item { value: expr, optional })
    }

    /// Ends a group of siblings, and returns the type that holds them all.
    pub(super) fn close(&mut self, mut siblings: Siblings) -> Type {
        let joined = siblings.joined.take().unwrap_or_else(|| self.inference.fresh());
        if !self.inside_format && siblings.members.len() > 1 {
            self.sibling_groups.push(siblings);
        }
        joined
    }

    /// An item marked with `?` has the type of what its optional holds.
    fn item(&mut self, node: &'c Node, optional: bool, may_be_dynamic: bool) -> Result<Typed, Refusal> {
        let Typed { expr, of } = self.node(node)?;
        match of.kind {
            _ if !optional => Ok(Typed { expr, of }),
            Kind::Optional => Ok(Typed { expr, of: of.parameter(0) }),
            Kind::Dyn | Kind::Any if may_be_dynamic => Ok(Typed { expr, of }),
            Kind::Dyn | Kind::Any => {
                let message = format!(
                    "a cluster crashes while it compiles `?` before `{}`, because that is of type `{of}`; \
                     add `.or(optional.none())` to type it as an optional",
                    self.written(&node.range)
                );
                let typed = format!("({}).or(optional.none())", self.source(&node.range));
                Err(Refusal::new(&node.range, message).offering("Type it as an optional", &node.range, typed))
            }
            _ => {
                let (written, of) = (self.written(&node.range), self.inference.settle(&of));
                let message = format!("`?` needs an optional, such as `a.?b`, but `{written}` is of type `{of}`");
                Err(Refusal::new(&node.range, message))
            }
        }
    }

    pub(super) fn object(&mut self, type_name: &str, fields: &'c [Field], node: &Node) -> Resolution {
        if type_name.starts_with("google.protobuf.") {
            return Ok((Op::Unsupported("protobuf messages are not simulated"), Type::DYN));
        }
        let is_patch_type = type_name == JSON_PATCH || is_object_type(type_name);
        let Some(written) = node.as_initialiser().filter(|_| is_patch_type && self.declarations.patch_types) else {
            let message = if is_patch_type {
                format!("`{type_name}{{…}}` can be written only in a mutation's own expression; use a plain map here")
            } else {
                format!(
                    "there is no type `{type_name}`; an initialiser is `JSONPatch{{…}}`, `Object{{…}}` or `Object.path{{…}}`"
                )
            };
            return Err(Refusal::new(&node.range, message));
        };
        let mut checked = Vec::with_capacity(fields.len());
        for Field { name, name_range, item } in fields {
            let value = self.item(&item.value, item.optional, true)?;
            match self.field_type(type_name, name) {
                Some(wanted) if self.inference.accepts(&wanted, &value.of) => {}
                Some(wanted) => self.require(&value, &wanted, &format!("a {wanted} for `{name}`"))?,
                // Upstream gives an unknown field a type that only `dyn` matches, so such a field fails only at run
                // time.
                None if value.of.is_dynamic() => {}
                None => {
                    let message = format!("a {type_name} has no field `{name}`");
                    return Err(self.suggest(message, name, &self.field_names(type_name), name_range.end));
                }
            }
            checked.push(Item { value: value.expr, optional: item.optional });
        }
        Ok((Op::Object(Site::new(self.text, written), checked), Type::plain(Kind::Struct(type_name.into()))))
    }

    pub(super) fn require_uniform_literals(&self) -> Result<(), Refusal> {
        for siblings in &self.sibling_groups {
            let types: Vec<Type> = siblings.members.iter().map(|member| self.inference.settle(&member.of)).collect();
            if let Some(first) = types.first()
                && let Some((odd, of)) = siblings.members.iter().zip(&types).find(|(_, of)| *of != first)
            {
                let (what, written) = (siblings.what, self.written(&odd.range));
                let rule =
                    format!("the {what} must have one type, but the first is `{first}` and `{written}` is `{of}`");
                return Err(self.mixed(siblings, &types, &odd.range, rule));
            }
        }
        Ok(())
    }

    /// Refuses a literal of mixed types. `dyn()` never changes a value, and `string()` keeps a map of strings one.
    fn mixed(&self, siblings: &Siblings, types: &[Type], odd: &Range<usize>, rule: String) -> Refusal {
        let only_strings = types.iter().all(|of| of.is_dynamic() || of.kind == Kind::String);
        let advice = if only_strings {
            "; wrap each in `dyn()`, or the dynamic ones in `string()`"
        } else {
            "; wrap each in `dyn()`"
        };
        let mut refusal = Refusal::new(odd, rule + advice);
        if only_strings {
            let (range, text) = self.wrapped(siblings, types, "string", Kind::String);
            refusal = refusal.offering("Wrap the dynamic ones in `string()`", &range, text);
        }
        let (range, text) = self.wrapped(siblings, types, "dyn", Kind::Dyn);
        refusal.offering("Wrap each in `dyn()`", &range, text)
    }

    /// The start of a literal, with a call of `function` around each member that is not of the kind that it gives.
    fn wrapped(&self, siblings: &Siblings, types: &[Type], function: &str, gives: Kind) -> (Range<usize>, String) {
        let (mut text, mut done) = (String::new(), siblings.literal.start);
        for (member, _) in siblings.members.iter().zip(types).filter(|(_, of)| of.kind != gives) {
            let (before, value) = (self.source(&(done..member.range.start)), self.source(&member.range));
            text += &if member.optional {
                format!("{before}({value}).optMap(it, {function}(it))")
            } else {
                format!("{before}{function}({value})")
            };
            done = member.range.end;
        }
        (siblings.literal.start..done, text)
    }
}
