//! The contest's rules for a maze, read from its text. This shares no code with the generators.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

pub type Cell = (i32, i32);

#[derive(Debug)]
pub struct Maze {
    pub width: i32,
    pub height: i32,
    pub ghosts: usize,
    pub floor: BTreeSet<Cell>,
    pub walls: BTreeSet<Cell>,
    letters: Vec<(char, Cell)>,
}

pub fn parse(text: &str) -> Vec<Maze> {
    let (mut lines, mut mazes) = (text.lines(), Vec::new());
    loop {
        let header: Vec<i32> = lines.next().unwrap().split(' ').map(|word| word.parse().unwrap()).collect();
        let &[width, height, ghosts] = &header[..] else { panic!("{header:?} is no header") };
        if header == [0, 0, 0] {
            assert_eq!(lines.next(), None);
            return mazes;
        }
        let (mut floor, mut walls, mut letters) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
        for y in 0..height {
            let row = lines.next().unwrap();
            assert_eq!(row.len(), width as usize);
            for (x, sign) in (0..).zip(row.chars()) {
                if sign == '#' { &mut walls } else { &mut floor }.insert((x, y));
                letters.extend((sign != '#' && sign != ' ').then_some((sign, (x, y))));
            }
        }
        letters.sort();
        mazes.push(Maze { width, height, ghosts: ghosts as usize, floor, walls, letters });
    }
}

fn around(cells: &BTreeSet<Cell>, (x, y): Cell) -> impl Iterator<Item = Cell> {
    [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter().filter(|next| cells.contains(next))
}

pub fn distances(cells: &BTreeSet<Cell>, from: Cell) -> BTreeMap<Cell, usize> {
    let (mut found, mut queue) = (BTreeMap::from([(from, 0)]), VecDeque::from([(from, 0)]));
    while let Some((cell, steps)) = queue.pop_front() {
        for next in around(cells, cell) {
            found.entry(next).or_insert_with(|| {
                queue.push_back((next, steps + 1));
                steps + 1
            });
        }
    }
    found
}

pub fn is_connected(cells: &BTreeSet<Cell>) -> bool {
    distances(cells, *cells.first().unwrap()).len() == cells.len()
}

impl Maze {
    /// All the rules but those on sizes and solvability.
    pub fn broken_rules(&self) -> Vec<&'static str> {
        let is_inner = |&(x, y): &Cell| 0 < x && x < self.width - 1 && 0 < y && y < self.height - 1;
        let is_open_block = |&(x, y): &Cell| {
            [(x + 1, y), (x, y + 1), (x + 1, y + 1)].iter().all(|cell| self.floor.contains(cell))
        };
        let alphabet = ('A'..).take(self.ghosts).chain(('a'..).take(self.ghosts));
        let rules = [
            ("border", self.floor.iter().all(is_inner)),
            ("floor", is_connected(&self.floor)),
            ("walls", is_connected(&self.walls)),
            ("2x2", !self.floor.iter().any(is_open_block)),
            ("letters", self.letters.iter().map(|&(letter, _)| letter).eq(alphabet)),
        ];
        rules.into_iter().filter(|&(_, is_kept)| !is_kept).map(|(rule, _)| rule).collect()
    }

    /// Each ghost's start and goal.
    pub fn routes(&self) -> Vec<(Cell, Cell)> {
        (0..self.ghosts).map(|ghost| (self.letters[self.ghosts + ghost].1, self.letters[ghost].1)).collect()
    }

    /// How many floor cells have this many floor cells beside them.
    pub fn cells_of_degree(&self, degree: usize) -> usize {
        self.floor.iter().filter(|&&cell| around(&self.floor, cell).count() == degree).count()
    }

    pub fn is_tree(&self) -> bool {
        let ends_of_edges: usize = (1..=4).map(|degree| degree * self.cells_of_degree(degree)).sum();
        is_connected(&self.floor) && ends_of_edges / 2 + 1 == self.floor.len()
    }
}

#[test]
fn the_checker_sees_each_broken_rule() {
    let broken = |rows: &str| parse(&format!("5 5 1\n{}\n0 0 0", rows.replace('/', "\n")))[0].broken_rules();
    assert!(broken("#####/#a A#/# ###/#   #/#####").is_empty());
    assert_eq!(broken("#####/#a A /# ###/#   #/#####"), ["border"]);
    assert_eq!(broken("#####/#a A#/#####/#   #/#####"), ["floor"]);
    assert_eq!(broken("#####/#a A#/# # #/#  ##/#####"), ["walls"]);
    assert_eq!(broken("#####/#a A#/#  ##/#####/#####"), ["2x2"]);
    assert_eq!(broken("#####/#a B#/# ###/#   #/#####"), ["letters"]);
}
