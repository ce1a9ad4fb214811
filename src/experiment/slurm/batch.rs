//! The files of one submission.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::experiment::plan::Key;
use crate::experiment::results::replace;
use crate::experiment::{Error, Result};

pub(super) const SLURM_FOLDER: &str = "slurm";
/// Present until the batch has ended and its rows are merged.
const TASKS_FILE: &str = "tasks.json";

#[derive(Serialize, Deserialize)]
pub(super) struct Batch {
    #[serde(skip)]
    pub(super) path: PathBuf,
    /// Unlike that of any other batch, of any folder.
    pub(super) name: String,
    /// The most tasks in one job array.
    pub(super) array_limit: usize,
    /// The fingerprints of other programs, as they were when submitted.
    pub(super) programs: BTreeMap<String, String>,
    pub(super) tasks: Vec<Vec<Key>>,
}

impl Batch {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let file = path.join(TASKS_FILE);
        let batch = fs::read(&file)
            .and_then(|json| Ok(serde_json::from_slice::<Self>(&json)?))
            .map_err(Error::io("read", &file))?;
        Ok(Self { path: path.to_owned(), array_limit: batch.array_limit.max(1), ..batch })
    }

    pub(super) fn write(&self) -> Result<()> {
        replace(&self.path.join(TASKS_FILE), &serde_json::to_vec(self).expect("a batch is plain data"))
    }

    /// Those of a result folder that are not yet closed.
    pub(super) fn open_ones(folder: &Path) -> Result<Vec<Self>> {
        let entries = fs::read_dir(folder.join(SLURM_FOLDER)).into_iter().flatten().flatten();
        let mut paths: Vec<_> =
            entries.map(|entry| entry.path()).filter(|path| path.join(TASKS_FILE).exists()).collect();
        paths.sort();
        paths.iter().map(|path| Self::read(path)).collect()
    }

    /// From now on its rows are never merged again, so one that is retried stays gone.
    pub(super) fn close(&self) -> Result<()> {
        let file = self.path.join(TASKS_FILE);
        fs::remove_file(&file).map_err(Error::io("remove", &file))
    }

    /// The name of the task's job array, and its index there.
    pub(super) fn address(&self, task: usize) -> (String, usize) {
        (format!("{}-{}", self.name, task / self.array_limit), task % self.array_limit)
    }

    pub(super) fn job_names(&self) -> impl Iterator<Item = String> {
        (0..self.tasks.len()).step_by(self.array_limit).map(|task| self.address(task).0)
    }

    pub(super) fn rows_file(&self, task: usize) -> PathBuf {
        self.path.join(format!("task-{task}.csv"))
    }

    pub(super) fn machine_file(&self, task: usize) -> PathBuf {
        self.path.join(format!("task-{task}.json"))
    }
}
