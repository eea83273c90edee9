//! What the policies say about the inputs that matter to them: the places that they read and write, the values that
//! they mention there, the kinds that they match, and the parts whose coverage is reported.
//!
//! A clue only steers the search. A wrong one costs time, and never makes a result wrong.

mod cel;
mod cel_policy;
mod classic;
mod gatekeeper;
mod guess;
mod jmespath;
mod matching;

use indexmap::{IndexMap, IndexSet};
use mutalab_kube::{Cluster, KindInfo, Manifest};
use mutalab_model::{
    exploration::{Coverage, CoverageKind},
    json,
    report::Input,
    span::Span,
};
use mutalab_yaml::Document;
use serde_json::Value;

/// This key stands for any key of a map.
pub const ANY_KEY: &str = "*";
const MOST_PLACES: usize = 5000;
const LONGEST_PLACE: usize = 24;
const MOST_LITERALS: usize = 256;
const LARGEST_LITERAL: usize = 16 << 10;
/// Policies can write endless variants of a value, so a place learns values only while it has fewer than this.
const MOST_LEARNT: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Root {
    /// The object, or the old object.
    Resource,
    /// The request's Namespace.
    Namespace,
    /// Another object of the cluster, or the answer to a call.
    Fetched,
    /// A registry's data for an image.
    Image,
    Request,
}

/// A path of keys. It passes through a list without a step of its own.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub root: Root,
    pub keys: Vec<String>,
}

impl Place {
    pub fn new(root: Root, keys: &[&str]) -> Self {
        Self { root, keys: keys.iter().map(|&key| key.to_owned()).collect() }
    }

    pub fn child(&self, key: &str) -> Self {
        Self { root: self.root, keys: self.keys.iter().cloned().chain([key.to_owned()]).collect() }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Clue {
    pub literals: Vec<Value>,
    /// The places whose values are compared with this one's.
    pub twins: Vec<Place>,
    /// How the policies use the place, which tells its type where no schema does.
    pub is_list: bool,
    pub is_map: bool,
}

/// An object that a policy looks for in the cluster.
#[derive(Clone, Debug, PartialEq)]
pub struct Neighbour {
    pub kind: KindInfo,
    pub name: Option<String>,
    pub namespace: Option<String>,
}

#[derive(Default)]
pub struct Clues {
    pub places: IndexMap<Place, Clue>,
    /// Each kind that is matched, with its subresource.
    pub kinds: Vec<(KindInfo, String)>,
    pub neighbours: Vec<Neighbour>,
    /// Every text that is mentioned at some place.
    pub words: IndexSet<String>,
    pub has_targets: bool,
    pub reads_old_object: bool,
    pub parts: Vec<Coverage>,
}

/// The reading of one set of policies.
struct Reader<'a> {
    clues: &'a mut Clues,
    cluster: &'a Cluster,
    input: Input,
}

impl Clues {
    pub fn read(&mut self, documents: &[Document], input: Input, cluster: &Cluster) {
        self.reads_old_object |= documents.iter().any(|document| document.value.to_string().contains("oldObject"));
        let mut reader = Reader { clues: self, cluster, input };
        for document in documents.iter().map(Document::root) {
            match document.value.group() {
                "kyverno.io" => reader.classic(document),
                "policies.kyverno.io" | "admissionregistration.k8s.io" => reader.cel_policy(document),
                "mutations.gatekeeper.sh" => reader.mutator(document),
                _ => {}
            }
        }
    }

    /// Notes a place, and all that lead to it. `None` past a limit.
    pub fn note(&mut self, place: &Place) -> Option<&mut Clue> {
        if !self.places.contains_key(place) {
            if self.places.len() >= MOST_PLACES || place.keys.len() > LONGEST_PLACE {
                return None;
            }
            if let Some((_, above)) = place.keys.split_last() {
                self.note(&Place { root: place.root, keys: above.to_vec() })?.is_map = true;
            }
            self.places.insert(place.clone(), Clue::default());
        }
        self.places.get_mut(place)
    }

    pub fn mention(&mut self, place: &Place, literal: &Value) {
        self.mention_up_to(MOST_LITERALS, place, literal);
    }

    /// Notes a value that a policy has written, which reaches keys and values that only a run can tell.
    pub fn learn(&mut self, place: &Place, written: &Value) {
        let siblings = |of: &Place| of.keys.split_last().map(|(_, above)| above.to_vec());
        let is_sibling = |other: &&Place| other.keys.len() == place.keys.len() && siblings(other) == siblings(place);
        if self.places.contains_key(place) || self.places.keys().filter(is_sibling).count() < 4 * MOST_LEARNT {
            self.mention_up_to(MOST_LEARNT, place, written);
        }
    }

    fn mention_up_to(&mut self, most: usize, place: &Place, literal: &Value) {
        let Some(clue) = self.note(place) else { return };
        if let Value::Array(items) = literal {
            return items.iter().for_each(|item| self.mention_up_to(most, place, item));
        }
        let has_room = clue.literals.len() < most && json::weight(literal) < LARGEST_LITERAL;
        if has_room && !literal.is_null() && !clue.literals.contains(literal) {
            clue.literals.push(literal.clone());
            self.words.extend(literal.as_str().map(str::to_owned));
        }
        for (key, value) in literal.as_object().into_iter().flatten() {
            self.mention_up_to(most, &place.child(key), value);
        }
    }

    /// The place that a JSON Pointer into the resource names. The lists on the way are noted.
    pub fn place_of(&mut self, pointer: &str) -> Place {
        let mut place = Place::new(Root::Resource, &[]);
        for key in json::pointer_keys(pointer) {
            if key == "-" || key.parse::<usize>().is_ok() {
                self.mark_list(&place);
            } else {
                place = place.child(&key);
            }
        }
        place
    }

    fn pointed_at(&mut self, pointer: &str) -> Place {
        let place = self.place_of(pointer);
        self.note(&place);
        place
    }

    fn mark_list(&mut self, place: &Place) {
        self.note(place).into_iter().for_each(|clue| clue.is_list = true);
    }

    pub fn add_neighbour(&mut self, neighbour: Neighbour) {
        if !self.neighbours.contains(&neighbour) && self.neighbours.len() < MOST_LITERALS {
            self.neighbours.push(neighbour);
        }
    }
}

impl Reader<'_> {
    fn part(&mut self, kind: CoverageKind, name: &str, span: Span) {
        const LONGEST_NAME: usize = 100;
        let mut name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        if name.len() > LONGEST_NAME {
            name.truncate(name.floor_char_boundary(LONGEST_NAME));
            name.push('…');
        }
        self.clues.parts.push(Coverage { input: self.input, kind, name, span, taken: false, not_taken: false });
    }
}
