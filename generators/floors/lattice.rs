//! Classic mazes. The cells at odd coordinates are the nodes, and a cell between two nodes is a passage
//! or a wall. An even side leaves a double wall at the right or the bottom.

use super::Floor;
use crate::generators::{Random, Share};

/// How a spanning tree is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Carver {
    /// Loop-erased random walks, which make every tree as likely.
    Wilson,
    DepthFirst,
}

fn nodes(floor: &Floor) -> Vec<usize> {
    let width = floor.width;
    (1..floor.height - 1)
        .step_by(2)
        .flat_map(|y| (1..width - 1).step_by(2).map(move |x| y * width + x))
        .collect()
}

/// One of the nodes next to `node` that are `wanted`.
fn pick_next(
    floor: &Floor,
    node: usize,
    random: &mut Random,
    wanted: impl Fn(usize) -> bool,
) -> Option<usize> {
    let (x, y) = (node % floor.width, node / floor.width);
    let exists = [y > 1, x + 3 < floor.width, y + 3 < floor.height, x > 1];
    let (mut nodes, mut count) = ([0; 4], 0);
    for (passage, exists) in floor.beside(node).into_iter().zip(exists) {
        if exists && wanted(2 * passage - node) {
            nodes[count] = 2 * passage - node;
            count += 1;
        }
    }
    random.pick(&nodes[..count]).copied()
}

pub(super) fn carve(floor: &mut Floor, carver: Carver, random: &mut Random) {
    let nodes = nodes(floor);
    let root = nodes[random.below(nodes.len())];
    floor.open[root] = true;
    match carver {
        Carver::Wilson => wilson(floor, &nodes, random),
        Carver::DepthFirst => depth_first(floor, root, random),
    }
}

fn wilson(floor: &mut Floor, nodes: &[usize], random: &mut Random) {
    // Keeping only the last way out of each node erases the walk's loops.
    let mut exit = vec![0_u32; floor.open.len()];
    for &first in nodes {
        let mut node = first;
        while !floor.open[node] {
            let next = pick_next(floor, node, random, |_| true).expect("a lone node is the root");
            exit[node] = next as u32;
            node = next;
        }
        node = first;
        while !floor.open[node] {
            let next = exit[node] as usize;
            floor.open[node] = true;
            floor.open[node.midpoint(next)] = true;
            node = next;
        }
    }
}

fn depth_first(floor: &mut Floor, root: usize, random: &mut Random) {
    let mut trail = vec![root];
    while let Some(node) = trail.pop() {
        if let Some(next) = pick_next(floor, node, random, |next| !floor.open[next]) {
            floor.open[next] = true;
            floor.open[node.midpoint(next)] = true;
            trail.extend([node, next]);
        }
    }
}

/// Opens walls until the share `opened` of the dead ends is gone. One wall can end two, so it may be one more.
pub(super) fn braid(floor: &mut Floor, opened: Share, random: &mut Random) {
    let mut dead_ends = nodes(floor);
    dead_ends.retain(|&node| floor.degree(node) == 1);
    random.shuffle(&mut dead_ends);
    let mut left = opened.of(dead_ends.len());
    for node in dead_ends {
        if left > 0
            && floor.degree(node) == 1
            && let Some(next) = pick_next(floor, node, random, |next| !floor.open[node.midpoint(next)])
        {
            left = left.saturating_sub(1 + usize::from(floor.degree(next) == 1));
            floor.open[node.midpoint(next)] = true;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    /// By Kirchhoff's theorem, a grid of 2x3 nodes has 15 spanning trees.
    #[test]
    fn wilson_makes_every_tree_as_likely() {
        let (mut random, mut seen) = (Random::new(1, 0), BTreeMap::new());
        for _ in 0..15_000 {
            let mut floor = Floor::solid(7, 5);
            carve(&mut floor, Carver::Wilson, &mut random);
            *seen.entry(floor.open).or_insert(0) += 1;
        }
        assert_eq!(seen.len(), 15);
        assert!(seen.values().all(|count| (890..1110).contains(count)), "{:?}", seen.values());
    }
}
