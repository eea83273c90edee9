//! CEL match conditions, which are reported as not simulated.
#![expect(dead_code, reason = "no condition is evaluated")]

use serde_json::Value;

use crate::{
    admission::Run,
    report::Diagnostics,
    span::Span,
    yaml::{Node, shape::Shape},
};

pub static NAMED_EXPRESSIONS: Shape = Shape::Any;
pub struct Conditions;
pub enum Check {
    Met,
    Unmet,
    Failed(Failure),
}
pub struct Failure {
    pub message: String,
    pub span: Span,
}

impl Conditions {
    pub fn for_webhook(list: Option<Node<'_>>, diagnostics: &mut Diagnostics) -> Self {
        if let Some(list) = list {
            diagnostics.unsupported(list.key_span(), "`matchConditions` is not simulated");
        }
        Self
    }
    pub fn check_for_webhook(&self, _: &Value, _: &mut Run<'_>) -> Check {
        Check::Met
    }
    pub fn is_empty(&self) -> bool {
        true
    }
}
