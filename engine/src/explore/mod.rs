//! Searches for the inputs on which policies go wrong, or on which two sets of policies differ.
//!
//! `clues` reads what matters to the policies, and `generate` makes inputs from that. `lab` tries each through the
//! same chain as any request. An input that makes the policies do something new (`coverage`) is kept, and later inputs
//! are made from it. One that shows a new fault (`faults`) is made small (`shrink`) and reported.

mod clues;
mod contrast;
mod coverage;
mod faults;
mod generate;
mod input;
mod lab;
mod seeds;
mod shrink;
mod trial;

use std::collections::VecDeque;

use indexmap::IndexSet;
use mutalab_inputs::read_manifests;
pub use mutalab_model::exploration::{
    Counterexample, CounterexampleKind, Coverage, CoverageKind, Exploration, Progress,
};
use mutalab_model::{
    json::Lookup,
    limits,
    report::{self, Diagnostics, FindingCode, ResourceResult},
    scenario::Scenario,
    sort::SharedSort,
};

use self::{
    clues::Clues,
    coverage::Tracker,
    faults::{Aim, Cause},
    generate::Generator,
    input::{Input, LIFTED, MOCKS},
    lab::Lab,
    shrink::Shrinker,
    trial::Trial,
};

/// By default a search tries this many inputs, and more for each place and value that the policies mention.
const FEWEST_INPUTS: usize = 500;
const INPUTS_FOR_EACH_CLUE: usize = 10;
const MOST_INPUTS: usize = 20_000;
/// The search has run out of inputs when this many in a row are invalid or have been tried.
const MOST_IN_VAIN: usize = 500;
const MOST_COUNTEREXAMPLES: usize = 50;
const MOST_GAPS: usize = 12;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The same Scenario and seed always give the same answer.
    pub seed: u64,
    /// How many inputs to try besides the Scenario's resources. By default that grows with the policies.
    pub inputs: Option<usize>,
}

/// With `compare` in the Scenario this looks for differences, and without it for the other faults. The Scenario's
/// resources are the first inputs, and others are made from them.
pub fn explore(scenario: &Scenario, options: &Options) -> Exploration {
    let mut search = Search::new(scenario, options);
    while search.step() {}
    search.report()
}

/// The smallest input that the search finds whose result is one that the caller wants.
pub fn reach(
    scenario: &Scenario,
    options: &Options,
    is_wanted: impl Fn(&ResourceResult) -> bool + Send + 'static,
) -> Option<Scenario> {
    let mut search = Search { aim: Aim::Result(Box::new(is_wanted)), ..Search::new(scenario, options) };
    while search.found.is_empty() && search.step() {}
    search.found.pop().map(|(_, counterexample)| counterexample.scenario)
}

/// [`explore`] in small steps, for a caller that shows progress or may stop early.
pub struct Search {
    aim: Aim,
    lab: Lab,
    generator: Generator,
    tracker: Tracker,
    /// The inputs to try before any more are generated.
    queue: VecDeque<Input>,
    shrinkers: VecDeque<Shrinker>,
    /// The inputs that were tried, as JSON.
    tried: IndexSet<String>,
    planned: usize,
    in_vain: usize,
    needs_lifting: bool,
    causes: Vec<Cause>,
    found: Vec<(Cause, Counterexample)>,
    /// The counts, the gaps and the diagnostics.
    outcome: Exploration,
}

