//! Proofs for games without a period, by finite automata that read the digits of a position.
//!
//! The rules are translated into automata (`game`, `reach`), and shown to end (`termination`). The losses are then
//! taken from the claim (`stated`) or guessed from solved positions (`learn`, `oracle`), and proved for all
//! (`induction`). A claim is a formula over them (`binders`, `claims`). Two arguments do without an automaton for the
//! losses: `matching` and `caps`.

mod binders;
mod caps;
mod claims;
mod drawing;
mod game;
mod games;
mod induction;
mod learn;
mod matching;
mod oracle;
mod proved;
mod reach;
mod reason;
mod stated;
mod table;
mod termination;
#[cfg(test)]
mod tests;

pub use drawing::Drawing;
pub use proved::capped_recurrence;

use binders::{ClaimRunner, Reading};
use games::{ClaimGames, Source};
use proved::ProvedAutomata;

use crate::base::audit::Trust;
use crate::base::limits::Budget;
use crate::interp::{Interpreter, Position};
use crate::lang::rules::{Builtin, Claim, Expr, ExprKind, Rules};
use crate::logic::sets::{Base, Logic, Work};
use crate::logic::translate::Supposed;
use crate::prove::goal::{Decision, unconfirmed};
use crate::prove::{Attempt, Goal, Obstacle, ObstacleKind, Prover};
use crate::solve::{Property, Table};

/// The work allowed for an argument that has to search: about half a second.
const LEARNING_STEPS: u64 = 60_000_000;
/// The work allowed for checking a law that is stated in full. A wrong one seldom takes long.
const STATED_STEPS: u64 = 800_000_000;

pub struct ByAutomata;

impl Prover for ByAutomata {
    fn seeks(&self) -> &'static str {
        "an automaton"
    }

    fn attempt(&self, goal: &Goal<'_>) -> Work<Attempt> {
        let (interp, interpreting) = (&goal.start()?, &goal.budget.trusting(Trust::InterpreterOnly));
        let (routes, mut bases) = (Routes { goal, interp, interpreting }, bases(goal.rules, goal.claim));
        let (mut runner, mut read) = (ClaimRunner::new(goal, interp, true), Err(Obstacle::fault()));
        for (place, base) in bases.clone().into_iter().enumerate() {
            let logic = Logic::new(base, goal.budget, STATED_STEPS);
            match runner.read(&logic, None) {
                Ok(reading) => {
                    bases.drain(..place);
                    read = Ok((logic, reading));
                    break;
                }
                Err(obstacle) if obstacle.kind == ObstacleKind::Unsupported => {
                    read = if place == 0 { Err(obstacle) } else { read }
                }
                Err(obstacle) => {
                    read = Err(obstacle);
                    break;
                }
            }
        }
        let stated = match &read {
            Ok((logic, reading)) => routes.stated(&mut runner, logic, reading),
            Err(obstacle) => Err(obstacle.clone()),
        };
        let Err(unstated) = stated else { return stated };
        // No learner takes a free param or a recurrence, so its obstacle would say less.
        let is_beyond_learning = read.as_ref().map_or(!binders::steady_binders(goal).is_empty(), |(_, reading)| {
            names_a_recurrence(reading) || reading.asked.iter().any(|(subject, _)| subject.shape.has_free_params())
        });
        let learned = |source: Source| {
            let mut attempts = bases.iter().map(|base| routes.learned(*base, source));
            let first = attempts.next().unwrap_or_else(|| Err(Obstacle::fault()));
            first.or_else(|obstacle| attempts.find(Result::is_ok).unwrap_or(Err(obstacle)))
        };
        learned(Source::LearnedWhole).or_else(|unlearned| {
            let matched = read.and_then(|(logic, reading)| routes.matched(logic.base, &reading));
            matched
                .or_else(|_| learned(Source::LearnedInReach))
                .map_err(|_| if is_beyond_learning { unstated } else { unlearned })
        })
    }

    fn table(&self) -> Option<Box<dyn Table>> {
        Some(Box::new(ProvedAutomata::default()))
    }
}

/// The ways to decide one claim.
struct Routes<'a> {
    goal: &'a Goal<'a>,
    /// Started with the goal's overrides.
    interp: &'a Interpreter<'a>,
    /// The goal's budget, under which nothing is compiled.
    interpreting: &'a Budget,
}

