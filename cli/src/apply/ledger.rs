//! Gathers the resources that have one cause, so that each cause is told once.

use std::{
    collections::BTreeMap,
    fmt,
    hash::{DefaultHasher, Hash, Hasher},
    sync::Mutex,
};

use mutalab_engine::report::{FindingCode, Severity};
use mutalab_kube::AdmissionRequest;
use serde::Serialize;
use serde_json::{Value, json};

use super::class::Class;
use crate::{files, sourced::FilePlace};

/// A cause whose resources differ in their details keeps an example of up to this many.
pub const MOST_VARIANTS: usize = 3;
/// The resources of a cause that are named. The others are counted.
pub const NAMED: usize = 5;

#[derive(Clone, PartialEq, Serialize)]
pub struct Place {
    pub file: String,
    pub line: u32,
}

impl Place {
    pub fn of(place: &FilePlace<'_>) -> Self {
        Self { file: place.name.to_owned(), line: place.span.line }
    }

    pub fn is_in_a_file(&self) -> bool {
        self.file != files::STDIN_NAME
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}", self.file, self.line)
    }
}

/// A resource, or for a message about an input only a place.
#[derive(Clone)]
pub struct Member {
    /// The resource's position in the run.
    pub ordinal: usize,
    /// As in "Deployment `shop/web`".
    pub title: String,
    pub place: Place,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Class(Class),
    Finding(Severity, FindingCode),
    /// A message about an input.
    Input(Severity),
}

impl Topic {
    /// The name for programs.
    pub fn id(self) -> String {
        match self {
            Self::Class(class) => class.id().to_owned(),
            Self::Finding(_, code) => json!(code).as_str().unwrap_or_default().to_owned(),
            Self::Input(_) => "input".to_owned(),
        }
    }

    fn rank(self) -> (u8, Option<Class>, Option<Severity>) {
        match self {
            Self::Input(Severity::Error) => (0, None, None),
            Self::Class(class) if class < Class::Mutated => (1, Some(class), None),
            Self::Finding(severity, _) => (2, None, Some(severity)),
            Self::Class(class) => (3, Some(class), None),
            Self::Input(_) => (4, None, None),
        }
    }
}

/// What tells one cause from another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub topic: Topic,
    /// A hash of the cause, without the names and values that vary with the resource.
    pub cause: u64,
}

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// One thing that there is to say of one resource.
pub struct Remark {
    pub key: Key,
    /// A hash of the values that the key leaves out.
    pub details: u64,
    pub fails: bool,
    /// This is left out where the ledger has an example already.
    pub example: Option<Example>,
}

/// A cause in words, as one of its resources shows it. For a terminal the texts are painted.
#[derive(Default)]
pub struct Example {
    pub message: String,
    /// The diff, or the trace.
    pub body: String,
    /// The policies whose edit may be the cause.
    pub edited: Vec<String>,
    /// The line of a policy to look at.
    pub origin: Option<Place>,
    pub sample: Option<Box<Sample>>,
}

/// What a link needs to show a resource again.
pub struct Sample {
    pub resource: Value,
    pub request: AdmissionRequest,
}

#[derive(Default)]
pub struct Members {
    pub count: usize,
    pub first: Vec<Member>,
}

impl Members {
    fn add(&mut self, member: &Member, most: usize) {
        self.count += 1;
        self.first.extend((self.first.len() < most).then(|| member.clone()));
    }
}

pub struct Variant {
    details: u64,
    pub example: Example,
    pub members: Members,
}

pub struct Cause {
    pub topic: Topic,
    pub fails: bool,
    pub members: Members,
    pub variants: Vec<Variant>,
}

impl Cause {
    /// Whether each resource is like one of the examples.
    pub fn is_covered(&self) -> bool {
        self.variants.iter().map(|variant| variant.members.count).sum::<usize>() == self.members.count
    }

    pub fn is_uniform(&self) -> bool {
        self.variants.len() == 1 && self.is_covered()
    }

    fn has_room_for(&self, details: u64) -> bool {
        self.variants.len() < MOST_VARIANTS && self.variants.iter().all(|variant| variant.details != details)
    }
}

pub struct Ledger {
    places: BTreeMap<Key, usize>,
    causes: Vec<Cause>,
    /// For each cause, the ordinal and the details of the first resource of each variant that is known so far.
    claims: Mutex<BTreeMap<Key, Vec<(usize, u64)>>>,
    /// How many resources of each cause are kept.
    kept: usize,
}

impl Ledger {
    pub fn keeping(kept: usize) -> Self {
        Self { places: BTreeMap::new(), causes: Vec::new(), claims: Mutex::default(), kept }
    }

    pub fn count(&self) -> usize {
        self.causes.len()
    }

    /// Whether a resource may turn out to be an example, and so has to be put into words. Threads ask in any order, so
    /// only an earlier resource can spare it that.
    pub fn wants_example(&self, key: Key, details: u64, ordinal: usize) -> bool {
        let Ok(mut claims) = self.claims.lock() else { return true };
        let claims = claims.entry(key).or_default();
        let earlier = claims.partition_point(|(other, _)| *other < ordinal);
        if earlier >= MOST_VARIANTS || claims.iter().take(earlier).any(|(_, other)| *other == details) {
            return false;
        }
        claims.retain(|(_, other)| *other != details);
        claims.insert(earlier, (ordinal, details));
        claims.truncate(MOST_VARIANTS);
        true
    }

    pub fn add(&mut self, member: &Member, Remark { key, details, fails, example }: Remark) {
        let place = *self.places.entry(key).or_insert_with(|| {
            self.causes.push(Cause { topic: key.topic, fails, members: Members::default(), variants: Vec::new() });
            self.causes.len() - 1
        });
        let Some(cause) = self.causes.get_mut(place) else { return };
        cause.fails |= fails;
        cause.members.add(member, self.kept);
        if let Some(example) = example.filter(|_| cause.has_room_for(details)) {
            cause.variants.push(Variant { details, example, members: Members::default() });
        }
        if let Some(variant) = cause.variants.iter_mut().find(|variant| variant.details == details) {
            variant.members.add(member, NAMED);
        }
    }

    /// Empties the ledger, and gives its causes in the order in which they came up.
    pub fn take(&mut self) -> Vec<Cause> {
        (self.places, self.claims) = Default::default();
        std::mem::take(&mut self.causes)
    }

    /// Like [`Self::take`], with the causes that fail the run first, and then the gravest.
    pub fn take_ranked(&mut self) -> Vec<Cause> {
        let mut causes = self.take();
        causes.sort_by_key(|cause| (!cause.fails, cause.topic.rank()));
        causes
    }
}
