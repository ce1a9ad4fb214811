//! A radix heap in base 64.
//!
//! An item is linked, unsorted, into the bucket of the highest digit in which its f differs from the
//! *horizon*, which is below every f. Only the nearest bucket is ever taken out, after being split further
//! if it is large.

use crate::problem::Cost;
use crate::search::{Buffer, Memory, Stop, TryPush};

const DIGIT_BITS: u32 = 6;
const DIGITS: usize = 1 << DIGIT_BITS;
const LEVELS: usize = Cost::BITS.div_ceil(DIGIT_BITS) as usize;
/// A bucket of at most this many items is taken whole.
const SMALL_BUCKET: u32 = 16;
const NO_LINK: u32 = u32::MAX;

pub(super) struct Radix<T> {
    /// The items, and the free places among them.
    pool: Buffer<Linked<T>>,
    free: u32,
    buckets: [[Bucket; DIGITS]; LEVELS],
    /// A bit for each bucket that is not empty.
    occupied: [u64; LEVELS],
}

#[derive(Clone, Copy)]
struct Linked<T> {
    f: Cost,
    item: T,
    /// The next of its bucket, or the next free one.
    link: u32,
}

#[derive(Clone, Copy, Default)]
struct Bucket {
    first: u32,
    len: u32,
}

impl<T: Copy> Radix<T> {
    pub(super) fn new(memory: &Memory) -> Self {
        let buckets = [[Bucket::default(); DIGITS]; LEVELS];
        Self { pool: memory.buffer(), free: NO_LINK, buckets, occupied: [0; LEVELS] }
    }

    /// `f` is above `horizon`, which is what [`take`](Self::take) last gave, if it was ever called.
    #[inline(always)]
    pub(super) fn push(&mut self, horizon: Cost, f: Cost, item: T) -> Result<(), Stop> {
        let (mut index, linked) = (self.free, Linked { f, item, link: NO_LINK });
        if let Some(place) = self.pool.get_mut(index as usize) {
            self.free = std::mem::replace(place, linked).link;
        } else {
            index = self.pool.len() as u32;
            if index == NO_LINK {
                return Err(Stop::MemoryLimit);
            }
            self.pool.try_push(linked)?;
        }
        self.link(index, f, horizon);
        Ok(())
    }

    #[inline(always)]
    fn link(&mut self, index: u32, f: Cost, horizon: Cost) {
        let level = (f ^ horizon).ilog2() / DIGIT_BITS;
        let digit = (f >> (level * DIGIT_BITS)) as usize % DIGITS;
        let bucket = &mut self.buckets[level as usize][digit];
        self.pool[index as usize].link = bucket.first;
        *bucket = Bucket { first: index, len: bucket.len + 1 };
        self.occupied[level as usize] |= 1 << digit;
    }

    /// Removes some of the least items, and gives the greatest f among them as the new horizon.
    pub(super) fn take(
        &mut self,
        mut visit: impl FnMut(Cost, T) -> Result<(), Stop>,
    ) -> Result<Option<Cost>, Stop> {
        let Some(level) = self.occupied.iter().position(|&digits| digits != 0) else { return Ok(None) };
        let digit = self.occupied[level].trailing_zeros() as usize;
        self.occupied[level] &= !(1 << digit);
        let Bucket { first, len } = std::mem::take(&mut self.buckets[level][digit]);

        let chain =
            std::iter::successors(self.pool.get(first as usize), |at| self.pool.get(at.link as usize));
        let least = (len > SMALL_BUCKET).then(|| chain.take(len as usize).map(|at| at.f).min()).flatten();
        let (limit, mut horizon, mut index) = (least.unwrap_or(Cost::MAX), 0, first);
        for _ in 0..len {
            let Linked { f, item, link } = self.pool[index as usize];
            if f > limit {
                self.link(index, f, limit);
            } else {
                horizon = horizon.max(f);
                visit(f, item)?;
                self.pool[index as usize].link = std::mem::replace(&mut self.free, index);
            }
            index = link;
        }
        Ok(Some(horizon))
    }
}
