//! The traits that a problem implements.
//!
//! [`Problem`] is all that a forward search needs. What else a problem can do (step backward, list
//! its goals, number its states) is a small trait each, which the problem hands out through a method
//! that returns `None` by default. So any strategy compiles with any problem, and one that lacks
//! something can say what.

mod capability;
mod closure;
mod heuristic;
mod walker;

use std::hash::Hash;

use capability::Missing;
pub use capability::{GoalSet, Predecessors, Ranking};
pub use closure::{FnProblem, from_fn};
pub use heuristic::{Guarantee, Heuristic, UNREACHABLE};
pub use walker::{Moves, Walker, WalkerVisitor};

/// The cost of a move or a plan. Costs are integers so that sums compare exactly.
pub type Cost = u64;

/// A state, packed without loss: equal keys are the same state. Smaller keys search faster.
pub trait Key: Copy + Eq + Hash + Send + Sync + 'static {}

impl<T: Copy + Eq + Hash + Send + Sync + 'static> Key for T {}

/// Which way a search runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// From the start to a goal.
    Forward,
    /// From the goals to the start, against the moves.
    Backward,
}

impl Direction {
    /// The other direction.
    #[must_use]
    pub fn reversed(self) -> Self {
        match self {
            Self::Forward => Self::Backward,
            Self::Backward => Self::Forward,
        }
    }
}

/// A state space with a start and a goal test.
pub trait Problem: Sync {
    /// The packed state.
    type Key: Key;

    /// The state to search from.
    fn start(&self) -> Self::Key;

    /// Whether a plan may end in `key`.
    fn is_goal(&self, key: Self::Key) -> bool;

    /// Calls `visit` with each state one move from `key` and that move's cost, always in the same order.
    fn successors(&self, key: Self::Key, visit: impl FnMut(Self::Key, Cost));

    /// Whether every move costs 1. The BFS family needs this.
    fn has_unit_costs(&self) -> bool {
        false
    }

    /// A cost that no move is cheaper than. The higher it is, the sooner bidirectional searches can stop.
    fn least_move_cost(&self) -> Cost {
        Cost::from(self.has_unit_costs())
    }

    /// Whether every move can be taken back at the same cost. The successors then serve as predecessors.
    fn is_reversible(&self) -> bool {
        false
    }

    /// True predecessors, for searching backward where moves are not reversible.
    fn as_predecessors(&self) -> Option<&impl Predecessors<Self::Key>> {
        None::<&Missing>
    }

    /// The goals as a list, for searching backward.
    fn as_goal_set(&self) -> Option<&impl GoalSet<Self::Key>> {
        None::<&Missing>
    }

    /// A numbering of the states, for dense stores.
    fn as_ranking(&self) -> Option<&impl Ranking<Self::Key>> {
        None::<&Missing>
    }

    /// Whether [`neighbours`](Self::neighbours) works backward.
    fn has_predecessors(&self) -> bool {
        self.is_reversible() || self.as_predecessors().is_some()
    }

    /// The successors of `key`, or backward its predecessors: none without [`has_predecessors`](Self::has_predecessors).
    #[inline(always)]
    fn neighbours(&self, direction: Direction, key: Self::Key, visit: impl FnMut(Self::Key, Cost)) {
        if self.is_reversible() || direction == Direction::Forward {
            self.successors(key, visit);
        } else if let Some(backward) = self.as_predecessors() {
            backward.predecessors(key, visit);
        }
    }
}
