//! Known traits of upstream. A dialect notes that an input meets one, and the engine's `checks` explain it.

use mutalab_model::{report::Fix, span::Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quirk {
    /// A JSONPatch value holds an `Object…{}` inside a plain list or map, in a Kyverno policy.
    KyvernoObjectPanic,
    /// A JSONPatch value holds such an object in a MutatingAdmissionPolicy.
    KubernetesObjectPanic,
    /// Kyverno panics for any other reason.
    KyvernoPanic,
    /// A descending `foreach` would have patched something else in Kyverno 1.12.0.
    DescendingForeach,
    /// A policy read a part of `request.object` that an earlier policy had changed.
    StaleRequestObject,
    /// Two MutatingPolicies both changed the object.
    ChainedMutatingPolicies,
    /// A strategic merge changed the order of a list in which order matters.
    MergeReordersList,
    /// An apply configuration mentions an atomic field.
    AtomicField,
    /// A patch holds a list or map that the API server reads from a Go struct.
    ReflectedValue,
    /// A MutatingPolicy asks for reinvocation, which would have happened, and does not get it.
    ReinvocationIgnored,
    /// `applyTo.operations` kept a Gatekeeper mutator from running, or keeps it from running on UPDATE.
    ApplyToOperations,
    /// Arithmetic refuses a number only because Kyverno holds it as an integer.
    IntegerArithmetic,
}

#[derive(Clone, Debug)]
pub struct Sighting {
    pub quirk: Quirk,
    pub span: Option<Span>,
    /// A clause on how this input meets the quirk, with no full stop.
    pub detail: String,
    pub fix: Option<Fix>,
    pub step: Option<usize>,
}
