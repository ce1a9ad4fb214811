//! Slurm's own commands. `sacct` is not among them, since many sites have no accounting.

use std::collections::HashSet;
use std::process::{Command, Stdio};

use crate::experiment::{Error, Result};

/// Slurm's default for `MaxArraySize`.
const DEFAULT_ARRAY_LIMIT: usize = 1001;

pub(super) fn output(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output = command.stdin(Stdio::null()).output();
    let output = output.map_err(|cause| {
        Error(format!("cannot run {name}: {cause}")).help("this needs a machine with Slurm's commands")
    })?;
    if !output.status.success() {
        return Err(Error(format!("{name} failed: {}", String::from_utf8_lossy(&output.stderr).trim())));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The job name and array index of each unfinished task. If Slurm doesn't answer, nothing counts as lost.
pub(super) fn queue(names: impl Iterator<Item = String>) -> Result<HashSet<(String, usize)>> {
    let mut squeue = Command::new("squeue");
    squeue.args([
        "--noheader",
        "--array",
        "--all",
        "--format=%j %K",
        "--name",
        &names.collect::<Vec<_>>().join(","),
    ]);
    // The user's own filters would hide tasks.
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"SQUEUE_")) {
        squeue.env_remove(name);
    }
    let task = |line: &str| {
        let task = line
            .trim()
            .split_once(' ')
            .and_then(|(name, index)| Some((name.to_owned(), index.parse().ok()?)));
        task.ok_or_else(|| Error(format!("squeue printed `{line}`, which is no task")))
    };
    output(&mut squeue)?.lines().filter(|line| !line.trim().is_empty()).map(task).collect()
}

/// The most tasks that the site allows in one array.
pub(super) fn array_limit() -> usize {
    let configuration = output(Command::new("scontrol").args(["show", "config"])).unwrap_or_default();
    let setting = |key: &str| {
        let value = configuration.split_once(key)?.1.trim_start_matches([' ', '=']);
        value.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok().filter(|&limit| limit > 0)
    };
    setting("MaxArraySize")
        .unwrap_or(DEFAULT_ARRAY_LIMIT)
        .min(setting("max_array_tasks").unwrap_or(usize::MAX))
}
