//! One thread's depth-first search under one bound.
//!
//! A recursive IDA* spends most of its time on mispredicted branches, since whether a child passes the
//! bound is close to a coin toss. Here every child is written to the top of a stack, and the top moves up
//! only if the child is within the bound, which takes no branch. The stack also lets a plan be deeper than
//! a thread's own stack would.

use crate::problem::{Cost, Moves, UNREACHABLE, Walker};
use crate::search::{Budget, Buffer, Stop};

/// A state on the path or waiting on the stack.
#[derive(Clone, Copy)]
pub(super) struct Node<S> {
    pub(super) step: S,
    pub(super) g: Cost,
    estimate: Cost,
    depth: u32,
    /// How many of its siblings are tried after it. A search that generates children one at a time, as in
    /// published counts, never generates these if it finds the goal below this node.
    pub(super) later_siblings: u32,
}

impl<S> Node<S> {
    pub(super) fn root((step, estimate): (S, Cost)) -> Self {
        Self { step, g: 0, estimate, depth: 0, later_siblings: 0 }
    }
}

/// The work of some part of an iteration.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tally {
    pub(super) expanded: u64,
    pub(super) expanded_at_bound: u64,
    pub(super) generated: u64,
    /// In states.
    pub(super) longest_path: usize,
    pub(super) passed_max_cost: bool,
    /// The least of f - bound - 1, wrapping, so that an f within the bound is never less than a pruned one.
    least_excess: Cost,
}

impl Default for Tally {
    fn default() -> Self {
        Self {
            expanded: 0,
            expanded_at_bound: 0,
            generated: 0,
            longest_path: 0,
            passed_max_cost: false,
            least_excess: Cost::MAX,
        }
    }
}

impl Tally {
    pub(super) fn add(&mut self, other: &Self) {
        self.expanded += other.expanded;
        self.expanded_at_bound += other.expanded_at_bound;
        self.generated += other.generated;
        self.longest_path = self.longest_path.max(other.longest_path);
        self.passed_max_cost |= other.passed_max_cost;
        self.least_excess = self.least_excess.min(other.least_excess);
    }

    /// The least f that was pruned, or [`UNREACHABLE`].
    pub(super) fn next_bound(&self, bound: Cost) -> Cost {
        self.least_excess.saturating_add(bound + 1)
    }
}

/// Why [`Descent::advance`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    Exhausted,
    /// The path ends in a goal.
    Goal,
    OutOfFuel,
    /// The next node is at the depth where the search was told to stop.
    Cutoff,
}

/// Why the inner loop, which allocates nothing, returned.
enum Pause {
    Event(Event),
    /// The next node is deeper than any before it.
    Deeper,
    /// The stack must be this long for the next node's children.
    StackFull(usize),
}

pub(super) struct Descent<W: Walker> {
    walker: W,
    bound: Cost,
    max_cost: Cost,
    /// The first `applied` nodes are those whose steps the walker has made.
    path: Buffer<Node<W::Step>>,
    applied: usize,
    /// The first `waiting` nodes are yet to be searched, from the last.
    stack: Buffer<Node<W::Step>>,
    waiting: usize,
    pub(super) tally: Tally,
}

impl<W: Walker> Descent<W> {
    pub(super) fn new(walker: &W, bound: Cost, budget: &Budget) -> Self {
        Self {
            walker: walker.clone(),
            bound,
            max_cost: budget.max_cost(),
            path: budget.memory().buffer(),
            applied: 0,
            stack: budget.memory().buffer(),
            waiting: 0,
            tally: Tally::default(),
        }
    }

    /// Turns to the subtree at the end of `path`, with a fresh tally.
    pub(super) fn begin(&mut self, path: &[Node<W::Step>]) -> Result<(), Stop> {
        let (&root, above) = path.split_last().expect("a path has the start");
        self.path[..self.applied].iter().rev().for_each(|node| self.walker.undo(&node.step));
        above.iter().for_each(|node| self.walker.apply(&node.step));
        self.applied = above.len();
        self.tally = Tally { longest_path: above.len(), ..Tally::default() };
        lengthen(&mut self.path, above.len(), root)?;
        self.path[..above.len()].copy_from_slice(above);
        lengthen(&mut self.stack, 1, root)?;
        (self.stack[0], self.waiting) = (root, 1);
        Ok(())
    }

    /// From the start to the node that was visited last.
    pub(super) fn path(&self) -> &[Node<W::Step>] {
        &self.path[..self.applied]
    }

