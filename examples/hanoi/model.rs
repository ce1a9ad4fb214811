//! The puzzle as a search sees it: two bits a disc.

use std::collections::VecDeque;

use statelab::domains::Model;
use statelab::problem::{Cost, Direction, GoalSet, Heuristic, Problem, Ranking};
use statelab::search::{Budget, Stop};

use crate::domain::{PEGS, Towers};

pub struct Packed {
    discs: usize,
    start: u64,
    goal: u64,
}

impl Packed {
    pub fn new(towers: &Towers) -> Self {
        let pack = |Towers(pegs): &Towers| pegs.iter().rev().fold(0, |key, &peg| key << 2 | u64::from(peg));
        Self { discs: towers.0.len(), start: pack(towers), goal: pack(&towers.solved()) }
    }
}

/// A disc may leave a peg, and land on one, that holds no smaller disc.
fn moves(discs: usize, key: u64, mut visit: impl FnMut(u64)) {
    let mut taken = [false; PEGS as usize];
    for disc in 0..discs {
        let from = key >> (2 * disc) & 3;
        if !std::mem::replace(&mut taken[from as usize], true) {
            let free = (0..u64::from(PEGS)).filter(|&to| !taken[to as usize]);
            free.for_each(|to| visit(key ^ (from ^ to) << (2 * disc)));
        }
    }
}

impl Problem for Packed {
    type Key = u64;

    fn start(&self) -> u64 {
        self.start
    }

    fn is_goal(&self, key: u64) -> bool {
        key == self.goal
    }

    fn successors(&self, key: u64, mut visit: impl FnMut(u64, Cost)) {
        moves(self.discs, key, |next| visit(next, 1));
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    fn is_reversible(&self) -> bool {
        true
    }

    fn as_goal_set(&self) -> Option<&impl GoalSet<u64>> {
        Some(self)
    }

    fn as_ranking(&self) -> Option<&impl Ranking<u64>> {
        Some(self)
    }
}

impl GoalSet<u64> for Packed {
    fn goals(&self) -> Vec<u64> {
        vec![self.goal]
    }
}

/// Every key is a state, so it is its own rank.
impl Ranking<u64> for Packed {
    fn rank_count(&self) -> u64 {
        1 << (2 * self.discs)
    }

    fn rank(&self, key: u64) -> u64 {
        key
    }

    fn unrank(&self, rank: u64) -> u64 {
        rank
    }
}

impl Model for Packed {
    type State = Towers;

    fn unpack(&self, key: u64) -> Towers {
        Towers((0..self.discs).map(|disc| (key >> (2 * disc) & 3) as u8).collect())
    }

    fn heuristic(&self, name: &str, direction: Direction, _: &Budget) -> Result<impl Heuristic<u64>, Stop> {
        let target = if direction == Direction::Forward { self.goal } else { self.start };
        let size = if name == "groups" { 5 } else { 1 };
        let group = |first: usize| Group::new(first, size.min(self.discs - first), target);
        let groups: Vec<Group> = (0..self.discs).step_by(size).map(group).collect();
        Ok(move |key| groups.iter().map(|group| group.distance(key)).sum())
    }
}

/// The moves that some discs would need if they were alone. A move is of one disc, so groups add up.
struct Group {
    first: usize,
    distances: Vec<Cost>,
}

impl Group {
    fn new(first: usize, discs: usize, target: u64) -> Self {
        let mut distances = vec![Cost::MAX; 1 << (2 * discs)];
        let root = (target >> (2 * first)) % distances.len() as u64;
        let mut queue = VecDeque::from([(root, 0)]);
        while let Some((key, distance)) = queue.pop_front() {
            if distance < distances[key as usize] {
                distances[key as usize] = distance;
                moves(discs, key, |next| queue.push_back((next, distance + 1)));
            }
        }
        Self { first, distances }
    }

    fn distance(&self, key: u64) -> Cost {
        self.distances[(key >> (2 * self.first)) as usize & (self.distances.len() - 1)]
    }
}
