//! The playground's page. It only displays: the engine runs in a worker.

mod address;
mod app;
mod bridge;
mod controls;
mod examples;
mod notice;
mod panes;
mod result;
mod share;
mod state;
mod ui;

fn main() {
    yew::Renderer::<app::App>::new().render();
}
