//! Runs case files through Kyverno's CLI and through the engine, and reports where they differ.
//!
//! ```sh
//! KYVERNO=path/to/kyverno cargo run -p mutalab-engine --example kyverno_differential -- [--record] CASE_OR_FOLDER...
//! ```
//!
//! `--record` writes the CLI's answer into each file's `truth`, `note` and `expect`. The exit code is 1 when
//! anything differs, and 2 on wrong usage.

mod cli;
mod skip;

use std::{
    collections::BTreeMap,
    env,
    error::Error,
    fs,
    path::{Path, PathBuf},
    process::ExitCode,
};

use mutalab_engine::{
    case::{Case, Expectation},
    evaluate,
};
use mutalab_inputs::World;
use mutalab_yaml::to_yaml;
use serde_json::json;

use self::cli::{Answer, Cli};

type Fallible<T> = Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::from(2)
    })
}

fn run() -> Fallible<ExitCode> {
    let cli = Cli::new(env::var_os("KYVERNO").ok_or("set KYVERNO to the path of Kyverno's CLI")?.into())?;
    let (flags, paths): (Vec<String>, Vec<String>) = env::args().skip(1).partition(|argument| argument == "--record");
    let mut files = Vec::new();
    paths.iter().try_for_each(|path| collect(Path::new(path), &mut files))?;
    if files.is_empty() {
        return Err("name at least one case file, or a folder of them".into());
    }
    files.sort();

    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for file in &files {
        let judged = judge(&cli, file, !flags.is_empty());
        let (verdict, details) = judged.unwrap_or_else(|error| ("broken", vec![error.to_string()]));
        *counts.entry(verdict).or_default() += 1;
        for detail in details {
            println!("{verdict} {}: {detail}", file.display());
        }
    }
    println!("{}", counts.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect::<Vec<_>>().join(", "));
    Ok(u8::from(counts.contains_key("different") || counts.contains_key("broken")).into())
}

fn collect(path: &Path, files: &mut Vec<PathBuf>) -> Fallible<()> {
    if !path.is_dir() {
        files.push(path.to_owned());
        return Ok(());
    }
    for entry in fs::read_dir(path)? {
        let path = entry?.path();
        if path.is_dir() || path.extension().is_some_and(|extension| extension == "yaml") {
            collect(&path, files)?;
        }
    }
    Ok(())
}

fn judge(cli: &Cli, file: &Path, records: bool) -> Fallible<(&'static str, Vec<String>)> {
    let text = fs::read_to_string(file)?;
    let case: Case = serde_yaml::from_str(&text)?;
    let world = World::read(&case.scenario);
    let report = evaluate(&case.scenario);
    let submitted = report.results.first().and_then(|result| result.submitted.as_ref()).ok_or("it has no resource")?;
    if let Some(reason) = skip::before(&case.scenario, &world) {
        return Ok(("skipped", vec![reason]));
    }
    let answer = cli.apply(&case.scenario.policies, submitted, &world)?;
    if let Some(reason) = skip::after(&case.scenario, &answer.expect) {
        return Ok(("skipped", vec![reason]));
    }
    let mut faults = answer.expect.faults(&report);
    if records {
        fs::write(file, recorded(&text, &case, &answer))?;
    } else {
        faults.extend(disagreements(&case.expect, &answer.expect).map(|fault| format!("in the CLI, {fault}")));
    }
    if !faults.is_empty() && !answer.message.is_empty() {
        faults.push(format!("the CLI says: {}", answer.message));
    }
    Ok((if faults.is_empty() { "same" } else { "different" }, faults))
}

/// Where the CLI's answer is not what the case file expects.
fn disagreements(written: &Expectation, real: &Expectation) -> impl Iterator<Item = String> {
    let outcome = |it: &Expectation| if it.invalid { Some("invalid") } else { it.outcome.map(|it| it.as_str()) };
    let outcomes = outcome(written).zip(outcome(real)).filter(|(written, real)| written != real);
    let objects = written.object.as_ref().zip(real.object.as_ref());
    let objects = objects.map(|(expected, real)| written.compare.differences(expected, real, "object"));
    outcomes
        .map(|(written, real)| format!("outcome is {real}, expected {written}"))
        .into_iter()
        .chain(objects.into_iter().flatten())
}

/// The file with the answer in it. The scenario's text, the reason and the expected findings stay as they are.
fn recorded(text: &str, case: &Case, answer: &Answer) -> String {
    let mut expect = answer.expect.clone();
    (expect.diagnostic, expect.reason) = (case.expect.diagnostic, case.expect.reason.clone());
    if !expect.invalid {
        expect.findings.extend(case.expect.findings.iter().filter(|code| !answer.expect.findings.contains(code)));
        expect.no_findings.clone_from(&case.expect.no_findings);
    }
    let mut head = to_yaml(&json!({"source": case.source, "truth": "recorded from Kyverno 1.19's CLI"}));
    let note = if case.note.is_empty() { &answer.message } else { &case.note };
    if !note.is_empty() {
        head += &to_yaml(&json!({"note": note}));
    }
    let mut lines = text.lines().skip_while(|line| !line.starts_with("scenario:"));
    let scenario = lines.next().into_iter().chain(lines.take_while(|line| !line.starts_with(char::is_alphabetic)));
    head + &scenario.map(|line| format!("{line}\n")).collect::<String>() + &to_yaml(&json!({"expect": expect}))
}
