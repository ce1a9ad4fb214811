//! The columns that `--columns` chooses from, shared by the summary, group and instance tables.

use crate::report::study::Domain;
use crate::report::table::{Best, Column, Kind, Table};
use crate::report::{Field, Metric, Options};

impl Field {
    /// The measurement that the column shows as it is.
    pub(super) fn metric(self) -> Option<Metric> {
        Some(match self {
            Self::Expanded => Metric::Expanded,
            Self::Generated => Metric::Generated,
            Self::Stored => Metric::Stored,
            Self::BelowOptimal => Metric::BelowOptimal,
            Self::Time => Metric::Time,
            Self::Setup => Metric::Setup,
            Self::Search => Metric::Search,
            Self::Cpu => Metric::Cpu,
            Self::Memory => Metric::Memory,
            _ => return None,
        })
    }

    /// The count that a rate divides by the search time.
    pub(super) fn rate_of(self) -> Metric {
        if self == Self::GeneratedRate { Metric::Generated } else { Metric::Expanded }
    }

    /// `ratio_of` is the metric that ratios compare.
    pub(super) fn column(self, ratio_of: Metric) -> Column {
        match self {
            Self::Solved => Column::new("solved", "Solved", Kind::Count)
                .parts(["solved", "instances"])
                .best(Best::Greatest),
            Self::Cost => Column::new("cost", "Cost", Kind::Cost),
            Self::Spread => Column::new("spread", "Spread", Kind::Spread),
            Self::Rate => Column::new("expanded", "Exp. rate", Kind::PerSecond).best(Best::Greatest),
            Self::GeneratedRate => {
                Column::new("generated", "Gen. rate", Kind::PerSecond).best(Best::Greatest)
            }
            Self::Ratio => {
                let title = if ratio_of == Metric::Time { "Speed-up" } else { "Saving" };
                Column::new("ratio", title, Kind::Ratio).best(Best::Greatest)
            }
            Self::Excess => Column::new("excess_cost", "Excess cost", Kind::Percent),
            Self::Unsolved => Column::new("unsolved", "Unsolved", Kind::Prose),
            _ => {
                let metric = self.metric().unwrap_or_default();
                let column = Column::new(metric.key(), metric.title(), Kind::of(metric));
                if metric == Metric::Setup { column } else { column.best(Best::Least) }
            }
        }
    }
}

/// The chosen fields, or else the usual ones with the metric, and the excess cost where it can arise.
pub(super) fn chosen(domain: &Domain, options: &Options, usual: &[Field]) -> Vec<Field> {
    let mut fields = Vec::new();
    let inexact = domain.strategies.iter().any(|strategy| !strategy.promises_optimal());
    let is_usual = |field: Field| match field {
        Field::Excess => inexact,
        Field::Stored | Field::BelowOptimal => field.metric() == Some(options.metric),
        Field::Ratio => domain.strategies.len() > 1,
        _ => true,
    };
    let usual = usual.iter().filter(|&&field| options.columns.is_empty() && is_usual(field));
    for &field in options.columns.iter().chain(usual) {
        if !fields.contains(&field) {
            fields.push(field);
        }
    }
    fields
}

/// Explains those of the shared columns that the table has.
pub(super) fn explain(table: &mut Table, domain: &Domain, options: &Options) {
    if table.has_column("time") || (table.has_column("ratio") && options.metric == Metric::Time) {
        table.notes.push(options.clock.statement().to_owned());
    }
    if let Some(ratio) = table.columns.iter().find(|column| column.key == "ratio") {
        let (noun, baseline) = (options.metric.noun(), &domain.baseline().label);
        table.notes.push(format!("{} is the {noun} of {baseline} divided by the row's.", ratio.title));
    }
    if table.columns.iter().any(|column| column.kind == Kind::PerSecond) {
        table.notes.push("Rates are millions of states a second of search.".to_owned());
    }
    if table.has_column("excess_cost") {
        table.notes.push("Excess cost is relative to the best known.".to_owned());
    }
}
