//! Makes inputs: first the plainest that each policy matches, and then edits of those that were kept.

mod editor;
mod samples;
mod starts;
mod variants;

use fastrand::Rng;
use mutalab_inputs::World;
use mutalab_kube::{Manifest, server};
use mutalab_model::{
    json::{self, Lookup},
    report::Outcome,
    scenario::Operation,
};
use serde_json::{Value, json};

pub use self::samples::{image_data, plain_text, recast};
use self::{
    editor::{Editor, Spot},
    variants::pick,
};
use super::{
    clues::{Clue, Clues, Place, Root},
    faults::written,
    input::{self, CLUSTER, EPHEMERAL, Input, MOCKS, NAMESPACE, OBJECT, OLD, REQUEST, slot, template_keys},
    trial::Trial,
};

/// An input is made from a kept one by one of these numbers of edits.
const EDITS: [usize; 10] = [1, 1, 1, 2, 2, 3, 3, 4, 6, 10];
/// An edit that leaves the object invalid is taken back, and this many others are tried in its place.
const RETRIES: usize = 5;
/// A seed with a larger footprint is tried as it is, and no input is made from it.
const LARGEST_KEPT: usize = 256 << 10;
const MOST_NEIGHBOURS: usize = 4;
const CONTAINER_LISTS: [&str; 2] = ["containers", "initContainers"];
/// The places that are varied whether or not a policy names them.
const USUAL: [&[&str]; 8] = [
    &["metadata", "labels"],
    &["metadata", "annotations"],
    &["metadata", "name"],
    &["spec"],
    &["spec", "containers"],
    &["spec", "initContainers"],
    &["spec", "containers", "image"],
    &["spec", "initContainers", "image"],
];

pub struct Generator {
    clues: Clues,
    rng: Rng,
    /// The kept inputs that a policy matches, and the others.
    matched: Vec<Input>,
    unmatched: Vec<Input>,
    /// The index of the place that was edited last. Places that are read together have indices that are close.
    cursor: usize,
    /// How many inputs the sweep has made. It goes round all places, and takes each one's next literal every time.
    swept: usize,
    /// While an edit belongs to the sweep, the number of its round.
    round: Option<usize>,
}

impl Generator {
    pub fn new(clues: Clues, seed: u64) -> Self {
        Self {
            clues,
            rng: Rng::with_seed(seed),
            matched: Vec::new(),
            unmatched: Vec::new(),
            cursor: 0,
            swept: 0,
            round: None,
        }
    }

    pub fn keep(&mut self, input: Input, has_matched: bool) {
        if json::footprint(&input.0) <= LARGEST_KEPT {
            if has_matched { &mut self.matched } else { &mut self.unmatched }.push(input);
        }
    }

    /// Learns what the policies wrote, and gives the inputs that a trial itself suggests: its own results, and the
    /// same request with what it lacked.
    pub fn follow_up(&mut self, input: &Input, trial: &Trial, world: &World) -> Vec<Input> {
        let mut next = Vec::from_iter(trial.with_missing_objects(input));
        if self.clues.kinds.iter().any(|(kind, _)| kind.kind == input.object().kind()) {
            next.extend(trial.without_filter(input, &world.cluster));
        }
        for result in trial.sides.iter().map(|side| &side.result) {
            let own = result.patch.iter().filter(|_| result.pod.is_none());
            for change in own.chain(result.targets.iter().flat_map(|target| &target.patch)) {
                let place = self.clues.place_of(change.path().as_str());
                self.clues.learn(&place, written(change).unwrap_or(&Value::Null));
            }
            if result.outcome == Outcome::Mutated {
                let mut again = input.clone();
                again.set(&[OBJECT], result.object.clone());
                next.push(again);
            }
        }
        next
    }

