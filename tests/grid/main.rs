//! The `grid` domain and Moving AI files, through the command line.

#![cfg(feature = "cli")]

mod files;
mod paths;

use std::path::Path;

/// The exit status, standard output and standard error of `statelab WORDS`, run in `folder`.
fn statelab_in(folder: &Path, words: &str, input: &str) -> (i32, String, String) {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_statelab"));
    let output = command.current_dir(folder).args(words.split(' ')).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn statelab(words: &str, input: &str) -> (i32, String, String) {
    statelab_in(Path::new(env!("CARGO_TARGET_TMPDIR")), words, input)
}

/// The output of a command that must succeed.
fn output(words: &str, input: &str) -> String {
    let (status, output, errors) = statelab(words, input);
    assert_eq!(status, 0, "{words}: {errors}");
    output
}

/// A `.map` with these rows.
fn map(rows: &[impl AsRef<str>]) -> String {
    let body: String = rows.iter().flat_map(|row| [row.as_ref(), "\n"]).collect();
    format!("type octile\nheight {}\nwidth {}\nmap\n{body}", rows.len(), rows[0].as_ref().len())
}
