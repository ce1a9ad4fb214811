//! A new strategy for every built-in domain.
//!
//! ```console
//! cargo run --release --example fringe -- compare cubes builtin:sample -s astar -s fringe
//! ```

mod search;

use search::Fringe;

fn main() -> std::process::ExitCode {
    statelab::Catalog::new().strategy(Fringe::offer(), |_| Ok(Fringe)).main()
}
