//! Puzzles for cubes.

use super::{Generator, Random, Recipe};
use crate::domains::cubes::{Colour, Cubes, Puzzle};
use crate::{Offer, SpecError};

/// The generator of [`Cubes`].
pub(crate) struct Patterns;

impl Generator<Cubes> for Patterns {
    fn families(&self) -> Vec<Offer> {
        vec![Offer::new("uniform", "every start and pattern as likely")]
    }

    fn generate(&self, _: &Recipe<'_, Puzzle>, random: &mut Random) -> Result<Puzzle, SpecError> {
        let (start, empty) = (random.below(9), random.below(9));
        Ok(Puzzle::new(
            start,
            std::array::from_fn(|cell| (cell != empty).then(|| Colour::ALL[random.below(3)])),
        ))
    }
}
