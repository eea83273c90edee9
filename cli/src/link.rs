//! `mutalab link`.

use std::path::PathBuf;

use clap::Args;
use mutalab_engine::{
    assist, evaluate_with,
    link::{self, View},
    report::{Input, Severity},
    secret,
};
use mutalab_yaml as yaml;
use serde_json::json;

use crate::{Error, Fallible, print, scenario_file, settings::RequestFlags, setup::SetupFlags};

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
    /// Keep the data of Secrets in the link. Whoever has the link can read it
    #[arg(long)]
    with_secrets: bool,
    #[command(flatten)]
    playground: Playground,
    #[command(flatten)]
    settings: RequestFlags,
    #[command(flatten)]
    setup: SetupFlags,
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
    let mut sourced = match &arguments.scenario {
        Some(argument) => scenario_file::open(argument)?,
        None => {
            let mut sourced = arguments.settings.scenario(&arguments.policy)?;
            sourced.add_files(Input::Resources, &arguments.resource)?;
            sourced
        }
    };
    arguments.setup.read()?.apply(&mut sourced);
    let mut scenario = sourced.scenario;
    scenario.title = arguments.title.clone().unwrap_or(scenario.title);
    let wants_link = arguments.embed || arguments.readable;
    if arguments.decode || (!wants_link && arguments.scenario.as_deref().is_some_and(link::is_link)) {
        print::data(&yaml::to_yaml(&json!(scenario)))?;
        return Ok(true);
    }

    let report = evaluate_with(&scenario, &crate::options_now());
    scenario = assist::with_version_pinned(&assist::with_time_pinned(&scenario, &report).unwrap_or(scenario));
    if secret::holds_secret(&scenario) {
        let warning = if arguments.with_secrets {
            "this link holds a Secret, and whoever has the link can read it"
        } else {
            scenario = secret::without_secrets(&scenario);
            "a Secret's data is left out of this link, so its result may differ; --with-secrets keeps it"
        };
        print::aside(&print::message(Severity::Warning, warning));
    }
    let view = View { embed: arguments.embed, ..View::default() };
    let fragment = match arguments.readable {
        true => link::readable_fragment(&scenario, &view).ok_or(Error::TooMuchForReadableLink)?,
        false => link::fragment(&scenario, &view),
    };
    print::data(&(arguments.playground.address(&fragment) + "\n"))?;
    Ok(true)
}
