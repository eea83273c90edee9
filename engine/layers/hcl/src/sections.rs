//! Telling Terraform from YAML, without parsing either.

use std::ops::Range;

use mutalab_yaml::BOM;

const BLOCK_TYPES: [&str; 12] = [
    "data",
    "resource",
    "locals",
    "variable",
    "terraform",
    "provider",
    "module",
    "output",
    "moved",
    "import",
    "removed",
    "check",
];

/// Whether the text, or a part of it between `---` lines, begins as a Terraform file does.
pub fn is_terraform(text: &str) -> bool {
    !find(text).is_empty()
}

#[derive(Clone, Copy, PartialEq)]
enum State<'a> {
    Undecided,
    LeadingComment,
    Yaml,
    Terraform,
    Heredoc(&'a str),
}

/// The byte ranges of the text that are Terraform.
pub fn find(text: &str) -> Vec<Range<usize>> {
    let (mut sections, mut state, mut start, mut offset) = (Vec::new(), State::Undecided, 0, 0);
    for line in text.split_inclusive('\n') {
        let content = line.trim_start_matches(BOM).trim();
        state = match state {
            State::Heredoc(marker) if content == marker => State::Terraform,
            State::Heredoc(_) => state,
            _ if line.starts_with("---") => {
                sections.extend((state == State::Terraform).then_some(start..offset));
                start = offset + line.len();
                State::Undecided
            }
            State::Yaml => state,
            State::Terraform => heredoc_marker(content).map_or(state, State::Heredoc),
            State::LeadingComment if content.ends_with("*/") => State::Undecided,
            State::LeadingComment => state,
            State::Undecided if content.starts_with("/*") && !content.ends_with("*/") => State::LeadingComment,
            State::Undecided if content.is_empty() || content.starts_with(['#', '/']) => state,
            State::Undecided if opens_block(content) => State::Terraform,
            State::Undecided => State::Yaml,
        };
        offset += line.len();
    }
    sections.extend(matches!(state, State::Terraform | State::Heredoc(_)).then_some(start..offset));
    sections
}

fn opens_block(line: &str) -> bool {
    let head = line.split_once('{').map(|(head, _)| head).filter(|head| !head.contains(':'));
    head.and_then(|head| head.split([' ', '\t', '"']).next()).is_some_and(|word| BLOCK_TYPES.contains(&word))
}

fn heredoc_marker(line: &str) -> Option<&str> {
    let marker = line.rsplit_once("<<")?.1.trim_start_matches('-');
    (!marker.is_empty() && marker.chars().all(|c| c.is_alphanumeric() || "_-".contains(c))).then_some(marker)
}

/// Two copies of the text: one with only its Terraform, and one with only the rest. Spaces replace what is taken out,
/// so that offsets and lines hold in both.
pub fn separate(text: &str, sections: &[Range<usize>]) -> (String, String) {
    let only = |wants_terraform: bool| {
        let mut kept = String::with_capacity(text.len());
        let mut sections = sections.iter().peekable();
        for (offset, c) in text.char_indices() {
            sections.next_if(|section| section.end <= offset);
            let is_terraform = sections.peek().is_some_and(|section| section.contains(&offset));
            if c == '\n' || (is_terraform == wants_terraform && !(is_terraform && c == BOM)) {
                kept.push(c);
            } else {
                kept.extend(std::iter::repeat_n(' ', c.len_utf8()));
            }
        }
        kept
    };
    (only(true), only(false))
}

/// Whether a text begins with an attribute, as a piece that was cut out of a block does.
pub fn is_piece(text: &str) -> bool {
    let start = text.trim_start().trim_start_matches('{').trim_start();
    let after_name = start.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    after_name.len() < start.len() && after_name.trim_start_matches(' ').starts_with('=')
}
