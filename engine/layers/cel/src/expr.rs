//! An expression as it runs: names, macros and overloads are resolved.

use std::ops::Range;

use mutalab_go::regex::Regex;

use super::{
    library::Overload,
    syntax::{Item, Literal},
    value::Site,
};

#[derive(Debug)]
pub struct Expr {
    /// Counts from 0 within a program.
    pub id: usize,
    pub range: Range<usize>,
    /// A cluster computes this when it compiles the policy, so it costs nothing later.
    pub is_constant: bool,
    pub op: Op,
}

#[derive(Debug)]
pub enum Op {
    Literal(Literal),
    Global(Global),
    /// A cluster evaluates it, and we cannot.
    Unsupported(&'static str),
    /// A macro's variable, counted from the outermost.
    Local(usize),
    Select(Box<Select>),
    Index {
        operands: Box<[Expr; 2]>,
        optional: bool,
    },
    /// `||` is decided by true, and `&&` by false.
    Logic {
        operands: Box<[Expr; 2]>,
        decided_by: bool,
    },
    Conditional(Box<[Expr; 3]>),
    /// `or`, and `orValue`, which unwraps.
    Fallback {
        operands: Box<[Expr; 2]>,
        unwraps: bool,
    },
    FunctionCall(Box<ResolvedCall>),
    List(Vec<Item<Expr>>),
    Map(Vec<(Expr, Item<Expr>)>),
    /// The names of the type and the fields are the site's.
    Object(Site, Vec<Item<Expr>>),
    Loop(Box<Loop>),
    /// The first operand is a local variable of the second.
    Bind {
        operands: Box<[Expr; 2]>,
        binding: Binding,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Global {
    Object,
    OldObject,
    Request,
    NamespaceObject,
    Params,
    Exceptions,
    Variables,
    Authorizer,
    /// The receiver of one of Kyverno's libraries.
    Service(&'static str),
    TypeName(&'static str),
}

#[derive(Debug)]
pub struct Select {
    pub operand: Expr,
    pub field: String,
    pub access: Access,
    pub holder: Holder,
}

/// The static type of what is selected from, where that changes how a field is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    /// Only with this static type can the fields of an `Object…` be read, and even then not with `.?`.
    Object,
    /// A Go struct, where an empty field counts as absent.
    GoStruct,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Plain,
    Optional,
    /// `has()`.
    Presence,
}

#[derive(Debug)]
pub struct ResolvedCall {
    /// Those that the static types allow. The values choose among them.
    pub overloads: Vec<&'static Overload>,
    /// A method's receiver comes first.
    pub args: Vec<Expr>,
    /// The pattern, if it is a constant.
    pub regex: Option<Regex>,
}

#[derive(Debug)]
pub struct Loop {
    pub fold: Fold,
    pub over: Expr,
    /// Whether it binds the index or key, and then the value. Otherwise it binds a list's item, or a map's key.
    pub binds_two: bool,
    pub filter: Option<Expr>,
    pub body: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    All,
    Exists,
    ExistsOne,
    Filter,
    List,
    Map,
    MapEntries,
    SortBy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    /// `cel.bind`: computed at first use.
    Lazy,
    OptMap,
    OptFlatMap,
}
