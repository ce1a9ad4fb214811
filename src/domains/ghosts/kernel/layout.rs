//! A maze laid out on bitboards.

use super::board::{Board, SIDE, Spot};
use crate::domains::ghosts::graph::{Cell, Graph};

/// What the kernel needs to know of one cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Site {
    /// The cell alone.
    pub(super) here: Board,
    /// Its floor neighbours.
    pub(super) around: Board,
}

/// Where one of the two ghosts that index the tables can be. A maze with fewer than three ghosts has
/// stand-ins, which stay at one spot and are in nobody's way.
pub(super) struct Track {
    pub(super) floor: Board,
    pub(super) sites: Box<[Site; 256]>,
    /// Each floor spot's number, below `len`.
    pub(super) numbers: [u8; 256],
    pub(super) len: usize,
}

pub(in crate::domains::ghosts) struct Layout<'a> {
    pub(super) graph: &'a Graph,
    /// The spot of each cell.
    spots: Vec<Spot>,
    real: Track,
    stand_in: Track,
}

impl<'a> Layout<'a> {
    /// `None` unless the floor fits in 16x16.
    pub(in crate::domains::ghosts) fn of(graph: &'a Graph) -> Option<Self> {
        let points = || (0..graph.cells() as Cell).map(|cell| graph.point(cell));
        let (left, top) = (points().map(|point| point.x).min()?, points().next()?.y);
        let spots = points().map(|point| {
            let (x, y) = (usize::from(point.x - left), usize::from(point.y - top));
            (x < SIDE && y < SIDE).then(|| (y * SIDE + x) as Spot)
        });
        let spots: Vec<Spot> = spots.collect::<Option<_>>()?;

        let track = |floor: &[Spot]| Track {
            floor: floor.iter().copied().collect(),
            sites: Box::new([Site::default(); 256]),
            numbers: [0; 256],
            len: floor.len(),
        };
        let mut real = track(&spots);
        for (cell, &spot) in spots.iter().enumerate() {
            let around = graph.moves(cell as Cell)[1..].iter().map(|&next| spots[next as usize]).collect();
            real.sites[usize::from(spot)] = Site { here: [spot].into_iter().collect(), around };
            real.numbers[usize::from(spot)] = cell as u8;
        }
        Some(Self { graph, spots, real, stand_in: track(&[0]) })
    }

    /// The tracks of ghosts a, b and c, when the last `ghosts` of them are real.
    pub(super) fn tracks(&self, ghosts: usize) -> [&Track; 3] {
        [3, 2, 1].map(|needed| if ghosts >= needed { &self.real } else { &self.stand_in })
    }

    pub(super) fn spot(&self, cell: Cell) -> Spot {
        self.spots[cell as usize]
    }

    pub(super) fn cell(&self, spot: Spot) -> Cell {
        self.real.numbers[usize::from(spot)].into()
    }

    /// The spots of up to three cells, after those of the stand-ins.
    pub(super) fn triple(&self, cells: &[Cell]) -> [Spot; 3] {
        std::array::from_fn(|ghost| {
            (ghost + cells.len()).checked_sub(3).map_or(0, |index| self.spot(cells[index]))
        })
    }

    /// For each distance from 0, the cells that are at most that far from `target`.
    pub(super) fn balls(&self, target: Cell) -> Vec<Board> {
        let mut balls = vec![Board::EMPTY; self.graph.cells()];
        for (cell, distance) in self.graph.distances(target).into_iter().enumerate() {
            if let Some(ball) = balls.get_mut(distance as usize) {
                ball.insert(self.spots[cell]);
            }
        }
        for distance in 1..balls.len() {
            balls[distance] = balls[distance].union(&balls[distance - 1]);
        }
        balls
    }
}
