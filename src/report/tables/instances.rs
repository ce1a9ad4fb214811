//! Tables with a row for each instance.

use super::fields;
use crate::report::study::{Domain, Instance, Outcome};
use crate::report::table::{Best, Column, Kind, Table, Value, mark_best};
use crate::report::words::capitalised;
use crate::report::{Field, Metric, Options, TableKind};

const USUAL: &[Field] = &[
    Field::Solved,
    Field::Cost,
    Field::Expanded,
    Field::Generated,
    Field::Stored,
    Field::BelowOptimal,
    Field::Time,
    Field::Spread,
    Field::Setup,
    Field::Memory,
    Field::Ratio,
    Field::Excess,
];

/// The columns that name an instance, and a function that fills them.
fn naming(domain: &Domain, exact: bool, kind: Kind) -> (Vec<Column>, impl Fn(&Instance) -> Vec<Value>) {
    let skipped = usize::from(!exact && !domain.has_sets());
    let columns = [Column::new("set", "Set", kind), Column::new("instance", "Instance", kind)];
    let values = move |instance: &Instance| {
        [instance.set, &instance.name][skipped..].iter().copied().map(Value::text).collect()
    };
    (columns[skipped..].to_vec(), values)
}

/// A row for each instance and strategy.
pub(in crate::report) fn instances(
    domain: &Domain,
    options: &Options,
    exact: bool,
    most_rows: usize,
) -> Table {
    let fields = fields::chosen(domain, options, USUAL);
    let (mut columns, name) = naming(domain, exact, Kind::Group);
    columns.push(Column::new("strategy", "Strategy", Kind::Name));
    columns.extend(fields.iter().map(|field| {
        match field {
            Field::Solved => Column::new("status", "Status", Kind::Name),
            Field::Spread => Column::new("time_range", "Range", Kind::Seconds)
                .parts(["fastest", "slowest"])
                .note("The range runs from the fastest repeat to the slowest."),
            _ => field.column(domain, options),
        }
    }));
    let mut table =
        Table::new(TableKind::Instances, "instances", format!("Every result on {}", domain.name), columns);
    let shown = most_rows.div_ceil(domain.strategies.len()).min(domain.instances.len());
    for (number, instance) in domain.instances[..shown].iter().enumerate() {
        let baseline = &domain.baseline().outcomes[number];
        table.push_group(domain.strategies.iter().map(|strategy| {
            let mut row = name(instance);
            row.push(Value::strategy(strategy));
            row.extend(
                fields.iter().map(|&field| {
                    value(field, &strategy.outcomes[number], baseline, instance, options.metric)
                }),
            );
            (row, true)
        }));
    }
    table.omitted = (domain.instances.len() - shown) * domain.strategies.len();

    table.notes.push("Medians over the repeats.".to_owned());

    fields::finish(&mut table, domain, options, exact);
    table
}

fn value(field: Field, outcome: &Outcome, baseline: &Outcome, instance: &Instance, metric: Metric) -> Value {
    let quotient =
        |above: Option<f64>, below: Option<f64>| above.zip(below).map(|(above, below)| above / below).into();
    match field {
        Field::Solved => Value::text(outcome.verdict()),
        Field::Unsolved => Value::text(if outcome.is_solved() { "" } else { outcome.verdict() }),
        Field::Cost => outcome.cost().into(),
        Field::Excess => outcome.excess(instance).into(),
        Field::Spread => outcome.time_range().into(),
        Field::Rate | Field::GeneratedRate => {
            quotient(outcome.median(field.rate_of()), outcome.positive(Metric::Search))
        }
        Field::Ratio => quotient(baseline.positive(metric), outcome.positive(metric)),
        _ => field.metric().and_then(|metric| outcome.median(metric)).into(),
    }
}

/// A row for each instance and a column for each strategy, as papers print them.
pub(in crate::report) fn matrix(domain: &Domain, options: &Options, exact: bool, most_rows: usize) -> Table {
    let metric = options.metric;
    let (mut columns, name) = naming(domain, exact, Kind::Name);
    columns.push(Field::Cost.column(domain, options));
    let first = columns.len();
    columns.extend(
        domain
            .strategies
            .iter()
            .map(|strategy| Column::new(&strategy.label, &strategy.label, Kind::of(metric))),
    );
    let title = format!("{} on each instance of {}", capitalised(metric.noun()), domain.name);
    let mut table = Table::new(TableKind::Matrix, "matrix", title, columns);
    for (number, instance) in domain.instances.iter().enumerate().take(most_rows) {
        let results = domain.strategies.iter().map(|strategy| match &strategy.outcomes[number] {
            outcome if outcome.is_solved() || exact => outcome.median(metric).into(),
            outcome => Value::text(outcome.verdict()),
        });
        table.push(name(instance).into_iter().chain([instance.cost().into()]).chain(results));
        mark_best(
            table.rows[number].cells[first..].iter_mut().map(|cell| (cell, true)),
            Kind::of(metric),
            Best::Least,
        );
    }
    table.omitted = domain.instances.len() - table.rows.len();
    table.notes.push("Medians over the repeats.".to_owned());
    table.notes.extend((metric == Metric::Time).then(|| domain.clock.statement().to_owned()));
    table
}
