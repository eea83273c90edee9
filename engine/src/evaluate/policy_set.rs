//! One text of policies, compiled, with what its faults mean for every result.

use mutalab_dialect::Compiled;
use mutalab_hcl as hcl;
use mutalab_inputs::{self as inputs, World};
use mutalab_kube::profile::Releases;
use mutalab_model::report::{Diagnostic, DiagnosticCode, Diagnostics, Edit, Finding, Fix, Input, Severity};
use mutalab_yaml::Document;

use super::{comparison::aim_at_compare, groundwork::Settled};
use crate::dialects;

pub struct PolicySet {
    pub documents: Vec<Document>,
    pub dialects: Vec<Compiled>,
    pub input: Input,
    pub is_terraform: bool,
    pub diagnostics: Vec<Diagnostic>,
    /// The cluster once these policies have stored the resources that later ones rest on, such as Namespaces.
    pub settled: Settled,
    /// The releases that might compile these policies otherwise.
    pub dissent: Releases,
    /// The finding for a policy that stands among the cluster objects, where it is not run.
    stranded: Option<Finding>,
    /// The finding for a policy that is run, although the cluster would not accept it.
    pub unaccepted: Option<Finding>,
}

impl PolicySet {
    pub fn compile(text: &str, input: Input, world: &World) -> Self {
        let mut diagnostics = Diagnostics::new(input);
        let documents = inputs::read_manifests(text, &mut diagnostics);
        let ((settled, dialects), dissent) = Releases::dissenting(|| {
            let dialects = dialects::compile(&documents, &world.cluster, &mut diagnostics);
            (Settled::new(&dialects, world), dialects)
        });
        let mut diagnostics = diagnostics.into_list();
        let is_terraform = hcl::is_terraform(text);
        if is_terraform {
            diagnostics.iter_mut().for_each(|diagnostic| withdraw_yaml_edits(&mut diagnostic.fixes));
        }
        if input == Input::Compare {
            diagnostics.iter_mut().for_each(|diagnostic| aim_at_compare(&mut diagnostic.fixes));
        }
        let stranded = dialects::stranded(&documents, &world.cluster);
        let is_unaccepted = |it: &&Diagnostic| (it.severity, it.code) == (Severity::Warning, DiagnosticCode::Invalid);
        let unaccepted = diagnostics.iter().find(is_unaccepted).filter(|_| world.cluster.profile.is_installed);
        let unaccepted = unaccepted.map(|it| Finding::incomplete(&it.message).at(it.span));
        Self { documents, dialects, input, is_terraform, diagnostics, settled, dissent, stranded, unaccepted }
    }

    /// Why no result of these policies is complete, if that is so.
    pub fn gap(&self) -> Option<Finding> {
        let in_text = self.diagnostics.iter().find_map(|diagnostic| {
            let message = match (diagnostic.severity, diagnostic.code) {
                (Severity::Error, _) => format!("a policy was refused and is left out: {}", diagnostic.message),
                (Severity::Warning, DiagnosticCode::Unsupported) => diagnostic.message.clone(),
                _ => return None,
            };
            Some(Finding::incomplete(message).at(diagnostic.span))
        });
        in_text.or_else(|| self.stranded.as_ref().or(self.unaccepted.as_ref()).cloned())
    }

    /// The first warnings about the policies' text, as hints. They may be why a result is not what its author expects.
    pub fn echoes(&self) -> impl Iterator<Item = Finding> {
        const MOST: usize = 4;
        let warnings =
            self.diagnostics.iter().filter(|it| (it.severity, it.code) == (Severity::Warning, DiagnosticCode::Hint));
        warnings
            .take(MOST)
            .map(|it| Finding { echo: true, ..Finding::hint(&it.message).at(it.span).offering(it.fixes.clone()) })
    }
}

/// Dialects write their fixes in YAML, which would spoil a text of Terraform.
pub fn withdraw_yaml_edits(fixes: &mut Vec<Fix>) {
    let writes_yaml = |edit: &Edit| {
        matches!(edit, Edit::Replace { input: Input::Policies, .. } | Edit::Append { input: Input::Policies, .. })
    };
    fixes.retain(|fix| !fix.edits.iter().any(writes_yaml));
}
