//! The row of `runs.csv`: its schema, its writer and a reader that forgives spreadsheets.
//!
//! Experiments write records and reports read them; this module is all that the two share.
//! `docs/records.md` describes each column.

mod cell;
mod columns;
mod planned;
mod read;
mod sheet;
mod status;
#[cfg(test)]
mod tests;
mod write;

use std::collections::BTreeMap;

pub(crate) use cell::{guarded_text, stored_text};
pub(crate) use planned::{Planned, planned_bytes, read_planned};
pub(crate) use read::{read_bytes, read_path};
pub(crate) use status::Status;
pub(crate) use write::{Writer, csv_line, to_bytes};

/// The `format` column of the rows that this version writes, and the newest that it reads.
pub(crate) const FORMAT: u32 = 1;
/// The records' file in a result folder.
pub(crate) const RUNS_FILE: &str = "runs.csv";
/// The file in a result folder that lists the runs that should exist.
pub(crate) const PLANNED_FILE: &str = "planned.csv";

/// One run of one strategy on one instance. `None` and empty text stand for "unknown".
///
/// Text is stored as [`stored_text`] gives it, and seconds to the nanosecond.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Record {
    pub(crate) domain: String,
    pub(crate) set: String,
    pub(crate) instance: String,
    pub(crate) instance_hash: String,
    /// The spec with every option in force.
    pub(crate) strategy: String,
    pub(crate) threads: Option<usize>,
    /// Counted from 1.
    pub(crate) repeat: Option<u32>,
    pub(crate) status: Status,
    /// In the domain's own unit; stored to eight decimal places.
    pub(crate) cost: Option<f64>,
    pub(crate) expanded: Option<u64>,
    pub(crate) generated: Option<u64>,
    pub(crate) stored: Option<u64>,
    pub(crate) expanded_below_optimal: Option<u64>,
    pub(crate) setup_seconds: Option<f64>,
    pub(crate) search_seconds: Option<f64>,
    pub(crate) wall_seconds: Option<f64>,
    pub(crate) cpu_seconds: Option<f64>,
    pub(crate) peak_bytes: Option<u64>,
    pub(crate) version: String,
    pub(crate) host: String,
    pub(crate) detail: String,
    /// Whether the strategy promises the optimal cost.
    pub(crate) optimal: Option<bool>,
    /// The best proved or expected cost of the instance.
    pub(crate) best_cost: Option<f64>,
    pub(crate) time_limit_seconds: Option<f64>,
    pub(crate) memory_limit_bytes: Option<u64>,
    pub(crate) node_limit: Option<u64>,
    pub(crate) max_cost: Option<f64>,
    /// How many runs were allowed side by side.
    pub(crate) jobs: Option<usize>,
    pub(crate) cores: Option<usize>,
    /// Whether there were more threads than cores.
    pub(crate) oversubscribed: Option<bool>,
    pub(crate) cpu: String,
    pub(crate) os: String,
    /// A hash of the binary.
    pub(crate) build: String,
    pub(crate) order_seed: Option<u64>,
    pub(crate) instance_seed: Option<u64>,
    /// Whether a table cached by an earlier run was used.
    pub(crate) warm_tables: Option<bool>,
    /// Layer sizes by depth from the start.
    pub(crate) frontier_forward: Vec<u64>,
    /// Layer sizes by depth from the goal.
    pub(crate) frontier_backward: Vec<u64>,
    /// Swept generator parameters, by lower-case name without the columns' `param_` prefix.
    pub(crate) params: BTreeMap<String, String>,
}

impl Record {
    /// Whether another program made this row.
    pub(crate) fn is_external(&self) -> bool {
        self.strategy.starts_with("external:")
    }
}
