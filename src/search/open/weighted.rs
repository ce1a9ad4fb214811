//! The open list for costs of any size.
//!
//! A binary heap spends most of a weighted search in comparisons. This is a radix heap in base 64 instead:
//! a state whose f is past the *horizon* is linked, unsorted, into the bucket of the highest digit in which
//! the two differ. Only the nearest bucket is ever sorted, after being split further if it is large.
//!
//! A radix heap needs f never to fall, and knows nothing of ties. So the states up to the horizon are kept in
//! full order: in a sorted stack, where a successor as good as its parent lands on top, or failing that in a
//! binary heap. At worst, with a wild heuristic, that heap holds them all.

use std::cmp::Ordering;

use super::heap::Heap;
use super::{Node, OpenList, Tie};
use crate::problem::{Cost, Key};
use crate::search::{Buffer, Memory, Stop, TryPush};

const DIGIT_BITS: u32 = 6;
const DIGITS: usize = 1 << DIGIT_BITS;
const LEVELS: usize = Cost::BITS.div_ceil(DIGIT_BITS) as usize;
/// A bucket of at most this many states is sorted whole.
const SMALL_BUCKET: u32 = 16;
/// How far below the top of the sorted stack a state may be inserted.
const REACH: usize = 24;
const NO_LINK: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Entry<K> {
    f: Cost,
    /// g, with its bits flipped if high g goes first.
    tie: Cost,
    /// Falls with each push.
    age: u64,
    key: K,
    /// The next entry of its bucket, or the next free one.
    link: u32,
}

impl<K> Entry<K> {
    #[inline(always)]
    fn rank(&self) -> (u128, u64) {
        (u128::from(self.f) << 64 | u128::from(self.tie), self.age)
    }
}

impl<K> PartialEq for Entry<K> {
    fn eq(&self, other: &Self) -> bool {
        self.rank() == other.rank()
    }
}

impl<K> PartialOrd for Entry<K> {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.rank().cmp(&other.rank()))
    }
}

#[derive(Clone, Copy, Default)]
struct Bucket {
    first: u32,
    len: u32,
}

pub(in crate::search) struct Weighted<K> {
    horizon: Cost,
    /// The first to go is last. It has room for any bucket, so that popping never allocates.
    sorted: Buffer<Entry<K>>,
    strays: Heap<Entry<K>>,
    /// The entries past the horizon, and the free places among them.
    pool: Buffer<Entry<K>>,
    free: u32,
    buckets: [[Bucket; DIGITS]; LEVELS],
    /// A bit for each bucket that is not empty.
    occupied: [u64; LEVELS],
    flip: Cost,
    age: u64,
}

impl<K: Key> Weighted<K> {
    /// Links the pool's entry into the bucket of its `f`, which is past the horizon, and gives the bucket's size.
    #[inline(always)]
    fn link(&mut self, index: u32, f: Cost) -> usize {
        let level = (f ^ self.horizon).ilog2() / DIGIT_BITS;
        let digit = (f >> (level * DIGIT_BITS)) as usize % DIGITS;
        let bucket = &mut self.buckets[level as usize][digit];
        self.pool[index as usize].link = bucket.first;
        *bucket = Bucket { first: index, len: bucket.len + 1 };
        self.occupied[level as usize] |= 1 << digit;
        bucket.len as usize
    }

    #[inline(always)]
    fn push_far(&mut self, entry: Entry<K>) -> Result<(), Stop> {
        let mut index = self.free;
        if let Some(place) = self.pool.get_mut(index as usize) {
            self.free = std::mem::replace(place, entry).link;
        } else {
            index = self.pool.len() as u32;
            if index == NO_LINK {
                return Err(Stop::MemoryLimit);
            }
            self.pool.try_push(entry)?;
        }
        let len = self.link(index, entry.f);
        if len > self.sorted.capacity() {
            self.sorted.try_reserve(len - self.sorted.len())?;
        }
        Ok(())
    }

    #[inline(always)]
    fn push_near(&mut self, entry: Entry<K>) -> Result<(), Stop> {
        if self.sorted.len().checked_sub(REACH).is_some_and(|deepest| self.sorted[deepest] < entry) {
            return self.strays.push(entry);
        }
        self.sorted.try_push(entry)?;
        settle_last(&mut self.sorted);
        Ok(())
    }

