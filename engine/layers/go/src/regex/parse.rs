//! Follows `regexp/syntax/parse.go` of Go 1.26.
//!
//! Go's regular expression syntax, read into a tree.

use super::{PatternProblem, RegexError, class::Class, tree::Node};

/// How deeply groups may nest.
const NESTING: usize = 50;
/// Go's own limit on a counted repetition. The counts of nested repetitions are multiplied.
const REPEATS: u32 = 1000;
/// The most ranges in all the classes of one pattern. `\pL` alone has about 660.
const RANGES: usize = 100_000;

/// Returns the tree and the name of each capturing group, which is "" for an unnamed group.
pub fn parse(pattern: &str) -> Result<(Node, Vec<String>), RegexError> {
    let mut parser = Parser { rest: pattern, flags: Flags::default(), names: Vec::new(), ranges: 0 };
    let tree = parser.choice(0);
    let offset = pattern.len() - parser.rest.len();
    let invalid = |problem| RegexError::Syntax { pattern: pattern.to_owned(), offset, problem };
    match tree {
        Ok(_) if parser.eat(")") => Err(invalid(PatternProblem::UnopenedGroup)),
        Ok(tree) => Ok((tree, parser.names)),
        Err(Stop::Invalid(problem)) => Err(invalid(problem)),
        Err(Stop::TooLarge) => Err(RegexError::TooLarge { pattern: pattern.to_owned() }),
    }
}

/// Why the parser stopped before the end of the pattern.
enum Stop {
    Invalid(PatternProblem),
    TooLarge,
}

impl From<PatternProblem> for Stop {
    fn from(problem: PatternProblem) -> Self {
        Self::Invalid(problem)
    }
}

type Parsed<T> = Result<T, Stop>;

#[derive(Clone, Copy, Default)]
struct Flags {
    fold: bool,
    multiline: bool,
    dot_all: bool,
    lazy: bool,
}

struct Parser<'p> {
    rest: &'p str,
    flags: Flags,
    names: Vec<String>,
    ranges: usize,
}

impl<'p> Parser<'p> {
    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn next(&mut self) -> Option<char> {
        let mut chars = self.rest.chars();
        chars.next().inspect(|_| self.rest = chars.as_str())
    }

