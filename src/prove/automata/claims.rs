//! Decides a claim as a formula over proved sets.

use super::games::ClaimGames;
use crate::interp::Value;
use crate::ir::{self, Clause};
use crate::lang::rules::Claim;
use crate::logic::sets::{LinearExpr, Logic, Set, Test, Var, Work};
use crate::logic::translate::{DigitEvaluator, Forking, Stop, Term, Try};
use crate::prove::goal::{Decision, unconfirmed};

/// A binder with at most so many values is taken one by one.
const FEW_VALUES: i64 = 32;

/// A fork on which the claim is false.
struct FailingFork {
    /// The endless binders.
    endless: Vec<LinearExpr>,
    /// For each binder, a constant or a variable that grows with its place in its list.
    ranks: Vec<LinearExpr>,
    binders: Vec<Term>,
    vars: Var,
}

pub fn decide(claim: &Claim, games: &ClaimGames<'_>) -> Work<Decision> {
    let lowered = ir::Claim::of(games.interp.rules, claim);
    let mut evaluator = DigitEvaluator::new(&games.interp, games.logic);
    evaluator.theory.given = games.given;
    evaluator.theory.oracle = Some(games);
    let forks = evaluator.explore(&mut |evaluator| {
        evaluator.start(&[])?;
        evaluator.in_frame(Vec::new(), lowered.body.slots, |evaluator| run(claim, &lowered, evaluator))
    })?;
    let mut failures = Vec::new();
    for (path, failure) in &forks {
        failures.extend(failure.as_ref().map(|failure| failure.first(games.logic, path)).transpose()?);
    }
    Decision::of(failures.into_iter().min().map(|(_, values)| values), forks.len() as u64)
}

fn run(claim: &Claim, lowered: &ir::Claim, evaluator: &mut DigitEvaluator<'_>) -> Try<Option<FailingFork>> {
    let (mut endless, mut ranks) = (Vec::new(), Vec::new());
    for clause in &lowered.clauses {
        let term = evaluator.eval(clause.expr())?;
        match clause {
            Clause::Filter(_) if term == Term::Bool(true) => {}
            Clause::Filter(_) => return Err(Stop::Empty),
            Clause::Bind(pattern, _) => {
                let (item, rank) = evaluator.theory.any_item(&term, FEW_VALUES)?;
                evaluator.bind(pattern, item)?;
                ranks.push(rank);
            }
            Clause::Endless(slot, _) => {
                let (number, rank) = evaluator.theory.any_from(&term.form())?;
                *evaluator.local(*slot) = Term::Int(number.clone());
                endless.push(number);
                ranks.push(rank);
            }
        }
    }
    if evaluator.truth(&lowered.body.expr)? {
        return Ok(None);
    }
    let binders = claim.binders.iter().map(|(_, slot)| evaluator.local(*slot).clone()).collect();
    Ok(Some(FailingFork { endless, ranks, binders, vars: evaluator.theory.vars }))
}

impl FailingFork {
    /// The cases of `path` in which no endless binder is above `level`.
    fn up_to(&self, logic: &Logic, path: &Set, level: &LinearExpr) -> Work<Set> {
        let at_most =
            |set: Set, number: &LinearExpr| logic.and(&set, &logic.test(&level.minus(number)?, Test::NotNegative)?);
        self.endless.iter().try_fold(path.clone(), at_most)
    }

    /// The fork's first case: its place in the order of search, and the binders' values.
    fn first(&self, logic: &Logic, path: &Set) -> Work<(Vec<i64>, Vec<Value>)> {
        // The level is the largest endless binder. Variables are not negative, so it counts from a floor.
        let (above_floor, count) = (LinearExpr::var(self.vars), self.vars as usize + 1);
        let mut floor: i64 = 0;
        while !self.endless.is_empty() && !self.up_to(logic, path, &LinearExpr::from(floor - 1))?.is_empty() {
            floor = (floor - 1).checked_mul(2).ok_or_else(unconfirmed)?;
        }
        let level = above_floor.offset(floor)?;
        let order: Vec<Var> = [&above_floor].into_iter().chain(&self.ranks).filter_map(LinearExpr::as_var).collect();
        let values = logic.first(&self.up_to(logic, path, &level)?, &order, count)?.ok_or_else(unconfirmed)?;
        let place = [&level].into_iter().chain(&self.ranks).map(|rank| rank.at(&values)).collect::<Work<_>>()?;
        Ok((place, self.binders.iter().map(|term| term.at(&values)).collect::<Work<_>>()?))
    }
}
