//! Starting a search from a program.

use super::{Aim, Bfs, Blind, Budget, FnGuide, Guide, Limits, Outcome, Report, Run, Stop, Strategy};
use crate::problem::{Cost, Guarantee, Problem};

/// A problem with its heuristic and limits, ready for any strategy.
#[derive(Debug)]
pub struct Search<'a, P, G = Blind> {
    problem: &'a P,
    guide: G,
    limits: Limits,
}

impl<'a, P: Problem> Search<'a, P> {
    /// A search with no heuristic and no limits.
    pub fn new(problem: &'a P) -> Self {
        Self { problem, guide: Blind, limits: Limits::default() }
    }
}

impl<'a, P: Problem, G: Guide<P>> Search<'a, P, G> {
    /// Guides informed strategies by a closure that estimates the cost to a goal.
    pub fn heuristic<F>(self, guarantee: Guarantee, estimate: F) -> Search<'a, P, FnGuide<F>>
    where
        F: Fn(P::Key) -> Cost + Sync,
    {
        self.guide(FnGuide { guarantee, estimate })
    }

    /// Guides informed strategies by heuristics that are built for each direction.
    pub fn guide<H: Guide<P>>(self, guide: H) -> Search<'a, P, H> {
        Search { problem: self.problem, guide, limits: self.limits }
    }

    /// Sets where the search gives up.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Runs one strategy.
    pub fn run(&self, strategy: &impl Strategy) -> Report<P::Key> {
        self.measure(Aim::Plan, strategy)
    }

    /// Enumerates all that the start reaches, goal or not, and gives the number of states at each depth.
    pub fn layers(&self, strategy: &Bfs) -> Result<Vec<u64>, Stop> {
        let report = self.measure(Aim::Layers, strategy);
        match report.outcome {
            Outcome::Stopped(stop) => Err(stop),
            _ => Ok(report.forward_layers),
        }
    }

    fn measure(&self, aim: Aim, strategy: &impl Strategy) -> Report<P::Key> {
        Run::measure(&Budget::new(self.limits), aim, |run| strategy.search(self.problem, &self.guide, run))
    }
}