    pub fn next(&mut self, world: &World) -> Option<Input> {
        let is_matched = self.unmatched.is_empty() || (!self.matched.is_empty() && self.rng.u8(..8) > 0);
        let kept = if is_matched { &self.matched } else { &self.unmatched };
        // A workload takes three admissions, and most often shows only what its Pod would.
        let is_workload = |input: &&Input| template_keys(input.object()).is_some_and(|keys| !keys.is_empty());
        let first = pick(kept, &mut self.rng).filter(|first| !is_workload(first));
        let mut input = first.or_else(|| pick(kept, &mut self.rng))?.clone();
        if self.rng.bool() {
            input::remove(&mut input.0, &format!("/{OLD}"));
        }
        let is_swept = self.rng.u8(..3) == 0 && self.sweep(&mut input, world).is_some();
        for _ in usize::from(is_swept)..*pick(&EDITS, &mut self.rng)? {
            let edited = (0..RETRIES).find_map(|_| self.edited(&input, world).filter(|edited| *edited != input));
            input = edited.unwrap_or(input);
        }
        Some(input)
    }

    /// Sets the next place to its next literal, and often the places after it too, as they may be one condition. Chance
    /// alone could pass over a literal.
    fn sweep(&mut self, input: &mut Input, world: &World) -> Option<()> {
        let has_text = |clue: &Clue| clue.literals.iter().any(|literal| !literal.is_object());
        let places: Vec<&Place> =
            self.clues.places.iter().filter(|(_, clue)| has_text(clue)).map(|(place, _)| place).collect();
        let (round, first) = (self.swept.checked_div(places.len())?, self.swept % places.len());
        let run: Vec<Place> =
            places.into_iter().skip(first).take(*pick(&[1, 1, 2, 4], &mut self.rng)?).cloned().collect();
        (self.swept, self.round) = (self.swept + 1, Some(round));
        for place in &run {
            for _ in 0..RETRIES {
                let mut edited = input.clone();
                if self.edit_place(&mut edited, place, world).is_some() {
                    *input = edited;
                    break;
                }
            }
        }
        self.round = None;
        Some(())
    }

    fn edited(&mut self, input: &Input, world: &World) -> Option<Input> {
        let mut input = input.clone();
        match self.rng.u8(..40) {
            0 | 1 => self.change_operation(&mut input),
            2 | 3 => return self.recast(&input, world),
            4 => self.move_to_namespace(&mut input, OBJECT)?,
            5..8 if !self.clues.neighbours.is_empty() => self.add_neighbour(&mut input, world)?,
            8 if input.0.at(&[MOCKS, "now"]).is_some() => {
                let (day, hour) = (self.rng.u8(1..29), self.rng.u8(..24));
                input.set(&[MOCKS, "now"], format!("2026-02-{day:02}T{hour:02}:30:00Z").into());
            }
            9 => self.break_call(&mut input)?,
            10..16 => {
                let place = Place::new(Root::Resource, pick(&USUAL, &mut self.rng)?);
                self.edit_object(&mut input, &format!("/{OBJECT}"), &place, world)?;
            }
            _ => {
                let place = self.some_place()?;
                self.edit_place(&mut input, &place, world)?;
            }
        }
        Some(input)
    }

    /// Places with literals decide more, so they get a second chance.
    fn some_place(&mut self) -> Option<Place> {
        let count = self.clues.places.len().max(1);
        for _ in 0..2 {
            let step = if self.rng.bool() { self.rng.u32(..count as u32) as usize } else { self.rng.u32(..4) as usize };
            self.cursor = (self.cursor + step) % count;
            if !self.clues.places.get_index(self.cursor)?.1.literals.is_empty() {
                break;
            }
        }
        Some(self.clues.places.get_index(self.cursor)?.0.clone()).filter(|place| !place.keys.is_empty())
    }

