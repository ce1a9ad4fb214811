//! Mazes for ghosts: a floor, and then letters on it.

mod draft;
mod hard;
mod mutation;
mod placement;
mod solvable;
mod unsolvable;

use super::floors::Layout;
use super::{Generator, Random, Recipe, Size, Span};
use crate::domains::ghosts::{Ghosts, MAX_GHOSTS, MAX_SIDE, Maze};
use crate::{Offer, SpecError};
use draft::Draft;
use placement::Placing;

/// The shortest side and the most ghosts that the statement allows.
const CONTEST_MIN_SIDE: usize = 4;
const CONTEST_GHOSTS: u64 = 3;

/// The generator of [`Ghosts`].
pub(crate) struct Mazes;

impl Generator<Ghosts> for Mazes {
    fn families(&self) -> Vec<Offer> {
        let sized = |offer: Offer| {
            offer
                .option("size", Some("16x16"), "width and height with the border; a side may be a range")
                .option("agents", None, "how many ghosts, or a range such as 1..3; else 3, or as many as fit")
        };
        let placed = |offer: Offer| {
            sized(offer)
                .choice("placement", &Placing::NAMES, "anywhere, far from their goals, or forced to pass")
                .choice("unsolvable", &["false", "true"], "no plan exists")
        };
        Layout::offers().into_iter().map(placed).chain([sized(hard::offer())]).collect()
    }

    fn generate(&self, recipe: &Recipe<'_, Maze>, random: &mut Random) -> Result<Maze, SpecError> {
        if recipe.family().name() == hard::NAME {
            return hard::evolve(recipe, random);
        }
        let (layout, placing) = (Layout::of(recipe)?, Placing::named(recipe.family().get("placement")));
        let is_contest = matches!(layout, Layout::Contest { .. });
        let stage =
            Stage::of(recipe, if is_contest { CONTEST_MIN_SIDE } else { Layout::MIN_SIDE }, MAX_SIDE)?;
        if recipe.unsolvable() {
            return unsolvable::draw(&stage, layout, placing, random)?.to_maze();
        }
        let max_steps = recipe.cost.map_or(u64::MAX, |cost| cost.high);
        let draft = stage.find("solvable", random, |width, height, ghosts, random| {
            placing
                .place(layout.draw(width, height, random), ghosts, max_steps, random)
                .filter(Draft::is_solvable)
        });
        draft?.to_maze()
    }

    fn vary(&self, maze: &Maze, recipe: &Recipe<'_, Maze>, random: &mut Random) -> Option<Maze> {
        let (layout, placing) = (Layout::of(recipe).ok()?, Placing::named(recipe.family().get("placement")));
        mutation::towards(recipe.cost?, &Draft::of(maze), layout, placing, random)?.to_maze().ok()
    }
}

/// The sizes and numbers of ghosts that a request allows.
struct Stage {
    size: Size,
    ghosts: Option<Span>,
}

impl Stage {
    fn of(recipe: &Recipe<'_, Maze>, min_side: usize, max_side: usize) -> Result<Self, SpecError> {
        let size = Size::option(recipe, min_side, max_side)?;
        match recipe.family().parse::<Span>("agents")? {
            Some(ghosts) if !ghosts.is_within(1, MAX_GHOSTS) => {
                Err(SpecError::new(format!("`agents={ghosts}`: a maze has from 1 to {MAX_GHOSTS} ghosts")))
            }
            ghosts => Ok(Self { size, ghosts }),
        }
    }

    /// The first draft that `draw` makes of a width, a height and a number of ghosts. Small mazes are often
    /// too cramped and cost little, so they get more tries.
    fn find(
        &self,
        kind: &str,
        random: &mut Random,
        draw: impl Fn(usize, usize, usize, &mut Random) -> Option<Draft>,
    ) -> Result<Draft, SpecError> {
        let tries = (100_000 / (self.size.width.low * self.size.height.low)).max(20);
        let as_many_as_fit = || (1..=CONTEST_GHOSTS).rev().map(Span::exactly).collect();
        let choices: Vec<Span> = self.ghosts.map_or_else(as_many_as_fit, |ghosts| vec![ghosts]);
        let found =
            choices.into_iter().flat_map(|ghosts| (0..tries).map(move |_| ghosts)).find_map(|ghosts| {
                let (width, height) = self.size.draw(random);
                draw(width, height, ghosts.draw(random), random)
            });
        found.ok_or_else(|| {
            SpecError::new(format!(
                "found no {kind} maze in {tries} tries: there is too little room for the ghosts\n  \
                 help: raise --size, lower --agents, or choose a family with more floor"
            ))
        })
    }
}
