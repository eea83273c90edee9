//! The `mutalab` command: arguments, files and printing around the engine.

mod apply;
mod completions;
mod convert;
mod error;
mod eval;
mod explore;
mod files;
mod link;
mod migrate;
mod print;
mod scenario_file;
mod settings;
mod setup;
mod sourced;
mod test;

use std::{io, process::ExitCode, thread};

use clap::Parser;
use mutalab_engine::Options;

use self::error::{BrokenTest, Error, Fallible};

/// A JSON value is many small allocations. mimalloc keeps them close together, which spares cache misses in a large
/// value.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Each thread adds to the resources that are held at once, so many more would not fit under a cap on memory.
const MOST_THREADS: usize = 16;
const WRONG_USAGE: u8 = 2;
/// The status that a shell reports when a program's reader, such as `head`, closes the pipe.
const CLOSED_PIPE: u8 = 141;

/// Shows what Kubernetes mutation policies do, and why, without a cluster.
///
/// Runs Kyverno's ClusterPolicy, Policy and MutatingPolicy, Kubernetes' MutatingAdmissionPolicy, and
/// Gatekeeper's mutators, written in YAML, JSON or Terraform. It makes no network call.
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "\
Exit status: 0 if all is well; 1 if a request is denied or refused, an answer is incomplete, an input has an error or \
a test fails; 2 on wrong usage or an unreadable file."
)]
enum Command {
    Apply(apply::Arguments),
    Eval(eval::Arguments),
    Test(test::Arguments),
    Explore(explore::Arguments),
    Migrate(migrate::Arguments),
    Link(link::Arguments),
    Convert(convert::Arguments),
    Completions(completions::Arguments),
}

fn main() -> ExitCode {
    let is_chosen = std::env::var_os("RAYON_NUM_THREADS").is_some();
    if !is_chosen && thread::available_parallelism().is_ok_and(|cores| cores.get() > MOST_THREADS) {
        rayon::ThreadPoolBuilder::new().num_threads(MOST_THREADS).build_global().ok();
    }
    let succeeded = match Command::parse() {
        Command::Apply(arguments) => apply::run(&arguments),
        Command::Eval(arguments) => eval::run(&arguments),
        Command::Test(arguments) => test::run(&arguments),
        Command::Explore(arguments) => explore::run(&arguments),
        Command::Migrate(arguments) => migrate::run(&arguments),
        Command::Link(arguments) => link::run(&arguments),
        Command::Convert(arguments) => convert::run(&arguments),
        Command::Completions(arguments) => completions::run(&arguments),
    };
    match succeeded {
        Ok(succeeded) => ExitCode::from(u8::from(!succeeded)),
        Err(Error::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => CLOSED_PIPE.into(),
        Err(error) => {
            print::aside(&print::error(&error.to_string()));
            WRONG_USAGE.into()
        }
    }
}

/// The engine has no clock, so it is told the time.
fn options_now() -> Options {
    Options { now: Some(jiff::Timestamp::now().strftime("%Y-%m-%dT%H:%M:%SZ").to_string()), ..Options::default() }
}
