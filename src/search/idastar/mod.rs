//! Iterative-deepening A*.
//!
//! Each iteration is a depth-first search that prunes where f passes a bound, and the next bound is the
//! least f that was pruned. It runs on a [`Walker`]: the heuristic's own if it has one, and otherwise one
//! made of the problem's keys.

mod descent;
mod keys;
mod shared;
#[cfg(test)]
mod tests;

use super::{Crew, Found, Guide, Plan, Run, Stop, Strategy};
use crate::problem::{Direction, Guarantee, Heuristic, Problem, UNREACHABLE, Walker, WalkerVisitor};
use descent::Tally;
use keys::KeyWalker;
use shared::Iteration;

/// After this many expansions, a search by keys makes sure that it is not lost in a small space with no goal.
const EXPANSIONS_BEFORE_DOUBT: u64 = 1 << 18;

/// IDA*: optimal with any admissible heuristic, in memory that grows only with the plan's length. Its
/// plan and counters are the same for every thread count.
///
/// ```
/// use statelab::problem::{Guarantee, from_fn};
/// use statelab::search::{IdaStar, Search};
///
/// // Walk to 10: a step of one costs 2, a leap of three costs 5.
/// let road = from_fn(0_u64, |x| [(x + 1, 2), (x + 3, 5)], |x| x == 10);
/// let search = Search::new(&road).heuristic(Guarantee::Consistent, |x| 10_u64.saturating_sub(x));
/// assert_eq!(search.run(&IdaStar::new()).plan().unwrap().cost, 17);
/// ```
#[derive(Clone, Debug)]
pub struct IdaStar {
    threads: usize,
}

impl Default for IdaStar {
    fn default() -> Self {
        Self { threads: 1 }
    }
}

impl IdaStar {
    /// IDA* on one thread.
    pub fn new() -> Self {
        Self::default()
    }

    /// Shares each large iteration among this many threads.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }
}

impl Strategy for IdaStar {
    fn search<P: Problem>(&self, problem: &P, guide: &impl Guide<P>, run: &mut Run<'_>) -> Found<P::Key> {
        let heuristic = run.heuristic(problem, guide, Direction::Forward)?;
        let admissible = guide.guarantee() >= Guarantee::Admissible;
        let mut deepening = Deepening { crew: Crew::new(self.threads), admissible, run };
        heuristic.walk(problem.start(), &mut deepening).unwrap_or_else(|| {
            deepening.deepen(&KeyWalker::new(problem, &heuristic), || keys::is_trapped(problem))
        })
    }
}

struct Deepening<'r, 'a> {
    crew: Crew,
    admissible: bool,
    run: &'r mut Run<'a>,
}

impl<K> WalkerVisitor<K> for Deepening<'_, '_> {
    type Output = Found<K>;

    fn visit<W: Walker<Key = K>>(&mut self, walker: W) -> Found<K> {
        self.deepen(&walker, || false)
    }
}

impl Deepening<'_, '_> {
    fn deepen<W: Walker>(&mut self, walker: &W, is_trapped: impl FnOnce() -> bool) -> Found<W::Key> {
        let budget = self.run.budget();
        let mut doubt = Some(is_trapped);
        let (mut bound, mut previous_size, mut earlier) = (walker.start().1, 0, 0);
        let mut passed_max_cost = false;
        while bound != UNREACHABLE {
            if self.admissible && bound > budget.max_cost() {
                return Err(Stop::OverBound);
            }
            let fuel = self.run.node_limit.saturating_sub(self.run.counters.expanded);
            let mut tally = Tally::default();
            let found =
                Iteration::new(walker, bound, budget, fuel).run(&self.crew, previous_size, &mut tally);
            self.run.counters.expanded += tally.expanded;
            self.run.count_generated(tally.generated);
            self.run.note_stored(tally.longest_path as u64);

            if let Some(path) = found? {
                let below_bound = earlier + tally.expanded - tally.expanded_at_bound;
                self.run.counters.expanded_below_optimal = self.admissible.then_some(below_bound);
                let (mut walker, mut states) = (walker.clone(), Vec::with_capacity(path.len()));
                for node in &path {
                    walker.apply(&node.step);
                    states.push(walker.key(&node.step));
                }
                return Ok(Some(Plan::new(states, path[path.len() - 1].g)));
            }
            passed_max_cost |= tally.passed_max_cost;
            (bound, previous_size) = (tally.next_bound(bound), tally.expanded);
            earlier += tally.expanded;
            if doubt
                .take_if(|_| earlier >= EXPANSIONS_BEFORE_DOUBT)
                .is_some_and(|check| self.run.setup(check))
            {
                return Ok(None);
            }
        }
        if passed_max_cost { Err(Stop::OverBound) } else { Ok(None) }
    }
}
