//! What the `compare` policies make of a request, beside the others.

use mutalab_model::report::{Comparison, Diagnostic, Edit, FindingCode, Input, ResourceResult};
use mutalab_patch as patch;
use serde_json::Value;

/// Points fixes at the Compare pane, since dialects write all of theirs for the Policy pane.
pub fn aim_at_compare(diagnostics: &mut [Diagnostic]) {
    for diagnostic in diagnostics {
        for edit in diagnostic.fixes.iter_mut().flat_map(|fix| &mut fix.edits) {
            if let Edit::Replace { input, .. } | Edit::Append { input, .. } = edit
                && *input == Input::Policies
            {
                *input = Input::Compare;
            }
        }
    }
}

pub fn compare(first: &ResourceResult, second: ResourceResult) -> Comparison {
    let changed = |result: &'_ ResourceResult| -> Vec<Value> {
        result.targets.iter().filter(|target| !target.patch.is_empty()).map(|target| target.object.clone()).collect()
    };
    let (ours, theirs) = (changed(first), changed(&second));
    let same_targets = ours.len() == theirs.len() && ours.iter().all(|target| theirs.contains(target));
    let is_complete = !first.has(FindingCode::Incomplete) && !second.has(FindingCode::Incomplete);
    Comparison {
        same: is_complete && same_targets && first.outcome == second.outcome && first.object == second.object,
        patch: patch::diff(&first.object, &second.object),
        outcome: second.outcome,
        verdict: second.verdict,
        object: second.object,
        targets: second.targets,
    }
}
