//! Queues that stay sorted by themselves.
//!
//! In many domains a move changes f by one of a few amounts: on an octile grid there are six. The f being
//! expanded never falls, so the states that lie the same *rise* above it arrive in order of f. A plain queue
//! for each rise then holds them sorted, and the least f is at the front of one of those.

use crate::problem::Cost;
use crate::search::{Buffer, Memory, Stop};

const LANES: usize = 16;

pub(super) struct Lanes<T> {
    used: usize,
    rises: [Cost; LANES],
    /// By a hash of a rise, the lane that it probably has.
    hints: [u8; 256],
    /// The f at the front of each lane, or `Cost::MAX` if it is empty.
    fronts: [Cost; LANES],
    lanes: [Lane<T>; LANES],
}

struct Lane<T> {
    items: Buffer<(Cost, T)>,
    /// How many of `items` are gone already.
    taken: usize,
}

impl<T: Copy> Lanes<T> {
    pub(super) fn new(memory: &Memory) -> Self {
        let lanes = [(); LANES].map(|()| Lane { items: memory.buffer(), taken: 0 });
        Self { used: 0, rises: [0; LANES], hints: [0; 256], fronts: [Cost::MAX; LANES], lanes }
    }

    /// The lane for `rise`, which is not zero, unless all belong to other rises.
    #[inline(always)]
    pub(super) fn lane_for(&mut self, rise: Cost) -> Option<usize> {
        let hint = &mut self.hints[(rise.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize];
        let mut lane = usize::from(*hint) % LANES;
        if self.rises[lane] != rise {
            lane = self.rises.iter().position(|&known| known == rise || known == 0)?;
            (self.rises[lane], self.used, *hint) = (rise, self.used.max(lane + 1), lane as u8);
        }
        Some(lane)
    }

    /// `f` is at least that of the lane's last item.
    #[inline(always)]
    pub(super) fn push(&mut self, lane: usize, f: Cost, item: T) -> Result<(), Stop> {
        self.fronts[lane] = self.fronts[lane].min(f);
        let lane = &mut self.lanes[lane];
        if lane.items.len() == lane.items.capacity() {
            lane.make_room()?;
        }
        lane.items.push((f, item));
        Ok(())
    }

    /// The least f, or `Cost::MAX` if there is no item.
    #[inline(always)]
    pub(super) fn least(&self) -> Cost {
        self.fronts[..self.used].iter().copied().fold(Cost::MAX, Cost::min)
    }

    /// Removes the items of `f`, which is the least.
    #[inline(always)]
    pub(super) fn take(&mut self, f: Cost, mut visit: impl FnMut(T) -> Result<(), Stop>) -> Result<(), Stop> {
        let mut having =
            self.fronts[..self.used].iter().rev().fold(0_u32, |set, &front| set << 1 | u32::from(front == f));
        while having != 0 {
            let index = having.trailing_zeros() as usize % LANES;
            having &= having - 1;
            let Lane { items, taken } = &mut self.lanes[index];
            let mut next = *taken;
            self.fronts[index] = loop {
                match items.get(next) {
                    Some(&(front, item)) if front == f => visit(item)?,
                    other => break other.map_or(Cost::MAX, |&(front, _)| front),
                }
                next += 1;
            };
            *taken = next;
        }
        Ok(())
    }

    /// Every item with its f.
    pub(super) fn into_items(self) -> impl Iterator<Item = (Cost, T)> {
        self.lanes.into_iter().flat_map(|lane| lane.items.into_iter().skip(lane.taken))
    }
}

impl<T> Lane<T> {
    #[cold]
    fn make_room(&mut self) -> Result<(), Stop> {
        self.items.drain(..std::mem::take(&mut self.taken));
        Ok(self.items.try_reserve(self.items.len().max(64))?)
    }
}
