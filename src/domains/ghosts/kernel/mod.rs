//! `bit-bfs`: breadth-first search that moves one ghost from all its places at once.
//!
//! It runs from both ends, a whole layer of the smaller side at a time, as `bibfs` does. Given a bound on
//! the cost, it drops each state in which some ghost is too far from its target to arrive in time.

mod board;
mod layout;
mod wave;

use fearless_simd::Level;

pub(super) use layout::Layout;

use super::Placement;
use super::graph::{Cell, FAR, Graph};
use super::moves::{Base, Bits, joint_moves};
use crate::problem::{Cost, Direction};
use crate::search::{Aim, Budget, Crew, Found, Plan, Run, Stop};
use board::{Board, Spot};
use wave::Wave;

pub(super) const MAX_KERNEL_GHOSTS: usize = 3;

pub(super) struct BitBfs {
    pub(super) threads: usize,
    /// Whether to try first for a plan as short as the farthest ghost's distance, which prunes hard.
    pub(super) prune: bool,
    pub(super) level: Level,
}

impl BitBfs {
    pub(super) fn new(threads: usize, prune: bool) -> Self {
        Self { threads, prune, level: Level::new() }
    }

    pub(super) fn solve(&self, graph: &Graph, run: &mut Run<'_>) -> Found<Placement> {
        let layout = run
            .setup(|| Layout::of(graph).filter(|_| graph.ghosts() <= MAX_KERNEL_GHOSTS))
            .ok_or_else(|| {
                Stop::Unsupported(format!(
                    "bit-bfs takes up to {MAX_KERNEL_GHOSTS} ghosts on a floor of up to 16x16"
                ))
            })?;
        let (crew, max_cost) = (Crew::new(self.threads), run.budget().max_cost());
        if run.aim == Aim::Layers {
            return self.enumerate(&layout, &crew, run);
        }
        if self.prune {
            let distance = |(&start, &goal): (&Cell, &Cell)| graph.distances(goal)[start as usize];
            let farthest = match graph.starts.iter().zip(&graph.goals).map(distance).fold(0, u32::max) {
                FAR => return Ok(None),
                farthest => Cost::from(farthest),
            };
            match self.meet(&layout, farthest.min(max_cost), &crew, run) {
                Err(Stop::OverBound) if farthest < max_cost => run.forget_layers(),
                found => return found,
            }
        }
        self.meet(&layout, max_cost, &crew, run)
    }

    fn enumerate(&self, layout: &Layout<'_>, crew: &Crew, run: &mut Run<'_>) -> Found<Placement> {
        let starts = &layout.graph.starts;
        let mut wave = Wave::new(layout, starts, false, self.level, run.budget().memory())?;
        let floors = layout.tracks(starts.len()).map(|track| track.floor);
        run.record_layer(Direction::Forward, 1);
        while wave.width > 0 {
            run.note_stored(wave.stored);
            advance(&mut wave, Direction::Forward, &floors, crew, run)?;
        }
        Ok(None)
    }

    /// An optimal plan, if there is one that costs at most `bound`.
    fn meet(&self, layout: &Layout<'_>, bound: Cost, crew: &Crew, run: &mut Run<'_>) -> Found<Placement> {
        const DIRECTIONS: [Direction; 2] = [Direction::Forward, Direction::Backward];
        let ends = [layout.graph.starts.as_slice(), &layout.graph.goals];
        let (ghosts, memory) = (ends[0].len(), run.budget().memory());
        let begin = |root| Wave::new(layout, root, true, self.level, memory);
        let mut waves = [begin(ends[0])?, begin(ends[1])?];
        DIRECTIONS.into_iter().for_each(|direction| run.record_layer(direction, 1));
        let pruning = self.prune && bound < Cost::MAX;
        let balls_around =
            |targets: &[Cell]| targets.iter().filter(|_| pruning).map(|&cell| layout.balls(cell)).collect();
        let balls: [Vec<Vec<Board>>; 2] = [balls_around(ends[1]), balls_around(ends[0])];

        loop {
            let side = usize::from(waves[1].width < waves[0].width);
            run.note_stored(waves[0].stored + waves[1].stored);
            if let Some(middle) = waves[side].meeting(&waves[1 - side]) {
                let mut states = path_to(&waves[0], layout, ghosts, middle);
                states.extend(path_to(&waves[1], layout, ghosts, middle).into_iter().rev().skip(1));
                return Ok(Some(Plan::of_unit_moves(states)));
            }
            if waves[side].width == 0 && !pruning {
                return Ok(None);
            }
            if waves[side].width == 0 || waves[0].depth + waves[1].depth >= bound {
                return Err(Stop::OverBound);
            }
            let steps_left = usize::try_from(bound - waves[side].depth - 1).unwrap_or(usize::MAX);
            let mut allowed = layout.tracks(ghosts).map(|track| track.floor);
            for (cells, balls) in allowed.iter_mut().rev().zip(balls[side].iter().rev()) {
                *cells = balls[steps_left.min(balls.len() - 1)];
            }
            advance(&mut waves[side], DIRECTIONS[side], &allowed, crew, run)?;
        }
    }
}

/// Expands one layer and counts it. Duplicates merge before they exist, so only new states are generated.
fn advance(
    wave: &mut Wave<'_>,
    direction: Direction,
    allowed: &[Board; 3],
    crew: &Crew,
    run: &mut Run<'_>,
) -> Result<(), Stop> {
    run.admit_layer(wave.width)?;
    run.counters.expanded += wave.width;
    wave.advance(allowed, crew)?;
    run.counters.generated += wave.width;
    run.record_layer(direction, wave.width);
    Ok(())
}

/// The placements from the wave's root to `end`, which is in its frontier.
fn path_to(wave: &Wave<'_>, layout: &Layout<'_>, ghosts: usize, end: [Spot; 3]) -> Vec<Placement> {
    let (graph, bits) = (layout.graph, Bits(layout.graph.cell_bits));
    let cells = &mut end.map(|spot| layout.cell(spot))[3 - ghosts..];
    let mut path = vec![graph.placement(cells.iter().copied())];
    for depth in (0..wave.depth).rev() {
        let mut parent = None;
        joint_moves(graph, bits, bits.join(cells.iter().copied()), |state: u32| {
            if parent.is_none() {
                bits.spread(state, cells);
                parent = wave.has_phase(layout.triple(cells), depth).then_some(state);
            }
        });
        path.push(graph.placement(cells.iter().copied()));
    }
    path.reverse();
    path
}

/// Calls `record` with every placement of two ghosts that can reach `targets`, and its distance.
pub(super) fn pair_distances(
    layout: &Layout<'_>,
    targets: [Cell; 2],
    budget: &Budget,
    mut record: impl FnMut(Cell, Cell, u64),
) -> Result<(), Stop> {
    let mut wave = Wave::new(layout, &targets, false, Level::new(), budget.memory())?;
    let (floors, crew) = (layout.tracks(2).map(|track| track.floor), Crew::new(1));
    while wave.width > 0 {
        for entry in wave.frontier() {
            entry.board.spots().for_each(|c| record(layout.cell(entry.b), layout.cell(c), wave.depth));
        }
        wave.advance(&floors, &crew)?;
    }
    Ok(())
}