    fn edit_place(&mut self, input: &mut Input, place: &Place, world: &World) -> Option<()> {
        let keys: Vec<&str> = place.keys.iter().map(String::as_str).collect();
        let mut holders = Vec::new();
        input::walk(&input.0, "", &mut |pointer, _| {
            let below = |start: &str| pointer.strip_prefix(start).is_some_and(|rest| !rest.contains('/'));
            let is_holder = match place.root {
                Root::Resource => self.clues.has_targets && below("/cluster/"),
                Root::Fetched => {
                    below("/cluster/") || pointer.strip_suffix("/body").is_some_and(|it| it.starts_with("/mocks/http/"))
                }
                Root::Image => below("/mocks/images/"),
                Root::Namespace | Root::Request => false,
            };
            holders.extend(is_holder.then(|| pointer.to_owned()));
        });
        let holder = pick(&holders, &mut self.rng);
        match (place.root, keys.as_slice()) {
            (Root::Namespace, ["metadata", "name"]) | (Root::Resource, ["metadata", "namespace"]) => {
                self.move_to_namespace(input, OBJECT)
            }
            (Root::Resource, _) => match (holder, self.rng.u8(..8)) {
                (Some(holder), 0..4) => self.edit_object(input, holder, place, world),
                (_, 4..7) if self.clues.reads_old_object && input.sub_resource().is_empty() => {
                    input.set(&[REQUEST, "operation"], json!(Operation::Update));
                    if !input.has(OLD) {
                        input.set(&[OLD], input.object().clone());
                    }
                    self.edit_object(input, &format!("/{OLD}"), place, world)
                }
                _ => self.edit_object(input, &format!("/{OBJECT}"), place, world),
            },
            (Root::Namespace, _) => self.edit_namespace(input, place, world),
            (Root::Fetched, _) if holder.is_none_or(|_| self.rng.u8(..6) == 0) => {
                self.edit_namespace(input, place, world)
            }
            (Root::Fetched, _) if holder?.starts_with("/cluster/") => self.edit_object(input, holder?, place, world),
            (Root::Image, ["manifest" | "manifestList" | "configData", ..]) | (Root::Fetched, _) => {
                self.edit_value(input, holder?, place, &place.keys, Spot::root(None, Place::new(place.root, &[])))
            }
            (Root::Request, ["operation"]) => {
                self.change_operation(input);
                Some(())
            }
            (Root::Request, _) => self.edit_request(input, place, &keys),
            (Root::Image, _) => None,
        }
    }

    fn edit_namespace(&mut self, input: &mut Input, place: &Place, world: &World) -> Option<()> {
        if !input.has(NAMESPACE) {
            input.set(&[NAMESPACE], samples::object("v1", "Namespace"));
        }
        let is_settable = place.keys.get(1).is_some_and(|key| matches!(key.as_str(), "labels" | "annotations"));
        is_settable.then(|| self.edit_object(input, &format!("/{NAMESPACE}"), place, world))?
    }

    /// Edits the object at a pointer into the input. `None` if it has no such place, or would no longer be valid.
    fn edit_object(&mut self, input: &mut Input, pointer: &str, place: &Place, world: &World) -> Option<()> {
        let object = input.0.pointer(pointer)?;
        let root = Spot::root(world.cluster.schemas.of(object), Place::new(place.root, &[]));
        // The objects of a list are read as its `items`.
        let is_listed = place.root == Root::Fetched && place.keys.first()? == "items";
        let mut keys = place.keys.get(usize::from(is_listed)..)?.to_vec();
        match (keys.first()?.as_str(), keys.get(1).map(String::as_str)) {
            ("apiVersion" | "kind", _) | ("metadata", None | Some("uid")) => return None,
            ("metadata", Some(field)) if samples::is_the_servers(field) => return None,
            _ => {}
        }
        // What a policy does with one list of containers, it may wrongly do or fail to do with the other.
        for key in keys.iter_mut().filter(|key| CONTAINER_LISTS.contains(&key.as_str())) {
            if self.rng.u8(..6) == 0 {
                *key = (*pick(&CONTAINER_LISTS, &mut self.rng)?).to_owned();
            }
        }
        let template = template_keys(object).unwrap_or_default().iter().map(|&key| key.to_owned());
        let mut ways = vec![template.chain(keys.iter().cloned()).collect(), keys];
        ways.retain(|keys: &Vec<String>| Editor::fits(&root, keys));
        let keys = pick(&ways, &mut self.rng)?;
        if keys.iter().any(|key| key == "ephemeralContainers") {
            (input.object().kind() == "Pod" && self.rng.u8(..3) == 0).then_some(())?;
            input.set(&[REQUEST, "operation"], json!(Operation::Update));
            input.set(&[REQUEST, "subResource"], EPHEMERAL.into());
        }
        self.edit_value(input, pointer, place, keys, root)?;

        let is_new = input.operation() == Operation::Create;
        let object = input.0.pointer_mut(pointer)?;
        samples::join_up(object);
        let old = (!is_new).then_some(&*object);
        let schemas = &world.cluster.schemas;
        let is_sensible = schemas.of(object).is_none_or(|schema| samples::is_sensible(object, schema));
        (is_sensible && server::field_errors(object, old, schemas).is_empty()).then_some(())
    }

