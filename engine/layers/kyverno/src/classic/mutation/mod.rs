//! Follows `pkg/engine/mutate/mutation.go` of Kyverno 1.19.0.
//!
//! This module runs the `mutate` block of a rule.

mod foreach;
mod json_patch;
mod order;
mod per_item;
mod strategic;

use std::rc::Rc;

pub use foreach::{Body, Foreach};
pub use json_patch::{JsonPatch, PatchText, decode as decode_operations, places as operation_places};
use mutalab_admission::Run;
use mutalab_kube::Manifest;
use mutalab_model::{
    json,
    report::{Fix, Status},
    span::Span,
};
use mutalab_yaml::Node;
use order::Orders;
use serde_json::Value;
pub use strategic::Strategic;

use super::{
    autogen::Shift,
    ending::{Done, Ending, Reason, RuleError},
    variables::{Interpolation, Location, Scope, Template},
};

pub enum Mutation {
    Patch {
        patch: Patch,
        /// The strings with variables in the rest of the rule. Kyverno substitutes the whole rule before it patches, so
        /// an error in any of them fails the rule.
        rest: Vec<Interpolation>,
    },
    Foreach(Vec<Foreach>),
}

pub struct Patch {
    pub span: Span,
    pub form: Option<Form>,
}

pub enum Form {
    Strategic(Strategic),
    Json(JsonPatch),
}

impl Mutation {
    pub fn compile(rule: Node<'_>, mutate: Node<'_>, shift: Shift) -> Self {
        if mutate.list("foreach").next().is_some() {
            return Self::Foreach(Foreach::compile_all(mutate, rule.value, shift));
        }
        let location = |path: &[&str]| Location {
            root: rule.value,
            path: path.iter().map(|key| (*key).to_owned()).collect(),
            shift,
        };
        let mut rest = Vec::new();
        let targets: &[&str] = if shift == Shift::None { &["mutate", "targets"] } else { &[""] };
        for path in [&["context"], &["preconditions"], &["reportProperties"], targets] {
            if let Some(part) = rule.at(path) {
                Template::compile(part, &mut location(path)).into_interpolations(&mut rest);
            }
        }
        Self::Patch { patch: Patch::compile(mutate, location(&["mutate"])), rest }
    }

    /// After an error the object may be half patched.
    pub fn apply<'a>(&'a self, object: &mut Rc<Value>, scope: &mut Scope<'a>, run: &mut Run<'_>) -> Ending {
        let orders = self.merging_patch().map(|span| (span, Orders::of(object)));
        // A single merge reports whether it changed anything, but other patches may undo each other.
        let may_undo = !matches!(self, Self::Patch { patch, .. } if patch.merges());
        let before = match self {
            // The scope holds on to this version during a `foreach` in any case, so sharing it causes no further copy.
            Self::Foreach(_) if Rc::ptr_eq(object, &scope.object) => run.trace.is_on().then(|| Rc::clone(object)),
            _ => may_undo.then(|| run.copy_for_trace(object)).flatten().map(Rc::new),
        };
        let done = match self {
            Self::Foreach(entries) => foreach::apply_all(entries, object, scope, run)?,
            Self::Patch { patch, rest } => {
                for text in rest {
                    text.render(scope)
                        .map_err(|error| error.within("Kyverno substitutes the whole rule before it patches"))?;
                }
                let filled = patch.fill(scope)?;
                if scope.target.is_none() {
                    // The scope drops its reference, so that the object is patched without a copy. The caller refreshes
                    // the scope when the rule ends.
                    scope.object = Rc::clone(&scope.submitted);
                }
                patch.apply(filled, object, &mut false, scope, run)?
            }
        };
        if done.is_change() && before.is_some_and(|before| json::same(&before, object)) {
            return Ok(scope.idle(Status::Unchanged, || Reason::new(None, "its patches undo each other")));
        }
        if let Some((span, before)) = orders.filter(|_| done.is_change()) {
            before.sight_changes(object, span, self.descending_fix(), run);
        }
        Ok(done)
    }

    fn merging_patch(&self) -> Option<Span> {
        match self {
            Self::Patch { patch, .. } => patch.merges().then_some(patch.span),
            Self::Foreach(entries) => entries.iter().find_map(Foreach::merging_patch),
        }
    }

    fn descending_fix(&self) -> Option<Fix> {
        let Self::Foreach(entries) = self else { return None };
        entries.iter().find_map(Foreach::descending_fix)
    }
}

/// The object, ready for writing. The object is copied first if anything else still refers to it.
fn writable<'o>(object: &'o mut Rc<Value>, run: &Run<'_>) -> &'o mut Value {
    if Rc::strong_count(object) > 1 {
        run.count_walks(2);
    }
    Rc::make_mut(object)
}

impl Patch {
    /// Compiles the patch of a `mutate` block or a `foreach` entry, which stands at `location`.
    fn compile(owner: Node<'_>, mut location: Location<'_>) -> Self {
        let merge = owner.get("patchStrategicMerge");
        let json = owner.get("patchesJson6902").filter(|node| node.value != "" && merge.is_none());
        location.path.push(if json.is_some() { "patchesJson6902" } else { "patchStrategicMerge" }.to_owned());
        let form = match json {
            Some(node) => Some(Form::Json(JsonPatch::compile(node, &mut location))),
            // Autogen wraps a missing patch too, and the result is a patch that sets the template to null.
            None if merge.is_some() || location.shift != Shift::None => {
                Some(Form::Strategic(Strategic::compile(merge, &mut location)))
            }
            None => None,
        };
        Self { span: merge.or(json).unwrap_or(owner).key_span(), form }
    }

    fn merges(&self) -> bool {
        matches!(self.form, Some(Form::Strategic(_)))
    }

    fn fill(&self, scope: &mut Scope<'_>) -> Result<Value, RuleError> {
        scope.is_filling_patch = true;
        let filled = match &self.form {
            Some(Form::Strategic(patch)) => patch.template.render(scope),
            Some(Form::Json(patch)) => patch.fill(scope, self.span),
            None => Err(RuleError::new(self.span, "there is no patch")),
        };
        scope.is_filling_patch = false;
        scope.spend(2 * filled.as_ref().map_or(0, json::weight), self.span)?;
        filled
    }

    fn apply(
        &self,
        filled: Value,
        object: &mut Rc<Value>,
        is_tidy: &mut bool,
        scope: &mut Scope<'_>,
        run: &mut Run<'_>,
    ) -> Ending {
        if object.is_null() {
            return Err(RuleError::new(self.span, "a `DELETE` has no object to patch"));
        }
        let done = match &self.form {
            Some(Form::Json(patch)) => patch.apply(filled, self.span, object, scope, run)?,
            Some(Form::Strategic(patch)) => patch.apply(filled, self.span, object, is_tidy, scope, run)?,
            None => Done::NOTHING,
        };
        if done.is_change() {
            run.trace.writes_at(self.span);
        }
        if object.kind().is_empty() {
            return Err(RuleError::new(self.span, "the patch leaves the object without a `kind`"));
        }
        run.excess().map(|()| done).map_err(|message| RuleError::limit(self.span, message))
    }
}
