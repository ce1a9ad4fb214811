//! A walker for any problem, made of its keys and successors.

use hashbrown::HashSet;

use crate::problem::{Cost, Heuristic, Moves, Problem, UNREACHABLE, Walker};
use crate::search::KeyHasher;

/// The most states that [`is_trapped`] looks at.
const SMALL_SPACE: usize = 1 << 16;

/// It never steps onto its own path, so cycles of zero cost do no harm and a finite space runs out.
pub(super) struct KeyWalker<'a, P: Problem, H> {
    problem: &'a P,
    heuristic: &'a H,
    on_path: HashSet<P::Key, KeyHasher>,
    successors: Vec<(P::Key, Cost)>,
    /// Whose successors those are. A state is offered again when the stack had to grow for it.
    listed: Option<P::Key>,
}

#[derive(Clone, Copy)]
pub(super) struct KeyStep<K> {
    from: K,
    to: K,
}

impl<'a, P: Problem, H> KeyWalker<'a, P, H> {
    pub(super) fn new(problem: &'a P, heuristic: &'a H) -> Self {
        Self { problem, heuristic, on_path: HashSet::default(), successors: Vec::new(), listed: None }
    }
}

impl<P: Problem, H> Clone for KeyWalker<'_, P, H> {
    fn clone(&self) -> Self {
        Self { on_path: self.on_path.clone(), ..Self::new(self.problem, self.heuristic) }
    }
}

impl<P: Problem, H: Heuristic<P::Key>> Walker for KeyWalker<'_, P, H> {
    type Key = P::Key;
    type Step = KeyStep<P::Key>;

    fn start(&self) -> (Self::Step, Cost) {
        let start = self.problem.start();
        (KeyStep { from: start, to: start }, self.heuristic.estimate(start))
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

    fn expand(&mut self, step: &Self::Step, estimate: Cost, moves: &mut impl Moves<Self::Step>) {
        if self.listed.replace(step.to) != Some(step.to) {
            self.successors.clear();
            self.problem.successors(step.to, |child, cost| self.successors.push((child, cost)));
        }
        for &(child, cost) in self.successors.iter().rev().filter(|(child, _)| *child != step.from) {
            let is_cycle = self.on_path.contains(&child);
            let estimate =
                if is_cycle { UNREACHABLE } else { self.heuristic.update(step.to, estimate, child) };
            moves.offer(KeyStep { from: step.to, to: child }, cost, estimate);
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
