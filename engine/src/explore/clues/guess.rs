//! What an expression may come to, as far as reading it tells. CEL and JMESPath share this.

use mutalab_go::regex;
use serde_json::Value;

use super::{ANY_KEY, Clues, MOST_LITERALS, Place, Root};

const MOST_PLACES: usize = 12;
/// How many texts are drawn from a regular expression.
const MATCHES: usize = 6;

#[derive(Clone, Debug, Default)]
pub struct Guess {
    /// The places whose value this may be.
    pub places: Vec<Place>,
    /// The places from which the value is computed.
    pub sources: Vec<Place>,
    pub literals: Vec<Value>,
    /// How many lists and maps the expression itself has built around those values.
    pub wraps: usize,
}

fn add<T: PartialEq>(list: &mut Vec<T>, more: Vec<T>, most: usize) {
    for item in more {
        if list.len() < most && !list.contains(&item) {
            list.push(item);
        }
    }
}

impl Guess {
    pub fn at(root: Root, keys: &[&str]) -> Self {
        Self::of_place(Place::new(root, keys))
    }

    pub fn of_place(place: Place) -> Self {
        Self { places: vec![place], ..Self::default() }
    }

    pub fn literal(value: impl Into<Value>) -> Self {
        Self { literals: vec![value.into()], ..Self::default() }
    }

    pub fn or(mut self, other: Self) -> Self {
        self.wraps = match (self.places.is_empty(), other.places.is_empty()) {
            (true, false) => other.wraps,
            (false, true) => self.wraps,
            _ => self.wraps.max(other.wraps),
        };
        add(&mut self.places, other.places, MOST_PLACES);
        add(&mut self.sources, other.sources, MOST_PLACES);
        add(&mut self.literals, other.literals, MOST_LITERALS);
        self
    }

    pub fn any_of(guesses: impl IntoIterator<Item = Self>) -> Self {
        guesses.into_iter().fold(Self::default(), Self::or)
    }

    pub fn wrapped(self) -> Self {
        Self { wraps: self.wraps + 1, ..self }
    }

    /// A value that is computed from this one.
    pub fn derived(mut self) -> Self {
        add(&mut self.sources, std::mem::take(&mut self.places), MOST_PLACES);
        Self { wraps: 0, ..self }
    }

    /// Texts that match this one, taken as a regular expression.
    pub fn as_pattern(&self) -> Self {
        let mut rng = fastrand::Rng::with_seed(0);
        let draws = self.texts().flat_map(|pattern| [pattern; MATCHES]);
        Self::any_of(draws.filter_map(|pattern| regex::plain_match(pattern, &mut rng)).map(Self::literal))
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.literals.iter().filter_map(Value::as_str)
    }

    pub fn is_constant(&self) -> bool {
        self.origins().next().is_none()
    }

    /// The text that this is, if it can be no other.
    pub fn only_text(&self) -> Option<String> {
        self.texts().next().filter(|_| self.is_constant() && self.literals.len() == 1).map(str::to_owned)
    }

    /// The text that this comes to for the plainest input, if that can be told.
    pub fn likely_text(&self) -> Option<&str> {
        let is_namespace = self.places.contains(&Place::new(Root::Resource, &["metadata", "namespace"]));
        is_namespace.then_some("default").or(self.texts().next())
    }

    fn origins(&self) -> impl Iterator<Item = &Place> {
        self.places.iter().chain(&self.sources)
    }
}

/// The place under a key. Some fields of a request are other names for the resource's.
fn below(place: &Place, key: &str) -> Place {
    match (place.root, place.keys.is_empty(), key) {
        (Root::Request, true, "object" | "oldObject") => Place::new(Root::Resource, &[]),
        (Root::Request, true, "name" | "namespace") => Place::new(Root::Resource, &["metadata", key]),
        _ => place.child(key),
    }
}

impl Clues {
    pub(super) fn field(&mut self, of: &Guess, key: &str) -> Guess {
        if of.wraps > 0 {
            return Guess { wraps: of.wraps - 1, ..of.clone() };
        }
        let places: Vec<Place> = of.places.iter().map(|place| below(place, key)).collect();
        places.iter().for_each(|place| _ = self.note(place));
        let literals = of.literals.iter().flat_map(|literal| match literal {
            Value::Object(map) if key == ANY_KEY => map.values().cloned().collect(),
            _ => Vec::from_iter(literal.get(key).cloned()),
        });
        Guess { places, sources: of.sources.clone(), literals: literals.collect(), wraps: 0 }
    }

    pub(super) fn item(&mut self, of: &Guess) -> Guess {
        if of.wraps == 0 {
            of.places.iter().for_each(|place| self.mark_list(place));
        }
        let literals = of.literals.iter().flat_map(|it| it.as_array().cloned().unwrap_or_else(|| vec![it.clone()]));
        Guess { wraps: of.wraps.saturating_sub(1), literals: literals.collect(), ..of.clone() }
    }

    /// The value under a key that is itself computed.
    pub(super) fn entry(&mut self, of: &Guess, key: &Guess) -> Guess {
        self.compare(of, key);
        if !key.is_constant() {
            let any = self.field(of, ANY_KEY);
            self.compare(&any, &Guess { literals: Vec::new(), ..key.clone() });
        }
        let keys = key.texts().chain((!key.is_constant()).then_some(ANY_KEY));
        Guess::any_of(keys.take(MOST_PLACES).map(|key| self.field(of, key)).collect::<Vec<_>>())
    }

    /// Notes that two values meet, so that each place gets the other side's literals.
    pub(super) fn compare(&mut self, one: &Guess, other: &Guess) {
        for (ours, theirs) in [(one, other), (other, one)] {
            for place in ours.origins() {
                theirs.literals.iter().for_each(|literal| self.mention(place, literal));
                let twins = theirs.origins().filter(|twin| *twin != place).cloned().collect();
                if let Some(clue) = self.note(place) {
                    add(&mut clue.twins, twins, MOST_PLACES);
                }
            }
        }
    }

    /// The result of a function that Mutalab knows nothing special of: any argument may be compared with any other.
    pub(super) fn call(&mut self, arguments: Vec<Guess>) -> Guess {
        let mut all = Guess::default();
        for argument in arguments {
            self.compare(&all, &argument);
            all = all.or(argument);
        }
        all.derived()
    }
}
