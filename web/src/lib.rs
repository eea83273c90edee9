//! What the page and its worker say to each other, as JSON text.
//!
//! The worker lays a Report out for display, so the page links no evaluator, parser or YAML writer,
//! and a Report of a thousand results never crosses to the main thread.

mod query;
mod refusal;
mod screen;
mod search;

pub use query::{Change, Controls, Made, Present, Query, Question, SealedFix, Setting, Task, shown_if};
pub use refusal::{Refusal, name_files};
pub use screen::{
    CallView, ComparisonView, Detail, DiffBlock, DiffLine, Hunk, ObjectView, PinnedMocks, Place, Reason, Remark, Row,
    Scratch, Screen, StepLink, StepRow, StepView, ValueView,
};
pub use search::{CounterexampleView, RewriteView, SearchView};
