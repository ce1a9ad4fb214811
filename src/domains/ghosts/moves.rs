//! Joint moves.
//!
//! A state is a number with one digit for each ghost's cell, ghost `a` first. Keys use a base that is a
//! power of two, and ranks use the number of cells, so one enumeration serves both. Ghosts are placed in
//! turn, and a conflict is rejected as soon as the second ghost of it is placed.

use std::ops::{Add, Shl, Shr};

use super::MAX_GHOSTS;
use super::graph::{Cell, Graph};
use crate::problem::Key;

/// An unsigned integer that holds a joint state.
pub(super) trait Word:
    Key + From<Cell> + Add<Output = Self> + Shl<u32, Output = Self> + Shr<u32, Output = Self>
{
    fn low_bits(self) -> u32;
}

macro_rules! word {
    ($($integer:ty),*) => {$(
        impl Word for $integer {
            #[inline(always)]
            fn low_bits(self) -> u32 {
                self as u32
            }
        }
    )*};
}
word!(u32, u64, u128);

/// The base in which a state is written.
pub(super) trait Base<W: Word>: Copy {
    /// Makes room for one more digit.
    fn shift(self, number: W) -> W;

    /// The number without its last digit, and that digit.
    fn split(self, number: W) -> (W, Cell);

    #[inline(always)]
    fn join(self, cells: impl IntoIterator<Item = Cell>) -> W {
        cells.into_iter().fold(W::from(0), |number, cell| self.shift(number) + W::from(cell))
    }

    /// Fills `cells` with the number's digits.
    #[inline(always)]
    fn spread(self, mut number: W, cells: &mut [Cell]) {
        for cell in cells[1..].iter_mut().rev() {
            (number, *cell) = self.split(number);
        }
        cells[0] = number.low_bits();
    }
}

/// The base of keys: this many bits a digit.
#[derive(Clone, Copy)]
pub(super) struct Bits(pub(super) u32);

impl<W: Word> Base<W> for Bits {
    #[inline(always)]
    fn shift(self, number: W) -> W {
        number << self.0
    }

    #[inline(always)]
    fn split(self, number: W) -> (W, Cell) {
        (number >> self.0, number.low_bits() & ((1 << self.0) - 1))
    }
}

/// The base of ranks: the number of cells.
#[derive(Clone, Copy)]
pub(super) struct Radix(pub(super) u64);

impl Base<u64> for Radix {
    #[inline(always)]
    fn shift(self, number: u64) -> u64 {
        number * self.0
    }

    #[inline(always)]
    fn split(self, number: u64) -> (u64, Cell) {
        (number / self.0, (number % self.0) as Cell)
    }
}

/// The cell, besides `new` itself, that a ghost's move from `old` to `new` forbids to a ghost now at
/// `other`: if the move enters `other`, the two must not swap.
#[inline(always)]
pub(super) fn swap_ban(old: Cell, new: Cell, other: Cell) -> Cell {
    if new == other { old } else { new }
}

/// Calls `visit` with every state one step from `state`, except the step in which all ghosts wait.
#[inline(always)]
pub(super) fn joint_moves<W: Word>(graph: &Graph, base: impl Base<W>, state: W, mut visit: impl FnMut(W)) {
    if graph.ghosts() != 3 {
        let mut step = Step { graph, base, from: [0; MAX_GHOSTS], to: [0; MAX_GHOSTS], state };
        base.spread(state, &mut step.from[..graph.ghosts()]);
        return step.place(0, W::from(0), &mut visit);
    }
    // The contest's case is worth its own loops.
    let mut from = [0; 3];
    base.spread(state, &mut from);
    let [a, b, c] = from;
    let last_moves = graph.moves(c);
    // Waiting is each cell's first move, so the very first combination is the one to leave out.
    let mut z_moves = &last_moves[1..];
    for &x in graph.moves(a) {
        let (x_bans_b, x_bans_c) = (swap_ban(a, x, b), swap_ban(a, x, c));
        for &y in graph.moves(b) {
            if y == x || y == x_bans_b {
                continue;
            }
            let (prefix, y_bans_c) = (base.shift(base.join([x, y])), swap_ban(b, y, c));
            for &z in z_moves {
                if z != x && z != y && z != x_bans_c && z != y_bans_c {
                    visit(prefix + W::from(z));
                }
            }
            z_moves = last_moves;
        }
    }
}

/// A joint move of any number of ghosts, while it is being put together.
struct Step<'a, W, B> {
    graph: &'a Graph,
    base: B,
    state: W,
    from: [Cell; MAX_GHOSTS],
    to: [Cell; MAX_GHOSTS],
}

impl<W: Word, B: Base<W>> Step<'_, W, B> {
    fn place(&mut self, ghost: usize, placed: W, visit: &mut impl FnMut(W)) {
        let (here, prefix) = (self.from[ghost], self.base.shift(placed));
        for &cell in self.graph.moves(here) {
            let mut earlier = self.from[..ghost].iter().zip(&self.to[..ghost]);
            if earlier.any(|(&old, &new)| cell == new || cell == swap_ban(old, new, here)) {
                continue;
            }
            let next = prefix + W::from(cell);
            if ghost + 1 < self.graph.ghosts() {
                self.to[ghost] = cell;
                self.place(ghost + 1, next, visit);
            } else if next != self.state {
                visit(next);
            }
        }
    }
}
