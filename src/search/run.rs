//! The books of one search.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::{Budget, Counters, Found, Guide, Outcome, Report, Stop};
use crate::problem::{Direction, Heuristic, Problem};

/// How much work may pass between two looks at the clock, in states expanded or generated.
pub(crate) const WORK_PER_CHECK: u64 = 4096;

/// What a run is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    Plan,
    /// Ignore the goal and count the states at each depth.
    Layers,
}

/// A search in progress: its counters, its clocks and its [`Budget`].
#[derive(Debug)]
pub struct Run<'a> {
    budget: &'a Budget,
    pub(crate) aim: Aim,
    pub(crate) counters: Counters,
    /// The budget's limit, or a lower one during a stage of a portfolio.
    pub(crate) node_limit: u64,
    /// Tells whoever watches the search that what it does now is set-up.
    pub(crate) setting_up: Option<Arc<AtomicBool>>,
    next_check: u64,
    setup_time: Duration,
    layers: [Vec<u64>; 2],
}

impl<'a> Run<'a> {
    /// Times `search` and gathers its report.
    pub(crate) fn measure<S>(
        budget: &'a Budget,
        aim: Aim,
        search: impl FnOnce(&mut Self) -> Found<S>,
    ) -> Report<S> {
        let mut run = Self {
            budget,
            aim,
            counters: Counters::default(),
            node_limit: budget.node_limit(),
            setting_up: None,
            next_check: WORK_PER_CHECK,
            setup_time: Duration::ZERO,
            layers: Default::default(),
        };
        let started = Instant::now();
        let outcome = match search(&mut run) {
            Ok(Some(plan)) if plan.cost > budget.max_cost() => Outcome::Stopped(Stop::OverBound),
            Ok(Some(plan)) => Outcome::Solved(plan),
            Ok(None) => Outcome::Unsolvable,
            Err(stop) => Outcome::Stopped(stop),
        };
        let search_time = started.elapsed().saturating_sub(run.setup_time);
        let Self { counters, setup_time, layers: [forward_layers, backward_layers], .. } = run;
        Report { outcome, counters, setup_time, search_time, forward_layers, backward_layers }
    }

    /// The time, memory and cost that the search may use.
    pub fn budget(&self) -> &'a Budget {
        self.budget
    }

    /// Counts a state that is about to be expanded, or fails if the node or time limit forbids it.
    #[inline]
    pub fn count_expanded(&mut self) -> Result<(), Stop> {
        if self.counters.expanded >= self.node_limit {
            return Err(Stop::NodeLimit);
        }
        let work = self.counters.expanded + self.counters.generated;
        if work >= self.next_check {
            self.next_check = work + WORK_PER_CHECK;
            self.budget.check_time()?;
        }
        self.counters.expanded += 1;
        Ok(())
    }

    /// Counts successors.
    #[inline]
    pub fn count_generated(&mut self, successors: u64) {
        self.counters.generated += successors;
    }

    /// Notes how many distinct states are held now; the report has the most.
    #[inline]
    pub fn note_stored(&mut self, states: u64) {
        self.counters.stored = self.counters.stored.max(states);
    }

    /// Builds the guide's heuristic for one direction, as set-up time.
    pub fn heuristic<'h, P: Problem, G: Guide<P>>(
        &mut self,
        problem: &'h P,
        guide: &'h G,
        direction: Direction,
    ) -> Result<impl Heuristic<P::Key> + use<'h, P, G>, Stop>
    where
        'a: 'h,
    {
        let budget = self.budget;
        self.setup(|| guide.build(problem, direction, budget))
    }

    /// Counts the time that `build` takes as set-up rather than search.
    pub fn setup<T>(&mut self, build: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        self.setting_up.iter().for_each(|flag| flag.store(true, Relaxed));
        let built = build();
        self.setting_up.iter().for_each(|flag| flag.store(false, Relaxed));
        self.add_setup(started.elapsed());
        built
    }

    pub(crate) fn add_setup(&mut self, time: Duration) {
        self.setup_time += time;
    }

    /// Fails unless a whole layer of `width` states may be expanded. A layer that would pass the node
    /// limit is not begun, so the counters at the limit are the same for every store and thread count.
    pub(crate) fn admit_layer(&self, width: u64) -> Result<(), Stop> {
        if self.counters.expanded.saturating_add(width) > self.node_limit {
            return Err(Stop::NodeLimit);
        }
        self.budget.check_time()
    }

    /// Records the size of the next layer in one direction.
    pub(crate) fn record_layer(&mut self, direction: Direction, width: u64) {
        if width > 0 {
            self.layers[direction as usize].push(width);
        }
    }

    /// Drops the layers of an attempt that failed, before another begins.
    pub(crate) fn forget_layers(&mut self) {
        self.layers = Default::default();
    }

    /// Runs one stage of a portfolio on at most `expansions` more. `None` says that they ran out.
    pub(crate) fn stage<T>(
        &mut self,
        expansions: u64,
        search: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Option<Result<T, Stop>> {
        let outer_limit = self.node_limit;
        let stage_limit = outer_limit.min(self.counters.expanded.saturating_add(expansions));
        self.node_limit = stage_limit;
        let found = search(self);
        self.node_limit = outer_limit;
        // What one stage did below the optimal cost says nothing about the whole.
        self.counters.expanded_below_optimal = None;
        match found {
            Err(Stop::NodeLimit) if stage_limit < outer_limit => {
                self.forget_layers();
                None
            }
            found => Some(found),
        }
    }
}
