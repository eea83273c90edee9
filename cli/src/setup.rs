//! The flags that describe the cluster's installation.

use std::{path::PathBuf, sync::Arc};

use clap::Args;
use mutalab_engine::{
    Kubernetes, assist,
    report::{Edit, Fix, Input},
    scenario::Section,
};
use serde_json::{Map, Value, json};

use crate::{
    Error, Fallible,
    files::{self, File},
    sourced::Sourced,
};

#[derive(Args)]
#[command(next_help_heading = "The installation")]
pub struct SetupFlags {
    /// The cluster's version, such as 1.36 or v1.35.7-eks-1 [default: the newest that Mutalab knows]
    #[arg(long, value_name = "VERSION")]
    kubernetes: Option<Kubernetes>,
    /// Another version, to prove that it gives the same results
    #[arg(long, value_name = "VERSION")]
    pub compare_kubernetes: Option<Kubernetes>,
    /// A Scenario's `setup`, such as Kyverno's exceptions and permissions; the other flags win [default: a stock cluster]
    #[arg(long, value_name = "FILE")]
    setup: Option<PathBuf>,
    /// Run the engines with no cluster around them, as `kyverno test` and `gator` do
    #[arg(long)]
    engine_only: bool,
}

/// The flags with their file read, so that many Scenarios can take them.
pub struct LoadedSetup {
    file: Option<Arc<File>>,
    /// The fields that the other flags set.
    fields: Map<String, Value>,
}

impl SetupFlags {
    pub fn read(&self) -> Fallible<LoadedSetup> {
        let fields = [
            self.kubernetes.map(|version| ("kubernetes", version.to_string().into())),
            self.compare_kubernetes.map(|version| ("compareKubernetes", version.to_string().into())),
            self.engine_only.then_some(("engineOnly", true.into())),
        ];
        let fields = fields.into_iter().flatten().map(|(key, value)| (key.to_owned(), value)).collect();
        Ok(LoadedSetup { file: self.setup.as_deref().map(files::read).transpose()?, fields })
    }

    /// Like [`Self::read`], for a command that compares no versions.
    pub fn read_for_one_version(&self) -> Fallible<LoadedSetup> {
        if self.compare_kubernetes.is_some() { Err(Error::TwoVersions) } else { self.read() }
    }
}

impl LoadedSetup {
    pub fn for_engines_alone(&self) -> Self {
        let mut fields = self.fields.clone();
        fields.insert("engineOnly".to_owned(), true.into());
        Self { file: self.file.clone(), fields }
    }

    /// The file takes the place of the Scenario's own `setup`.
    pub fn apply(&self, sourced: &mut Sourced) {
        if let Some(file) = &self.file {
            sourced.replace(Input::Setup, file);
        }
        match &mut sourced.scenario.setup {
            _ if self.fields.is_empty() => {}
            Section::Fields(setup) => {
                let mut merged = json!(setup);
                merged.as_object_mut().into_iter().for_each(|own| own.extend(self.fields.clone()));
                *setup = serde_json::from_value(merged).unwrap_or_default();
            }
            // A setup that is given as text stays a text, so that its errors are reported at their lines.
            Section::Text(_) => {
                let edit = Edit::Merge { input: Input::Setup, fields: self.fields.clone().into() };
                sourced.scenario = assist::apply_fix(&sourced.scenario, &Fix::new("", [edit]));
            }
        }
    }
}
