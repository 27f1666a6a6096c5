//! Follows every fork of an evaluation, and joins what the forks give.

use super::Paths;
use crate::base::deep;
use crate::logic::formulas::{Formula, Solver, Sum, Work};
use crate::logic::symbolic::{Evaluator, Stop, Try};

const MAX_DEPTH: usize = 256;
/// The steps that starting one fork costs.
const FORK_STEPS: u64 = 2000;

#[derive(Clone, Debug, PartialEq)]
pub enum Tree<T> {
    Leaf(Leaf<T>),
    /// Where the test holds, and where it does not.
    Fork(Formula, Box<[Tree<T>; 2]>),
}

/// `None` where the interpreter would report a fault, or a modulus is not positive.
pub type Leaf<T> = Option<T>;

/// Sums, and where they apply.
#[derive(Clone, Debug)]
pub struct Joined {
    pub condition: Formula,
    /// Empty if the condition is false.
    pub sums: Vec<Sum>,
}

impl Evaluator<'_, Paths<'_>> {
    /// Runs `work` along every fork, each time from the present state, which is then put back.
    pub fn explore<T>(&mut self, work: &mut dyn FnMut(&mut Self) -> Try<T>) -> Work<Tree<T>> {
        let outer = (std::mem::take(&mut self.theory.trail), std::mem::take(&mut self.theory.passed));
        let tree = self.forks(work, &[]);
        (self.theory.trail, self.theory.passed) = outer;
        tree
    }

    /// The tree below the decisions of `trail`.
    fn forks<T>(&mut self, work: &mut dyn FnMut(&mut Self) -> Try<T>, trail: &[bool]) -> Work<Tree<T>> {
        self.theory.solver.meter.spend(FORK_STEPS)?;
        let (saved, known) = ((self.scene.clone(), self.environment.clone()), self.theory.known.len());
        (self.theory.trail, self.theory.passed) = (trail.to_vec(), 0);
        let result = work(self);
        (self.scene, self.environment) = saved;
        self.theory.known.truncate(known);
        match (result, self.theory.undecided.take()) {
            (Ok(value), _) => Ok(Tree::Leaf(Some(value))),
            (Err(Stop::Fault(_)), _) => Ok(Tree::Leaf(None)),
            (Err(Stop::Empty), Some((test, decided))) if decided.len() < MAX_DEPTH => {
                let mut side = |truth: bool| deep(|| self.forks(work, &[&decided[..], &[truth]].concat()));
                Ok(Tree::Fork(test, Box::new([side(true)?, side(false)?])))
            }
            (Err(Stop::Empty), _) => Err(Stop::unsupported("the rules make too many decisions").into_obstacle()),
            (Err(stop), _) => Err(stop.into_obstacle()),
        }
    }
}

impl<T> Tree<T> {
    pub fn leaves(&self) -> Vec<&T> {
        match self {
            Tree::Leaf(leaf) => leaf.iter().collect(),
            Tree::Fork(_, sides) => sides.iter().flat_map(Tree::leaves).collect(),
        }
    }

    /// Where the leaf's own formula holds.
    pub fn formula(&self, of: &dyn Fn(&Leaf<T>) -> Formula) -> Formula {
        match self {
            Tree::Leaf(leaf) => of(leaf),
            Tree::Fork(test, sides) => Formula::choice(test, &sides[0].formula(of), &sides[1].formula(of)),
        }
    }

    pub fn faults(&self) -> Formula {
        self.formula(&|leaf| Formula::constant(leaf.is_none()))
    }

    /// Where a leaf has sums, and those sums, given that `context` holds.
    pub fn joined(&self, solver: &Solver<'_>, context: &Formula, of: &dyn Fn(&T) -> Option<Vec<Sum>>) -> Work<Joined> {
        let Tree::Fork(test, sides) = self else {
            let sums = self.leaves().first().copied().and_then(of);
            return Ok(Joined { condition: Formula::constant(sums.is_some()), sums: sums.unwrap_or_default() });
        };
        let contexts = [context.and(test), context.and(&test.negated())];
        let (yes, no) = (sides[0].joined(solver, &contexts[0], of)?, sides[1].joined(solver, &contexts[1], of)?);
        let conditions = [contexts[0].and(&yes.condition), contexts[1].and(&no.condition)];
        let mut sums = Vec::new();
        for place in 0..yes.sums.len().max(no.sums.len()) {
            sums.push(match (yes.sums.get(place), no.sums.get(place)) {
                (Some(yes), Some(no)) => solver.merged(test, [yes, no], &conditions)?,
                (yes, no) => yes.or(no).cloned().unwrap_or_default(),
            });
        }
        Ok(Joined { condition: Formula::choice(test, &yes.condition, &no.condition), sums })
    }
}
