//! Why a resource is refused or incomplete, and whether two findings have the same cause.

use mutalab_engine::{
    report::{Finding, FindingCode, Outcome, ResourceResult},
    span::Span,
};
use mutalab_kube::Manifest;

use super::ledger::hash;

/// The fields that an outline may name. Any other could be a line of a Secret's data that has lost its indentation.
const SECTIONS: [&str; 6] = ["data", "metadata", "spec", "status", "stringData", "type"];

pub struct Grounds {
    pub message: String,
    /// The same with no value in it, for a resource whose values may be secret.
    pub outline: String,
    pub span: Option<Span>,
    /// A hash that is equal for other resources with these grounds.
    pub cause: u64,
}

impl Grounds {
    pub fn of_finding(finding: &Finding) -> Self {
        let code = serde_json::json!(finding.code);
        let field = finding.path.as_deref().and_then(|path| path.split(['.', '[']).next());
        let field = field.filter(|field| SECTIONS.contains(field));
        let outline = format!(
            "a finding `{}`{}",
            code.as_str().unwrap_or_default(),
            field.map(|field| format!(" in `{field}`")).unwrap_or_default()
        );
        use FindingCode::{Denied, Immutable, Schema, TargetDenied, UpstreamBug};
        // One line of a policy can draw many hints, but is refused or denied for one reason.
        let is_told_by_span =
            finding.span.is_some() && matches!(finding.code, UpstreamBug | Schema | Immutable | Denied | TargetDenied);
        let wording = (!is_told_by_span).then(|| without_values(&finding.message));
        let cause = hash((finding.code as u8, finding.span, wording));
        Self { message: finding.message.clone(), outline, span: finding.span, cause }
    }

    /// `None` if nothing of the result is refused.
    pub fn of_refusal(result: &ResourceResult) -> Option<Self> {
        result.family().enumerate().find_map(|(place, member)| {
            let grounds = match member.outcome {
                Outcome::Failed => Self::of_denial(member),
                _ => Self::of_finding(member.findings.iter().find(|finding| finding.is_refusal())?),
            };
            Some(match (place, member.object.kind()) {
                (0, _) => grounds,
                (_, "Pod") => grounds.after("no Pod will start: "),
                (_, kind) => grounds.after(&format!("no Pod will start: for its {kind}, ")),
            })
        })
    }

    fn of_denial(result: &ResourceResult) -> Self {
        let (message, span) = (result.verdict.text.clone(), result.verdict.quoted.cause);
        let cause = hash((span, span.is_none().then(|| without_values(&message))));
        Self { message, outline: "a policy denies the request".to_owned(), span, cause }
    }

    /// `None` if the result is complete.
    pub fn of_gap(result: &ResourceResult) -> Option<Self> {
        let mut findings = result.family().flat_map(|member| &member.findings);
        findings.find(|finding| finding.code == FindingCode::Incomplete).map(Self::of_finding)
    }

    pub fn after(self, start: &str) -> Self {
        Self { message: format!("{start}{}", self.message), outline: format!("{start}{}", self.outline), ..self }
    }
}

/// A message without its numbers, and without what it quotes.
fn without_values(message: &str) -> String {
    message
        .split('`')
        .step_by(2)
        .flat_map(|part| part.split('"').step_by(2))
        .flat_map(str::chars)
        .filter(|c| !c.is_ascii_digit())
        .collect()
}
