//! The playground's page. It only displays: the engine runs in a worker.

mod address;
mod app;
mod bridge;
mod bug_report;
mod controls;
mod embed;
mod examples;
mod notice;
mod open_menu;
mod opening;
mod panes;
mod result;
mod secret;
mod share;
mod state;
mod ui;
mod work;

fn main() {
    yew::Renderer::<app::App>::new().render();
}
