//! What the page and its worker say to each other, as JSON text.
//!
//! The worker lays a Report out for display, so the page links no evaluator, parser or YAML writer,
//! and a Report of a thousand results never crosses to the main thread.

mod query;
mod screen;

pub use query::{Change, Controls, Made, Present, Query, Question, Remedy, Setting, shown_if};
pub use screen::{
    Block, CallView, ComparisonView, Detail, DiffLine, Hunk, ObjectView, PinnedMocks, Place, Reason, Remark, Row,
    Scratch, Screen, StepLink, StepRow, StepView, ValueView,
};
