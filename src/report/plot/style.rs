//! How a strategy looks. Colour is never the only difference: marker and dashes change with it.

use std::f64::consts::TAU;

/// Okabe and Ito's palette for colour-blind readers, without its yellow, which is faint on white.
const COLOURS: [u32; 7] = [0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x222222, 0x56B4E9];
/// Lengths on and off. The three lists' lengths share no factor, so combinations repeat only after 280.
const DASHES: [&[f64]; 5] = [&[], &[7.0, 3.0], &[2.0, 2.5], &[8.0, 2.5, 2.0, 2.5], &[4.0, 4.0]];
const SHAPES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::report) struct Style(pub(in crate::report) usize);

impl Style {
    /// As `0xRRGGBB`.
    pub(in crate::report) fn colour(self) -> u32 {
        COLOURS[self.0 % COLOURS.len()]
    }

    pub(super) fn dashes(self) -> &'static [f64] {
        DASHES[self.0 % DASHES.len()]
    }

    /// The corners of a marker that looks as large as a circle of radius 1; none for that circle.
    pub(super) fn outline(self) -> Vec<(f64, f64)> {
        let star = |corners: u32, turn: f64, outer: f64, inner: f64| {
            let corner = |number: u32| {
                let angle = TAU * (turn + f64::from(number) / f64::from(corners));
                let radius = if number.is_multiple_of(2) { outer } else { inner };
                (radius * angle.sin(), -radius * angle.cos())
            };
            (0..corners).map(corner).collect()
        };
        match self.0 % SHAPES {
            0 => Vec::new(),
            1 => star(4, 0.125, 1.25, 1.25),
            2 => star(3, 0.0, 1.4, 1.4),
            3 => star(4, 0.0, 1.3, 1.3),
            4 => star(3, 0.5, 1.4, 1.4),
            5 => star(8, 0.125, 1.5, 0.5),
            6 => star(10, 0.0, 1.5, 0.65),
            _ => star(8, 0.0, 1.5, 0.5),
        }
    }
}
