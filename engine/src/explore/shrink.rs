//! Makes an input smaller and plainer, one change at a time, for as long as it keeps its fault.

use mutalab_kube::{Manifest, profile::Kyverno};
use serde_json::Value;

use super::{
    faults::Cause,
    generate::{plain_text, recast},
    input::{self, Input, OBJECT, OLD},
};

/// A very large seed is left at the size that this many attempts bring it to.
const MOST_ATTEMPTS: usize = 1500;

enum Change {
    /// A workload gives way to its Pod.
    ToPod,
    Remove(String),
    Replace(String, Value),
}

pub struct Shrinker {
    pub cause: Cause,
    pub smallest: Input,
    changes: Vec<Change>,
    next: usize,
    has_shrunk: bool,
    attempts: usize,
}

impl Shrinker {
    pub fn new(input: Input, cause: Cause) -> Self {
        Self { cause, changes: changes(&input), smallest: input, next: 0, has_shrunk: false, attempts: 0 }
    }

    /// The next input to try. `None` once a whole pass over the changes has gained nothing.
    pub fn candidate(&mut self) -> Option<Input> {
        if self.next >= self.changes.len() && std::mem::take(&mut self.has_shrunk) {
            self.next = 0;
        }
        let change = self.changes.get(self.next).filter(|_| self.attempts < MOST_ATTEMPTS)?;
        (self.next, self.attempts) = (self.next + 1, self.attempts + 1);
        let mut input = self.smallest.clone();
        match change {
            Change::ToPod => input = recast(&input, "v1", "Pod"),
            Change::Remove(pointer) => on_both(pointer, |pointer| _ = input::remove(&mut input.0, pointer)),
            Change::Replace(pointer, value) => {
                on_both(pointer, |pointer| input.0.pointer_mut(pointer).into_iter().for_each(|it| *it = value.clone()));
            }
        }
        Some(input)
    }

    /// Keeps the last candidate, which still has the fault.
    pub fn keep(&mut self, input: Input) {
        self.changes = changes(&input);
        (self.smallest, self.has_shrunk, self.next) = (input, true, self.next.saturating_sub(1));
    }
}

/// Most fields cannot change in an update, so a change of the object is made to the old object too.
fn on_both(pointer: &str, mut change: impl FnMut(&str)) {
    change(pointer);
    if let Some(rest) = pointer.strip_prefix("/object/") {
        change(&format!("/{OLD}/{rest}"));
    }
}

/// Whole parts come before what is inside them, and removals before replacements.
fn changes(input: &Input) -> Vec<Change> {
    let is_workload = input::template_keys(input.object()).is_some() && input.object().kind() != "Pod";
    let mut removals = Vec::from_iter(is_workload.then_some(Change::ToPod));
    let mut replacements = Vec::new();
    input::walk(&input.0, "", &mut |pointer, value| {
        let field = pointer.rsplit('/').next().unwrap_or_default();
        let is_type = matches!(field, "apiVersion" | "kind") && pointer.matches('/').count() <= 3;
        // A mock keeps the shape that a real answer has.
        let is_envelope =
            matches!(field, "resolvedImage" | "manifest" | "configData" | "config" | "method" | "url" | "body");
        // A real Kyverno reads its ConfigMap only in its own namespace.
        let is_kyvernos = pointer.starts_with("/cluster/") && field == "namespace" && value == Kyverno::HOME;
        if is_type
            || is_kyvernos
            || (is_envelope && pointer.starts_with("/mocks/"))
            || pointer.strip_prefix('/') == Some(OBJECT)
        {
            return;
        }
        removals.push(Change::Remove(pointer.to_owned()));
        if let Some(plain) = plain_text(pointer).filter(|plain| value.is_string() && value != plain) {
            replacements.push(Change::Replace(pointer.to_owned(), plain.into()));
        }
    });
    removals.append(&mut replacements);
    removals
}
