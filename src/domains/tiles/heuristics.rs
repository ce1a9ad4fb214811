//! The heuristics by name.

use super::Board;
use super::manhattan::{LinearConflict, Manhattan};
use super::slides::{Follower, Slide, Slider, junctions};
use crate::domains::HeuristicOffer;
use crate::domains::permutation::Word;
use crate::problem::Guarantee::Consistent;
use crate::problem::{Cost, Heuristic, WalkerVisitor};
use crate::search::{Budget, Stop};

pub(super) fn offers() -> Vec<HeuristicOffer> {
    vec![
        HeuristicOffer::new("manhattan", Consistent, "the rows and columns between each tile and its place"),
        HeuristicOffer::new(
            "linear-conflict",
            Consistent,
            "manhattan, plus 2 for each tile that must leave its line",
        ),
    ]
}

pub(super) struct Estimate {
    target: Board,
    /// A walker would never come back from a puzzle with no solution.
    is_reachable: bool,
    kind: Kind,
}

enum Kind {
    Manhattan(Box<Manhattan>),
    LinearConflict(Box<LinearConflict>),
}

impl Estimate {
    pub(super) fn build(name: &str, target: &Board, is_reachable: bool, _: &Budget) -> Result<Self, Stop> {
        let kind = match name {
            "linear-conflict" => Kind::LinearConflict(Box::new(LinearConflict::new(target))),
            _ => Kind::Manhattan(Box::new(Manhattan::new(target))),
        };
        Ok(Self { target: *target, is_reachable, kind })
    }
}

impl<W: Word> Heuristic<W> for Estimate {
    #[inline]
    fn estimate(&self, board: W) -> Cost {
        match &self.kind {
            Kind::Manhattan(heuristic) => heuristic.estimate(board),
            Kind::LinearConflict(heuristic) => heuristic.estimate(board),
        }
    }

    #[inline(always)]
    fn update(&self, parent: W, estimate: Cost, child: W) -> Cost {
        match &self.kind {
            Kind::Manhattan(heuristic) => heuristic.follow(estimate, Slide::between(parent, child)),
            Kind::LinearConflict(heuristic) => heuristic.follow(estimate, Slide::between(parent, child)),
        }
    }

    fn walk<V: WalkerVisitor<W>>(&self, start: W, visitor: &mut V) -> Option<V::Output> {
        let junctions = &*junctions(self.target.size(), start.first_zero());
        self.is_reachable.then(|| match &self.kind {
            Kind::Manhattan(heuristic) => {
                visitor.visit(Slider::new(&**heuristic, junctions, start, &self.target))
            }
            Kind::LinearConflict(heuristic) => {
                visitor.visit(Slider::new(&**heuristic, junctions, start, &self.target))
            }
        })
    }
}
