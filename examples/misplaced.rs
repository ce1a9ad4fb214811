//! A heuristic added to a built-in domain: the tiles that are out of place.
//!
//! ```console
//! cargo run --example misplaced -- audit tiles --heuristic misplaced
//! ```

use statelab::Catalog;
use statelab::domains::HeuristicOffer;
use statelab::domains::tiles::{Board, Puzzle, Tiles};
use statelab::problem::{Cost, Direction, Guarantee};

fn misplaced(puzzle: &Puzzle, direction: Direction) -> impl Fn(&Board) -> Cost + use<> {
    let target = if direction == Direction::Forward { puzzle.goal() } else { puzzle.start() };
    move |board| {
        let cells = board.tiles().iter().zip(target.tiles());
        cells.filter(|&(tile, wanted)| *tile != 0 && tile != wanted).count() as Cost
    }
}

fn main() -> std::process::ExitCode {
    let offer = HeuristicOffer::new("misplaced", Guarantee::Consistent, "the tiles that are out of place");
    Catalog::new().heuristic::<Tiles, _>(offer, misplaced).main()
}