    fn edit_value(
        &mut self,
        input: &mut Input,
        pointer: &str,
        place: &Place,
        keys: &[String],
        root: Spot<'_>,
    ) -> Option<()> {
        let clue = self.clues.places.get(place);
        let twins = clue.map_or(&[][..], |clue| &clue.twins);
        let echoes = echoes(input, twins);
        // Of two places that are compared, each must be able to take what the other is given.
        let twin = pick(twins, &mut self.rng).and_then(|twin| self.clues.places.get(twin));
        let source = if self.rng.u8(..4) == 0 { twin.or(clue) } else { clue };
        let literals = source.map_or(&[][..], |clue| &clue.literals);
        let due =
            self.round.zip(clue).and_then(|(round, clue)| clue.literals.get(round.checked_rem(clue.literals.len())?));
        Editor { rng: &mut self.rng, clues: &self.clues, literals, due, echoes: &echoes }.edit(
            input.0.pointer_mut(pointer)?,
            &root,
            keys,
        )
    }

    fn some_text(&mut self, places: &[&Place], field: &str) -> Option<String> {
        let clues = places.iter().filter_map(|place| self.clues.places.get(*place));
        let literals: Vec<&str> = clues.flat_map(|clue| &clue.literals).filter_map(Value::as_str).collect();
        match pick(&literals, &mut self.rng).filter(|_| self.rng.u8(..4) > 0) {
            Some(literal) => Some(variants::text(literal, field, &mut self.rng)),
            None => pick(samples::texts(field).unwrap_or(&samples::WORDS), &mut self.rng).map(|&text| text.to_owned()),
        }
    }

    fn move_to_namespace(&mut self, input: &mut Input, holder: &str) -> Option<()> {
        let places = [(Root::Namespace, "name"), (Root::Resource, "namespace")]
            .map(|(root, key)| Place::new(root, &["metadata", key]));
        let name = self.some_text(&places.each_ref(), "namespace")?;
        let key = if input.object().is_namespace() { "name" } else { "namespace" };
        input.set(&[holder, "metadata", key], name.into());
        input::remove(&mut input.0, &format!("/{OLD}"));
        Some(())
    }

    fn edit_request(&mut self, input: &mut Input, place: &Place, keys: &[&str]) -> Option<()> {
        let text = self.some_text(&[place], keys.last()?)?;
        let path = [&[REQUEST], keys].concat();
        match keys {
            ["dryRun"] => input.set(&path, self.rng.bool().into()),
            ["userInfo", "username" | "uid"] if !text.is_empty() => input.set(&path, text.into()),
            ["roles" | "clusterRoles"] | ["userInfo", "groups"] | ["userInfo", "extra", _] => {
                input.push(&path, text.into())
            }
            _ => return None,
        }
        Some(())
    }

