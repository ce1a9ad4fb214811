//! Floors that keep the contest's rules.
//!
//! A loop of floor would cut off the walls inside it or hold a 2x2 block of floor, and two floor cells that
//! touch only at a corner would cut off walls as well. So the rules allow exactly the trees that never
//! touch themselves, and every such tree can be grown a leaf at a time.

use super::Floor;
use crate::generators::{Random, Share};

/// Whether opening `cell` adds a leaf to the tree and keeps the rules.
pub(crate) fn can_sprout(floor: &Floor, cell: usize) -> bool {
    if floor.open[cell] || !floor.is_inner(cell) {
        return false;
    }
    let mut neighbours = floor.neighbours(cell);
    let (Some(stem), None) = (neighbours.next(), neighbours.next()) else { return false };
    let (ahead, aside) = (2 * cell - stem, if stem.abs_diff(cell) == 1 { floor.width } else { 1 });
    !floor.open[ahead - aside] && !floor.open[ahead + aside]
}

/// Grows a tree in a solid floor until no leaf can be added. With the chance `winding` it goes on from the
/// newest cell that has room, and otherwise from any.
pub(super) fn grow(floor: &mut Floor, winding: Share, random: &mut Random) {
    let root = floor.random_inner_cell(random);
    floor.open[root] = true;
    let mut growing = vec![root];
    while !growing.is_empty() {
        let index = if random.chance(winding.0) { growing.len() - 1 } else { random.below(growing.len()) };
        match sprout(floor, growing[index], random) {
            Some(leaf) => growing.push(leaf),
            None => _ = growing.swap_remove(index),
        }
    }
}

/// Opens a leaf beside `stem`, if there is room for one.
pub(crate) fn sprout(floor: &mut Floor, stem: usize, random: &mut Random) -> Option<usize> {
    let (mut leaves, mut count) = ([0; 4], 0);
    for cell in floor.beside(stem).into_iter().filter(|&cell| can_sprout(floor, cell)) {
        leaves[count] = cell;
        count += 1;
    }
    let leaf = *random.pick(&leaves[..count])?;
    floor.open[leaf] = true;
    Some(leaf)
}

/// Turns a few neighbouring cells from wall to floor or back so that the rules still hold, if some tries
/// find a way. This can add or drop a leaf, shift a corner, or hang a branch somewhere else.
pub(crate) fn reshape(floor: &mut Floor, random: &mut Random) -> bool {
    (0..256).any(|_| {
        let centre = floor.random_inner_cell(random);
        let mut window: Vec<usize> =
            (0..9).map(|part| centre + part / 3 * floor.width + part % 3 - floor.width - 1).collect();
        window.retain(|&cell| floor.is_inner(cell));
        let count = 1 + random.below(4);
        let turned = &*random.sample(&mut window, count);
        let turn = |floor: &mut Floor| turned.iter().for_each(|&cell| floor.open[cell] ^= true);
        turn(floor);
        let is_kept = turned.iter().all(|&cell| is_thin_around(floor, cell)) && is_tree(floor);
        if !is_kept {
            turn(floor);
        }
        is_kept
    })
}

/// Whether no 2x2 block with `cell` is all floor, or has floor on one diagonal alone.
fn is_thin_around(floor: &Floor, cell: usize) -> bool {
    let width = floor.width;
    [cell, cell - 1, cell - width, cell - width - 1].into_iter().all(|corner| {
        let [a, b, c, d] = [0, 1, width, width + 1].map(|offset| floor.open[corner + offset]);
        !(a == d && b == c && (a || b))
    })
}

fn is_tree(floor: &Floor) -> bool {
    let cells = floor.open_cells();
    let ends_of_edges: usize = cells.iter().map(|&cell| floor.degree(cell)).sum();
    ends_of_edges + 2 == 2 * cells.len() && floor.reach(cells[0]).cells.len() == cells.len()
}
