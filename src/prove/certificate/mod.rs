//! A proof by cases that can be handed in: the losses as a formula, and the move to make everywhere else.
//!
//! The claim (`statement`) and the rules (`layout`, `game`, `moves`) are written out as formulas. A law is taken from a claim or
//! learned from small positions (`laws`), and the winning moves are searched for (`strategy`). All that is guesswork:
//! a certificate is given only once each of its `obligations` has been refuted by the solver.

mod cubes;
mod domain;
mod ending;
mod game;
mod laws;
mod layout;
mod moves;
mod obligations;
mod replies;
mod samples;
mod source;
mod stated;
mod statement;
mod strategy;
mod terms;
#[cfg(test)]
mod tests;

pub use game::Game;
pub use layout::{Layout, Role};
pub use moves::{Argument, Move};
pub use obligations::{Obligation, Obligations};
pub use replies::{Change, Reply};
pub use statement::Statement;
pub use strategy::Row;

use super::{Goal, Obstacle};
use crate::logic::cases::Meter;
use crate::logic::formulas::{Formula, Solver, Sum, Work};
use samples::Samples;
use strategy::Cover;

/// The work allowed for one certificate: a few seconds.
const STEPS: u64 = 1_500_000_000;

#[derive(Clone, Debug)]
pub struct Certificate {
    pub game: Game,
    pub statement: Statement,
    /// Every move lowers the first, or keeps it and lowers the second. One that is lowered is not negative.
    pub measures: Vec<Sum>,
    /// Where the ends read `stuck`: a legal move for each position that has one.
    pub legal: Vec<Row>,
    /// Where the game is over, and where the player to move has then won. Neither reads `stuck`.
    pub over: Formula,
    pub won: Formula,
    /// A player may have no move where the game is not over.
    pub can_be_stuck: bool,
    pub law: Law,
    pub obligations: Obligations,
    /// Where the move of each of `Law::wins` leads.
    pub answers: Vec<Reply>,
    /// For each question of the claim: for which values of the binders the law says that its position loses.
    pub starts: Vec<Formula>,
}

#[derive(Clone, Debug)]
pub struct Law {
    /// The player to move loses.
    pub lost: Formula,
    /// The same, in cases, where the game is not over.
    pub losses: Vec<Loss>,
    /// For the other positions in which it is not over; the first that fits applies.
    pub wins: Vec<Row>,
    /// Every position is in some case. Otherwise only those are that the claim needs.
    pub is_whole: bool,
}

#[derive(Clone, Debug)]
pub struct Loss {
    pub condition: Formula,
    /// The size of the heap of Nim, if one part of the condition gives it and no other reads it.
    pub value: Option<i64>,
    pub replies: Vec<Reply>,
}

/// For a claim that is proved. The obstacle says why its proof is not one by linear cases.
pub fn find(goal: &Goal<'_>) -> Work<Certificate> {
    let solver = &Solver { meter: Meter::new(goal.budget, STEPS.saturating_mul(goal.budget.effort.into())) };
    let (game, statement) = game::read(goal, solver)?;
    let samples = &Samples::new(&game, solver)?;
    let measures = ending::measures(samples)?;
    let legal = if game.reads_stuck() { Cover::legal(samples)? } else { Vec::new() };
    let can_move = Formula::any(legal.iter().map(|row| row.condition.clone()));
    let [over, won] = [&game.ended, &game.won].map(|end| {
        let [moving, stuck] = [0, 1].map(|stuck| end.given(game.stuck(), &[stuck.into()]));
        solver.simplified(&Formula::choice(&can_move, &moving, &stuck), &game.valid)
    });
    let (over, won) = (over?, won?);
    let won = solver.simplified(&won, &game.valid.and(&over))?;
    let can_be_stuck = !game.reads_stuck() || !solver.implies(&game.valid.and(&over.negated()), &can_move)?;
    let law = Law { lost: Formula::FALSE, losses: Vec::new(), wins: Vec::new(), is_whole: true };
    let (obligations, answers, starts) = Default::default();
    let mut certificate = Certificate {
        game: game.clone(),
        statement,
        measures,
        legal,
        over,
        won,
        can_be_stuck,
        law,
        obligations,
        answers,
        starts,
    };
    if !laws::search(goal, samples, &mut certificate)? {
        return Err(Obstacle::new("no law was found for it that is linear with remainders"));
    }
    let replies = certificate.law.losses.iter().map(|loss| replies::from(&certificate, &loss.condition, solver));
    let replies = replies.collect::<Work<Vec<_>>>()?;
    certificate.law.losses.iter_mut().zip(replies).for_each(|(loss, replies)| loss.replies = replies);
    let answers = certificate.law.wins.iter().map(|row| replies::of_row(&certificate, row, solver));
    certificate.answers = answers.collect::<Work<_>>()?;
    let Certificate { statement, law, .. } = &certificate;
    let starts =
        statement.positions.iter().map(|position| solver.simplified(&law.lost.given(0, position), &statement.domain));
    certificate.starts = starts.collect::<Work<_>>()?;
    Ok(certificate)
}

impl Certificate {
    /// A condition on the position in the rule language, which holds at the losses that a winner should move to.
    pub fn losses(&self) -> Option<String> {
        let (written, cases) = (|formula: &Formula| self.game.layout.in_rules(formula), self.law.losses.iter());
        let cases = Formula::any(cases.map(|loss| loss.condition.clone()));
        match self.law.lost.size() > cases.size() + self.over.size() {
            true => Some(format!(
                "if ({}) then ({})\n    else {}",
                written(&self.over)?,
                written(&self.won.negated())?,
                written(&cases)?
            )),
            false => written(&self.law.lost),
        }
    }

    /// The positions in which the player to move wins, as far as the law says.
    pub fn winning(&self) -> Formula {
        match self.law.is_whole {
            true => self.law.lost.negated(),
            false => {
                let rows = Formula::any(self.law.wins.iter().map(|row| row.condition.clone()));
                self.over.and(&self.won).or(&self.over.negated().and(&rows))
            }
        }
    }
}
