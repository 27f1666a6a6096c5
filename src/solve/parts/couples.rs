//! Finds who wins an impartial sum without all the values, by the method of Lemoine and Viennot.
//!
//! A *couple* is a part plus a nimber. It is lost exactly when the nimber is the part's value, and one
//! winning move shows that it is not. So of each sum only the smaller parts get values, and the largest
//! is asked about as a couple. Every conclusion rests on a finite strategy, so it holds even if play could
//! cycle in what was never looked at.

use super::Pace;
use super::moves::{Listed, Parts, Piece, each_move};
use super::values::Values;
use crate::base::fuel;
use crate::base::halt::Halt;
use crate::base::limits::Budget;
use crate::solve::SolveContext;
use crate::solve::search::{SearchResult, SearchStop};

/// Past this nimber, asking about couples one by one costs more than it saves.
const NIMBERS: u32 = u64::BITS;

/// The fuel for sorting and trying one piece of a move.
const TRIED_PIECE: u64 = 12;

/// What is known of a part's value.
#[derive(Clone, Copy, Default)]
struct Knowledge {
    /// The nimbers that it is not.
    ruled_out: u64,
    value: Option<u8>,
    /// Its moves are being tried.
    is_open: bool,
}

pub struct Couples {
    known: Vec<Knowledge>,
    /// Kept over a pause, for as long as the same sum is asked about.
    stack: Vec<Frame>,
    root: Vec<Piece>,
    listed: Listed,
    /// The moves left to try, the next last: each one's weight, and the place of its first piece.
    untried: Vec<(u32, u32)>,
    /// It has met a cycle or a fault, and would again.
    is_broken: bool,
}

struct Frame {
    part: usize,
    nimber: u32,
    /// Where its entries begin in `listed` and in `untried`.
    starts: (usize, usize),
    is_listed: bool,
}

enum Verdict {
    Lost,
    Won,
    /// It turns on this couple.
    Needs(usize, u32),
}

impl Couples {
    pub fn new(budget: &Budget) -> Couples {
        let (known, stack, root, untried) = Default::default();
        Couples { known, stack, root, listed: Listed::new(budget), untried, is_broken: false }
    }

    /// Whether the player to move loses the sum of `root`. `values` are those that have been found otherwise.
    pub fn is_lost(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        pace: &Pace,
        parts: &mut Parts,
        values: &Values<u32>,
        root: &[Piece],
    ) -> SearchResult<bool> {
        if self.is_broken {
            return Err(SearchStop::Declined);
        }
        if self.root != root {
            while !self.stack.is_empty() {
                self.pop();
            }
            root.clone_into(&mut self.root);
        }
        loop {
            self.known.resize(parts.store.len(), Knowledge::default());
            let weights = &parts.store.weights;
            let (part, nimber) = match self.stack.last() {
                None => match self.judge(values, weights, root, 0) {
                    Verdict::Needs(part, nimber) => (part, nimber),
                    verdict => return Ok(matches!(verdict, Verdict::Lost)),
                },
                Some(&Frame { part, nimber, .. }) if self.is_settled(values, part, nimber) => {
                    self.pop();
                    continue;
                }
                Some(Frame { is_listed: false, .. }) => {
                    let listed = self.list(cx, pace, parts, values);
                    self.is_broken = matches!(listed, Err(SearchStop::Declined));
                    listed?;
                    continue;
                }
                Some(&Frame { part, nimber, starts, .. }) => match self.next(values, weights, part, nimber, starts.1) {
                    Some(couple) => couple,
                    None => continue,
                },
            };
            self.is_broken = self.known[part].is_open;
            if self.is_broken || nimber >= NIMBERS {
                return Err(SearchStop::Declined);
            }
            self.known[part].is_open = true;
            self.stack.push(Frame {
                part,
                nimber,
                starts: (self.listed.pieces.len(), self.untried.len()),
                is_listed: false,
            });
        }
    }

