//! What a problem may offer beyond a forward search.

use super::{Cost, Direction, Problem};

/// Moves followed against their direction.
pub trait Predecessors<K> {
    /// Calls `visit` with each state that has a move into `key`, and that move's cost.
    fn predecessors(&self, key: K, visit: impl FnMut(K, Cost));
}

/// Goals few enough to list.
pub trait GoalSet<K> {
    /// Every state that passes the goal test.
    fn goals(&self) -> Vec<K>;
}

/// A dense numbering of states. Ranks that stand for no state are allowed, and only cost memory.
pub trait Ranking<K>: Sync {
    /// One more than the largest rank.
    fn rank_count(&self) -> u64;

    /// The state's own number, below [`rank_count`](Self::rank_count).
    fn rank(&self, key: K) -> u64;

    /// The inverse of [`rank`](Self::rank).
    fn unrank(&self, rank: u64) -> K;

    /// The ranks of a state's [`neighbours`](Problem::neighbours) in `problem`, which this numbers.
    /// Override it where they follow from the rank faster than through keys.
    ///
    /// `visit(rank, 1)` gives one neighbour. Several with nearby ranks may go in one call, and are then
    /// looked up together: each set bit `i` of the second argument stands for `rank + i`.
    #[inline(always)]
    fn neighbour_ranks(
        &self,
        problem: &impl Problem<Key = K>,
        direction: Direction,
        rank: u64,
        mut visit: impl FnMut(u64, u64),
    ) {
        problem.neighbours(direction, self.unrank(rank), |key, _| visit(self.rank(key), 1));
    }
}

/// Stands in for a capability that a problem lacks. It has no values, so code that would use it
/// compiles to nothing.
pub(super) enum Missing {}

impl<K> Predecessors<K> for Missing {
    fn predecessors(&self, _: K, _: impl FnMut(K, Cost)) {
        match *self {}
    }
}

impl<K> GoalSet<K> for Missing {
    fn goals(&self) -> Vec<K> {
        match *self {}
    }
}

impl<K> Ranking<K> for Missing {
    fn rank_count(&self) -> u64 {
        match *self {}
    }

    fn rank(&self, _: K) -> u64 {
        match *self {}
    }

    fn unrank(&self, _: u64) -> K {
        match *self {}
    }
}
