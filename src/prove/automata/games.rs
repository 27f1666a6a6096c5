//! The games that one claim asks about: one for each value of the params that play reads.

use std::cell::RefCell;

use super::game::AutomaticGame;
use super::induction;
use super::table::is_giant;
use crate::base::halt::{Halt, Run};
use crate::base::limits::Budget;
use crate::interp::{Interpreter, Oracle, Outcome, Overrides, Value};
use crate::lang::rules::{Question, Target};
use crate::logic::sets::{Logic, Set, Work};
use crate::logic::translate::{SetKind, SetOracle, Shape, Term};
use crate::solve::{Answer, Engine, Property, Solver};

/// The interpreter's steps for confirming the answers about one game.
const CONFIRMING_STEPS: u64 = 1 << 23;

pub struct ClaimGames<'a> {
    /// Started with `given`.
    pub interp: Interpreter<'a>,
    pub given: &'a [(Target, Value)],
    /// The interpreter's budget, under which nothing is compiled.
    pub interpreting: &'a Budget,
    pub logic: &'a Logic,
    pub engine: Engine,
    pub entries: RefCell<Vec<GameEntry<'a>>>,
}

pub struct GameEntry<'a> {
    pub params: Overrides,
    pub game: AutomaticGame,
    /// Gives the learner its examples, on which no proof rests.
    solver: Solver<'a>,
    /// Confirms counterexamples, with the interpreter.
    witness: Solver<'a>,
}

impl SetOracle for ClaimGames<'_> {
    fn set(&self, params: &[Term], shape: &Shape, set_kind: SetKind) -> Work<Set> {
        let param = |index: &usize| Ok((Target::Param(*index), params[*index].at(&[])?));
        let params = self.interp.facts.params.iter().map(param).collect::<Work<Overrides>>()?;
        let mut entries = self.entries.borrow_mut();
        let place = entries.iter().position(|entry| entry.params == params).unwrap_or(entries.len());
        if place == entries.len() {
            let mut interp = self.interp.clone();
            interp.start(self.given, &params)?;
            let solver = Solver::new(interp.clone(), self.engine, Vec::new());
            (interp.budget, interp.fuel) = (self.interpreting, Some(CONFIRMING_STEPS));
            entries.push(GameEntry {
                params,
                game: AutomaticGame::default(),
                solver,
                witness: Solver::new(interp, self.engine, Vec::new()),
            });
        }
        let GameEntry { game, solver, .. } = &mut entries[place];
        let class = game.include(&solver.interp, self.logic, shape)?;
        induction::prove(game, solver, self.logic, class, set_kind)
    }
}

/// Answers the interpreter's questions about a counterexample: by the solver where the position is
/// small enough, and else from the proved sets.
impl Oracle for &ClaimGames<'_> {
    fn answer(&mut self, question: Question, overrides: &[(Target, Value)]) -> Run<Value> {
        let mut interp = self.interp.clone();
        interp.start(self.given, overrides)?;
        let (mut position, turn) = (interp.position.clone(), interp.position.turn);
        position.reduce(interp.facts);
        let has_params = |entry: &&mut GameEntry<'_>| {
            entry.params.iter().map(|(_, value)| value).eq(interp.facts.params.iter().map(|i| &interp.params()[*i]))
        };
        let mut entries = self.entries.borrow_mut();
        let entry = entries.iter_mut().find(has_params).ok_or(Halt::Paused)?;
        let property = if question == Question::Grundy { Property::Grundy } else { Property::Outcome };
        let small = !is_giant(&position) && entry.witness.interp.fuel != Some(0);
        let answer = match small.then(|| entry.witness.attempt(&position, property, u64::MAX)) {
            None | Some(Err(Halt::Paused)) => {
                entry.game.answer(self.logic.base, &position, property).ok_or(Halt::Paused)?
            }
            Some(answer) => answer?,
        };
        let is = |outcome| answer == Answer::Outcome(outcome);
        Ok(match (question, &answer) {
            (_, Answer::Number(value)) => Value::Int(*value),
            (Question::Wins, _) => Value::Bool(is(Outcome::Win)),
            (Question::Loses, _) => Value::Bool(is(Outcome::Lose)),
            (Question::Draws, _) => Value::Bool(is(Outcome::Draw)),
            _ if is(Outcome::Win) => Value::Int(turn.into()),
            _ if is(Outcome::Draw) || interp.rules.is_puzzle() => Value::Int(-1),
            _ => Value::Int((1 - turn).into()),
        })
    }
}
