//! `mutalab convert`.

use std::path::PathBuf;

use clap::Args;
use mutalab_engine::report::{Diagnostics, Input, Severity};
use mutalab_inputs::read_manifests;
use mutalab_yaml as yaml;

use crate::{Fallible, print, sourced::Sourced};

/// Print policies that are written in Terraform as the equivalent YAML
#[derive(Args)]
pub struct Arguments {
    /// Files, folders, or - for standard input. They share their locals and variables
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Fallible<bool> {
    let mut sourced = Sourced::default();
    sourced.add_files(Input::Policies, &arguments.paths)?;
    let mut diagnostics = Diagnostics::new(Input::Policies);
    let documents = read_manifests(&sourced.scenario.policies, &mut diagnostics);

    let mut diagnostics = diagnostics.into_list();
    diagnostics.retain(|diagnostic| diagnostic.severity != Severity::Note);
    print::aside(&print::diagnostics(&diagnostics, &sourced));
    print::data(&documents.iter().map(|document| yaml::to_yaml(&document.value)).collect::<Vec<_>>().join("---\n"))?;
    Ok(diagnostics.iter().all(|diagnostic| diagnostic.severity != Severity::Error))
}
