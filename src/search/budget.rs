//! Limits, and what is left of them while a search runs.

use std::time::{Duration, Instant};

use super::{Memory, Stop};
use crate::problem::Cost;

/// Where a search gives up. The default has no limits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub(crate) time: Option<Duration>,
    pub(crate) memory: Option<u64>,
    pub(crate) nodes: Option<u64>,
    pub(crate) max_cost: Option<Cost>,
}

impl Limits {
    /// Limits the time of set-up and search together.
    #[must_use]
    pub fn time(self, limit: Duration) -> Self {
        Self { time: Some(limit), ..self }
    }

    /// Limits the bytes in the search's tables.
    #[must_use]
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Limits the number of expansions.
    #[must_use]
    pub fn nodes(self, expansions: u64) -> Self {
        Self { nodes: Some(expansions), ..self }
    }

    /// Looks only for plans that cost at most this.
    #[must_use]
    pub fn max_cost(self, cost: Cost) -> Self {
        Self { max_cost: Some(cost), ..self }
    }
}

/// The time and memory that one run has left, shared by its threads and its heuristics.
#[derive(Debug)]
pub struct Budget {
    limits: Limits,
    deadline: Option<Instant>,
    memory: Memory,
}

impl Budget {
    /// Starts the clock.
    pub(crate) fn new(limits: Limits) -> Self {
        let deadline = limits.time.and_then(|limit| Instant::now().checked_add(limit));
        Self { limits, deadline, memory: Memory::new(limits.memory) }
    }

    /// Fails once the time limit has passed. It reads the clock, so call it every thousand nodes or so.
    #[inline]
    pub fn check_time(&self) -> Result<(), Stop> {
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Stop::TimeLimit),
            _ => Ok(()),
        }
    }

    /// Counts `bytes` more against the memory limit for the rest of the run. Call it before allocating them.
    pub fn reserve(&self, bytes: usize) -> Result<(), Stop> {
        self.memory.charge(bytes)
    }

    /// The largest cost that a plan may have.
    #[inline]
    pub fn max_cost(&self) -> Cost {
        self.limits.max_cost.unwrap_or(Cost::MAX)
    }

    pub(crate) fn node_limit(&self) -> u64 {
        self.limits.nodes.unwrap_or(u64::MAX)
    }

    /// The allocator for tables that count against the memory limit.
    pub(crate) fn memory(&self) -> &Memory {
        &self.memory
    }
}