    fn pop(&mut self) {
        let Some(frame) = self.stack.pop() else { return };
        self.known[frame.part].is_open = false;
        self.listed.pieces.truncate(frame.starts.0);
        self.untried.truncate(frame.starts.1);
    }

    #[inline]
    fn value(&self, values: &Values<u32>, part: usize) -> Option<u32> {
        values.get(part).or(self.known[part].value.map(u32::from))
    }

    fn is_settled(&self, values: &Values<u32>, part: usize, nimber: u32) -> bool {
        self.value(values, part).is_some() || nimber < NIMBERS && self.known[part].ruled_out >> nimber & 1 == 1
    }

    /// How the sum of some pieces and a nimber stands for the player to move.
    fn judge(&self, values: &Values<u32>, weights: &[u32], pieces: &[Piece], mut nimber: u32) -> Verdict {
        let mut unknown: Option<usize> = None;
        for part in pieces.iter().map(|piece| piece.part()) {
            match (self.value(values, part), unknown) {
                (Some(value), _) => nimber ^= value,
                (None, None) => unknown = Some(part),
                (None, Some(other)) => {
                    let smaller = if weights[part] < weights[other] { part } else { other };
                    return Verdict::Needs(smaller, self.known[smaller].ruled_out.trailing_ones());
                }
            }
        }
        match unknown {
            None if nimber == 0 => Verdict::Lost,
            Some(part) if !self.is_settled(values, part, nimber) => Verdict::Needs(part, nimber),
            _ => Verdict::Won,
        }
    }

    /// Lists the moves of the top couple, and learns what it can from those whose values are known.
    fn list(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        pace: &Pace,
        parts: &mut Parts,
        values: &Values<u32>,
    ) -> SearchResult<()> {
        let top = self.stack.len() - 1;
        let Frame { part, nimber, starts: (mut start, first_untried), .. } = self.stack[top];
        if pace.is_over() {
            return Err(Halt::Paused.into());
        }
        self.listed.pieces.truncate(start);
        parts.list(cx, pace, part, 0, &mut self.listed)?;
        self.known.resize(parts.store.len(), Knowledge::default());
        fuel::burn(TRIED_PIECE * (self.listed.pieces.len() - start) as u64);
        let (weights, mut reached) = (&parts.store.weights, 0u64);
        for pieces in each_move(&self.listed.pieces[start..]) {
            match pieces.iter().try_fold(0, |sum, piece| Some(sum ^ self.value(values, piece.part())?)) {
                Some(value) => reached |= 1u64.checked_shl(value).unwrap_or(0),
                None if matches!(self.judge(values, weights, pieces, nimber), Verdict::Won) => {}
                None => {
                    let weight = pieces.iter().map(|piece| weights[piece.part()]).max().unwrap_or(0);
                    self.untried.push((weight, u32::try_from(start).map_err(|_| SearchStop::Declined)?));
                }
            }
            start += pieces.len();
        }
        self.untried[first_untried..].sort_unstable_by(|a, b| b.cmp(a));
        self.known[part].ruled_out |= reached;
        self.stack[top].is_listed = true;
        Ok(())
    }

    /// The couple on which the top one turns next, unless that has now been settled.
    fn next(
        &mut self,
        values: &Values<u32>,
        weights: &[u32],
        part: usize,
        nimber: u32,
        first_untried: usize,
    ) -> Option<(usize, u32)> {
        while let Some((_, start)) = self.untried[first_untried..].last() {
            let pieces = each_move(&self.listed.pieces[*start as usize..]).next().unwrap_or_default();
            match self.judge(values, weights, pieces, nimber) {
                Verdict::Needs(part, nimber) => return Some((part, nimber)),
                Verdict::Won => drop(self.untried.pop()),
                Verdict::Lost => {
                    self.known[part].ruled_out |= 1 << nimber;
                    return None;
                }
            }
        }
        // No move in the part wins, which leaves those that lower the nimber.
        let known = &mut self.known[part];
        let least = known.ruled_out.trailing_ones();
        known.is_open = false;
        known.value = (least == nimber).then_some(nimber as u8);
        (least < nimber).then_some((part, least))
    }
}
