//! Impartial games whose parts are the items of one list.
//!
//! Two methods share each turn and the parts that they meet. One works out every Grundy value, which costs
//! least for each part. The other asks only about [couples](super::couples), and may need far fewer parts.

use std::sync::Arc;

use super::couples::Couples;
use super::moves::{Parts, Piece};
use super::split::Splitter;
use super::values::{Mex, Values};
use super::{LESSER_SHARE, Pace, is_full, is_small};
use crate::base::halt::Halt;
use crate::base::limits::Budget;
use crate::interp::{Outcome, Position};
use crate::ir::Sum;
use crate::solve::hashed::Space;
use crate::solve::search::{Search, SearchResult, SearchStop, Turn};
use crate::solve::{Answer, Property, SolveContext};

const BY_VALUES: &str = "Sprague-Grundy values part by part, because each move sees one item only";
const BY_COUPLES: &str = "outcomes of a part plus a nimber, because each move sees one item only";

pub struct ImpartialSum {
    splitter: Splitter<Nimbers>,
    /// Otherwise a later engine finds the values, and this one only asks about couples.
    finds_values: bool,
    root: Vec<Piece>,
    /// The parts of the last position are [small](is_small).
    are_small: bool,
}

struct Nimbers {
    parts: Parts,
    values: Values<u32>,
    mex: Mex,
    couples: Couples,
}

impl ImpartialSum {
    pub fn new(budget: &Budget, sum: Arc<Sum>, finds_values: bool) -> ImpartialSum {
        ImpartialSum { splitter: Splitter::new(budget, sum), finds_values, root: Vec::new(), are_small: true }
    }

    fn answer(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        position: &Position,
        property: Property,
        moves: u64,
    ) -> SearchResult<Answer> {
        let (ImpartialSum { splitter, finds_values, root, are_small }, budget) = (self, cx.interp.budget);
        splitter.split(cx.interp, position, &mut |kind| Nimbers {
            parts: Parts::new(budget, kind),
            values: Values::new(budget, 0),
            mex: Mex::default(),
            couples: Couples::new(budget),
        })?;
        let Some((kind, _)) = splitter.parts.first() else { return Ok(property.of_grundy(0)) };
        let nimbers = &mut splitter.kinds[*kind];
        *are_small = true;
        root.clear();
        for cells in splitter.parts.iter().map(|(_, cells)| &splitter.cells[cells.clone()]) {
            root.push(Piece::new(nimbers.parts.store.number(budget, cells)?, false));
            *are_small &= is_small(cells);
        }
        if property == Property::Grundy {
            return nimbers.by_values(cx, root, property, moves);
        }
        if !*finds_values {
            return nimbers.by_couples(cx, root, property, if *are_small { moves / 8 } else { moves });
        }
        type Method = fn(&mut Nimbers, &mut SolveContext<'_, '_>, &[Piece], Property, u64) -> SearchResult<Answer>;
        let [likely, other]: [Method; 2] = match *are_small {
            true => [Nimbers::by_values, Nimbers::by_couples],
            false => [Nimbers::by_couples, Nimbers::by_values],
        };
        let lesser = moves / if *are_small { 8 } else { 4 };
        match likely(nimbers, cx, root, property, moves - lesser) {
            Err(SearchStop::Declined) => other(nimbers, cx, root, property, moves),
            Err(SearchStop::Halt(Halt::Paused)) => match other(nimbers, cx, root, property, lesser) {
                Err(SearchStop::Declined) => likely(nimbers, cx, root, property, lesser),
                result => result,
            },
            result => result,
        }
    }
}

impl Nimbers {
    fn by_values(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        root: &[Piece],
        property: Property,
        moves: u64,
    ) -> SearchResult<Answer> {
        let (pace, mut sum) = (Pace::of_moves(moves), 0);
        for piece in root {
            sum ^= self.values.find(cx, &pace, &mut self.parts, &mut self.mex, piece.part())?;
        }
        cx.costs.note(BY_VALUES);
        Ok(property.of_grundy(sum.into()))
    }

    fn by_couples(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        root: &[Piece],
        property: Property,
        moves: u64,
    ) -> SearchResult<Answer> {
        let is_lost = self.couples.is_lost(cx, &Pace::of_moves(moves), &mut self.parts, &self.values, root)?;
        cx.costs.note(BY_COUPLES);
        Ok(property.of_outcome(if is_lost { Outcome::Lose } else { Outcome::Win }))
    }
}

impl Search for ImpartialSum {
    fn accepts(&self, _: &SolveContext<'_, '_>, property: Property) -> bool {
        property.is_outcome() || property == Property::Grundy && self.finds_values
    }

    /// Counts moves.
    fn fuel(&self, turn: &Turn) -> Option<u64> {
        Some(turn.share)
    }

    fn run(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        _: &mut Space,
        position: &Position,
        property: Property,
        fuel: u64,
    ) -> SearchResult<Answer> {
        let answer = self.answer(cx, position, property, fuel);
        if is_full(&answer) {
            self.splitter.clear(cx.interp.budget);
            return Err(SearchStop::Declined);
        }
        answer
    }

    fn share_left(&self, turn: &Turn) -> u64 {
        match (self.finds_values, self.are_small) {
            (true, _) => turn.share / LESSER_SHARE,
            (false, true) => turn.share,
            (false, false) => turn.share / 2,
        }
    }
}
