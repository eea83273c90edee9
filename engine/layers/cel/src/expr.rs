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
    /// The number of this node within its program, counting from 0.
    pub id: usize,
    pub range: Range<usize>,
    /// Whether a cluster computes the value when it compiles the policy, so that it costs nothing later.
    pub is_constant: bool,
    pub op: Op,
}

#[derive(Debug)]
pub enum Op {
    Literal(Literal),
    Global(Global),
    /// Something that a cluster evaluates and Mutalab cannot, with the message that says so.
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
    /// `or`, or else `orValue`, which also unwraps the optional.
    Fallback {
        operands: Box<[Expr; 2]>,
        unwraps: bool,
    },
    FunctionCall(Box<ResolvedCall>),
    List(Vec<Item<Expr>>),
    Map(Vec<(Expr, Item<Expr>)>),
    /// An initialiser. The site holds the names of its type and its fields.
    Object(Site, Vec<Item<Expr>>),
    Loop(Box<Loop>),
    /// A macro that binds the value of the first operand to a local variable of the second.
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
    /// An `Object…`. Its fields can be read only when the checker knows this type, and even then not with `.?`.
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
    /// The overloads that the static types allow. The values choose among them at run time.
    pub overloads: Vec<&'static Overload>,
    /// The arguments, of which a method's receiver is the first.
    pub args: Vec<Expr>,
    /// The compiled regular expression, if the function takes one and it is a constant.
    pub regex: Option<Regex>,
}

#[derive(Debug)]
pub struct Loop {
    pub fold: Fold,
    pub over: Expr,
    /// Whether the macro has two variables: the index or key, and the value. A lone variable is a list's item or a
    /// map's key.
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
    /// `cel.bind`, whose value is computed at its first use.
    Lazy,
    OptMap,
    OptFlatMap,
}
