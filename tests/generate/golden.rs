//! A seed gives the same bytes for ever. A change that fails here breaks that promise: give the new
//! behaviour a new family or option, and leave these lines as they are.

use crate::{command, finish, generate, sha256};

/// The start of the output's SHA-256, and the arguments.
const GOLDEN: &str = include_str!("golden.txt");

#[test]
fn seeds_give_the_bytes_that_they_always_gave() {
    let line = |words: &str| format!("{} {words}\n", &sha256(&generate(words))[..16]);
    let now: String = GOLDEN.lines().map(|old| line(old.split_once(' ').unwrap().1)).collect();
    assert!(now.lines().eq(GOLDEN.lines()), "golden.txt differs from:\n{now}");
}

#[test]
fn a_case_depends_on_neither_the_count_nor_the_threads() {
    for (words, ending) in [
        ("ghosts --size 4..9", "0 0 0\n"),
        ("ghosts --size 7 --cost 9", "0 0 0\n"),
        ("grid --family rooms:queries=3 --size 9", ""),
    ] {
        let output = |count, threads| {
            finish(command(&format!("generate {words} --count {count}")).env("RAYON_NUM_THREADS", threads))
                .unwrap()
        };
        let many = output(70, "1");
        assert!(
            many == output(70, "5") && many.starts_with(output(4, "2").strip_suffix(ending).unwrap()),
            "{words}"
        );
    }
}

#[test]
fn neighbouring_seeds_share_no_maze() {
    let mut floors = std::collections::BTreeSet::new();
    for seed in 0..4 {
        let mazes = crate::statement::parse(&generate(&format!("ghosts --seed {seed} --count 25")));
        floors.extend(mazes.into_iter().map(|maze| maze.floor));
    }
    assert_eq!(floors.len(), 100);
}
