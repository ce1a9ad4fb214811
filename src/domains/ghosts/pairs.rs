//! Exact distances for two ghosts alone in the maze.

use super::graph::{Cell, FAR, Graph};
use super::kernel::{Layout, pair_distances};
use crate::search::{Budget, Buffer, Stop, TryPush};

/// The steps that two ghosts need to reach their targets, from every placement.
pub(super) struct PairTable {
    cells: usize,
    /// One more than the distance, and 0 where there is no way. Distances that 16 bits can't hold are
    /// cut down to the largest that they can, which keeps them a consistent lower bound.
    labels: Buffer<u16>,
}

impl PairTable {
    /// `layout` is the graph's, if it has one: the kernel fills a table several times as fast.
    pub(super) fn build(
        graph: &Graph,
        layout: Option<&Layout<'_>>,
        targets: [Cell; 2],
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let cells = graph.cells();
        let mut table = Self { cells, labels: budget.memory().zeroed((cells as u64).pow(2))? };
        match layout {
            Some(layout) => pair_distances(layout, targets, budget, |a, b, distance| {
                table.labels[a as usize * cells + b as usize] =
                    u16::try_from(distance + 1).unwrap_or(u16::MAX);
            })?,
            None => table.fill(graph, targets, budget)?,
        }
        Ok(table)
    }

    /// The distance from these cells, or [`FAR`].
    #[inline(always)]
    pub(super) fn distance(&self, a: Cell, b: Cell) -> u32 {
        const _: () = assert!(FAR == u32::MAX);
        u32::from(self.labels[a as usize * self.cells + b as usize]).wrapping_sub(1)
    }

    fn fill(&mut self, graph: &Graph, [first, second]: [Cell; 2], budget: &Budget) -> Result<(), Stop> {
        let (mut layer, mut next) = (budget.memory().buffer(), budget.memory().buffer());
        let mut label: u16 = 1;
        self.labels[first as usize * self.cells + second as usize] = label;
        layer.try_push((first, second))?;
        while !layer.is_empty() {
            label = label.saturating_add(1);
            for part in layer.chunks(4096) {
                budget.check_time()?;
                for &(a, b) in part {
                    for &x in graph.moves(a) {
                        let row = &mut self.labels[x as usize * self.cells..][..self.cells];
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
        Ok(())
    }
}