impl Routes<'_> {
    /// By the law that the claim states. It refutes nothing.
    fn stated(&self, runner: &mut ClaimRunner<'_>, logic: &Logic, reading: &Reading) -> Work<Attempt> {
        let games = ClaimGames::new(self.goal, self.interpreting, logic, Source::Stated);
        let sparing = Logic::new(logic.base, self.goal.budget, LEARNING_STEPS);
        if names_a_recurrence(reading) {
            return games.reach(logic, &reading.asked).and_then(|()| caps::prove(&games, reading)).map(Attempt::Proved);
        }
        if !reading.asked.is_empty() && !stated::states_a_law(reading) {
            return Err(games::unsettled());
        }
        games.reach(&Logic::new(logic.base, self.goal.budget, 4 * LEARNING_STEPS), &reading.asked)?;
        stated::establish(&games, reading, &sparing)?;
        let forks = runner.read(logic, Some(&games))?.forks;
        if forks.iter().any(|(_, fork)| !fork.holds) {
            return Err(Obstacle::new("the claim is false for some values, but the first was not found"));
        }
        Decision::of(None, forks.len() as u64)?;
        Ok(Attempt::Proved(reason::proof(&games, forks.len() as u64)))
    }

    fn learned(&self, base: Base, source: Source) -> Work<Attempt> {
        let (logic, mut runner) =
            (&Logic::new(base, self.goal.budget, LEARNING_STEPS), ClaimRunner::new(self.goal, self.interp, false));
        let games = ClaimGames::new(self.goal, self.interpreting, logic, source);
        if source == Source::LearnedInReach {
            games.reach(logic, &runner.read(logic, None)?.asked)?;
            if games.is_whole()? {
                return Err(Obstacle::new("play reaches every position"));
            }
        }
        match claims::decide(&mut runner, &games)? {
            Decision::Holds { cases } => Ok(Attempt::Proved(reason::proof(&games, cases))),
            Decision::Fails(values) => {
                self.goal.confirm(values, &games).map_err(|cause| Obstacle { kind: cause.kind, ..unconfirmed() })
            }
        }
    }

    fn matched(&self, base: Base, reading: &Reading) -> Work<Attempt> {
        let logic = &Logic::new(base, self.goal.budget, LEARNING_STEPS);
        let games = ClaimGames::new(self.goal, self.interpreting, logic, Source::Stated);
        matching::equates_answers(logic, reading)?.then_some(()).ok_or_else(games::unsettled)?;
        games.reach(logic, &reading.asked).and_then(|()| matching::prove(&games, reading)).map(Attempt::Proved)
    }
}

fn names_a_recurrence(reading: &Reading) -> bool {
    reading.forks.iter().flat_map(|(_, fork)| &fork.supposed).any(|supposed| matches!(supposed, Supposed::Term(..)))
}

/// A proved automaton for the losses or the Grundy values of all positions that have the shape of this reduced one.
pub fn find(interp: &Interpreter<'_>, position: &Position, property: Property) -> Option<Drawing> {
    let mut proved = ProvedAutomata::default();
    proved.prove(interp, position, property).then(|| proved.drawing(interp, position, property))?
}

/// The bases to try, first the one that the claim's functions suggest.
fn bases(rules: &Rules, claim: &Claim) -> Vec<Base> {
    let mut left: Vec<&Expr> = claim.clauses.iter().map(|clause| clause.expr()).chain([&claim.body.expr]).collect();
    let (mut seen, mut bases) = (vec![false; rules.defs.len()], vec![Base::Binary, Base::Fibonacci]);
    while let Some(expr) = left.pop() {
        expr.walk(&mut |inner| match inner.kind {
            ExprKind::Builtin(Builtin::IsFibonacci | Builtin::FloorPhi, _) => {
                bases = vec![Base::Fibonacci, Base::Binary]
            }
            ExprKind::Builtin(Builtin::Isqrt, _) if !bases.contains(&Base::Pell) => bases.push(Base::Pell),
            ExprKind::Call(def, _) if !std::mem::replace(&mut seen[def], true) => left.push(&rules.defs[def].body.expr),
            _ => {}
        });
    }
    bases
}
