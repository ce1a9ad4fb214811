//! Seeded random directed graphs and a naive search, for testing strategies.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::{Budget, Guide, Outcome, Report, Stop};
use crate::problem::{
    Cost, Direction, GoalSet, Guarantee, Heuristic, Predecessors, Problem, Ranking, UNREACHABLE,
};

/// Checks `property` on `cases` values, the same ones in every run.
pub(crate) fn for_all<S: Strategy>(cases: u32, values: S, property: impl Fn(S::Value)) {
    let config =
        Config { cases, rng_seed: RngSeed::Fixed(1601), failure_persistence: None, ..Config::default() };
    let result = TestRunner::new(config).run(&values, |value| {
        property(value);
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}

/// A graph that starts at node 0. It may have loops, parallel edges, no goal and no path.
#[derive(Clone, Debug)]
pub(crate) struct Digraph {
    pub(crate) nodes: u32,
    /// From, to and cost.
    pub(crate) edges: Vec<(u32, u32, Cost)>,
    pub(crate) goals: BTreeSet<u32>,
    pub(crate) reversible: bool,
    /// Without this the graph offers no predecessors, unless it is reversible.
    pub(crate) backward: bool,
}

/// Graphs whose edges cost from `least` to `most`; `graphs(1, 1)` has unit costs.
pub(crate) fn graphs(least: Cost, most: Cost) -> impl Strategy<Value = Digraph> {
    (1..40_u32).prop_flat_map(move |nodes| {
        let edges = prop::collection::vec((0..nodes, 0..nodes, least..=most), 0..=3 * nodes as usize);
        let goals = prop::collection::vec(0..nodes, 0..=3);
        (edges, goals, prop::bool::weighted(0.25)).prop_map(move |(mut edges, goals, reversible)| {
            if reversible {
                edges.truncate(edges.len() / 2);
                edges.extend(edges.clone().into_iter().map(|(from, to, cost)| (to, from, cost)));
            }
            Digraph { nodes, edges, goals: goals.into_iter().collect(), reversible, backward: true }
        })
    })
}

impl Digraph {
    /// Each node's distance from the start, or backward to a goal, by relaxing until nothing changes.
    pub(crate) fn distances(&self, direction: Direction) -> Vec<Option<Cost>> {
        let forward = direction == Direction::Forward;
        let is_root = |node| if forward { node == 0 } else { self.goals.contains(&node) };
        let mut distances: Vec<Option<Cost>> =
            (0..self.nodes).map(|node| is_root(node).then_some(0)).collect();
        loop {
            let before = distances.clone();
            for &(from, to, cost) in &self.edges {
                let (near, far) =
                    if forward { (from as usize, to as usize) } else { (to as usize, from as usize) };
                distances[far] =
                    distances[far].into_iter().chain(distances[near].map(|near| near + cost)).min();
            }
            if distances == before {
                return distances;
            }
        }
    }

    /// The optimal cost, on which the naive search and the pathfinding crate must agree.
    pub(crate) fn optimal(&self) -> Option<Cost> {
        let successors =
            |&node: &u32| self.edges.iter().filter(move |edge| edge.0 == node).map(|edge| (edge.1, edge.2));
        let peer = pathfinding::prelude::dijkstra(&0, successors, |node| self.goals.contains(node));
        let naive = self.distances(Direction::Backward)[0];
        assert_eq!(naive, peer.map(|(_, cost)| cost));
        naive
    }

    /// Asserts that the report has a legal plan of the optimal cost, or rightly says that there is none.
    pub(crate) fn assert_optimal(&self, report: &Report<u32>) {
        let Some(optimal) = self.optimal() else { return assert_eq!(report.outcome, Outcome::Unsolvable) };
        let plan = report.plan().unwrap_or_else(|| panic!("{:?}, but the cost is {optimal}", report.outcome));
        let cheapest = |step: &[u32]| {
            self.edges
                .iter()
                .filter(|edge| [edge.0, edge.1] == step)
                .map(|edge| edge.2)
                .min()
                .expect("a legal move")
        };
        assert_eq!((plan.cost, plan.states.windows(2).map(cheapest).sum()), (optimal, optimal));
        assert_eq!(plan.states[0], 0);
        assert!(self.goals.contains(plan.states.last().unwrap()));
    }
}

impl Problem for Digraph {
    type Key = u32;

    fn start(&self) -> u32 {
        0
    }

    fn is_goal(&self, node: u32) -> bool {
        self.goals.contains(&node)
    }

    fn successors(&self, node: u32, mut visit: impl FnMut(u32, Cost)) {
        self.edges.iter().filter(|edge| edge.0 == node).for_each(|edge| visit(edge.1, edge.2));
    }

    fn has_unit_costs(&self) -> bool {
        self.edges.iter().all(|edge| edge.2 == 1)
    }

    fn is_reversible(&self) -> bool {
        self.reversible
    }

    fn as_predecessors(&self) -> Option<&impl Predecessors<u32>> {
        self.backward.then_some(self)
    }

    fn as_goal_set(&self) -> Option<&impl GoalSet<u32>> {
        self.backward.then_some(self)
    }

    fn as_ranking(&self) -> Option<&impl Ranking<u32>> {
        Some(self)
    }
}

impl Predecessors<u32> for Digraph {
    fn predecessors(&self, node: u32, mut visit: impl FnMut(u32, Cost)) {
        self.edges.iter().filter(|edge| edge.1 == node).for_each(|edge| visit(edge.0, edge.2));
    }
}

impl GoalSet<u32> for Digraph {
    fn goals(&self) -> Vec<u32> {
        self.goals.iter().copied().collect()
    }
}

/// Spread out, so that a small graph spans several blocks of a dense store.
const RANK_STRIDE: u64 = 331;

impl Ranking<u32> for Digraph {
    fn rank_count(&self) -> u64 {
        u64::from(self.nodes) * RANK_STRIDE
    }

    fn rank(&self, node: u32) -> u64 {
        u64::from(node) * RANK_STRIDE
    }

    fn unrank(&self, rank: u64) -> u32 {
        (rank / RANK_STRIDE) as u32
    }
}

/// Heuristics made by weakening the exact distances.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Weakened {
    /// No estimate is above this, which keeps them consistent.
    Capped(Cost),
    /// Each estimate is any value up to the distance, by this seed: admissible, and not consistent.
    Erratic(u64),
}

impl Weakened {
    pub(crate) fn consistent() -> impl Strategy<Value = Self> {
        (0..30_u64).prop_map(Self::Capped)
    }

    pub(crate) fn any() -> impl Strategy<Value = Self> {
        prop_oneof![Self::consistent(), any::<u64>().prop_map(Self::Erratic)]
    }

    pub(crate) fn estimates(self, graph: &Digraph, direction: Direction) -> Vec<Cost> {
        let weaken = |(distance, node): (Option<Cost>, u64)| match (self, distance) {
            (Self::Capped(cap), _) => distance.map_or(cap, |distance| distance.min(cap)),
            (Self::Erratic(seed), Some(distance)) => super::hash_of((seed, node)) % (distance + 1),
            (Self::Erratic(seed), None) => [0, 3, UNREACHABLE][super::hash_of((seed, node)) as usize % 3],
        };
        graph.distances(direction.reversed()).into_iter().zip(0..).map(weaken).collect()
    }
}

impl Guide<Digraph> for Weakened {
    fn guarantee(&self) -> Guarantee {
        if matches!(self, Self::Capped(_)) { Guarantee::Consistent } else { Guarantee::Admissible }
    }

    fn build(&self, graph: &Digraph, direction: Direction, _: &Budget) -> Result<impl Heuristic<u32>, Stop> {
        let estimates = self.estimates(graph, direction);
        Ok(move |node: u32| estimates[node as usize])
    }
}
