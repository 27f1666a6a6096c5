//! Stands for every item of a list at once, and so for every move.

use super::{Digits, Forking, Stop, SymbolicPosition, Term, Try};
use crate::interp::Outcome;
use crate::logic::sets::{LinearExpr, Test};
use crate::logic::symbolic::{Evaluator, Lists};

/// An argument with at most so many values is taken one by one.
const FEW_VALUES: i64 = 10;
/// The solver, which lists moves one by one, could not be asked about a move with more.
const MAX_VALUES: i64 = 1 << 20;

/// A legal move.
pub struct ForkMove {
    /// An index into `Rules::moves`.
    pub rule: usize,
    /// Each argument, with a constant or a variable that grows with its place in its list.
    pub args: Vec<(Term, LinearExpr)>,
    /// Unreduced.
    pub to: SymbolicPosition,
}

impl Evaluator<'_, Digits<'_>> {
    /// As `ending`, but a draw is an obstacle.
    pub fn decisive_ending(&mut self) -> Try<Option<Outcome>> {
        match self.ending()? {
            Some((Outcome::Draw, span)) => Err(Stop::unsupported("the game can end in a draw").or_at(span)),
            ending => Ok(ending.map(|(outcome, _)| outcome)),
        }
    }

    /// Whether the player to move keeps to a strategy.
    pub fn is_restricted(&self) -> bool {
        self.facts.strategy.is_some_and(|index| self.rules.strategies[index].player == self.scene.turn)
    }

    /// Forks into every legal move; if `restricted`, into those that the strategy allows.
    pub fn any_move(&mut self, restricted: bool) -> Try<ForkMove> {
        let rule = self.any_below(self.game.transitions.len())?;
        let transition = &self.game.transitions[rule];
        if transition.player.is_some_and(|player| player != self.scene.turn) {
            return Err(Stop::Empty);
        }
        let made = self.in_frame(Vec::new(), transition.slots, |this| {
            let mut ranks = Vec::new();
            for binder in &transition.binders {
                let list = this.choices(binder)?;
                if matches!(&list, Term::Range(ends) if ends.1.minus(&ends.0)?.constant > MAX_VALUES) {
                    return Err(Stop::unsupported("a move has too many values to try"));
                }
                let (choice, rank) = this.theory.any_item(&list, FEW_VALUES, None)?;
                ranks.push(this.choose(binder, choice)?.then_some(rank).ok_or(Stop::Empty)?);
            }
            let to = this.make_move(transition)?.ok_or(Stop::Empty)?;
            if restricted && !this.is_allowed(rule, &to)? {
                return Err(Stop::Empty);
            }
            Ok(ForkMove { rule, args: this.arguments(transition).into_iter().zip(ranks).collect(), to })
        });
        made.map_err(|stop| stop.or_at(transition.span))
    }
}

impl Digits<'_> {
    /// Stands for every item of the list, and gives a number that grows with the item's place. A
    /// range with fixed ends and at most `few` items is taken one by one. `natural` is as for `any_from`.
    pub fn any_item(&mut self, list: &Term, few: i64, natural: Option<LinearExpr>) -> Try<(Term, LinearExpr)> {
        if let Term::Range(ends) = list
            && let (low, high) = &**ends
            && (!low.terms.is_empty() || high.minus(low)?.as_constant().is_none_or(|last| last >= few))
        {
            let natural = match (natural, self.modulus_of(high).or_else(|| self.modulus_of(low))) {
                (Some(natural), _) => natural,
                (None, None) => LinearExpr::var(self.fresh()),
                (None, Some(modulus)) => {
                    let vars = [self.fresh(), self.fresh()];
                    self.pair(vars, &modulus)?
                }
            };
            let number = self.any_from(low, &natural)?;
            self.assume_at_most(&number, high)?;
            return Ok((Term::Int(number), natural));
        }
        let items = self.items(list)?;
        let place = self.any_below(items.len())?;
        Ok((items[place].clone(), (place as i64).into()))
    }

    /// Stands for every number from `low` on. It grows with `natural`, which stands for every natural number.
    pub fn any_from(&mut self, low: &LinearExpr, natural: &LinearExpr) -> Try<LinearExpr> {
        if !self.passes(low, Test::NotNegative)? {
            return Ok(low.plus(natural)?);
        }
        self.assume_at_most(low, natural).map(|()| natural.clone())
    }
}
