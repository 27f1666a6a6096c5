//! Answers for positions of any size, from proved sets.

use super::caps::Caps;
use super::game::AutomaticGame;
use super::oracle::Solvers;
use super::{Drawing, LEARNING_STEPS, drawing, induction};
use crate::base::halt::Run;
use crate::base::limits::Limit;
use crate::interp::numbers::Recurrence;
use crate::interp::{Chosen, Interpreter, Outcome, Position, Step, Visit};
use crate::logic::Obstacle;
use crate::logic::sets::{Automaton, Base, LinearExpr, Logic, Set, Var, Work};
use crate::logic::translate::{DigitEvaluator, ForkMove, Forking, SetKind, Shape, Stop, SymbolicPosition, Term};
use crate::solve::{Answer, Engine, Property};

/// What has been proved about one game.
#[derive(Default)]
pub struct ProvedAutomata {
    games: Vec<ProvedGame>,
    /// By `SetKind`: a proof has failed, and none is tried again.
    failed: [bool; 2],
    /// The same, for Schwenk's theorem.
    lacks_caps: bool,
}

/// Some shapes, with proved sets or else with caps.
struct ProvedGame {
    base: Base,
    game: AutomaticGame,
    caps: Option<Caps>,
}

impl ProvedGame {
    /// The shapes that play reaches from this position's, and the place of its own. Nothing is proved of them yet.
    fn around(interp: &Interpreter<'_>, logic: &Logic, position: &Position) -> Work<(ProvedGame, usize)> {
        let mut evaluator = DigitEvaluator::new(interp, logic);
        let mut shapes =
            evaluator.explore(&mut |evaluator| evaluator.shape(interp.facts, &SymbolicPosition::from(position)))?;
        let ((_, (shape, _)), mut game) = (shapes.pop().ok_or_else(Obstacle::fault)?, AutomaticGame::default());
        let class = game.include(interp, logic, &shape)?;
        Ok((ProvedGame { base: logic.base, game, caps: None }, class))
    }

    /// The same, where they meet the conditions of Schwenk's theorem. Other rules are soon given up.
    fn capped(interp: &Interpreter<'_>, position: &Position) -> Work<ProvedGame> {
        let logic = |steps: u64| Logic::new(Base::Binary, interp.budget, steps);
        let (proved, _) = ProvedGame::around(interp, &logic(LEARNING_STEPS / 4), position)?;
        Ok(ProvedGame { caps: Some(Caps::of(interp, &logic(4 * LEARNING_STEPS), &proved.game)?), ..proved })
    }

    fn answer(&self, position: &Position, property: Property) -> Option<Answer> {
        let Some(caps) = &self.caps else { return self.game.answer(self.base, position, property) };
        let (class, numbers) = self.game.locate(position).filter(|_| property.is_outcome())?;
        Some(property.of_outcome(if caps.loses(class, &numbers)? { Outcome::Lose } else { Outcome::Win }))
    }

    /// By class: a set that holds just the losses among the positions one move on from this one.
    fn losses_after(&self, logic: &Logic, class: usize, numbers: &[i64]) -> Work<Vec<Set>> {
        let Some(caps) = &self.caps else {
            let losses =
                self.game.classes.iter().map(|class| Some(class.proved[SetKind::Losses as usize].clone()?.set));
            return losses.collect::<Option<_>>().ok_or_else(Obstacle::fault);
        };
        caps.losses_after(logic, class, numbers)
    }
}

/// The recurrence that the losing sizes seem to follow, if the rules meet the conditions of Schwenk's theorem from this
/// reduced position on. It is a guess for a claim.
pub fn capped_recurrence(interp: &Interpreter<'_>, position: &Position) -> Option<Recurrence> {
    ProvedGame::capped(interp, position).ok()?.caps?.recurrence()
}

/// The winning moves on one fork that are yet to be visited.
struct WinningMoves {
    made: ForkMove,
    /// Where they lead.
    shape: Shape,
    numbers: Vec<LinearExpr>,
    vars: usize,
    left: Set,
}

/// A move, after its place in move order.
type Found = (Vec<i64>, Chosen, Step);

impl ProvedAutomata {
    /// The position is reduced, as are all that follow.
    #[inline]
    pub fn answer(&self, position: &Position, property: Property) -> Option<Answer> {
        self.games.iter().find_map(|game| game.answer(position, property))
    }

    /// Tries to prove the answers for all positions of this one's shape.
    pub fn prove(&mut self, interp: &Interpreter<'_>, position: &Position, property: Property) -> bool {
        let set_kind = if property.is_outcome() { SetKind::Losses } else { SetKind::Grundy };
        if self.failed[set_kind as usize]
            || interp.facts.strategy.is_some()
            || set_kind == SetKind::Grundy && property != Property::Grundy
        {
            return false;
        }
        let in_base = |base: Base| {
            let logic = &Logic::new(base, interp.budget, LEARNING_STEPS);
            let (mut proved, class) = ProvedGame::around(interp, logic, position)?;
            let solvers = &mut Solvers::new(interp.clone(), Engine::Auto);
            induction::prove(&mut proved.game, solvers, logic, class, set_kind, true)?;
            Work::Ok(proved)
        };
        let proved = in_base(Base::Binary).or_else(|_| in_base(Base::Fibonacci)).or_else(|_| in_base(Base::Pell));
        self.failed[set_kind as usize] = proved.is_err() && interp.budget.poll().is_ok();
        proved.map(|game| self.games.push(game)).is_ok()
    }

