//! Whether ghosts can reach their goals, in linear time and without a search.
//!
//! On a tree, ghosts that move at once can do just what pebbles that move in turn can. Pebbles can all reach
//! their goals if and only if each can while the others count as alike (Kornhauser, Miller and Spirakis,
//! 1984; Auletta, Monti, Parente and Persiano, 1999). One pebble among alike others has one of two fates:
//!
//! - It can stand on a junction with a free cell in two of the branches. There it can let the others by in
//!   any way, and go on to every junction that is linked to this one. Two junctions are linked if the
//!   corridor between them is at least two steps shorter than the number of free cells.
//! - It can't, and stays in its corridor with the same number of pebbles on either side.
//!
//! So the ghosts can reach their goals if and only if each has the same fate at the start as at the end.
//! A floor with loops is judged by a spanning tree, which can only err towards "no".

use crate::generators::floors::Floor;

/// Whether a plan exists on a spanning tree of the floor. The cells are in one region.
pub(super) fn is_solvable(floor: &Floor, starts: &[usize], goals: &[usize]) -> bool {
    let tree = Tree::spanning(floor, starts[0]);
    let fates = |cells: &[usize]| {
        let nodes: Vec<usize> = cells.iter().map(|&cell| tree.node_of[cell] as usize).collect();
        nodes.iter().map(|&node| tree.fate(node, &nodes)).collect::<Vec<_>>()
    };
    starts.len() == 1 || fates(starts) == fates(goals)
}

#[derive(Debug, PartialEq, Eq)]
enum Fate {
    /// It roams among the linked junctions of which this is the highest.
    Roams(usize),
    /// It stays in the corridor with this lower end, with this many ghosts below it.
    Stays(usize, usize),
}

/// Nodes are numbered in preorder from a leaf, so a subtree is a range, and a corridor runs straight down.
struct Tree {
    node_of: Vec<u32>,
    parent: Vec<usize>,
    /// One past the last node of each subtree.
    end: Vec<usize>,
}

impl Tree {
    fn spanning(floor: &Floor, cell: usize) -> Self {
        // Each cell hangs from its first neighbour that is nearer to `cell`, so the farthest is a leaf.
        let reach = floor.reach(cell);
        let stem =
            |cell: usize| floor.neighbours(cell).find(|&next| reach.distance[next] < reach.distance[cell]);
        let (mut node_of, mut parent) =
            (vec![u32::MAX; floor.open.len()], Vec::with_capacity(reach.cells.len()));
        let mut pending = vec![(reach.farthest(), 0)];
        while let Some((cell, above)) = pending.pop() {
            let node = parent.len();
            node_of[cell] = node as u32;
            parent.push(above);
            let is_child = |&next: &usize| {
                node_of[next] == u32::MAX && (stem(next) == Some(cell) || stem(cell) == Some(next))
            };
            pending.extend(floor.neighbours(cell).filter(is_child).map(|next| (next, node)));
        }
        let mut end: Vec<usize> = (1..=parent.len()).collect();
        for node in (1..parent.len()).rev() {
            end[parent[node]] = end[parent[node]].max(end[node]);
        }
        Self { node_of, parent, end }
    }

    fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        let within = move |child: usize| (child < self.end[node]).then_some(child);
        std::iter::successors(within(node + 1), move |&child| within(self.end[child]))
    }

    fn is_junction(&self, node: usize) -> bool {
        self.children(node).count() > 1
    }

    /// The junction or leaf at or below `node`.
    fn lower_end(&self, node: usize) -> usize {
        (node..).find(|&below| self.children(below).count() != 1).unwrap_or(node)
    }

    /// The nearest junction above `node`, and how many steps away it is.
    fn junction_above(&self, mut node: usize) -> Option<(usize, usize)> {
        let mut steps = 0;
        while node != 0 {
            (node, steps) = (self.parent[node], steps + 1);
            if self.is_junction(node) {
                return Some((node, steps));
            }
        }
        None
    }

    fn fate(&self, node: usize, ghosts: &[usize]) -> Fate {
        let free = self.parent.len() - ghosts.len();
        let roams = |mut junction| {
            while let Some((above, _)) = self.junction_above(junction).filter(|(_, steps)| steps + 2 <= free)
            {
                junction = above;
            }
            Fate::Roams(junction)
        };
        let ghosts_in =
            |top: usize| ghosts.iter().filter(|ghost| (top..self.end[top]).contains(ghost)).count();
        let free_in = |top: usize| self.end[top] - top - ghosts_in(top);
        let free_above = free - free_in(node);
        let ways_down: Vec<usize> = self.children(node).filter(|&child| free_in(child) > 0).collect();

        if self.is_junction(node) && ways_down.len() + usize::from(free_above > 0) >= 2 {
            return roams(node);
        }
        if let Some((junction, _)) = self.junction_above(node).filter(|&(_, steps)| free_above > steps) {
            return roams(junction);
        }
        let Some(&child) = ways_down.first() else {
            return Fate::Stays(self.lower_end(node), ghosts_in(node) - 1);
        };
        let lower_end = self.lower_end(child);
        if self.is_junction(lower_end) && free_in(child) > lower_end - child + 1 {
            return roams(lower_end);
        }
        Fate::Stays(lower_end, ghosts_in(child))
    }
}

#[cfg(test)]
mod tests {
    use crate::Catalog;
    use crate::domains::ghosts::Ghosts;
    use crate::generators::floors::Layout;
    use crate::generators::ghosts::Placing;
    use crate::generators::{Random, Share};
    use crate::search::Limits;

    /// On cramped floors, where both answers are common.
    #[test]
    fn a_search_agrees_on_trees_and_never_finds_less_with_loops() {
        let (catalog, mut random, mut verdicts) = (Catalog::new(), Random::new(1, 0), [0; 2]);
        for round in 0..900 {
            let layout = [
                Layout::Contest { winding: Share(0.7) },
                Layout::Corridor { niches: 1 + round % 2 },
                Layout::Scatter { density: Share(0.4) },
            ][round % 3];
            let floor = layout.draw(5 + random.below(2), 5 + random.below(2), &mut random);
            let Some(draft) = Placing::Random.place(floor, 2 + random.below(3), u64::MAX, &mut random) else {
                continue;
            };
            let maze = draft.to_maze().unwrap();
            let has_plan =
                catalog.search::<Ghosts>(&maze, "auto", Limits::default()).unwrap().plan().is_some();
            let may_have_loops = matches!(layout, Layout::Scatter { .. });
            assert!(draft.is_solvable() == has_plan || may_have_loops && has_plan, "{maze:?}");
            verdicts[usize::from(has_plan)] += 1;
        }
        assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
    }
}
