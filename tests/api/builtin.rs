//! What a heuristic from another crate sees of each built-in domain.

use statelab::Catalog;
use statelab::domains::cubes::{self, Colour, Cube, Cubes};
use statelab::domains::ghosts::{Ghosts, Maze, Placement, Point};
use statelab::domains::grid::{Cell, Grid, Query};
use statelab::domains::pancake::{Pancake, Stack};
use statelab::domains::tiles::{self, Tiles};
use statelab::domains::{Domain, read_instances};
use statelab::input::Source;
use statelab::search::Limits;

/// The one instance of `text`, and the last state of its plan.
fn solve<D: Domain>(domain: D, text: &str) -> (D::Instance, D::State) {
    let instance = read_instances(&domain, &Source::new("case", text)).unwrap().remove(0);
    let report = Catalog::new().search::<D>(&instance, "auto", Limits::default()).unwrap();
    let last = report.plan().unwrap().states.last().unwrap().clone();
    assert!(last.to_string().parse::<D::State>().is_ok_and(|parsed| parsed == last));
    (instance, last)
}

#[test]
fn ghosts() {
    let (maze, last): (Maze, Placement) = solve(Ghosts, "4 1 1\na A#");
    assert_eq!((maze.width(), maze.height(), maze.is_floor(Point { x: 3, y: 0 })), (4, 1, false));
    assert_eq!((maze.starts(), maze.goals()), (&[Point { x: 0, y: 0 }][..], last.points()));
}

#[test]
fn cubes() {
    let (puzzle, last): (cubes::Puzzle, cubes::Board) = solve(Cubes, "1 1\nBEW\nWWW\nWWW");
    assert_eq!((puzzle.start(), puzzle.pattern()[0]), (0, Some(Colour::Blue)));
    assert_eq!(
        last.cells()[0],
        Some(Cube { top: Colour::Blue, along_x: Colour::White, along_y: Colour::Red })
    );
}

#[test]
fn tiles() {
    let (puzzle, last): (tiles::Puzzle, tiles::Board) = solve(Tiles, "1 0 2 3");
    assert_eq!((puzzle.start().tiles(), puzzle.goal()), (&[1, 0, 2, 3][..], last));
    assert_eq!((last.width(), last.height()), (2, 2));
}

#[test]
fn pancake() {
    let (stack, last): (Stack, Stack) = solve(Pancake, "2 0 1");
    assert_eq!((stack.sizes(), last.sizes()), (&[3, 1, 2][..], &[1, 2, 3][..]));
}

#[test]
fn grid() {
    let text = "type octile\nheight 1\nwidth 4\nmap\n...@\nversion 1\n0 - 4 1 0 0 2 0 2\n";
    let (query, last): (Query, Cell) = solve(Grid, text);
    assert_eq!((query.width(), query.height(), query.has_diagonals()), (4, 1, true));
    assert_eq!((query.start(), query.goal()), (Cell { x: 0, y: 0 }, last));
    assert!(!query.is_open(Cell { x: 3, y: 0 }));
}