    /// Tries Schwenk's theorem on all positions of this one's shape.
    pub fn prove_by_caps(&mut self, interp: &Interpreter<'_>, position: &Position) -> bool {
        if self.lacks_caps || interp.facts.strategy.is_some() {
            return false;
        }
        let proved = ProvedGame::capped(interp, position);
        self.lacks_caps = proved.is_err() && interp.budget.poll().is_ok();
        proved.map(|game| self.games.push(game)).is_ok()
    }

    pub fn has_caps(&self) -> bool {
        self.games.iter().any(|game| game.caps.is_some())
    }

    /// The proved automaton that answers for this position.
    pub fn drawing(&self, interp: &Interpreter<'_>, position: &Position, property: Property) -> Option<Drawing> {
        let ProvedGame { base, game, .. } = self.games.iter().find(|game| game.answer(position, property).is_some())?;
        drawing::of_class(interp, *base, &game.classes[game.locate(position)?.0], &[]).pop()
    }

    /// Visits the winning moves in order. Returns false, having visited none, for a position that it does not cover.
    pub fn visit_winning_moves(
        &self,
        interp: &Interpreter<'_>,
        position: &Position,
        visit: &mut Visit<'_>,
    ) -> Run<bool> {
        let covers = |game: &&ProvedGame| game.answer(position, Property::Outcome).is_some();
        let Some(game) = self.games.iter().find(covers) else { return Ok(false) };
        let logic = &Logic::new(game.base, interp.budget, u64::MAX);
        let Ok(mut streams) = streams(interp, logic, game, position) else { return Ok(false) };
        let next = |stream: &mut WinningMoves| {
            stream.next(logic).map_err(|_| interp.budget.poll().err().unwrap_or(Limit::Overflow))
        };
        let mut heads = streams.iter_mut().map(next).collect::<Result<Vec<Option<Found>>, Limit>>()?;
        // A list may give one value twice.
        let mut seen = rustc_hash::FxHashSet::default();
        loop {
            let places = heads.iter().enumerate().filter_map(|(index, head)| Some((&head.as_ref()?.0, index)));
            let Some((_, index)) = places.min() else { return Ok(true) };
            if let Some((_, chosen, step)) = heads[index].take()
                && seen.insert((chosen.rule, chosen.describe(interp.rules)))
                && !visit(&chosen, step)?
            {
                return Ok(true);
            }
            heads[index] = next(&mut streams[index])?;
        }
    }
}

fn streams(
    interp: &Interpreter<'_>,
    logic: &Logic,
    proved: &ProvedGame,
    position: &Position,
) -> Work<Vec<WinningMoves>> {
    let (class, numbers) = proved.game.locate(position).ok_or_else(Obstacle::fault)?;
    let (shape, losses) = (&proved.game.classes[class].shape, proved.losses_after(logic, class, &numbers)?);
    let mut evaluator = DigitEvaluator::new(interp, logic);
    // The position's numbers stay variables, so that the run forks as it did in the proof.
    evaluator.theory.path = logic.fix(&Automaton::everything(), (0..).zip(numbers))?;
    let forks = evaluator.explore(&mut |evaluator| {
        evaluator.enter(shape)?;
        if evaluator.decisive_ending()?.is_some() {
            return Err(Stop::Empty);
        }
        let made = evaluator.any_move(false)?;
        let (shape, numbers) = evaluator.shape(interp.facts, &made.to)?;
        let losses = &losses[proved.game.class_of(&shape).ok_or_else(Obstacle::fault)?];
        if evaluator.within(|_| logic.preimage(losses, &numbers))? == made.to.repeats {
            return Err(Stop::Empty);
        }
        Ok((made, shape, numbers, evaluator.theory.vars as usize))
    })?;
    let stream = |(left, (made, shape, numbers, vars))| WinningMoves { made, shape, numbers, vars, left };
    Ok(forks.into_iter().map(stream).collect())
}

impl WinningMoves {
    fn next(&mut self, logic: &Logic) -> Work<Option<Found>> {
        let ForkMove { rule, args, to } = &self.made;
        let order: Vec<Var> = args.iter().filter_map(|(_, rank)| rank.as_var()).collect();
        let Some(values) = logic.first(&self.left, &order, self.vars)? else { return Ok(None) };
        let this = logic.fix(&self.left, order.iter().map(|var| (*var, values[*var as usize])))?;
        self.left = logic.without(&self.left, &this)?;

        let ranks = args.iter().map(|(_, rank)| rank.at(&values)).collect::<Work<Vec<i64>>>()?;
        let argument = |((term, _), rank): (&(Term, LinearExpr), &i64)| Ok((term.at(&values)?, *rank as usize));
        let chosen = Chosen { rule: *rule, args: args.iter().zip(&ranks).map(argument).collect::<Work<_>>()? };
        let numbers = self.numbers.iter().map(|form| form.at(&values)).collect::<Work<Vec<i64>>>()?;
        let step = Step { to: Some(self.shape.position(&numbers)?), again: to.repeats, score: 0 };
        Ok(Some(([&[*rule as i64], &ranks[..]].concat(), chosen, step)))
    }
}
