//! The flags that describe the cluster's installation.

use std::{path::PathBuf, sync::Arc};

use clap::Args;
use mutalab_engine::{
    assist,
    report::{Edit, Fix, Input},
    scenario::Section,
};
use serde_json::json;

use crate::{
    Fallible,
    files::{self, File},
    sourced::Sourced,
};

#[derive(Args)]
#[command(next_help_heading = "The installation")]
pub struct SetupFlags {
    /// A Scenario's `setup`: the release of Kubernetes, Kyverno's exceptions and permissions [default: a stock cluster]
    #[arg(long, value_name = "FILE")]
    setup: Option<PathBuf>,
    /// Run the engines with no cluster around them, as `kyverno test` and `gator` do
    #[arg(long)]
    engine_only: bool,
}

/// The flags with their file read, so that many Scenarios can take them.
pub struct LoadedSetup {
    file: Option<Arc<File>>,
    engine_only: bool,
}

impl SetupFlags {
    pub fn read(&self) -> Fallible<LoadedSetup> {
        Ok(LoadedSetup { file: self.setup.as_deref().map(files::read).transpose()?, engine_only: self.engine_only })
    }
}

impl LoadedSetup {
    /// The file takes the place of the Scenario's own `setup`.
    pub fn apply(&self, sourced: &mut Sourced) {
        if let Some(file) = &self.file {
            sourced.replace(Input::Setup, file);
        }
        match &mut sourced.scenario.setup {
            _ if !self.engine_only => {}
            Section::Fields(setup) => setup.engine_only = true,
            // A setup that is given as text stays a text, so that its errors are reported at their lines.
            Section::Text(_) => {
                let edit = Edit::Merge { input: Input::Setup, fields: json!({"engineOnly": true}) };
                sourced.scenario = assist::apply_fix(&sourced.scenario, &Fix::new("", [edit]));
            }
        }
    }
}
