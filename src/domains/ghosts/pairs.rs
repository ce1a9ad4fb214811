//! Exact distances for two ghosts alone in the maze.

use super::graph::{Cell, FAR, Graph};
use crate::search::{Budget, Buffer, Stop, TryPush};

/// A table for each two ghosts, in the order (a, b), (a, c), (b, c), (a, d), ...
pub(super) struct PairTables {
    cells: usize,
    /// One more than the distance, and 0 where there is no way. Distances that 16 bits can't hold are
    /// cut down to the largest that they can, which keeps them a consistent lower bound.
    tables: Vec<Buffer<u16>>,
}

impl PairTables {
    pub(super) fn build(graph: &Graph, targets: &[Cell], budget: &Budget) -> Result<Self, Stop> {
        let pairs = (0..targets.len())
            .flat_map(|second| (0..second).map(move |first| (targets[first], targets[second])));
        let tables = pairs.map(|target| distances_to(graph, target, budget)).collect::<Result<_, _>>()?;
        Ok(Self { cells: graph.cells(), tables })
    }

    /// The distance of ghosts `first < second` from these cells, or [`FAR`].
    #[inline(always)]
    pub(super) fn distance(&self, (first, second): (usize, usize), a: Cell, b: Cell) -> u32 {
        let table = &self.tables[second * (second - 1) / 2 + first];
        u32::from(table[a as usize * self.cells + b as usize]).checked_sub(1).unwrap_or(FAR)
    }

    #[inline(always)]
    pub(super) fn largest(&self, cells: &[Cell]) -> u32 {
        let mut largest = 0;
        for (second, &b) in cells.iter().enumerate() {
            for (first, &a) in cells[..second].iter().enumerate() {
                largest = largest.max(self.distance((first, second), a, b));
            }
        }
        largest
    }
}

fn distances_to(graph: &Graph, target: (Cell, Cell), budget: &Budget) -> Result<Buffer<u16>, Stop> {
    let cells = graph.cells();
    let mut table = budget.memory().zeroed::<u16>((cells as u64).pow(2))?;
    let (mut layer, mut next) = (budget.memory().buffer(), budget.memory().buffer());
    let mut label: u16 = 1;
    table[target.0 as usize * cells + target.1 as usize] = label;
    layer.try_push(target)?;
    while !layer.is_empty() {
        label = label.saturating_add(1);
        for part in layer.chunks(4096) {
            budget.check_time()?;
            for &(a, b) in part {
                for &x in graph.moves(a) {
                    let row = &mut table[x as usize * cells..][..cells];
                    for &y in graph.moves(b) {
                        if row[y as usize] == 0 && y != x && (x, y) != (b, a) {
                            row[y as usize] = label;
                            next.try_push((x, y))?;
                        }
                    }
                }
            }
        }
        layer.clear();
        std::mem::swap(&mut layer, &mut next);
    }
    Ok(table)
}
