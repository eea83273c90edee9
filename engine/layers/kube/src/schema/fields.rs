//! The declared fields of one struct.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::SchemaNode;

#[derive(Debug)]
pub struct Fields {
    /// Sorted by name. A field that has changed between releases is listed once for each of its forms.
    sorted: Vec<(String, SchemaNode)>,
    /// Where each name first stands. Every walk over an object looks up each of its keys here, so the hash is a quick one.
    places: HashMap<String, usize, FixedState>,
}

impl Fields {
    pub const NONE: Self = Self { sorted: Vec::new(), places: HashMap::with_hasher(FixedState::with_seed(0)) };

    pub fn new(sorted: Vec<(String, SchemaNode)>) -> Self {
        let places = sorted.iter().enumerate().rev().map(|(place, (name, _))| (name.clone(), place)).collect();
        Self { sorted, places }
    }

    pub fn all(&self) -> &[(String, SchemaNode)] {
        &self.sorted
    }

    pub fn forms_of(&self, name: &str) -> impl Iterator<Item = &SchemaNode> {
        let from_first = self.places.get(name).and_then(|&first| self.sorted.get(first..)).unwrap_or_default();
        let forms = from_first.iter().enumerate().take_while(move |(index, (known, _))| *index == 0 || known == name);
        forms.map(|(_, (_, node))| node)
    }
}
