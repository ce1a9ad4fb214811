//! Aggregates over instances. Every mean and ratio in a report comes from here, so none can cover an
//! instance that one of the compared strategies left unsolved.

use std::cell::OnceCell;

use super::stats::{self, Bootstrap};
use super::study::{Domain, Strategy};
use super::words::{count, list};
use super::{Mean, Metric};

/// How many resamples the bootstrap draws. In a large study fewer keep the report quick, and its
/// intervals are narrow anyway.
pub(super) fn resamples(domain: &Domain) -> usize {
    if domain.instances.len() * domain.strategies.len() <= 2000 { 10_000 } else { 1000 }
}

pub(super) struct Comparison<'a> {
    /// The strategies that solved any of the instances.
    pub(super) compared: Vec<&'a Strategy<'a>>,
    /// Those that solved none. Comparing them would leave no common instance.
    pub(super) left_out: Vec<&'a Strategy<'a>>,
    /// The instances that every compared strategy solved.
    pub(super) common: Vec<usize>,
    /// What ratios are of.
    pub(super) metric: Metric,
    resamples: usize,
    seed: u64,
    bootstrap: OnceCell<Bootstrap>,
}

/// The geometric mean of the ratios on each instance.
#[derive(Clone, Copy)]
pub(super) struct Ratio {
    pub(super) value: f64,
    /// The 95% interval; one instance gives none.
    pub(super) interval: Option<(f64, f64)>,
}

impl<'a> Comparison<'a> {
    pub(super) fn new(
        domain: &Domain,
        strategies: impl IntoIterator<Item = &'a Strategy<'a>>,
        instances: &[usize],
        metric: Metric,
        seed: u64,
    ) -> Self {
        let (compared, left_out): (Vec<_>, Vec<_>) = strategies
            .into_iter()
            .partition(|strategy| instances.iter().any(|&instance| strategy.outcomes[instance].is_solved()));
        let is_common = |&instance: &usize| {
            !compared.is_empty() && compared.iter().all(|strategy| strategy.outcomes[instance].is_solved())
        };
        let common = instances.iter().copied().filter(is_common).collect();
        Self {
            compared,
            left_out,
            common,
            metric,
            resamples: resamples(domain),
            seed,
            bootstrap: OnceCell::new(),
        }
    }

    fn place(&self, strategy: &Strategy) -> Option<usize> {
        self.compared.iter().position(|compared| compared.is(strategy))
    }

    /// The medians on the common instances, unless one is unknown.
    fn values(&self, strategy: &Strategy, metric: Metric) -> Option<Vec<f64>> {
        self.common.iter().map(|&instance| strategy.outcomes[instance].median(metric)).collect()
    }

    pub(super) fn mean(&self, strategy: &Strategy, metric: Metric, mean: Mean) -> Option<f64> {
        let values = self.values(strategy, metric)?;
        match mean {
            Mean::Geometric => stats::geometric_mean(&values, metric.floor()),
            Mean::Arithmetic => stats::arithmetic_mean(&values),
        }
    }

    /// The geometric mean of the metric under the zero rule, by which strategies are ranked.
    pub(super) fn score(&self, strategy: &Strategy) -> Option<f64> {
        self.mean(strategy, self.metric, Mean::Geometric).map(|mean| mean.max(self.metric.floor()))
    }

    /// The compared strategies that never gave a wrong answer, best first.
    pub(super) fn ranking(&self) -> Vec<&'a Strategy<'a>> {
        let trusted = self.compared.iter().filter(|strategy| !strategy.was_wrong());
        let mut scored: Vec<_> =
            trusted.filter_map(|&strategy| Some((self.score(strategy)?, strategy))).collect();
        scored.sort_by(|a, b| a.0.total_cmp(&b.0));
        scored.into_iter().map(|(_, strategy)| strategy).collect()
    }

    /// `reference` over `strategy`: above 1 when `strategy` is the better.
    pub(super) fn ratio(&self, reference: &Strategy, strategy: &Strategy) -> Option<Ratio> {
        let value = self.score(reference)? / self.score(strategy)?;
        let (above, below) = (self.place(reference)?, self.place(strategy)?);
        let interval =
            (above != below && self.common.len() > 1).then(|| self.bootstrap().difference(above, below));
        Some(Ratio { value, interval: interval.flatten().map(|(low, high)| (low.exp(), high.exp())) })
    }

    fn bootstrap(&self) -> &Bootstrap {
        self.bootstrap.get_or_init(|| {
            let column = |strategy: &&Strategy| {
                stats::logarithms(
                    &self.values(strategy, self.metric).unwrap_or_default(),
                    self.metric.floor(),
                )
            };
            let columns: Vec<_> = self.compared.iter().map(column).collect();
            Bootstrap::new(&columns, self.common.len(), self.resamples, self.seed)
        })
    }

    /// The typical spread of the repeats: its median over the common instances.
    pub(super) fn spread(&self, strategy: &Strategy) -> Option<f64> {
        stats::median(self.common.iter().filter_map(|&instance| strategy.outcomes[instance].spread()))
    }

    /// "the 12 instances that all 4 strategies solved".
    pub(super) fn scope(&self) -> String {
        let solvers = match (&self.compared[..], self.left_out.is_empty()) {
            ([only], _) => only.label.clone(),
            ([_, _], true) => "both strategies".to_owned(),
            ([first, second], false) => format!("both {} and {}", first.label, second.label),
            (all, true) => format!("all {} strategies", all.len()),
            (all, false) => format!("all {} compared strategies", all.len()),
        };
        format!("the {} that {solvers} solved", count(self.common.len(), "instance"))
    }

    pub(super) fn left_out_note(&self) -> Option<String> {
        let labels = self.left_out.iter().map(|strategy| &strategy.label);
        (!self.left_out.is_empty() && !self.compared.is_empty())
            .then(|| format!("Not compared, having solved nothing: {}.", list(labels, 4)))
    }
}
