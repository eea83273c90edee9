//! The flags that describe the world around a request.

use std::path::PathBuf;

use clap::Args;
use mutalab_engine::{
    report::{Diagnostics, Input},
    scenario::{Operation, Section, ServerChanges},
};
use mutalab_inputs as inputs;

use crate::{Error, Fallible, print, sourced::Sourced};

#[derive(Args)]
#[command(next_help_heading = "The cluster and the request")]
#[group(id = "settings")]
pub struct RequestFlags {
    /// Objects that already exist: Namespaces, ConfigMaps, params, targets, CRDs
    #[arg(short, long, value_name = "PATH", num_args = 1..)]
    cluster: Vec<PathBuf>,
    /// CREATE, UPDATE, DELETE or CONNECT [default: UPDATE for a resource that --old-object has, else CREATE]
    #[arg(long, value_parser = operation)]
    operation: Option<Operation>,
    /// The objects before an UPDATE, paired with the resources by kind, namespace and name
    #[arg(long, value_name = "PATH", num_args = 1..)]
    old_object: Vec<PathBuf>,
    /// The namespace of objects that name none [default: default]
    #[arg(short, long)]
    namespace: Option<String>,
    /// Show the API server's defaults in the result, or with `=false` do not apply them [default: hidden]
    #[arg(long, value_name = "HOW", num_args = 0..=1, require_equals = true, default_missing_value = "true", value_parser = server_changes)]
    defaults: Option<ServerChanges>,
    /// Likewise, what the default admission plugins put on a Pod
    #[arg(long, value_name = "HOW", num_args = 0..=1, require_equals = true, default_missing_value = "true", value_parser = server_changes)]
    plugins: Option<ServerChanges>,
    /// A Scenario's `request` (userInfo, roles, subResource, dryRun…); the flags above win
    #[arg(long, value_name = "FILE")]
    request: Option<PathBuf>,
    /// A Scenario's `mocks`: the time, pinned variables, HTTP answers, image data
    #[arg(long, value_name = "FILE")]
    mocks: Option<PathBuf>,
    /// A second set of policies, to check that it gives the same results
    #[arg(long, value_name = "PATH", num_args = 1..)]
    compare: Vec<PathBuf>,
}

fn operation(name: &str) -> Fallible<Operation> {
    Operation::parse(&name.to_ascii_uppercase()).ok_or(Error::UnknownOperation)
}

fn server_changes(word: &str) -> Result<ServerChanges, serde_yaml::Error> {
    serde_yaml::from_str(word)
}

impl RequestFlags {
    pub fn has_compare(&self) -> bool {
        !self.compare.is_empty()
    }

    /// Whether the operation is UPDATE only because there are old objects.
    pub fn implies_operation(&self) -> bool {
        self.operation.is_none() && !self.old_object.is_empty()
    }

    /// A Scenario that lacks only its resources.
    pub fn scenario(&self, policies: &[PathBuf]) -> Fallible<Sourced> {
        let mut sourced = Sourced::default();
        sourced.add_files(Input::Policies, policies)?;
        sourced.add_files(Input::Compare, &self.compare)?;
        sourced.add_files(Input::Cluster, &self.cluster)?;
        sourced.add_files(Input::OldObject, &self.old_object)?;
        sourced.add_files(Input::Mocks, self.mocks.as_slice())?;
        sourced.add_files(Input::Request, self.request.as_slice())?;

        let mut diagnostics = Diagnostics::new(Input::Request);
        // A request that cannot be read stays a text, so that the engine reports its error.
        if let Some(mut request) = diagnostics.accept(|found| inputs::read_request(&sourced.scenario.request, found)) {
            print::aside(&print::diagnostics(diagnostics.list(), &sourced));
            let implied = (!self.old_object.is_empty()).then_some(Operation::Update);
            request.operation = self.operation.or(implied).unwrap_or(request.operation);
            request.namespace = self.namespace.clone().unwrap_or(request.namespace);
            request.defaults = self.defaults.or(request.defaults);
            request.plugins = self.plugins.or(request.plugins);
            sourced.scenario.request = Section::Fields(request);
        }
        Ok(sourced)
    }
}
