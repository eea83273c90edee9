//! What the remaining requests of a Report will take, so that one which cannot be finished is given up early.

use std::collections::BTreeMap;

use crate::{json, kube::AdmissionRequest};

/// Nothing is foretold of a kind before so many of it are done.
const SAMPLES: u64 = 4;

/// Of one amount, such as work. It errs on the small side: each request counts as the cheapest of its kind so far,
/// or as the cheapest for its size, whichever comes to less.
pub struct Forecast<'a> {
    kinds: BTreeMap<&'a str, Kind>,
    rest: u64,
}

#[derive(Default)]
struct Kind {
    done: u64,
    left: u64,
    left_size: u64,
    /// For one request, and for a KiB of one.
    least: Option<(u64, u64)>,
}

impl Kind {
    fn rest(&self) -> u64 {
        let (each, per_kib) = self.least.filter(|_| self.done >= SAMPLES).unwrap_or_default();
        each.saturating_mul(self.left).min(per_kib.saturating_mul(self.left_size) >> 10)
    }
}

impl<'a> Forecast<'a> {
    pub fn new(requests: &'a [AdmissionRequest]) -> Self {
        let mut kinds = BTreeMap::<_, Kind>::new();
        for request in requests {
            let kind = kinds.entry(request.kind.kind.as_str()).or_default();
            (kind.left, kind.left_size) = (kind.left + 1, kind.left_size + size(request));
        }
        Self { kinds, rest: 0 }
    }

    pub fn count(&mut self, request: &AdmissionRequest, amount: u64) {
        let Some(kind) = self.kinds.get_mut(request.kind.kind.as_str()) else { return };
        let (size, earlier) = (size(request), kind.rest());
        let (each, per_kib) = kind.least.unwrap_or((u64::MAX, u64::MAX));
        kind.least = Some((each.min(amount), per_kib.min((amount << 10) / size)));
        (kind.done, kind.left, kind.left_size) = (kind.done + 1, kind.left - 1, kind.left_size - size);
        self.rest = self.rest - earlier + kind.rest();
    }

    pub fn rest(&self) -> u64 {
        self.rest
    }
}

/// Never 0.
fn size(request: &AdmissionRequest) -> u64 {
    json::weight(&request.object) as u64
}
