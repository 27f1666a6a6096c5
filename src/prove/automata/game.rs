//! A game as finitely many shapes of position, with sets for their ends and their moves.

use super::termination;
use crate::base::limits::Budget;
use crate::interp::{Interpreter, Outcome, Position};
use crate::logic::Obstacle;
use crate::logic::sets::{Automaton, Base, Logic, Set, Var, Work};
use crate::logic::translate::{DigitEvaluator, Forking, Shape, TARGET};
use crate::solve::{Answer, Property};

const MAX_SHAPES: usize = 64;
/// How many numbers play may add to the state.
const MAX_GROWTH: usize = 2;

/// The positions of a game, divided into classes by their shapes.
///
/// Every move from one of its shapes leads to one of them, no position in them faults or is
/// drawn, and play in them always ends.
#[derive(Default)]
pub struct AutomaticGame {
    pub classes: Vec<PositionClass>,
}

/// The positions of one shape. Sets are over the shape's numbers.
pub struct PositionClass {
    pub shape: Shape,
    /// Those that the types allow.
    pub all: Set,
    /// Those that a `when` rule ends in a win for the player to move.
    pub won: Set,
    pub edges: Vec<MoveRelation>,
    /// By `SetKind`, once proved.
    pub proved: [Option<Set>; 2],
}

/// Moves to one shape, from positions that no `when` rule ends.
#[derive(Clone)]
pub struct MoveRelation {
    pub to: usize,
    pub again: bool,
    /// The variables that hold the numbers after the move.
    pub targets: Vec<Var>,
    /// Over the numbers before the move and the targets.
    pub moves: Set,
}

impl AutomaticGame {
    /// The class of a reduced position, and its numbers.
    pub fn locate(&self, position: &Position) -> Option<(usize, Vec<i64>)> {
        self.classes.iter().enumerate().find_map(|(index, class)| Some((index, class.shape.numbers(position)?)))
    }

    /// What a proved set says of a reduced position.
    pub fn answer(&self, base: Base, position: &Position, property: Property) -> Option<Answer> {
        let (class, numbers) = self.locate(position)?;
        let [losses, values] = &self.classes[class].proved;
        if property.is_outcome() {
            let lost = losses.as_ref()?.contains(base, &numbers);
            return Some(property.of_outcome(if lost { Outcome::Lose } else { Outcome::Win }));
        }
        let values = values.as_ref().filter(|_| property == Property::Grundy)?;
        let logic = Logic::new(base, &Budget::default(), u64::MAX);
        let only = logic.fix(values, (0..).zip(numbers.iter().copied())).ok()?;
        only.member(base, numbers.len() + 1).ok()??.pop().map(Answer::Number)
    }

    /// Adds a shape and all that play can reach from it, and gives its place. On failure nothing is added.
    pub fn include(&mut self, interp: &Interpreter<'_>, logic: &Logic, shape: &Shape) -> Work<usize> {
        let mut shapes: Vec<Shape> = self.classes.iter().map(|class| class.shape.clone()).collect();
        let (first, index) = (shapes.len(), place_of(&mut shapes, shape)?);
        if interp.rules.for_points {
            return Err(Obstacle::new("the game is for points"));
        }
        let (mut classes, most) = (Vec::new(), shape.in_state + MAX_GROWTH);
        while let Some(shape) = shapes.get(first + classes.len()).cloned() {
            if shapes[first..].iter().any(|shape| shape.in_state > most) {
                return Err(Obstacle::new("the lists in a position keep growing"));
            }
            classes.push(translate(DigitEvaluator::new(interp, logic), logic, shape, &mut shapes)?);
        }
        termination::play_ends(logic, &classes, first)?;
        self.classes.extend(classes);
        Ok(index)
    }
}

fn place_of(shapes: &mut Vec<Shape>, shape: &Shape) -> Work<usize> {
    if let Some(place) = shapes.iter().position(|known| known == shape) {
        return Ok(place);
    }
    if shapes.len() == MAX_SHAPES {
        return Err(Obstacle::new(format!("positions come in more than {MAX_SHAPES} shapes")));
    }
    shapes.push(shape.clone());
    Ok(shapes.len() - 1)
}

fn translate(
    mut evaluator: DigitEvaluator<'_>,
    logic: &Logic,
    shape: Shape,
    shapes: &mut Vec<Shape>,
) -> Work<PositionClass> {
    let is_local = |var: Var| (shape.size as Var..TARGET).contains(&var);
    let [mut all, mut won, mut open] = [(); 3].map(|()| Automaton::nothing());
    for (path, ending) in
        evaluator.explore(&mut |evaluator| evaluator.enter(&shape).and_then(|()| evaluator.decisive_ending()))?
    {
        let path = logic.exists(&path, is_local)?;
        all = logic.or(&all, &path)?;
        match ending {
            None => open = logic.or(&open, &path)?,
            Some(Outcome::Win) => won = logic.or(&won, &path)?,
            Some(_) => {}
        }
    }
    let mut edges: Vec<MoveRelation> = Vec::new();
    if !open.is_empty() {
        (evaluator.scene, evaluator.theory.vars, evaluator.theory.path) =
            (shape.scene.clone(), shape.size as Var, open);
        let forks = evaluator.explore(&mut |evaluator| {
            let scene = evaluator.any_move()?.to;
            let (to, numbers) = evaluator.shape(&scene)?;
            Ok((place_of(shapes, &to)?, scene.repeats, evaluator.theory.targets(&numbers, shape.size as Var)?))
        })?;
        for (path, (to, again, targets)) in forks {
            let moves = logic.exists(&path, is_local)?;
            match edges.iter_mut().find(|edge| (edge.to, edge.again, &edge.targets) == (to, again, &targets)) {
                Some(edge) => edge.moves = logic.or(&edge.moves, &moves)?,
                None => edges.push(MoveRelation { to, again, targets, moves }),
            }
        }
    }
    Ok(PositionClass { shape, all, won, edges, proved: [None, None] })
}
