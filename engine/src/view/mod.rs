//! A result laid out for display. The page and the CLI draw the same lines.

mod blame;
mod family;
mod fold;
mod lines;
mod steps;

pub use blame::{author_of, authors, result_diff};
pub use family::{family_findings, is_notable};
pub use fold::{Chunk, fold};
pub use lines::{Line, Mark, diff};
pub use steps::{around_step, quote, step_label, step_path};
