//! The statement's rules on whole cubes, for replaying plans. The search uses none of this.

use super::board::Cell;
use super::{Board, Cube};

/// Why `to` is not one roll from `from`, if it isn't.
pub(super) fn check_roll(from: &Board, to: &Board) -> Result<(), String> {
    let empty_cell = |board: &Board| {
        let empties =
            board.0.iter().rev().fold(0_u32, |bits, &cell| 2 * bits + u32::from(cell == Cell::EMPTY));
        empties.checked_ilog2().map(|cell| cell as usize).ok_or("no cell is empty")
    };
    let (target, origin) = (empty_cell(from)?, empty_cell(to)?);
    let place = |cell: usize| format!("column {}, row {}", cell % 3 + 1, cell / 3 + 1);
    let (across, down) = ((origin % 3).abs_diff(target % 3), (origin / 3).abs_diff(target / 3));
    let Some(cube) = from.0[origin].cube().filter(|_| across + down == 1) else {
        return Err(format!("no roll takes the empty cell from {} to {}", place(target), place(origin)));
    };
    let rolled = [
        Cube { top: cube.along_x, along_x: cube.top, ..cube },
        Cube { top: cube.along_y, along_y: cube.top, ..cube },
    ];
    let mut expected = *from;
    (expected.0[target], expected.0[origin]) = (Cell::new(Some(rolled[down])), Cell::EMPTY);
    if to.0.iter().zip(expected.0).fold(true, |same, (&cell, wanted)| same & (cell == wanted)) {
        Ok(())
    } else {
        Err(format!("rolling the cube in {} gives {expected}", place(origin)))
    }
}

#[cfg(test)]
mod tests {
    use super::{Board, check_roll};

    #[test]
    fn a_roll_along_x_shows_blue_and_one_along_y_shows_red() {
        let roll = |to: &str| check_roll(&Board::fresh(0), &to.parse().unwrap());
        assert_eq!(roll("Bw E Wb / Wb Wb Wb / Wb Wb Wb"), Ok(()));
        assert_eq!(roll("Rb Wb Wb / E Wb Wb / Wb Wb Wb"), Ok(()));
        assert!(roll("Wb E Wb / Wb Wb Wb / Wb Wb Wb").unwrap_err().contains("gives Bw E Wb /"));
        assert!(roll("Bw Wb E / Wb Wb Wb / Wb Wb Wb").unwrap_err().contains("no roll takes"));
        assert!(roll("Bw E Wb / Wb Wb Wb / Wb Wb Rb").is_err());
    }
}
