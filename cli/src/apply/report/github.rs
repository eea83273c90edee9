//! Annotations, as the workflow commands of GitHub Actions.

use mutalab_engine::report::Severity;

use super::notice::{Notice, path_of};
use crate::print;

/// GitHub shows this many annotations of each level for one step.
const MOST_OF_A_LEVEL: usize = 10;
const MESSAGE_CHARS: usize = 2000;

pub fn annotations(notices: &[Notice]) -> String {
    let mut text = String::new();
    for (severity, command) in [(Severity::Error, "error"), (Severity::Warning, "warning"), (Severity::Note, "notice")]
    {
        for notice in notices.iter().filter(|notice| notice.severity == severity).take(MOST_OF_A_LEVEL) {
            let place = notice.place.as_ref().map(|it| format!("file={},line={},", property(&path_of(it)), it.line));
            let title = property(&format!("Mutalab: {}", notice.title));
            let message = data(&print::clipped(&notice.message, MESSAGE_CHARS));
            text += &format!("::{command} {}title={title}::{message}\n", place.unwrap_or_default());
        }
    }
    text
}

/// A line break would let the user's text begin a command of its own.
fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A").replace(char::is_control, "\u{fffd}")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
