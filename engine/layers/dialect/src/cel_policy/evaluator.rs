//! What one run of a policy carries from expression to expression.

use mutalab_admission::{Recorder, Run};
use mutalab_cel::{self as cel, Bindings, Declarations, Memory, Program, Scope};
use mutalab_kube::{Cluster, Outside};
use serde_json::Value;

use super::{Failure, Stop};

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
pub fn namespace_object(name: &str, outside: &Outside<'_>) -> Value {
    let mut namespace = if name.is_empty() { Value::Null } else { outside.namespace(name) };
    Cluster::activate(&mut namespace);
    namespace
}
