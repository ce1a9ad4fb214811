//! One visit to a result folder: take stock, do or submit what is missing, and judge.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::file::write_resolved;
use super::plan::{Kind, Plan, Run, key_of};
use super::results::{Changes, Folder, Journal, Manifest, judge, read_journal, replace, unchecked};
use super::running::{Launcher, Machine, duration, execute};
use super::{Error, Result, counted, note, slurm};
use crate::record::{PLANNED_FILE, RUNS_FILE, Record, Status, planned_bytes};
use crate::system;

const DEFAULT_FOLDER: &str = "statelab-results";

/// What the command line adds to an experiment.
#[derive(Debug, Default)]
pub(crate) struct Options {
    pub(crate) out: Option<PathBuf>,
    pub(crate) retry: Vec<Status>,
    /// Without it, a change is refused.
    pub(crate) on_change: Option<OnChange>,
    pub(crate) oversubscribe: bool,
}

/// What becomes of rows that were made with another instance, program, limit or binary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum OnChange {
    /// Move them to superseded.csv and run them again
    Rerun,
    /// Keep those of another limit or binary, and rerun the rest
    Keep,
}

impl Options {
    /// The folder that the user chose, if any. An experiment that lies in a result folder means that one.
    fn chosen_folder(&self, plan: &Plan) -> Option<PathBuf> {
        let experiment = plan.experiment;
        let home = experiment.file.as_ref().map(|_| experiment.base()).filter(|home| Manifest::is_in(home));
        let home = home.map(|home| if home == "" { ".".into() } else { home.to_owned() });
        self.out.clone().or(experiment.out.clone()).or(home)
    }

    /// No more than there are cores, unless asked.
    fn jobs(&self, plan: &Plan) -> usize {
        plan.experiment.jobs.min(if self.oversubscribe { usize::MAX } else { system::cores() })
    }

    /// Whether the default folder holds another experiment, and so is to be moved aside. A file's rows are
    /// its own for good. A comparison's are taken up only if all of them are wanted again as they are.
    fn starts_afresh(&self, plan: &Plan, manifest: &Manifest, records: &[Record], changes: &Changes) -> bool {
        if self.chosen_folder(plan).is_some() || records.is_empty() {
            return false;
        }
        let is_comparison = plan.experiment.file.is_none();
        let all_wanted = || {
            records
                .iter()
                .all(|row| plan.run_of(key_of(row)).is_some() && row.order_seed == Some(plan.experiment.seed))
        };
        // A program may have changed in a file that we don't know of, and its author wants a fresh verdict.
        let is_retrial =
            records.len() == plan.len() && plan.programs().next().is_some() && self.retry.is_empty();
        manifest.experiment != file_name(plan)
            || is_comparison
                && self.on_change.is_none()
                && (!changes.is_empty() || is_retrial || !all_wanted())
    }

    /// Parts the rows that stay from those whose runs are to be done again.
    fn sort_out(
        &self,
        plan: &Plan,
        folder: &Path,
        records: Vec<Record>,
        changes: &Changes,
    ) -> Result<[Vec<Record>; 2]> {
        let (mut kept, mut dropped, mut seen, mut mixed) = (Vec::new(), Vec::new(), HashSet::new(), 0);
        for (row, change) in records.into_iter().zip(&changes.by_row) {
            let is_retried = self.retry.contains(&row.status) && plan.run_of(key_of(&row)).is_some();
            let stays = match (change, self.on_change) {
                _ if is_retried => false,
                (None, _) => true,
                (Some(change), Some(choice)) => choice == OnChange::Keep && change.can_be_kept(),
                (Some(_), None) => {
                    return Err(Error(format!("{} holds runs that no longer fit; none was touched{changes}", folder.display())).help(
                        "choose another folder with --out, redo those runs with `--on-change rerun`, or mix old and new with `--on-change keep`",
                    ));
                }
            };
            mixed += usize::from(stays && change.is_some());
            if stays && seen.insert(key_of(&row)) { kept.push(row) } else { dropped.push(row) }
        }
        if mixed > 0 {
            note(format_args!("keeping {} made with another limit or binary", counted(mixed, "run")));
        }
        Ok([kept, dropped])
    }
}

