//! The puzzle as people know it: its file format, its rules and its picture.

use std::fmt;
use std::str::FromStr;

use statelab::Offer;
use statelab::domains::{Domain, Drawing, HeuristicOffer, ModelVisitor, Piece, Reading};
use statelab::input::{InputError, Source};
use statelab::problem::{Cost, Guarantee};
use statelab::search::Stop;

use crate::model::Packed;

pub const PEGS: u8 = 4;
pub const MAX_DISCS: usize = 24;

/// The peg of each disc, the smallest first. `AAB` has the two small discs on the first peg.
#[derive(Clone, Debug, PartialEq)]
pub struct Towers(pub Vec<u8>);

impl Towers {
    /// The same discs, all on the last peg.
    pub fn solved(&self) -> Self {
        Self(vec![PEGS - 1; self.0.len()])
    }
}

impl fmt::Display for Towers {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|peg| write!(out, "{}", char::from(b'A' + peg)))
    }
}

impl FromStr for Towers {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let peg = |letter: char| match letter.to_ascii_uppercase() {
            peg @ 'A'..='D' => Ok(peg as u8 - b'A'),
            _ => Err(format!("{letter:?} is no peg; write A, B, C or D for each disc")),
        };
        let pegs: Vec<u8> = text.trim().chars().map(peg).collect::<Result<_, _>>()?;
        match pegs.len() {
            1..=MAX_DISCS => Ok(Self(pegs)),
            discs => Err(format!("there are {discs} discs, but there must be 1 to {MAX_DISCS}")),
        }
    }
}

pub struct Hanoi;

impl Domain for Hanoi {
    type Instance = Towers;
    type State = Towers;

    fn offer(&self) -> Offer {
        Offer::new("hanoi", "the Towers of Hanoi with four pegs")
    }

    fn read(&self, source: &Source, reading: &mut Reading<Towers>) -> Result<(), InputError> {
        for line in source.lines().filter(|line| !line.is_blank()) {
            match line.text().parse() {
                Ok(towers) => _ = reading.push(line, towers),
                Err(cause) => reading.fault(line.error(cause))?,
            }
        }
        Ok(())
    }

    fn write(&self, instances: &[Towers]) -> String {
        instances.iter().map(|towers| format!("{towers}\n")).collect()
    }

    fn start(&self, instance: &Towers) -> Towers {
        instance.clone()
    }

    fn is_solved(&self, instance: &Towers, state: &Towers) -> bool {
        *state == instance.solved()
    }

    fn check_move(&self, _: &Towers, Towers(from): &Towers, Towers(to): &Towers) -> Result<Cost, String> {
        if from.len() != to.len() {
            return Err(format!("there are {} discs, not {}", from.len(), to.len()));
        }
        let moved: Vec<usize> = (0..from.len()).filter(|&disc| from[disc] != to[disc]).collect();
        match moved[..] {
            [disc] if from[..disc].contains(&from[disc]) => Err(format!("disc {} is covered", disc + 1)),
            [disc] if from[..disc].contains(&to[disc]) => {
                Err(format!("disc {} lands on a smaller one", disc + 1))
            }
            [_] => Ok(1),
            _ => Err(format!("{} discs move, not one", moved.len())),
        }
    }

    fn with_model<V: ModelVisitor<Towers>>(&self, instance: &Towers, visitor: V) -> Result<V::Output, Stop> {
        visitor.visit(&Packed::new(instance))
    }

    fn heuristics(&self) -> Vec<HeuristicOffer> {
        vec![
            HeuristicOffer::new(
                "groups",
                Guarantee::Consistent,
                "the exact moves of each five discs, added up",
            ),
            HeuristicOffer::new("misplaced", Guarantee::Consistent, "the discs on a wrong peg"),
        ]
    }

    fn draw(&self, instance: &Towers) -> Drawing<Towers> {
        let discs = instance.0.len();
        let room = 2 * discs + 2;
        let pieces = move |Towers(pegs): &Towers| {
            let piece = |(disc, &peg): (usize, &u8)| {
                let below = pegs[disc + 1..].iter().filter(|&&other| other == peg).count();
                let left = usize::from(peg) * room + discs - disc - 1;
                Piece::new(left, discs - below, disc + 1).wide(2 * disc + 3).palette(disc)
            };
            pegs.iter().enumerate().map(piece).collect()
        };
        Drawing::bars(usize::from(PEGS) * room - 1, discs + 1, pieces).walls(|x, _| x % room == discs)
    }
}
