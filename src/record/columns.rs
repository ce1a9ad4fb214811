//! The columns of `runs.csv` in order: the one list that the writer and the reader both follow.

use super::Record;
use super::cell::{Cell, Numbers};

/// Starts the name of a column that holds a swept generator parameter.
pub(super) const PARAM_PREFIX: &str = "param_";

pub(super) struct Column {
    pub(super) name: &'static str,
    pub(super) write: fn(&Record) -> String,
    pub(super) read: fn(&mut Record, &str, &mut Numbers) -> Result<(), String>,
}

macro_rules! columns {
    ($($field:ident)*) => {
        &[$(Column {
            name: stringify!($field),
            write: |record| record.$field.write(),
            read: |record, text, numbers| Cell::read(text, numbers).map(|value| record.$field = value),
        }),*]
    };
}

/// Every column between `format`, which comes first, and the parameters, which come last.
pub(super) const COLUMNS: &[Column] = columns! {
    domain set instance instance_hash strategy threads repeat status cost
    expanded generated stored expanded_below_optimal
    setup_seconds search_seconds wall_seconds cpu_seconds peak_bytes version host detail
    optimal best_cost time_limit_seconds memory_limit_bytes node_limit max_cost
    jobs cores oversubscribed cpu os build order_seed instance_seed warm_tables
    frontier_forward frontier_backward
};
