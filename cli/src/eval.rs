//! `mutalab eval`.

use std::mem::ManuallyDrop;

use clap::{Args, ValueEnum};
use mutalab_engine::evaluate_with;

use crate::{
    Fallible,
    print::{self, Repeats, ResultText, Verbosity},
    scenario_file,
    setup::SetupFlags,
};

/// Evaluate a Scenario: policies, resources and their surroundings in one file or link
#[derive(Args)]
#[command(after_help = "\
Examples:
  mutalab eval scenario.yaml --explain
  mutalab eval 'https://playground.kyverno.io/#/?content=…'
  mutalab eval - --output json < scenario.json")]
pub struct Arguments {
    /// A Scenario or case file in YAML or JSON, a link, or - for standard input
    #[arg(value_name = "FILE")]
    scenario: String,
    #[arg(short, long, value_enum, default_value = "text")]
    output: Output,
    /// Show the trace: each step, its values, and what it wrote
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    setup: SetupFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Output {
    /// The verdict, findings and diff of each result
    Text,
    /// The whole Report
    Json,
}

pub fn run(arguments: &Arguments) -> Fallible<bool> {
    let mut sourced = scenario_file::open(&arguments.scenario)?;
    arguments.setup.read()?.apply(&mut sourced);
    // Freeing a large Report just before the process ends would only take time.
    let report = ManuallyDrop::new(evaluate_with(&sourced.scenario, &crate::options_now()));
    match arguments.output {
        Output::Json => print::json(&*report)?,
        Output::Text => {
            let detail = if arguments.explain { Verbosity::Trace } else { Verbosity::Reasons };
            let mut blocks = vec![print::diagnostics(&report.diagnostics, &sourced)];
            let mut repeats = Repeats::default();
            blocks.extend(
                report.results.iter().map(|result| ResultText::of(result, &sourced, detail).text(&mut repeats)),
            );
            blocks.push(repeats.summary());
            if report.results.is_empty() && !report.has_errors() {
                blocks.push("There is no resource to try the policies on.\n".to_owned());
            }
            blocks.push(print::offers(&report.offers));
            blocks.retain(|block| !block.is_empty());
            print::text(&blocks.join("\n"))?;
        }
    }
    let differs = report.results.iter().filter_map(|result| result.comparison.as_ref()).any(|it| !it.same);
    Ok(report.succeeded() && !(differs && arguments.setup.compare_kubernetes.is_some()))
}
