//! The compiled form of a policy, for code that reads policies and does not run them.

pub use super::{
    anchors::{Anchor, Comparison, scalar::is_range},
    autogen::{ANNOTATION as AUTOGEN_ANNOTATION, AutogenOff, controllers as autogen_controllers, is_controller},
    conditions::{Condition, Conditions, Membership, Operator},
    exception::Exception,
    matching::{Clause, Filter, Match, Purpose, Test, WildSelector},
    mutation::{Body, Foreach, Form, JsonPatch, Mutation, Patch, PatchText, Strategic},
    policy::Policy,
    rule::{Action, Rule},
    targets::Target,
    variables::{ApiCall, ContextEntry, Interpolation, Path, Query, Source, Template, scan},
};
