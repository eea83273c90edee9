//! Follows `regexp/regexp.go` of Go 1.26.
//!
//! A pattern is parsed by Go's rules and then spelt out for regex-lite, which matches as Go does.

mod class;
mod error;
mod parse;
mod random;
mod tree;

use std::{cell::RefCell, collections::HashMap, sync::Arc};

use mutalab_model::limits::GROWTH_BYTES;

use self::{class::Class, tree::Node};
pub use self::{
    error::{PatternProblem, RegexError},
    random::{plain_match, random},
};

/// The most bytes that one compiled pattern may take.
const COMPILED_BYTES: usize = 2 << 20;
/// The most capturing groups in one pattern. The matcher keeps every group's position for each of its states.
const GROUPS: usize = 100;
/// How many compiled patterns a thread keeps.
const CACHED: usize = 32;
/// The work of trying one state at one character.
const STATE_BYTES: usize = 4;

thread_local! {
    static CACHE: RefCell<HashMap<String, Regex>> = RefCell::default();
}

#[derive(Clone, Debug)]
pub struct Regex(Arc<Compiled>);

#[derive(Debug)]
struct Compiled {
    pattern: String,
    matcher: regex_lite::Regex,
    names: Vec<String>,
    size: usize,
    weight: usize,
    may_overrun: bool,
}

impl Regex {
    pub fn new(pattern: &str) -> Result<Self, RegexError> {
        CACHE.with_borrow_mut(|cache| {
            if let Some(known) = cache.get(pattern) {
                return Ok(known.clone());
            }
            let regex = Self::compile(pattern)?;
            if cache.len() >= CACHED {
                cache.clear();
            }
            cache.insert(pattern.to_owned(), regex.clone());
            Ok(regex)
        })
    }

    fn compile(pattern: &str) -> Result<Self, RegexError> {
        let (tree, names) = parse::parse(pattern)?;
        let matcher = regex_lite::RegexBuilder::new(&spell(&tree)).size_limit(COMPILED_BYTES).nest_limit(250).build();
        let matcher = matcher.ok().filter(|_| names.len() <= GROUPS);
        let matcher = matcher.ok_or_else(|| RegexError::TooLarge { pattern: pattern.to_owned() })?;
        let (size, weight, may_overrun) = (tree.size(), tree.weight(), tree.may_overrun(false, false));
        Ok(Self(Arc::new(Compiled { pattern: pattern.to_owned(), matcher, names, size, weight, may_overrun })))
    }

    pub fn as_str(&self) -> &str {
        &self.0.pattern
    }

    /// The number of capturing groups.
    pub fn groups(&self) -> usize {
        self.0.names.len()
    }

    /// The work of compiling the pattern.
    pub fn compiling_work(&self) -> usize {
        self.0.weight.saturating_mul(8)
    }

    /// The work of one search. At worst, the matcher tries each of its states at each character.
    pub fn work(&self, text: &str) -> usize {
        self.0.size.saturating_mul(STATE_BYTES).saturating_mul(text.len() + 1)
    }

    /// The extra work of finding every match, for a pattern whose searches may each read the rest of the text again.
    /// Counting stops once the work is past `most`.
    pub fn rereading_work(&self, text: &str, most: usize) -> usize {
        let (mut work, mut matches) = (0_usize, self.0.matcher.find_iter(text));
        while let Some(found) = (self.0.may_overrun && work <= most).then(|| matches.next()).flatten() {
            work = work.saturating_add(self.work(text.get(found.end()..).unwrap_or_default()).saturating_mul(6));
        }
        work
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.0.matcher.is_match(text)
    }

    pub fn find_all<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> {
        self.0.matcher.find_iter(text).map(|found| found.as_str())
    }