impl Search {
    pub fn new(scenario: &Scenario, options: &Options) -> Self {
        let seeds = seeds::read(scenario);
        let mut lab = Lab::new(seeds.scenario);
        let (mut diagnostics, needs_lifting) = lab.diagnostics();
        diagnostics.extend(seeds.diagnostics);
        let mut outcome = Exploration { diagnostics, ..Exploration::default() };

        let mut clues = Clues::default();
        for (text, input) in
            [(&scenario.policies, report::Input::Policies), (&scenario.compare, report::Input::Compare)]
        {
            if !outcome.has_errors() {
                clues.read(&read_manifests(text, &mut Diagnostics::new(input)), input, &lab.world.cluster);
            }
        }
        for (kind, _) in &clues.kinds {
            if lab.world.cluster.schemas.find(&kind.api_version(), &kind.kind).is_none() {
                outcome.gaps.push(format!(
                    "the schema of {} is not known, so its inputs have only the fields that the policies name, and may \
                     not be valid; add its CRD to the cluster objects",
                    kind.kind
                ));
            }
        }
        let size: usize = clues.places.values().map(|clue| 1 + clue.literals.len()).sum();
        let own = options.inputs.unwrap_or((FEWEST_INPUTS + INPUTS_FOR_EACH_CLUE * size).min(MOST_INPUTS));
        let has_work = !outcome.has_errors() && !clues.parts.is_empty();
        let planned = if has_work { own.saturating_add(seeds.inputs.len()) } else { 0 };
        let tracker = Tracker::new(std::mem::take(&mut clues.parts));
        let generator = Generator::new(clues, options.seed);
        let starts = generator.starts(&lab.prepared_policies().wanted(), &lab.world);
        Self {
            aim: if scenario.compare.trim().is_empty() { Aim::Faults } else { Aim::Differences },
            queue: seeds.inputs.into_iter().chain(starts).collect(),
            lab,
            generator,
            tracker,
            shrinkers: VecDeque::new(),
            tried: IndexSet::new(),
            planned,
            in_vain: 0,
            needs_lifting,
            causes: Vec::new(),
            found: Vec::new(),
            outcome,
        }
    }

    /// Tries one input. Returns false once the search is over.
    pub fn step(&mut self) -> bool {
        if let Some(shrinker) = self.shrinkers.pop_front() {
            self.shrink(shrinker);
            return true;
        }
        if self.tried.len() >= self.planned || self.in_vain >= MOST_IN_VAIN {
            return false;
        }
        let (input, is_start) = match self.queue.pop_front() {
            Some(input) => (Some(input), true),
            None => (self.generator.next(&self.lab.world), false),
        };
        let is_tried = input.and_then(|input| self.attempt(input, is_start)).is_some();
        self.in_vain = if is_tried || is_start { 0 } else { self.in_vain + 1 };
        true
    }

    pub fn progress(&self) -> Progress {
        Progress { tried: self.tried.len(), planned: self.planned, found: self.counterexamples().count() }
    }

    /// What has been found so far. A fault that is still being shrunk is given as it stands.
    pub fn report(&self) -> Exploration {
        let unfinished = self.shrinkers.iter().filter_map(|shrinker| Some(self.confirm(shrinker)?.0));
        let mut counterexamples: Vec<_> = self.counterexamples().cloned().chain(unfinished).collect();
        counterexamples.shared_sort_by_key(|counterexample| counterexample.kind);
        let coverage = self.tracker.parts.clone();
        Exploration { tried: self.tried.len(), coverage, counterexamples, ..self.outcome.clone() }
    }

    /// Each input that was tried, as a Scenario without `policies` and `compare`.
    pub fn inputs(&self) -> impl Iterator<Item = Scenario> {
        let inputs = self.tried.iter().filter_map(|text| serde_json::from_str(text).ok());
        inputs.map(|input| self.lab.scenario_without_policies(&Input(input)))
    }

    fn counterexamples(&self) -> impl Iterator<Item = &Counterexample> {
        let is_foretold = |cause: &Cause| self.found.iter().any(|(other, _)| cause.is_foretold_by(other));
        self.found.iter().filter(move |(cause, _)| !is_foretold(cause)).map(|(_, counterexample)| counterexample)
    }

    fn attempt(&mut self, mut input: Input, is_start: bool) -> Option<()> {
        if self.needs_lifting {
            input.set(&[LIFTED], true.into());
        }
        if self.tried.contains(&input.0.to_string()) {
            return None;
        }
        let trial = self.lab.attempt_in_full(&mut input, self.aim.needs_checks())?;
        self.tried.insert(input.0.to_string()).then_some(())?;
        self.note_gaps(&input, &trial);
        for fault in self.aim.faults(&trial) {
            if self.shrinkers.is_empty() && !self.causes.iter().any(|known| known.is_like(&fault.cause)) {
                self.causes.push(fault.cause.clone());
                self.shrinkers.push_back(Shrinker::new(input.clone(), fault.cause));
            }
        }
        if !trial.is_decided() {
            self.outcome.undecided += 1;
            if is_start {
                self.generator.keep(input, true);
            }
            return Some(());
        }
        let reach = self.tracker.record(&trial);
        self.outcome.acted += usize::from(reach.has_acted);
        if reach.has_random {
            self.gap("a policy draws random values, and each input was tried with one draw".to_owned());
        }
        // An exception that is off leaves no mark on the coverage, so this is not only for new inputs.
        self.queue.extend(trial.without_obstacle(&input));
        if reach.is_new {
            self.queue.extend(self.generator.follow_up(&input, &trial, &self.lab.world));
        }
        if reach.is_new || is_start {
            self.generator.keep(input, reach.has_matched);
        }
        Some(())
    }

