//! Runs the rules on numbers that are linear forms, as the interpreter runs them on values.
//!
//! Where a condition can go either way the run forks, and each fork has the set of the variables'
//! values that take it. A fork is followed by running again from the start along a trail of
//! decisions. A fault on any fork is an obstacle, so a finished exploration has none.

mod eval;
mod functions;
mod moves;
mod numbers;
mod questions;
mod start;
mod term;

pub use moves::Made;
pub use questions::{Aim, Asker};
pub use term::{Shape, Spot, Term};

use crate::base::diagnostic::Span;
use crate::base::halt::Halt;
use crate::interp::Value;
use crate::lang::facts::RuleFacts;
use crate::lang::rules::{Domain, Rules, Target};
use crate::logic::Obstacle;
use crate::logic::sets::{Automaton, LinearExpr, Logic, Set, Test, Var, Work};

/// Variables from here on hold the numbers of the position that a move or a question leads to.
pub const TARGET: Var = 1 << 20;

/// Why a fork gave no value.
pub enum Stop {
    /// No values take it, or the move is illegal.
    Empty,
    /// As `Halt::MissingPrev`.
    MissingPrev,
    Blocked(Obstacle),
}

pub type Try<T> = Result<T, Stop>;

impl From<Obstacle> for Stop {
    fn from(obstacle: Obstacle) -> Stop {
        Stop::Blocked(obstacle)
    }
}

impl From<Halt> for Stop {
    fn from(halt: Halt) -> Stop {
        Stop::Blocked(halt.into())
    }
}

impl Stop {
    fn or_at(mut self, span: Span) -> Stop {
        if let Stop::Blocked(obstacle) = &mut self {
            obstacle.span.get_or_insert(span);
        }
        self
    }
}

fn blocked<T>(reason: impl Into<String>) -> Try<T> {
    Err(Obstacle::new(reason).into())
}

fn fault<T>(what: &str) -> Try<T> {
    blocked(format!("some case runs into an error ({what})"))
}

/// All that a run changes.
#[derive(Clone)]
pub struct Scene {
    pub params: Vec<Term>,
    pub domains: Vec<Domain<i64>>,
    pub spot: Spot,
    /// The values that take this fork. Never empty.
    pub path: Set,
    /// The variables in use are those below this.
    pub vars: Var,
    pub locals: Vec<Term>,
    /// For each argument of the running move that is a `from`: its variable and its place now.
    held: Vec<Option<(usize, usize)>>,
    depth: usize,
}

/// The ways on from one decision that are yet to be followed, the current one last.
type Decision = Vec<(usize, Set)>;

pub struct Runner<'a> {
    rules: &'a Rules,
    facts: &'a RuleFacts,
    logic: &'a Logic,
    /// The job's overrides, and who answers questions: for claims only.
    pub given: &'a [(Target, Value)],
    pub asker: Option<&'a dyn Asker>,
    pub scene: Scene,
    trail: Vec<Decision>,
    /// How many of the trail's decisions this run has passed.
    passed: usize,
}