    /// The text of each match, followed by the text of each of its groups. A group that took no part gives "".
    pub fn captures_all<'t>(&self, text: &'t str) -> impl Iterator<Item = Vec<&'t str>> {
        self.0.matcher.captures_iter(text).map(|captures| self.texts(&captures))
    }

    /// In `template`, `$1` and `${name}` stand for groups, and `$$` for a dollar sign.
    pub fn replace_all(&self, text: &str, template: &str) -> Result<String, RegexError> {
        self.replace_with(text, usize::MAX, &mut |groups, output| self.expand(template, groups, output))
    }

    pub fn replace_all_literal(&self, text: &str, replacement: &str) -> Result<String, RegexError> {
        self.replace_with(text, usize::MAX, &mut |_, output| output.push_str(replacement))
    }

    /// Replaces each of the first `limit` matches by what `write` appends for its groups.
    pub fn replace_with(
        &self,
        text: &str,
        limit: usize,
        write: &mut dyn FnMut(&[&str], &mut String),
    ) -> Result<String, RegexError> {
        let mut output = String::new();
        let mut copied = 0;
        for captures in self.0.matcher.captures_iter(text).take(limit) {
            let Some(whole) = captures.get(0) else { continue };
            output.push_str(text.get(copied..whole.start()).unwrap_or_default());
            write(&self.texts(&captures), &mut output);
            copied = whole.end();
            if output.len() > GROWTH_BYTES {
                return Err(RegexError::ReplacementTooLong { pattern: self.0.pattern.clone() });
            }
        }
        Ok(output + text.get(copied..).unwrap_or_default())
    }

    fn texts<'t>(&self, captures: &regex_lite::Captures<'t>) -> Vec<&'t str> {
        (0..=self.groups()).map(|group| captures.get(group).map_or("", |found| found.as_str())).collect()
    }

    fn expand(&self, mut template: &str, groups: &[&str], output: &mut String) {
        while let Some((before, after)) = template.split_once('$').filter(|_| output.len() <= GROWTH_BYTES) {
            output.push_str(before);
            let (text, rest) = match reference(after) {
                Some((name, rest)) => (self.group(name, groups), rest),
                None => ("$", after.strip_prefix('$').unwrap_or(after)),
            };
            output.push_str(text);
            template = rest;
        }
        output.push_str(template);
    }

    fn group<'t>(&self, name: &str, groups: &[&'t str]) -> &'t str {
        let found = match name.parse::<usize>().ok().filter(|_| name == "0" || !name.starts_with('0')) {
            Some(number) => groups.get(number),
            None => {
                let mut named = self.0.names.iter().zip(groups.iter().skip(1));
                named.find(|(known, text)| *known == name && !text.is_empty()).map(|(_, text)| text)
            }
        };
        found.copied().unwrap_or_default()
    }
}

/// The name after a `$`, and what follows it. The name is as long as it can be, so `$1x` names the group `1x`.
fn reference(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('{').unwrap_or(text);
    let rest = inside.trim_start_matches(|c: char| c == '_' || c.is_alphanumeric());
    let name = inside.strip_suffix(rest).filter(|name| !name.is_empty())?;
    Some((name, if text.starts_with('{') { rest.strip_prefix('}')? } else { rest }))
}

/// The tree in regex-lite's syntax, with no flags and every character by its number.
fn spell(node: &Node) -> String {
    match node {
        Node::Class(class) => spell_class(class),
        Node::Look(look) => format!("(?:{look})"),
        Node::Capture(node) => format!("({})", spell(node)),
        Node::Repeat { node, min, max, greedy } => {
            let max = max.map(|max| max.to_string()).unwrap_or_default();
            format!("{}{{{min},{max}}}{}", spell(node), if *greedy { "" } else { "?" })
        }
        Node::Sequence(nodes) => nodes.iter().map(spell).collect(),
        Node::Choice(nodes) => format!("(?:{})", nodes.iter().map(spell).collect::<Vec<_>>().join("|")),
    }
}

fn spell_class(class: &Class) -> String {
    // Surrogates are in no text, and regex-lite refuses them.
    let or = |code: u32, nearest: u32| char::from_u32(code).map_or(nearest, u32::from);
    let ranges = class.0.iter().map(|&(low, high)| (or(low, 0xe000), or(high, 0xd7ff)));
    let ranges: String =
        ranges.filter(|(low, high)| low <= high).map(|(low, high)| format!("\\x{{{low:x}}}-\\x{{{high:x}}}")).collect();
    if ranges.is_empty() { "[^\\s\\S]".to_owned() } else { format!("[{ranges}]") }
}
