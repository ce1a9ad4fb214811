//! Mazes for ghosts: a floor, and then letters on it.

mod draft;
mod placement;
mod solvable;

use super::floors::Layout;
use super::{Generator, Random, Recipe, Size, Span};
use crate::domains::ghosts::{Ghosts, MAX_GHOSTS, MAX_SIDE, Maze};
use crate::{Offer, SpecError};
use draft::Draft;
use placement::Placing;

/// The generator of [`Ghosts`].
pub(crate) struct Mazes;

impl Generator<Ghosts> for Mazes {
    fn families(&self) -> Vec<Offer> {
        let with_ghosts = |offer: Offer| {
            offer
                .option("size", Some("16x16"), "width and height with the border; a side may be a range")
                .option("agents", Some("3"), "how many ghosts, or a range such as 1..3")
                .choice("placement", &Placing::NAMES, "anywhere, far from their goals, or forced to pass")
        };
        Layout::offers().into_iter().map(with_ghosts).collect()
    }

    fn generate(&self, recipe: &Recipe<'_, Maze>, random: &mut Random) -> Result<Maze, SpecError> {
        let (layout, size, agents): (_, Size, Span) =
            (Layout::of(recipe)?, recipe.option("size")?, recipe.option("agents")?);
        if !size.is_within(Layout::MIN_SIDE, MAX_SIDE) || !agents.is_within(1, MAX_GHOSTS) {
            return Err(SpecError::new(format!(
                "sides must be from 3 to {MAX_SIDE}, and ghosts from 1 to {MAX_GHOSTS}"
            )));
        }
        let placing = Placing::named(recipe.family().get("placement"));
        for _ in 0..100 {
            let ((width, height), ghosts) = (size.draw(random), agents.draw(random));
            let floor = layout.draw(width, height, random);
            let letters = placing.place(&floor, &mut floor.largest_region(), ghosts, random);
            if let Some(draft) = letters.map(|letters| Draft { floor, letters }).filter(Draft::is_solvable) {
                return draft.to_maze();
            }
        }
        Err(SpecError::new("found no solvable maze; raise the size or lower the number of ghosts"))
    }
}
