//! The memory that the objects of one Scenario share.

use mutalab_model::{
    json, limits,
    report::{Diagnostic, Diagnostics, Input},
    scenario::Scenario,
    span::Span,
};
use mutalab_yaml::{Document, Source, Survey};

/// What a request holds besides its object.
const REQUEST_BYTES: usize = 2048;

#[derive(Default)]
pub struct Room {
    taken: usize,
}

impl Room {
    /// The `limit`, if a survey of the texts shows that their objects cannot fit. Then none is worth parsing.
    pub(super) fn foreseen_excess(scenario: &Scenario) -> Option<Diagnostic> {
        let mut room = Self::default();
        [Input::Cluster, Input::OldObject, Input::Resources].into_iter().find_map(|input| {
            let text = scenario.text(input)?;
            let first_out = Survey::all(text).find(|survey| !room.grants(survey.footprint()))?;
            let mut diagnostics = Diagnostics::new(input);
            report(Source::new(text).span(first_out.start), &mut diagnostics);
            diagnostics.into_list().pop()
        })
    }

    /// False, with a `limit`, if the document does not fit. Then no later one does.
    pub(super) fn takes(&mut self, document: &Document, diagnostics: &mut Diagnostics) -> bool {
        let fits = self.grants(json::footprint(&document.value));
        if !fits {
            report(document.root().key_span(), diagnostics);
        }
        fits
    }

    fn grants(&mut self, footprint: usize) -> bool {
        self.taken += REQUEST_BYTES + footprint;
        self.taken <= limits::WORLD_BYTES
    }
}

fn report(span: Span, diagnostics: &mut Diagnostics) {
    let message = format!(
        "by here, the objects take more than the limit of {} MiB in memory; `mutalab apply` reads resources one by one",
        limits::WORLD_BYTES >> 20
    );
    diagnostics.limit(span, message);
}
