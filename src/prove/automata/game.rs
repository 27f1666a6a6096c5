//! A game as finitely many shapes of position, with sets for their ends and their moves.

use super::termination;
use crate::base::limits::Budget;
use crate::interp::{Interpreter, Outcome, Position};
use crate::logic::Obstacle;
use crate::logic::sets::{Automaton, Base, LinearExpr, Logic, Set, Var, Work};
use crate::logic::translate::{DigitEvaluator, Forking, Known, SetKind, Shape, TARGET};
use crate::solve::{Answer, Property};

const MAX_SHAPES: usize = 64;
/// How many numbers play may add to the state.
const MAX_GROWTH: usize = 2;

/// The positions of a game, divided into classes by their shapes.
///
/// Every move from one of its positions leads to one of them, none of them faults or is drawn, and play among them
/// always ends. Under a strategy, every move and end is its adversary's.
#[derive(Default)]
pub struct AutomaticGame {
    pub classes: Vec<PositionClass>,
}

/// The positions of one shape. Sets are over the shape's numbers.
pub struct PositionClass {
    pub shape: Shape,
    /// Those that the types allow, or else some that include all that play reaches from certain starts.
    pub all: Set,
    /// Those that end in a win for the player to move.
    pub won: Set,
    pub edges: Vec<MoveRelation>,
    /// By `SetKind`, once proved.
    pub proved: [Option<Known>; 2],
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
        let Known { set, within } = self.classes[class].proved[usize::from(!property.is_outcome())].as_ref()?;
        within.iter().all(|within| within.contains(base, &numbers)).then_some(())?;
        if property.is_outcome() {
            let lost = set.contains(base, &numbers);
            return Some(property.of_outcome(if lost { Outcome::Lose } else { Outcome::Win }));
        }
        let values = Some(set).filter(|_| property == Property::Grundy)?;
        let logic = Logic::new(base, &Budget::default(), u64::MAX);
        let only = logic.fix(values, (0..).zip(numbers.iter().copied())).ok()?;
        only.member(base, numbers.len() + 1).ok()??.pop().map(Answer::Number)
    }

    /// By class: its proved set, or else all its positions.
    pub fn sets_so_far(&self, set_kind: SetKind) -> Vec<Set> {
        let set = |class: &PositionClass| {
            class.proved[set_kind as usize].as_ref().map_or(&class.all, |known| &known.set).clone()
        };
        self.classes.iter().map(set).collect()
    }

    pub fn class_of(&self, shape: &Shape) -> Option<usize> {
        self.classes.iter().position(|class| class.shape == *shape)
    }

    /// Adds all positions of a shape, and of those that play can reach from it, and gives its place. On failure nothing
    /// is added.
    pub fn include(&mut self, interp: &Interpreter<'_>, logic: &Logic, shape: &Shape) -> Work<usize> {
        let mut shapes = Shapes::new(self.classes.iter().map(|class| &class.shape).chain([shape]));
        let (first, mut classes) = (self.classes.len(), Vec::new());
        while let Some(shape) = shapes.all.get(first + classes.len()) {
            let mut class = PositionClass::empty(shape.clone());
            class.add(interp, logic, Automaton::everything(), &mut shapes)?;
            classes.push(class);
        }
        termination::play_ends(logic, &classes, first)?;
        self.classes.extend(classes);
        shapes.place_of(shape)
    }
}

/// The shapes of a game, in the order of its classes.
pub struct Shapes {
    pub all: Vec<Shape>,
    most_counters: usize,
}

impl Shapes {
    pub fn new<'s>(starts: impl Iterator<Item = &'s Shape>) -> Shapes {
        let mut all: Vec<Shape> = Vec::new();
        starts.for_each(|shape| all.extend((!all.contains(shape)).then(|| shape.clone())));
        Shapes { most_counters: all.iter().map(|shape| shape.counters.len()).max().unwrap_or(0) + MAX_GROWTH, all }
    }

    pub fn place_of(&mut self, shape: &Shape) -> Work<usize> {
        if let Some(place) = self.all.iter().position(|known| known == shape) {
            return Ok(place);
        }
        if self.all.len() >= MAX_SHAPES {
            return Err(Obstacle::new(format!("positions come in more than {MAX_SHAPES} shapes")));
        }
        if shape.counters.len() > self.most_counters {
            return Err(Obstacle::new("the lists in a position keep growing"));
        }
        self.all.push(shape.clone());
        Ok(self.all.len() - 1)
    }
}

impl MoveRelation {
    /// The numbers after the move.
    pub fn after(&self) -> Vec<LinearExpr> {
        self.targets.iter().copied().map(LinearExpr::var).collect()
    }

