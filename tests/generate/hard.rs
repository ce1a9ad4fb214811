//! `--family hard`, on small mazes. `scripts/check-generators.py` runs it at full size.

use crate::statement::parse;
use crate::{command, costs, finish, generate, refusal};

fn expanded(strategy: &str, input: &str) -> u64 {
    let line = finish(command(&format!("solve ghosts --json -s {strategy}")).write_stdin(input)).unwrap();
    serde_json::from_str::<serde_json::Value>(&line).unwrap()["expanded"].as_u64().unwrap()
}

#[test]
fn each_ghost_makes_the_longest_corridor_count_once_more() {
    let random = costs("ghosts", &generate("ghosts --size 8 --count 200")).into_iter().fold(0.0, f64::max);
    let [one, two, three] = [1, 2, 3].map(|ghosts| {
        let text = generate(&format!("ghosts --family hard --size 8 --agents {ghosts} --evaluations 150"));
        assert!(parse(&text)[0].broken_rules().is_empty(), "{text}");
        costs("ghosts -s bibfs", &text)[0]
    });
    // 8x8 has 49 inner corners, which bound the floor to 23 cells.
    assert!(one == 22.0 && two > 38.0 && three > 48.0 && three > random, "{one} {two} {three} {random}");
}

#[test]
fn a_strategy_expands_more_on_a_maze_that_was_evolved_against_it() {
    let evolved =
        |against: &str| generate(&format!("ghosts --family hard --size 6 --evaluations 60{against}"));
    let text = evolved(" --against bfs");
    assert!(parse(&text)[0].broken_rules().is_empty(), "{text}");
    assert!(expanded("bfs", &text) > expanded("bfs", &evolved("")));
}

#[test]
fn the_search_stops_at_a_wanted_cost_or_says_how_far_it_came() {
    assert_eq!(
        costs("ghosts", &generate("ghosts --family hard --size 8 --evaluations 200 --cost 40")),
        [40.0]
    );
    let message = refusal("ghosts --family hard --size 5 --agents 1 --evaluations 100 --cost 99");
    assert!(message.contains("after 100 evaluations the hardest maze had the cost 6"), "{message}");
}

#[test]
fn a_seed_may_not_rest_on_a_tuned_solver() {
    assert!(refusal("ghosts --family hard --against auto").contains("change as it is tuned"));
    assert!(refusal("ghosts --family hard --against astr").contains("did you mean `astar`?"));
}

#[test]
fn the_built_in_finds_keep_the_rules_and_pass_316() {
    let text = include_str!("../../generators/sets/ghosts-hard.in");
    let mazes = parse(text);
    assert!(mazes.iter().all(|maze| maze.broken_rules().is_empty() && maze.width == 16 && maze.height == 16));
    let first = text.split_inclusive('\n').take(17).collect::<String>();
    assert!(costs("ghosts -s bit-bfs", &first)[0] > 316.0);
}
