//! Lists the moves that are legal in a whole case, in the interpreter's order.

use super::{AffineForm, Cases, Stop, SymbolicPosition, Term, Try};
use crate::ir::{Source, Transition};
use crate::logic::symbolic::{Evaluator, Lists, Split};

/// A range with fewer values is listed without a look for an illegal tail.
const SHORT_RANGE: i64 = 1024;
/// How many thresholds are passed in the look for an illegal tail.
const TAIL_ATTEMPTS: usize = 8;

/// A move that is legal in the whole case.
pub struct CaseMove {
    /// An index into `Rules::moves`.
    pub rule: usize,
    pub args: Vec<Term>,
    /// Unreduced.
    pub to: SymbolicPosition,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    All,
    /// All that the strategy allows.
    Allowed,
    First,
    /// The one whose arguments the case picks.
    Picked,
}

struct Listing<'a> {
    wanted: Wanted,
    rule: usize,
    transition: &'a Transition,
    moves: &'a mut Vec<CaseMove>,
}

impl Evaluator<'_, Cases<'_>> {
    /// The legal moves; none where the game is over, and then its result is the same in the whole case.
    pub fn expand(&mut self) -> Try<Vec<CaseMove>> {
        if self.ending()?.is_some() {
            return Ok(Vec::new());
        }
        let restricted =
            self.facts.strategy.is_some_and(|index| self.rules.strategies[index].player == self.scene.turn);
        self.moves(if restricted { Wanted::Allowed } else { Wanted::All }, 0..self.game.transitions.len())
    }

    /// The move of this kind whose arguments the case picks, if it is legal.
    pub fn pick_move(&mut self, rule: usize) -> Try<Option<CaseMove>> {
        Ok(self.moves(Wanted::Picked, rule..rule + 1)?.pop())
    }

    pub(super) fn has_no_move(&mut self) -> Try<bool> {
        Ok(self.moves(Wanted::First, 0..self.game.transitions.len())?.is_empty())
    }

    fn moves(&mut self, wanted: Wanted, kinds: std::ops::Range<usize>) -> Try<Vec<CaseMove>> {
        let mut moves = Vec::new();
        for rule in kinds {
            let transition = &self.game.transitions[rule];
            let mut listing = Listing { wanted, rule, transition, moves: &mut moves };
            if transition.player.is_none_or(|player| player == self.scene.turn) && !listing.is_done() {
                self.in_frame(Vec::new(), transition.slots, |this| this.bind_from(0, &mut listing))?;
            }
        }
        Ok(moves)
    }

    /// Goes through the choices of the binder `index` and those after it, and makes each move.
    fn bind_from(&mut self, index: usize, listing: &mut Listing<'_>) -> Try<()> {
        let Some(binder) = listing.transition.binders.get(index) else { return self.finish(listing) };
        let list = self.choices(binder)?;
        if listing.wanted == Wanted::Picked {
            return self.go_on_with(self.theory.case.pick_from(&list)?, index, listing);
        }
        let list = self.without_illegal_tail(list, index, listing)?;
        let span = if let Source::Values(list) = &binder.source { list.span } else { listing.transition.span };
        let items = self.theory.items(&list).map_err(|stop| stop.or_at(span))?;
        let ascends = |a: &Term, b: &Term| a.form().slopes == b.form().slopes && a.form().base < b.form().base;
        let may_repeat = !items.is_sorted_by(ascends);
        for (place, item) in items.iter().enumerate() {
            if listing.is_done() {
                break;
            }
            if !may_repeat || !self.is_among(item, &items[..place])? {
                self.go_on_with(item.clone(), index, listing)?;
            }
        }
        Ok(())
    }

    fn is_among(&mut self, item: &Term, others: &[Term]) -> Try<bool> {
        others.iter().try_fold(false, |found, other| Ok(found || self.theory.same(other, item)?))
    }

    fn go_on_with(&mut self, choice: Term, index: usize, listing: &mut Listing<'_>) -> Try<()> {
        match self.choose(&listing.transition.binders[index], choice)? {
            true => crate::base::deep(|| self.bind_from(index + 1, listing)),
            false => Ok(()),
        }
    }

    /// Cuts a long range short where the move is illegal for every later value, as in
    /// `take(k in 1..pile) { require k <= 3 … }`. Any other list is returned as it is.
    fn without_illegal_tail(&mut self, list: Term, index: usize, listing: &Listing<'_>) -> Try<Term> {
        let Term::Range(ends) = &list else { return Ok(list) };
        let (case, (low, high)) = (self.theory.case, **ends);
        if case.greatest(high.minus(low)?).is_some_and(|width| width < SHORT_RANGE) {
            return Ok(list);
        }
        let (symbol, mut tail) = (case.free_symbol()?, low);
        for _ in 0..TAIL_ATTEMPTS {
            let mut probe = Listing { wanted: Wanted::First, moves: &mut Vec::new(), ..*listing };
            case.set_last(symbol, None);
            let tried = self.go_on_with(Term::Int(tail.plus(AffineForm::symbol(symbol))?), index, &mut probe);
            case.set_last(symbol, Some(0));
            match tried {
                Ok(()) if probe.moves.is_empty() => {
                    return Ok(Term::range(low, if case.at_most(tail, high)? { tail.minus(1)? } else { high }));
                }
                Err(Stop::Split(Split::At(split, threshold))) if split == symbol => tail = tail.plus(threshold)?,
                Err(Stop::Split(split @ (Split::At(other, _) | Split::Remainders(other, _))))
                    if other != symbol && case.last(other) != Some(0) =>
                {
                    return Err(Stop::Split(split));
                }
                _ => break,
            }
        }
        Ok(list)
    }

    fn finish(&mut self, listing: &mut Listing<'_>) -> Try<()> {
        let Some(to) = self.make_move(listing.transition)? else { return Ok(()) };
        if listing.wanted != Wanted::Allowed || self.is_allowed(listing.rule, &to)? {
            self.theory.case.meter.spend(16)?;
            listing.moves.push(CaseMove { rule: listing.rule, args: self.arguments(listing.transition), to });
            if listing.moves.len().is_power_of_two() {
                self.theory.room_for(listing.moves.len() as u64)?;
            }
        }
        Ok(())
    }
}

impl Listing<'_> {
    fn is_done(&self) -> bool {
        self.wanted == Wanted::First && !self.moves.is_empty()
    }
}
