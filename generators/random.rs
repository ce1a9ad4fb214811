//! Random numbers that never change.
//!
//! Only the raw words of ChaCha8 come from a dependency, and the cipher fixes those. How they become
//! ranges, chances and shuffles is written here, because libraries change that between versions.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// A seeded source of random numbers, the same on every platform and in every release.
#[derive(Clone, Debug)]
pub struct Random(ChaCha8Rng);

impl Random {
    /// The stream of case `index`, from 0. The seed is the cipher's key and the index its nonce, so
    /// streams are unrelated however near their numbers are.
    pub fn new(seed: u64, index: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut cipher = ChaCha8Rng::from_seed(key);
        cipher.set_stream(index);
        Self(cipher)
    }

    /// 64 random bits.
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 to `bound - 1`, each exactly as likely (Lemire's method).
    ///
    /// # Panics
    /// If `bound` is 0.
    pub fn below(&mut self, bound: usize) -> usize {
        assert!(bound > 0, "no number is below 0");
        let bound = bound as u64;
        loop {
            let product = u128::from(self.word()) * u128::from(bound);
            let fraction = product as u64;
            if fraction >= bound || fraction >= bound.wrapping_neg() % bound {
                return (product >> 64) as usize;
            }
        }
    }

    /// `true` with this probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        // Both sides are exact in floating point.
        ((self.word() >> 11) as f64) < probability * (1_u64 << 53) as f64
    }

    /// One of `items`, if there are any.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        (!items.is_empty()).then(|| &items[self.below(items.len())])
    }

    /// Puts `items` in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.sample(items, items.len());
    }

    /// Moves `count` of `items`, or all if they are fewer, to the front in random order, and gives them.
    pub(crate) fn sample<'a, T>(&mut self, items: &'a mut [T], count: usize) -> &'a mut [T] {
        let count = count.min(items.len());
        for first in 0..count {
            items.swap(first, first + self.below(items.len() - first));
        }
        &mut items[..count]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::Random;

    /// The published key stream of ChaCha8 for a key and nonce of zeros begins 3e 00 ef 2f 89 5f 40 d6.
    #[test]
    fn words_are_the_ciphers_key_stream() {
        assert_eq!(Random::new(0, 0).word().to_le_bytes(), [0x3e, 0x00, 0xef, 0x2f, 0x89, 0x5f, 0x40, 0xd6]);
    }

    #[test]
    fn every_order_is_as_likely() {
        let (mut random, mut seen) = (Random::new(1, 0), BTreeMap::new());
        for _ in 0..6000 {
            let mut items = [0, 1, 2];
            random.shuffle(&mut items);
            *seen.entry(items).or_insert(0) += 1;
        }
        assert!(seen.len() == 6 && seen.values().all(|count| (900..1100).contains(count)), "{seen:?}");
    }

    #[test]
    fn neighbouring_seeds_and_cases_differ_in_half_their_bits() {
        let differing = |a: (u64, u64), b: (u64, u64)| {
            (Random::new(a.0, a.1).word() ^ Random::new(b.0, b.1).word()).count_ones()
        };
        let by_seed: u32 = (0..500).map(|n| differing((n, 0), (n + 1, 0))).sum();
        let by_shift: u32 = (0..500).map(|n| differing((n, 1), (n + 1, 0))).sum();
        assert!([by_seed, by_shift].iter().all(|bits| (15_600..16_400).contains(bits)));
    }
}
