//! A problem with every capability, a guide with a walker, and a strategy.

use std::time::Duration;

use statelab::problem::{
    Cost, Direction, FnProblem, GoalSet, Guarantee, Heuristic, Key, Moves, Predecessors, Problem, Ranking,
    UNREACHABLE, Walker, WalkerVisitor, from_fn,
};
use statelab::search::{
    AStar, Bae, Bfs, BiBfs, Blind, Budget, Counters, FnGuide, Found, Guide, IdaStar, Limits, Mm, Outcome,
    Plan, Report, Run, Search, Stop, Store, Strategy, Tie,
};

/// Climb to the top, one or two stairs a move.
#[derive(Clone, Copy)]
pub struct Stairs(pub u8);

impl Problem for Stairs {
    type Key = u8;

    fn start(&self) -> u8 {
        0
    }

    fn is_goal(&self, stair: u8) -> bool {
        stair == self.0
    }

    fn successors(&self, stair: u8, mut visit: impl FnMut(u8, Cost)) {
        (stair + 1..=self.0).take(2).for_each(|next| visit(next, 1));
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    fn least_move_cost(&self) -> Cost {
        1
    }

    fn is_reversible(&self) -> bool {
        false
    }

    fn as_predecessors(&self) -> Option<&impl Predecessors<u8>> {
        Some(self)
    }

    fn as_goal_set(&self) -> Option<&impl GoalSet<u8>> {
        Some(self)
    }

    fn as_ranking(&self) -> Option<&impl Ranking<u8>> {
        Some(self)
    }
}

impl Predecessors<u8> for Stairs {
    fn predecessors(&self, stair: u8, mut visit: impl FnMut(u8, Cost)) {
        (stair.saturating_sub(2)..stair).for_each(|before| visit(before, 1));
    }
}

impl GoalSet<u8> for Stairs {
    fn goals(&self) -> Vec<u8> {
        vec![self.0]
    }
}

impl Ranking<u8> for Stairs {
    fn rank_count(&self) -> u64 {
        u64::from(self.0) + 1
    }

    fn rank(&self, stair: u8) -> u64 {
        stair.into()
    }

    fn unrank(&self, rank: u64) -> u8 {
        rank as u8
    }

    fn neighbour_ranks(
        &self,
        problem: &impl Problem<Key = u8>,
        direction: Direction,
        rank: u64,
        mut visit: impl FnMut(u64, u64),
    ) {
        match direction {
            Direction::Forward if rank + 2 < self.rank_count() => visit(rank + 1, 0b11),
            _ => problem.neighbours(direction, rank as u8, |next, _| visit(next.into(), 1)),
        }
    }
}

/// Half the stairs to a target.
#[derive(Clone, Copy)]
pub struct Halves(pub u8);

impl Heuristic<u8> for Halves {
    fn estimate(&self, stair: u8) -> Cost {
        stair.abs_diff(self.0).div_ceil(2).into()
    }

    fn update(&self, _parent: u8, _parent_estimate: Cost, child: u8) -> Cost {
        self.estimate(child)
    }

    fn walk<V: WalkerVisitor<u8>>(&self, start: u8, visitor: &mut V) -> Option<V::Output> {
        Some(visitor.visit(Climber { guide: *self, start, stair: 0 }))
    }
}

#[derive(Clone)]
struct Climber {
    guide: Halves,
    start: u8,
    stair: u8,
}

impl Walker for Climber {
    type Key = u8;
    type Step = u8;
    const RISE: Option<Cost> = None;

    fn start(&self) -> (u8, Cost) {
        (self.start, self.guide.estimate(self.start))
    }

    fn apply(&mut self, stairs: &u8) {
        self.stair += stairs;
    }

    fn undo(&mut self, stairs: &u8) {
        self.stair -= stairs;
    }

    fn key(&self, _: &u8) -> u8 {
        self.stair
    }

    fn is_goal(&self, _: &u8) -> bool {
        self.stair == self.guide.0
    }

    fn expand(&mut self, _: &u8, f: Cost, moves: &mut impl Moves<u8>) {
        let g = f - self.guide.estimate(self.stair);
        let [one, two] = [1, 2].map(|stairs| (stairs, g + 1 + self.guide.estimate(self.stair + stairs)));
        if self.stair + 2 <= self.guide.0 {
            moves.offer_padded(0, [one, two])
        } else {
            moves.offer(one.0, one.1)
        }
    }
}

struct ByHalves;

impl Guide<Stairs> for ByHalves {
    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }

