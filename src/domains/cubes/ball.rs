//! All boards within some number of rolls of one start: the forward half of a search, for many goals.

use super::packed::{self, CUBE_TURNS, PATTERN_BITS, Packed, RANKS};
use crate::problem::Cost;
use crate::search::{Budget, Buffer, Counters, Stop};

/// Empty cells times the top colours of eight cubes.
const PATTERNS: u64 = 9 * 3_u64.pow(8);

/// A layer is worth expanding if it is narrower than this, plus the next for each goal still outside.
const WIDTH_FOR_ONE_GOAL: usize = 16_000;
const WIDTH_PER_GOAL: usize = 500;

pub(super) struct Ball {
    pub(super) start: Packed,
    pub(super) radius: Cost,
    pub(super) counters: Counters,
    /// Two bits for each rank: 0 outside the ball, else 1 plus the depth modulo 3.
    labels: Buffer<u8>,
    /// For each pattern, one more than a nearest board that shows it; 0 if none is inside.
    nearest: Buffer<Packed>,
}

fn pattern_number(board: Packed) -> usize {
    let tops = board & 0o17_0000_0000 | (board & 0o6666_6666) >> 1;
    packed::in_base::<3>(tops) as usize
}

impl Ball {
    /// Grows a ball for as long as that is cheaper than searching backward from the `patterns` outside it.
    /// A limit on time, nodes or cost only makes it smaller.
    pub(super) fn grow(start: Packed, mut patterns: Vec<Packed>, budget: &Budget) -> Result<Self, Stop> {
        let memory = budget.memory();
        let mut ball = Self {
            start,
            radius: 0,
            counters: Counters { stored: 1, ..Counters::default() },
            labels: memory.zeroed(u64::from(RANKS).div_ceil(4))?,
            nearest: memory.zeroed(PATTERNS)?,
        };
        let (mut layer, mut next) = (memory.buffer(), memory.buffer());
        layer.try_reserve(1)?;
        layer.push(start);
        ball.enter(start, 1);
        loop {
            for &board in &layer {
                let nearest = &mut ball.nearest[pattern_number(board)];
                *nearest = if *nearest == 0 { board + 1 } else { *nearest };
            }
            patterns.retain(|&pattern| ball.nearest(pattern).is_none());
            let is_worthwhile =
                !patterns.is_empty() && layer.len() < WIDTH_FOR_ONE_GOAL + WIDTH_PER_GOAL * patterns.len();
            let is_allowed = ball.radius < budget.max_cost()
                && ball.counters.expanded + layer.len() as u64 <= budget.node_limit()
                && budget.check_time().is_ok();
            if layer.is_empty() || !is_worthwhile || !is_allowed {
                return Ok(ball);
            }
            ball.expand(&layer, &mut next)?;
            std::mem::swap(&mut layer, &mut next);
        }
    }

    fn expand(&mut self, layer: &[Packed], next: &mut Buffer<Packed>) -> Result<(), Stop> {
        self.radius += 1;
        let label = 1 + (self.radius % 3) as u8;
        next.clear();
        // Listing a run's successors before probing for them lets the probes overlap.
        let mut successors = [0; 1024];
        for boards in layer.chunks(successors.len() / 4) {
            let mut listed = 0;
            for &board in boards {
                packed::rolls(board, &CUBE_TURNS, |successor| {
                    successors[listed] = successor;
                    listed += 1;
                });
            }
            let mut kept = 0;
            for index in 0..listed {
                successors[kept] = successors[index];
                kept += usize::from(self.enter(successors[index], label));
            }
            next.try_reserve(kept)?;
            next.extend_from_slice(&successors[..kept]);
            self.counters.generated += listed as u64;
        }
        self.counters.expanded += layer.len() as u64;
        self.counters.stored += next.len() as u64;
        Ok(())
    }

    /// Labels `board` unless it is inside already, and says whether it did.
    #[inline(always)]
    fn enter(&mut self, board: Packed, label: u8) -> bool {
        let rank = packed::rank(board);
        let (byte, shift) = (&mut self.labels[rank as usize / 4], rank % 4 * 2);
        let is_new = *byte >> shift & 3 == 0;
        *byte |= (label * u8::from(is_new)) << shift;
        is_new
    }

    #[inline(always)]
    fn label(&self, board: Packed) -> u8 {
        let rank = packed::rank(board);
        self.labels[rank as usize / 4] >> (rank % 4 * 2) & 3
    }

    #[inline(always)]
    pub(super) fn contains(&self, board: Packed) -> bool {
        self.label(board) != 0
    }

    /// A board inside that shows `pattern` and is as near the start as any.
    pub(super) fn nearest(&self, pattern: Packed) -> Option<Packed> {
        self.nearest[pattern_number(pattern & PATTERN_BITS)].checked_sub(1)
    }

    /// Extends `path`, which ends inside, by a shortest way to the start.
    pub(super) fn lead_home(&self, path: &mut Vec<Packed>) {
        let Some(mut board) = path.last().copied() else { return };
        let mut label = self.label(board);
        while board != self.start {
            label = if label == 1 { 3 } else { label - 1 };
            packed::rolls(board, &CUBE_TURNS, |neighbour| {
                board = std::hint::select_unpredictable(self.label(neighbour) == label, neighbour, board);
            });
            path.push(board);
        }
    }
}
