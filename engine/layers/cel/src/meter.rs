//! What an evaluation may spend: upstream's cost, which a cluster enforces, and our own work.

use std::cell::Cell;

use mutalab_model::fuel::Fuel;

use super::error::EvalError;

/// The cost past which a cluster cancels an expression.
pub const COST: u64 = 1_000_000;
/// Bytes that one evaluation may build or walk, its variables included. Upstream's cost bounds neither.
const WORK_BYTES: usize = 192 << 20;
/// What one step, one item or one unit of cost counts for in `WORK_BYTES`.
pub const STEP_BYTES: usize = 32;

#[derive(Debug, Default)]
pub struct Meter {
    cost: Cell<u64>,
    work: Cell<usize>,
    fuel: Fuel,
}

impl Meter {
    pub fn within(fuel: &Fuel) -> Self {
        Self { cost: 0.into(), work: 0.into(), fuel: fuel.clone() }
    }

    pub fn work_left(&self) -> usize {
        WORK_BYTES.saturating_sub(self.work.get()).min(self.fuel.left())
    }

    pub fn charge(&self, cost: u64) -> Result<(), EvalError> {
        self.cost.set(self.cost.get().saturating_add(cost));
        if self.cost.get() > COST {
            let message = "the expression passed the cost limit of 1,000,000, at which a cluster cancels it";
            return Err(EvalError::aborting(message.to_owned()));
        }
        self.steps(cost as usize)
    }

    pub fn steps(&self, count: usize) -> Result<(), EvalError> {
        self.work(count.saturating_mul(STEP_BYTES))
    }

    pub fn work(&self, bytes: usize) -> Result<(), EvalError> {
        self.work.set(self.work.get().saturating_add(bytes));
        if self.work.get() > WORK_BYTES {
            return Err(EvalError::limit(format!("the expression builds or walks more than {} MiB", WORK_BYTES >> 20)));
        }
        self.fuel.spend(bytes).map_err(|limit| EvalError::limit(limit.to_string()))
    }

    /// Replaces the cost counted so far, and returns the old count. Each variable has a cost limit of its own, so its
    /// evaluation starts from 0.
    pub fn swap_cost(&self, cost: u64) -> u64 {
        self.cost.replace(cost)
    }
}

/// Upstream's cost of reading so many characters or items.
pub fn scan_cost(size: usize) -> u64 {
    size.div_ceil(10) as u64
}
