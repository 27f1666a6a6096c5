//! Questions, answered from sets that have been proved for the rules.

use super::{Digits, Forking, Shape, Stop, Term, Try};
use crate::lang::rules::{Question, Target};
use crate::logic::sets::{Set, Var, Work};
use crate::logic::symbolic::Evaluator;

/// Which set of a game is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetKind {
    /// The positions in which the player to move loses.
    Losses,
    /// The positions, each with its Grundy value as one more number.
    Grundy,
}

pub trait SetOracle {
    /// The set for one shape of the game with these params. No position of that shape is a draw.
    fn set(&self, params: &[Term], shape: &Shape, set_kind: SetKind) -> Work<Set>;
}

impl Evaluator<'_, Digits<'_>> {
    pub(super) fn answer(&mut self, question: Question, asked: &[(Target, Term)]) -> Try<Term> {
        if question == Question::Grundy {
            return self.define(&mut |this, value| this.assume_member(asked, Some(value))).map(Term::Int);
        }
        if !matches!(question, Question::Wins | Question::Loses | Question::Draws | Question::Winner) {
            return Err(Stop::unsupported(format!("`{}` is not covered", question.name())));
        }
        let loses = self.can(&mut |this| this.assume_member(asked, None).map(|()| true))?;
        Ok(match question {
            Question::Winner if self.rules.is_puzzle() => Term::int(-i64::from(loses)),
            Question::Winner => {
                let second = self.can(&mut |this| this.start(asked).map(|()| this.scene.turn == 1))?;
                Term::int((second != loses).into())
            }
            _ => Term::Bool(question != Question::Draws && loses == (question == Question::Loses)),
        })
    }

    /// Keeps the values for which the position asked about is lost, or has the Grundy value `grundy`.
    fn assume_member(&mut self, asked: &[(Target, Term)], grundy: Option<Var>) -> Try<()> {
        let oracle = self.theory.oracle.ok_or_else(|| Stop::fault("the rules ask a question"))?;
        self.start(asked)?;
        let (shape, numbers) = self.shape(&self.scene.clone())?;
        let mut vars = self.theory.targets(&numbers, self.theory.vars)?;
        vars.extend(grundy);
        let set_kind = if grundy.is_some() { SetKind::Grundy } else { SetKind::Losses };
        self.restrict(|this| this.theory.logic.rename(&oracle.set(&this.environment.params, &shape, set_kind)?, &vars))
    }
}
