//! A random text that a pattern matches.

use fastrand::Rng;

use super::parse::{Node, parse};

/// How often `*` and `+` may repeat upstream.
const UNBOUNDED: u32 = 4096;
/// Parts of the pattern visited for one text.
const STEPS: usize = 1 << 20;

pub fn random(pattern: &str, rng: Rng) -> Result<String, String> {
    let mut generator = Generator { rng, text: String::new(), steps: STEPS };
    generator.write(&parse(pattern)?.0).ok_or_else(|| format!("`{pattern}` gives no text, or one that is too long"))?;
    Ok(generator.text)
}

struct Generator {
    rng: Rng,
    text: String,
    steps: usize,
}

impl Generator {
    /// Every draw is a `u32`, so that wasm and native builds give the same text.
    fn write(&mut self, node: &Node) -> Option<()> {
        self.steps = self.steps.checked_sub(1)?;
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
