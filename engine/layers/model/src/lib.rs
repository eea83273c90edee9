//! The Scenario and the Report, and what every other layer shares: spans, helpers on values, limits and fuel.

pub mod exploration;
pub mod fuel;
pub mod json;
pub mod limits;
pub mod migration;
pub mod report;
pub mod scenario;
pub mod sort;
pub mod span;
