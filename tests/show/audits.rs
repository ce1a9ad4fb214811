//! `audit`.

use super::{Desk, small_case};

#[test]
fn the_sum_of_distances_is_caught_with_a_counterexample() {
    let (desk, maze) = (Desk::new(), small_case("ghosts").0);
    // Each ghost is one step below its goal, and both can take that step at once.
    let counterexample = "h = 2 at `(1,2),(3,2),`, but it reaches a goal at cost 1";
    assert!(desk.ending(1, "audit ghosts - --heuristic sum", maze).output.contains(counterexample));
    // It declares as much, so no promise is broken.
    assert!(desk.output("audit ghosts -", maze).contains(counterexample));
}
