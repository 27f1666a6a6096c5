//! Sums of impartial parts. Following Lemoine and Viennot, the largest part is never asked for its value, but only
//! whether it equals the nimber of the others, which one good move can refute.

use super::SplitResult;
use super::parts::{Part, Parts};
use crate::base::{deep, fuel};
use crate::cgt::{LEFT, mex};

/// Larger nimbers are compared with a part's value.
const MAX_REFUTED: u32 = u64::BITS;

#[derive(Clone, Copy, Default)]
struct Known {
    grundy: Option<u32>,
    /// The nimbers that it does not equal, as bits.
    refuted: u64,
}

/// Serves a board on which play ends.
#[derive(Default)]
pub struct Nimbers {
    known: Vec<Known>,
}

impl Nimbers {
    #[inline]
    fn known(&mut self, part: Part) -> &mut Known {
        if part.index() >= self.known.len() {
            self.known.resize(part.index() + 1, Known::default());
        }
        &mut self.known[part.index()]
    }

    pub fn grundy_of_sum(&mut self, parts: &mut Parts, sum: &[Part]) -> SplitResult<u32> {
        sum.iter().try_fold(0, |total, part| Ok(total ^ self.grundy(parts, *part)?))
    }

    /// Whether the player to move wins. The largest part comes last.
    pub fn wins(&mut self, parts: &mut Parts, sum: &[Part]) -> SplitResult<bool> {
        let Some((largest, others)) = sum.split_last() else { return Ok(false) };
        let nimber = self.grundy_of_sum(parts, others)?;
        Ok(!self.equals(parts, *largest, nimber)?)
    }

    fn grundy(&mut self, parts: &mut Parts, part: Part) -> SplitResult<u32> {
        loop {
            let known = *self.known(part);
            match (known.grundy, known.refuted.trailing_ones()) {
                (Some(grundy), _) => return Ok(grundy),
                (None, MAX_REFUTED) => return deep(|| self.by_mex(parts, part)),
                (None, least) => self.equals(parts, part, least)?,
            };
        }
    }

    fn by_mex(&mut self, parts: &mut Parts, part: Part) -> SplitResult<u32> {
        let mut options = Vec::new();
        for place in parts.moves(part, LEFT)? {
            parts.budget.poll()?;
            let result = parts.result(part, place)?;
            let sum = parts.results[result].to_vec();
            options.push(self.grundy_of_sum(parts, &sum)?.into());
        }
        Ok(*self.known(part).grundy.insert(mex(options.into_iter()) as u32))
    }

    #[inline]
    fn equals(&mut self, parts: &mut Parts, part: Part, nimber: u32) -> SplitResult<bool> {
        match *self.known(part) {
            Known { grundy: Some(grundy), .. } => return Ok(grundy == nimber),
            _ if nimber >= MAX_REFUTED => return Ok(self.grundy(parts, part)? == nimber),
            Known { refuted, .. } if refuted >> nimber & 1 == 1 => return Ok(false),
            _ => {}
        }
        let is_refuted = deep(|| self.refute(parts, part, nimber))?;
        let known = self.known(part);
        if is_refuted {
            known.refuted |= 1 << nimber;
        } else {
            known.grundy = Some(nimber);
        }
        Ok(!is_refuted)
    }

    /// Whether the part plus the nimber has a winning move.
    fn refute(&mut self, parts: &mut Parts, part: Part, nimber: u32) -> SplitResult<bool> {
        parts.budget.poll()?;
        let moves = parts.moves(part, LEFT)?;
        if nimber as usize > moves.len() {
            return Ok(true);
        }
        // What is known may settle it. The other moves are tried in the order of the work that they seem to take.
        let mut open = Vec::with_capacity(moves.len());
        fuel::burn(60 + 15 * moves.len() as u64);
        for place in moves {
            let result = parts.result(part, place)?;
            let (mut total, mut unknown, mut refuted, mut work) = (0, 0, 0, 0u64);
            for left in &parts.results[result.clone()] {
                match *self.known(*left) {
                    Known { grundy: Some(grundy), .. } => total ^= grundy,
                    known => {
                        (unknown, refuted) = (unknown + 1, known.refuted);
                        work += (parts.size(*left) as u64).saturating_pow(4).min(u64::MAX >> 16);
                    }
                }
            }
            if unknown == 0 {
                self.known(part).refuted |= 1u64.checked_shl(total).unwrap_or(0);
                if total == nimber {
                    return Ok(true);
                }
            } else if unknown > 1 || refuted.checked_shr(total ^ nimber).unwrap_or(0) & 1 == 0 {
                open.push((work, place, result));
            }
        }
        open.sort_unstable_by_key(|(work, place, _)| (*work, *place));
        for (_, _, result) in open {
            let (mut total, mut largest) = (nimber, None);
            for place in result.rev() {
                let left = parts.results[place];
                if largest.is_none() && self.known(left).grundy.is_none() {
                    largest = Some(left);
                } else {
                    total ^= self.grundy(parts, left)?;
                }
            }
            if largest.map_or(Ok(total == 0), |largest| self.equals(parts, largest, total))? {
                return Ok(true);
            }
        }
        for smaller in 0..nimber {
            if self.equals(parts, part, smaller)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
