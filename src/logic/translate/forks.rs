//! Follows every fork of an evaluation, by running it again from the start along a trail of decisions.

use super::{DigitEvaluator, SetOracle, Stop, SymbolicPosition, TARGET, Try};
use crate::interp::{Interpreter, Oracle, Value};
use crate::lang::rules::Target;
use crate::logic::sets::{Automaton, LinearExpr, Logic, Set, Test, Var, Work};
use crate::logic::symbolic::{Environment, Evaluator};

/// The steps that starting one fork costs.
const FORK_STEPS: usize = 500;

/// The ways on from one decision that are yet to be followed, the current one last.
type Decision = Vec<(usize, Set)>;

/// What is known of the variables on the present fork.
pub struct Digits<'a> {
    pub(super) logic: &'a Logic,
    /// The job's overrides, and who answers questions: for claims only.
    pub given: &'a [(Target, Value)],
    pub oracle: Option<&'a dyn SetOracle>,
    /// The values that take this fork. Never empty.
    pub path: Set,
    /// The variables in use are those below this.
    pub vars: Var,
    trail: Vec<Decision>,
    /// How many of the trail's decisions this run has passed.
    passed: usize,
}

impl<'a> DigitEvaluator<'a> {
    /// Takes the interpreter's params and types, if it has been started.
    pub fn new<O: Oracle>(interp: &Interpreter<'a, O>, logic: &'a Logic) -> DigitEvaluator<'a> {
        let (path, trail) = (Automaton::everything(), Vec::new());
        Evaluator::with_theory(interp, Digits { logic, given: &[], oracle: None, path, vars: 0, trail, passed: 0 })
    }
}

/// Whatever can be run along forks: the theory alone, or a whole evaluator.
pub trait Forking<'a>: Sized {
    /// What a run changes, beside the theory.
    type Saved;

    fn digits(&mut self) -> &mut Digits<'a>;

    fn save(&self) -> Self::Saved;

    fn restore(&mut self, saved: &Self::Saved);

    /// Runs `work` along every fork, each time from the present state, which is then put back.
    fn explore<T>(&mut self, work: &mut dyn FnMut(&mut Self) -> Try<T>) -> Work<Vec<(Set, T)>> {
        let (saved, digits, mut results) = (self.save(), self.digits(), Vec::new());
        let (logic, path, vars) = (digits.logic, digits.path.clone(), digits.vars);
        let outer = (std::mem::take(&mut digits.trail), digits.passed);
        loop {
            logic.spend(FORK_STEPS)?;
            self.digits().passed = 0;
            match work(self) {
                Ok(result) => results.push((self.digits().path.clone(), result)),
                Err(Stop::Empty) => {}
                Err(stop) => return Err(stop.into_obstacle()),
            }
            self.restore(&saved);
            let digits = self.digits();
            (digits.path, digits.vars) = (path.clone(), vars);
            while digits.trail.pop_if(|ways| ways.len() <= 1).is_some() {}
            let Some(ways) = digits.trail.last_mut() else { break };
            ways.pop();
        }
        let digits = self.digits();
        (digits.trail, digits.passed) = outer;
        Ok(results)
    }

    /// The values of the variables below `kept` for which some fork of `work` gives true.
    fn gather(&mut self, kept: Var, work: &mut dyn FnMut(&mut Self) -> Try<bool>) -> Work<Set> {
        let (logic, mut all) = (self.digits().logic, Automaton::nothing());
        for (path, _) in self.explore(work)?.iter().filter(|(_, found)| *found) {
            all = logic.or(&all, &logic.exists(path, |var| var >= kept)?)?;
        }
        Ok(all)
    }

    /// Takes one of the ways, which are worked out only on the first visit. They leave the state as it is.
    fn decide(&mut self, ways: impl FnOnce(&mut Self) -> Work<Vec<Set>>) -> Try<usize> {
        if self.digits().passed == self.digits().trail.len() {
            let ways = ways(self)?.into_iter().enumerate().rev();
            self.digits().trail.push(ways.filter(|(_, path)| !path.is_empty()).collect());
        }
        let digits = self.digits();
        let (way, path) = digits.trail[digits.passed].last().cloned().ok_or(Stop::Empty)?;
        (digits.passed, digits.path) = (digits.passed + 1, path);
        Ok(way)
    }

    /// Forks into every number below `count`, all for the same values.
    fn any_below(&mut self, count: usize) -> Try<usize> {
        self.decide(|this| Ok(vec![this.digits().path.clone(); count]))
    }

    /// Forks by membership in a set.
    fn within(&mut self, set: impl FnOnce(&mut Self) -> Work<Set>) -> Try<bool> {
        let way = self.decide(|this| {
            let (set, Digits { logic, path, .. }) = (set(this)?, this.digits());
            let inside = logic.and(path, &set)?;
            let outside = if inside.is_empty() { path.clone() } else { logic.without(path, &set)? };
            Ok(vec![inside, outside])
        });
        Ok(way? == 0)
    }

    /// Keeps only the values in a set.
    fn restrict(&mut self, set: impl FnOnce(&mut Self) -> Work<Set>) -> Try<()> {
        let ways = |this: &mut Self| {
            let (set, Digits { logic, path, .. }) = (set(this)?, this.digits());
            Ok(vec![logic.and(path, &set)?])
        };
        self.decide(ways).map(drop)
    }

    /// Forks by whether some fork of `work` gives true.
    fn can(&mut self, work: &mut dyn FnMut(&mut Self) -> Try<bool>) -> Try<bool> {
        let kept = self.digits().vars;
        self.within(|this| this.gather(kept, work))
    }

    /// A new variable, with the values that `work` leaves it. The variables that `work` adds are dropped.
    fn define(&mut self, work: &mut dyn FnMut(&mut Self, Var) -> Try<()>) -> Try<LinearExpr> {
        let var = self.digits().fresh();
        self.decide(|this| Ok(vec![this.gather(var + 1, &mut |this| work(this, var).map(|()| true))?]))?;
        Ok(LinearExpr::var(var))
    }
}

