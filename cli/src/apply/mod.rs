//! `mutalab apply`.

mod changes;
mod class;
mod gate;
mod grounds;
mod influence;
mod ledger;
mod output;
mod pieces;
mod progress;
mod reading;
mod remarks;
mod report;
mod roster;
mod secrecy;
mod stream;
mod tally;

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
};

use clap::Args;
use mutalab_engine::{
    Scenario,
    report::{Diagnostics, FindingCode, Input},
};
use mutalab_inputs::read_setup;

pub use self::progress::Progress;
use self::{
    gate::{FailOn, Gate},
    output::Output,
    stream::Stream,
};
use crate::{Error, Fallible, files, link::Playground, settings::RequestFlags, setup::SetupFlags};

/// Pieces are taken this many bytes at a time: enough to keep every core busy, and no two large objects at once.
const BATCH_BYTES_PER_CORE: usize = 64 << 10;

/// Run policies on manifests, and show what they change
#[derive(Args)]
#[command(after_help = "\
Examples:
  mutalab apply -p policies/ -r pod.yaml --explain
  helm template ./chart | mutalab apply -p policies/ --strict
  kubectl get pods -A -o yaml | mutalab apply -p new.yaml --operation UPDATE
  mutalab apply -p cluster-policy.yaml --compare mutating-policy.yaml -r manifests/
  mutalab apply -p base/policies/ --compare policies/ -r chart.yaml --fail-on refused -o markdown
  mutalab apply -p policies/ -r manifests/ --kubernetes 1.34 --compare-kubernetes 1.37")]
pub struct Arguments {
    /// Policies, with their bindings and exceptions: files, folders, or - for standard input
    #[arg(short, long, value_name = "PATH", num_args = 1.., required = true)]
    policy: Vec<PathBuf>,
    /// Manifests, Lists or AdmissionReviews: files, folders, or - [default: standard input]
    #[arg(short, long, value_name = "PATH", num_args = 1..)]
    resource: Vec<PathBuf>,
    #[arg(short, long, value_enum, default_value = "diff")]
    output: Output,
    /// Add the trace: each step, its values, and what it wrote
    #[arg(long)]
    explain: bool,
    /// Print each resource, and do not gather those that are alike
    #[arg(long)]
    all: bool,
    /// What fails the run: newly-refused, newly-admitted, changed, same, refused, or a finding's code, such as
    /// breaks-updates. Newly refused, incomplete and errors always do [default with --compare: any difference or refusal]
    #[arg(long, value_name = "WHAT", value_delimiter = ',', num_args = 1.., value_parser = FailOn::parse)]
    fail_on: Vec<FailOn>,
    /// Also fail on any warning: a finding such as `not-idempotent`, or one about an input, such as a repeated key
    #[arg(long)]
    strict: bool,
    /// Do not check what the API server would do next. It is faster, since some checks run the policies again
    #[arg(long, conflicts_with = "strict")]
    no_checks: bool,
    #[command(flatten)]
    playground: Playground,
    #[command(flatten)]
    settings: RequestFlags,
    #[command(flatten)]
    setup: SetupFlags,
}

impl Arguments {
    fn gate(&self) -> Gate<'_> {
        Gate { fail_on: &self.fail_on, is_strict: self.strict }
    }

    /// Whether each resource has a second result, by other policies or on another version of Kubernetes.
    fn is_compared(&self, scenario: &Scenario) -> bool {
        let setup = read_setup(&scenario.setup, &mut Diagnostics::new(Input::Setup));
        self.settings.has_compare() || !setup.compare_kubernetes.trim().is_empty()
    }

    /// Whether each resource is printed by itself, as soon as its batch is done.
    fn tells_each(&self) -> bool {
        (self.all || self.explain) && !self.output.is_public()
    }
}

pub fn run(arguments: &Arguments) -> Fallible<bool> {
    if arguments.no_checks && arguments.fail_on.iter().any(|what| what.needs_checks()) {
        return Err(Error::FailOnWithoutChecks);
    }
    let paths = match arguments.resource.as_slice() {
        [] if io::stdin().is_terminal() => return Err(Error::NoResources),
        [] => vec![files::STDIN.into()],
        paths => files::find(paths, files::MANIFESTS)?,
    };
    let mut sourced = arguments.settings.scenario(&arguments.policy)?;
    arguments.setup.read()?.apply(&mut sourced);
    if arguments.fail_on.contains(&FailOn::Finding(FindingCode::VersionNote))
        && arguments.is_compared(&sourced.scenario)
    {
        return Err(Error::VersionNoteInComparison);
    }
    let mut pieces = Vec::new();
    for path in paths {
        pieces.extend(pieces::of(&files::read(&path)?));
    }
    let mut stream = Stream::open(arguments, &sourced, &pieces)?;
    if stream.lacks_second_set() {
        return stream.close();
    }

    let (most, mut bytes) = (rayon::current_num_threads() * BATCH_BYTES_PER_CORE, 0);
    let ends_batch = |piece: &pieces::Piece| {
        bytes += piece.bytes.len();
        let is_full = bytes >= most;
        bytes = if is_full { 0 } else { bytes };
        is_full
    };
    for batch in pieces.split_inclusive(ends_batch) {
        stream.admit(batch)?;
    }
    stream.close()
}