    /// Moves the horizon into the nearest bucket, and what it passes into the sorted stack, which is empty.
    fn advance(&mut self) -> Option<()> {
        let level = self.occupied.iter().position(|&digits| digits != 0)?;
        let digit = self.occupied[level].trailing_zeros() as usize;
        self.occupied[level] &= !(1 << digit);
        let Bucket { first, len } = std::mem::take(&mut self.buckets[level][digit]);

        let chain =
            std::iter::successors(self.pool.get(first as usize), |entry| self.pool.get(entry.link as usize));
        let least =
            (len > SMALL_BUCKET).then(|| chain.take(len as usize).map(|entry| entry.f).min()).flatten();
        self.horizon = least.unwrap_or(Cost::MAX);
        let mut index = first;
        for _ in 0..len {
            let entry = self.pool[index as usize];
            if entry.f > self.horizon {
                self.link(index, entry.f);
            } else {
                self.sorted.push(entry);
                self.pool[index as usize].link = std::mem::replace(&mut self.free, index);
            }
            index = entry.link;
        }
        self.sorted.reverse();
        self.sorted.sort_unstable_by_key(|entry| std::cmp::Reverse(entry.rank()));
        self.horizon = self.sorted.first()?.f;
        Some(())
    }
}

/// Sinks the last entry of a stack that is otherwise sorted to its place.
#[inline(always)]
fn settle_last<K: Key>(stack: &mut [Entry<K>]) {
    let mut hole = stack.len() - 1;
    let entry = stack[hole];
    while hole > 0 && stack[hole - 1] < entry {
        stack[hole] = stack[hole - 1];
        hole -= 1;
    }
    stack[hole] = entry;
}

impl<K: Key> OpenList<K> for Weighted<K> {
    fn new(tie: Tie, memory: &Memory) -> Self {
        Self {
            horizon: 0,
            sorted: memory.buffer(),
            strays: Heap::new(memory),
            pool: memory.buffer(),
            free: NO_LINK,
            buckets: [[Bucket::default(); DIGITS]; LEVELS],
            occupied: [0; LEVELS],
            flip: if tie == Tie::HighG { !0 } else { 0 },
            age: u64::MAX,
        }
    }

    #[inline(always)]
    fn push(&mut self, Node { key, g, f }: Node<K>) -> Result<(), Stop> {
        self.age -= 1;
        let entry = Entry { f, tie: g ^ self.flip, age: self.age, key, link: NO_LINK };
        if f > self.horizon { self.push_far(entry) } else { self.push_near(entry) }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Node<K>> {
        let entry = match self.strays.peek() {
            Some(stray) if self.sorted.last().is_none_or(|top| stray < top) => self.strays.pop(),
            _ => {
                if self.sorted.is_empty() {
                    self.advance()?;
                }
                self.sorted.pop()
            }
        };
        entry.map(|Entry { f, tie, key, .. }| Node { key, g: tie ^ self.flip, f })
    }

    #[inline(always)]
    fn upcoming(&self) -> Option<K> {
        self.sorted.last().map(|entry| entry.key)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::{Cost, Memory, Node, OpenList, Stop, Tie, Weighted};
    use crate::search::hash_of;

    #[test]
    fn the_order_is_that_of_a_sorted_set() {
        for seed in 0..120_u64 {
            let tie = if seed % 2 == 0 { Tie::HighG } else { Tie::LowG };
            let (spread, unit) =
                ([2, 50, 5000, 1 << 40, Cost::MAX][seed as usize % 5], [1, 1, 977][seed as usize % 3]);
            let mut open = Weighted::new(tie, &Memory::new(None));
            let (mut model, mut last_f) = (BTreeSet::new(), 0_u64);
            for step in 0..3000_u64 {
                let draw = |salt: u8| hash_of((seed, step, salt));
                if step < 1500 && draw(0) % 4 != 0 {
                    let floor = if seed % 7 < 2 { 0 } else { last_f };
                    let (f, g) = (floor.saturating_add((draw(1) % spread).saturating_mul(unit)), draw(2) % 9);
                    open.push(Node { key: step, g, f }).unwrap();
                    model.insert((f, if tie == Tie::HighG { !g } else { g }, !step, g));
                } else {
                    let expected = model.pop_first().map(|(f, _, age, g)| (f, g, !age));
                    assert_eq!(open.pop().map(|node| (node.f, node.g, node.key)), expected, "seed {seed}");
                    last_f = expected.map_or(0, |(f, ..)| f);
                }
            }
            assert!(model.is_empty());
        }
    }

    #[test]
    fn every_part_counts_against_the_memory_limit() {
        let shapes: [fn(u64) -> (Cost, Cost); 3] = [|n| (n, 0), |n| (0, n), |n| (0, !n)];
        for shape in shapes {
            let mut open = Weighted::new(Tie::HighG, &Memory::new(Some(1 << 16)));
            let filled = (0..3000).map(shape).try_for_each(|(f, g)| open.push(Node { key: 0_u32, g, f }));
            assert_eq!(filled, Err(Stop::MemoryLimit));
        }
    }
}
