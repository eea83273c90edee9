//! The fix that keeps a policy to CREATE. It is offered only for a part that is seen to write on CREATE, since it
//! would switch any other part off.

use std::cell::LazyCell;

use mutalab_chain::{Chain, Settings, Trace};
use mutalab_kube::AdmissionRequest;
use mutalab_model::{
    fuel::Fuel,
    report::{Finding, FindingCode, Fix, Status, Step, walk_steps},
    scenario::Operation,
    span::Span,
};

/// `creation` is the trace of a CREATE.
pub fn fix(chain: &Chain<'_>, span: Option<Span>, creation: &[Step]) -> Option<Fix> {
    let span = span.filter(|span| writes(creation, *span))?;
    chain.dialects.iter().find_map(|compiled| compiled.policies.limit_to_create(span))
}

/// Offers the fix where a policy has made the server refuse an update.
pub fn offer(chain: &Chain<'_>, update: &AdmissionRequest, findings: &mut [Finding]) {
    let creation = LazyCell::new(|| {
        let (operation, sub_resource) = (Operation::Create, String::new());
        let request = AdmissionRequest { operation, sub_resource, ..update.with_objects(&update.object, None) };
        // Only a traced admission gets here, so this one must not spend the request's fuel.
        let replaying = Chain { fuel: &Fuel::default(), ..*chain };
        replaying.admit(&request, Settings { trace: Trace::Steps, ..Settings::default() }).steps
    });
    let is_blamed = |it: &&mut Finding| it.code == FindingCode::Immutable && it.target.is_none() && it.span.is_some();
    for finding in findings.iter_mut().filter(is_blamed) {
        finding.fixes.extend(fix(chain, finding.span, &creation));
    }
}

/// Whether the innermost part of a policy around `span` has changed the object in any of its runs.
fn writes(steps: &[Step], span: Span) -> bool {
    let mut around = Vec::new();
    walk_steps(steps, &mut |path| {
        around.extend(path.last().and_then(|step| Some((step.span.filter(|it| it.contains(span))?, step.status))));
    });
    let is_innermost = |part: Span| around.iter().all(|(other, _)| other.contains(part));
    around.iter().any(|(part, status)| *status == Status::Applied && is_innermost(*part))
}
