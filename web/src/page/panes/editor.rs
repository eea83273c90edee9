//! One input's CodeMirror editor, kept in step with the state.

use std::rc::Rc;

use js_sys::Function;
use mutalab_engine::{
    report::{Input, Severity},
    span::Span,
};
use mutalab_web::{Query, Remark, ValueView};
use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

use crate::{
    bridge,
    error::Error,
    state::{Action, State, Store, Stroke, Tab},
    ui,
};

#[wasm_bindgen(raw_module = "mutalab/editor")]
extern "C" {
    #[wasm_bindgen(js_name = Editor)]
    type CodeMirror;
    #[wasm_bindgen(constructor, js_class = "Editor")]
    fn new(
        parent: &Element,
        text: &str,
        label: &str,
        hint: &str,
        on_edit: JsValue,
        on_fix: JsValue,
        complete: JsValue,
    ) -> CodeMirror;
    #[wasm_bindgen(method)]
    fn open(this: &CodeMirror, text: &str);
    #[wasm_bindgen(method)]
    fn replace(this: &CodeMirror, text: &str);
    #[wasm_bindgen(method)]
    fn annotate(this: &CodeMirror, annotations: &str);
    #[wasm_bindgen(method)]
    fn reveal(this: &CodeMirror, line: u32, column: u32);
}

/// What the last answer says about an editor's text.
#[derive(Serialize)]
struct Annotations<'a> {
    remarks: Vec<Underline<'a>>,
    values: &'a [ValueView],
    /// The lines of the selected step or resource.
    selected: Option<Span>,
    cause: Option<Span>,
    unreached: Vec<Span>,
}

#[derive(Serialize)]
struct Underline<'a> {
    span: Span,
    severity: Severity,
    message: &'a str,
    fixes: Vec<&'a str>,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub store: Store,
    pub input: Input,
}

pub enum Message {
    /// The indexes of a remark, and of one of its fixes.
    Fix(usize, usize),
    Complete {
        line: u32,
        column: u32,
        resolve: Function,
    },
}

#[derive(Default)]
pub struct Editor {
    host: NodeRef,
    view: Option<CodeMirror>,
    /// The state that the editor shows.
    shown: Rc<State>,
}

impl Component for Editor {
    type Message = Message;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let Props { store, input } = context.props();
        match message {
            Message::Fix(remark, fix) => {
                let fix = remarks(store, *input).nth(remark).and_then(|(_, it)| it.fixes.get(fix));
                if let Some(fix) = fix {
                    store.dispatch.emit(Action::Apply(fix.clone()));
                }
            }
            Message::Complete { line, column, resolve } => {
                let query = Query::Complete { scenario: store.scenario().clone(), input: *input, line, column };
                let reply =
                    move |answer: Result<String, Error>| drop(resolve.call1(&JsValue::NULL, &answer.ok().into()));
                bridge::ask(query, reply.into());
            }
        }
        false
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { store, input } = context.props();
        html! { <div class="editor" hidden={!store.shows(*input)} ref={&self.host} /> }
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        let Some(host) = self.host.cast::<Element>() else { return };
        let Props { store, input } = context.props();
        let old = std::mem::replace(&mut self.shown, store.state.clone());
        // An editor is made only when its tab is first opened, since it is costly to make and to keep annotated.
        let is_open = store.shows(*input);
        if !is_open && self.view.is_none() {
            return;
        }
        let view = self.view.get_or_insert_with(|| mount(&host, context, old.text(*input)));

        // A section given as fields has no text until the worker has written it out.
        let has_text = |state: &State| state.scenario().text(*input).is_some() || !state.is_pending();
        if old.opened != store.opened
            || (old.screen.is_none() && old.scenario().text(*input).is_none() && !store.is_edited())
        {
            view.open(store.text(*input));
        } else if has_text(store) && (!has_text(&old) || old.text(*input) != store.text(*input)) {
            view.replace(store.text(*input));
        }
        let is_new_answer = old.screen.as_ref().map(Rc::as_ptr) != store.screen.as_ref().map(Rc::as_ptr)
            || old.unreached != store.unreached;
        if is_open && !store.is_pending() && (is_new_answer || old.tab != store.tab || !old.shows(*input)) {
            view.annotate(&serde_json::to_string(&annotations(store, *input)).unwrap_or_default());
        }
        let is_new_place = old.reveal.as_ref().map(Rc::as_ptr) != store.reveal.as_ref().map(Rc::as_ptr);
        if let Some(place) = store.reveal.as_ref().filter(|place| is_new_place && place.input == *input) {
            view.reveal(place.span.line, place.span.column);
        }
    }
}

