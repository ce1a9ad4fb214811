//! A walker for any problem, made of its keys and successors.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use hashbrown::HashSet;

use crate::problem::{Cost, Heuristic, Moves, Problem, UNREACHABLE, Walker};
use crate::search::{KeyHasher, Plan};

/// The most states that [`is_trapped`] looks at.
const SMALL_SPACE: usize = 1 << 16;

/// It never steps onto its own path, so cycles of zero cost do no harm and a finite space runs out.
pub(super) struct KeyWalker<'a, P: Problem, H> {
    problem: &'a P,
    heuristic: &'a H,
    max_cost: Cost,
    passed_max_cost: &'a AtomicBool,
    on_path: HashSet<P::Key, KeyHasher>,
    successors: Vec<(P::Key, Cost)>,
    /// Whose successors those are. A state is offered again when the stack had to grow for it.
    listed: Option<P::Key>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct KeyStep<K> {
    from: K,
    to: K,
    g: Cost,
    /// How many moves from the same state are tried after it.
    later: u64,
}

/// As [`super::retrace`], but without expanding any state again.
pub(super) fn retrace<K: Copy>(steps: &[KeyStep<K>]) -> (Plan<K>, u64) {
    let plan = Plan::new(steps.iter().map(|step| step.to).collect(), steps[steps.len() - 1].g);
    (plan, steps.iter().map(|step| step.later).sum())
}

impl<'a, P: Problem, H> KeyWalker<'a, P, H> {
    pub(super) fn new(
        problem: &'a P,
        heuristic: &'a H,
        max_cost: Cost,
        passed_max_cost: &'a AtomicBool,
    ) -> Self {
        Self {
            problem,
            heuristic,
            max_cost,
            passed_max_cost,
            on_path: HashSet::default(),
            successors: Vec::new(),
            listed: None,
        }
    }
}

impl<P: Problem, H> Clone for KeyWalker<'_, P, H> {
    fn clone(&self) -> Self {
        Self { on_path: self.on_path.clone(), successors: Vec::new(), listed: None, ..*self }
    }
}

impl<P: Problem, H: Heuristic<P::Key>> Walker for KeyWalker<'_, P, H> {
    type Key = P::Key;
    type Step = KeyStep<P::Key>;

    fn start(&self) -> (Self::Step, Cost) {
        let start = self.problem.start();
        (KeyStep { from: start, to: start, g: 0, later: 0 }, self.heuristic.estimate(start))
    }

    fn apply(&mut self, step: &Self::Step) {
        self.on_path.insert(step.to);
    }

    fn undo(&mut self, step: &Self::Step) {
        self.on_path.remove(&step.to);
    }

    fn key(&self, step: &Self::Step) -> P::Key {
        step.to
    }

    fn is_goal(&self, step: &Self::Step) -> bool {
        self.problem.is_goal(step.to)
    }

    fn expand(&mut self, step: &Self::Step, f: Cost, moves: &mut impl Moves<Self::Step>) {
        if self.listed.replace(step.to) != Some(step.to) {
            self.successors.clear();
            self.problem.successors(step.to, |child, cost| self.successors.push((child, cost)));
        }
        let onward = self.successors.iter().rev().filter(|(child, _)| *child != step.from);
        for (&(child, cost), later) in onward.zip(0..) {
            let g = step.g.saturating_add(cost);
            let mut child_f = if self.on_path.contains(&child) {
                UNREACHABLE
            } else {
                g.saturating_add(self.heuristic.update(step.to, f - step.g, child))
            };
            if g > self.max_cost && child_f != UNREACHABLE {
                self.passed_max_cost.store(true, Relaxed);
                child_f = UNREACHABLE;
            }
            moves.offer(KeyStep { from: step.to, to: child, g, later }, child_f);
        }
    }
}

/// Whether the start reaches only a few states, none of them a goal. IDA* would find that out too, but only
/// after trying every path among them.
pub(super) fn is_trapped<P: Problem>(problem: &P) -> bool {
    let mut waiting = vec![problem.start()];
    let mut seen: HashSet<P::Key, KeyHasher> = waiting.iter().copied().collect();
    while let Some(key) = waiting.pop() {
        if problem.is_goal(key) || seen.len() > SMALL_SPACE {
            return false;
        }
        problem.successors(key, |child, _| waiting.extend(seen.insert(child).then_some(child)));
    }
    true
}
