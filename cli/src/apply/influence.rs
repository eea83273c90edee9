//! The policies that bear on a resource without touching it, by what they do to its Namespace or to an object that
//! admission reads.

use std::{collections::BTreeSet, sync::OnceLock};

use mutalab_engine::{Prepared, report::Status};
use mutalab_kube::{AdmissionRequest, Manifest};

use super::{class::Class, roster::Roster};

/// For each request of the groundwork, the policies that acted on it if the two sets leave it differently. Few runs ask,
/// so the requests are admitted again only then.
#[derive(Default)]
pub struct Influence(OnceLock<Vec<BTreeSet<String>>>);

impl Influence {
    /// The policies behind a difference in the request's Namespace, and those behind one in the other objects before it.
    pub fn on(&self, request: &AdmissionRequest, prepared: &Prepared, rosters: &[Roster; 2]) -> [BTreeSet<&str>; 2] {
        let authors = self.0.get_or_init(|| {
            prepared.groundwork_requests(usize::MAX).map(|earlier| authors(earlier, prepared, rosters)).collect()
        });
        let (mut of_namespace, mut of_others) = (BTreeSet::new(), BTreeSet::new());
        for (object, authors) in prepared.groundwork(request.preceding).zip(authors) {
            let names = authors.iter().map(String::as_str);
            if !object.is_namespace() {
                of_others.extend(names);
            } else if object.name() == request.namespace {
                of_namespace.extend(names);
            }
        }
        [of_namespace, of_others]
    }
}

fn authors(request: &AdmissionRequest, prepared: &Prepared, [before, after]: &[Roster; 2]) -> BTreeSet<String> {
    let (answer, second) = prepared.admit_both(request);
    let is_different = !matches!(Class::of(&answer.result), Class::Same | Class::StillRefused);
    let Some(second) = second.filter(|_| is_different) else { return BTreeSet::new() };
    let has_acted = |status| matches!(status, Status::Applied | Status::Failed);
    let names = before.names(before.met(&answer.result, has_acted)).chain(after.names(after.met(&second, has_acted)));
    names.map(str::to_owned).collect()
}
