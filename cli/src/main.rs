//! The `mutalab` command.

use std::{error::Error, fs, io, process::ExitCode};

use clap::{Parser, ValueEnum};
use mutalab_engine::{Options, Scenario, evaluate_with};

/// Runs Kubernetes mutation policies on manifests, without a cluster.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Evaluate a Scenario, in YAML or JSON.
    Eval {
        /// The Scenario's file, or - for standard input.
        file: String,
        #[arg(long, value_enum, default_value = "text")]
        output: Output,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum Output {
    Text,
    Json,
}

fn main() -> ExitCode {
    let Command::Eval { file, output } = Command::parse();
    eval(&file, output).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::from(2)
    })
}

fn eval(file: &str, output: Output) -> Result<ExitCode, Box<dyn Error>> {
    let text = match file {
        "-" => io::read_to_string(io::stdin())?,
        path => fs::read_to_string(path)?,
    };
    let scenario: Scenario = serde_json::from_str(&text).or_else(|_| serde_yaml::from_str(&text))?;
    let options = Options { now: Some(jiff::Timestamp::now().to_string()), ..Options::default() };
    let report = evaluate_with(&scenario, &options);
    match output {
        Output::Json => println!("{}", serde_json::to_string_pretty(&report)?),
        Output::Text => print!("{}", serde_yaml::to_string(&report)?),
    }
    Ok(ExitCode::from(u8::from(!report.succeeded())))
}
