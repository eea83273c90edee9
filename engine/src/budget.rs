//! The work that one request may take, whichever policies and expressions do it.

use std::{cell::Cell, rc::Rc};

use crate::limits;

/// Work is counted in bytes built, copied or walked. What is slow for its size counts for more, so that a byte
/// stands for about a nanosecond. A clone draws on the same budget.
///
/// Once it is spent it stays so, and the step that is open ends in a `limit`. Code that cannot return an error
/// may therefore stop early, with any answer.
#[derive(Clone, Debug)]
pub struct Budget {
    most: usize,
    spent: Rc<Cell<usize>>,
}

impl Default for Budget {
    fn default() -> Self {
        Self::for_object(0)
    }
}

impl Budget {
    /// It grows with the work of one walk over the object, so that a large one has room for as many policies.
    pub fn for_object(walk: usize) -> Self {
        let most = walk.saturating_mul(limits::OBJECT_WALKS).saturating_add(limits::WORK_BYTES);
        Self { most: most.min(limits::MOST_WORK_BYTES), spent: Rc::default() }
    }

    /// Another of the same size.
    pub fn renewed(&self) -> Self {
        Self { most: self.most, spent: Rc::default() }
    }

    /// Counts work, best before it is done. False if that is more than was left.
    pub fn affords(&self, bytes: usize) -> bool {
        self.spent.set(self.spent.get().saturating_add(bytes));
        !self.is_spent()
    }

    /// Likewise, with the message of the `limit`.
    pub fn spend(&self, bytes: usize) -> Result<(), String> {
        if self.affords(bytes) {
            return Ok(());
        }
        Err(format!("the policies build or walk more than the limit of {} MiB for this request", self.most >> 20))
    }

    pub fn is_spent(&self) -> bool {
        self.spent.get() > self.most
    }

    pub fn left(&self) -> usize {
        self.most.saturating_sub(self.spent.get())
    }

    /// At most one byte past the limit.
    pub fn used(&self) -> usize {
        self.spent.get().min(self.most + 1)
    }
}
