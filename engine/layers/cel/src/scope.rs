//! What the names in an expression stand for while it runs.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    sync::Arc,
};

use mutalab_admission::Recorder;
use mutalab_kube::{Outside, schema::Schema};
use mutalab_model::{json::Lookup, report::Finding, sort::SharedSort, span::Span};
use mutalab_yaml::Text;
use serde_json::Value as Json;

use super::{
    error::{Error, EvalError, ScratchError},
    eval::{Evaluator, explain},
    meter::Meter,
    program::{Declarations, Expected, Program, Variables},
    value::Value,
};

/// The work of carrying one variable from a scope to the next.
const VARIABLE_BYTES: usize = 128;

/// A function that reads a GlobalContextEntry, given its name and a projection. An empty projection reads the whole
/// entry.
type GlobalContext<'a> = dyn Fn(&str, &str) -> Result<Json, EvalError> + 'a;

#[derive(Clone, Copy)]
pub struct Bindings<'a> {
    pub object: &'a Json,
    pub old_object: &'a Json,
    pub request: &'a Json,
    pub namespace_object: &'a Json,
    pub params: &'a Json,
    pub exceptions: &'a Json,
    /// Kyverno's `request.object` and `request.oldObject`.
    pub request_objects: Option<(&'a Json, &'a Json)>,
    /// The schema that gives `object` and `oldObject` their types, in the rules of a CRD.
    pub schema: Option<Schema<'a>>,
    /// The policy's own namespace, if the policy is namespaced.
    pub namespace: &'a str,
    pub outside: &'a Outside<'a>,
    pub global_context: Option<&'a GlobalContext<'a>>,
}

impl<'a> Bindings<'a> {
    /// Bindings in which every name is null.
    pub fn new(outside: &'a Outside<'a>) -> Self {
        let null = &Json::Null;
        Self {
            object: null,
            old_object: null,
            request: null,
            namespace_object: null,
            params: null,
            exceptions: null,
            request_objects: None,
            schema: None,
            namespace: "",
            outside,
            global_context: None,
        }
    }
}

/// The results of variables, by their index.
type Computed<'a> = BTreeMap<usize, Result<Value<'a>, EvalError>>;

/// Variables that were computed against an earlier state of the object.
#[derive(Clone, Debug, Default)]
pub struct Memory(Computed<'static>);

/// The bindings for one state of the object. Each variable is computed once, at its first use.
pub struct Scope<'a> {
    pub(super) bindings: Bindings<'a>,
    pub(super) variables: Option<&'a Variables>,
    remembered: Memory,
    computed: RefCell<Computed<'a>>,
    /// Whether a macro has made a list from a map, whose order a cluster leaves to chance.
    pub(super) listed_a_map: Cell<bool>,
    pub(super) reverses_maps: bool,
}

impl<'a> Scope<'a> {
    pub fn new(bindings: Bindings<'a>, variables: Option<&'a Variables>) -> Self {
        Self {
            bindings,
            variables,
            remembered: Memory::default(),
            computed: RefCell::default(),
            listed_a_map: Cell::default(),
            reverses_maps: false,
        }
    }

    pub fn remembering(self, memory: &Memory) -> Self {
        self.bindings.outside.fuel.affords(memory.0.len() * VARIABLE_BYTES);
        Self { remembered: memory.clone(), ..self }
    }

    /// The variables computed so far, for a scope that must not compute them again.
    pub fn memory(&self) -> Memory {
        let mut memory = self.remembered.clone();
        for (index, answer) in self.computed.borrow().iter() {
            memory.0.insert(*index, answer.as_ref().map(Value::to_static).map_err(EvalError::clone));
        }
        memory
    }

    /// With the trace on, the value of each sub-expression is kept in the open step.
    pub fn evaluate(&self, program: &'a Program, trace: &mut Recorder) -> Result<Value<'a>, Error> {
        let answer = Evaluator::run(program, self, &self.meter(), trace, 0);
        let value = answer.map_err(|error| error.into_error(program.text()))?;
        // The check for map order evaluates a second time, so it is skipped once a random value was drawn, which would
        // differ anyway.
        if self.listed_a_map.get() && self.bindings.outside.draws() == 0 && self.depends_on_map_order(program, &value) {
            let message = "this result depends on the order of a map's keys, which is random in a cluster; \
                           the written order is shown";
            self.bindings.outside.report(Finding::hint(message).at(program.span()));
        }
        Ok(value)
    }

    fn depends_on_map_order(&self, program: &'a Program, value: &Value<'a>) -> bool {
        // Patches to different paths give the same object in any order.
        let effect = |value: &Value<'_>| {
            let mut json = value.to_json();
            if let Json::Array(patches) = &mut json {
                patches.shared_sort_by(|one, other| one.str_at(&["path"]).cmp(other.str_at(&["path"])));
            }
            json
        };
        let outside = self.bindings.outside.spare();
        let reversed = Scope { computed: RefCell::default(), reverses_maps: true, ..self.aside(&outside) };
        let other = Evaluator::run(program, &reversed, &self.meter(), &mut Recorder::off(), 0);
        !other.is_ok_and(|other| effect(&other) == effect(value))
    }

    /// Evaluates an expression that is in no policy, and leaves no trace of it.
    pub fn scratch(&self, expression: &str, declarations: Declarations<'_>) -> Result<Json, ScratchError> {
        let (program, _warnings) =
            Program::new(&Arc::new(Text::detached(expression)), declarations, Expected::Anything)?;
        let outside = self.bindings.outside.spare();
        let value = self.aside(&outside).evaluate(&program, &mut Recorder::off())?.to_json();
        Ok(value)
    }

    pub(super) fn known(&self, variable: usize) -> Option<Result<Value<'a>, EvalError>> {
        self.remembered.0.get(&variable).cloned().or_else(|| self.computed.borrow().get(&variable).cloned())
    }

    pub(super) fn keep(&self, variable: usize, answer: Result<Value<'a>, EvalError>) {
        self.computed.borrow_mut().insert(variable, answer);
    }

    pub(super) fn meter(&self) -> Meter {
        Meter::within(&self.bindings.outside.fuel)
    }

    /// A copy in which to evaluate without affecting the run.
    fn aside<'b>(&'b self, outside: &'b Outside<'b>) -> Scope<'b> {
        Scope {
            remembered: self.remembered.clone(),
            computed: RefCell::new(self.computed.borrow().clone()),
            ..Scope::new(Bindings { outside, ..self.bindings }, self.variables)
        }
    }
}

impl Program {
    /// Explains a false condition: the span of the part that decided it, and a clause that quotes that part's values.
    pub fn why_false<'a>(&'a self, scope: &Scope<'a>) -> (Span, String) {
        let outside = scope.bindings.outside.spare();
        let (range, clause) = explain::why_false(self, &scope.aside(&outside));
        (self.text().span_of(range), clause)
    }
}
