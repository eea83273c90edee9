//! Help with the inputs: offers, fixes and completion.

mod complete;
mod edit;
mod files;
mod fragment;
mod indentation;
mod mock;
mod origin;
mod pieces;
mod reads;
mod reindent;
mod request;
mod sample;
mod skeleton;
mod sort;
mod trial;
mod unfinished;
mod vetting;
mod wish;

pub use complete::{Completion, CompletionKind, Completions, complete};
pub use edit::{apply_fix, text_of, with_time_pinned, with_version_pinned};
pub use files::{Files, open_files};
pub(crate) use mock::shape_mocks;
use mutalab_chain::Chain;
use mutalab_hcl as hcl;
use mutalab_inputs::World;
use mutalab_model::{
    report::{Diagnostics, Input, Offer, Report},
    scenario::Scenario,
};
use mutalab_yaml::{self as yaml, Document};
pub(crate) use sample::body as sample_body;
pub(crate) use vetting::{tell_fixes_apart, withdraw_failing_fixes};
pub use wish::{WishError, mutation_for};

/// Ways to get from what was pasted to an answer, the most basic first.
pub(crate) fn offers(scenario: &Scenario, world: &World, chain: &Chain<'_>, report: &Report) -> Vec<Offer> {
    if let Some(offer) = indentation::offer(scenario) {
        return vec![offer];
    }
    let is_yaml = !hcl::is_terraform(&scenario.policies);
    let fragment = report.has_errors().then(|| fragment::offer(&scenario.policies, world)).flatten();
    let sort = (is_yaml && fragment.is_none()).then(|| sort::offer(scenario, world, chain, report)).flatten();
    if fragment.is_some() || sort.is_some() {
        return fragment.into_iter().chain(sort).collect();
    }
    let has_no_resource = world.requests.is_empty() && world.diagnostics.iter().all(|it| it.input != Input::Resources);
    let offers = [
        has_no_resource.then(|| sample::offer(world, chain)).flatten(),
        request::other_operation(world, chain, report),
        request::old_object(scenario, world),
        origin::review(scenario, world),
        origin::exported(scenario, world),
        scenario.policies.trim().is_empty().then(|| skeleton::offer(world)),
    ];
    offers.into_iter().flatten().collect()
}

/// The documents of a text, if all of it can be read.
fn load_cleanly(text: &str) -> Option<Vec<Document>> {
    Diagnostics::new(Input::Policies).accept(|diagnostics| yaml::load(text, diagnostics))
}

fn comments_of(text: &str, documents: &[Document]) -> Vec<yaml::Comment> {
    yaml::comments(text, 0..text.len(), documents.iter().map(|document| &document.layout))
}

/// Whether the character may be part of an identifier in CEL or JMESPath.
fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// Whether the key can follow a dot without quotes.
fn is_bare_name(key: &str) -> bool {
    key.starts_with(|c: char| c.is_ascii_alphabetic()) && key.chars().all(is_name_char)
}
