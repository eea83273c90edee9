//! Follows `checker/types.go` of cel-go 0.26 and 0.30.
//!
//! Inference must accept exactly what a cluster accepts, so it has upstream's leanings: a variable that meets `dyn`
//! widens to `dyn`, and `null` passes for any type that Go holds by pointer.

use std::cell::Cell;

use crate::types::{Kind, Type};

/// The most parts in one type. A short chain of macros can double a type at every link.
pub const TYPE_PARTS: usize = 256;

#[derive(Default)]
pub struct Inference {
    /// What each variable stands for so far.
    bound: Vec<Option<Type>>,
    /// The bindings that the current attempt has overwritten, which are restored if the attempt fails.
    undo: Vec<(usize, Option<Type>)>,
    overflowed: Cell<bool>,
}

impl Inference {
    pub fn fresh(&mut self) -> Type {
        self.bound.push(None);
        Type::plain(Kind::Variable(self.bound.len() - 1))
    }

    /// Copies of a signature's types, with variables of their own.
    pub fn instantiate(&mut self, types: &[Type]) -> Vec<Type> {
        fn shifted(it: &Type, by: usize, end: &mut usize) -> Type {
            let Kind::Variable(index) = it.kind else { return it.map_parameters(&mut |part| shifted(part, by, end)) };
            *end = (*end).max(by + index + 1);
            Type::plain(Kind::Variable(by + index))
        }
        let (first, mut end) = (self.bound.len(), self.bound.len());
        let copies = types.iter().map(|it| shifted(it, first, &mut end)).collect();
        self.bound.resize(end, None);
        copies
    }

    /// Whether a type has grown past `TYPE_PARTS`. Nothing inferred since then can be trusted.
    pub fn overflowed(&self) -> bool {
        self.overflowed.get()
    }

    /// The type as far as it is known.
    pub fn resolve(&self, it: &Type) -> Type {
        self.expand(it, &mut TYPE_PARTS.clone(), false)
    }

    /// The final type, in which each variable that is still open is `dyn`.
    pub fn settle(&self, it: &Type) -> Type {
        self.expand(it, &mut TYPE_PARTS.clone(), true)
    }

    fn expand(&self, it: &Type, room: &mut usize, close: bool) -> Type {
        let mut it = it;
        while let Some(next) = self.binding(it) {
            it = next;
        }
        if *room == 0 {
            self.overflowed.set(true);
            return Type::DYN;
        }
        *room -= 1;
        match it.kind {
            Kind::Variable(_) if close => Type::DYN,
            _ => it.map_parameters(&mut |part| self.expand(part, room, close)),
        }
    }

    fn binding(&self, it: &Type) -> Option<&Type> {
        let Kind::Variable(index) = it.kind else { return None };
        self.bound.get(index)?.as_ref()
    }

    pub fn accepts(&mut self, found: &Type, wanted: &Type) -> bool {
        self.accepts_all(std::slice::from_ref(found), std::slice::from_ref(wanted))
    }

    /// Binds variables so that each pair agrees, or leaves them all as they were.
    pub fn accepts_all(&mut self, found: &[Type], wanted: &[Type]) -> bool {
        let agreed = self.all_agree(found, wanted);
        while let Some((index, before)) = self.undo.pop() {
            if let Some(slot) = self.bound.get_mut(index).filter(|_| !agreed) {
                *slot = before;
            }
        }
        agreed
    }

    /// The type of a literal that holds values of both types.
    pub fn join(&mut self, earlier: Type, later: &Type) -> Type {
        if self.accepts(&earlier, later) { wider(&earlier, later).clone() } else { Type::DYN }
    }

    fn all_agree(&mut self, found: &[Type], wanted: &[Type]) -> bool {
        found.len() == wanted.len() && found.iter().zip(wanted).all(|(found, wanted)| self.agree(found, wanted))
    }

    fn agree(&mut self, found: &Type, wanted: &Type) -> bool {
        match (&found.kind, &wanted.kind) {
            _ if found == wanted || self.overflowed() => true,
            (_, Kind::Variable(index)) if self.binding(wanted).is_some() => self.widen(*index, wanted, found),
            (_, Kind::Variable(index)) if self.bind(*index, wanted, found) => true,
            (Kind::Variable(index), _) if self.binding(found).is_some() => self.widen(*index, found, wanted),
            (Kind::Variable(index), _) => self.bind(*index, found, wanted),
            _ if found.is_dynamic() || wanted.is_dynamic() => true,
            (Kind::Null, other) | (other, Kind::Null) => {
                matches!(other, Kind::Opaque(_) | Kind::Optional | Kind::Struct(_) | Kind::Duration | Kind::Timestamp)
            }
            (Kind::Type, Kind::Type) => true,
            (one, other) => one == other && self.all_agree(&found.parameters, &wanted.parameters),
        }
    }

    fn widen(&mut self, index: usize, variable: &Type, met: &Type) -> bool {
        let Some(so_far) = self.binding(variable).cloned() else { return false };
        let agreed = self.agree(met, &so_far);
        if agreed {
            self.bind(index, variable, wider(met, &so_far));
        }
        agreed
    }

    /// Binds a variable to a type, unless that type contains the variable.
    fn bind(&mut self, index: usize, variable: &Type, to: &Type) -> bool {
        if self.holds(to, variable, &mut (4 * TYPE_PARTS)) {
            return false;
        }
        if let Some(slot) = self.bound.get_mut(index) {
            self.undo.push((index, slot.replace(to.clone())));
        }
        true
    }

    fn holds(&self, whole: &Type, variable: &Type, room: &mut usize) -> bool {
        if *room == 0 {
            self.overflowed.set(true);
            return true;
        }
        *room -= 1;
        whole == variable
            || self.binding(whole).into_iter().chain(&whole.parameters).any(|part| self.holds(part, variable, room))
    }
}

/// The less specific of two types, or the second if neither is less specific.
fn wider<'t>(one: &'t Type, other: &'t Type) -> &'t Type {
    if says_no_more(one, other) { one } else { other }
}

fn says_no_more(one: &Type, other: &Type) -> bool {
    let is_open = |it: &Type| it.is_dynamic() || matches!(it.kind, Kind::Variable(_));
    let parts = || one.parameters.iter().zip(&other.parameters).all(|(one, other)| says_no_more(one, other));
    is_open(one) || (one.kind == other.kind && (one.kind == Kind::Type || parts()))
}
