//! `mutalab test`.

mod case;
mod failure;
mod junit;
mod kyverno;
mod markdown;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use clap::Args;
use rayon::prelude::*;

use self::failure::Failure;
use crate::{
    Error, Fallible,
    files::{self, File},
    link::Playground,
    print::{self, BOLD, DIM, GREEN, PLAIN, RED, YELLOW, counted, paint},
    setup::{LoadedSetup, SetupFlags},
};

const MARKDOWN: &[&str] = &["md", "mdx", "markdown"];
const KYVERNO_TESTS: [&str; 2] = ["kyverno-test.yaml", "kyverno-test.yml"];
/// Hidden folders are searched, since Kyverno's tests are commonly kept in one.
const PASSED_OVER: [&str; 3] = [".git", ".terraform", "node_modules"];
/// Build tools mark their output with this file.
const CACHE_TAG: &str = "CACHEDIR.TAG";

/// Run case files, examples in Markdown, and the mutate and validate results of kyverno-test.yaml files
#[derive(Args)]
#[command(mut_arg("compare_kubernetes", |flag| flag.hide(true)))]
#[command(after_help = "\
Examples:
  mutalab test policies/ docs/
  mutalab test . --junit report.xml --base-url https://docs.example.com/mutalab/")]
pub struct Arguments {
    /// Files, or folders to search
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// List the tests that pass or are skipped, too
    #[arg(short, long)]
    verbose: bool,
    /// Show the values of a failed test that holds a Secret, and keep the Secret's data in its link
    #[arg(long)]
    with_secrets: bool,
    #[command(flatten)]
    playground: Playground,
    #[command(flatten)]
    setup: SetupFlags,
}

/// What the flags say about each test.
struct TestOptions {
    setup: LoadedSetup,
    with_secrets: bool,
}

struct Suite {
    file: String,
    tests: Vec<Test>,
}

struct Test {
    name: String,
    state: State,
}

enum State {
    Passed {
        warnings: Vec<String>,
    },
    /// The test is about something other than mutation.
    Skipped(&'static str),
    Failed(Failure),
}

impl State {
    const PASSED: Self = Self::Passed { warnings: Vec::new() };

    /// A test that could not be run.
    fn broken(error: Error) -> Self {
        Self::Failed(Failure::broken(error.to_string()))
    }
}

pub fn run(arguments: &Arguments) -> Fallible<bool> {
    let extensions = [files::MANIFESTS, MARKDOWN].concat();
    let mut paths = Vec::new();
    for path in &arguments.paths {
        let found = files::find_in(path, &extensions, |name, path| {
            !PASSED_OVER.contains(&name) && !path.join(CACHE_TAG).exists()
        })?;
        paths.extend(found.into_iter().map(|file| (file == *path, file)));
    }
    let options = TestOptions { setup: arguments.setup.read_for_one_version()?, with_secrets: arguments.with_secrets };
    let mut suites: Vec<Suite> = paths.par_iter().map(|(is_named, path)| suite(path, *is_named, &options)).collect();
    suites.retain(|suite| !suite.tests.is_empty());

    if let Some(path) = &arguments.junit {
        let xml = junit::write(&suites, &arguments.playground)?;
        fs::write(path, xml).map_err(|cause| Error::Unwritable { path: path.clone(), cause })?;
    }
    let lines = suites.iter().flat_map(|suite| suite.tests.iter().map(|test| line(suite, test, arguments)));
    print::text(&lines.collect::<String>())?;

    let [passed, skipped, failed] = count(suites.iter().flat_map(|suite| &suite.tests));
    if passed + failed == 0 {
        print::aside(&print::error(
            "nothing was checked: there is no case, marked example, or mutate or validate result here",
        ));
        return Ok(false);
    }
    let skipped = if skipped == 0 { String::new() } else { format!(", {skipped} skipped") };
    let summary = format!("{passed} passed, {failed} failed{skipped}, in {}", counted(suites.len(), "file"));
    print::text(&(paint(if failed == 0 { GREEN } else { RED }.bold(), summary) + "\n"))?;
    Ok(failed == 0)
}

fn suite(path: &Path, is_named: bool, options: &TestOptions) -> Suite {
    let tests = files::read_lossy(path).and_then(|(file, is_lossy)| match tests(&file, path, is_named, options) {
        // The encoding of a file that holds no test does not matter.
        tests if is_lossy && !tests.as_ref().is_ok_and(Vec::is_empty) => Err(file.misencoded()),
        tests => tests,
    });
    let tests = tests.unwrap_or_else(|error| vec![Test { name: String::new(), state: State::broken(error) }]);
    Suite { file: path.display().to_string(), tests }
}

/// A file that is named must hold a test; one that is found in a folder need not.
fn tests(file: &Arc<File>, path: &Path, is_named: bool, options: &TestOptions) -> Fallible<Vec<Test>> {
    let has_name = path.file_name().is_some_and(|name| KYVERNO_TESTS.iter().any(|wanted| name == *wanted));
    if files::has_extension(path, MARKDOWN) {
        Ok(markdown::tests(file, options))
    } else if has_name || kyverno::is_test(&file.text) {
        kyverno::tests(file, path.parent().unwrap_or(path), options)
    } else if is_named || case::is_case(path, &file.text) {
        case::test(file, options).map(|test| vec![test])
    } else {
        Ok(Vec::new())
    }
}

/// How many passed, were skipped, and failed.
fn count<'a>(tests: impl Iterator<Item = &'a Test>) -> [usize; 3] {
    tests.fold([0; 3], |[passed, skipped, failed], test| match test.state {
        State::Passed { .. } => [passed + 1, skipped, failed],
        State::Skipped(_) => [passed, skipped + 1, failed],
        State::Failed(_) => [passed, skipped, failed + 1],
    })
}

fn line(suite: &Suite, test: &Test, arguments: &Arguments) -> String {
    let name = if test.name.is_empty() { suite.file.clone() } else { format!("{}: {}", suite.file, test.name) };
    match &test.state {
        State::Failed(failure) => {
            let text = print::indented(&failure.text(&arguments.playground));
            format!("{} {}\n{text}\n", paint(RED.bold(), "FAIL"), paint(BOLD, name))
        }
        State::Passed { warnings } if !warnings.is_empty() => {
            let text: String = warnings.iter().map(|warning| paint(PLAIN, warning) + "\n").collect();
            format!("{} {}\n{}", paint(YELLOW.bold(), "warn"), paint(BOLD, name), print::indented(&text))
        }
        _ if !arguments.verbose => String::new(),
        State::Passed { .. } => format!("{} {}\n", paint(GREEN, "pass"), paint(PLAIN, name)),
        State::Skipped(reason) => paint(DIM, format!("skip {name}: {reason}")) + "\n",
    }
}
