//! A maze with its ghosts, and where they stand.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

/// The longest side of a maze.
pub(crate) const MAX_SIDE: usize = 1024;
/// One ghost for each letter.
pub(crate) const MAX_GHOSTS: usize = 26;

/// A cell: its column and its row, from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// The column.
    pub x: u16,
    /// The row.
    pub y: u16,
}

impl Point {
    pub(crate) fn new(x: usize, y: usize) -> Self {
        Self { x: x as u16, y: y as u16 }
    }

    pub(crate) fn manhattan(self, other: Self) -> u32 {
        u32::from(self.x.abs_diff(other.x)) + u32::from(self.y.abs_diff(other.y))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "({},{})", self.x, self.y)
    }
}

/// Walls, and a start and a goal for each ghost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    width: usize,
    /// Row by row.
    floor: Arc<[bool]>,
    floor_cells: usize,
    starts: Vec<Point>,
    goals: Vec<Point>,
}

/// The letter of ghost `index`.
pub(crate) fn letter(index: usize) -> char {
    char::from(b'a' + index as u8)
}

impl Maze {
    /// A maze from its floor, row by row; or why it is none that can be searched.
    pub(crate) fn new(
        width: usize,
        floor: Arc<[bool]>,
        starts: Vec<Point>,
        goals: Vec<Point>,
    ) -> Result<Self, String> {
        let floor_cells = floor.iter().filter(|&&open| open).count();
        let maze = Self { width, floor, floor_cells, starts, goals };
        let ghosts = maze.starts.len();
        if !(1..=MAX_SIDE).contains(&width) || !(1..=MAX_SIDE).contains(&maze.height()) {
            return Err(format!("a maze's sides must be from 1 to {MAX_SIDE}"));
        }
        if !(1..=MAX_GHOSTS).contains(&ghosts) || maze.goals.len() != ghosts {
            return Err(format!("a maze must have from 1 to {MAX_GHOSTS} ghosts, each with a goal"));
        }
        for (what, points) in [("start", &maze.starts), ("goal", &maze.goals)] {
            for (ghost, &point) in points.iter().enumerate() {
                if !maze.is_floor(point) {
                    return Err(format!(
                        "the {what} of ghost {}, {point}, is not on the floor",
                        letter(ghost)
                    ));
                }
                if let Some(other) = points[..ghost].iter().position(|&earlier| earlier == point) {
                    return Err(format!(
                        "ghosts {} and {} have the same {what}, {point}",
                        letter(other),
                        letter(ghost)
                    ));
                }
            }
        }
        if maze.state_bits() > u128::BITS {
            return Err(format!(
                "{ghosts} ghosts on {floor_cells} floor cells need {} bits a state, and the limit is 128: \
                 this floor takes at most {} ghosts",
                maze.state_bits(),
                u128::BITS / maze.cell_bits()
            ));
        }
        Ok(maze)
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.floor.len() / self.width
    }

    /// Whether `point` is inside the maze and no wall.
    pub fn is_floor(&self, point: Point) -> bool {
        let (x, y) = (usize::from(point.x), usize::from(point.y));
        x < self.width && self.floor.get(y * self.width + x) == Some(&true)
    }

    /// Where ghosts `a`, `b`, ... start.
    pub fn starts(&self) -> &[Point] {
        &self.starts
    }

    /// Where they must end.
    pub fn goals(&self) -> &[Point] {
        &self.goals
    }

    /// Whether each cell is floor, row by row.
    pub(crate) fn floor(&self) -> &[bool] {
        &self.floor
    }

    /// The bits that number a floor cell.
    pub(super) fn cell_bits(&self) -> u32 {
        self.floor_cells.next_power_of_two().ilog2().max(1)
    }

    pub(super) fn state_bits(&self) -> u32 {
        self.cell_bits() * self.starts.len() as u32
    }
}

/// Where each ghost stands. It is written `(x,y),(x,y),`, as multi-agent visualisers read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    points: [Point; MAX_GHOSTS],
    len: usize,
}

impl Placement {
    pub(crate) fn of(points: impl IntoIterator<Item = Point>) -> Self {
        let mut placement = Self { points: [Point::default(); MAX_GHOSTS], len: 0 };
        for (slot, point) in placement.points.iter_mut().zip(points) {
            *slot = point;
            placement.len += 1;
        }
        placement
    }

    /// The cells of ghosts `a`, `b`, ...
    pub fn points(&self) -> &[Point] {
        &self.points[..self.len]
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.points().iter().try_for_each(|point| write!(out, "{point},"))
    }
}

impl FromStr for Placement {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let point = |cell: &str| {
            let (x, y) = cell
                .trim_start_matches([',', ' ', '\t'])
                .strip_prefix('(')?
                .strip_suffix(')')?
                .split_once(',')?;
            Some(Point { x: x.trim().parse().ok()?, y: y.trim().parse().ok()? })
        };
        let points: Option<Vec<Point>> =
            text.trim().trim_end_matches(',').split_inclusive(')').map(point).collect();
        match points {
            Some(points) if (1..=MAX_GHOSTS).contains(&points.len()) => Ok(Self::of(points)),
            _ => Err("expected one (x,y) for each ghost, counted from 0, such as (1,3),(3,3),".to_owned()),
        }
    }
}
