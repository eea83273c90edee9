//! The playground's page. It only displays: the engine runs in a worker.

mod address;
mod app;
mod bridge;
mod bug_report;
mod controls;
mod drafts;
mod embed;
mod error;
mod examples;
mod notice;
mod open_menu;
mod opening;
mod panes;
mod result;
mod share;
mod state;
mod toolbox;
mod ui;

fn main() {
    yew::Renderer::<app::App>::new().render();
}
