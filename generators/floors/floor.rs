//! A grid of walls and floor. Cells are numbered row by row.

use std::ops::RangeInclusive;

use crate::generators::Random;

/// The distance to a cell that can't be reached.
pub(crate) const FAR: u32 = u32::MAX;

/// The border is always wall, so every floor cell has eight cells around it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Floor {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) open: Vec<bool>,
}

/// What a breadth-first search from one cell found.
pub(crate) struct Reach {
    /// The cells that it reached, nearest first.
    pub(crate) cells: Vec<usize>,
    /// For every cell of the grid.
    pub(crate) distance: Vec<u32>,
}

impl Floor {
    pub(crate) fn solid(width: usize, height: usize) -> Self {
        Self { width, height, open: vec![false; width * height] }
    }

    /// Whether `cell` is off the border.
    pub(crate) fn is_inner(&self, cell: usize) -> bool {
        (1..self.width - 1).contains(&(cell % self.width))
            && (1..self.height - 1).contains(&(cell / self.width))
    }

    pub(crate) fn inner_cells(&self) -> impl Iterator<Item = usize> + use<> {
        let width = self.width;
        (1..self.height - 1).flat_map(move |y| y * width + 1..(y + 1) * width - 1)
    }

    pub(crate) fn random_inner_cell(&self, random: &mut Random) -> usize {
        (1 + random.below(self.height - 2)) * self.width + 1 + random.below(self.width - 2)
    }

    pub(crate) fn open_cells(&self) -> Vec<usize> {
        (0..self.open.len()).filter(|&cell| self.open[cell]).collect()
    }

    pub(crate) fn area(&self) -> usize {
        self.open.iter().filter(|&&open| open).count()
    }

    /// The four cells beside an inner cell, clockwise from above.
    pub(crate) fn beside(&self, cell: usize) -> [usize; 4] {
        [cell - self.width, cell + 1, cell + self.width, cell - 1]
    }

    /// The floor cells beside an inner cell.
    pub(crate) fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.beside(cell).into_iter().filter(|&next| self.open[next])
    }

    pub(crate) fn degree(&self, cell: usize) -> usize {
        self.neighbours(cell).count()
    }

    pub(crate) fn reach(&self, source: usize) -> Reach {
        let (mut cells, mut distance) = (Vec::with_capacity(self.open.len() / 2), vec![FAR; self.open.len()]);
        cells.push(source);
        distance[source] = 0;
        let mut head = 0;
        while let Some(&cell) = cells.get(head) {
            head += 1;
            for next in self.neighbours(cell) {
                if distance[next] == FAR {
                    distance[next] = distance[cell] + 1;
                    cells.push(next);
                }
            }
        }
        Reach { cells, distance }
    }

    /// A shortest path from `cell` back to the source of `reach`, with both ends.
    pub(crate) fn path_back(&self, reach: &Reach, cell: usize) -> Vec<usize> {
        let nearer =
            |&cell: &usize| self.neighbours(cell).find(|&next| reach.distance[next] < reach.distance[cell]);
        std::iter::successors(Some(cell), nearer).collect()
    }

    /// A cell some way from `cell`: mostly near, now and then anywhere in its region.
    pub(crate) fn wander(&self, cell: usize, random: &mut Random) -> usize {
        let cells = self.reach(cell).cells;
        let nearest = cells.len().min(3 << random.below(cells.len().ilog2() as usize + 1));
        cells[random.below(nearest)]
    }

    /// A long shortest path in the region of `cell`, by two sweeps. In a tree it is the longest.
    pub(crate) fn long_path(&self, cell: usize) -> Vec<usize> {
        let reach = self.reach(self.reach(cell).farthest());
        self.path_back(&reach, reach.farthest())
    }

    /// The cells of the largest connected part of the floor; the first of them if several are as large.
    pub(crate) fn largest_region(&self) -> Vec<usize> {
        let (mut unseen, mut largest, mut region) = (self.open.clone(), Vec::new(), Vec::new());
        for first in 0..unseen.len() {
            if !std::mem::take(&mut unseen[first]) {
                continue;
            }
            region.clear();
            region.push(first);
            let mut head = 0;
            while let Some(&cell) = region.get(head) {
                head += 1;
                region
                    .extend(self.beside(cell).into_iter().filter(|&next| std::mem::take(&mut unseen[next])));
            }
            if region.len() > largest.len() {
                std::mem::swap(&mut region, &mut largest);
            }
        }
        largest
    }
}

impl Reach {
    /// The cells at these distances.
    pub(crate) fn within(&self, steps: &RangeInclusive<u64>) -> &[usize] {
        let steps_to = |cell: &usize| u64::from(self.distance[*cell]);
        let near = &self.cells[..self.cells.partition_point(|cell| steps_to(cell) <= *steps.end())];
        &near[near.partition_point(|cell| steps_to(cell) < *steps.start())..]
    }

    /// The tenth of the cells that are farthest.
    pub(crate) fn outskirts(&self) -> &[usize] {
        &self.cells[self.cells.len() - self.cells.len().div_ceil(10)..]
    }

    pub(crate) fn farthest(&self) -> usize {
        self.cells[self.cells.len() - 1]
    }
}
