//! Questions, answered from sets that have been proved for the rules.

use super::{LinearExpr, Runner, Scene, Set, Shape, Term, Try, Var, Work, blocked};
use crate::lang::rules::{Question, Target};

/// Which set of a game is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// The positions in which the player to move loses.
    Losses,
    /// The positions, each with its Grundy value as one more number.
    Grundy,
}

pub trait Asker {
    /// The set for one shape of the game with the scene's params. No position of that shape is a draw.
    fn set(&self, scene: &Scene, shape: &Shape, aim: Aim) -> Work<Set>;
}

impl Runner<'_> {
    pub(super) fn ask(&mut self, question: Question, asked: &[(Target, Term)]) -> Try<Term> {
        if question == Question::Grundy {
            let value = self.fresh();
            self.define(value, &mut |runner| runner.assume_member(asked, Some(value)))?;
            return Ok(Term::Int(LinearExpr::var(value)));
        }
        if !matches!(question, Question::Wins | Question::Loses | Question::Draws | Question::Winner) {
            return blocked(format!("`{}` is not covered", question.name()));
        }
        let loses = self.can(&mut |runner| runner.assume_member(asked, None).map(|()| true))?;
        Ok(match question {
            Question::Winner if self.rules.is_puzzle() => (-i64::from(loses)).into(),
            Question::Winner => {
                let second = self.can(&mut |runner| runner.start(asked).map(|()| runner.scene.spot.turn == 1))?;
                i64::from(second != loses).into()
            }
            _ => Term::Bool(question != Question::Draws && loses == (question == Question::Loses)),
        })
    }

    /// Keeps the values for which the position asked about is lost, or has the Grundy value `grundy`.
    fn assume_member(&mut self, asked: &[(Target, Term)], grundy: Option<Var>) -> Try<()> {
        let Some(asker) = self.asker else { return blocked("the rules cannot ask questions") };
        self.start(asked)?;
        let (shape, numbers) = self.shape(&self.scene.spot.clone())?;
        let mut vars = self.targets(&numbers, self.scene.vars)?;
        vars.extend(grundy);
        let aim = if grundy.is_some() { Aim::Grundy } else { Aim::Losses };
        self.restrict(|runner| runner.logic.rename(&asker.set(&runner.scene, &shape, aim)?, &vars))
    }
}
