//! The open list for unit costs: a stack of bare keys for each pair of f and g.

use std::collections::VecDeque;

use super::{Node, OpenList, Tie};
use crate::problem::{Cost, Key};
use crate::search::{Buffer, Memory, Stop, TryPush};

pub(in crate::search) struct Buckets<K> {
    /// By falling f, so that the level in use is the last and its successors' levels are next to it.
    levels: Vec<Level<K>>,
    tie: Tie,
    memory: Memory,
}

/// The open states of one f.
struct Level<K> {
    f: Cost,
    /// `stacks[i]` holds the states with g = `first_g + i`.
    first_g: Cost,
    stacks: VecDeque<Buffer<K>>,
    /// Every g that has states is in `low..high`.
    low: Cost,
    high: Cost,
}

impl<K> Level<K> {
    fn next_g(&self, tie: Tie) -> Cost {
        if tie == Tie::HighG { self.high - 1 } else { self.low }
    }

    #[cold]
    fn extend_to(&mut self, g: Cost, memory: &Memory) {
        while g < self.first_g {
            self.stacks.push_front(memory.buffer());
            self.first_g -= 1;
        }
        while g - self.first_g >= self.stacks.len() as Cost {
            self.stacks.push_back(memory.buffer());
        }
    }
}

impl<K: Key> OpenList<K> for Buckets<K> {
    fn new(tie: Tie, memory: &Memory) -> Self {
        Self { levels: Vec::new(), tie, memory: memory.clone() }
    }

    #[inline(always)]
    fn push(&mut self, Node { key, g, f }: Node<K>) -> Result<(), Stop> {
        let index = match self.levels.iter().rposition(|level| level.f >= f) {
            Some(index) if self.levels[index].f == f => index,
            above => {
                let index = above.map_or(0, |index| index + 1);
                self.levels.insert(index, Level { f, first_g: g, stacks: VecDeque::new(), low: g, high: g });
                index
            }
        };
        let level = &mut self.levels[index];
        if g.wrapping_sub(level.first_g) >= level.stacks.len() as Cost {
            level.extend_to(g, &self.memory);
        }
        (level.low, level.high) = (level.low.min(g), level.high.max(g + 1));
        level.stacks[(g - level.first_g) as usize].try_push(key)
    }

    #[inline(always)]
    fn pop(&mut self, _: impl Fn(K, Cost) -> bool) -> Result<Option<Node<K>>, Stop> {
        while let Some(level) = self.levels.last_mut() {
            let g = level.next_g(self.tie);
            if let Some(key) = level.stacks[(g - level.first_g) as usize].pop() {
                return Ok(Some(Node { key, g, f: level.f }));
            }
            match self.tie {
                Tie::HighG => level.high -= 1,
                Tie::LowG => level.low += 1,
            }
            if level.low == level.high {
                self.levels.pop();
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn upcoming(&self) -> Option<K> {
        let level = self.levels.last()?;
        level.stacks[(level.next_g(self.tie) - level.first_g) as usize].last().copied()
    }
}
