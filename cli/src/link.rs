//! `mutalab link`.

use std::path::PathBuf;

use clap::Args;
use mutalab_engine::{
    Scenario, assist, evaluate_with,
    inputs::read_manifests,
    kube::Manifest,
    link::{self, View},
    report::{Diagnostics, Input, Severity},
    yaml,
};
use serde_json::json;

use crate::{Fallible, print, scenario_file, settings::Settings};

/// Make a link that opens in the playground, or decode one
#[derive(Args)]
#[command(after_help = "\
Examples:
  mutalab link -p policy.yaml -r pod.yaml
  mutalab link tests/add-team.yaml --embed
  mutalab link 'http://localhost:8080/#v1=…' > scenario.yaml")]
pub struct Arguments {
    /// A link, to print its Scenario; or a Scenario or case file (- for standard input), to print its link
    #[arg(value_name = "LINK|FILE", required_unless_present = "policy", conflicts_with_all = ["policy", "resource", "settings"])]
    scenario: Option<String>,
    /// Make the link from these policy files or folders
    #[arg(short, long, value_name = "PATH", num_args = 1..)]
    policy: Vec<PathBuf>,
    /// …and these resources
    #[arg(short, long, value_name = "PATH", num_args = 1..)]
    resource: Vec<PathBuf>,
    /// Print the Scenario as YAML, and no link. Use it for a link in a file or on standard input
    #[arg(short, long, conflicts_with_all = ["embed", "readable"])]
    decode: bool,
    /// The title above the panes
    #[arg(long)]
    title: Option<String>,
    /// Open the compact view, for an iframe
    #[arg(long)]
    embed: bool,
    /// Use the uncompressed form, #policy=…&resource=…
    #[arg(long)]
    readable: bool,
    #[command(flatten)]
    playground: Playground,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Args)]
pub struct Playground {
    /// The address of the playground that links open in
    #[arg(long, value_name = "URL", env = "MUTALAB_URL", default_value = "http://localhost:8080/")]
    base_url: String,
}

impl Playground {
    pub fn address(&self, fragment: &str) -> String {
        format!("{}#{fragment}", self.base_url.split('#').next().unwrap_or_default())
    }
}

pub fn run(arguments: &Arguments) -> Fallible<bool> {
    let mut scenario = match &arguments.scenario {
        Some(argument) => scenario_file::open(argument)?.scenario,
        None => {
            let mut sourced = arguments.settings.scenario(&arguments.policy)?;
            sourced.add_files(Input::Resources, &arguments.resource)?;
            sourced.scenario
        }
    };
    scenario.title = arguments.title.clone().unwrap_or(scenario.title);
    let wants_link = arguments.embed || arguments.readable;
    if arguments.decode || (!wants_link && arguments.scenario.as_deref().is_some_and(link::is_link)) {
        print::data(&yaml::to_yaml(&json!(scenario)))?;
        return Ok(true);
    }

    let report = evaluate_with(&scenario, &crate::options_now());
    let scenario = assist::with_time_pinned(&scenario, &report).unwrap_or(scenario);
    let view = View { embed: arguments.embed, ..View::default() };
    let fragment = match arguments.readable {
        true => link::readable_fragment(&scenario, &view)
            .ok_or("--readable holds only policies, resources, cluster objects and the operation, and this has more")?,
        false => link::fragment(&scenario, &view),
    };
    if holds_secret(&scenario) {
        print::aside(&print::message(
            Severity::Warning,
            "this link holds a Secret, and whoever has the link can read it",
        ));
    }
    print::data(&(arguments.playground.address(&fragment) + "\n"))?;
    Ok(true)
}

fn holds_secret(scenario: &Scenario) -> bool {
    [Input::Policies, Input::Resources, Input::OldObject, Input::Cluster].into_iter().any(|input| {
        let documents = read_manifests(scenario.text(input).unwrap_or_default(), &mut Diagnostics::new(input));
        documents.iter().any(|document| document.value.kind() == "Secret")
    })
}