    fn note_gaps(&mut self, input: &Input, trial: &Trial) {
        let mocked = [
            ("http", "the answers to calls were made up from the fields that the policies read"),
            ("images", "the data of images was made up from the fields that the policies read"),
            ("now", "the time was made up; set `now` in the mocks to choose it"),
        ];
        for (_, gap) in mocked.into_iter().filter(|(key, _)| input.0.at(&[MOCKS, key]).is_some()) {
            self.gap(gap.to_owned());
        }
        if input.has(LIFTED) {
            let gap = "Kyverno's installation stops a policy, so inputs were tried with every permission and with exceptions on";
            self.gap(gap.to_owned());
        }
        if input.0.list_at(&[input::CLUSTER]).iter().any(|object| object.pointer("/data/resourceFilters").is_some()) {
            self.gap(
                "Kyverno is installed to skip a kind that a policy matches, so inputs were tried without that filter"
                    .to_owned(),
            );
        }
        if let Some(finding) = trial.findings().find(|finding| finding.code == FindingCode::Incomplete) {
            self.gap(format!("a result is incomplete: {}", finding.message));
        }
        let is_spent = trial.sides.iter().any(|side| side.is_stopped) || self.lab.fuel > limits::SEARCH_FUEL;
        if is_spent || self.found.len() >= MOST_COUNTEREXAMPLES {
            let limit = if is_spent { "work" } else { "counterexamples" };
            self.outcome.gaps.push(format!("the search met its limit of {limit}, and ended early"));
            self.planned = self.tried.len();
        }
    }

    fn gap(&mut self, gap: String) {
        if self.outcome.gaps.len() < MOST_GAPS && !self.outcome.gaps.contains(&gap) {
            self.outcome.gaps.push(gap);
        }
    }

    fn shrink(&mut self, mut shrinker: Shrinker) {
        let Some(mut candidate) = shrinker.candidate().filter(|_| self.lab.fuel <= limits::SEARCH_FUEL) else {
            let Some((counterexample, causes)) = self.confirm(&shrinker) else {
                self.outcome.undecided += 1;
                return self.gap("an input showed a fault that its Scenario does not, so it is left out".to_owned());
            };
            // Whatever else the smallest input shows of the same kind is the same mistake, seen at another place.
            self.causes.extend(causes.into_iter().filter(|cause| cause.kind == counterexample.kind));
            return self.found.push((shrinker.cause, counterexample));
        };
        if self.needs_lifting {
            candidate.set(&[LIFTED], true.into());
        }
        // Only these two faults need the checks, which take most of the time.
        let checks = matches!(self.aim, Aim::Result(_)) || shrinker.cause.kind >= CounterexampleKind::NotIdempotent;
        let trial = (candidate != shrinker.smallest).then(|| self.lab.attempt(&candidate, checks)).flatten();
        if trial.is_some_and(|trial| self.aim.faults(&trial).iter().any(|it| it.cause.is_like(&shrinker.cause))) {
            shrinker.keep(candidate);
        }
        self.shrinkers.push_front(shrinker);
    }

    /// Reads the Scenario anew, so that a counterexample is exactly what `eval` shows. All its causes come second.
    fn confirm(&self, shrinker: &Shrinker) -> Option<(Counterexample, Vec<Cause>)> {
        let scenario = self.lab.scenario(&shrinker.smallest);
        let faults = self.aim.faults(&Lab::replay(&scenario, self.aim.needs_checks())?);
        let fault = faults.iter().find(|fault| fault.cause.is_like(&shrinker.cause))?;
        let Cause { kind, input, .. } = fault.cause;
        let counterexample = Counterexample { kind, message: fault.message.clone(), input, span: fault.span, scenario };
        Some((counterexample, faults.into_iter().map(|fault| fault.cause).collect()))
    }
}
