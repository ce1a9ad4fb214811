//! Moves made in place, for depth-first search.

use super::Cost;

/// A problem's moves and one heuristic, fused for a depth-first search. It holds one working state, makes
/// and takes back moves in it, and derives each estimate from the one before.
///
/// The search keeps a [`Step`](Self::Step) for each move that it has yet to try. A state that fits in a
/// few words may as well live in the step, which leaves [`apply`](Self::apply) and [`undo`](Self::undo)
/// nothing to do.
///
/// A heuristic hands out its walker through [`Heuristic::walk`](super::Heuristic::walk). Nothing checks a
/// walker's path for cycles, so it must have no cycle of zero cost, and a goal that it can reach.
pub trait Walker: Clone + Send + Sync {
    /// The problem's packed state.
    type Key;

    /// A move, with what the walker needs to know about the state that it leads to.
    type Step: Copy + Send + Sync;

    /// The step into the start, which is applied first, and the start's estimate.
    fn start(&self) -> (Self::Step, Cost);

    /// Makes a move that was offered in the working state.
    #[inline(always)]
    fn apply(&mut self, step: &Self::Step) {
        let _ = step;
    }

    /// Takes back the move that was applied last.
    #[inline(always)]
    fn undo(&mut self, step: &Self::Step) {
        let _ = step;
    }

    /// The working state, which `step` led to.
    fn key(&self, step: &Self::Step) -> Self::Key;

    /// Whether the working state, which `step` led to, is a goal.
    fn is_goal(&self, step: &Self::Step) -> bool;

    /// Offers each move from the working state, which `step` led to and whose estimate is `estimate`, but
    /// not the move back. The last one offered is tried first.
    fn expand(&mut self, step: &Self::Step, estimate: Cost, moves: &mut impl Moves<Self::Step>);
}

/// Takes the moves of one state from a [`Walker`].
pub trait Moves<S> {
    /// A move, its cost, and the estimate after it.
    #[inline(always)]
    fn offer(&mut self, step: S, cost: Cost, estimate: Cost) {
        self.offer_if(true, step, cost, estimate);
    }

    /// Like [`offer`](Self::offer) if the move `exists`, and without a branch. A walker that works out the
    /// same number of moves in every state gives the processor nothing to mispredict.
    fn offer_if(&mut self, exists: bool, step: S, cost: Cost, estimate: Cost);
}

/// A search that runs on a walker, whatever its type.
pub trait WalkerVisitor<K> {
    /// What the search gives.
    type Output;

    /// Runs the search.
    fn visit<W: Walker<Key = K>>(&mut self, walker: W) -> Self::Output;
}
