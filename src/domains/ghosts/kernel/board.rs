//! A set of cells of a 16x16 map in 256 bits, and the same in a vector register.

use fearless_simd::prelude::*;
use fearless_simd::{u16x16, u64x4};

use crate::search::Zeroable;

pub(super) const SIDE: usize = 16;

/// A cell of the map: 16 times its row, plus its column.
pub(super) type Spot = u8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(32))]
pub(super) struct Board([u64; 4]);

// SAFETY: it is four integers.
unsafe impl Zeroable for Board {}

impl Board {
    pub(super) const EMPTY: Self = Self([0; 4]);

    #[inline(always)]
    pub(super) fn contains(&self, spot: Spot) -> bool {
        self.0[usize::from(spot / 64)] >> (spot % 64) & 1 != 0
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, spot: Spot) {
        self.0[usize::from(spot / 64)] |= 1 << (spot % 64);
    }

    pub(super) fn union(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    #[inline(always)]
    pub(super) fn len(&self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    #[inline(always)]
    pub(super) fn spots(self) -> Spots {
        Spots {
            words: self.0,
            occupied: self.0.iter().rev().fold(0, |mask, &word| mask << 1 | u32::from(word != 0)),
        }
    }

    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S) -> Cells<S> {
        Cells(u64x4::from_slice(simd, &self.0))
    }
}

impl FromIterator<Spot> for Board {
    fn from_iter<I: IntoIterator<Item = Spot>>(spots: I) -> Self {
        let mut board = Self::EMPTY;
        spots.into_iter().for_each(|spot| board.insert(spot));
        board
    }
}

/// A board's cells in rising order, with no branch but the one that ends the loop.
pub(super) struct Spots {
    words: [u64; 4],
    /// A bit for each word that isn't zero.
    occupied: u32,
}

impl Iterator for Spots {
    type Item = Spot;

    #[inline(always)]
    fn next(&mut self) -> Option<Spot> {
        if self.occupied == 0 {
            return None;
        }
        let index = self.occupied.trailing_zeros() % 4;
        let word = &mut self.words[index as usize];
        let bit = word.trailing_zeros();
        *word &= word.wrapping_sub(1);
        self.occupied &= self.occupied - u32::from(*word == 0);
        Some((index * 64 + bit) as Spot)
    }
}

/// A [`Board`] in whatever vectors the processor has.
#[derive(Clone, Copy)]
pub(super) struct Cells<S: Simd>(u64x4<S>);

impl<S: Simd> Cells<S> {
    #[inline(always)]
    pub(super) fn store(self) -> Board {
        Board(*self.0)
    }

    #[inline(always)]
    pub(super) fn or(self, other: &Board) -> Self {
        Self(self.0 | other.load(self.0.simd).0)
    }

    #[inline(always)]
    pub(super) fn and(self, other: &Board) -> Self {
        Self(self.0 & other.load(self.0.simd).0)
    }

    #[inline(always)]
    pub(super) fn without(self, other: &Board) -> Self {
        Self(self.0 & !other.load(self.0.simd).0)
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0.simd_eq(u64x4::splat(self.0.simd, 0)).all_true()
    }

    /// These cells and their neighbours, walls included. A row is a lane, so nothing wraps round.
    #[inline(always)]
    pub(super) fn dilated(self) -> Self {
        let rows: u16x16<S> = self.0.bitcast();
        let none = u16x16::splat(self.0.simd, 0);
        Self((rows | rows << 1 | rows >> 1 | rows.slide::<1>(none) | none.slide::<15>(rows)).bitcast())
    }
}
