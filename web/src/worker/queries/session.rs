//! Keeps the last Report, so that choosing another resource admits only that one, and choosing a step none.

use std::{cell::Cell, rc::Rc};

use mutalab_engine::{
    Options, Prepared, Report, Scenario, assist,
    report::{DiagnosticCode, Diagnostics, Edit, Fix, Input, Outcome, ResourceResult, Severity, StepKind, walk_steps},
    secret,
};
use mutalab_inputs::{read_request, read_setup};
use mutalab_kube::Manifest;
use mutalab_web::{Change, Controls, Made, PinnedMocks, Question, Row, Screen, Setting, shown_if};
use serde_json::json;

use super::{detail, remarks};

pub struct Session {
    pub scenario: Rc<Scenario>,
    pub prepared: Prepared,
    pub report: Report,
    without_secrets: Option<Rc<Scenario>>,
}

thread_local! {
    static LAST: Cell<Option<Session>> = const { Cell::new(None) };
}

pub fn show(question: Question, options: &Options) -> Screen {
    let fixes = question.changes.iter().filter_map(as_fix);
    let scenario = fixes.fold(question.scenario.clone(), |scenario, fix| Rc::new(assist::apply_fix(&scenario, &fix)));
    let mut session =
        LAST.take().filter(|last| last.scenario == scenario).unwrap_or_else(|| Session::new(scenario, options));
    session.open(question.resource);
    let screen = session.screen(&question);
    LAST.set(Some(session));
    screen
}

pub fn without_secrets(scenario: &Scenario) -> Made {
    Made { scenario: Rc::new(secret::without_secrets(scenario)), text: String::new() }
}

fn as_fix(change: &Change) -> Option<Fix> {
    let fields = match change {
        Change::Fix(remedy) => return remedy.fix(),
        Change::Set(Setting::Kubernetes(version)) => {
            return Some(Fix::new("", [Edit::Merge { input: Input::Setup, fields: json!({"kubernetes": version}) }]));
        }
        Change::Set(Setting::Operation(operation)) => json!({"operation": operation}),
        Change::Set(Setting::Username(username)) => json!({"userInfo": {"username": username}}),
        Change::Set(Setting::ShowServerChanges(is_shown)) => {
            json!({"defaults": shown_if(*is_shown), "plugins": shown_if(*is_shown)})
        }
    };
    Some(Fix::new("", [Edit::Merge { input: Input::Request, fields }]))
}

impl Session {
    pub fn new(scenario: Rc<Scenario>, options: &Options) -> Self {
        let prepared = Prepared::new(&scenario, options);
        let report = prepared.overview(&scenario);
        let without_secrets = secret::holds_secret(&scenario).then(|| Rc::new(secret::without_secrets(&scenario)));
        Self { scenario, prepared, report, without_secrets }
    }

    /// Traces and checks a result that is about to be shown. The overview has done so only for the first.
    pub fn open(&mut self, resource: usize) {
        let resource = resource.min(self.report.results.len().saturating_sub(1));
        if let Some((result, request)) =
            self.report.results.get_mut(resource).zip(self.prepared.requests().get(resource))
            && resource > 0
            && result.submitted.is_none()
        {
            *result = self.prepared.admit(request).result;
        }
    }

    fn screen(&self, question: &Question) -> Screen {
        let Self { scenario, prepared, report, .. } = self;
        let request = read_request(&scenario.request, &mut Diagnostics::new(Input::Request));
        let setup = read_setup(&scenario.setup, &mut Diagnostics::new(Input::Setup));
        let sections =
            [Input::Request, Input::Mocks, Input::Setup].into_iter().filter(|input| scenario.text(*input).is_none());
        Screen {
            changed: (!question.changes.is_empty()).then(|| scenario.clone()),
            controls: Controls {
                operation: request.operation,
                username: request.user_info.username,
                defaults: setup.server_changes(request.defaults),
                plugins: setup.server_changes(request.plugins),
                engine_only: setup.engine_only,
                kubernetes: prepared.cluster().profile.kubernetes.to_string(),
            },
            sections: sections.map(|input| (input, assist::text_of(scenario, input))).collect(),
            dialects: report.dialects.clone(),
            has_classic_mutation: prepared.has_classic_mutation(),
            cluster_objects: prepared.cluster().objects().len(),
            diagnostics: remarks::of_diagnostics(&report.diagnostics),
            offers: report.offers.iter().map(remarks::of_offer).collect(),
            is_broken: self.is_broken(),
            rows: report.results.iter().map(row).collect(),
            detail: detail::of(self, question),
            without_secrets: self.without_secrets.clone(),
            pinned: self.pinned_mocks(),
            pinned_setup: assist::with_version_pinned(&Scenario {
                setup: scenario.setup.clone(),
                ..Scenario::default()
            })
            .setup,
        }
    }

    fn pinned_mocks(&self) -> Option<PinnedMocks> {
        let pinned = |scenario| Some(assist::text_of(&assist::with_time_pinned(scenario, &self.report)?, Input::Mocks));
        let public = self.without_secrets.as_ref().unwrap_or(&self.scenario);
        Some(PinnedMocks { whole: pinned(&self.scenario)?, without_secrets: pinned(public)? })
    }

    /// When one policy of several is refused the others still run, and their result is worth showing.
    fn is_broken(&self) -> bool {
        let errors = self.report.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
        let mut errors = errors.filter(|error| error.input != Input::Compare);
        let mut has_run = false;
        if let Some(result) = self.report.results.first() {
            walk_steps(&result.steps, &mut |path| has_run |= path.iter().any(|step| step.kind == StepKind::Policy));
        }
        errors.any(|error| !has_run || error.code == DiagnosticCode::Syntax)
    }
}

fn row(result: &ResourceResult) -> Row {
    Row {
        verdict: result.verdict.clone(),
        title: result.object.title(),
        namespace: result.object.namespace().to_owned(),
        is_changed: !result.is_refused()
            && result
                .family()
                .any(|it| it.outcome == Outcome::Mutated || it.targets.iter().any(|target| !target.patch.is_empty())),
        differs: result.comparison.as_ref().is_some_and(|comparison| !comparison.same),
    }
}
