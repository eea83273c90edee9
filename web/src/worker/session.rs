//! Keeps the last Report, so that choosing another resource or step evaluates nothing.

use std::{cell::Cell, rc::Rc};

use mutalab_engine::{
    Options, Prepared, Report, Scenario, assist,
    inputs::read_request,
    kube::Manifest,
    report::{DiagnosticCode, Diagnostics, Edit, Fix, Input, ResourceResult, Severity, StepKind, walk_steps},
};
use mutalab_web::{Change, Controls, Question, Row, Screen, Setting};
use serde_json::json;

use crate::{detail, remarks};

pub struct Session {
    pub scenario: Rc<Scenario>,
    pub prepared: Prepared,
    pub report: Report,
}

thread_local! {
    static LAST: Cell<Option<Session>> = const { Cell::new(None) };
}

pub fn show(question: Question, options: &Options) -> Screen {
    let fixes = question.changes.iter().filter_map(as_fix);
    let scenario = fixes.fold(question.scenario.clone(), |scenario, fix| Rc::new(assist::apply_fix(&scenario, &fix)));
    let session =
        LAST.take().filter(|last| last.scenario == scenario).unwrap_or_else(|| Session::new(scenario, options));
    let screen = session.screen(&question);
    LAST.set(Some(session));
    screen
}

fn as_fix(change: &Change) -> Option<Fix> {
    let fields = match change {
        Change::Fix(remedy) => return remedy.fix(),
        Change::Set(Setting::Operation(operation)) => json!({"operation": operation}),
        Change::Set(Setting::Username(username)) => json!({"userInfo": {"username": username}}),
        Change::Set(Setting::Defaults(is_on)) => json!({"defaults": is_on}),
        Change::Set(Setting::Plugins(is_on)) => json!({"plugins": is_on}),
    };
    Some(Fix::new("", [Edit::Merge { input: Input::Request, fields }]))
}

impl Session {
    pub fn new(scenario: Rc<Scenario>, options: &Options) -> Self {
        let prepared = Prepared::new(&scenario, options);
        let report = prepared.evaluate(&scenario);
        Self { scenario, prepared, report }
    }

    fn screen(&self, question: &Question) -> Screen {
        let Self { scenario, prepared, report } = self;
        let request = read_request(&scenario.request, &mut Diagnostics::new(Input::Request));
        let sections = [Input::Request, Input::Mocks].into_iter().filter(|input| scenario.text(*input).is_none());
        Screen {
            changed: (!question.changes.is_empty()).then(|| scenario.clone()),
            controls: Controls {
                operation: request.operation,
                username: request.user_info.username,
                defaults: request.defaults == Some(mutalab_engine::scenario::ServerChanges::Shown),
                plugins: request.plugins == Some(mutalab_engine::scenario::ServerChanges::Shown),
            },
            sections: sections.map(|input| (input, assist::text_of(scenario, input))).collect(),
            dialects: report.dialects.clone(),
            cluster_objects: prepared.cluster().objects().len(),
            diagnostics: remarks::of_diagnostics(&report.diagnostics),
            offers: report.offers.iter().map(remarks::of_offer).collect(),
            is_broken: self.is_broken(),
            rows: report.results.iter().map(row).collect(),
            detail: detail::of(self, question),
            pinned: assist::with_time_pinned(scenario, report).map(Rc::new),
        }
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
        differs: result.comparison.as_ref().is_some_and(|comparison| !comparison.same),
    }
}
