//! The fuel of one request, which all its policies, expressions and checks draw on.

use std::{cell::Cell, rc::Rc};

use crate::limits::{Exceeded, FUEL};

/// Counts work against [`FUEL`]. A clone draws on the same fuel.
///
/// Fuel that is spent stays spent, and the open step then ends in a `limit`. Code that cannot return an error may
/// therefore stop early, with any answer.
#[derive(Clone, Debug, Default)]
pub struct Fuel(Rc<Account>);

#[derive(Debug, Default)]
struct Account {
    used: Cell<usize>,
    has_met_limit: Cell<bool>,
}

impl Fuel {
    /// Counts work, and says whether there was fuel for it. Call it before the work where the amount is known.
    pub fn affords(&self, amount: usize) -> bool {
        self.0.used.set(self.0.used.get().saturating_add(amount));
        !self.is_spent()
    }

    /// [`Self::affords`], for callers that return an error.
    pub fn spend(&self, amount: usize) -> Result<(), Exceeded> {
        if self.affords(amount) { Ok(()) } else { Err(Exceeded::Fuel) }
    }

    /// Does work that only the trace needs without counting it, so that tracing can change no answer.
    /// Such work must be in proportion to work that is counted.
    pub fn uncounted<T>(&self, work: impl FnOnce() -> T) -> T {
        let used = self.0.used.get();
        let answer = work();
        self.0.used.set(used);
        answer
    }

    pub fn is_spent(&self) -> bool {
        self.0.used.get() > FUEL
    }

    pub fn note_limit(&self) {
        self.0.has_met_limit.set(true);
    }

    /// Whether the fuel is spent, or something that drew on it has met another limit.
    pub fn has_met_limit(&self) -> bool {
        self.0.has_met_limit.get() || self.is_spent()
    }

    pub fn left(&self) -> usize {
        FUEL.saturating_sub(self.0.used.get())
    }

    pub fn used(&self) -> usize {
        FUEL - self.left()
    }
}
