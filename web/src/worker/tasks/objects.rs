//! All the resources as the policies leave them, as one text.

use mutalab_engine::{Options, Scenario, evaluate_with};
use mutalab_yaml::to_yaml;

/// The text, and the number of resources that it leaves out because they are refused or their result is incomplete.
pub fn admitted(scenario: &Scenario, options: &Options) -> (String, usize) {
    let results = evaluate_with(scenario, &Options { trace: false, checks: false, ..options.clone() }).results;
    let texts = Vec::from_iter(results.iter().filter(|it| it.succeeded()).map(|it| to_yaml(&it.object)));
    (texts.join("---\n"), results.len() - texts.len())
}
