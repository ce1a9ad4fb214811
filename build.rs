//! Tells the crate how it is compiled, so that a result folder can say.

use std::env::var;
use std::process::Command;

fn main() {
    let version = var("RUSTC").ok().and_then(|rustc| Command::new(rustc).arg("--version").output().ok());
    let version =
        version.map_or("rustc".into(), |output| String::from_utf8_lossy(&output.stdout).into_owned());
    let [target, level] = ["TARGET", "OPT_LEVEL"].map(|name| var(name).unwrap_or_default());
    println!("cargo::rustc-env=STATELAB_COMPILER={}, {target}, opt-level {level}", version.trim());
    println!("cargo::rerun-if-changed=build.rs");
}
