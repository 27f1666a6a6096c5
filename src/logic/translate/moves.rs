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

    /// Forks into every legal move.
    pub fn any_move(&mut self) -> Try<ForkMove> {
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
                let (choice, rank) = this.theory.any_item(&list, FEW_VALUES)?;
                ranks.push(this.choose(binder, choice)?.then_some(rank).ok_or(Stop::Empty)?);
            }
            let to = this.make_move(transition)?.ok_or(Stop::Empty)?;
            Ok(ForkMove { rule, args: this.arguments(transition).into_iter().zip(ranks).collect(), to })
        });
        made.map_err(|stop| stop.or_at(transition.span))
    }
}

impl Digits<'_> {
    /// Stands for every item of the list, and gives a number that grows with the item's place. A
    /// range with fixed ends and at most `few` items is taken one by one.
    pub fn any_item(&mut self, list: &Term, few: i64) -> Try<(Term, LinearExpr)> {
        if let Term::Range(ends) = list
            && let (low, high) = &**ends
            && (!low.terms.is_empty() || high.minus(low)?.as_constant().is_none_or(|last| last >= few))
        {
            let (number, rank) = self.any_from(low)?;
            self.assume_at_most(&number, high)?;
            return Ok((Term::Int(number), rank));
        }
        let items = self.items(list)?;
        let place = self.any_below(items.len())?;
        Ok((items[place].clone(), (place as i64).into()))
    }

    /// Stands for every number from `low` on, and gives the variable that it grows with.
    pub fn any_from(&mut self, low: &LinearExpr) -> Try<(LinearExpr, LinearExpr)> {
        let var = LinearExpr::var(self.fresh());
        if !self.passes(low, Test::NotNegative)? {
            return Ok((low.plus(&var)?, var));
        }
        self.assume_at_most(low, &var)?;
        Ok((var.clone(), var))
    }
}
