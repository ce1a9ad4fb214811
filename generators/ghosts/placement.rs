//! Where ghosts start and end. Every letter gets a cell of its own, as the contest's format needs.

use crate::generators::Random;
use crate::generators::floors::Floor;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Placing {
    Random,
    /// Each goal is among the tenth of the cells that are farthest from its start, and the start is as far
    /// from some other cell.
    Far,
    /// All stand on one long path, and their goals lie on it in the opposite order.
    Pass,
}

impl Placing {
    pub(super) const NAMES: [&str; 3] = ["random", "far", "pass"];

    pub(super) fn named(name: Option<&str>) -> Self {
        match name {
            Some("far") => Self::Far,
            Some("pass") => Self::Pass,
            _ => Self::Random,
        }
    }

    /// The starts and then the goals, if `region` has room for them.
    pub(super) fn place(
        self,
        floor: &Floor,
        region: &mut [usize],
        ghosts: usize,
        random: &mut Random,
    ) -> Option<Vec<usize>> {
        if region.len() < 2 * ghosts {
            return None;
        }
        match self {
            Self::Random => Some(random.sample(region, 2 * ghosts).to_vec()),
            Self::Far => Some(far_apart(floor, region, ghosts, random)),
            Self::Pass => passing(&floor.long_path(*random.pick(region)?), ghosts, random),
        }
    }
}

fn far_apart(floor: &Floor, region: &[usize], ghosts: usize, random: &mut Random) -> Vec<usize> {
    let mut letters = vec![usize::MAX; 2 * ghosts];
    for ghost in 0..ghosts {
        let mut from = region[random.below(region.len())];
        for letter in [ghost, ghosts + ghost] {
            let mut cells = floor.reach(from).cells;
            cells.retain(|cell| !letters.contains(cell));
            from = cells[cells.len() - 1 - random.below(cells.len().div_ceil(10))];
            letters[letter] = from;
        }
    }
    letters
}

fn passing(path: &[usize], ghosts: usize, random: &mut Random) -> Option<Vec<usize>> {
    let mut steps: Vec<usize> = (0..path.len()).collect();
    let (starts, goals) = random.sample(&mut steps, 2 * ghosts).split_at_mut_checked(ghosts)?;
    starts.sort_unstable();
    goals.sort_unstable();
    let mut routes: Vec<_> = starts.iter().zip(goals.iter().rev()).collect();
    random.shuffle(&mut routes);
    let (starts, goals): (Vec<usize>, Vec<usize>) =
        routes.iter().map(|&(&start, &goal)| (path[start], path[goal])).unzip();
    (goals.len() == ghosts).then(|| [starts, goals].concat())
}
