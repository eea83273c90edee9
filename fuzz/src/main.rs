//! One libFuzzer program for every target. `MUTALAB_FUZZ` names the target; `fuzz/run` builds and starts it.
#![cfg_attr(feature = "libfuzzer", no_main)]

mod documents;
mod expressions;
mod links;
mod mutate;
mod patches;
mod scalars;
mod scenarios;
mod seeds;

use std::{
    env,
    fs::{self, File},
    io,
    os::unix::fs::FileExt,
    path::PathBuf,
    process,
    sync::LazyLock,
};

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use mutalab_engine::Scenario;

struct Target {
    name: &'static str,
    /// Runs one input, and panics if it shows a bug.
    run: fn(&[u8]),
    /// Inputs to start from, out of the project's cases.
    seeds: fn(&[Scenario]) -> Vec<Vec<u8>>,
}

const TARGETS: [Target; 8] = [
    Target { name: "yaml", run: documents::run_yaml, seeds: documents::yaml_seeds },
    Target { name: "terraform", run: documents::run_terraform, seeds: documents::terraform_seeds },
    Target { name: "links", run: links::run, seeds: links::seeds },
    Target { name: "jmespath", run: expressions::run_jmespath, seeds: expressions::jmespath_seeds },
    Target { name: "cel", run: expressions::run_cel, seeds: expressions::cel_seeds },
    Target { name: "scalars", run: scalars::run, seeds: scalars::seeds },
    Target { name: "patches", run: patches::run, seeds: patches::seeds },
    Target { name: "scenarios", run: scenarios::run, seeds: scenarios::seeds },
];

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("MUTALAB_FUZZ").unwrap_or_default();
    TARGETS.iter().find(|target| target.name == name).unwrap_or_else(|| {
        eprintln!("MUTALAB_FUZZ must be one of {}", TARGETS.map(|target| target.name).join(", "));
        process::exit(2)
    })
});

/// Where the target keeps its files. A run of single inputs has none.
static FOLDER: LazyLock<Option<PathBuf>> = LazyLock::new(|| env::var_os("MUTALAB_FUZZ_FOLDER").map(PathBuf::from));

static SEEDS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let mut seeds = (TARGET.seeds)(&seeds::scenarios());
    seeds.sort();
    seeds.dedup();
    seeds
});

fuzz_target!(init: write_seeds().unwrap_or_else(give_up), |input: &[u8]| {
    keep(input).unwrap_or_else(give_up);
    (TARGET.run)(input);
});

fuzz_mutator!(|buffer: &mut [u8], size: usize, most: usize, seed: u32| {
    let changed = buffer.get(..size).and_then(|input| mutate::by_words(input, &SEEDS, seed));
    match changed.filter(|changed| changed.len() <= most) {
        Some(changed) => buffer.iter_mut().zip(changed).map(|(slot, byte)| *slot = byte).count(),
        None => fuzzer_mutate(buffer, size, most),
    }
});

fn write_seeds() -> io::Result<()> {
    let Some(folder) = FOLDER.as_ref().map(|folder| folder.join("seeds")) else { return Ok(()) };
    SEEDS.iter().enumerate().try_for_each(|(index, seed)| fs::write(folder.join(index.to_string()), seed))
}

/// With no stack left, libFuzzer cannot save the input that used it up. So each input is written down first.
fn keep(input: &[u8]) -> io::Result<()> {
    static LAST: LazyLock<Option<File>> =
        LazyLock::new(|| FOLDER.as_ref().map(|folder| File::create(folder.join("last")).unwrap_or_else(give_up)));
    let Some(file) = LAST.as_ref() else { return Ok(()) };
    file.write_all_at(input, 0)?;
    file.set_len(input.len() as u64)
}

fn give_up<T>(error: io::Error) -> T {
    eprintln!("{error}");
    process::exit(2)
}

/// Without libFuzzer, the program runs the files that it is given.
#[cfg(not(feature = "libfuzzer"))]
fn main() {
    env::args_os().skip(1).for_each(|path| (TARGET.run)(&fs::read(path).unwrap_or_else(give_up)));
}

/// An input that holds several texts has a NUL between them.
fn texts<const N: usize>(input: &[u8]) -> [String; N] {
    let mut parts = input.splitn(N, |byte| *byte == 0);
    [(); N].map(|()| String::from_utf8_lossy(parts.next().unwrap_or_default()).into_owned())
}

fn joined(texts: &[&str]) -> Vec<u8> {
    texts.join("\0").into_bytes()
}
