//! The games that one claim asks about: one for each value of the params that play reads.

use std::cell::RefCell;

use super::game::AutomaticGame;
use super::oracle::Solvers;
use super::table::is_giant;
use super::{LEARNING_STEPS, induction};
use crate::base::halt::{Halt, Run};
use crate::base::limits::Budget;
use crate::interp::{Interpreter, NoQuestions, Oracle, Outcome, Overrides, Position, Value};
use crate::lang::rules::{Question, Target};
use crate::logic::Obstacle;
use crate::logic::sets::{Logic, Set, Work};
use crate::logic::translate::{Known, SetOracle, Shape, Subject};
use crate::prove::Goal;
use crate::solve::{Answer, Property};

/// The interpreter's steps for confirming the answers about one game.
const CONFIRMING_STEPS: u64 = 1 << 23;

/// Where the proved sets come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// They are learned as they are needed, for whole shapes.
    LearnedWhole,
    /// The same, for the positions that the claim reaches.
    LearnedInReach,
    /// They are there beforehand.
    Stated,
}

/// What every attempt at one claim starts from.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub goal: &'a Goal<'a>,
    /// Started with the goal's overrides.
    pub interp: &'a Interpreter<'a>,
    /// The goal's budget, under which nothing is compiled.
    pub interpreting: &'a Budget,
}

pub struct ClaimGames<'a> {
    setting: Setting<'a>,
    pub logic: &'a Logic,
    /// The work for the learner, which would otherwise leave none for the claim.
    learning: Logic,
    pub source: Source,
    pub entries: RefCell<Vec<GameEntry<'a>>>,
}

pub struct GameEntry<'a> {
    strategy: Option<usize>,
    /// Those that play reads, unless they are free.
    pub params: Overrides,
    pub game: AutomaticGame,
    /// They give the learner its examples, on which no proof rests.
    pub solvers: Solvers<'a>,
    /// They solve with the interpreter alone.
    pub witnesses: Solvers<'a>,
}

impl<'a> GameEntry<'a> {
    /// It has the game's facts.
    pub fn interp(&self) -> &Interpreter<'a> {
        &self.solvers.interp
    }

    /// The interpreter's answer about a reduced position; `None` if that would take long.
    pub fn solved(&mut self, params: &[Value], position: &Position, property: Property) -> Run<Option<Answer>> {
        let witness = self.witnesses.of(params, position)?;
        let small = !is_giant(position) && witness.interp.fuel != Some(0);
        match small.then(|| witness.attempt(position, property, u64::MAX)) {
            None | Some(Err(Halt::Paused)) => Ok(None),
            Some(answer) => answer.map(|answer| (witness.interp.fuel != Some(0)).then_some(answer)),
        }
    }
}

impl<'a> ClaimGames<'a> {
    pub fn new(setting: Setting<'a>, logic: &'a Logic, source: Source) -> ClaimGames<'a> {
        let learning = Logic::new(logic.base, &logic.budget, LEARNING_STEPS);
        ClaimGames { setting, logic, learning, source, entries: RefCell::default() }
    }

    /// Translates what play reaches from these positions.
    pub fn reach(&self, logic: &Logic, asked: &[(Subject, Set)]) -> Work<()> {
        let places: Vec<usize> = asked.iter().map(|(subject, _)| self.place_of(subject)).collect();
        for (place, entry) in self.entries.borrow_mut().iter_mut().enumerate() {
            let own = asked.iter().zip(&places).filter(|(_, other)| **other == place);
            let starts: Vec<(&Shape, &Set)> = own.map(|((subject, set), _)| (&subject.shape, set)).collect();
            entry.game = AutomaticGame::reached(entry.interp(), logic, &starts)?;
        }
        Ok(())
    }

    /// Whether the games hold every position of their shapes that the types allow.
    pub fn is_whole(&self) -> Work<bool> {
        let entries = self.entries.borrow();
        let mut classes = entries.iter().flat_map(|entry| entry.game.classes.iter().map(move |class| (entry, class)));
        classes.try_fold(true, |all, (entry, class)| {
            Ok(all && class.is_covered_by(entry.interp(), self.logic, &class.all)?)
        })
    }

    /// The place of the subject's game among the entries, which gain it if it is new.
    fn place_of(&self, Subject { strategy, shape, .. }: &Subject) -> usize {
        let (Setting { goal, interp, interpreting }, mut entries) = (self.setting, self.entries.borrow_mut());
        let facts = &goal.facts[strategy.map_or(0, |index| index + 1)];
        let param = |index: &usize| Some((Target::Param(*index), shape.params[*index].at(&[]).ok()?));
        let params: Overrides = facts.params.iter().filter_map(param).collect();
        entries.iter().position(|entry| (entry.strategy, &entry.params) == (*strategy, &params)).unwrap_or_else(|| {
            let [mut usual, mut alone] = [interp.clone(), interp.clone()];
            (usual.facts, alone.facts, alone.budget, alone.fuel) = (facts, facts, interpreting, Some(CONFIRMING_STEPS));
            let [solvers, witnesses] = [usual, alone].map(|interp| Solvers::new(interp, goal.engine));
            entries.push(GameEntry { strategy: *strategy, params, game: AutomaticGame::default(), solvers, witnesses });
            entries.len() - 1
        })
    }

    /// The places of the subject's game and class, which have been translated.
    pub fn locate(&self, subject: &Subject) -> Work<(usize, usize)> {
        let place = self.place_of(subject);
        let class = self.entries.borrow()[place].game.class_of(&subject.shape);
        Ok((place, class.ok_or_else(unsettled)?))
    }
}

