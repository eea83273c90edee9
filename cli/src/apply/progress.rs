//! A count on standard error, for a run that takes long.

use std::{
    io::{self, IsTerminal, Write},
    time::{Duration, Instant},
};

use crate::print::counted;

/// A terminal's line is redrawn in place. A log gets a new line for each count, so it gets them less often.
const ON_TERMINAL: Duration = Duration::from_secs(1);
const IN_LOG: Duration = Duration::from_secs(10);

pub struct Progress {
    /// What is counted, in the singular.
    noun: &'static str,
    is_terminal: bool,
    since: Instant,
    is_drawn: bool,
}

impl Progress {
    pub fn start(noun: &'static str) -> Self {
        Self { noun, is_terminal: io::stderr().is_terminal(), since: Instant::now(), is_drawn: false }
    }

    pub fn show(&mut self, count: usize) {
        let text = format!("{} so far…", counted(count, self.noun));
        if self.is_terminal && self.since.elapsed() > ON_TERMINAL {
            self.is_drawn = write!(io::stderr(), "{text}").is_ok();
        } else if !self.is_terminal && self.since.elapsed() > IN_LOG {
            self.since = Instant::now();
            let _ = writeln!(io::stderr(), "{text}");
        }
    }

    /// Makes room for other output.
    pub fn clear(&mut self) {
        if std::mem::take(&mut self.is_drawn) {
            let _ = write!(io::stderr(), "\r\x1b[K");
        }
    }
}
