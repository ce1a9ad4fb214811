//! Pattern databases on disk.

use std::fs;
use std::path::{Path, PathBuf};

use crate::statelab_with;

/// Solves a puzzle; gives whether the run was warm, and its notes.
fn solve(cache: &Path, strategy: &str) -> (bool, String) {
    let words = format!("solve tiles --blank last --json -s {strategy}:h=pdb");
    let (status, output, notes) = statelab_with(cache, &words, "8 6 7 2 5 4 3 0 1");
    let result: serde_json::Value = serde_json::from_str(&output).unwrap();
    assert_eq!((status, &result["cost"]), (0, &31.into()), "{notes}");
    (result["warm_tables"] == true, notes)
}

fn files(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect();
    files.sort();
    files
}

#[test]
fn only_a_run_that_finds_tables_built_is_warm() {
    let cache = tempfile::tempdir().unwrap();
    assert_eq!(solve(cache.path(), "bae"), (false, String::new()));
    assert_eq!(solve(cache.path(), "idastar"), (true, String::new()));
    assert_eq!(solve(Path::new("off"), "idastar"), (false, String::new()));

    let two = statelab_with("off", "solve tiles -s idastar:h=pdb --json", &"1 0 / 2 3\n".repeat(2)).1;
    assert_eq!(two.matches("\"warm_tables\":true").count(), 1, "{two}");
}

#[test]
fn a_damaged_table_is_built_again() {
    let cache = tempfile::tempdir().unwrap();
    solve(cache.path(), "idastar");
    let sound = files(cache.path());
    let (path, bytes) = sound.iter().max_by_key(|(_, bytes)| bytes.len()).unwrap();
    let flipped = |index: usize| [&bytes[..index], &[bytes[index] ^ 4], &bytes[index + 1..]].concat();
    let other = sound.iter().find(|(other, _)| other != path).unwrap().1.clone();
    let cut = bytes[..bytes.len() - 1].to_vec();
    for damaged in
        [Vec::new(), flipped(3), flipped(bytes.len() / 2), cut, [bytes, &b"\n"[..]].concat(), other]
    {
        fs::write(path, damaged).unwrap();
        assert!(solve(cache.path(), "idastar").1.contains("is damaged"));
        assert!(files(cache.path()) == sound);
    }
}

#[test]
fn a_folder_that_takes_no_file_costs_one_note() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (warm, notes) = solve(&file.path().join("tables"), "idastar");
    assert!(!warm && notes.contains("can't be saved") && notes.lines().count() == 1, "{notes}");
}

#[cfg(unix)]
#[test]
fn a_table_that_does_not_fit_leaves_no_part_behind() {
    let cache = tempfile::tempdir().unwrap();
    let mut shell = assert_cmd::Command::new("sh");
    shell.args(["-c", "ulimit -f 0; exec \"$0\" solve tiles -s astar:h=pdb", env!("CARGO_BIN_EXE_statelab")]);
    shell
        .env("STATELAB_CACHE", cache.path())
        .write_stdin("1 0 2 3 4 5 6 7 8")
        .assert()
        .success()
        .stdout("1\n");
    assert_eq!(files(cache.path()), []);
}
