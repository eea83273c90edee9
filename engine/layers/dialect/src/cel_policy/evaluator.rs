//! What one run of a policy carries from expression to expression.

use std::rc::Rc;

use mutalab_admission::{Recorder, Run};
use mutalab_cel::{Bindings, Declarations, Memory, Program, Scope};
use mutalab_kube::{Cluster, Manifest, Outside};
use mutalab_model::scenario::Operation;
use serde_json::Value;

use super::{Failure, Stop, convert::Converter, reflected::Reflected};

pub struct Evaluator<'a> {
    /// The values of all names but `object`, which changes from one expression to the next.
    pub bindings: Bindings<'a>,
    pub declarations: Declarations<'a>,
    /// The variables computed so far. Only Kyverno keeps them from one expression to the next.
    memory: Option<Memory>,
    /// The first crash that upstream would have met. Mutalab carries the mutation out anyway, to show what was
    /// intended.
    pub crash: Option<Failure>,
    /// Whether the API server has evaluated a match condition in this pass, be it another policy's.
    pub follows_conditions: bool,
}

impl<'a> Evaluator<'a> {
    pub fn new(bindings: Bindings<'a>, declarations: Declarations<'a>) -> Self {
        let memory = declarations.environment.is_kyverno().then(Memory::default);
        Self { bindings, declarations, memory, crash: None, follows_conditions: false }
    }

    pub(super) fn converter<'s>(&self, object: &'s Value) -> Converter<'s>
    where
        'a: 's,
    {
        let environment = self.declarations.environment;
        Converter::new(
            environment,
            Reflected::new(environment, &Bindings { object, ..self.bindings }, self.follows_conditions),
        )
    }

    pub(super) fn is_kyverno(&self) -> bool {
        self.memory.is_some()
    }

    /// Makes a scope for `object`, and offers the same scope to the page's scratch line. Pass the scope to `remember`
    /// before the object changes.
    pub(super) fn scope<'s>(&self, object: &'s Value, trace: &mut Recorder) -> Scope<'s>
    where
        'a: 's,
    {
        self.offer_scope(object, trace);
        self.new_scope(object)
    }

    pub(super) fn offer_scope(&self, object: &Value, trace: &mut Recorder) {
        trace.offer_scope(|expression| self.new_scope(object).scratch(expression, self.declarations));
    }

    fn new_scope<'s>(&self, object: &'s Value) -> Scope<'s>
    where
        'a: 's,
    {
        let scope = Scope::new(Bindings { object, ..self.bindings }, self.declarations.variables);
        match &self.memory {
            Some(memory) => scope.remembering(memory),
            None => scope,
        }
    }

    pub(super) fn remember(&mut self, scope: &Scope<'_>) {
        if let Some(memory) = &mut self.memory {
            *memory = scope.memory();
        }
    }

    /// Evaluates an expression that is neither a condition nor a patch.
    pub fn value(&mut self, program: &Program, object: &Value, run: &mut Run<'_>) -> Result<Value, Stop> {
        let scope = self.scope(object, &mut run.trace);
        let value = scope.evaluate(program, &mut run.trace).map(|value| value.to_json());
        self.remember(&scope);
        value.map_err(|error| Stop::of(error, run))
    }
}

/// What the expressions of the API server's validating policies read of one request.
pub struct Objects<'a> {
    /// The value of `object`, which is null for DELETE.
    pub object: &'a Value,
    request: Rc<Value>,
    namespace: Value,
}

impl<'a> Objects<'a> {
    pub fn of(object: &'a Value, run: &Run<'_>) -> Self {
        let request = run.request;
        Self {
            object: if request.operation == Operation::Delete { &Value::Null } else { object },
            request: run.review(),
            namespace: namespace_object(if object.is_namespace() { "" } else { &request.namespace }, run.outside),
        }
    }

    pub fn bindings<'s, 'r: 's>(&'s self, run: &Run<'r>) -> Bindings<'s> {
        let old_object = run.request.old_object.as_ref().unwrap_or(&Value::Null);
        Bindings { old_object, request: &self.request, namespace_object: &self.namespace, ..Bindings::new(run.outside) }
    }
}

/// The value of `namespaceObject`, with the fields that the server gives every Namespace. The value is null if `name`
/// is empty.
pub fn namespace_object(name: &str, outside: &Outside<'_>) -> Value {
    let mut namespace = if name.is_empty() { Value::Null } else { outside.namespace(name) };
    Cluster::activate(&mut namespace);
    namespace
}