pub fn unsettled() -> Obstacle {
    Obstacle::new("the claim does not say enough of the positions that play reaches")
}

impl SetOracle for ClaimGames<'_> {
    fn known(&self, subject: &Subject) -> Work<Known> {
        let (place, mut entries) = (self.place_of(subject), self.entries.borrow_mut());
        let entry = &mut entries[place];
        let class = match self.source {
            Source::LearnedWhole => entry.game.include(&entry.solvers.interp, self.logic, &subject.shape)?,
            _ => entry.game.class_of(&subject.shape).ok_or_else(unsettled)?,
        };
        if self.source != Source::Stated {
            let is_whole = self.source == Source::LearnedWhole;
            induction::prove(&mut entry.game, &mut entry.solvers, &self.learning, class, subject.set_kind, is_whole)?;
        }
        entry.game.classes[class].proved[subject.set_kind as usize].clone().ok_or_else(unsettled)
    }
}

/// Answers the interpreter's questions about a counterexample: by the solver where the position is
/// small enough, and else from the proved sets.
impl Oracle for &ClaimGames<'_> {
    fn answer(&mut self, question: Question, overrides: &[(Target, Value)]) -> Run<Value> {
        let strategy = if let Question::WinsWith(index) = question { Some(index) } else { None };
        let Goal { rules, facts, given, budget, .. } = *self.setting.goal;
        let mut interp = Interpreter::new(rules, &facts[strategy.map_or(0, |index| index + 1)], budget, NoQuestions);
        interp.start(given, overrides)?;
        let (mut position, turn) = (interp.position.clone(), interp.position.turn);
        position.reduce(interp.facts);
        let params = || interp.facts.params.iter().map(|index| &interp.params()[*index]);
        let is_game = |entry: &GameEntry<'_>| {
            entry.strategy == strategy && entry.params.iter().map(|(_, value)| value).eq(params())
        };
        let place = self.entries.borrow().iter().position(is_game).ok_or(Halt::Paused)?;
        let property = if question == Question::Grundy { Property::Grundy } else { Property::Outcome };
        let entry = &mut self.entries.borrow_mut()[place];
        let solved = entry.solved(interp.params(), &position, property)?;
        let answer = solved.or_else(|| entry.game.answer(self.logic.base, &position, property)).ok_or(Halt::Paused)?;
        let is = |outcome| answer == Answer::Outcome(outcome);
        Ok(match (question, &answer) {
            (_, Answer::Number(value)) => Value::Int(*value),
            (Question::Wins, _) => Value::Bool(is(Outcome::Win)),
            (Question::Loses | Question::WinsWith(_), _) => Value::Bool(is(Outcome::Lose)),
            (Question::Draws, _) => Value::Bool(is(Outcome::Draw)),
            _ if is(Outcome::Win) => Value::Int(turn.into()),
            _ if is(Outcome::Draw) || interp.rules.is_puzzle() => Value::Int(-1),
            _ => Value::Int((1 - turn).into()),
        })
    }
}
