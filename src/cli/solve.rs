//! `statelab solve`: a judge's output.

use std::fmt::Write;
use std::sync::{Mutex, PoisonError, RwLock};

use super::Failure;
use super::args::{InputArgs, LimitArgs};
use super::ordered::print_in_order;
use crate::catalog::{AnyDomain, Attempt, Bounds, MaxCost, Resolved, Set, Verdict};
use crate::search::Stop;
use crate::units::format_cost;
use crate::{Catalog, Spec, SpecError, system};

/// Print the optimal cost of each case, or -1 if it has no solution
///
/// Cases are solved side by side and printed in order. Every plan is replayed before its cost is printed.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  statelab solve ghosts builtin:sample
  statelab solve cubes builtin:sample --max-cost none
  statelab solve ghosts builtin:sample -s astar:h=pairs --json")]
pub(super) struct Solve {
    /// The strategy, as name[:key=value,...]
    #[arg(short, long, value_name = "SPEC", default_value = "auto")]
    strategy: Spec,
    /// Print each plan after its cost, one state a line
    #[arg(long)]
    plan: bool,
    /// Print one JSON object a line, with counters and times; a limit doesn't end the list
    #[arg(long)]
    json: bool,
    /// Print -1 for a case that costs more than this [default: 30 for cubes, else none]
    #[arg(long, value_name = "N|none")]
    max_cost: Option<MaxCost>,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Solve {
    pub(super) fn run(&self, catalog: &Catalog) -> Result<(), Failure> {
        let domain = self.input.domain(catalog)?;
        if !domain.resolve(&self.strategy)?.optimal {
            super::note("this heuristic is inadmissible, so the costs may be above the optimum");
        }
        system::recycle_small_tables();
        let first_failure = Mutex::new(None);
        for set in self.input.read(domain)? {
            self.solve_set(&self.strategy_for(domain, set.cases.len())?, &set, &first_failure)?;
        }
        first_failure.into_inner().unwrap_or_else(PoisonError::into_inner).map_or(Ok(()), Err)
    }

    /// `auto` gets the cores that the cases side by side leave over.
    fn strategy_for(&self, domain: &dyn AnyDomain, cases: usize) -> Result<Resolved, SpecError> {
        let strategy = domain.resolve(&self.strategy)?;
        if self.strategy == Spec::new("auto") && strategy.spec.get("threads").is_some() {
            return domain.resolve(&strategy.spec.with("threads", (system::cores() / cases.max(1)).max(1)));
        }
        Ok(strategy)
    }

    fn solve_set(
        &self,
        strategy: &Resolved,
        set: &Set<'_>,
        first_failure: &Mutex<Option<Failure>>,
    ) -> Result<(), Failure> {
        let count = set.cases.len();
        let attempter = set.cases.attempter(strategy, 0..count)?;
        let threads = (system::cores() / strategy.threads).min(count).max(1);
        let limits = self.limits.limits();
        let alone = Bounds {
            limits,
            max_cost: self.max_cost.unwrap_or_default(),
            keep_plan: self.plan,
            enumerate: false,
        };
        let shared =
            Bounds { limits: limits.memory(limits.memory.unwrap_or(u64::MAX) / threads as u64), ..alone };
        let memory = RwLock::new(());

        print_in_order(count, threads, |index, text| {
            let mut attempt =
                memory.read().map(|_share| attempter(index, &shared)).expect("a panic ends the command");
            if threads > 1 && attempt.verdict == Verdict::Stopped(Stop::MemoryLimit) {
                let _all = memory.write();
                attempt = attempter(index, &alone);
            }
            let failure = Failure::of(&attempt.verdict, || set.locate(index));
            if self.json {
                _ = writeln!(text, "{}", self.to_json(strategy, set, index, &attempt));
                if let Some(failure) = failure {
                    first_failure.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(failure);
                }
                return Ok(());
            }
            failure.map_or(Ok(()), Err)?;
            *text += &if let Verdict::Solved(cost) = attempt.verdict {
                format_cost(cost)
            } else {
                "-1".to_owned()
            };
            text.push('\n');
            for (step, state) in attempt.plan.iter().enumerate() {
                _ = writeln!(text, "{step}:{state}");
            }
            Ok(())
        });
        Ok(())
    }

    fn to_json(
        &self,
        strategy: &Resolved,
        set: &Set<'_>,
        index: usize,
        attempt: &Attempt,
    ) -> serde_json::Value {
        let (cost, detail) = match &attempt.verdict {
            Verdict::Solved(cost) => (format_cost(*cost).parse::<serde_json::Number>().ok(), None),
            Verdict::Wrong(cause) | Verdict::Stopped(Stop::Unsupported(cause)) => (None, Some(cause)),
            _ => (None, None),
        };
        let mut object = serde_json::json!({
            "set": set.name,
            "instance": set.cases.name(index),
            "strategy": strategy.spec.to_string(),
            "status": attempt.verdict.status(),
            "cost": cost,
            "expanded": attempt.counters.expanded,
            "generated": attempt.counters.generated,
            "stored": attempt.counters.stored,
            "expanded_below_optimal": attempt.counters.expanded_below_optimal,
            "setup_seconds": attempt.setup_time.as_secs_f64(),
            "search_seconds": attempt.search_time.as_secs_f64(),
            "warm_tables": attempt.warm_tables,
            "detail": detail,
        });
        if self.plan {
            object["plan"] = attempt.plan.clone().into();
        }
        object
    }
}