impl<'a> Forking<'a> for Digits<'a> {
    type Saved = ();

    fn digits(&mut self) -> &mut Digits<'a> {
        self
    }

    fn save(&self) {}

    fn restore(&mut self, (): &()) {}
}

impl<'a> Forking<'a> for Evaluator<'_, Digits<'a>> {
    type Saved = (SymbolicPosition, Environment<LinearExpr>);

    fn digits(&mut self) -> &mut Digits<'a> {
        &mut self.theory
    }

    fn save(&self) -> Self::Saved {
        (self.scene.clone(), self.environment.clone())
    }

    fn restore(&mut self, saved: &Self::Saved) {
        (self.scene, self.environment) = saved.clone();
    }
}

impl Digits<'_> {
    /// Forks by the result of a test.
    pub(super) fn passes(&mut self, form: &LinearExpr, test: Test) -> Try<bool> {
        test.plainly(form).map_or_else(|| self.within(|this| this.logic.test(form, test)), Ok)
    }

    /// Keeps only the values that pass a test.
    pub(super) fn assume(&mut self, form: &LinearExpr, test: Test) -> Try<()> {
        match test.plainly(form) {
            Some(true) => Ok(()),
            Some(false) => Err(Stop::Empty),
            None => self.restrict(|this| this.logic.test(form, test)),
        }
    }

    pub(super) fn assume_at_most(&mut self, a: &LinearExpr, b: &LinearExpr) -> Try<()> {
        self.assume(&b.minus(a)?, Test::NotNegative)
    }

    pub(super) fn fresh(&mut self) -> Var {
        self.vars += 1;
        self.vars - 1
    }

    /// A variable for each of a position's numbers, none of which is negative: the number itself
    /// if it is a variable below `kept`, or else one from `TARGET` on.
    pub fn targets(&mut self, numbers: &[LinearExpr], kept: Var) -> Try<Vec<Var>> {
        let mut vars = Vec::new();
        for (target, form) in (TARGET..).zip(numbers) {
            let var = form.as_var().filter(|var| *var < kept).unwrap_or(target);
            self.assume(&form.minus(&LinearExpr::var(var))?, Test::Zero)?;
            vars.push(var);
        }
        Ok(vars)
    }
}
