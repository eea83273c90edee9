//! `mutalab completions`.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::{Command, Fallible, print};

/// Print a shell's script that completes commands and flags
#[derive(Args)]
#[command(after_help = "\
Examples:
  mutalab completions bash > ~/.local/share/bash-completion/completions/mutalab
  mutalab completions zsh > ~/.zfunc/_mutalab
  mutalab completions fish > ~/.config/fish/completions/mutalab.fish")]
pub struct Arguments {
    shell: Shell,
}

pub fn run(arguments: &Arguments) -> Fallible<bool> {
    // The generator panics if its writer fails, as a closed pipe does.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut Command::command(), "mutalab", &mut script);
    print::data(&String::from_utf8_lossy(&script))?;
    Ok(true)
}
