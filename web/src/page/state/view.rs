//! What the user is looking at.

/// The tabs of the Result pane.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Diff,
    Object,
    Patch,
    Trace,
    Compare,
}

impl Tab {
    pub const ALL: [Self; 5] = [Self::Diff, Self::Object, Self::Patch, Self::Trace, Self::Compare];

    pub fn label(self) -> &'static str {
        match self {
            Self::Diff => "Diff",
            Self::Object => "Object",
            Self::Patch => "Patch",
            Self::Trace => "Trace",
            Self::Compare => "Compare",
        }
    }
}

/// The part of the state that a link keeps beside the Scenario.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct View {
    pub tab: Tab,
    pub resource: usize,
    pub step: Option<usize>,
}
