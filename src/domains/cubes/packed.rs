//! A board in 28 bits.
//!
//! The eight cubes are octal digits in reading order, the first lowest, and the empty cell's number is
//! the digit above them. A digit is twice the top colour plus a twist, which tells the two ways to stand
//! with that top apart. Leaving the empty cell out of the order makes a roll along x change one digit and
//! a roll along y three, and makes a rank the same digits read in base 6.

use super::{Board, Colour, Cube};

pub(super) type Packed = u32;

/// The bits of the top colours and of the empty cell: all that a goal specifies.
pub(super) const PATTERN_BITS: Packed = 0o17_6666_6666;
/// The ranks that share one empty cell.
const RANKS_PER_CELL: u32 = 6_u32.pow(8);
pub(super) const RANKS: u32 = 9 * RANKS_PER_CELL;

/// What each digit becomes when its cube rolls along x, and along y.
pub(super) type Turns = [[u32; 8]; 2];

/// A roll flips the twist and brings a side up: with no twist, the colour before the top (in the order
/// white, red, blue) is along x and the one after it is along y.
pub(super) const CUBE_TURNS: Turns = [[5, 2, 1, 4, 3, 0, 0, 0], [3, 4, 5, 0, 1, 2, 0, 0]];

/// The board at the start: every digit is zero.
pub(super) fn fresh(empty: usize) -> Packed {
    (empty as Packed) << 24
}

#[inline(always)]
pub(super) fn empty_cell(board: Packed) -> u32 {
    board >> 24
}

/// A board that shows `pattern`, with no cube twisted.
pub(super) fn showing(pattern: [Option<Colour>; 9]) -> Packed {
    let empty = pattern.iter().position(Option::is_none).unwrap_or(0);
    fresh(empty)
        | pattern.into_iter().flatten().rev().fold(0, |digits, top| digits << 3 | (2 * top as Packed))
}

/// Eight bits, each moved to the lowest bit of a digit.
pub(super) fn twists(bits: u32) -> Packed {
    (0..8).map(|cube| (bits >> cube & 1) << (3 * cube)).sum()
}

/// One digit for each of the nine cells, with 7 in the empty one.
#[inline(always)]
pub(super) fn by_cell(board: Packed) -> u32 {
    let before = (1 << (3 * empty_cell(board))) - 1;
    board & before | (board & 0o7777_7777 & !before) << 3 | (7 * (before + 1))
}

pub(super) fn cube(digit: u32) -> Cube {
    let colour = |offset: u32| Colour::ALL[(digit / 2 + offset) as usize % 3];
    Cube { top: colour(0), along_x: colour(2 - digit % 2), along_y: colour(1 + digit % 2) }
}

#[inline]
pub(super) fn unpack(board: Packed) -> Board {
    let cells = by_cell(board);
    Board::new(std::array::from_fn(|cell| Some(cells >> (3 * cell) & 7).filter(|&digit| digit < 6).map(cube)))
}

/// Calls `visit` with what each roll adds to the board's number in base `BASE`, modulo 2^32.
#[inline(always)]
fn roll_offsets<const BASE: i32>(board: Packed, [along_x, along_y]: &Turns, mut visit: impl FnMut(i32)) {
    let weights: [i32; 9] = const {
        let mut weights = [1; 9];
        let mut place = 1;
        while place < 9 {
            weights[place] = weights[place - 1] * BASE;
            place += 1;
        }
        weights
    };
    let empty = (empty_cell(board) as usize).min(8);
    let digit = |place: usize| (board >> (3 * place) & 7) as i32;
    let turned = |turns: &[u32; 8], place: usize| turns[digit(place) as usize] as i32;
    let rewritten = |first: usize, new: [i32; 3]| {
        (new[0] - digit(first) + BASE * (new[1] - digit(first + 1) + BASE * (new[2] - digit(first + 2))))
            * weights[first]
    };
    if empty >= 3 {
        visit(
            rewritten(empty - 3, [digit(empty - 2), digit(empty - 1), turned(along_y, empty - 3)])
                - 3 * weights[8],
        );
    }
    if !empty.is_multiple_of(3) {
        visit((turned(along_x, empty - 1) - digit(empty - 1)) * weights[empty - 1] - weights[8]);
    }
    if empty % 3 < 2 {
        visit((turned(along_x, empty) - digit(empty)) * weights[empty] + weights[8]);
    }
    if empty < 6 {
        visit(
            rewritten(empty, [turned(along_y, empty + 2), digit(empty), digit(empty + 1)]) + 3 * weights[8],
        );
    }
}

