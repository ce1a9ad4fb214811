//! The figures of a report, one file for each kind. A figure that the records can't support is left out.

mod cactus;
mod frontier;
mod scatter;
mod speedup;
mod sweep;

use super::comparison::Comparison;
use super::plot::{Axis, Plot, Spacing};
use super::study::{Domain, Strategy};
use super::table::Kind;
use super::tables::{MAX_ABREAST, Scaling};
use super::words::capitalised;
use super::{Metric, Options};

pub(super) struct Figure {
    /// Unique in the report, and the name of its files.
    pub(super) id: String,
    pub(super) title: String,
    pub(super) caption: String,
    pub(super) plot: Plot,
}

/// `versus` is the index of the strategy to scatter against the baseline.
pub(super) fn all(
    domain: &Domain,
    comparison: &Comparison,
    scaling: Option<&Scaling>,
    versus: Option<usize>,
    options: &Options,
) -> Vec<Figure> {
    // Time says what is fast on this machine, and expansions say why.
    let second = if options.metric == Metric::Time { Metric::Expanded } else { Metric::Time };
    let metrics = [options.metric, second];
    let (shown, omission) = drawable(domain, comparison);
    let with_omission = |figure: Figure| Figure { caption: figure.caption + &omission, ..figure };

    let mut figures = Vec::from_iter(cactus::cactus(domain, &shown, options).map(with_omission));
    if let Some(rival) = versus.map(|index| &domain.strategies[index]).or_else(|| rival(domain, comparison)) {
        figures.extend(
            metrics.into_iter().filter_map(|metric| scatter::scatter(domain, rival, metric, options)),
        );
    }
    figures.extend(scaling.into_iter().flat_map(|scaling| speedup::speedups(domain, scaling, options)));
    figures.extend(frontier::frontier(domain));
    figures.extend(sweep::over_instances(domain, &shown, metrics, options).into_iter().map(with_omission));
    figures.extend(sweep::over_options(domain, comparison, metrics, options));
    figures
}

/// The best strategy other than the baseline.
fn rival<'a>(domain: &Domain, comparison: &Comparison<'a>) -> Option<&'a Strategy<'a>> {
    let candidates = comparison.ranking().into_iter().chain(comparison.compared.iter().copied());
    candidates.into_iter().find(|strategy| !strategy.is(domain.baseline()))
}

/// As many strategies as one plot can hold, and a sentence if that isn't all.
fn drawable<'a>(domain: &'a Domain<'a>, comparison: &Comparison<'a>) -> (Vec<&'a Strategy<'a>>, String) {
    let mut shown = comparison.compared.clone();
    if shown.len() <= MAX_ABREAST {
        return (shown, String::new());
    }
    let ranking = comparison.ranking();
    let rank =
        |strategy: &Strategy| ranking.iter().position(|ranked| ranked.is(strategy)).unwrap_or(usize::MAX);
    shown.sort_by_cached_key(|strategy| {
        (!strategy.is(domain.baseline()), usize::MAX - strategy.coverage(), rank(strategy))
    });
    shown.truncate(MAX_ABREAST);
    (shown, format!(" Only the baseline and the best others are drawn, {MAX_ABREAST} in all."))
}

/// A metric's name and unit, and what converts its values to that unit.
fn measure(metric: Metric) -> (String, f64) {
    match Kind::of(metric) {
        Kind::Seconds => (format!("{} (s)", metric.noun()), 1.0),
        Kind::Bytes => (format!("{} (MiB)", metric.noun()), 1.0 / f64::from(1 << 20)),
        _ => (metric.noun().to_owned(), 1.0),
    }
}

fn metric_axis(metric: Metric) -> Axis {
    Axis::new(capitalised(&measure(metric).0), Spacing::Logarithmic)
}

/// Says, after a space, whether time includes set-up.
fn clock_note(metric: Metric, options: &Options) -> String {
    if metric == Metric::Time { format!(" {}", options.clock.statement()) } else { String::new() }
}
