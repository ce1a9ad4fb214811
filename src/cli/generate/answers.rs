//! Answers that two strategies agree on.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use rayon::prelude::*;

use crate::catalog::{AnyDomain, Bounds, Cases, MaxCost, Resolved, Verdict};
use crate::cli::Failure;
use crate::search::{Limits, Stop};
use crate::units::format_cost;
use crate::{Spec, SpecError, system};

/// The second opinion is the first of these that the domain supports. No built-in `auto` uses them.
const SECOND_OPINIONS: [&str; 3] = ["bae", "bfs", "astar:h=zero"];

/// The cost of a case that has no plan.
pub(super) const NO_PLAN: f64 = -1.0;

pub(super) struct Answer {
    /// The optimal cost, whatever bound the domain's statement has.
    pub(super) cost: f64,
    pub(super) confirmed_by: [String; 2],
}

/// `auto`, and then the candidates for the second opinion.
pub(super) struct Panel(Vec<Resolved>);

impl Panel {
    pub(super) fn new(domain: &dyn AnyDomain, second: Option<&Spec>) -> Result<Self, SpecError> {
        let mut strategies = vec![domain.resolve(&Spec::new("auto"))?];
        match second.map(|spec| domain.resolve(spec)).transpose()? {
            Some(second) if !second.optimal || second.spec.name() == "auto" => {
                return Err(SpecError::new(format!(
                    "`{}` can't confirm an answer; choose an optimal strategy other than auto",
                    second.spec
                )));
            }
            Some(second) => strategies.push(second),
            None => strategies
                .extend(SECOND_OPINIONS.iter().filter_map(|spec| domain.resolve(&spec.parse().ok()?).ok())),
        }
        Ok(Self(strategies))
    }

    /// Solves each case twice, with `time` for each try.
    pub(super) fn answer(&self, cases: &dyn Cases, time: Duration) -> Result<Vec<Answer>, Failure> {
        let count = cases.len();
        let attempters = self.0.iter().map(|strategy| cases.attempter(strategy, 0..count));
        let attempters = attempters.collect::<Result<Vec<_>, _>>()?;
        let memory = system::default_memory_limit() / count.min(system::cores()) as u64;
        let limits = Limits { time: Some(time), memory: Some(memory), nodes: None, max_cost: None };
        let bounds = Bounds { limits, max_cost: MaxCost::None, ..Bounds::default() };

        let first_failure = AtomicUsize::new(count);
        let unless_failed = |index: usize| {
            let verdicts = attempters.iter().map(|attempter| attempter(index, &bounds).verdict);
            (index < first_failure.load(Relaxed)).then(|| {
                agree(index + 1, self.0.iter().map(|strategy| &strategy.spec).zip(verdicts))
                    .inspect_err(|_| _ = first_failure.fetch_min(index, Relaxed))
            })
        };
        let answers: Vec<_> = (0..count).into_par_iter().with_max_len(1).filter_map(unless_failed).collect();
        answers.into_iter().collect()
    }
}

/// The answer of the first two strategies that support the case.
fn agree<'a>(case: usize, verdicts: impl Iterator<Item = (&'a Spec, Verdict)>) -> Result<Answer, Failure> {
    const HELP: &str = "help: raise --time-limit, or choose the second strategy with --confirm-with";
    let (mut first, mut refusal) = (None, String::new());
    for (strategy, verdict) in verdicts {
        let cost = match verdict {
            Verdict::Solved(cost) => cost,
            Verdict::Unsolvable => NO_PLAN,
            Verdict::Wrong(cause) => {
                return Err(Failure::Wrong(format!("case {case}, `{strategy}`: {cause}")));
            }
            Verdict::Stopped(stop @ Stop::Unsupported(_)) => {
                refusal = format!("; `{strategy}`: {stop}");
                continue;
            }
            Verdict::Stopped(stop) => {
                return Err(Failure::Limit(format!(
                    "case {case} is unconfirmed, so nothing is written; `{strategy}`: {stop}\n  {HELP}"
                )));
            }
        };
        match first.replace((strategy, cost)) {
            None => {}
            Some((other, claim)) if claim == cost => {
                return Ok(Answer { cost, confirmed_by: [other.to_string(), strategy.to_string()] });
            }
            Some((other, claim)) => {
                let (claim, cost) = (format_cost(claim), format_cost(cost));
                return Err(Failure::Wrong(format!(
                    "case {case}: `{other}` answers {claim}, but `{strategy}` {cost}"
                )));
            }
        }
    }
    Err(Failure::Usage(format!("case {case} has no two strategies to confirm it{refusal}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judge(verdicts: Vec<Verdict>) -> Result<Answer, Failure> {
        agree(1, ["one", "two", "three"].map(Spec::new).iter().zip(verdicts))
    }

    #[test]
    fn an_answer_needs_two_strategies_that_agree() {
        let unsupported = || Verdict::Stopped(Stop::Unsupported("no predecessors".into()));
        let answer = judge(vec![Verdict::Solved(7.0), unsupported(), Verdict::Solved(7.0)]).unwrap();
        assert_eq!((answer.cost, answer.confirmed_by), (7.0, ["one", "three"].map(String::from)));
        assert!(matches!(judge(vec![Verdict::Solved(7.0), Verdict::Solved(8.0)]), Err(Failure::Wrong(_))));
        assert!(matches!(judge(vec![Verdict::Solved(7.0), Verdict::Unsolvable]), Err(Failure::Wrong(_))));
        assert!(matches!(judge(vec![Verdict::Solved(7.0), unsupported()]), Err(Failure::Usage(_))));
        let late = Verdict::Stopped(Stop::TimeLimit);
        assert!(matches!(judge(vec![Verdict::Unsolvable, late]), Err(Failure::Limit(_))));
    }
}
