//! The families of cubes. The census of all puzzles is slow unoptimised, so `scripts/check-generators.py` checks it.

use crate::{costs, generate};

#[test]
fn uniform_puzzles_favour_no_start_or_colour() {
    let text = generate("cubes --count 9000");
    for (x, y) in (1..=3).flat_map(|x| (1..=3).map(move |y| (x, y))) {
        assert!((880..1120).contains(&text.matches(&format!("{x} {y}\n")).count()));
    }
    assert!(['W', 'R', 'B'].iter().all(|&colour| (23_500..24_500).contains(&text.matches(colour).count())));
}

/// A scramble is a plan, and each roll moves the empty cell to the other colour of a chessboard.
#[test]
fn a_scramble_costs_its_rolls_or_an_even_number_less() {
    let found = costs("cubes", &generate("cubes --family scramble:rolls=13 --count 30"));
    assert!(
        found.iter().all(|&cost| cost <= 13.0 && cost % 2.0 == 1.0) && found.contains(&13.0),
        "{found:?}"
    );
}
