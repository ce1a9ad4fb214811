//! `check`, `show` and the examples, through their command lines.

#![cfg(feature = "cli")]

mod audits;
mod examples;
mod inputs;
mod pictures;
mod plans;

use std::path::Path;

const DOMAINS: [&str; 5] = ["ghosts", "cubes", "tiles", "pancake", "grid"];

/// A program, and a folder of its own to run in.
struct Desk {
    program: String,
    folder: tempfile::TempDir,
}

#[derive(Debug)]
struct Ran {
    status: i32,
    output: String,
    errors: String,
}

impl Desk {
    fn new() -> Self {
        Self::of(env!("CARGO_BIN_EXE_statelab"))
    }

    fn of(program: &str) -> Self {
        Self { program: program.to_owned(), folder: tempfile::tempdir().unwrap() }
    }

    fn path(&self) -> &Path {
        self.folder.path()
    }

    fn with(self, file: &str, text: &str) -> Self {
        std::fs::write(self.path().join(file), text).unwrap();
        self
    }

    /// Leading words such as `NO_COLOR=1` set the environment.
    fn run(&self, words: &str, input: &str) -> Ran {
        let mut command = assert_cmd::Command::new(&self.program);
        for name in ["NO_COLOR", "CLICOLOR_FORCE", "COLUMNS"] {
            command.env_remove(name);
        }
        let settings: Vec<_> = words.split(' ').map_while(|word| word.split_once('=')).collect();
        command.args(words.split(' ').skip(settings.len())).envs(settings);
        let ran = command.current_dir(self.path()).write_stdin(input).output().unwrap();
        let [output, errors] = [ran.stdout, ran.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: ran.status.code().unwrap(), output, errors }
    }

    fn output(&self, words: &str, input: &str) -> String {
        self.ending(0, words, input).output
    }

    #[track_caller]
    fn ending(&self, status: i32, words: &str, input: &str) -> Ran {
        let ran = self.run(words, input);
        assert_eq!(ran.status, status, "{words}: {ran:#?}");
        ran
    }
}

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
