//! Questions: answered from sets that have been proved for the rules, or else with every answer in turn.

use super::{Digits, Forking, Shape, Stop, Term, Try};
use crate::interp::numbers::Recurrence;
use crate::lang::facts::RuleFacts;
use crate::lang::rules::{Question, Target};
use crate::logic::sets::{LinearExpr, Set, Test, Work};
use crate::logic::symbolic::Evaluator;

/// Which set of a game is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetKind {
    /// The positions in which the player to move loses; under a strategy, those in which its adversary does.
    Losses,
    /// The positions, each with its Grundy value as one more number.
    Grundy,
}

/// The positions of one shape, and what is asked about them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subject {
    pub strategy: Option<usize>,
    pub shape: Shape,
    pub set_kind: SetKind,
}

/// A set that has been proved right about some positions, none of which is a draw.
#[derive(Clone)]
pub struct Known {
    pub set: Set,
    /// Those positions, unless they are all that the types allow.
    pub within: Option<Set>,
}

pub trait SetOracle {
    fn known(&self, subject: &Subject) -> Work<Known>;
}

/// An answer that a fork takes for granted.
#[derive(Clone)]
pub enum Supposed {
    /// The position's numbers, and then its Grundy value, or 1 for a loss and 0 for a win.
    Answer(Subject, Vec<LinearExpr>, LinearExpr),
    /// Whether a number is a term of the sequence.
    Term(Recurrence, LinearExpr, bool),
}

#[derive(Default)]
pub struct Suppositions {
    pub on_fork: Vec<Supposed>,
    /// The positions asked about on any fork.
    pub asked: Vec<(Subject, Set)>,
    /// An answer was supposed inside a quantifier, so the forks say nothing reliable about the claim.
    pub are_nested: bool,
}

impl Evaluator<'_, Digits<'_>> {
    /// Goes to the position that a question asks about, under the job's overrides.
    pub fn start(&mut self, facts: &RuleFacts, asked: &[(Target, Term)]) -> Try<()> {
        self.start_at(facts, self.theory.given, asked)
    }

    pub(super) fn answer(&mut self, question: Question, asked: &[(Target, Term)]) -> Try<Term> {
        let (strategy, set_kind) = match question {
            _ if self.theory.facts.is_empty() => return Err(Stop::fault("the rules ask a question")),
            Question::Wins | Question::Loses | Question::Draws | Question::Winner => (None, SetKind::Losses),
            Question::WinsWith(strategy) => (Some(strategy), SetKind::Losses),
            Question::Grundy => (None, SetKind::Grundy),
            _ => return Err(Stop::unsupported(format!("`{}` is not covered", question.name()))),
        };
        let facts = &self.theory.facts[strategy.map_or(0, |index| index + 1)];
        let locate = |this: &mut Self| {
            this.start(facts, asked)?;
            if this.theory.pairing.guesses_modulus {
                let params: Vec<LinearExpr> =
                    facts.params.iter().map(|index| this.environment.params[*index].form()).collect();
                this.theory
                    .guess_modulus(&params, &this.scene.state.iter().flat_map(Term::numbers).collect::<Vec<_>>())?;
            }
            let (shape, numbers) = this.shape(facts, &this.scene.clone())?;
            Try::Ok((Subject { strategy, shape, set_kind }, numbers))
        };
        let answer = match (self.theory.oracle, set_kind) {
            (None, _) => {
                let saved = self.save();
                let (subject, numbers) = locate(self)?;
                self.restore(&saved);
                self.theory.suppose_answer(subject, numbers)?
            }
            (Some(oracle), SetKind::Grundy) => self.define(&mut |this, value| {
                let (subject, numbers) = locate(this)?;
                this.theory.assume_member(oracle, &subject, [numbers, vec![LinearExpr::var(value)]].concat())
            })?,
            (Some(oracle), SetKind::Losses) => i64::from(self.can(&mut |this| {
                let (subject, numbers) = locate(this)?;
                this.theory.assume_member(oracle, &subject, numbers).map(|()| true)
            })?)
            .into(),
        };
        let loses = answer == 1.into();
        Ok(match question {
            Question::Grundy => Term::Int(answer),
            Question::Winner if self.rules.is_puzzle() => Term::int(-i64::from(loses)),
            Question::Winner => {
                let second = self.can(&mut |this| this.start(facts, asked).map(|()| this.scene.turn == 1))?;
                Term::int((second != loses).into())
            }
            _ => Term::Bool(question != Question::Draws && loses == (question != Question::Wins)),
        })
    }
}

impl Digits<'_> {
    /// Keeps the values for which the numbers are in the subject's set.
    fn assume_member(&mut self, oracle: &dyn SetOracle, subject: &Subject, numbers: Vec<LinearExpr>) -> Try<()> {
        self.restrict(|this| {
            let (logic, Known { set, within }) = (this.logic, oracle.known(subject)?);
            match within {
                Some(within) if !logic.is_subset(&this.path, &logic.preimage(&within, &numbers)?)? => {
                    Err(crate::logic::Obstacle::new("the claim asks about positions that it does not settle"))
                }
                _ => logic.preimage(&set, &numbers),
            }
        })
    }

    fn suppose_answer(&mut self, subject: Subject, numbers: Vec<LinearExpr>) -> Try<LinearExpr> {
        for earlier in &self.suppositions.on_fork {
            if let Supposed::Answer(about, at, answer) = earlier
                && (about, at) == (&subject, &numbers)
            {
                return Ok(answer.clone());
            }
        }
        self.finds(|this| {
            this.suppositions.asked.push((subject.clone(), this.logic.image(&this.path, &numbers)?));
            Ok(true)
        })?;
        let answer = match subject.set_kind {
            SetKind::Losses => (self.any_below(2)? as i64).into(),
            SetKind::Grundy => LinearExpr::var(self.fresh()),
        };
        self.suppose(Supposed::Answer(subject, numbers, answer.clone()));
        Ok(answer)
    }

    /// `None` where nothing is supposed.
    pub(super) fn suppose_term(&mut self, number: &LinearExpr, sequence: Recurrence) -> Try<Option<bool>> {
        if self.oracle.is_some() || self.facts.is_empty() {
            return Ok(None);
        }
        if !self.passes(number, Test::NotNegative)? {
            return Ok(Some(false));
        }
        let is_term = self.any_below(2)? == 1;
        self.suppose(Supposed::Term(sequence, number.clone(), is_term));
        Ok(Some(is_term))
    }

    fn suppose(&mut self, supposed: Supposed) {
        self.suppositions.are_nested |= self.depth > 1;
        self.suppositions.on_fork.push(supposed);
    }
}
