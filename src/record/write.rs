//! Records to bytes.

use std::collections::BTreeSet;

use super::cell::Cell;
use super::columns::{COLUMNS, PARAM_PREFIX};
use super::{FORMAT, Record};

/// The layout of one file. It gives whole lines, so that appending a run is a single write.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Writer {
    params: BTreeSet<String>,
}

impl Writer {
    /// A file with a column for each of these parameters, in alphabetical order.
    pub(crate) fn new<S: Into<String>>(params: impl IntoIterator<Item = S>) -> Self {
        Self { params: params.into_iter().map(S::into).collect() }
    }

    pub(crate) fn header(&self) -> Vec<u8> {
        let fixed = ["format"].into_iter().chain(COLUMNS.iter().map(|column| column.name));
        csv_line(
            fixed.map(str::to_owned).chain(self.params.iter().map(|name| format!("{PARAM_PREFIX}{name}"))),
        )
    }

    /// One physical line. Parameters that have no column in this file are left out.
    pub(crate) fn row(&self, record: &Record) -> Vec<u8> {
        let fixed = COLUMNS.iter().map(|column| (column.write)(record));
        let params =
            self.params.iter().map(|name| record.params.get(name).map(Cell::write).unwrap_or_default());
        csv_line([FORMAT.to_string()].into_iter().chain(fixed).chain(params))
    }
}

/// A whole file, with a column for every parameter that a record has.
pub(crate) fn to_bytes(records: &[Record]) -> Vec<u8> {
    let writer = Writer::new(records.iter().flat_map(|record| record.params.keys()));
    let mut bytes = writer.header();
    records.iter().for_each(|record| bytes.extend(writer.row(record)));
    bytes
}

/// Cells with semicolons are quoted too, because some spreadsheets split at either mark.
pub(crate) fn csv_line(cells: impl IntoIterator<Item = String>) -> Vec<u8> {
    let quote = |cell: String| {
        if cell.contains([',', '"', ';']) { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell }
    };
    let mut line = cells.into_iter().map(quote).collect::<Vec<_>>().join(",");
    line.push('\n');
    line.into_bytes()
}
