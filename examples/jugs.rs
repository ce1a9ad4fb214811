//! A problem made of closures: measure four litres with a jug of three and a jug of five.

use statelab::problem::from_fn;
use statelab::search::{Bfs, Search};

fn main() {
    let moves = |(a, b): (u8, u8)| {
        let (right, left) = (a.min(5 - b), b.min(3 - a));
        [(3, b), (a, 5), (0, b), (a, 0), (a - right, b + right), (a + left, b - left)].map(|next| (next, 1))
    };
    let jugs = from_fn((0, 0), moves, |(_, b)| b == 4).with_unit_costs();
    let report = Search::new(&jugs).run(&Bfs::new());
    let plan = report.plan().expect("four litres can be measured");
    println!("{} moves: {:?}", plan.cost, plan.states);
}
