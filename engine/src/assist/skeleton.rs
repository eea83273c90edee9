//! A working policy of each dialect, to start from in an empty pane.

use mutalab_inputs::World;
use mutalab_model::report::{Offer, OfferKind};

use super::fragment;

/// Each of these adds one label. They are wrapped as a pasted fragment would be, and so match the first resource.
const FRAGMENTS: [&str; 3] = [
    "mutations:\n- patchType: ApplyConfiguration\n  applyConfiguration:\n    expression: |\n      Object{\n        metadata: Object.metadata{\n          labels: {\"team\": \"payments\"}\n        }\n      }\n",
    "patchStrategicMerge:\n  metadata:\n    labels:\n      +(team): payments\n",
    "location: metadata.labels.team\nparameters:\n  assign:\n    value: payments\n",
];

pub fn offer(world: &World) -> Offer {
    let fixes =
        FRAGMENTS.iter().filter_map(|text| fragment::wrappings(text, world, "Start")).flat_map(|(_, fixes)| fixes);
    Offer { kind: OfferKind::Skeleton, message: "There is no policy yet.".to_owned(), fixes: fixes.collect() }
}