    /// Those that lead into the set, or with `inside` false, out of it. A variable of the set beyond the targets becomes `value`.
    pub fn leading(&self, logic: &Logic, set: &Set, inside: bool, value: Var) -> Work<Set> {
        let after = logic.rename(set, &[&self.targets[..], &[value]].concat())?;
        if inside { logic.and(&self.moves, &after) } else { logic.without(&self.moves, &after) }
    }

    /// The positions that have such a move.
    pub fn sources(&self, logic: &Logic, set: &Set, inside: bool, value: Var) -> Work<Set> {
        logic.exists(&self.leading(logic, set, inside, value)?, |var| var >= TARGET)
    }
}

impl PositionClass {
    pub fn empty(shape: Shape) -> PositionClass {
        let [all, won] = [(); 2].map(|()| Automaton::nothing());
        PositionClass { shape, all, won, edges: Vec::new(), proved: [None, None] }
    }

    /// Whether its shape is plain, and the set holds every position of it that the types allow.
    pub fn is_covered_by(&self, interp: &Interpreter<'_>, logic: &Logic, set: &Set) -> Work<bool> {
        if !self.shape.is_plain() {
            return Ok(false);
        }
        let allowed = DigitEvaluator::new(interp, logic)
            .gather(self.shape.size as Var, &mut |this| this.enter(&self.shape).map(|()| true))?;
        logic.is_subset(&allowed, set)
    }

    /// Adds the positions with these numbers that the types allow, and gives their moves.
    pub fn add(
        &mut self,
        interp: &Interpreter<'_>,
        logic: &Logic,
        numbers: Set,
        shapes: &mut Shapes,
    ) -> Work<Vec<MoveRelation>> {
        if interp.rules.for_points {
            return Err(Obstacle::new("the game is for points"));
        }
        let (mut evaluator, shape, facts) = (DigitEvaluator::new(interp, logic), &self.shape, interp.facts);
        let is_local = |var: Var| (shape.size as Var..TARGET).contains(&var);
        evaluator.scene = shape.scene.clone();
        let (is_restricted, mut open) = (evaluator.is_restricted(), Automaton::nothing());
        evaluator.theory.path = numbers;
        for (path, ending) in evaluator.explore(&mut |this| this.enter(shape).and_then(|()| this.decisive_ending()))? {
            let path = logic.exists(&path, is_local)?;
            self.all = logic.or(&self.all, &path)?;
            match ending.map(|outcome| outcome.for_mover(!is_restricted)) {
                None => open = logic.or(&open, &path)?,
                Some(Outcome::Win) => self.won = logic.or(&self.won, &path)?,
                Some(_) => {}
            }
        }
        let mut edges: Vec<MoveRelation> = Vec::new();
        if open.is_empty() {
            return Ok(edges);
        }
        evaluator.theory.path = open.clone();
        let forks = evaluator.explore(&mut |evaluator| {
            evaluator.resume(shape)?;
            let scene = evaluator.any_move(is_restricted)?.to;
            let (to, numbers) = evaluator.shape(facts, &scene)?;
            Ok((shapes.place_of(&to)?, scene.repeats || facts.strategy.is_some(), numbers))
        })?;
        for (path, (to, again, numbers)) in forks {
            let kept = shape.size as Var;
            let target = |(new, number): (Var, &LinearExpr)| number.as_var().filter(|var| *var < kept).unwrap_or(new);
            let targets: Vec<Var> = (TARGET..).zip(&numbers).map(target).collect();
            join(
                logic,
                &mut edges,
                &MoveRelation { to, again, moves: logic.naming(&path, &numbers, &targets, kept)?, targets },
            )?;
        }
        if is_restricted {
            // A strategy that allows no move has failed.
            let without_sources =
                |rest: Set, edge: &MoveRelation| logic.without(&rest, &logic.exists(&edge.moves, |var| var >= TARGET)?);
            self.won = logic.or(&self.won, &edges.iter().try_fold(open, without_sources)?)?;
        }
        edges.iter().try_for_each(|edge| join(logic, &mut self.edges, edge)).map(|()| edges)
    }
}

fn join(logic: &Logic, edges: &mut Vec<MoveRelation>, more: &MoveRelation) -> Work<()> {
    match edges.iter_mut().find(|edge| (edge.to, edge.again, &edge.targets) == (more.to, more.again, &more.targets)) {
        Some(edge) => edge.moves = logic.or(&edge.moves, &more.moves)?,
        None => edges.push(more.clone()),
    }
    Ok(())
}
