//! The longest corridors that the contest's rules allow, with a fork at one end or both.
//!
//! Count the corners of cells. The first floor cell has four, and under the rules each further one brings
//! exactly two more, so the corners that are left bound the cells that can still be added. A 16x16 maze has
//! 225 corners and so at most 111 floor cells. A beam search extends corridors a cell at a time, and keeps
//! those that have wasted the fewest corners.

use std::cmp::Reverse;

use super::Floor;
use crate::generators::Random;

/// The longest side: a row is one word.
pub(crate) const MAX_SIDE: usize = 32;

/// How many corridors the search keeps at a time.
const BEAM: usize = 16;

/// A column and a row.
type Spot = (usize, usize);

#[derive(Clone, Copy, PartialEq, Eq)]
struct Cells([u32; MAX_SIDE]);

impl Cells {
    fn has(&self, (x, y): Spot) -> bool {
        self.0[y] >> x & 1 == 1
    }

    fn add(&mut self, (x, y): Spot) {
        self.0[y] |= 1 << x;
    }

    /// Takes out an inner cell and the eight around it.
    fn remove_around(&mut self, (x, y): Spot) {
        self.0[y - 1..=y + 1].iter_mut().for_each(|row| *row &= !(7 << (x - 1)));
    }

    /// Those that can be reached from `spot`, and `spot` itself.
    fn region(&self, spot: Spot, height: usize) -> Self {
        let mut region = Self([0; MAX_SIDE]);
        region.add(spot);
        loop {
            let before = region;
            for y in (1..height - 1).chain((1..height - 2).rev()) {
                let (room, mut row) = (self.0[y], region.0[y]);
                let mut new = (region.0[y - 1] | region.0[y + 1] | row << 1 | row >> 1) & room & !row;
                while new != 0 {
                    row |= new;
                    new = (row << 1 | row >> 1) & room & !row;
                }
                region.0[y] = row;
            }
            if region == before {
                return region;
            }
        }
    }

    fn corners(&self, height: usize) -> u32 {
        self.0[..height]
            .windows(2)
            .map(|rows| rows[0] | rows[1])
            .map(|row| (row | row << 1).count_ones())
            .sum()
    }
}

#[derive(Clone, Copy)]
struct Snake {
    body: Cells,
    /// Where it may go on: the cells that touch none of it but its last two.
    room: Cells,
    neck: Spot,
    head: Spot,
}

fn beside((x, y): Spot) -> [Spot; 4] {
    [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]
}

impl Snake {
    /// One step from `neck` to `head`. A fork has two `leaves` beside the neck.
    fn new(width: usize, height: usize, leaves: &[Spot], neck: Spot, head: Spot) -> Self {
        let (mut body, mut room) = (Cells([0; MAX_SIDE]), Cells([0; MAX_SIDE]));
        room.0[1..height - 1].fill((1 << (width - 1)) - 2);
        leaves.iter().chain([&neck, &head]).for_each(|&spot| body.add(spot));
        leaves.iter().for_each(|&leaf| room.remove_around(leaf));
        Self { body, room, neck, head }
    }

    /// A first step from a random cell, if there is room for it there.
    fn hatch(width: usize, height: usize, forked: bool, random: &mut Random) -> Option<Self> {
        let neck = (1 + random.below(width - 2), 1 + random.below(height - 2));
        let is_inner = |&(x, y): &Spot| (1..width - 1).contains(&x) && (1..height - 1).contains(&y);
        let mut around: Vec<Spot> = beside(neck).into_iter().filter(is_inner).collect();
        random.shuffle(&mut around);
        let (&head, leaves) = around.get(..if forked { 3 } else { 1 })?.split_first()?;
        Some(Self::new(width, height, leaves, neck, head))
    }

    fn steps(&self) -> impl Iterator<Item = Spot> {
        beside(self.head).into_iter().filter(|&spot| self.room.has(spot) && spot != self.neck)
    }

    fn step_to(mut self, head: Spot, height: usize) -> Self {
        self.body.add(head);
        self.room.remove_around(self.neck);
        Self { body: self.body, room: self.room.region(head, height), neck: self.head, head }
    }