/// Calls `visit` with each board one roll away, where digits change by `turns`.
#[inline(always)]
pub(super) fn rolls(board: Packed, turns: &Turns, mut visit: impl FnMut(Packed)) {
    roll_offsets::<8>(board, turns, |offset| visit(board.wrapping_add_signed(offset)));
}

/// For each way to roll, what it makes of all `boards`, which must have one empty cell.
#[inline(always)]
pub(super) fn roll_all<'a, const N: usize>(
    boards: &[Packed],
    room: &'a mut [[Packed; N]; 4],
) -> impl Iterator<Item = &'a mut [Packed]> + use<'a, N> {
    /// With the empty cell a constant, every shift is one too, and no branch is left.
    fn around<const EMPTY: u32, const N: usize>(boards: &[Packed], room: &mut [[Packed; N]; 4]) -> usize {
        let mut ways = 0;
        for (index, board) in boards.iter().take(N).enumerate() {
            ways = 0;
            rolls(board & 0o7777_7777 | EMPTY << 24, &CUBE_TURNS, |next| {
                room[ways][index] = next;
                ways += 1;
            });
        }
        ways
    }
    let by_empty_cell = [
        around::<0, N>,
        around::<1, N>,
        around::<2, N>,
        around::<3, N>,
        around::<4, N>,
        around::<5, N>,
        around::<6, N>,
        around::<7, N>,
        around::<8, N>,
    ];
    let ways = boards.first().map_or(0, |&board| by_empty_cell[empty_cell(board) as usize](boards, room));
    let len = boards.len();
    room[..ways].iter_mut().map(move |rolled| &mut rolled[..len])
}

/// [`roll_offsets`] for real cubes, compiled once for each empty cell, which fixes every shift and weight.
#[inline(always)]
pub(super) fn unrolled_offsets<const BASE: i32>(board: Packed, mut visit: impl FnMut(i32)) {
    #![allow(clippy::redundant_closure, reason = "the closure is there to be inlined")]
    macro_rules! with_constant_empty_cell {
        ($($empty:literal)*) => {
            match empty_cell(board) {
                $($empty => roll_offsets::<BASE>(board & 0o7777_7777 | $empty << 24, &CUBE_TURNS, #[inline(always)] |offset| visit(offset)),)*
                _ => {}
            }
        };
    }
    with_constant_empty_cell!(0 1 2 3 4 5 6 7 8);
}

/// The board's digits read in base `BASE`, which every cube's digit must be below. Neighbouring groups
/// of digits are joined all at once: ones, then twos, then fours.
#[inline(always)]
pub(super) fn in_base<const BASE: u32>(board: Packed) -> u32 {
    let twos = (board & 0o7777_7777) - (8 - BASE) * (board >> 3 & 0o0707_0707);
    let fours = twos - (64 - BASE.pow(2)) * (twos >> 6 & 0o0077_0077);
    fours - (4096 - BASE.pow(4)) * (fours >> 12) + empty_cell(board) * BASE.pow(8)
}

#[inline(always)]
pub(super) fn rank(board: Packed) -> u32 {
    in_base::<6>(board)
}

#[inline(always)]
pub(super) fn unrank(rank: u32) -> Packed {
    /// Four digits in base 6, as four in base 8.
    static OCTAL: [u16; 1296] = {
        let mut octal = [0; 1296];
        let mut number = 1;
        while number < octal.len() {
            octal[number] = octal[number / 6] << 3 | (number % 6) as u16;
            number += 1;
        }
        octal
    };
    let four_digits = |number: u32| Packed::from(OCTAL[(number % 1296) as usize]);
    (rank / RANKS_PER_CELL) << 24 | four_digits(rank / 1296) << 12 | four_digits(rank)
}
