//! A problem made of closures.

use super::{Cost, Key, Problem};

/// A problem from a start, a function that lists each state's `(successor, cost)` pairs, and a goal test.
///
/// ```
/// use statelab::problem::from_fn;
/// use statelab::search::{Bfs, Search};
///
/// // From 1 to 100 by doubling or adding one.
/// let problem = from_fn(1_u32, |n| [(2 * n, 1), (n + 1, 1)], |n| n == 100).with_unit_costs();
/// let report = Search::new(&problem).run(&Bfs::new());
/// assert_eq!(report.plan().unwrap().states, [1, 2, 3, 6, 12, 24, 25, 50, 100]);
/// ```
pub fn from_fn<K, S, I, G>(start: K, successors: S, is_goal: G) -> FnProblem<K, S, G>
where
    K: Key,
    S: Fn(K) -> I + Sync,
    I: IntoIterator<Item = (K, Cost)>,
    G: Fn(K) -> bool + Sync,
{
    FnProblem { start, successors, is_goal, unit_costs: false }
}

/// The problem that [`from_fn`] makes.
#[derive(Clone, Debug)]
pub struct FnProblem<K, S, G> {
    start: K,
    successors: S,
    is_goal: G,
    unit_costs: bool,
}

impl<K, S, G> FnProblem<K, S, G> {
    /// Counts every move as 1, whatever cost is listed, so that the BFS family can search it.
    #[must_use]
    pub fn with_unit_costs(self) -> Self {
        Self { unit_costs: true, ..self }
    }
}

impl<K, S, I, G> Problem for FnProblem<K, S, G>
where
    K: Key,
    S: Fn(K) -> I + Sync,
    I: IntoIterator<Item = (K, Cost)>,
    G: Fn(K) -> bool + Sync,
{
    type Key = K;

    fn start(&self) -> K {
        self.start
    }

    fn is_goal(&self, key: K) -> bool {
        (self.is_goal)(key)
    }

    fn successors(&self, key: K, mut visit: impl FnMut(K, Cost)) {
        for (next, cost) in (self.successors)(key) {
            visit(next, if self.unit_costs { 1 } else { cost });
        }
    }

    fn has_unit_costs(&self) -> bool {
        self.unit_costs
    }
}