    fn change_operation(&mut self, input: &mut Input) {
        let named = self.clues.places.get(&Place::new(Root::Request, &["operation"]));
        let deletes = named.is_some_and(|clue| clue.literals.iter().any(|it| it == "DELETE" || it == "*"));
        input::remove(&mut input.0, &format!("/{OLD}"));
        let operation = match input.operation() {
            _ if !input.sub_resource().is_empty() => return,
            _ if self.rng.u8(..if deletes { 3 } else { 10 }) == 0 => Operation::Delete,
            Operation::Create => Operation::Update,
            _ => Operation::Create,
        };
        input.set(&[REQUEST, "operation"], json!(operation));
    }

    fn recast(&mut self, input: &Input, world: &World) -> Option<Input> {
        let has_pod = template_keys(input.object()).is_some() && self.rng.bool();
        let (api_version, kind) = match pick(&self.clues.kinds, &mut self.rng) {
            Some((kind, _)) if !has_pod => (kind.api_version(), kind.kind.as_str()),
            _ => pick(&samples::WORKLOADS, &mut self.rng).map(|&(version, kind)| (version.to_owned(), kind))?,
        };
        let mut input = recast(input, &api_version, kind);
        self.complete(slot(&mut input.0, &[OBJECT]), world);
        input.sub_resource().is_empty().then_some(input)
    }

    /// Gives a sample the fields that its schema requires.
    fn complete(&self, object: &mut Value, world: &World) {
        let root = Spot::root(world.cluster.schemas.of(object), Place::new(Root::Resource, &[]));
        Editor { rng: &mut Rng::with_seed(0), clues: &self.clues, literals: &[], due: None, echoes: &[] }
            .complete(object, &root, 0);
    }

    fn add_neighbour(&mut self, input: &mut Input, world: &World) -> Option<()> {
        let neighbour = pick(&self.clues.neighbours, &mut self.rng)?.clone();
        let mut object = samples::object(&neighbour.kind.api_version(), &neighbour.kind.kind);
        self.complete(&mut object, world);
        for (key, fixed) in [("name", neighbour.name), ("namespace", neighbour.namespace)] {
            let text = match (fixed, self.rng.u8(..6)) {
                (Some(fixed), 1..) => fixed,
                (_, 0..3) => self.some_text(&[&Place::new(Root::Fetched, &["metadata", key])], key)?,
                _ => input.object().str_at(&["metadata", key]).to_owned(),
            };
            if !text.is_empty() {
                *slot(&mut object, &["metadata", key]) = text.into();
            }
        }
        (input.0.list_at(&[CLUSTER]).len() < MOST_NEIGHBOURS).then(|| input.push(&[CLUSTER], object))
    }

    /// Has a service that the search made up answer with an error, or well again.
    fn break_call(&mut self, input: &mut Input) -> Option<()> {
        let index = self.rng.u32(..input.0.list_at(&[MOCKS, "http"]).len().max(1) as u32);
        let status = input.0.pointer_mut(&format!("/{MOCKS}/http/{index}/status"))?;
        *status = if *status == 200 { 500 } else { 200 }.into();
        Some(())
    }
}

/// The scalars that an input has in fields of the same name as these places, or in all fields if there are no places.
fn echoes(input: &Input, places: &[Place]) -> Vec<Value> {
    let is_namespace = |place: &Place| place.keys.last().is_some_and(|key| key == "namespace");
    let lacks_namespace = places.iter().any(is_namespace) && input.object().namespace().is_empty();
    let mut found = Vec::from_iter(lacks_namespace.then(|| "default".into()));
    input::walk(&input.0, "", &mut |pointer, value| {
        let field = json::pointer_keys(pointer).filter(|key| key.parse::<usize>().is_err()).last();
        let is_wanted = places.is_empty() || places.iter().any(|place| place.keys.last() == field.as_ref());
        let is_type = matches!(field.as_deref(), Some("apiVersion" | "kind" | "operation"));
        if is_wanted && !is_type && (value.is_string() || value.is_number()) {
            found.push(value.clone());
        }
    });
    found
}