fn file_name(plan: &Plan) -> String {
    plan.experiment
        .file
        .as_deref()
        .and_then(Path::file_name)
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// What `--dry-run` prints. It changes nothing on disk.
pub(crate) fn forecast(plan: &Plan, options: &Options) -> Result<String> {
    let experiment = plan.experiment;
    let folder = options.chosen_folder(plan).unwrap_or(DEFAULT_FOLDER.into());
    let manifest = Manifest::of(&folder, experiment.file.as_deref())?;
    let (mut records, _) = read_journal(&folder.join(RUNS_FILE))?;
    judge(plan, &mut records);
    let changes = Changes::find(plan, &Machine::this()?.build, &manifest, &records);
    if options.starts_afresh(plan, &manifest, &records, &changes) {
        records.clear();
    }
    let [kept, _] = options.sort_out(plan, &folder, records, &changes)?;
    let missing = plan.missing(&kept);

    let strategies: HashSet<_> = plan.contenders.iter().map(|contender| &contender.strategy).collect();
    let strategies =
        format!("{} strateg{}", strategies.len(), if strategies.len() == 1 { "y" } else { "ies" });
    let worst = match experiment.limits.time {
        Some(limit) => duration(limit.as_secs_f64() * worst_turns(plan, options, &missing)),
        None => "unbounded, as there is no time limit".to_owned(),
    };
    Ok(format!(
        "{}: {}, {strategies}, {}\n{} done in {}, {} to do\nworst-case time: {worst}\n",
        counted(plan.len(), "run"),
        counted(plan.instances.len(), "instance"),
        counted(experiment.repeats as usize, "repeat"),
        plan.len() - missing.len(),
        folder.display(),
        missing.len(),
    ))
}

/// How many time limits pass if every run and warm-up reaches its own, as the scheduler would start them.
fn worst_turns(plan: &Plan, options: &Options, runs: &[Run]) -> f64 {
    let (jobs, cores) =
        (options.jobs(plan), if options.oversubscribe { usize::MAX } else { system::cores() });
    let (mut now, mut busy, mut warm) = (0, Vec::<(u64, usize)>::new(), HashSet::new());
    for run in runs {
        let contender = &plan.contenders[run.contender];
        if matches!(contender.kind, Kind::Unsupported(_)) {
            continue;
        }
        let in_use = |busy: &[(u64, usize)]| busy.iter().map(|(_, threads)| threads).sum::<usize>();
        while !busy.is_empty() && (busy.len() == jobs || in_use(&busy) + contender.threads > cores) {
            now = busy.iter().map(|&(end, _)| end).min().unwrap_or(now);
            busy.retain(|&(end, _)| end > now);
        }
        let warmups = if warm.insert((run.instance, run.contender)) { plan.experiment.warmup } else { 0 };
        busy.push((now + 1 + u64::from(warmups), contender.threads));
    }
    busy.iter().map(|&(end, _)| end).max().unwrap_or(now) as f64
}

/// A plan and its folder, which is locked while this lives.
pub(crate) struct Session<'a> {
    plan: &'a Plan<'a>,
    options: &'a Options,
    machine: Machine,
    folder: Folder,
    records: Vec<Record>,
    /// What Slurm is still to do.
    queued: slurm::Queued,
}

impl<'a> Session<'a> {
    /// Brings the folder in line with the plan, so that only the missing runs are left to do.
    pub(crate) fn open(plan: &'a Plan<'a>, options: &'a Options) -> Result<Self> {
        let machine = Machine::this()?;
        let path = options.chosen_folder(plan).unwrap_or(DEFAULT_FOLDER.into());
        let mut folder = Folder::claim(&path, plan.experiment.file.as_deref())?;
        let mut records = folder.read_runs()?;
        let queued = slurm::collect(&mut folder, &mut records)?;
        judge(plan, &mut records);

        let changes = Changes::find(plan, &machine.build, &folder.manifest, &records);
        if options.starts_afresh(plan, &folder.manifest, &records, &changes) {
            queued.refuse(&path)?;
            (folder, records) = (folder.set_aside()?, Vec::new());
        }
        let [records, dropped] = options.sort_out(plan, &path, records, &changes)?;
        if !dropped.is_empty() {
            queued.refuse(&path)?;
            note(format_args!("moving {} to superseded.csv", counted(dropped.len(), "row")));
        }
        folder.supersede(dropped)?;
        let mut session = Self { plan, options, machine, folder, records, queued };
        // The old rows must be gone before the manifest vouches for new programs.
        session.save()?;
        session.describe()?;
        Ok(session)
    }

    fn save(&mut self) -> Result<Journal> {
        judge(self.plan, &mut self.records);
        Journal::write(&self.folder.runs_file(), &self.records, self.plan.params())
    }

    fn describe(&mut self) -> Result<()> {
        let (plan, manifest) = (self.plan, &mut self.folder.manifest);
        if manifest.sessions.is_empty() || self.options.chosen_folder(plan).is_none() {
            manifest.experiment = file_name(plan);
        }
        manifest.programs.extend(
            plan.programs().map(|(strategy, program)| (strategy.to_owned(), program.fingerprint.clone())),
        );
        manifest.stated_memory_limits.extend(plan.experiment.limits.memory);
        self.folder.save_manifest()?;
        write_resolved(plan, &self.folder.path)?;
        replace(&self.folder.path.join(PLANNED_FILE), &planned_bytes(&plan.planned()))?;
        let strays = self.records.iter().filter(|row| plan.run_of(key_of(row)).is_none()).count();
        if strays > 0 {
            note(format_args!(
                "{RUNS_FILE} keeps {} that this experiment doesn't ask for",
                counted(strays, "earlier run")
            ));
        }
        Ok(())
    }

