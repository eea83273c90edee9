//! The flags that describe the world around a request.

use std::path::PathBuf;

use clap::Args;
use mutalab_engine::{
    inputs,
    report::{Diagnostics, Input},
    scenario::{Operation, Section, ServerChanges},
};

use crate::{Fallible, sourced::Sourced};

#[derive(Args)]
#[command(next_help_heading = "The cluster and the request")]
#[group(id = "settings")]
pub struct Settings {
    /// Objects that already exist: Namespaces, ConfigMaps, params, targets, CRDs
    #[arg(short, long, value_name = "PATH", num_args = 1..)]
    cluster: Vec<PathBuf>,
    /// CREATE, UPDATE, DELETE or CONNECT [default: CREATE, or UPDATE with --old-object]
    #[arg(long, value_parser = operation)]
    operation: Option<Operation>,
    /// The objects before an UPDATE, paired with the resources by position
    #[arg(long, value_name = "PATH", num_args = 1..)]
    old_object: Vec<PathBuf>,
    /// The namespace of objects that name none [default: default]
    #[arg(short, long)]
    namespace: Option<String>,
    /// Apply the API server's defaults before admission and after each mutation
    #[arg(long)]
    defaults: bool,
    /// Add what the default admission plugins put on a Pod
    #[arg(long)]
    plugins: bool,
    /// A Scenario's `request` (userInfo, roles, subResource, dryRun…); the flags above win
    #[arg(long, value_name = "FILE")]
    request: Option<PathBuf>,
    /// A Scenario's `mocks`: the time, pinned variables, HTTP answers, image data
    #[arg(long, value_name = "FILE")]
    mocks: Option<PathBuf>,
    /// A second set of policies, to prove that it gives the same results
    #[arg(long, value_name = "PATH", num_args = 1..)]
    compare: Vec<PathBuf>,
}

fn operation(name: &str) -> Result<Operation, &'static str> {
    Operation::parse(&name.to_ascii_uppercase()).ok_or("use CREATE, UPDATE, DELETE or CONNECT")
}

impl Settings {
    /// A Scenario that lacks only its resources.
    pub fn scenario(&self, policies: &[PathBuf]) -> Fallible<Sourced> {
        let mut sourced = Sourced::default();
        sourced.add_files(Input::Policies, policies)?;
        sourced.add_files(Input::Compare, &self.compare)?;
        sourced.add_files(Input::Cluster, &self.cluster)?;
        sourced.add_files(Input::OldObject, &self.old_object)?;
        sourced.add_files(Input::Mocks, self.mocks.as_slice())?;
        sourced.add_files(Input::Request, self.request.as_slice())?;

        let read = |diagnostics: &mut Diagnostics| inputs::read_request(&sourced.scenario.request, diagnostics);
        // A text in error stays a text, for the engine to report.
        if let Some(mut request) = Diagnostics::new(Input::Request).accept(read) {
            let implied = (!self.old_object.is_empty()).then_some(Operation::Update);
            request.operation = self.operation.or(implied).unwrap_or(request.operation);
            request.namespace = self.namespace.clone().unwrap_or(request.namespace);
            request.defaults = self.defaults.then_some(ServerChanges::Shown).or(request.defaults);
            request.plugins = self.plugins.then_some(ServerChanges::Shown).or(request.plugins);
            sourced.scenario.request = Section::Fields(request);
        }
        Ok(sourced)
    }
}
