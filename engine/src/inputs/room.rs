//! The memory that the objects of one Scenario share.

use crate::{json, limits, report::Diagnostics, yaml::Document};

/// What a request holds besides its object.
const REQUEST_BYTES: usize = 2048;

#[derive(Default)]
pub struct Room {
    taken: usize,
}

impl Room {
    /// False, with a `limit`, if the document does not fit. Then no later one does.
    pub(super) fn takes(&mut self, document: &Document, diagnostics: &mut Diagnostics) -> bool {
        self.taken += REQUEST_BYTES + json::footprint(&document.value);
        if self.taken > limits::WORLD_BYTES {
            let message = format!(
                "by here, the objects take more than the limit of {} MiB in memory; `mutalab apply` reads resources one by one",
                limits::WORLD_BYTES >> 20
            );
            diagnostics.limit(document.root().key_span(), message);
        }
        self.taken <= limits::WORLD_BYTES
    }
}
