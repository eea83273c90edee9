//! The answer of a dialect that has no implementation.

use serde_json::Value;

use super::{Phase, Policies, Wanted};
use crate::{
    admission::{Denial, Run},
    kube::Cluster,
    report::{Diagnostics, Fix},
    span::Span,
    yaml::Node,
};

struct NotBuilt;

pub fn compile(documents: &[Node<'_>], _: &Cluster, diagnostics: &mut Diagnostics) -> Box<dyn Policies> {
    for document in documents {
        diagnostics.unsupported(document.key_span(), format!("{} is not simulated", document.str("kind")));
    }
    Box::new(NotBuilt)
}

impl Policies for NotBuilt {
    fn apply(&self, _: Phase, _: &mut Value, _: &mut Run<'_>) -> Result<(), Denial> {
        Ok(())
    }

    fn wanted(&self) -> Vec<Wanted> {
        Vec::new()
    }

    fn limit_to_create(&self, _: Span) -> Option<Fix> {
        None
    }
}