    fn build(
        &self,
        stairs: &Stairs,
        direction: Direction,
        budget: &Budget,
    ) -> Result<impl Heuristic<u8>, Stop> {
        budget.check_time()?;
        budget.note_table("halves", false);
        Ok(Halves(if direction.reversed() == Direction::Backward { stairs.0 } else { 0 }))
    }
}

/// Always takes the move that looks best, which is optimal with a perfect heuristic.
pub struct Descent;

impl Strategy for Descent {
    fn search<P: Problem>(&self, problem: &P, guide: &impl Guide<P>, run: &mut Run<'_>) -> Found<P::Key> {
        if !problem.has_predecessors() {
            return Err(Stop::needs("predecessors"));
        }
        let heuristic = run.heuristic(problem, guide, Direction::Forward)?;
        let (mut states, mut cost) = (run.setup(|| vec![problem.start()]), 0);
        while let Some(&key) = states.last().filter(|&&key| !problem.is_goal(key)) {
            run.count_expanded()?;
            run.budget().reserve(size_of::<P::Key>())?;
            let mut moves = Vec::new();
            problem.successors(key, |next, step| moves.push((next, step)));
            run.count_generated(moves.len() as u64);
            moves.retain(|&(next, _)| heuristic.estimate(next) != UNREACHABLE);
            let Some((next, step)) = moves.into_iter().min_by_key(|&(next, _)| heuristic.estimate(next))
            else {
                return Ok(None);
            };
            states.push(next);
            cost += step;
            run.note_stored(states.len() as u64);
        }
        if cost > run.budget().max_cost() { Err(Stop::OverBound) } else { Ok(Some(Plan::new(states, cost))) }
    }
}

fn cost<K: Key>(report: Report<K>) -> Result<Option<Cost>, Stop> {
    match report.outcome {
        Outcome::Solved(Plan { cost, .. }) => Ok(Some(cost)),
        Outcome::Unsolvable => Ok(None),
        Outcome::Stopped(stop) => Err(stop),
    }
}

#[test]
fn every_strategy_climbs_the_stairs() {
    let search = Search::new(&Stairs(101)).guide(ByHalves);
    let reports = [
        search.run(&Bfs::new().store(Store::Dense).threads(2)),
        search.run(&BiBfs::new().store(Store::Hash).threads(2).backward_depth(3)),
        search.run(&AStar::new().tie(Tie::LowG)),
        search.run(&IdaStar::new().threads(2)),
        search.run(&Mm::new().tie(Tie::HighG)),
        search.run(&Bae::new().tie(Tie::HighG).smaller_side_first()),
        search.run(&Descent),
    ];
    reports.into_iter().for_each(|report| assert_eq!(cost(report), Ok(Some(51))));
}

#[test]
fn a_report_has_the_plan_the_counters_and_the_layers() {
    let search: Search<'_, Stairs, Blind> = Search::new(&Stairs(4));
    let report = search.run(&BiBfs::default());
    assert_eq!(report.plan().unwrap().states, [0, 2, 4]);
    let _: [Duration; 2] = [report.setup_time, report.search_time];
    let Report { counters, forward_layers, backward_layers, .. } = report;
    let Counters { expanded, generated, stored, expanded_below_optimal, .. } = counters;
    assert_eq!((expanded, generated, stored, expanded_below_optimal), (2, 4, 5, None));
    assert_eq!((forward_layers, backward_layers), (vec![1, 2], vec![1, 2]));
    assert_eq!(search.layers(&Bfs::default()), Ok(vec![1, 2, 2]));
}

#[test]
fn limits_stop_a_problem_made_of_closures() {
    let endless: FnProblem<u64, _, _> = from_fn(0, |n| [(n + 1, 1)], |_| false).with_unit_costs();
    let stop = |limits| {
        let search: Search<'_, _, FnGuide<_>> = Search::new(&endless).heuristic(Guarantee::Admissible, |_| 0);
        cost(search.limits(limits).run(&AStar::default())).unwrap_err()
    };
    let none = Limits::default();
    assert_eq!(stop(none.time(Duration::from_millis(1))), Stop::TimeLimit);
    assert_eq!(stop(none.memory(1 << 16)), Stop::MemoryLimit);
    assert_eq!(stop(none.nodes(10)), Stop::NodeLimit);
    assert_eq!(stop(none.max_cost(10)), Stop::OverBound);
    assert!(matches!(cost(Search::new(&endless).run(&Descent)), Err(Stop::Unsupported(_))));
    assert!(Guarantee::Inadmissible < Guarantee::Admissible);
}
