//! A parsed pattern, and estimates of what running it costs.

use super::class::Class;

#[derive(Debug)]
pub enum Node {
    Class(Class),
    /// A test of the position, in regex-lite's syntax.
    Look(&'static str),
    Capture(Box<Node>),
    Repeat {
        node: Box<Node>,
        min: u32,
        max: Option<u32>,
        greedy: bool,
    },
    Sequence(Vec<Node>),
    Choice(Vec<Node>),
}

impl Node {
    /// Roughly how many states the compiled pattern has.
    pub fn size(&self) -> usize {
        self.total(|_| 1)
    }

    /// Roughly how many bytes the compiled pattern takes.
    pub fn weight(&self) -> usize {
        self.total(|ranges| 32 + 8 * ranges)
    }

    /// The sum of `leaf` over all leaves, with repetitions written out. `leaf` is given the number of a leaf's ranges.
    fn total(&self, leaf: fn(usize) -> usize) -> usize {
        match self {
            Self::Class(class) => leaf(class.0.len()),
            Self::Look(_) | Self::Repeat { max: Some(0), .. } => leaf(0),
            Self::Capture(node) => node.total(leaf),
            Self::Repeat { node, min, max, .. } => node.total(leaf).saturating_mul(max.unwrap_or(*min).max(1) as usize),
            Self::Sequence(nodes) | Self::Choice(nodes) => {
                nodes.iter().map(|node| node.total(leaf)).fold(0, usize::saturating_add)
            }
        }
    }

    /// Whether a search may read far past the match that it settles for, as `a*b|a` does. This happens when an optional
    /// part of the pattern holds an open-ended loop with something after the loop.
    pub fn may_overrun(&self, is_optional: bool, is_followed: bool) -> bool {
        match self {
            Self::Class(_) | Self::Look(_) => false,
            Self::Capture(node) => node.may_overrun(is_optional, is_followed),
            Self::Repeat { node, min, max, .. } => {
                (max.is_none() && is_optional && is_followed)
                    || node.may_overrun(is_optional || *max != Some(*min), is_followed || *min > 1)
            }
            Self::Sequence(nodes) => {
                (1..).zip(nodes).any(|(place, node)| node.may_overrun(is_optional, is_followed || place < nodes.len()))
            }
            Self::Choice(nodes) => {
                nodes.iter().any(|node| node.may_overrun(is_optional || nodes.len() > 1, is_followed))
            }
        }
    }

    pub fn repeats(&self) -> u32 {
        match self {
            Self::Class(_) | Self::Look(_) => 1,
            Self::Capture(node) => node.repeats(),
            Self::Repeat { max: Some(0), .. } => 1,
            Self::Repeat { node, min, max, .. } => max.unwrap_or(*min).max(1).saturating_mul(node.repeats()),
            Self::Sequence(nodes) | Self::Choice(nodes) => nodes.iter().map(Self::repeats).max().unwrap_or(1),
        }
    }
}
