//! `mutalab explore`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use clap::{Args, ValueEnum};
use mutalab_engine::{
    explore::{Exploration, Options, Search},
    report::{Input, Severity},
};
use mutalab_yaml::to_yaml;
use serde_json::json;

use crate::{Error, Fallible, apply::Progress, print, settings::RequestFlags, setup::SetupFlags};

/// Search for the inputs that break policies, or on which two sets of policies differ
#[derive(Args)]
#[command(mut_arg("compare_kubernetes", |flag| flag.hide(true)))]
#[command(after_help = "\
Examples:
  mutalab explore -p policy.yaml
  mutalab explore -p cluster-policy.yaml --compare mutating-policy.yaml -r manifests/
  mutalab explore -p policies/ -c crds/ --save found/")]
pub struct Arguments {
    /// Policies, with their bindings and exceptions: files, folders, or - for standard input
    #[arg(short, long, value_name = "PATH", num_args = 1.., required = true)]
    policy: Vec<PathBuf>,
    /// Manifests to try first, and to make further inputs from
    #[arg(short, long, value_name = "PATH", num_args = 1..)]
    resource: Vec<PathBuf>,
    #[arg(short, long, value_enum, default_value = "text")]
    output: Output,
    /// Another seed gives another search
    #[arg(long, value_name = "NUMBER", default_value_t = 0)]
    seed: u64,
    /// How many inputs to try [default: by the size of the policies]
    #[arg(long, value_name = "COUNT")]
    inputs: Option<usize>,
    /// Write each counterexample into this folder, as a Scenario for `mutalab eval`
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
    /// Write every input that was tried to this file, as one Scenario in JSON on each line, without the policies
    #[arg(long, value_name = "FILE")]
    save_inputs: Option<PathBuf>,
    #[command(flatten)]
    settings: RequestFlags,
    #[command(flatten)]
    setup: SetupFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Output {
    /// Each counterexample, and what no input reached
    Text,
    /// All that was found, with the coverage of every part
    Json,
}

pub fn run(arguments: &Arguments) -> Fallible<bool> {
    let mut sourced = arguments.settings.scenario(&arguments.policy)?;
    sourced.add_files(Input::Resources, &arguments.resource)?;
    arguments.setup.read_for_one_version()?.apply(&mut sourced);
    let mut search = Search::new(&sourced.scenario, &Options { seed: arguments.seed, inputs: arguments.inputs });
    let (mut progress, mut shown) = (Progress::start("input"), 0);
    while search.step() {
        let tried = search.progress().tried;
        if tried >= shown + 200 {
            progress.clear();
            progress.show(tried);
            shown = tried;
        }
    }
    progress.clear();
    let exploration = search.report();
    match arguments.output {
        Output::Json => print::json(&exploration)?,
        Output::Text => print::text(&print::exploration(&exploration, &sourced))?,
    }
    if let Some(folder) = &arguments.save {
        save(&exploration, folder)?;
    }
    if let Some(path) = &arguments.save_inputs {
        let lines: String = search.inputs().map(|scenario| format!("{}\n", json!(scenario))).collect();
        fs::write(path, lines).map_err(|cause| Error::Unwritable { path: path.clone(), cause })?;
    }
    Ok(exploration.succeeded())
}

/// A file that exists is never replaced, since it may have become a test.
pub fn save(exploration: &Exploration, folder: &Path) -> Fallible<()> {
    fs::create_dir_all(folder).map_err(|cause| Error::Unwritable { path: folder.to_owned(), cause })?;
    for counterexample in &exploration.counterexamples {
        let text = to_yaml(&json!(counterexample.scenario));
        let mut paths = (1..).map(|number| folder.join(format!("{}-{number}.yaml", counterexample.kind.as_str())));
        let is_free = |path: &PathBuf| !path.exists() || fs::read_to_string(path).is_ok_and(|known| known == text);
        if let Some(path) = paths.find(is_free) {
            fs::write(&path, &text).map_err(|cause| Error::Unwritable { path: path.clone(), cause })?;
            print::aside(&print::message(Severity::Note, &format!("wrote {}", path.display())));
        }
    }
    Ok(())
}
