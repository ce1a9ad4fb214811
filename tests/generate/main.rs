//! `statelab generate`, through the command line.

#![cfg(feature = "cli")]

mod costs;
mod cubes;
mod folder;
mod golden;
mod grid;
mod hard;
mod mazes;
mod statement;

use std::path::Path;

fn command(words: &str) -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_statelab"));
    command.args(words.split(' '));
    // A busy machine must not fail a request.
    if words.starts_with("generate") && !words.contains("--time-limit") {
        command.args(["--time-limit", "10m"]);
    }
    command
}

/// The standard output, or the exit status and standard error.
fn finish(command: &mut assert_cmd::Command) -> Result<String, (i32, String)> {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    match output.status.code().unwrap() {
        0 => Ok(text(output.stdout)),
        status => Err((status, text(output.stderr))),
    }
}

fn run_in(folder: &Path, words: &str) -> Result<String, (i32, String)> {
    finish(command(words).current_dir(folder))
}

fn generate(words: &str) -> String {
    finish(&mut command(&format!("generate {words}")))
        .unwrap_or_else(|failure| panic!("{words}: {failure:?}"))
}

/// The message of a request that must be refused as bad usage.
fn refusal(words: &str) -> String {
    let (status, message) = finish(&mut command(&format!("generate {words}"))).expect_err(words);
    assert_eq!(status, 2, "{words}: {message}");
    message
}

/// What `solve WORDS` answers for each case of `input`.
fn costs(words: &str, input: &str) -> Vec<f64> {
    let answers = finish(command(&format!("solve {words}")).write_stdin(input)).unwrap();
    answers.lines().map(|line| line.parse().unwrap()).collect()
}

fn sha256(text: &str) -> String {
    use sha2::{Digest, Sha256};
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}
