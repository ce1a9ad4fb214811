//! The records, arranged: for each domain, every strategy's outcome on every instance.
//!
//! Everything is sorted by name, so the order of rows and files changes no number, the bootstrap's included.

mod arrange;
mod filter;
mod instance;
mod outcome;
mod strategy;

use std::collections::BTreeSet;

pub(crate) use filter::Condition;
pub(super) use instance::{COST, Instance, SET, costs_differ};
pub(super) use outcome::Outcome;
pub(super) use strategy::Strategy;

use super::Clock;
use super::words::value_order;
use crate::record::Record;

pub(super) struct Study<'a> {
    pub(super) domains: Vec<Domain<'a>>,
    /// What was odd about the rows.
    pub(super) notes: Vec<String>,
}

pub(super) struct Domain<'a> {
    pub(super) name: &'a str,
    pub(super) instances: Vec<Instance<'a>>,
    pub(super) strategies: Vec<Strategy<'a>>,
    pub(super) clock: Clock,
    /// An index into `strategies`.
    baseline: usize,
}

impl<'a> Study<'a> {
    /// Every pair of a strategy and an instance.
    pub(super) fn outcomes(&self) -> impl Iterator<Item = (&Strategy<'a>, &Instance<'a>, &Outcome<'a>)> {
        self.domains.iter().flat_map(|domain| {
            domain.strategies.iter().flat_map(|strategy| {
                domain
                    .instances
                    .iter()
                    .zip(&strategy.outcomes)
                    .map(move |(instance, outcome)| (strategy, instance, outcome))
            })
        })
    }

    pub(super) fn records(&self) -> impl Iterator<Item = &'a Record> {
        self.outcomes().flat_map(|(_, _, outcome)| outcome.runs.iter().copied())
    }
}

impl<'a> Domain<'a> {
    pub(super) fn baseline(&self) -> &Strategy<'a> {
        &self.strategies[self.baseline]
    }

    pub(super) fn all_instances(&self) -> Vec<usize> {
        (0..self.instances.len()).collect()
    }

    /// Whether instances come from several sets, so that a name alone may not tell them apart.
    pub(super) fn has_sets(&self) -> bool {
        self.instances.iter().any(|instance| instance.set != self.instances[0].set)
    }

    pub(super) fn param_names(&self) -> BTreeSet<&'a str> {
        self.instances
            .iter()
            .filter_map(|instance| instance.params)
            .flat_map(|params| params.keys().map(String::as_str))
            .collect()
    }

    pub(super) fn option_names(&self) -> BTreeSet<&str> {
        self.strategies.iter().flat_map(|strategy| strategy.spec.options().map(|(key, _)| key)).collect()
    }

    /// Whether `key` describes instances, rather than strategies or nothing.
    pub(super) fn describes_instances(&self, key: &str) -> bool {
        self.instances.iter().any(|instance| instance.value(key).is_some())
    }

    /// The instances, split by their values of `keys` and in the order of those. An absent value is empty.
    pub(super) fn groups(&self, keys: &[&str]) -> Vec<(Vec<String>, Vec<usize>)> {
        let values = |instance: &Instance| {
            keys.iter().map(|key| instance.value(key).unwrap_or_default().into_owned()).collect()
        };
        partition(self.instances.iter().map(values).zip(0..))
    }
}

/// Gathers items under equal lists of values, and sorts the lists as people would.
pub(super) fn partition<T>(items: impl IntoIterator<Item = (Vec<String>, T)>) -> Vec<(Vec<String>, Vec<T>)> {
    let mut groups = foldhash::HashMap::<Vec<String>, Vec<T>>::default();
    for (values, item) in items {
        groups.entry(values).or_default().push(item);
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.sort_by(|(left, _), (right, _)| {
        left.iter()
            .zip(right)
            .fold(std::cmp::Ordering::Equal, |order, (a, b)| order.then_with(|| value_order(a, b)))
    });
    groups
}
