//! Follows every fork of an evaluation, by running it again from the start along a trail of decisions.

use super::{Digits, Stop, SymbolicPosition, Try};
use crate::logic::sets::{Automaton, LinearExpr, Set, Var, Work};
use crate::logic::symbolic::{Environment, Evaluator};

/// The steps that starting one fork costs.
const FORK_STEPS: usize = 500;

/// The ways on from one decision that are yet to be followed, the current one last.
pub(super) type Decision = Vec<(usize, Set)>;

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
        let (moduli, supposed) = (digits.pairing.moduli.clone(), digits.suppositions.on_fork.len());
        let outer = (std::mem::take(&mut digits.trail), digits.passed);
        digits.depth += 1;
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
            (digits.path, digits.vars, digits.pairing.moduli) = (path.clone(), vars, moduli.clone());
            digits.suppositions.on_fork.truncate(supposed);
            while digits.trail.pop_if(|ways| ways.len() <= 1).is_some() {}
            let Some(ways) = digits.trail.last_mut() else { break };
            ways.pop();
        }
        let digits = self.digits();
        (digits.trail, digits.passed) = outer;
        digits.depth -= 1;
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

    /// The answer to a question about the whole fork, which is asked only on the first visit.
    fn finds(&mut self, question: impl FnOnce(&mut Self) -> Work<bool>) -> Try<bool> {
        let ways = |this: &mut Self| {
            let mut ways = vec![Automaton::nothing(); usize::from(question(this)?)];
            ways.push(this.digits().path.clone());
            Ok(ways)
        };
        Ok(self.decide(ways)? == 1)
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
