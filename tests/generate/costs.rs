//! `--cost`, checked by a strategy other than the one that steers.

use crate::statement::parse;
use crate::{costs, generate, refusal};

#[test]
fn every_domain_meets_a_cost_and_a_range() {
    for (domain, options, strategy, low, high) in [
        ("ghosts", "--size 8", "bibfs", 12, 12),
        ("ghosts", "--size 16", "bibfs", 1, 1),
        ("ghosts", "--size 9 --family rooms --agents 2", "bibfs", 9, 11),
        ("ghosts", "--size 9 --family perfect --agents 2 --placement pass", "bibfs", 6, 6),
        ("ghosts", "--size 41 --family perfect:algorithm=dfs --agents 1", "bfs", 333, 333),
        ("cubes", "--family scramble:rolls=12", "bfs", 8, 10),
        ("tiles", "--size 3", "bibfs", 7, 7),
        ("tiles", "--size 3", "astar", 27, 28),
        ("pancake", "--size 7", "bibfs", 8, 8),
        ("grid", "--size 32", "astar", 20, 21),
        ("grid", "--size 32", "astar", 6, 6),
        ("grid", "--size 32 --moves 4 --family scatter", "astar", 50, 50),
    ] {
        let words = format!("{domain} {options} --cost {low}..{high} --count 3");
        let found = costs(&format!("{domain} -s {strategy}"), &generate(&words));
        assert!(
            found.len() == 3 && found.iter().all(|&cost| low as f64 <= cost && cost <= high as f64),
            "{words}: {found:?}"
        );
    }
}

#[test]
fn a_cost_far_above_the_usual_keeps_the_contests_rules() {
    let text = generate("ghosts --size 8 --cost 50 --count 2");
    assert_eq!(costs("ghosts -s bibfs", &text), [50.0; 2]);
    assert!(parse(&text).iter().all(|maze| maze.broken_rules().is_empty()));
}

#[test]
fn a_cost_out_of_reach_says_what_was_reached() {
    for (words, reached) in [
        // Seven floor cells in a row are the most that 5x5 holds.
        ("ghosts --size 5 --agents 1 --cost 50", "the highest cost reached was 6"),
        ("pancake --size 4 --cost 9", "the highest cost reached was 4"),
        ("tiles --size 2 --cost 20..", "the highest cost reached was 6"),
        ("ghosts --size 5 --agents 1 --cost 0", "all cost more"),
        ("ghosts --cost 900 --time-limit 50ms", "--time-limit"),
        ("cubes --family scramble:rolls=5 --cost 9", "no scramble of 5 rolls"),
    ] {
        let message = refusal(words);
        assert!(message.contains(reached), "{words}: {message}");
    }
}
