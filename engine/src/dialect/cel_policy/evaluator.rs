//! What one run of a policy carries from expression to expression, and the ways in which it can end early.

use serde_json::{Value, json};

use crate::{
    admission::{Denial, Recorder, Run},
    cel::{self, Bindings, Declarations, ErrorKind, Memory, Program, Scope},
    kube::Cluster,
    report::Status,
    span::Span,
};

/// An error that upstream meets too. `failurePolicy` decides what comes of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    /// Without the policy's name.
    pub message: String,
    pub span: Span,
}

impl Failure {
    pub fn deny(self, policy: &str) -> Denial {
        Denial { message: format!("`{policy}` failed: {}", self.message), span: Some(self.span) }
    }
}

/// Why a step ends early. Its reason is in the trace already.
#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    Unmatched,
    Skipped,
    Failed(Failure),
    /// Mutalab cannot go on, and has made the result incomplete.
    GaveUp,
}

impl Stop {
    pub fn skipped(cause: Span, run: &mut Run<'_>, why: &dyn Fn() -> String) -> Self {
        run.trace.because(Some(cause), || format!("was skipped: {}", why()));
        Self::Skipped
    }

    pub fn failed(span: Span, message: String, run: &mut Run<'_>) -> Self {
        run.trace.because(Some(span), || format!("failed: {message}"));
        Self::Failed(Failure { message, span })
    }

    pub fn unsupported(span: Span, message: String, run: &mut Run<'_>) -> Self {
        run.trace.because(Some(span), || format!("was not run: {message}"));
        run.unsupported(span, message);
        Self::GaveUp
    }

    pub fn limit(span: Span, message: String, run: &mut Run<'_>) -> Self {
        run.trace.because(Some(span), || format!("was stopped: {message}"));
        run.limit(span, message);
        Self::GaveUp
    }

    pub fn of(error: cel::Error, run: &mut Run<'_>) -> Self {
        match error.kind {
            ErrorKind::Failed => Self::failed(error.span, error.message, run),
            ErrorKind::Unsupported => Self::unsupported(error.span, error.message, run),
            ErrorKind::Limit => Self::limit(error.span, error.message, run),
        }
    }

    pub fn status(&self) -> Status {
        match self {
            Self::Unmatched => Status::Unmatched,
            Self::Skipped => Status::Skipped,
            Self::Failed(_) => Status::Failed,
            Self::GaveUp => Status::Unsupported,
        }
    }
}

pub struct Evaluator<'a> {
    /// All but `object`, which changes from one expression to the next.
    pub bindings: Bindings<'a>,
    pub declarations: Declarations<'a>,
    /// The variables computed so far, where they outlive an expression.
    memory: Option<Memory>,
    /// Upstream would have crashed here. The mutation was carried out all the same.
    pub crash: Option<Failure>,
}

impl<'a> Evaluator<'a> {
    pub fn new(bindings: Bindings<'a>, declarations: Declarations<'a>) -> Self {
        let memory = (declarations.environment != cel::Environment::Kubernetes).then(Memory::default);
        Self { bindings, declarations, memory, crash: None }
    }

    pub fn is_kyverno(&self) -> bool {
        self.memory.is_some()
    }

    /// Also offers it to the scratch line. Hand it back to `remember` before the object changes.
    pub fn scope<'s>(&self, object: &'s Value, trace: &mut Recorder) -> Scope<'s>
    where
        'a: 's,
    {
        let new_scope = || {
            let scope = Scope::new(Bindings { object, ..self.bindings }, self.declarations.variables);
            match &self.memory {
                Some(memory) => scope.remembering(memory),
                None => scope,
            }
        };
        trace.offer_scope(|expression| new_scope().scratch(expression, self.declarations));
        new_scope()
    }

    pub fn remember(&mut self, scope: &Scope<'_>) {
        if let Some(memory) = &mut self.memory {
            *memory = scope.memory();
        }
    }

    /// The value of an expression that is no condition and no patch.
    pub fn value(&mut self, program: &Program, object: &Value, run: &mut Run<'_>) -> Result<Value, Stop> {
        let scope = self.scope(object, &mut run.trace);
        let value = scope.evaluate(program, &mut run.trace).map(|value| value.to_json());
        self.remember(&scope);
        value.map_err(|error| Stop::of(error, run))
    }
}

/// The value of `namespaceObject`, with what the server gives every Namespace. Null for no name.
pub fn namespace_object(name: &str, cluster: &Cluster) -> Value {
    let Some(Value::Object(mut namespace)) = (!name.is_empty()).then(|| cluster.namespace(name)) else {
        return Value::Null;
    };
    namespace.entry("spec").or_insert_with(|| json!({"finalizers": ["kubernetes"]}));
    namespace.entry("status").or_insert_with(|| json!({"phase": "Active"}));
    Value::Object(namespace)
}
