//! The fastest optimal way for a puzzle.

use super::Tiles;
use crate::Offer;
use crate::domains::{Choice, Kernel, search_instance};
use crate::search::IdaStar;

/// The strategies that only tiles have.
pub(crate) fn kernels() -> Vec<Kernel<Tiles>> {
    vec![Kernel {
        offer: Offer::new("auto", "IDA* with linear conflicts").parallel(),
        enumerates: false,
        prepare: |spec, _| {
            let idastar = IdaStar::new().threads(spec.parse("threads")?.unwrap_or(1));
            let choice = Choice::consistent("linear-conflict");
            Ok(Box::new(move |puzzle, run| search_instance(&Tiles, puzzle, &idastar, &choice, run)))
        },
    }]
}
