//! `mutalab migrate`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use mutalab_engine::{
    explore,
    migrate::{Options, Target, migrate_reporting},
    report::Input,
};

use crate::{Fallible, apply::Progress, explore::save, print, setup::SetupFlags, sourced::Sourced};

/// Rewrite policies as MutatingPolicy or MutatingAdmissionPolicy, and search for a difference
#[derive(Args)]
#[command(mut_arg("compare_kubernetes", |flag| flag.hide(true)))]
#[command(after_help = "\
The rewrite goes to standard output, and the notes to standard error. The exit status is 0 only if every rule is \
translated and the search finds no difference.

Examples:
  mutalab migrate -p cluster-policy.yaml > mutating-policy.yaml
  mutalab migrate -p policies/ -r manifests/ -c crds/ --save differences/ > new.yaml
  mutalab migrate -p assign.yaml --to admission-policy")]
pub struct Arguments {
    /// Policies with their exceptions, or mutators: files, folders, or - for standard input
    #[arg(short, long, value_name = "PATH", num_args = 1.., required = true)]
    policy: Vec<PathBuf>,
    /// The kind to write [default: mutating-policy, and admission-policy for Gatekeeper's mutators]
    #[arg(long, value_enum, value_name = "KIND")]
    to: Option<Kind>,
    /// Manifests for the search to try first, and to make further inputs from
    #[arg(short, long, value_name = "PATH", num_args = 1..)]
    resource: Vec<PathBuf>,
    /// Objects that already exist: CRDs, ConfigMaps, targets, Kyverno's ConfigMap
    #[arg(short, long, value_name = "PATH", num_args = 1..)]
    cluster: Vec<PathBuf>,
    /// A Scenario's `mocks`: the time, HTTP answers, image data
    #[arg(long, value_name = "FILE")]
    mocks: Option<PathBuf>,
    #[arg(short, long, value_enum, default_value = "yaml")]
    output: Output,
    /// Another seed gives another search
    #[arg(long, value_name = "NUMBER", default_value_t = 0)]
    seed: u64,
    /// How many inputs to try for each policy [default: by the size of the policy]
    #[arg(long, value_name = "COUNT")]
    inputs: Option<usize>,
    /// Write each difference into this folder, as a Scenario for `mutalab eval`
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
    #[command(flatten)]
    setup: SetupFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// Kyverno's MutatingPolicy
    MutatingPolicy,
    /// Kubernetes' MutatingAdmissionPolicy, with its binding
    AdmissionPolicy,
}

#[derive(Clone, Copy, ValueEnum)]
enum Output {
    /// The rewrite, with the notes on standard error
    Yaml,
    /// The rewrite, the notes and each search
    Json,
}

pub fn run(arguments: &Arguments) -> Fallible<bool> {
    let mut sourced = Sourced::default();
    sourced.add_files(Input::Policies, &arguments.policy)?;
    sourced.add_files(Input::Resources, &arguments.resource)?;
    sourced.add_files(Input::Cluster, &arguments.cluster)?;
    sourced.add_files(Input::Mocks, arguments.mocks.as_slice())?;
    arguments.setup.read_for_one_version()?.apply(&mut sourced);
    let to = arguments.to.map(|kind| match kind {
        Kind::MutatingPolicy => Target::MutatingPolicy,
        Kind::AdmissionPolicy => Target::AdmissionPolicy,
    });
    let options = Options { to, search: explore::Options { seed: arguments.seed, inputs: arguments.inputs } };

    let (mut progress, mut tried) = (Progress::start("input"), 0);
    let migration = migrate_reporting(&sourced.scenario, &options, &mut |check| {
        tried += check.exploration.tried;
        progress.clear();
        progress.show(tried);
    });
    progress.clear();
    match arguments.output {
        Output::Json => print::json(&migration)?,
        Output::Yaml => {
            print::data(&migration.yaml)?;
            print::aside(&print::migration(&migration, &sourced));
        }
    }
    if let Some(folder) = &arguments.save {
        migration.checks.iter().try_for_each(|check| save(&check.exploration, folder))?;
    }
    Ok(migration.succeeded)
}