    fn until(&mut self, end: &str) -> Option<&'p str> {
        let (before, after) = self.rest.split_once(end)?;
        self.rest = after;
        Some(before)
    }

    fn choice(&mut self, depth: usize) -> Parsed<Node> {
        if depth > NESTING {
            return Err(Stop::TooLarge);
        }
        let mut choices = vec![self.sequence(depth)?];
        while self.eat("|") {
            choices.push(self.sequence(depth)?);
        }
        Ok(Node::Choice(choices))
    }

    fn sequence(&mut self, depth: usize) -> Parsed<Node> {
        let mut nodes = Vec::new();
        while !self.rest.is_empty() && !self.rest.starts_with(['|', ')']) {
            if let Some((min, max)) = self.repetition() {
                let node = Box::new(nodes.pop().ok_or(PatternProblem::NothingToRepeat)?);
                if matches!(*node, Node::Repeat { .. }) {
                    return Err(PatternProblem::RepeatedRepetition.into());
                }
                let repeat = Node::Repeat { node, min, max, greedy: self.eat("?") == self.flags.lazy };
                if max.is_some_and(|max| max < min) || repeat.repeats() > REPEATS {
                    return Err(PatternProblem::RepeatCount.into());
                }
                nodes.push(repeat);
            } else if self.eat("\\Q") {
                for literal in self.until("\\E").unwrap_or_else(|| std::mem::take(&mut self.rest)).chars() {
                    nodes.push(self.literal(literal.into())?);
                }
            } else if self.eat("(") {
                nodes.extend(self.group(depth)?);
            } else {
                nodes.push(self.atom()?);
            }
        }
        Ok(Node::Sequence(nodes))
    }

    /// A brace that does not hold counts is an ordinary character.
    fn repetition(&mut self) -> Option<(u32, Option<u32>)> {
        for (sign, bounds) in [("*", (0, None)), ("+", (1, None)), ("?", (0, Some(1)))] {
            if self.eat(sign) {
                return Some(bounds);
            }
        }
        let inside = self.rest.strip_prefix('{')?;
        let after = inside.trim_start_matches(|c: char| c == ',' || c.is_ascii_digit());
        let counts = inside.strip_suffix(after)?;
        let count = |digits: &str| {
            let plain = !digits.is_empty() && !digits.contains(',') && (digits == "0" || !digits.starts_with('0'));
            plain.then(|| digits.parse().unwrap_or(u32::MAX))
        };
        let bounds = match counts.split_once(',').unwrap_or((counts, counts)) {
            (min, "") => (count(min)?, None),
            (min, max) => (count(min)?, Some(count(max)?)),
        };
        self.rest = after.strip_prefix('}')?;
        Some(bounds)
    }

    /// Reads a group after its `(`. A group such as `(?i)` gives `None`, because it only sets flags for the rest of the
    /// enclosing group.
    fn group(&mut self, depth: usize) -> Parsed<Option<Node>> {
        let outer = self.flags;
        let named =
            !self.rest.starts_with("?<=") && !self.rest.starts_with("?<!") && (self.eat("?P<") || self.eat("?<"));
        let captures = named || !self.eat("?");
        if named {
            let is_word =
                |name: &&str| !name.is_empty() && name.bytes().all(|c| c == b'_' || c.is_ascii_alphanumeric());
            let name = self.until(">").filter(is_word).ok_or(PatternProblem::GroupName)?;
            self.names.push(name.to_owned());
        } else if captures {
            self.names.push(String::new());
        } else if self.set_flags()? == ')' {
            return Ok(None);
        }
        let inner = self.choice(depth + 1)?;
        self.flags = outer;
        if !self.eat(")") {
            return Err(PatternProblem::UnclosedGroup.into());
        }
        Ok(Some(if captures { Node::Capture(Box::new(inner)) } else { inner }))
    }

    /// Returns the `:` or `)` that ends the flags.
    fn set_flags(&mut self) -> Parsed<char> {
        let mut on = true;
        loop {
            match self.next() {
                Some('i') => self.flags.fold = on,
                Some('m') => self.flags.multiline = on,
                Some('s') => self.flags.dot_all = on,
                Some('U') => self.flags.lazy = on,
                Some('-') if on && !self.rest.starts_with([':', ')']) => on = false,
                Some(end @ (':' | ')')) => return Ok(end),
                _ => return Err(PatternProblem::UnknownGroup.into()),
            }
        }
    }

    fn atom(&mut self) -> Parsed<Node> {
        let (start, end) = if self.flags.multiline { ("(?m:^)", "(?m:$)") } else { ("^", "$") };
        for (sign, look) in [("^", start), ("$", end), ("\\A", "^"), ("\\z", "$"), ("\\b", "\\b"), ("\\B", "\\B")] {
            if self.eat(sign) {
                return Ok(Node::Look(look));
            }
        }
        if self.eat(".") {
            Ok(Node::Class(Class::any(self.flags.dot_all)))
        } else if self.eat("[") {
            self.bracketed().map(Node::Class)
        } else if let Some(class) = self.escaped_class()? {
            Ok(Node::Class(class))
        } else {
            self.character().and_then(|literal| self.literal(literal))
        }
    }

    fn literal(&mut self, code: u32) -> Parsed<Node> {
        self.finish(Class(vec![(code, code)]), false).map(Node::Class)
    }

    fn finish(&mut self, class: Class, negated: bool) -> Parsed<Class> {
        let size = class.0.len();
        let class = if self.flags.fold { class.folded() } else { class.tidied() };
        self.ranges += size.max(class.0.len());
        if self.ranges > RANGES {
            return Err(Stop::TooLarge);
        }
        Ok(if negated { class.negated() } else { class })
    }

    fn bracketed(&mut self) -> Parsed<Class> {
        let negated = self.eat("^");
        let mut ranges = Vec::new();
        loop {
            if self.rest.starts_with("[:") && self.rest.get(2..).is_some_and(|rest| rest.contains(":]")) {
                let negated = self.eat("[:") && self.eat("^");
                let class = self.until(":]").and_then(Class::posix).ok_or(PatternProblem::UnknownPosixClass)?;
                ranges.extend(self.finish(class, negated)?.0);
            } else if let Some(class) = self.escaped_class()? {
                ranges.extend(class.0);
            } else {
                let low = self.character()?;
                let high = if !self.rest.starts_with("-]") && self.eat("-") { self.character()? } else { low };
                if high < low {
                    return Err(PatternProblem::BackwardRange.into());
                }
                ranges.push((low, high));
            }
            if self.eat("]") {
                return self.finish(Class(ranges), negated);
            }
        }
    }

    fn escaped_class(&mut self) -> Parsed<Option<Class>> {
        let mut chars = self.rest.chars();
        let (Some('\\'), Some(letter)) = (chars.next(), chars.next()) else { return Ok(None) };
        let mut negated = letter.is_ascii_uppercase();
        let class = match letter.to_ascii_lowercase() {
            'p' => {
                self.rest = chars.as_str();
                let name = if self.eat("{") {
                    negated ^= self.eat("^");
                    self.until("}").map(str::to_owned)
                } else {
                    self.next().map(String::from)
                };
                name.and_then(|name| Class::unicode(&name)).ok_or(PatternProblem::UnknownUnicodeClass)?
            }
            letter => {
                let Some(class) = Class::perl(letter) else { return Ok(None) };
                self.rest = chars.as_str();
                class
            }
        };
        self.finish(class, negated).map(Some)
    }

    fn character(&mut self) -> Parsed<u32> {
        match self.next().ok_or(PatternProblem::UnclosedClass)? {
            '\\' => Ok(self.escape().ok_or(PatternProblem::Escape)?),
            literal => Ok(literal.into()),
        }
    }

    fn escape(&mut self) -> Option<u32> {
        let octal = self.rest.bytes().take(3).take_while(|digit| matches!(digit, b'0'..=b'7')).count();
        if octal > 1 || self.rest.starts_with('0') {
            return self.digits(octal, 8);
        }
        Some(match self.next()? {
            'x' if self.eat("{") => self.digits(self.rest.find('}')?, 16).filter(|_| self.eat("}"))?,
            'x' => self.digits(2, 16)?,
            'a' => 7,
            't' => 9,
            'n' => 10,
            'v' => 11,
            'f' => 12,
            'r' => 13,
            sign if sign.is_ascii() && !sign.is_ascii_alphanumeric() => sign.into(),
            _ => return None,
        })
    }

    fn digits(&mut self, count: usize, radix: u32) -> Option<u32> {
        let (digits, rest) = self.rest.split_at_checked(count)?;
        self.rest = rest;
        u32::from_str_radix(digits, radix).ok().filter(|code| *code <= char::MAX.into() && !digits.starts_with('+'))
    }
}
