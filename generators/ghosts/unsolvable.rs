//! Mazes that have no plan.

use super::{Draft, Placing, Stage};
use crate::SpecError;
use crate::generators::Random;
use crate::generators::floors::{FAR, Floor, Layout, tree};

/// `contest` and `corridor` stay connected, with ghosts that can't get into order. Elsewhere ghosts can
/// nearly always pass, so a wall is put between one and its goal.
pub(super) fn draw(
    stage: &Stage,
    layout: Layout,
    placing: Placing,
    random: &mut Random,
) -> Result<Draft, SpecError> {
    let is_contest = matches!(layout, Layout::Contest { .. });
    if is_contest && stage.ghosts.is_some_and(|ghosts| ghosts.high == 1) {
        return Err(SpecError::new(
            "one ghost always reaches its goal under the contest's rules\n  \
             help: raise --agents, or choose a family such as `perfect`, in which the goal can be walled off",
        ));
    }
    stage.find("unsolvable", random, |width, height, ghosts, random| {
        if is_contest || matches!(layout, Layout::Corridor { .. }) && ghosts > 1 {
            let floor = bottleneck(width, height, ghosts, random);
            placing.place(floor, ghosts, u64::MAX, random).filter(|draft| !draft.is_solvable())
        } else {
            wall_off(placing.place(layout.draw(width, height, random), ghosts, u64::MAX, random)?, random)
        }
    })
}

/// A bare corridor. Three or more ghosts may get a fork at one end, which lets only two of them pass.
fn bottleneck(width: usize, height: usize, ghosts: usize, random: &mut Random) -> Floor {
    let mut floor = Layout::Corridor { niches: 0 }.draw(width, height, random);
    let path = floor.long_path(floor.open_cells()[0]);
    if let Some(&stem) = path.get(1).filter(|_| ghosts > 2 && random.chance(0.5)) {
        tree::sprout(&mut floor, stem, random);
    }
    floor
}

/// Closes the cells at one distance from a ghost that lead on to its goal.
fn wall_off(Draft { mut floor, letters }: Draft, random: &mut Random) -> Option<Draft> {
    let ghosts = letters.len() / 2;
    let ghost = random.below(ghosts);
    let (from_start, goal) = (floor.reach(letters[ghost]), letters[ghosts + ghost]);
    let radius = *random.pick(&Vec::from_iter(1..u64::from(from_start.distance[goal])))?;
    let ring = from_start.within(&(radius..=radius));
    ring.iter().for_each(|&cell| floor.open[cell] = false);
    let from_goal = floor.reach(goal).distance;
    for &cell in ring {
        floor.open[cell] = floor.beside(cell).iter().all(|&next| from_goal[next] == FAR);
    }
    letters.iter().all(|&cell| floor.open[cell]).then_some(Draft { floor, letters })
}
