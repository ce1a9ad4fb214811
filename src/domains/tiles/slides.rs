//! The walker that IDA* runs on, for any heuristic that can follow a slide.
//!
//! After its first move the blank has at most three ways to go on. The walker always works out three, and
//! marks those that leave the board, so that no branch depends on where the blank is.

use super::space::slide;
use super::{Board, Size};
use crate::domains::permutation::Word;
use crate::problem::{Cost, Moves, Walker};

/// A tile's move into the blank.
#[derive(Clone, Copy)]
pub(super) struct Slide<W> {
    pub(super) before: W,
    pub(super) after: W,
    pub(super) tile: u8,
    pub(super) from: usize,
    pub(super) to: usize,
}

impl<W: Word> Slide<W> {
    #[inline(always)]
    pub(super) fn between(before: W, after: W) -> Self {
        let from = after.first_zero();
        Self { before, after, tile: before.get(from), from, to: before.first_zero() }
    }
}

/// A heuristic whose estimate after a slide follows from the one before.
pub(super) trait Follower<W>: Sync {
    fn estimate(&self, board: W) -> Cost;

    fn follow(&self, estimate: Cost, slide: Slide<W>) -> Cost;
}

/// The blank's cell and the way it came there, with the ways that it can go on.
#[derive(Clone, Copy, Default)]
pub(super) struct Junction {
    pub(super) blank: u8,
    /// Last to first, as walkers offer them. Only at the start are all four in use.
    pub(super) ways: [Way; 4],
}

#[derive(Clone, Copy, Default)]
pub(super) struct Way {
    pub(super) exists: bool,
    /// Where the blank goes. If the way doesn't exist, some other cell where it could.
    pub(super) cell: u8,
    pub(super) junction: u8,
}

/// Every junction of a board, by number; 0 is the start's.
pub(super) fn junctions(size: Size, start: usize) -> Box<[Junction; 256]> {
    let arrivals = (0..size.cells()).flat_map(|from| size.neighbours(from).map(move |cell| (from, cell)));
    let arrivals: Vec<(usize, usize)> = [(start, start)].into_iter().chain(arrivals).collect();
    let mut junctions = Box::new([Junction::default(); 256]);
    for (junction, &(from, blank)) in junctions.iter_mut().zip(&arrivals) {
        junction.blank = blank as u8;
        let mut onward = size.neighbours(blank).filter(|&cell| cell != from).map(|cell| {
            let junction = arrivals.iter().position(|&arrival| arrival == (blank, cell)).unwrap_or(0);
            Way { exists: true, cell: cell as u8, junction: junction as u8 }
        });
        let mut missing = Way::default();
        for way in junction.ways.iter_mut().rev() {
            *way = onward.next().unwrap_or(missing);
            missing = Way { exists: false, ..*way };
        }
    }
    junctions
}

pub(super) struct Slider<'a, W, F> {
    follower: &'a F,
    junctions: &'a [Junction; 256],
    start: W,
    goal: W,
}

impl<W: Copy, F> Clone for Slider<'_, W, F> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<'a, W: Word, F> Slider<'a, W, F> {
    pub(super) fn new(follower: &'a F, junctions: &'a [Junction; 256], start: W, goal: &Board) -> Self {
        Self { follower, junctions, start, goal: W::pack(goal.tiles()) }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Position<W> {
    board: W,
    junction: u8,
}

impl<W: Word, F: Follower<W>> Walker for Slider<'_, W, F> {
    type Key = W;
    type Step = Position<W>;

    fn start(&self) -> (Position<W>, Cost) {
        (Position { board: self.start, junction: 0 }, self.follower.estimate(self.start))
    }

    fn key(&self, position: &Position<W>) -> W {
        position.board
    }

    #[inline(always)]
    fn is_goal(&self, position: &Position<W>) -> bool {
        position.board == self.goal
    }

    #[inline(always)]
    fn expand(&mut self, position: &Position<W>, estimate: Cost, moves: &mut impl Moves<Position<W>>) {
        let Junction { blank, ways: [fourth, ways @ ..] } = &self.junctions[usize::from(position.junction)];
        if fourth.exists {
            self.offer(position.board, *blank, fourth, estimate, moves);
        }
        for way in ways {
            self.offer(position.board, *blank, way, estimate, moves);
        }
    }
}

impl<W: Word, F: Follower<W>> Slider<'_, W, F> {
    #[inline(always)]
    fn offer(&self, before: W, blank: u8, way: &Way, estimate: Cost, moves: &mut impl Moves<Position<W>>) {
        let (from, to) = (usize::from(way.cell), usize::from(blank));
        let after = slide(before, from, to);
        let estimate =
            self.follower.follow(estimate, Slide { before, after, tile: before.get(from), from, to });
        moves.offer_if(way.exists, Position { board: after, junction: way.junction }, 1, estimate);
    }
}
