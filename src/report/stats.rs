//! Means, quantiles and the paired bootstrap.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rayon::prelude::*;

/// Resamples drawn from one random stream. Fixed, so that intervals don't depend on the number of threads.
const BATCH: usize = 100;

/// Interpolates between order statistics, as R and NumPy do by default. Sorts `values`.
pub(super) fn quantile(values: &mut [f64], fraction: f64) -> Option<f64> {
    values.sort_unstable_by(f64::total_cmp);
    let rank = values.len().checked_sub(1)? as f64 * fraction;
    let (below, above) = (values[rank.floor() as usize], values[rank.ceil() as usize]);
    Some(below + (above - below) * rank.fract())
}

pub(super) fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    quantile(&mut values.into_iter().collect::<Vec<_>>(), 0.5)
}

pub(super) fn arithmetic_mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

/// Values below `floor` count as `floor`, but the mean of nothing but zeros is zero.
pub(super) fn geometric_mean(values: &[f64], floor: f64) -> Option<f64> {
    let first = *values.first()?;
    if values.iter().all(|&value| value == first) {
        return Some(if first == 0.0 { 0.0 } else { first.max(floor) });
    }
    arithmetic_mean(&logarithms(values, floor)).map(f64::exp)
}

pub(super) fn logarithms(values: &[f64], floor: f64) -> Vec<f64> {
    values.iter().map(|value| value.max(floor).ln()).collect()
}

/// The least and the greatest.
pub(super) fn extremes(values: impl IntoIterator<Item = f64>) -> Option<(f64, f64)> {
    values.into_iter().map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

/// The means of several columns over the same resampled rows. Sharing the rows is what pairs them, and
/// lets one pass serve every pair of columns.
pub(super) struct Bootstrap {
    /// For each resample, each column's mean.
    means: Vec<Vec<f64>>,
}

impl Bootstrap {
    /// Each column has `rows` values, or none if it is unknown.
    pub(super) fn new(columns: &[Vec<f64>], rows: usize, resamples: usize, seed: u64) -> Self {
        let batch = |stream: usize| {
            let mut random = ChaCha8Rng::seed_from_u64(seed);
            random.set_stream(stream as u64);
            let mut draws = vec![0.0; rows];
            (0..BATCH).map(move |_| {
                draws.fill(0.0);
                (0..rows).for_each(|_| {
                    draws[((u64::from(random.next_u32()) * rows as u64) >> 32) as usize] += 1.0
                });
                columns.iter().map(|column| dot(column, &draws) / rows as f64).collect()
            })
        };
        Self { means: (0..resamples / BATCH).into_par_iter().flat_map_iter(batch).collect() }
    }

    /// The 95% percentile interval of one column's mean less another's.
    pub(super) fn difference(&self, first: usize, second: usize) -> Option<(f64, f64)> {
        let mut differences: Vec<f64> = self.means.iter().map(|means| means[first] - means[second]).collect();
        quantile(&mut differences, 0.025).zip(quantile(&mut differences, 0.975))
    }
}

/// Keeps several partial sums, since each addition would otherwise wait for the one before.
fn dot(left: &[f64], right: &[f64]) -> f64 {
    let ((left_blocks, left_rest), (right_blocks, right_rest)) =
        (left.as_chunks::<8>(), right.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (left, right) in left_blocks.iter().zip(right_blocks) {
        sums = std::array::from_fn(|lane| sums[lane] + left[lane] * right[lane]);
    }
    sums.into_iter().chain(left_rest.iter().zip(right_rest).map(|(a, b)| a * b)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn medians_and_means_match_values_worked_by_other_means() {
        assert_eq!(
            [median([9.0, 1.0, 2.0]), median([4.0, 1.0, 2.0, 100.0]), median([])],
            [Some(2.0), Some(3.0), None]
        );
        assert_eq!(quantile(&mut [10.0, 20.0, 30.0, 40.0], 0.25), Some(17.5));
        assert!((geometric_mean(&[0.0, 10.0, 100.0], 1.0).unwrap() - 10.0).abs() < 1e-12);
        assert_eq!(geometric_mean(&[0.0, 0.0], 1.0), Some(0.0));
    }

    #[test]
    fn the_interval_of_a_coin_is_the_binomial_one() {
        // The 2.5% and 97.5% points of Binomial(100, 0.5) are 40 and 60.
        let coin: Vec<f64> = (0..100).map(|toss| f64::from(toss % 2)).collect();
        let (low, high) = Bootstrap::new(&[coin, vec![0.0; 100]], 100, 10_000, 0).difference(0, 1).unwrap();
        assert_eq!((low, high), (0.4, 0.6));
    }

    #[test]
    fn pairing_cancels_what_the_instances_share() {
        let hardness: Vec<f64> = (0..16).map(|instance| f64::from(instance * instance)).collect();
        let slower = hardness.iter().map(|value| value + 2.0).collect();
        assert_eq!(Bootstrap::new(&[slower, hardness], 16, 1000, 0).difference(0, 1), Some((2.0, 2.0)));
    }

    #[test]
    fn the_seed_decides_the_interval() {
        let columns = [(1..30).map(|value| f64::from(value).ln()).collect(), vec![0.0; 29]];
        let interval = |seed| Bootstrap::new(&columns, 29, 1000, seed).difference(0, 1);
        assert_eq!(interval(7), interval(7));
        assert_ne!(interval(7), interval(8));
    }
}