impl<'a> Runner<'a> {
    pub fn new(rules: &'a Rules, facts: &'a RuleFacts, logic: &'a Logic) -> Runner<'a> {
        let (params, domains, spot, locals, held) = Default::default();
        let scene = Scene { params, domains, spot, path: Automaton::everything(), vars: 0, locals, held, depth: 0 };
        Runner { rules, facts, logic, given: &[], asker: None, scene, trail: Vec::new(), passed: 0 }
    }

    /// Runs `work` along every fork, each time from the present scene, which is then put back.
    pub fn explore<T>(&mut self, work: &mut dyn FnMut(&mut Self) -> Try<T>) -> Work<Vec<(Set, T)>> {
        let (scene, trail, passed) = (self.scene.clone(), std::mem::take(&mut self.trail), self.passed);
        let mut results = Vec::new();
        loop {
            self.logic.spend(500)?;
            self.passed = 0;
            match work(self) {
                Ok(result) => results.push((self.scene.path.clone(), result)),
                Err(Stop::Empty) => {}
                Err(Stop::MissingPrev) => return Err(Obstacle::fault()),
                Err(Stop::Blocked(obstacle)) => return Err(obstacle),
            }
            self.scene = scene.clone();
            while self.trail.pop_if(|ways| ways.len() <= 1).is_some() {}
            let Some(ways) = self.trail.last_mut() else { break };
            ways.pop();
        }
        (self.trail, self.passed) = (trail, passed);
        Ok(results)
    }

    /// The values of the variables below `kept` for which some fork of `work` gives true.
    fn gather(&mut self, kept: Var, work: &mut dyn FnMut(&mut Self) -> Try<bool>) -> Work<Set> {
        let mut all = Automaton::nothing();
        for (path, _) in self.explore(work)?.iter().filter(|(_, found)| *found) {
            all = self.logic.or(&all, &self.logic.exists(path, |var| var >= kept)?)?;
        }
        Ok(all)
    }

    /// Takes one of the ways, which are worked out only on the first visit. They leave the scene as it is.
    fn decide(&mut self, ways: impl FnOnce(&mut Self) -> Work<Vec<Set>>) -> Try<usize> {
        if self.passed == self.trail.len() {
            let ways = ways(self)?.into_iter().enumerate().rev();
            self.trail.push(ways.filter(|(_, path)| !path.is_empty()).collect());
        }
        let (way, path) = self.trail[self.passed].last().cloned().ok_or(Stop::Empty)?;
        self.passed += 1;
        self.scene.path = path;
        Ok(way)
    }

    /// Forks into every number below `count`, all for the same values.
    pub fn any_below(&mut self, count: usize) -> Try<usize> {
        self.decide(|runner| Ok(vec![runner.scene.path.clone(); count]))
    }

    /// Forks by membership in a set.
    pub fn within(&mut self, set: impl FnOnce(&mut Self) -> Work<Set>) -> Try<bool> {
        let way = self.decide(|runner| {
            let (set, path) = (set(runner)?, &runner.scene.path);
            let inside = runner.logic.and(path, &set)?;
            let outside = if inside.is_empty() { path.clone() } else { runner.logic.without(path, &set)? };
            Ok(vec![inside, outside])
        });
        Ok(way? == 0)
    }

    /// Keeps only the values in a set.
    fn restrict(&mut self, set: impl FnOnce(&mut Self) -> Work<Set>) -> Try<()> {
        let ways = |runner: &mut Self| {
            let set = set(runner)?;
            Ok(vec![runner.logic.and(&runner.scene.path, &set)?])
        };
        self.decide(ways).map(drop)
    }

    /// Forks by whether some fork of `work` gives true.
    fn can(&mut self, work: &mut dyn FnMut(&mut Self) -> Try<bool>) -> Try<bool> {
        self.within(|runner| runner.gather(runner.scene.vars, work))
    }

    fn passes(&mut self, form: &LinearExpr, test: Test) -> Try<bool> {
        test.plainly(form).map_or_else(|| self.within(|runner| runner.logic.test(form, test)), Ok)
    }

    fn assume(&mut self, form: &LinearExpr, test: Test) -> Try<()> {
        match test.plainly(form) {
            Some(true) => Ok(()),
            Some(false) => Err(Stop::Empty),
            None => self.restrict(|runner| runner.logic.test(form, test)),
        }
    }

    fn at_most(&mut self, a: &LinearExpr, b: &LinearExpr) -> Try<bool> {
        self.passes(&b.minus(a)?, Test::NotNegative)
    }

    fn assume_at_most(&mut self, a: &LinearExpr, b: &LinearExpr) -> Try<()> {
        self.assume(&b.minus(a)?, Test::NotNegative)
    }

    fn fresh(&mut self) -> Var {
        self.scene.vars += 1;
        self.scene.vars - 1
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
