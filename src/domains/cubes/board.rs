//! Cubes, boards and puzzles as people describe them. Cells are numbered 0 to 8, row by row.

use std::fmt;
use std::str::FromStr;

/// The colour of two opposite faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// `W`.
    White,
    /// `R`.
    Red,
    /// `B`.
    Blue,
}

impl Colour {
    pub(crate) const ALL: [Self; 3] = [Self::White, Self::Red, Self::Blue];

    pub(crate) fn letter(self) -> char {
        ['W', 'R', 'B'][self as usize]
    }

    pub(super) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|colour| colour.letter() == letter.to_ascii_uppercase())
    }
}

/// How a cube stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cube {
    /// The colour on top.
    pub top: Colour,
    /// The colour that faces left and right.
    pub along_x: Colour,
    /// The colour that faces the rows above and below.
    pub along_y: Colour,
}

/// The cubes on the board. It is written row by row, each cube as its top colour and then, in lower
/// case, the colour along x: `Wb Wb Wb / E Bw Wb / Wb Wb Wb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board(pub(super) [Cell; 9]);

/// A cube or none in one byte, so that replaying millions of rolls copies and compares little.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Cell(u8);

impl Cell {
    pub(super) const EMPTY: Self = Self(u8::MAX);

    pub(super) fn new(cube: Option<Cube>) -> Self {
        cube.map_or(Self::EMPTY, |cube| {
            Self(cube.top as u8 | (cube.along_x as u8) << 2 | (cube.along_y as u8) << 4)
        })
    }

    pub(super) fn cube(self) -> Option<Cube> {
        let colour = |shift: u8| Colour::ALL[usize::from(self.0 >> shift & 3).min(2)];
        (self != Self::EMPTY).then(|| Cube { top: colour(0), along_x: colour(2), along_y: colour(4) })
    }
}

impl Board {
    pub(super) fn new(cubes: [Option<Cube>; 9]) -> Self {
        Self(cubes.map(Cell::new))
    }

    /// The board at the start, with this cell empty.
    pub(crate) fn fresh(empty: usize) -> Self {
        let cube = Cube { top: Colour::White, along_x: Colour::Blue, along_y: Colour::Red };
        Self::new(std::array::from_fn(|cell| (cell != empty).then_some(cube)))
    }

    /// The cube in each cell, row by row.
    pub fn cells(&self) -> [Option<Cube>; 9] {
        self.0.map(Cell::cube)
    }

    pub(crate) fn tops(&self) -> [Option<Colour>; 9] {
        self.cells().map(|cell| cell.map(|cube| cube.top))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, cell) in self.cells().into_iter().enumerate() {
            out.write_str(if index == 0 {
                ""
            } else if index % 3 == 0 {
                " / "
            } else {
                " "
            })?;
            match cell {
                Some(cube) => {
                    write!(out, "{}{}", cube.top.letter(), cube.along_x.letter().to_ascii_lowercase())?
                }
                None => out.write_str("E")?,
            }
        }
        Ok(())
    }
}

impl FromStr for Board {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let cell = |word: &str| match *word.chars().collect::<Vec<_>>() {
            ['E' | 'e'] => Some(None),
            [top, side] => {
                let (top, along_x) = (
                    Colour::from_letter(top)?,
                    Colour::from_letter(side).filter(|_| !top.eq_ignore_ascii_case(&side))?,
                );
                let along_y = Colour::ALL.into_iter().find(|&third| third != top && third != along_x)?;
                Some(Some(Cube { top, along_x, along_y }))
            }
            _ => None,
        };
        let words = text.split([' ', '\t', '/', ',']).filter(|word| !word.is_empty());
        let cells = words.map(cell).collect::<Option<Vec<_>>>().and_then(|cells| cells.try_into().ok());
        cells
            .map(Self::new)
            .ok_or_else(|| "expected nine cells, each E or a top and a side colour, such as Wb".to_owned())
    }
}

/// Where the empty cell starts, and the top colours to reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    start: u8,
    pattern: [Option<Colour>; 9],
}

impl Puzzle {
    /// `start` is a cell, and `pattern` has exactly one empty cell.
    pub(crate) fn new(start: usize, pattern: [Option<Colour>; 9]) -> Self {
        debug_assert!(start < 9 && pattern.iter().flatten().count() == 8);
        Self { start: start as u8, pattern }
    }

    /// The cell that is empty at the start, from 0, row by row.
    pub fn start(&self) -> usize {
        usize::from(self.start)
    }

    /// The top colour wanted in each cell; `None` for the cell that must be empty.
    pub fn pattern(&self) -> [Option<Colour>; 9] {
        self.pattern
    }
}
