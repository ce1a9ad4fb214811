//! One run, from the harness's side: whatever happens to the worker becomes a record.

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use super::Machine;
use super::protocol::{Job, Message, Reply, Task};
use super::supervise::{Watch, supervise};
use super::worker::WORKER;
use crate::catalog::MaxCost;
use crate::experiment::plan::{Kind, Plan, Run};
use crate::experiment::{Error, Result};
use crate::record::{Record, Status, stored_text};
use crate::system::process;

/// A search stops itself at its limits, and keeps its counters. These margins are for one that doesn't:
/// a tenth more, and room for the process itself.
const TIME_MARGIN: Duration = Duration::from_secs(2);
const MEMORY_MARGIN: u64 = 64 << 20;
/// A shutdown or `scancel` signals every process in some order. If the worker's turn came first, ours comes
/// within this time, and the run is left for the next session instead of counting as a crash.
const SHUTDOWN_GRACE: Duration = Duration::from_millis(500);

pub(in crate::experiment) struct Launcher<'a> {
    pub(super) plan: &'a Plan<'a>,
    pub(super) machine: &'a Machine,
    pub(super) jobs: usize,
    memory: u64,
    binary: PathBuf,
}

impl<'a> Launcher<'a> {
    /// `memory` is for each run.
    pub(in crate::experiment) fn new(
        plan: &'a Plan<'a>,
        machine: &'a Machine,
        jobs: usize,
        memory: u64,
    ) -> Result<Self> {
        let binary = process::own_binary().map_err(Error::io("find", "statelab's own binary".as_ref()))?;
        Ok(Self { plan, machine, jobs, memory, binary })
    }

    /// The most that a worker with this limit is left to use.
    pub(in crate::experiment) fn memory_ceiling(limit: u64) -> u64 {
        limit + limit / 10 + MEMORY_MARGIN
    }

    /// An error is the harness's own trouble, not the run's.
    pub(super) fn launch(&self, run: Run) -> Result<Record> {
        let (contender, limits) = (&self.plan.contenders[run.contender], self.plan.experiment.limits);
        let reply = match &contender.kind {
            Kind::Unsupported(reason) => {
                Reply { status: Status::Unsupported.to_string(), detail: reason.clone(), ..Reply::default() }
            }
            Kind::Own => self.ask(
                run,
                Task::Search {
                    domain: contender.domain.name().to_owned(),
                    strategy: contender.strategy.clone(),
                    nodes: limits.nodes,
                    default_max_cost: limits.max_cost == MaxCost::Default,
                    layers: run.repeat == 1,
                },
            )?,
            Kind::External(program) => {
                let (path, directory) = (program.path.clone().into(), program.directory.clone().into());
                let reply =
                    self.ask(run, Task::Keep { path, directory, command: program.external.command.clone() })?;
                program.check_unchanged().map(|()| reply)?
            }
        };
        if reply.told_to_stop {
            std::thread::sleep(SHUTDOWN_GRACE);
        }
        Ok(self.record(run, reply))
    }

    fn max_cost(&self, run: Run) -> Option<f64> {
        self.plan
            .max_cost(run.instance, matches!(self.plan.contenders[run.contender].kind, Kind::External(_)))
    }

    fn ask(&self, run: Run, task: Task) -> Result<Reply> {
        let (instance, time) = (self.plan.text(run.instance), self.plan.experiment.limits.time);
        let job = Job {
            task,
            time,
            memory: self.memory,
            max_cost: self.max_cost(run),
            instance_bytes: instance.len(),
        };
        let mut command = Command::new(&self.binary);
        process::isolate(command.arg(WORKER), "statelab");
        let watch = Watch {
            time: time.map(|limit| limit + limit / 10 + TIME_MARGIN),
            memory: Self::memory_ceiling(self.memory),
            output: [usize::MAX; 2],
            keeper: None,
        };
        let ended = job.encode(&instance).and_then(|input| supervise(&mut command, input, &watch, |_| ()));
        let ended = ended.map_err(|cause| Error(format!("cannot start a worker: {cause}")))?;
        let reply = match Message::last_in(&ended.output) {
            Some(Message::Done(reply)) => *reply,
            Some(Message::Started(group)) => {
                process::kill_group(group);
                ended.failure()
            }
            None => Reply { peak_bytes: ended.seen_peak, ..ended.failure() },
        };
        if reply.wall.is_some() {
            return Ok(reply);
        }
        // Only Linux lets a child inherit its parent's peak, and there the worker knows better.
        let peak_bytes = reply.peak_bytes.or(ended.final_peak.filter(|_| !cfg!(target_os = "linux")));
        Ok(Reply { wall: Some(ended.wall), cpu: ended.cpu, peak_bytes, ..reply })
    }

    fn record(&self, run: Run, reply: Reply) -> Record {
        let (plan, machine) = (self.plan, self.machine);
        let (group, contender, limits) =
            (plan.group(run.instance), &plan.contenders[run.contender], plan.experiment.limits);
        let (domain, set, instance, strategy, repeat) = plan.key(run);
        let seconds = |time: Duration| time.as_secs_f64();
        let search = reply.search.as_ref();
        let [frontier_forward, frontier_backward] =
            search.map(|search| search.layers.clone()).unwrap_or_default();
        Record {
            domain,
            set,
            instance,
            instance_hash: plan.hash(run.instance).to_owned(),
            strategy,
            threads: Some(contender.threads),
            repeat: Some(repeat),
            status: reply.status.parse().unwrap_or_default(),
            cost: reply.cost.map(|cost| format!("{cost:.8}").parse().unwrap_or(cost)),
            expanded: search.map(|search| search.expanded),
            generated: search.map(|search| search.generated),
            stored: search.map(|search| search.stored),
            expanded_below_optimal: search.and_then(|search| search.expanded_below_optimal),
            setup_seconds: search.map(|search| seconds(search.setup_time)),
            search_seconds: search.map(|search| seconds(search.search_time)),
            wall_seconds: reply.wall.map(seconds),
            cpu_seconds: reply.cpu.map(seconds),
            peak_bytes: reply.peak_bytes,
            version: machine.version.clone(),
            host: machine.host.clone(),
            detail: stored_text(&reply.detail),
            optimal: Some(contender.optimal),
            best_cost: None,
            time_limit_seconds: limits.time.map(seconds),
            memory_limit_bytes: Some(self.memory),
            node_limit: limits.nodes,
            max_cost: self.max_cost(run),
            jobs: Some(self.jobs),
            cores: Some(machine.cores),
            oversubscribed: None,
            cpu: machine.cpu.clone(),
            os: machine.os.clone(),
            build: machine.build.clone(),
            order_seed: Some(plan.experiment.seed),
            instance_seed: group.seed,
            warm_tables: search.map(|search| search.warm_tables),
            frontier_forward,
            frontier_backward,
            params: group.params.clone(),
        }
    }
}
