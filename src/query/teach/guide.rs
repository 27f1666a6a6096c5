//! Walks through a game, and says of any position who wins and with which move.

use crate::base::fuel::Fuel;
use crate::base::halt::{Halt, Run};
use crate::interp::{Outcome, Position, Standing, Step};
use crate::query::solution::{STORY_FUEL, optional};
use crate::query::{Goal, HowMany, Job, Played, Session, Spot};
use crate::solve::{Answer, Property};

/// A reduced position, and the player to move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stage {
    pub position: Position,
    pub turn: u8,
}

/// What best play gives the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Evaluation {
    pub outcome: Outcome,
    /// In a game for points: from here on.
    pub margin: Option<i64>,
}

#[derive(Clone, Debug)]
pub struct Advice {
    pub verdict: Evaluation,
    /// Where known, `best` is the fastest win or the slowest loss.
    pub plies: Option<i64>,
    /// In a loss, any move. `None` at an end.
    pub best: Option<Played>,
}

/// How hard to look for the fastest win. Where play can cycle, no other is sure to end the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fastest {
    Never,
    IfCheap,
    Always,
}

/// A run of the legal moves, in move order.
#[derive(Clone, Debug, Default)]
pub struct MovePage {
    pub moves: Vec<Played>,
    /// There are, or may be, later ones.
    pub has_more: bool,
    /// A move was left out because it overflows.
    pub overflows: bool,
}

pub struct Guide<'r> {
    pub job: &'r Job<'r>,
    session: Session<'r>,
    /// Each question halts with `Halt::Paused` after this much work.
    patience: Option<Fuel>,
}

impl<'r> Guide<'r> {
    pub fn new(job: &'r Job<'r>, patience: Option<Fuel>) -> Guide<'r> {
        Guide { job, session: Session::new(job), patience }
    }

    pub fn start(&mut self) -> Run<Stage> {
        let spot = self.session.at(None, &[])?;
        Ok(Stage { position: spot.position.clone(), turn: spot.turn })
    }

    pub fn spot<'s>(&'s mut self, stage: &'s Stage) -> Run<Spot<'s, 'r>> {
        self.session.make_room();
        Ok(Spot { position: &stage.position, turn: stage.turn, ..self.session.at(None, &[])? })
    }

    fn ask<T>(&mut self, stage: &Stage, work: impl FnOnce(&mut Spot<'_, 'r>) -> Run<T>) -> Run<T> {
        let (job, patience) = (self.job, self.patience);
        let mut spot = self.spot(stage)?;
        match patience {
            Some(allowance) => job.within(allowance, || work(&mut spot)),
            None => work(&mut spot),
        }
    }

    /// The outcome for the player to move, if the game is over.
    pub fn end(&mut self, stage: &Stage) -> Run<Option<Outcome>> {
        Ok(match self.spot(stage)?.lister.expand(&stage.position, &mut |_, _| Ok(false))? {
            Standing::Over(outcome) => Some(outcome),
            Standing::Open => None,
        })
    }

    /// Up to `most` moves after the first `skip`. A move's `place` counts from 1.
    pub fn moves(&mut self, stage: &Stage, skip: u64, most: usize) -> Run<MovePage> {
        let (mut page, mut place) = (MovePage::default(), 0);
        let listed = self.ask(stage, |spot| {
            spot.lister.expand(&stage.position, &mut |chosen, Step { to, again, score }| {
                page.overflows |= to.is_none();
                let Some(to) = to else { return Ok(true) };
                place += 1;
                page.has_more = place > skip && page.moves.len() >= most;
                if place > skip && !page.has_more {
                    page.moves.push(Played { place, chosen: chosen.clone(), to, again, score });
                }
                Ok(!page.has_more)
            })
        });
        match listed {
            Err(Halt::Paused) => Ok(MovePage { has_more: true, ..page }),
            other => other.map(|_| page),
        }
    }

    pub fn verdict(&mut self, stage: &Stage) -> Run<Evaluation> {
        self.attempt(stage, u64::MAX)
    }

    /// Gives up with `Halt::Paused` after about `effort` new positions.
    pub fn attempt(&mut self, stage: &Stage, effort: u64) -> Run<Evaluation> {
        let need = if self.job.rules.for_points { Property::Margin } else { Property::Outcome };
        Ok(match self.ask(stage, |spot| spot.asker.attempt(&stage.position, need, effort))? {
            Answer::Number(margin) => Evaluation { outcome: Outcome::of_margin(margin), margin: Some(margin) },
            Answer::Outcome(outcome) => Evaluation { outcome, margin: None },
            _ => unreachable!("a margin is a number, and an outcome an outcome"),
        })
    }

    pub fn advise(&mut self, stage: &Stage, fastest: Fastest) -> Run<Advice> {
        let (job, verdict) = (self.job, self.verdict(stage)?);
        if self.end(stage)?.is_some() {
            return Ok(Advice { verdict, plies: None, best: None });
        }
        let plies = match fastest {
            _ if verdict.margin.is_some() || verdict.outcome == Outcome::Draw => None,
            Fastest::Never => None,
            Fastest::IfCheap => {
                let mut spot = self.spot(stage)?;
                optional(job.within(STORY_FUEL, || spot.cheap_plies()))?
            }
            Fastest::Always => optional(self.ask(stage, |spot| spot.number(Property::Plies)))?,
        };
        if let Some(length) = plies
            && let Some(best) = optional(self.keeping(stage, Goal::Plies(verdict.outcome, length)))?
        {
            return Ok(Advice { verdict, plies, best: Some(best) });
        }
        let goal = verdict.margin.map_or(Goal::Outcome(verdict.outcome), Goal::Margin);
        Ok(Advice { verdict, plies: None, best: Some(self.keeping(stage, goal)?) })
    }

    fn keeping(&mut self, stage: &Stage, goal: Goal) -> Run<Played> {
        let mut sifted = self.ask(stage, |spot| spot.sift(&stage.position, goal, HowMany::First))?;
        sifted.moves.pop().ok_or(sifted.limit.map_or(Halt::Paused, Halt::Limit))
    }
}

impl Stage {
    pub fn after(&self, played: &Played) -> Stage {
        Stage { position: played.to.clone(), turn: if played.again { self.turn } else { 1 - self.turn } }
    }
}

impl Evaluation {
    /// What the move `played`, which leads to this verdict, gives its maker; and the margin with its points.
    pub fn before(self, played: &Played) -> (Outcome, Option<i128>) {
        let Some(rest) = self.margin.map(i128::from) else { return (self.outcome.for_mover(played.again), None) };
        let margin = i128::from(played.score) + if played.again { rest } else { -rest };
        (Outcome::of_margin(margin.signum() as i64), Some(margin))
    }
}
