//! The `statelab` command.

fn main() -> std::process::ExitCode {
    statelab::Catalog::new().main()
}
