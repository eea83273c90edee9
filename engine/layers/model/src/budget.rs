//! The work that one request may take, whichever policies and expressions do it.

use std::{cell::Cell, rc::Rc};

use crate::limits;

/// Work is counted in bytes built, copied or walked. What is slow for its size counts for more, so that a byte
/// stands for about a nanosecond. A clone draws on the same budget.
///
/// Once it is spent it stays so, and the step that is open ends in a `limit`. Code that cannot return an error
/// may therefore stop early, with any answer.
#[derive(Clone, Debug)]
pub struct Budget(Rc<Account>);

#[derive(Debug, Default)]
struct Account {
    most: Cell<usize>,
    /// What `most` may grow to.
    ceiling: usize,
    spent: Cell<usize>,
    has_met_limit: Cell<bool>,
}

impl Default for Budget {
    fn default() -> Self {
        Self::growing_to(limits::MOST_WORK_BYTES)
    }
}

impl Budget {
    pub fn growing_to(ceiling: usize) -> Self {
        Self(Rc::new(Account { most: limits::WORK_BYTES.into(), ceiling, ..Account::default() }))
    }

    /// Makes room for work that is in proportion to the input, unless it is too late.
    pub fn grow(&self, bytes: usize) {
        if !self.is_spent() {
            self.0.most.set(self.0.most.get().saturating_add(bytes).min(self.0.ceiling));
        }
    }

    /// Counts work, best before it is done. False if that is more than was left.
    pub fn affords(&self, bytes: usize) -> bool {
        self.0.spent.set(self.0.spent.get().saturating_add(bytes));
        !self.is_spent()
    }

    /// Likewise, with the message of the `limit`.
    pub fn spend(&self, bytes: usize) -> Result<(), String> {
        if self.affords(bytes) {
            return Ok(());
        }
        Err(format!(
            "the policies build or walk more than the limit of {} MiB for this request",
            self.0.most.get() >> 20
        ))
    }

    /// Does work that only the trace needs, and counts none of it, so that tracing can change no answer.
    /// Such work must mirror work that is counted.
    pub fn uncounted<T>(&self, work: impl FnOnce() -> T) -> T {
        let spent = self.0.spent.get();
        let answer = work();
        self.0.spent.set(spent);
        answer
    }

    pub fn is_spent(&self) -> bool {
        self.0.spent.get() > self.0.most.get()
    }

    pub fn note_limit(&self) {
        self.0.has_met_limit.set(true);
    }

    /// Whether anything that drew on it has met a limit, be it this one or another.
    pub fn has_met_limit(&self) -> bool {
        self.0.has_met_limit.get() || self.is_spent()
    }

    pub fn left(&self) -> usize {
        self.0.most.get().saturating_sub(self.0.spent.get())
    }

    /// At most one byte past the limit.
    pub fn used(&self) -> usize {
        self.0.spent.get().min(self.0.most.get() + 1)
    }
}
