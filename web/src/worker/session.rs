//! Keeps the last Report, so that choosing another resource or step evaluates nothing.

use std::{cell::Cell, rc::Rc};

use mutalab_engine::{
    Options, Prepared, Report, Scenario, assist,
    inputs::read_request,
    kube::Manifest,
    report::{DiagnosticCode, Diagnostics, Edit, Fix, Input, ResourceResult, Severity, StepKind, walk_steps},
    scenario::Section,
    yaml::to_yaml,
};
use mutalab_web::{Change, Controls, Question, Row, Screen, Setting};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{detail, remarks};

pub struct Session {
    pub scenario: Rc<Scenario>,
    pub prepared: Prepared,
    pub report: Report,
}

thread_local! {
    static LAST: Cell<Option<Session>> = const { Cell::new(None) };
}

pub fn show(question: Question, now: &str) -> Screen {
    let fixes = question.changes.iter().filter_map(as_fix);
    let scenario = fixes.fold(question.scenario.clone(), |scenario, fix| Rc::new(assist::apply_fix(&scenario, &fix)));
    let session = LAST.take().filter(|last| last.scenario == scenario).unwrap_or_else(|| Session::new(scenario, now));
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
    Some(merge(Input::Request, fields))
}

fn merge(input: Input, fields: Value) -> Fix {
    Fix::new("", [Edit::Merge { input, fields }])
}

impl Session {
    fn new(scenario: Rc<Scenario>, now: &str) -> Self {
        let prepared = Prepared::new(&scenario, &Options { now: Some(now.to_owned()), ..Options::default() });
        let report = prepared.evaluate(&scenario);
        Self { scenario, prepared, report }
    }

    fn screen(&self, question: &Question) -> Screen {
        let Self { scenario, prepared, report } = self;
        let request = read_request(&scenario.request, &mut Diagnostics::new(Input::Request));
        let sections = [(Input::Request, as_text(&scenario.request)), (Input::Mocks, as_text(&scenario.mocks))];
        Screen {
            changed: (!question.changes.is_empty()).then(|| scenario.clone()),
            controls: Controls {
                operation: request.operation,
                username: request.user_info.username,
                defaults: request.defaults,
                plugins: request.plugins,
            },
            sections: sections.into_iter().filter_map(|(input, text)| Some((input, text?))).collect(),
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

/// `None` if the section is text already.
fn as_text<T: Serialize + Default + PartialEq>(section: &Section<T>) -> Option<String> {
    match section {
        Section::Text(_) => None,
        Section::Fields(fields) if *fields == T::default() => Some(String::new()),
        Section::Fields(fields) => Some(to_yaml(&json!(fields))),
    }
}

fn row(result: &ResourceResult) -> Row {
    Row {
        verdict: result.verdict.clone(),
        title: result.object.title(),
        differs: result.comparison.as_ref().is_some_and(|comparison| !comparison.same),
    }
}
