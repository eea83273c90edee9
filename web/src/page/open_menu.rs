//! The Open menu: files, folders and earlier work. Files may also be dropped on the page.

use mutalab_web::{Made, Present, Task};
use wasm_bindgen::{closure::Closure, prelude::wasm_bindgen};
use yew::{platform::spawn_local, prelude::*};

use crate::{
    drafts::{self, Draft, Keeping},
    opening,
    state::{Action, Store},
    toolbox, ui,
};

/// Takes each file's name and text in turn, or why nothing was read.
type Receive = Closure<dyn Fn(Vec<String>, Option<String>)>;

#[wasm_bindgen(raw_module = "mutalab/files")]
extern "C" {
    #[wasm_bindgen(js_name = pickFiles)]
    fn pick_files(is_folder: bool, receive: &Receive);
    #[wasm_bindgen(js_name = acceptDrops)]
    fn accept_drops(receive: &Receive);
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub store: Store,
    pub visit: Callback<String>,
}

pub enum Message {
    Show,
    Pick {
        is_folder: bool,
    },
    Receive(Vec<String>, Option<String>),
    /// Forgets the draft with this key, or all drafts.
    Forget(Option<String>),
}

pub struct OpenMenu {
    drafts: Vec<Draft>,
    receive: Receive,
}

impl Component for OpenMenu {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let link = context.link().clone();
        let receive = Receive::new(move |files, trouble| link.send_message(Message::Receive(files, trouble)));
        accept_drops(&receive);
        Self { drafts: Vec::new(), receive }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let store = &context.props().store;
        match message {
            Message::Show => {
                drafts::save();
                self.drafts = drafts::list();
            }
            Message::Pick { is_folder } => pick_files(is_folder, &self.receive),
            Message::Receive(_, Some(trouble)) => store.dispatch.emit(Action::Notify(trouble)),
            Message::Receive(files, None) => open(&files, store),
            Message::Forget(key) => {
                drafts::forget(key);
                self.drafts = drafts::list();
            }
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let link = context.link();
        let pick = |is_folder| link.callback(move |_| Message::Pick { is_folder });
        let draft = |draft: &Draft| {
            let Draft { key, fragment, label, saved, keeping } = draft.clone();
            let detail = match keeping {
                Keeping::Lasting => saved,
                Keeping::ButForSecrets => format!("{saved} · its Secret lasts until this tab closes"),
                Keeping::InTab => format!("{saved} · not saved, and gone when this tab closes"),
            };
            html! {
                <div class="draft">
                    { item("open", &label, &detail, context.props().visit.reform(move |_| fragment.clone())) }
                    { ui::icon_button("close", "Forget this draft", link.callback(move |_| Message::Forget(Some(key.clone())))) }
                </div>
            }
        };
        html! {
            <>
                <button class="button menu-button" popovertarget="open" onclick={link.callback(|_| Message::Show)}>{ "Open" }</button>
                <div id="open" class="menu" popover="auto">
                    { item("open", "Files…", "Or drop them here. Each document goes to its pane.", pick(false)) }
                    { item("open", "Folder…", "Every YAML, JSON and Terraform file in it.", pick(true)) }
                    if !self.drafts.is_empty() {
                        <div class="menu-heading">
                            { "Your work, in this browser" }
                            { ui::button("link", "Forget all", link.callback(|_| Message::Forget(None))) }
                        </div>
                        { for self.drafts.iter().map(draft) }
                    }
                </div>
            </>
        }
    }
}

/// An entry that closes the menu of this id.
pub fn item(menu: &'static str, label: &str, detail: &str, onclick: Callback<MouseEvent>) -> Html {
    html! {
        <button class="menu-item" popovertarget={menu} {onclick}>
            { ui::element("b", "", ui::prose(label)) }
            { ui::element("span", "detail", ui::prose(detail)) }
        </button>
    }
}

fn open(names_and_texts: &[String], store: &Store) {
    let files = names_and_texts.as_chunks().0.iter().cloned().map(|[name, text]| (name, text)).collect();
    let (scenario, around_policy) = (store.scenario().clone(), store.around_policy());
    let (task, dispatch) = (Task::Files(Present { scenario, around_policy }, files), store.dispatch.clone());
    spawn_local(async move {
        dispatch.emit(match toolbox::make(task).await {
            Ok(Made { scenario, text }) => Action::TakeFiles(scenario, text),
            Err(reason) => Action::Notify(opening::refusal(&reason)),
        });
    });
}
