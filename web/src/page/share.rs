//! Share: the link, an embed snippet, a bug report and a case file.

use std::rc::Rc;

use mutalab_engine::Scenario;
use mutalab_web::Task;
use yew::{platform::spawn_local, prelude::*};

use crate::{
    address, bug_report, drafts,
    open_menu::item,
    state::{Action, Heading, Store, StoreProps},
    toolbox, ui,
};

/// The shortest limit of the common chat tools, for a whole message.
const CHAT_CHARACTERS: usize = 2000;

/// The state, and what the user has chosen to give away of it.
#[derive(Clone)]
struct Sharing {
    store: Store,
    with_secrets: bool,
    /// Takes the length of each link that is copied.
    measure: UseStateSetter<usize>,
}

#[component]
pub fn Share(StoreProps { store }: &StoreProps) -> Html {
    let length = use_state(|| 0);
    let with_secrets = use_state(|| false);
    let sharing = Sharing { store: store.clone(), with_secrets: *with_secrets, measure: length.setter() };
    let on_click = |act: fn(&Sharing)| {
        let sharing = sharing.clone();
        Callback::from(move |_| act(&sharing))
    };
    // The choice is made anew each time that the menu opens, and the clipboard follows it.
    let choose = {
        let (sharing, chosen) = (sharing.clone(), with_secrets.setter());
        Callback::from(move |with_secrets| {
            chosen.set(with_secrets);
            Sharing { with_secrets, ..sharing.clone() }.copy_link();
        })
    };
    let too_long = format!(
        "The link has {} characters, and chat tools may cut it after {CHAT_CHARACTERS}. Send a case file instead.",
        *length
    );
    html! {
        <>
            <button class="button primary menu-button" popovertarget="share" onclick={choose.reform(|_| false)}>{ "Share" }</button>
            <div id="share" class="menu" popover="auto">
                if store.holds_secret() || (store.trouble.is_some() && store.without_secrets().is_none()) {
                    { warning(secret_choice(*with_secrets, &choose)) }
                }
                if *length > CHAT_CHARACTERS {
                    { warning(too_long.into()) }
                }
                { item("share", "Copy link", "It holds the whole page, and reaches no server.", on_click(Sharing::copy_link)) }
                { item("share", "Copy embed snippet", "An editable example for a web page.", on_click(Sharing::copy_snippet)) }
                { item("share", "Copy bug report", "The inputs, the result and the link, in Markdown.", on_click(Sharing::copy_report)) }
                { item("share", "Save as test", "A case file that `mutalab test` checks.", on_click(Sharing::save_test)) }
                <div class="menu-fields">
                    { field(&sharing, "Title", Heading::Title, &store.scenario().title) }
                    { field(&sharing, "Description", Heading::Description, &store.scenario().description) }
                </div>
            </div>
        </>
    }
}

pub fn secret_tag(store: &Store) -> Html {
    if store.holds_secret() { ui::caution_tag("Secret", "Links leave out a Secret's data") } else { Html::default() }
}

fn warning(content: Html) -> Html {
    html! { <div class="menu-warning" role="alert">{ ui::icon("caution", "warning") }<div>{ content }</div></div> }
}

fn secret_choice(checked: bool, choose: &Callback<bool>) -> Html {
    html! {
        <>
            <p>{ if checked { "Whoever gets the link or the test can read the Secret." } else { "The Secret's data is left out, so the result may differ." } }</p>
            <label class="switch">
                <input type="checkbox" {checked} onchange={choose.reform(move |_| !checked)} />{ "Include the Secret's data" }
            </label>
        </>
    }
}

/// Opening Share has already copied the link, so each change to this field copies the link again.
fn field(sharing: &Sharing, label: &'static str, heading: Heading, value: &str) -> Html {
    let sharing = sharing.clone();
    let oninput = move |event: InputEvent| {
        sharing.store.dispatch.emit(Action::Describe(heading, ui::typed(&event), ui::is_key(&event)));
        if let Some(mut scenario) = sharing.scenario() {
            heading.set(&mut scenario, ui::typed(&event));
            sharing.copy_link_to(&scenario);
        }
    };
    html! { <label>{ label }<input data-scenario="" value={value.to_owned()} {oninput} /></label> }
}

impl Sharing {
    fn scenario(&self) -> Option<Scenario> {
        self.checked(address::shared(&self.store, self.with_secrets))
    }

    /// Passes `shared` on, and tells the user why if it is `None`.
    fn checked<T>(&self, shared: Option<T>) -> Option<T> {
        if shared.is_none() {
            let reason = "Not shared: there may be a Secret here, and the engine has yet to look for it.";
            self.store.dispatch.emit(Action::Notify(reason.to_owned()));
        }
        shared
    }

    /// Says what was done, and what became of a Secret.
    fn told(&self, done: &str) -> String {
        match (self.store.holds_secret(), self.with_secrets) {
            (false, _) => format!("{done}."),
            (true, false) => format!("{done}, without the Secret's data."),
            (true, true) => format!("{done}, with the Secret's data."),
        }
    }

    fn copy_link(&self) {
        self.scenario().inspect(|scenario| self.copy_link_to(scenario));
    }

    fn copy_link_to(&self, scenario: &Scenario) {
        let link = address::link_holding(scenario, &self.store, false);
        self.measure.set(link.len());
        ui::copy(link, self.told("Link copied"), &self.store.dispatch);
    }

    fn copy_snippet(&self) {
        let escape = |text: &str| text.replace('&', "&amp;").replace('"', "&quot;").replace('<', "&lt;");
        let Some(scenario) = self.scenario() else { return };
        let (link, title) =
            (escape(&address::link_holding(&scenario, &self.store, true)), escape(drafts::label(&scenario)));
        let snippet = format!(
            r#"<iframe src="{link}" title="Mutalab: {title}" loading="lazy" allow="clipboard-write" style="width:100%;height:560px;border:0"></iframe>"#
        );
        ui::copy(snippet, self.told("Embed snippet copied"), &self.store.dispatch);
    }

    fn copy_report(&self) {
        let done = Self { with_secrets: false, ..self.clone() }.told("Bug report copied");
        if let Some(report) = self.checked(bug_report::markdown(&self.store)) {
            ui::copy(report, done, &self.store.dispatch);
        }
    }

    fn save_test(&self) {
        let Some(scenario) = self.scenario() else { return };
        let words = drafts::label(&scenario).split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
        let name = words.take(8).collect::<Vec<_>>().join("-").to_ascii_lowercase();
        let name = format!("{}.yaml", if name.is_empty() { "case" } else { &name });
        let task = Task::Case(Rc::new(scenario), self.store.view().resource);
        let (saved, dispatch) = (self.told("Saved"), self.store.dispatch.clone());
        spawn_local(async move {
            dispatch.emit(Action::Notify(match toolbox::make(task).await {
                Ok(case) => {
                    ui::download(&name, &case.text);
                    format!("{saved} Check it with `mutalab test {name}`.")
                }
                Err(reason) => format!("Not saved: {reason}."),
            }));
        });
    }
}
