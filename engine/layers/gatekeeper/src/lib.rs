//! Gatekeeper's mutators: Assign, AssignMetadata, ModifySet and AssignImage. Its constraints are in `validation`.

mod conflicts;
mod error;
mod external;
mod image;
mod installation;
mod location;
mod matching;
pub mod model;
mod mutator;
mod numbers;
mod passes;
mod path_tests;
mod setter;
mod shapes;
mod story;
mod validation;
mod walk;

use installation::{Installation, Process};
pub use location::{Location, Part};
use mutalab_admission::{Denial, Registration, Run, Selection, Validator, Webhook};
use mutalab_dialect::{Dialect, Policies, Wanted};
use mutalab_kube::{Cluster, Manifest, profile::Engine};
use mutalab_model::{
    report::{Diagnostics, Fix, Status, StepKind},
    span::Span,
};
use mutalab_yaml::Node;
use mutator::Mutator;
use serde_json::Value;
use validation::Validation;

pub static DIALECT: Dialect = Dialect {
    name: "Gatekeeper",
    claims: |group, kind| shapes::served(group, kind).is_some(),
    spec_shape: |api_version, kind| Some(shapes::served(api_version.split('/').next()?, kind)?.spec),
    compile,
};

/// The most combinations of group, version, kind and operation that all mutators together may name. The limit exists
/// because each combination is searched for conflicts.
const MOST_COMBINATIONS: usize = 200_000;

struct Gatekeeper {
    registration: Registration,
    /// The mutators, in the order in which they run.
    mutators: Vec<Mutator>,
    installation: Installation,
    validation: Validation,
}

fn compile(documents: &[Node<'_>], cluster: &Cluster, diagnostics: &mut Diagnostics) -> Box<dyn Policies> {
    let (validating, others): (Vec<_>, Vec<_>) = documents.iter().partition(|it| validation::claims(it.value));
    let (mutators, installation) = read(&others, cluster, diagnostics);
    let name = "mutation.gatekeeper.sh".to_owned();
    let registration = Registration { engine: Engine::Gatekeeper, name, ignores_failure: true, is_reinvoked: false };
    let validation = Validation::compile(&validating, installation.clone(), cluster, diagnostics);
    Box::new(Gatekeeper { registration, mutators, installation, validation })
}

/// The mutators in the order in which they run, and the installation that a Config and Providers set up.
pub fn read(documents: &[Node<'_>], cluster: &Cluster, diagnostics: &mut Diagnostics) -> (Vec<Mutator>, Installation) {
    let mut installation = Installation::of(cluster);
    let mut mutators: Vec<Mutator> = Vec::new();
    let mut combinations = 0;
    for &document in documents {
        if !shapes::check(document, diagnostics) {
            continue;
        }
        if document.value.group() != shapes::MUTATIONS {
            installation.add(document, diagnostics);
        } else if let Some(mutator) = Mutator::compile(document, diagnostics)
            && (!cluster.profile.is_installed || matching::check_selectors(document, diagnostics))
        {
            combinations += mutator.matcher.combinations().take(MOST_COMBINATIONS + 1).count();
            if combinations > MOST_COMBINATIONS {
                let message =
                    format!("by here, `applyTo` has named more than the limit of {MOST_COMBINATIONS} combinations");
                diagnostics.limit(document.key_span(), message);
                break;
            }
            match mutators.binary_search_by(|other| other.order().cmp(&mutator.order())) {
                Ok(index) => {
                    let message =
                        format!("this replaces the earlier {}, which has the same name", document.value.title());
                    diagnostics.warn(document.key_span(), message);
                    mutators.splice(index..=index, [mutator]);
                }
                Err(index) => mutators.insert(index, mutator),
            }
        }
    }
    conflicts::switch_off(&mut mutators, diagnostics);
    (mutators, installation)
}

impl Webhook for Gatekeeper {
    fn registration(&self) -> &Registration {
        &self.registration
    }

    fn select(&self, _: &Value, run: &Run<'_>) -> Selection {
        if installation::why_not_sent(Process::Mutation, run).is_some() {
            Selection::PassedOver
        } else {
            Selection::Selected
        }
    }

    fn pass_over(&self, _: &Value, run: &mut Run<'_>) -> Result<(), Denial> {
        installation::why_not_sent(Process::Mutation, run).into_iter().for_each(|reason| record_skip(reason, run));
        Ok(())
    }

    fn call(&self, object: &mut Value, run: &mut Run<'_>) -> Result<Status, Denial> {
        let no_mutators = || self.mutators.is_empty().then(|| "has no mutator".to_owned());
        match self.installation.skips(Process::Mutation, run.request).or_else(no_mutators) {
            Some(reason) => {
                record_skip(reason, run);
                Ok(Status::Skipped)
            }
            None => passes::run(&self.mutators, &self.installation, object, run).map(|()| Status::Unchanged),
        }
    }
}

fn record_skip(reason: String, run: &mut Run<'_>) {
    run.step(StepKind::Pass, DIALECT.name, None, |run| {
        run.trace.because(None, || reason);
        (Status::Skipped, ())
    });
}

impl Policies for Gatekeeper {
    fn webhooks(&self) -> Vec<&dyn Webhook> {
        if self.mutators.is_empty() && !self.validation.is_empty() { Vec::new() } else { vec![self] }
    }

    fn validators(&self) -> Vec<&dyn Validator> {
        if self.validation.is_empty() { Vec::new() } else { vec![&self.validation] }
    }

    fn wanted(&self) -> Vec<Wanted> {
        self.mutators.iter().map(|mutator| mutator.matcher.wanted()).chain(self.validation.wanted()).collect()
    }

    fn limit_to_create(&self, span: Span) -> Option<Fix> {
        self.mutators.iter().find(|mutator| mutator.span.contains(span))?.create_only.clone()
    }
}
