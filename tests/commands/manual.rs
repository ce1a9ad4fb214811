//! The manual's `sh` blocks run, page by page, in an empty folder; its links lead somewhere.

use std::path::{Path, PathBuf};
use std::process::Command;

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.chain([root.join("README.md")]).filter(|path| path.extension() == Some("md".as_ref()));
    paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn every_shell_block_runs() {
    let binaries = Path::new(env!("CARGO_BIN_EXE_statelab")).parent().unwrap();
    let search_path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let mut blocks = 0;
    for (page, text) in pages() {
        let folder = tempfile::tempdir().unwrap();
        for script in text.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap()) {
            let mut shell = Command::new("bash");
            shell.args(["-e", "-o", "pipefail", "-c", script]).current_dir(&folder);
            let ran = shell.env("PATH", &search_path).env("STATELAB_CACHE", folder.path()).output().unwrap();
            assert!(
                ran.status.success(),
                "{}:\n{script}\n{}",
                page.display(),
                String::from_utf8_lossy(&ran.stderr)
            );
            blocks += 1;
        }
    }
    assert!(blocks > 10);
}

#[test]
fn every_link_has_a_target() {
    for (page, text) in pages() {
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.is_empty() && !target.contains("://")) {
            assert!(page.with_file_name(target).exists(), "{} links to {target}", page.display());
        }
    }
}
