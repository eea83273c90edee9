//! Follows `internal_generator.go` of the zach-klippenstein/goregen that Kyverno 1.19.0 pins.
//!
//! A random text that a pattern matches.

use fastrand::Rng;
use mutalab_model::fuel::Fuel;

use super::{RegexError, parse::parse, tree::Node};

/// The most times that goregen repeats what stands before `*` or `+`.
const UNBOUNDED: u32 = 4096;
/// The work of visiting one part of the pattern.
const PART_BYTES: usize = 32;

pub fn random(pattern: &str, rng: Rng, fuel: &Fuel) -> Result<String, RegexError> {
    let (tree, mut generator) = (parse(pattern)?.0, Generator { rng, text: String::new(), fuel });
    fuel.affords(tree.weight());
    match generator.write(&tree) {
        Some(()) => Ok(generator.text),
        None if fuel.is_spent() => Err(RegexError::RandomTextTooLong { pattern: pattern.to_owned() }),
        None => Err(RegexError::NoRandomText { pattern: pattern.to_owned() }),
    }
}

/// A short text that a pattern matches, of lower-case letters and digits where the pattern allows them.
pub fn plain_match(pattern: &str, rng: &mut Rng) -> Option<String> {
    /// A pattern that needs more steps than this gives a text that is too long to be of use.
    const MOST_STEPS: usize = 4096;
    let (tree, mut text) = (parse(pattern).ok()?.0, String::new());
    let mut pending = vec![&tree];
    for _ in 0..MOST_STEPS {
        let Some(node) = pending.pop() else { return Some(text) };
        match node {
            Node::Class(class) => {
                let has = |c: &char| class.0.iter().any(|(low, high)| (*low..=*high).contains(&u32::from(*c)));
                let plain = ('a'..='z').chain('1'..='9').chain('!'..='~').find(has);
                text.push(plain.or_else(|| char::from_u32(class.0.first()?.0))?);
            }
            Node::Look(_) => {}
            Node::Capture(node) => pending.push(node),
            Node::Repeat { node, min, max, .. } => {
                let count = rng.u32(*min..=max.unwrap_or(u32::MAX).min(min.saturating_add(2)));
                pending.extend(std::iter::repeat_n(&**node, count as usize));
            }
            Node::Sequence(nodes) => pending.extend(nodes.iter().rev()),
            Node::Choice(nodes) => pending.extend(nodes.get(rng.u32(..nodes.len().max(1) as u32) as usize)),
        }
    }
    None
}

struct Generator<'a> {
    rng: Rng,
    text: String,
    fuel: &'a Fuel,
}

impl Generator<'_> {
    /// Every draw is a `u32`, so that wasm and native builds give the same text.
    fn write(&mut self, node: &Node) -> Option<()> {
        let ranges = if let Node::Class(class) = node { class.0.len() } else { 0 };
        self.fuel.spend(PART_BYTES + 2 * ranges).ok()?;
        match node {
            Node::Class(class) => {
                let size: u32 = class.0.iter().map(|(low, high)| high - low + 1).sum();
                let mut index = self.rng.u32(..=size.checked_sub(1)?);
                let (low, _) = class
                    .0
                    .iter()
                    .find(|(low, high)| index.checked_sub(high - low + 1).map(|further| index = further).is_none())?;
                self.text.push(char::from_u32(low + index).unwrap_or(char::REPLACEMENT_CHARACTER));
                Some(())
            }
            Node::Look(_) => Some(()),
            Node::Capture(node) => self.write(node),
            Node::Repeat { node, min, max, .. } => {
                (0..self.rng.u32(*min..=max.unwrap_or(UNBOUNDED))).try_for_each(|_| self.write(node))
            }
            Node::Sequence(nodes) => nodes.iter().try_for_each(|node| self.write(node)),
            Node::Choice(nodes) => {
                let chosen = nodes.get(self.rng.u32(..nodes.len() as u32) as usize)?;
                self.write(chosen)
            }
        }
    }
}
