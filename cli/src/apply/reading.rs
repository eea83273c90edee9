//! Reads the resources of a piece.

use mutalab_engine::{
    report::{Diagnostic, Diagnostics, Input},
    span::Span,
};
use mutalab_inputs::{Lookups, is_groundwork, read_manifests};
use rayon::prelude::*;
use serde_json::Value;

use super::pieces::Piece;

pub struct Read {
    /// Each resource with the place in the piece's text where it begins.
    pub resources: Vec<(Value, Span)>,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn read(piece: &Piece) -> Read {
    let mut diagnostics = Diagnostics::new(Input::Resources);
    let documents = read_manifests(&piece.text(), &mut diagnostics).into_iter();
    let resources = documents.map(|document| (document.root().start(), document)).map(|(start, it)| (it.value, start));
    Read { resources: resources.collect(), diagnostics: diagnostics.into_list() }
}

/// The resources that count as cluster objects for others.
pub fn groundwork(pieces: &[Piece], lookups: &Lookups) -> Vec<Value> {
    let kinds: Vec<&str> = ["Namespace", "CustomResourceDefinition"].into_iter().chain(lookups.kinds()).collect();
    // A kind that a letter follows is part of a key such as `automountServiceAccountToken`, unless it names a List.
    let ends_kind = |rest: &str| !rest.starts_with(|c: char| c.is_alphanumeric()) || rest.starts_with("List");
    let candidates = pieces.par_iter().filter(|piece| {
        let text = piece.text();
        kinds.iter().any(|kind| text.contains(kind) && text.split(kind).skip(1).any(ends_kind))
    });
    let resources = candidates.flat_map_iter(|piece| read(piece).resources).map(|(resource, _)| resource);
    resources.filter(|resource| is_groundwork(resource) || lookups.include(resource)).collect()
}
