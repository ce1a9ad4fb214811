//! One long corridor that keeps the contest's rules.

use super::{Floor, tree};
use crate::generators::{Random, Share};

/// Keeps the longest path of a winding tree, and then bends it into the room that the branches leave.
pub(super) fn dig(floor: &mut Floor, random: &mut Random) {
    tree::grow(floor, Share(1.0), random);
    let mut pending = floor.long_path(floor.open_cells()[0]);
    floor.open.fill(false);
    pending.iter().for_each(|&cell| floor.open[cell] = true);
    while !pending.is_empty() {
        let cell = pending.swap_remove(random.below(pending.len()));
        if floor.open[cell] && floor.degree(cell) < 2 {
            pending.extend(tree::sprout(floor, cell, random).into_iter().flat_map(|end| [cell, end]));
        } else if floor.open[cell] {
            pending.extend(bend(floor, cell, random).into_iter().flatten());
        }
    }
}

/// Leads a straight piece of corridor round `cell`, or moves a corner there to make a straight piece for a
/// later bend. Gives the cells that may now bend in turn.
fn bend(floor: &mut Floor, cell: usize, random: &mut Random) -> Option<Vec<usize>> {
    let mut axes = [(1, floor.width), (floor.width, 1)];
    random.shuffle(&mut axes);
    let (along, across) =
        axes.into_iter().find(|(along, _)| floor.open[cell - along] && floor.open[cell + along])?;
    // The whole straight piece, up to a few cells, moves aside, so that bends have straight sides to grow from.
    let straight = |step: usize| floor.open[cell + step * along] && floor.open[cell + (step + 1) * along];
    let longest = (0..3).take_while(|&step| straight(step)).count();
    let length = 1 + random.below(longest);
    let mut sides = [cell - across, cell + across];
    random.shuffle(&mut sides);
    sides.into_iter().find_map(|side| {
        let detour: Vec<usize> = (0..length + 2).map(|step| side - along + step * along).collect();
        let outward = |inner: usize| inner + side - cell;
        let is_clear = detour.iter().all(|&new| floor.is_inner(new) && !floor.open[new])
            && [detour[0] - along, detour[length + 1] + along].iter().all(|&end| !floor.open[end])
            && (0..length + 4).all(|step| !floor.open[outward(detour[0] - along + step * along)]);
        is_clear.then(|| {
            (0..length).for_each(|step| floor.open[cell + step * along] = false);
            detour.iter().for_each(|&new| floor.open[new] = true);
            [&detour[..], &[cell - along, cell + length * along]].concat()
        })
    })
}

/// Opens up to `count` cells beside the corridor, as many as there is room for.
pub(super) fn add_niches(floor: &mut Floor, count: usize, random: &mut Random) {
    let mut stems = floor.open_cells();
    stems.retain(|&cell| floor.degree(cell) == 2);
    random.shuffle(&mut stems);
    stems.into_iter().filter_map(|stem| tree::sprout(floor, stem, random)).take(count).for_each(drop);
}
