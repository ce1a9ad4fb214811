//! The board's symmetries, which bring any start to one of three.
//!
//! A mirror changes no cube, since opposite faces match. Swapping rows with columns swaps the colours
//! that face along x and y, which swapping red with blue puts right again.

use super::board::Cell;
use super::packed::{self, Packed};
use super::{Board, Colour, Cube, Puzzle};

/// The starts that remain: a corner, an edge and the centre.
pub(super) const CANONICAL_STARTS: [usize; 3] = [0, 1, 4];

/// The map from one puzzle to its equal with a canonical start.
pub(super) struct Symmetry {
    /// Which of [`CANONICAL_STARTS`] it leads to.
    pub(super) class: usize,
    /// Where each cell goes.
    images: [u8; 9],
    transposes: bool,
    /// The puzzle's cube for each digit of a canonical board.
    cubes: [Cell; 8],
}

impl Symmetry {
    /// The one for puzzles that start with `start` empty.
    pub(super) fn of(start: usize) -> Self {
        let (column, row) = (start % 3, start / 3);
        let transposes = row == 1 && column != 1;
        let images = std::array::from_fn(|cell| {
            let x = if column == 2 { 2 - cell % 3 } else { cell % 3 };
            let y = if row == 2 { 2 - cell / 3 } else { cell / 3 };
            (if transposes { 3 * x + y } else { 3 * y + x }) as u8
        });
        let cubes = std::array::from_fn(|digit| {
            let cube = (digit < 6).then(|| packed::cube(digit as u32))?;
            let [top, along_x, along_y] = [cube.top, cube.along_y, cube.along_x].map(swap_red_and_blue);
            Some(if transposes { Cube { top, along_x, along_y } } else { cube })
        });
        Self { class: column % 2 + row % 2, images, transposes, cubes: cubes.map(Cell::new) }
    }

    /// The canonical puzzle's goal in which no cube is twisted.
    pub(super) fn pattern(&self, puzzle: &Puzzle) -> Packed {
        let mut pattern = [None; 9];
        for (image, top) in self.images.into_iter().zip(puzzle.pattern()) {
            pattern[usize::from(image)] = if self.transposes { top.map(swap_red_and_blue) } else { top };
        }
        packed::showing(pattern)
    }

    /// The puzzle's own board for a canonical one.
    #[inline]
    pub(super) fn restore(&self, board: Packed) -> Board {
        let cells = packed::by_cell(board);
        Board(self.images.map(|image| self.cubes[(cells >> (3 * image) & 7) as usize]))
    }
}

fn swap_red_and_blue(colour: Colour) -> Colour {
    [Colour::White, Colour::Blue, Colour::Red][colour as usize]
}
