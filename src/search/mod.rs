//! The strategies, and what they share: limits, counters, stores and open lists.
//!
//! A [`Strategy`] is generic over the problem, so its inner loop is compiled for each one. It keeps
//! its counters in a [`Run`] and leaves through `?` when a limit is hit, which is why counters survive
//! limits. [`Search`] starts a run and gives its [`Report`].

mod astar;
mod bae;
mod bfs;
mod bibfs;
mod budget;
mod costs;
mod crew;
mod guide;
mod idastar;
mod memory;
mod mm;
mod open;
mod outcome;
mod run;
mod store;
mod task;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod two_way;

pub use astar::AStar;
pub use bae::Bae;
pub use bfs::Bfs;
pub use bibfs::BiBfs;
pub use budget::{Budget, Limits};
pub(crate) use crew::{Crew, MAX_THREADS};
pub use guide::{Blind, FnGuide, Guide};
pub use idastar::IdaStar;
pub(crate) use memory::{Buffer, Memory, TryPush};
pub use mm::Mm;
pub(crate) use open::Heap;
pub use open::Tie;
pub use outcome::{Counters, Found, Outcome, Plan, Report, Stop};
pub(crate) use run::Aim;
pub use run::Run;
pub use store::Store;
pub use task::Search;

use crate::problem::{GoalSet, Problem};

/// A way to search.
pub trait Strategy: Sync {
    /// Searches `problem`, counting its work in `run` and obeying the run's limits. An informed
    /// strategy gets its heuristics from `guide` through [`Run::heuristic`].
    fn search<P: Problem>(&self, problem: &P, guide: &impl Guide<P>, run: &mut Run<'_>) -> Found<P::Key>;
}

/// The states that a backward search starts from, or the capability that `problem` lacks for one.
pub(crate) fn backward_roots<P: Problem>(problem: &P) -> Result<Vec<P::Key>, Stop> {
    if !problem.has_predecessors() {
        return Err(Stop::needs("predecessors"));
    }
    Ok(problem.as_goal_set().ok_or_else(|| Stop::needs("a listable goal set"))?.goals())
}

/// A key's hash, the same in every run of one build. It is never stored.
#[inline(always)]
pub(crate) fn hash_of(key: impl std::hash::Hash) -> u64 {
    std::hash::BuildHasher::hash_one(&KeyHasher::default(), key)
}

pub(crate) type KeyHasher = foldhash::fast::FixedState;

/// Scrambles a number, the same way on every platform: the finaliser of SplitMix64.
pub(crate) fn mix(number: u64) -> u64 {
    let number = (number ^ number >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let number = (number ^ number >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ number >> 31
}

/// The positions of a word's set bits.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then_some(word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}
