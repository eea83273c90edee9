//! The mutation for a result that was edited by hand.

use mutalab_engine::{
    Options, Prepared, Scenario,
    assist::{self, WishError},
    report::Fix,
};
use mutalab_yaml::{load_value, to_yaml};

/// The result may have changed since it read `start`, so only the change from `start` to `edited` is asked for.
pub fn mutation(
    scenario: &Scenario,
    resource: usize,
    start: &str,
    edited: &str,
    options: &Options,
) -> Result<Fix, WishError> {
    let prepared = Prepared::new(scenario, &Options { trace: false, checks: false, ..options.clone() });
    let resource = resource.min(prepared.requests().len().saturating_sub(1));
    let mut wanted = prepared.admit(prepared.requests().get(resource).ok_or(WishError::NoResult)?).result.object;
    mutalab_patch::carry(&mut wanted, &load_value(start)?, &load_value(edited)?);
    assist::mutation_for(scenario, resource, &to_yaml(&wanted), options)
}
