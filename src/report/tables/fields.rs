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

    pub(super) fn column(self, domain: &Domain, options: &Options) -> Column {
        let rate = |key, title| {
            let column = Column::new(key, title, Kind::PerSecond).best(Best::Greatest);
            column.note("Rates are millions of states a second of search.")
        };
        match self {
            Self::Solved => Column::new("solved", "Solved", Kind::Count)
                .parts(["solved", "instances"])
                .best(Best::Greatest),
            Self::Cost => Column::new("cost", "Cost", Kind::Cost),
            Self::Spread => Column::new("spread", "Spread", Kind::Spread)
                .note("Spread is half the range of the repeats' times, for the median instance."),
            Self::Rate => rate("expanded", "Exp. rate"),
            Self::GeneratedRate => rate("generated", "Gen. rate"),
            Self::Ratio => {
                let title = if options.metric == Metric::Time { "Speed-up" } else { "Saving" };
                let (noun, baseline) = (options.metric.noun(), &domain.baseline().label);
                let note = format!("{title} is the {noun} of {baseline} divided by the row's.");
                Column::new("ratio", title, Kind::Ratio).best(Best::Greatest).note(note)
            }
            Self::Excess => Column::new("excess_cost", "Excess cost", Kind::Percent)
                .note("Excess cost is relative to the best known."),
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

/// Drops the usual columns that are empty, unless a program will read the table, and says what time means.
pub(super) fn finish(table: &mut Table, domain: &Domain, options: &Options, exact: bool) {
    if options.columns.is_empty() && !exact {
        table.drop_unknown_columns();
    }
    if table.has_column("time") || (table.has_column("ratio") && options.metric == Metric::Time) {
        table.notes.push(domain.clock.statement().to_owned());
    }
}
