//! Instances that come with the domain: a fixed set, and a generator.

use statelab::generators::{BuiltinSet, Generator, Random, Recipe};
use statelab::{Offer, SpecError};

use crate::domain::{Hanoi, MAX_DISCS, PEGS, Towers};

/// The answers are the Frame-Stewart numbers.
pub const SAMPLE: BuiltinSet = BuiltinSet::new("sample", "towers of 3 to 7 discs", || {
    (3..=7).map(|discs| "A".repeat(discs) + "\n").collect()
})
.answers("5\n9\n13\n17\n25\n");

pub struct Scattered;

impl Generator<Hanoi> for Scattered {
    fn families(&self) -> Vec<Offer> {
        vec![Offer::new("scattered", "each disc on a random peg").option("size", Some("8"), "how many discs")]
    }

    fn generate(&self, recipe: &Recipe<'_, Towers>, random: &mut Random) -> Result<Towers, SpecError> {
        match recipe.option("size")? {
            discs @ 1..=MAX_DISCS => {
                Ok(Towers((0..discs).map(|_| random.below(PEGS.into()) as u8).collect()))
            }
            _ => Err(SpecError::new(format!("the size must be from 1 to {MAX_DISCS} discs"))),
        }
    }
}