    /// Leaves the next node unsearched, and gives the path to it.
    pub(super) fn skip(&mut self) -> impl Iterator<Item = Node<W::Step>> {
        self.waiting -= 1;
        let node = self.stack[self.waiting];
        self.path[..node.depth as usize].iter().copied().chain([node])
    }

    /// Searches on, at depths below `cutoff`, spending one of `fuel` on each expansion.
    pub(super) fn advance(&mut self, fuel: &mut u64, cutoff: usize) -> Result<Event, Stop> {
        loop {
            match self.spin(fuel) {
                Pause::Event(event) => return Ok(event),
                Pause::Deeper if self.tally.longest_path >= cutoff => return Ok(Event::Cutoff),
                Pause::Deeper if self.tally.longest_path >= u32::MAX as usize => {
                    return Err(Stop::MemoryLimit);
                }
                Pause::Deeper => {
                    self.tally.longest_path += 1;
                    lengthen(&mut self.path, self.tally.longest_path, self.stack[0])?;
                }
                Pause::StackFull(needed) => {
                    let filler = self.stack[0];
                    lengthen(&mut self.stack, needed, filler)?;
                }
            }
        }
    }

    #[inline(never)]
    fn spin(&mut self, fuel: &mut u64) -> Pause {
        let (walker, bound, max_cost) = (&mut self.walker, self.bound, self.max_cost);
        let (path, stack) = (&mut self.path[..self.tally.longest_path], &mut self.stack[..]);
        let (mut applied, mut waiting, mut tally, mut left) = (self.applied, self.waiting, self.tally, *fuel);
        let pause = loop {
            let top = waiting.wrapping_sub(1);
            let Some(&node) = stack.get(top) else { break Pause::Event(Event::Exhausted) };
            let depth = node.depth as usize;
            if node.g > max_cost {
                (waiting, tally.passed_max_cost) = (top, true);
                continue;
            }
            if depth >= path.len() {
                break Pause::Deeper;
            }
            path.get(depth..applied).into_iter().flatten().rev().for_each(|node| walker.undo(&node.step));
            walker.apply(&node.step);
            (path[depth], applied) = (node, depth + 1);
            if walker.is_goal(&node.step) {
                break Pause::Event(Event::Goal);
            }
            if left == 0 {
                break Pause::Event(Event::OutOfFuel);
            }

            let least_excess = tally.least_excess;
            let mut children =
                Children { stack, top, g: node.g, depth: node.depth + 1, bound, count: 0, least_excess };
            walker.expand(&node.step, node.estimate, &mut children);
            let Children { top: new_top, count, least_excess, .. } = children;
            if new_top >= stack.len() {
                stack[top] = node;
                break Pause::StackFull(new_top + 1);
            }
            (waiting, tally.least_excess) = (new_top, least_excess);
            left -= 1;
            tally.generated += u64::from(count);
            tally.expanded_at_bound += u64::from(node.g + node.estimate == bound);
        };
        tally.expanded += *fuel - left;
        (self.applied, self.waiting, self.tally, *fuel) = (applied, waiting, tally, left);
        pause
    }
}

fn lengthen<T: Copy>(buffer: &mut Buffer<T>, len: usize, filler: T) -> Result<(), Stop> {
    if let Some(more) = len.checked_sub(buffer.len()) {
        buffer.try_reserve(more)?;
        buffer.resize(len, filler);
    }
    Ok(())
}

/// Stacks the children of one node. Those that don't fit are only counted in `top`.
struct Children<'a, S> {
    stack: &'a mut [Node<S>],
    top: usize,
    /// The parent's.
    g: Cost,
    depth: u32,
    bound: Cost,
    count: u32,
    least_excess: Cost,
}

impl<S> Moves<S> for Children<'_, S> {
    #[inline(always)]
    fn offer_if(&mut self, exists: bool, step: S, cost: Cost, estimate: Cost) {
        let g = self.g.saturating_add(cost);
        let f = std::hint::select_unpredictable(exists, g.saturating_add(estimate), UNREACHABLE);
        if let Some(slot) = self.stack.get_mut(self.top) {
            *slot = Node { step, g, estimate, depth: self.depth, later_siblings: self.count };
        }
        self.top += usize::from(f <= self.bound);
        self.count += u32::from(exists);
        self.least_excess = self.least_excess.min(f.wrapping_sub(self.bound + 1));
    }
}
