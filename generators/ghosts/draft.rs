//! A maze while it is being made.

use crate::SpecError;
use crate::domains::ghosts::{Maze, Point};
use crate::generators::floors::Floor;

#[derive(Clone, Debug)]
pub(super) struct Draft {
    pub(super) floor: Floor,
    /// The cells of the starts and then of the goals, all different.
    pub(super) letters: Vec<usize>,
}

impl Draft {
    pub(super) fn of(maze: &Maze) -> Self {
        let (width, points) = (maze.width(), maze.starts().iter().chain(maze.goals()));
        Self {
            floor: Floor { width, height: maze.height(), open: maze.floor().to_vec() },
            letters: points.map(|point| usize::from(point.y) * width + usize::from(point.x)).collect(),
        }
    }

    pub(super) fn ghosts(&self) -> usize {
        self.letters.len() / 2
    }

    pub(super) fn starts_and_goals(&self) -> (&[usize], &[usize]) {
        self.letters.split_at(self.ghosts())
    }

    /// The letters must be in one region. Exact on a tree. With loops, `true` is certain and `false` is not.
    pub(super) fn is_solvable(&self) -> bool {
        let (starts, goals) = self.starts_and_goals();
        super::solvable::is_solvable(&self.floor, starts, goals)
    }

    pub(super) fn to_maze(&self) -> Result<Maze, SpecError> {
        let width = self.floor.width;
        let points =
            |cells: &[usize]| cells.iter().map(|cell| Point::new(cell % width, cell / width)).collect();
        let (starts, goals) = self.starts_and_goals();
        Maze::new(width, self.floor.open.as_slice().into(), points(starts), points(goals))
            .map_err(SpecError::new)
    }
}
