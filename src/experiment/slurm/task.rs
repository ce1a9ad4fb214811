//! One task of a job array, on its node. It starts in its batch's folder.

use std::collections::HashSet;
use std::path::Path;

use super::batch::Batch;
use crate::experiment::plan::{Plan, key_of};
use crate::experiment::results::{Journal, read_journal, replace};
use crate::experiment::running::{Launcher, Machine, execute};
use crate::experiment::{Error, Experiment, Result};
use crate::{Catalog, system};

/// The argument that makes the binary a task. The number of its array's first task follows.
pub(in crate::experiment) const TASK: &str = "__task";

pub(in crate::experiment) fn do_task(catalog: &Catalog) -> Result<()> {
    let here = Path::new(".");
    let batch = Batch::read(here)?;
    let number = |text: Option<String>| text?.parse::<usize>().ok();
    let task = number(std::env::args().nth(2)).zip(number(std::env::var("SLURM_ARRAY_TASK_ID").ok()));
    let task = task.map(|(first, index)| first + index).filter(|&task| task < batch.tasks.len());
    let task = task.ok_or_else(|| Error("this is no task of the batch".to_owned()))?;

    let experiment = Experiment::read(here)?;
    let plan = Plan::new(catalog, &experiment, false)?;
    if let Some((name, _)) =
        plan.programs().find(|(name, now)| batch.programs.get(*name) != Some(&now.fingerprint))
    {
        return Err(Error(format!("{name} is not the program that was submitted")));
    }
    // A task that Slurm requeued goes on where it was.
    let (rows, _) = read_journal(&batch.rows_file(task))?;
    let done: HashSet<_> = rows.iter().map(key_of).collect();
    let runs = batch.tasks[task].iter().filter(|key| !done.contains(key)).map(|key| {
        plan.run_of(key.clone()).ok_or_else(|| Error(format!("the batch's experiment has no run {key:?}")))
    });
    let runs = runs.collect::<Result<Vec<_>>>()?;

    let machine = Machine::this()?;
    replace(&batch.machine_file(task), &serde_json::to_vec(&machine).expect("a machine is plain data"))?;
    let jobs = experiment.jobs.min(machine.cores);
    let memory = experiment.limits.memory.unwrap_or_else(|| system::default_memory_limit() / jobs as u64);
    let mut journal = Journal::write(&batch.rows_file(task), &rows, plan.params())?;
    execute(&Launcher::new(&plan, &machine, jobs, memory)?, &runs, done.len(), false, |record| {
        journal.append(&record)
    })
}