    /// Does the missing runs on this machine.
    pub(crate) fn run_here(&mut self) -> Result<()> {
        self.queued.refuse(self.folder())?;
        let (plan, missing) = (self.plan, self.plan.missing(&self.records));
        if missing.is_empty() {
            note(format_args!(
                "every run is done already; these are the results in {}",
                self.folder().display()
            ));
            return Ok(());
        }
        let jobs = self.options.jobs(plan);
        self.caution(jobs);
        let memory = plan.experiment.limits.memory.unwrap_or_else(|| self.default_memory(jobs));
        self.folder.manifest.sessions.push(self.machine.clone());
        self.folder.save_manifest()?;
        let mut journal = self.save()?;
        system::process::explain_interruptions();
        let launcher = Launcher::new(plan, &self.machine, jobs, memory)?;
        execute(
            &launcher,
            &missing,
            plan.len() - missing.len(),
            self.options.oversubscribe,
            |mut record| {
                judge(plan, std::slice::from_mut(&mut record));
                journal.append(&record).map(|()| self.records.push(record))
            },
        )?;
        drop(journal);
        self.save().map(drop)
    }

    fn caution(&self, jobs: usize) {
        let Machine { cores, host, .. } = &self.machine;
        if jobs < self.plan.experiment.jobs {
            note(format_args!("running {jobs} at a time, one for each core; --oversubscribe lifts that"));
        }
        if let Some(wide) = self.plan.contenders.iter().find(|contender| contender.threads > *cores) {
            note(format_args!(
                "{} has more threads than the {} here",
                wide.strategy,
                counted(*cores, "core")
            ));
        }
        if let Some(row) = self.records.iter().find(|row| row.host != *host) {
            note(format_args!("earlier runs were on {}, and this is {host}", row.host));
        }
        if cfg!(debug_assertions) {
            note("this is a debug build; for times that mean something, build with --release");
        }
    }

    /// Free memory varies, so a resumed experiment keeps the limit that it began with while that still fits.
    fn default_memory(&self, jobs: usize) -> u64 {
        let share = system::default_memory_limit() / jobs as u64;
        let earlier = self
            .records
            .iter()
            .rev()
            .filter_map(|row| row.memory_limit_bytes.filter(|_| row.host == self.machine.host));
        let is_default = |limit: &u64| !self.folder.manifest.stated_memory_limits.contains(limit);
        earlier.take(1).find(|limit| is_default(limit) && *limit <= share / 3 * 4).unwrap_or_else(|| {
            let mut unstated = (0..=share).rev().filter(is_default);
            unstated.next().unwrap_or(share)
        })
    }

    /// Submits the runs that are neither done nor queued. Returns whether all are done.
    pub(crate) fn run_on_slurm(&mut self, wait: bool) -> Result<bool> {
        let plan = self.plan;
        let mut missing = plan.missing(&self.records);
        let (left, done) = (missing.len(), plan.len() - missing.len());
        missing.retain(|&run| !self.queued.has(&plan.key(run)));
        note(format_args!(
            "{done}/{} runs done, {} queued or running, {} to submit",
            plan.len(),
            left - missing.len(),
            missing.len()
        ));
        if !missing.is_empty() {
            slurm::submit(plan, &self.folder, &self.machine, &missing)?;
        }
        if left == 0 || !wait {
            return Ok(left == 0);
        }
        let mut shown = left;
        for pause in slurm::pauses() {
            std::thread::sleep(pause);
            self.queued = slurm::collect(&mut self.folder, &mut self.records)?;
            let left = plan.missing(&self.records).len();
            if std::mem::replace(&mut shown, left) != left {
                note(format_args!("{}/{} runs done", plan.len() - left, plan.len()));
            }
            if self.queued.is_empty() {
                break;
            }
        }
        self.save()?;
        if shown > 0 {
            let lost = format!(
                "the tasks have ended, but {} still missing",
                counted(shown, "run") + if shown == 1 { " is" } else { " are" }
            );
            return Err(Error(lost).help(format!(
                "see the logs in {}; the same command submits them again",
                self.folder().join("slurm").display()
            )));
        }
        Ok(true)
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder.path
    }

    /// What went wrong, if any run was wrong or crashed.
    pub(crate) fn faults(&self) -> Option<String> {
        let unchecked = unchecked(self.plan, &self.records);
        if unchecked > 0 {
            note(format_args!(
                "nothing could check {} of other programs; add a .out file or `auto`",
                counted(unchecked, "answer")
            ));
        }
        let faulty = || self.records.iter().filter(|row| row.status.is_fault());
        let first = faulty().max_by_key(|row| (row.status, std::cmp::Reverse(key_of(row))))?;
        let wrong = faulty().filter(|row| row.status == Status::Wrong).count();
        Some(format!(
            "{} wrong and {} crashed\n  {} on {} {}/{}: {}",
            counted(wrong, "run"),
            faulty().count() - wrong,
            first.strategy,
            first.domain,
            first.set,
            first.instance,
            first.detail
        ))
    }
}
