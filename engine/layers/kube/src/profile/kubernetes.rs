//! The version of Kubernetes, and all that differs from one version to another.
//!
//! Every difference is asked for here, and each question notes the releases that would answer it otherwise. So a run
//! that has noted none gives the same result on every release, and need not be repeated to find that out.

use std::{cell::Cell, fmt, ops::Range, str::FromStr};

use thiserror::Error;

use super::Feature;

const OLDEST: u8 = 34;
const NEWEST: u8 = 37;
/// Stands for the newest patch of a release.
const LAST_PATCH: u8 = u8::MAX;

/// A version of Kubernetes. The default is the newest that Mutalab knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kubernetes {
    minor: u8,
    patch: u8,
}

#[derive(Debug, Error)]
#[error("Mutalab knows Kubernetes {known}, and not `{0}`", known = Releases::ALL)]
pub struct UnknownVersion(String);

/// A set of releases, each at its newest patch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Releases(u8);

thread_local! {
    /// The releases that would have answered some question of this thread otherwise.
    static DISSENT: Cell<Releases> = const { Cell::new(Releases(0)) };
}

impl Default for Kubernetes {
    fn default() -> Self {
        Self::NEWEST
    }
}

impl Kubernetes {
    pub const NEWEST: Self = Self { minor: NEWEST, patch: LAST_PATCH };

    /// Whether a stock cluster has the feature. Ask only once the input is known to touch the feature, since each
    /// answer that another release would not share costs a run on that release.
    pub fn has(self, feature: Feature) -> bool {
        self.answer(&|version| version.has_unnoted(feature))
    }

    /// As [`Self::has`], for a question that only words a message.
    pub fn has_unnoted(self, feature: Feature) -> bool {
        feature.spans().iter().any(|span| span.contains(&(self.minor, self.patch)))
    }

    /// Whether this is 1.`minor` or later. It serves data that upstream itself keeps by release, such as a schema.
    pub fn is_from(self, minor: u8) -> bool {
        self.is_within(&(minor..u8::MAX))
    }

    pub(crate) fn is_within(self, minors: &Range<u8>) -> bool {
        self.answer(&|version| minors.contains(&version.minor))
    }

    /// As [`Self::is_within`], for a question whose answer changes no result.
    pub(crate) fn is_within_unnoted(self, minors: &Range<u8>) -> bool {
        minors.contains(&self.minor)
    }

    /// Runs `work` for this minor version. It serves code that is written by minor versions, such as Pod Security.
    pub fn by_minor<T: PartialEq>(self, work: &dyn Fn(u8) -> T) -> T {
        let own = work(self.minor);
        self.answer(&|version| version.minor == self.minor || work(version.minor) == own);
        own
    }

    /// The release that this version is a patch of.
    pub fn release(self) -> Self {
        Self { patch: LAST_PATCH, ..self }
    }

    fn answer(self, question: &dyn Fn(Self) -> bool) -> bool {
        let own = question(self);
        DISSENT.set(DISSENT.get().union(Releases::ALL.filter(&|other| question(other) != own)));
        own
    }
}

/// Reads a version as `kubectl version` or a provider writes it, such as `v1.36.2-eks-1`. A version without a patch
/// stands for its newest, and the empty text for the newest of all.
impl FromStr for Kubernetes {
    type Err = UnknownVersion;

    fn from_str(text: &str) -> Result<Self, UnknownVersion> {
        let numbers = text.trim().trim_start_matches(['v', 'V']).split(['-', '+', '_']).next().unwrap_or_default();
        let read = || {
            let rest = numbers.strip_prefix("1.")?;
            let (minor, patch) = rest.split_once('.').unwrap_or((rest, "x"));
            let minor = minor.parse().ok().filter(|minor| (OLDEST..=NEWEST).contains(minor))?;
            Some(Self { minor, patch: if matches!(patch, "x" | "*") { LAST_PATCH } else { patch.parse().ok()? } })
        };
        if text.trim().is_empty() { Ok(Self::NEWEST) } else { read().ok_or_else(|| UnknownVersion(text.to_owned())) }
    }
}

impl fmt::Display for Kubernetes {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "1.{}", self.minor)?;
        if self.patch == LAST_PATCH { Ok(()) } else { write!(out, ".{}", self.patch) }
    }
}

impl Releases {
    pub const COUNT: usize = (NEWEST - OLDEST + 1) as usize;
    pub const ALL: Self = Self(u8::MAX >> (8 - Self::COUNT));

    /// Runs `work`, and gives the releases on which it might go otherwise.
    pub fn dissenting<T>(work: impl FnOnce() -> T) -> (T, Self) {
        let earlier = DISSENT.take();
        let result = work();
        (result, DISSENT.replace(earlier))
    }

    /// The releases, oldest first.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Kubernetes> {
        let minors = (OLDEST..NEWEST + 1).filter(move |minor| self.0 & 1 << (minor - OLDEST) != 0);
        minors.map(|minor| Kubernetes { minor, patch: LAST_PATCH })
    }

    fn filter(self, keeps: &dyn Fn(Kubernetes) -> bool) -> Self {
        Self(self.iter().filter(|release| keeps(*release)).fold(0, |bits, it| bits | 1 << (it.minor - OLDEST)))
    }

    pub fn contains(self, release: Kubernetes) -> bool {
        self.iter().any(|own| own == release)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Writes a list such as `1.34, 1.35 and 1.37`.
impl fmt::Display for Releases {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().zip(1..).try_for_each(|(release, place)| match place {
            1 => write!(out, "{release}"),
            _ if place == self.0.count_ones() => write!(out, " and {release}"),
            _ => write!(out, ", {release}"),
        })
    }
}
