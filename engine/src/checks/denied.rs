//! `denied`: validating admission refuses the mutated object.

use mutalab_chain::Admitted;
use mutalab_model::report::{Finding, FindingCode, Severity};

pub fn check(admitted: &Admitted) -> Vec<Finding> {
    let denials = admitted.facts.judgements.iter().filter(|(judgement, _)| judgement.denies());
    denials
        .map(|(judgement, step)| Finding {
            step: *step,
            ..Finding::new(FindingCode::Denied, Severity::Error, &judgement.message).at(judgement.span)
        })
        .collect()
}
