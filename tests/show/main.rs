//! `check`, `show` and the examples, through their command lines.

#![cfg(feature = "cli")]

mod audits;
#[path = "../common/desk.rs"]
mod desk;
mod examples;
mod inputs;
mod pictures;
mod plans;

use desk::Desk;

const DOMAINS: [&str; 5] = ["ghosts", "cubes", "tiles", "pancake", "grid"];

/// One small case of a domain, and its optimal cost.
fn small_case(domain: &str) -> (&'static str, &'static str) {
    match domain {
        "ghosts" => ("5 5 2\n#####\n#A#B#\n#   #\n#b#a#\n#####\n0 0 0\n", "7"),
        "cubes" => ("2 1\nR B W\nR W W\nE W W\n0 0\n", "3"),
        "tiles" => ("1 4 2 3 7 5 6 8 0\n", "4"),
        "pancake" => ("3 1 2 4\n", "2"),
        _ => {
            ("type octile\nheight 2\nwidth 4\nmap\n..@.\n....\nversion 1\n0 - 4 2 0 0 3 0 -\n", "4.41421356")
        }
    }
}