/// Editors live as long as the page, and so do their callbacks.
fn mount(host: &Element, context: &Context<Editor>, text: &str) -> CodeMirror {
    let Props { store, input } = context.props();
    let (input, dispatch) = (*input, store.dispatch.clone());
    let (fixes, completions) = (context.link().clone(), context.link().clone());
    let on_edit = Closure::<dyn Fn(String, bool, bool)>::new(move |text, continues, overwrites| {
        dispatch.emit(Action::Edit(input, text, Stroke { continues, overwrites }));
    });
    let on_fix = Closure::<dyn Fn(usize, usize)>::new(move |remark, fix| fixes.send_message(Message::Fix(remark, fix)));
    let complete = Closure::<dyn Fn(u32, u32, Function)>::new(move |line, column, resolve| {
        completions.send_message(Message::Complete { line, column, resolve });
    });
    let (on_edit, on_fix, complete) = (on_edit.into_js_value(), on_fix.into_js_value(), complete.into_js_value());
    CodeMirror::new(host, text, ui::input_label(input), hint(input), on_edit, on_fix, complete)
}

fn remarks(state: &State, input: Input) -> impl Iterator<Item = (Span, &Remark)> {
    let diagnostics = state.screen.iter().flat_map(|screen| &screen.diagnostics);
    // An `incomplete` finding may repeat a diagnostic.
    let repeats = |finding: &Remark| {
        state.screen.iter().flat_map(|screen| &screen.diagnostics).any(|it| it.place == finding.place)
    };
    let findings = state.detail().into_iter().flat_map(|detail| &detail.findings);
    diagnostics
        .chain(findings.filter(move |finding| finding.code != "incomplete" || !repeats(finding)))
        .filter_map(move |remark| Some((remark.place.filter(|place| place.input == input)?.span, remark)))
}

fn annotations<'a>(state: &'a State, input: Input) -> Annotations<'a> {
    let underline = |(span, remark): (Span, &'a Remark)| Underline {
        span,
        severity: remark.severity,
        message: &remark.message,
        fixes: remark.fixes.iter().map(|fix| fix.title.as_str()).collect(),
    };
    let detail = state.detail().filter(|_| input == Input::Policies);
    let step = detail.filter(|_| state.tab == Tab::Trace).and_then(|detail| detail.step.as_ref());
    Annotations {
        remarks: remarks(state, input).map(underline).collect(),
        values: detail.map_or(&[], |detail| &detail.values),
        selected: match input {
            Input::Resources => state.detail().and_then(|detail| detail.span),
            _ => step.and_then(|step| step.span),
        },
        cause: step.map_or_else(|| detail?.cause, |step| step.cause),
        unreached: state.unreached.iter().filter(|place| place.input == input).map(|place| place.span).collect(),
    }
}

/// What an empty editor says.
fn hint(input: Input) -> &'static str {
    match input {
        Input::Policies => {
            "Paste a Kyverno, Kubernetes or Gatekeeper mutation policy.\nA fragment, a bundle or Terraform will do."
        }
        Input::Compare => {
            "Paste a second set of policies, such as a rewrite.\nIt runs on the same inputs, and Result shows where the two differ."
        }
        Input::Resources => "Paste the resources to try it on, or an AdmissionReview.",
        Input::OldObject => "The object before the update.\nLeft empty, it is the resource itself.",
        Input::Cluster => "What already exists: Namespaces, ConfigMaps, params, targets and CRDs.",
        Input::Request => "operation: UPDATE\nnamespace: prod\nuserInfo:\n  username: alice\n  groups: [developers]",
        Input::Setup => {
            "# Left empty: a stock cluster, with\n# each engine as its chart installs it.\nkyverno:\n  exceptions: true\n  permissions: all\nengineOnly: false"
        }
        Input::Mocks => {
            "now: \"2026-01-01T00:00:00Z\"\nvariables:\n  team.name: payments\nhttp:\n- url: https://example.com/team\n  body: {name: payments}"
        }
    }
}