    /// Its floor, with two leaves at the head if it is to be `forked` and they fit.
    fn finish(&self, forked: bool) -> Option<Cells> {
        let (mut body, mut leaves) = (self.body, self.steps());
        if forked {
            body.add(leaves.next()?);
            body.add(leaves.next()?);
        }
        Some(body)
    }
}

/// The tries without a gain after which a corridor is given up for a new one.
const PATIENCE: usize = 2000;

/// An evolving corridor with forks at up to two ends.
pub(crate) struct Breeder {
    width: usize,
    height: usize,
    forks: usize,
    parent: Option<Floor>,
    tries_since_gain: usize,
}

impl Breeder {
    /// The sides are from 3 to [`MAX_SIDE`].
    pub(crate) fn new(width: usize, height: usize, forks: usize) -> Self {
        Self { width, height, forks, parent: None, tries_since_gain: 0 }
    }

    /// The longest of `tries` more corridors, if any fits. Most are the last one cut at a random place and
    /// grown again.
    pub(crate) fn longest(&mut self, tries: usize, random: &mut Random) -> Option<Floor> {
        (0..tries).filter_map(|_| self.breed(random)).max_by_key(Floor::area)
    }

    fn breed(&mut self, random: &mut Random) -> Option<Floor> {
        let Self { width, height, forks, .. } = *self;
        self.tries_since_gain += 1;
        self.parent.take_if(|_| self.tries_since_gain > PATIENCE);
        let child = if let Some(parent) = &self.parent {
            let (stump, forked) = cut(parent, random);
            extend(vec![stump], width, height, forks > usize::from(forked), random)?
        } else {
            let hatched = (0..4 * BEAM).filter_map(|_| Snake::hatch(width, height, forks > 0, random));
            extend(hatched.collect(), width, height, forks > 1, random)?
        };
        let to_beat = self.parent.as_ref().map_or(0, Floor::area);
        if child.area() > to_beat {
            self.tries_since_gain = 0;
        }
        if child.area() >= to_beat {
            self.parent = Some(child.clone());
        }
        Some(child)
    }
}

/// A random part of a corridor, from one of its ends, and whether that end is a fork.
fn cut(floor: &Floor, random: &mut Random) -> (Snake, bool) {
    let mut path = floor.long_path(floor.open_cells()[0]);
    if random.chance(0.5) {
        path.reverse();
    }
    let spot = |cell: usize| (cell % floor.width, cell / floor.width);
    let forked = floor.degree(path[1]) > 2;
    let spine = &path[usize::from(forked)..];
    let leaves: Vec<Spot> = floor.neighbours(spine[0]).filter(|&cell| cell != spine[1]).map(spot).collect();
    let first = Snake::new(floor.width, floor.height, &leaves, spot(spine[0]), spot(spine[1]));
    let kept = spine[2..].iter().take(random.below(spine.len() - 1));
    (kept.fold(first, |snake, &cell| snake.step_to(spot(cell), floor.height)), forked)
}

/// The longest corridor that the beam finds from these beginnings.
fn extend(
    mut snakes: Vec<Snake>,
    width: usize,
    height: usize,
    forked: bool,
    random: &mut Random,
) -> Option<Floor> {
    let mut best = None;
    while !snakes.is_empty() {
        best = snakes.iter().find_map(|snake| snake.finish(forked)).or(best);
        let longer: Vec<Snake> =
            snakes.iter().flat_map(|snake| snake.steps().map(|spot| snake.step_to(spot, height))).collect();
        // Equal futures get equal lots, which brings them together to be dropped.
        let salt = random.word();
        let lot = |snake: &Snake| {
            let words = snake.room.0[..height].iter().map(|&row| u64::from(row));
            let words = words.chain([snake.head.0 as u64, snake.head.1 as u64]);
            words.fold(salt, |lot, word| (lot ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29))
        };
        let mut ranks: Vec<_> = (longer.iter().enumerate())
            .map(|(index, snake)| ((Reverse(snake.room.corners(height)), lot(snake)), index))
            .collect();
        ranks.sort_unstable();
        ranks.dedup_by_key(|&mut (merit, _)| merit);
        snakes = ranks.iter().take(BEAM).map(|&(_, index)| longer[index]).collect();
    }
    let body = best?;
    Some(Floor {
        width,
        height,
        open: (0..width * height).map(|cell| body.has((cell % width, cell / width))).collect(),
    })
}
