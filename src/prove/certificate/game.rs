//! The rules as formulas. After the variables of the position come that of `stuck`, and then a move's arguments.

use super::{Argument, Goal, Layout, Move, Obstacle, Role, Statement, domain, moves};
use crate::interp::Outcome;
use crate::logic::ObstacleKind;
use crate::logic::formulas::{Formula, Solver, Sum, Var, Work};
use crate::logic::paths::{PathEvaluator, Paths};
use crate::logic::symbolic::Stop;

/// What may stand for a missing `prev`, in the order tried.
const NONES: [i64; 3] = [0, -1, -100];

#[derive(Clone, Debug)]
pub struct Game {
    pub layout: Layout,
    /// The positions that the proof is about. They hold the claim's starts, and no move leaves them.
    pub valid: Formula,
    pub moves: Vec<Move>,
    /// Some end applies; and then the player to move has won.
    pub ended: Formula,
    pub won: Formula,
    /// With a heap of Nim: where the game itself is over. That is then no end, but a part of each guard.
    pub stops: Formula,
    /// Of the position that a move leads to: the same player moves next.
    pub again: Formula,
}

pub fn read(goal: &Goal<'_>, solver: &Solver<'_>) -> Work<(Game, Statement)> {
    if goal.rules.for_points {
        return Err(Obstacle::new("the game is for points"));
    }
    let mut statement = Statement::read(goal, goal.claim, solver)?;
    let has_nim = statement.asked.iter().any(|asked| asked.grundy.is_some());
    let mut first = None;
    for none in NONES {
        let layout = Layout::of(goal.rules, &goal.facts[0], &statement.starts(), has_nim, none)?;
        let has_prev = layout.numbers.iter().any(|number| matches!(number.role, Role::Prev(_)));
        match statement.place(&layout, solver).and_then(|()| with_layout(goal, layout, &statement, solver)) {
            Ok(game) => return Ok((game, statement)),
            Err(obstacle) if has_prev && obstacle.kind == ObstacleKind::Unsupported => first = first.or(Some(obstacle)),
            Err(obstacle) => return Err(obstacle),
        }
    }
    Err(first.unwrap_or_else(Obstacle::fault))
}

fn with_layout(goal: &Goal<'_>, layout: Layout, statement: &Statement, solver: &Solver<'_>) -> Work<Game> {
    let (interp, stuck) = (goal.start()?, layout.len());
    let mut evaluator = PathEvaluator::with_theory(&interp, Paths::new(solver, goal.given, 0));
    let types = layout.types(&mut evaluator).map_err(Stop::into_obstacle)?;
    (evaluator.theory.known, evaluator.theory.stuck) = (vec![types.clone()], Some(stuck));
    let ends =
        evaluator.explore(&mut |this| layout.enter(this).and_then(|()| this.ending()).map(|end| end.map(|it| it.0)))?;
    let ending = |is: &dyn Fn(Outcome) -> bool| ends.formula(&|end| Formula::constant(end.flatten().is_some_and(is)));
    let ended = solver.simplified(&ending(&|_| true), &types)?;
    let won = solver.simplified(&ending(&|outcome| outcome == Outcome::Win), &types.and(&ended))?;
    let (moves, faults) = moves::read(evaluator, &layout)?;
    let again = match layout.var(Role::Again) {
        Some(var) if goal.facts[0].uses_again => Formula::is(var, 1),
        _ => Formula::constant(goal.rules.is_puzzle()),
    };
    let mut game = Game { layout, valid: types, moves, ended, won, stops: Formula::FALSE, again };
    game.valid = domain::narrowed(&game, statement, solver)?;
    if !solver.excludes(&[&game.valid, &ending(&|outcome| outcome == Outcome::Draw)])? {
        return Err(Obstacle::new("the game can end in a draw"));
    }
    if !solver.excludes(&[&game.valid, &ends.faults().or(&game.open().and(&faults))])? {
        return Err(Obstacle::new("the rules could not be shown free of errors by a linear argument"));
    }
    if let Some(nim) = game.layout.var(Role::Nim) {
        game.add_nim(nim, solver)?;
    }
    Ok(game)
}

impl Game {
    pub fn stuck(&self) -> Var {
        self.layout.len()
    }

    pub fn first_argument(&self) -> Var {
        self.layout.len() + 1
    }

    pub fn reads_stuck(&self) -> bool {
        [&self.ended, &self.won].iter().any(|end| end.vars().contains(&self.stuck()))
    }

    /// The game is not over, given that some move is legal.
    pub fn open(&self) -> Formula {
        self.ended.given(self.stuck(), &[0.into()]).negated()
    }

    /// Makes this the sum of the game and a heap of Nim. Whoever cannot move in either loses.
    fn add_nim(&mut self, nim: Var, solver: &Solver<'_>) -> Work<()> {
        let (open, heap, taken) = (self.open(), Sum::var(nim), Sum::var(self.first_argument()));
        if !solver.excludes(&[&self.valid, &self.ended, &self.won])? {
            return Err(Obstacle::new("the player to move could not be shown to lose at every end"));
        }
        self.moves.iter_mut().for_each(|own| own.guard = open.and(&own.guard));
        (self.ended, self.won, self.stops) = (Formula::FALSE, Formula::FALSE, open.negated());
        let to =
            (0..self.layout.len()).map(|var| if var == nim { heap.minus(&taken) } else { Sum::var(var) }).collect();
        let guard = Formula::at_most(&1.into(), &taken).and(&Formula::at_most(&taken, &heap));
        self.moves.push(Move { rule: None, args: vec![Argument::Free([1.into(), heap])], guard, to });
        Ok(())
    }
}
