//! A new domain, the Towers of Hanoi with four pegs, with every command of `statelab`.
//!
//! ```console
//! cargo run --release --example hanoi -- compare hanoi builtin:sample
//! ```

mod domain;
#[path = "../fringe/search.rs"]
mod fringe;
mod instances;
mod model;

use domain::Hanoi;
use fringe::Fringe;

fn main() -> std::process::ExitCode {
    statelab::Catalog::new()
        .domain(Hanoi)
        .generator::<Hanoi>(instances::Scattered)
        .builtin_set::<Hanoi>(instances::SAMPLE)
        .strategy_for::<Hanoi, _>(Fringe::offer(), |_| Ok(Fringe))
        .main()
}
