//! Tries inputs on policies that are compiled once, and turns an input into a Scenario.

use mutalab_inputs::World;
use mutalab_kube::{Manifest, server};
use mutalab_model::{
    report::{self, Diagnostic, Outcome, Severity},
    scenario::{Operation, Permissions, Scenario, Section, Setup},
};
use mutalab_yaml::to_yaml;
use serde_json::Value;

use super::{
    input::{self, Input, LIFTED},
    trial::Trial,
};
use crate::{Options, Prepared, evaluate::Side};

/// A call can depend on the answer to an earlier one, so mocks are added in this many rounds.
const MOCKING_ROUNDS: usize = 12;

pub struct Lab {
    /// The user's Scenario, without its resources.
    scenario: Scenario,
    pub world: World,
    stock: Prepared,
    /// The policies as they are compiled where nothing in Kyverno's installation stops them.
    lifted: Option<Box<Prepared>>,
    lifted_setup: Setup,
    pub fuel: u64,
}

impl Lab {
    pub fn new(scenario: Scenario) -> Self {
        let world = World::read(&scenario);
        let mut lifted_setup =
            mutalab_inputs::read_setup(&scenario.setup, &mut report::Diagnostics::new(report::Input::Setup));
        (lifted_setup.kyverno.exceptions, lifted_setup.kyverno.permissions) = (true, Permissions::All);
        let stock = Prepared::new(&scenario, &Options::default());
        Self { scenario, world, stock, lifted: None, lifted_setup, fuel: 0 }
    }

    fn prepared(&mut self, is_lifted: bool) -> &mut Prepared {
        if !is_lifted {
            return &mut self.stock;
        }
        self.lifted.get_or_insert_with(|| {
            let scenario = Scenario { setup: Section::Fields(self.lifted_setup.clone()), ..self.scenario.clone() };
            Box::new(Prepared::new(&scenario, &Options::default()))
        })
    }

    /// The messages about the texts, and whether the policies compile only once Kyverno has more permissions.
    pub fn diagnostics(&mut self) -> (Vec<Diagnostic>, bool) {
        let stock = self.stock.report([]);
        match stock.has_errors().then(|| self.prepared(true).report([])) {
            Some(lifted) if !lifted.has_errors() => (lifted.diagnostics, true),
            _ => (stock.diagnostics, false),
        }
    }

    pub fn prepared_policies(&self) -> &Prepared {
        self.lifted.as_deref().unwrap_or(&self.stock)
    }

    /// Tries an input as it is. `None` if a cluster without the policies would not accept it.
    pub fn attempt(&mut self, input: &Input, checks: bool) -> Option<Trial> {
        let (settings, mocks) = (input.request(&self.world)?, input.mocks(&self.world)?);
        let (added, old) = (input.added_objects(&self.world), input.old_object());
        let is_stored = |object| server::field_errors(object, Some(object), &self.world.cluster.schemas).is_empty();
        let has_name = !input.object().name().is_empty() || settings.operation == Operation::Create;
        let is_deleted = settings.operation == Operation::Delete;
        let mut stored = added.iter().chain(&old).chain(is_deleted.then(|| input.object()));
        let is_served = input.sub_resource() != input::EPHEMERAL || settings.operation == Operation::Update;
        if !has_name
            || !is_served
            || !stored.all(is_stored)
            || old.as_ref().is_some_and(|it| it.identity() != input.object().identity())
        {
            return None;
        }
        let given = self.world.cluster.objects().len();
        let prepared = self.prepared(input.has(LIFTED));
        prepared.surround(given, added, mocks);
        let request = prepared.cluster().request(input.object().clone(), old, &settings);
        let object = &request.object;
        if settings.operation == Operation::Create
            && settings.sub_resource.is_empty()
            && input::is_in(prepared.cluster(), object)
        {
            return None;
        }
        let sides = prepared.sides(&request, checks);
        // A set that changes nothing has already shown what the cluster does without it.
        let is_idle = |side: &Side| side.result.family().all(|it| it.outcome == Outcome::Unchanged);
        let is_accepted = sides.iter().any(|side| is_idle(side) && side.result.succeeded())
            || prepared.accepts_without_policies(&request);
        self.fuel += sides.iter().map(|side| side.fuel as u64).sum::<u64>();
        is_accepted.then_some(Trial { sides })
    }

    /// Tries an input, and adds to it what its result would otherwise be incomplete without.
    pub fn attempt_in_full(&mut self, input: &mut Input, checks: bool) -> Option<Trial> {
        let mut trial = self.attempt(input, checks)?;
        for _ in 0..MOCKING_ROUNDS {
            let supplied = || trial.with_missing_mocks(input).or_else(|| trial.with_missing_objects(input));
            let Some(supplied) = (!trial.is_decided()).then(supplied).flatten() else { break };
            let Some(next) = self.attempt(&supplied, checks) else { break };
            (trial, *input) = (next, supplied);
        }
        Some(trial)
    }

    /// Tries a Scenario from its texts, as `eval` would.
    pub fn replay(scenario: &Scenario, checks: bool) -> Option<Trial> {
        let prepared = Prepared::new(scenario, &Options::default());
        let [request] = prepared.requests() else { return None };
        let is_sound = prepared.report([]).diagnostics.iter().all(|it| it.severity != Severity::Error);
        is_sound.then(|| Trial { sides: prepared.sides(request, checks) })
    }

    pub fn scenario(&self, input: &Input) -> Scenario {
        let Scenario { policies, compare, .. } = &self.scenario;
        Scenario { policies: policies.clone(), compare: compare.clone(), ..self.scenario_without_policies(input) }
    }

    pub fn scenario_without_policies(&self, input: &Input) -> Scenario {
        let setup = input.has(LIFTED).then(|| Section::Fields(self.lifted_setup.clone()));
        Scenario {
            resources: to_yaml(input.object()),
            old_object: input.old_object().as_ref().map(to_yaml).unwrap_or_default(),
            cluster: with_documents(
                &self.scenario.cluster,
                &input.added_objects(&self.world),
                self.world.cluster.objects(),
            ),
            request: Section::Fields(input.request(&self.world).unwrap_or_default()),
            mocks: Section::Fields(input.mocks(&self.world).unwrap_or_default()),
            setup: setup.unwrap_or_else(|| self.scenario.setup.clone()),
            ..Scenario::default()
        }
    }
}

/// A text of cluster objects with more of them. The text may be JSON or Terraform, so `given`, which it holds, are
/// written anew.
pub fn with_documents(text: &str, added: &[Value], given: &[Value]) -> String {
    if added.is_empty() {
        return text.to_owned();
    }
    given.iter().chain(added).map(to_yaml).collect::<Vec<_>>().join("---\n")
}
