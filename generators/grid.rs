//! Maps with queries, in Moving AI's formats.

use super::BuiltinSet;
use crate::domains::Domain;
use crate::domains::grid::{Cell, Grid, Moves, Query};

pub(crate) const SETS: &[BuiltinSet] = &[BuiltinSet {
    name: "sample",
    about: "eight queries in a house of 6x4 rooms",
    text: sample,
    answers: None,
}];

/// Rooms of 7x7 cells. The doors shift along the walls from room to room, and every third is missing.
fn sample() -> String {
    const WIDTH: usize = 47;
    const HEIGHT: usize = 31;
    let is_floor = |index: usize| {
        let (x, y) = (index % WIDTH, index / WIDTH);
        let (column, row) = (x / 8, y / 8);
        match (x % 8, y % 8) {
            (7, along) => along == (2 * column + 3 * row) % 7 && (column + row) % 3 != 2,
            (along, 7) => along == (5 * column + row + 3) % 7,
            _ => true,
        }
    };
    let floor: Vec<bool> = (0..WIDTH * HEIGHT).map(is_floor).collect();
    let ends =
        (0..8).map(|n| (Cell::new((1, 2 + 8 * (n % 2))), Cell::new((4 + 8 * (n * 3 / 4), 4 + 8 * (n % 4)))));
    Grid.write(&Query::on_floor(WIDTH, &floor, Moves::Eight, ends))
}
