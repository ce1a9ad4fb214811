//! The floor in one line, cut into blocks of eight, so that most moves go to the next place.

use super::tile::EDGE;
use crate::domains::ghosts::graph::{Cell, Graph};

/// The moves that lead from one block to another, or within one, by the same distance.
#[derive(Clone, Copy)]
pub(super) struct Jump {
    pub(super) to_block: usize,
    /// The place after the move, less the place before.
    pub(super) distance: isize,
    /// A bit for each place that has such a move.
    pub(super) from_places: u8,
}

#[derive(Clone, Default)]
pub(super) struct Block {
    /// A bit for each place that neighbours the next one.
    pub(super) joined: u8,
    /// All other moves.
    pub(super) jumps: Vec<Jump>,
}

pub(super) struct Track {
    /// The cell at each position; a position is eight times a block, plus a place.
    pub(super) cells: Vec<Cell>,
    /// The position of each cell.
    pub(super) positions: Vec<usize>,
    pub(super) blocks: Vec<Block>,
}

impl Track {
    /// Depth-first order follows corridors, and reading order suits rooms; the one with fewer jumps wins.
    pub(super) fn of(graph: &Graph) -> Self {
        let along_corridors = Self::in_order(graph, depth_first(graph));
        let by_rows = Self::in_order(graph, (0..graph.cells() as Cell).collect());
        let jumps = |track: &Self| track.blocks.iter().map(|block| block.jumps.len()).sum::<usize>();
        std::cmp::min_by_key(along_corridors, by_rows, jumps)
    }

    fn in_order(graph: &Graph, cells: Vec<Cell>) -> Self {
        let mut positions = vec![0; cells.len()];
        cells.iter().enumerate().for_each(|(position, &cell)| positions[cell as usize] = position);
        let mut blocks = vec![Block::default(); cells.len().div_ceil(EDGE)];
        for (from, &cell) in cells.iter().enumerate() {
            let (block, place) = (&mut blocks[from / EDGE], from % EDGE);
            for to in graph.moves(cell)[1..].iter().map(|&next| positions[next as usize]) {
                let (to_block, distance) = (to / EDGE, (to % EDGE) as isize - place as isize);
                let is_alike = |jump: &&mut Jump| (jump.to_block, jump.distance) == (to_block, distance);
                if to_block == from / EDGE && distance.abs() == 1 {
                    block.joined |= u8::from(distance == 1) << place;
                } else if let Some(jump) = block.jumps.iter_mut().find(is_alike) {
                    jump.from_places |= 1 << place;
                } else {
                    block.jumps.push(Jump { to_block, distance, from_places: 1 << place });
                }
            }
        }
        Self { cells, positions, blocks }
    }
}

fn depth_first(graph: &Graph) -> Vec<Cell> {
    let mut order = Vec::with_capacity(graph.cells());
    let mut is_listed = vec![false; graph.cells()];
    // Every cell is a possible root, so that a floor in pieces is covered; dead ends are tried first.
    let mut stack: Vec<Cell> = (0..graph.cells() as Cell).collect();
    stack.extend((0..graph.cells() as Cell).find(|&cell| graph.moves(cell).len() == 2));
    while let Some(cell) = stack.pop() {
        if !std::mem::replace(&mut is_listed[cell as usize], true) {
            order.push(cell);
            stack.extend(graph.moves(cell)[1..].iter().filter(|&&next| !is_listed[next as usize]));
        }
    }
    order
}
