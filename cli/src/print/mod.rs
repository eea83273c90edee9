//! Text for people. It is built with colours, which are dropped on the way out unless a terminal reads it.

mod exploration;
mod messages;
mod migration;
mod repeats;
mod result;
mod trace;

use std::{
    fmt::Display,
    io::{self, BufWriter, Write},
};

use anstyle::{AnsiColor, Style};
pub use exploration::exploration;
pub use messages::{diagnostic, diagnostics, error, finding, message, misread, offers};
pub use migration::migration;
pub use repeats::Repeats;
pub use result::{ResultText, Verbosity, changes, diff, headline};
use serde::Serialize;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const RED: Style = AnsiColor::Red.on_default();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();
pub const CYAN: Style = AnsiColor::Cyan.on_default();

/// All of the user's text passes through here, so that a link from a stranger cannot steer the terminal.
pub fn paint(style: Style, text: impl Display) -> String {
    let is_unsafe = |c: char| c.is_control() && !matches!(c, '\n' | '\t');
    format!("{style}{}{style:#}", text.to_string().replace(is_unsafe, "\u{fffd}"))
}

pub fn plain(painted: &str) -> String {
    anstream::adapter::strip_str(painted).to_string()
}

pub fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {line}\n")).collect()
}

/// The text, cut after so many characters.
pub fn clipped(text: &str, most: usize) -> String {
    let mut rest = text.chars();
    let start: String = rest.by_ref().take(most).collect();
    if rest.next().is_some() { start + "…" } else { start }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Writes painted text to standard output.
pub fn text(painted: &str) -> io::Result<()> {
    write_painted(io::stdout().lock(), painted)
}

/// Writes text for programs to standard output.
pub fn data(text: &str) -> io::Result<()> {
    io::stdout().write_all(text.as_bytes())
}

/// Writes indented JSON to standard output, without holding it as one text.
pub fn json(value: &impl Serialize) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
    serde_json::to_writer_pretty(&mut out, value)?;
    writeln!(out)?;
    out.flush()
}

/// Writes painted text to standard error. A failure is ignored, since there is nowhere left to report it.
pub fn aside(painted: &str) {
    let _ = write_painted(io::stderr().lock(), painted);
}

/// Stripping the colours first allows one write, where the stream would make a write for each colour.
fn write_painted<S: anstream::stream::RawStream + anstream::stream::AsLockedWrite>(
    mut stream: S,
    painted: &str,
) -> io::Result<()> {
    match anstream::AutoStream::choice(&stream) {
        anstream::ColorChoice::Never => stream.write_all(plain(painted).as_bytes()),
        _ => anstream::AutoStream::auto(stream).write_all(painted.as_bytes()),
    }
}
