//! Running on a Slurm cluster.
//!
//! Each submission is a batch: a folder `slurm/batch-N` with its own copy of the experiment, and the list of
//! runs for each task. A task appends to a file of its own, and the harness merges those into `runs.csv`.
//!
//! A run is done if it has a row, queued if `squeue` lists its task, and otherwise lost. Jobs are found by a
//! name that is on disk before `sbatch` is called, so no moment of a crash can make us submit twice.

mod batch;
mod commands;
mod submit;
mod task;

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::time::Duration;

use batch::Batch;
pub(super) use submit::{submit, task_cores};
pub(super) use task::{TASK, do_task};

use super::plan::{Key, key_of};
use super::results::{Folder, Journal, read_journal};
use super::{Error, Result, counted};
use crate::record::Record;

/// The tasks that are pending or running.
#[derive(Default)]
pub(super) struct Queued {
    tasks: usize,
    runs: HashSet<Key>,
}

impl Queued {
    pub(super) fn is_empty(&self) -> bool {
        self.tasks == 0
    }

    pub(super) fn has(&self, run: &Key) -> bool {
        self.runs.contains(run)
    }

    /// Fails while there are any, for work that would clash with theirs.
    pub(super) fn refuse(&self, folder: &Path) -> Result<()> {
        if self.is_empty() {
            return Ok(());
        }
        let busy = format!("Slurm still has {} for {}", counted(self.tasks, "task"), folder.display());
        Err(Error(busy).help("wait for them, or end them with scancel"))
    }
}

/// Moves what the tasks have written into `records` and `runs.csv`.
pub(super) fn collect(folder: &mut Folder, records: &mut Vec<Record>) -> Result<Queued> {
    let (batches, mut queued) = (Batch::open_ones(&folder.path)?, Queued::default());
    if batches.is_empty() {
        return Ok(queued);
    }
    // The queue comes first: a task that had left it by then has written all that it ever will.
    let active = commands::queue(batches.iter().flat_map(Batch::job_names))?;
    let mut present: HashSet<Key> = records.iter().map(key_of).collect();
    let mut ended = Vec::new();
    for batch in &batches {
        let queued_before = queued.tasks;
        for (task, runs) in batch.tasks.iter().enumerate() {
            let (rows, _) = read_journal(&batch.rows_file(task))?;
            let is_finished = rows.len() == runs.len();
            records.extend(rows.into_iter().filter(|row| present.insert(key_of(row))));
            if active.contains(&batch.address(task)) && !is_finished {
                queued.tasks += 1;
                queued.runs.extend(runs.iter().cloned());
            }
        }
        if queued.tasks == queued_before {
            ended.push(batch);
        }
    }
    Journal::write(&folder.runs_file(), records, Default::default())?;
    for batch in ended {
        // One entry a node stands for all its tasks.
        let mut hosts = HashSet::new();
        let machines = (0..batch.tasks.len())
            .filter_map(|task| serde_json::from_slice(&fs::read(batch.machine_file(task)).ok()?).ok());
        let sessions = &mut folder.manifest.sessions;
        let new: Vec<_> = machines
            .filter(|machine: &super::running::Machine| {
                hosts.insert(machine.host.clone()) && !sessions.contains(machine)
            })
            .collect();
        sessions.extend(new);
        folder.save_manifest()?;
        batch.close()?;
    }
    Ok(queued)
}

/// The waits between looks at the queue. They grow, to spare the controller.
pub(super) fn pauses() -> impl Iterator<Item = Duration> {
    std::iter::successors(Some(Duration::from_secs(1)), |pause| {
        Some(pause.mul_f64(1.1).min(Duration::from_secs(60)))
    })
}
