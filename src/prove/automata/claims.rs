//! Decides a claim as a formula over proved sets.

use super::binders::{ClaimFork, ClaimRunner};
use super::games::ClaimGames;
use crate::interp::Value;
use crate::logic::sets::{LinearExpr, Logic, Set, Test, Var, Work};
use crate::logic::translate::value_at;
use crate::prove::goal::{Decision, unconfirmed};

pub fn decide(runner: &mut ClaimRunner<'_>, games: &ClaimGames<'_>) -> Work<Decision> {
    let forks = runner.read(games.logic, Some(games))?.forks;
    let failing = forks.iter().filter(|(_, fork)| !fork.holds);
    let failures = failing.map(|(path, fork)| fork.first(games.logic, path)).collect::<Work<Vec<_>>>()?;
    Decision::of(failures.into_iter().min().map(|(_, values)| values), forks.len() as u64)
}

impl ClaimFork {
    /// The cases of `path` in which no endless binder is above `level`.
    fn up_to(&self, logic: &Logic, path: &Set, level: &LinearExpr) -> Work<Set> {
        let at_most =
            |set: Set, number: &LinearExpr| logic.and(&set, &logic.test(&level.minus(number)?, Test::NotNegative)?);
        self.endless.iter().try_fold(path.clone(), at_most)
    }

    /// The fork's first case: its place in the order of search, and the binders' values. Pairs cannot be put in that
    /// order, so with them it is any case with few digits.
    fn first(&self, logic: &Logic, path: &Set) -> Work<(Vec<i64>, Vec<Value>)> {
        if !self.moduli.is_empty() {
            let values = path.member(logic.base, self.vars as usize)?.ok_or_else(unconfirmed)?;
            let mut value = |form: &LinearExpr| value_at(form, &self.moduli, &values);
            let level = self.endless.iter().map(&mut value).collect::<Work<Vec<i64>>>()?.into_iter().max();
            return Ok((
                level.into_iter().collect(),
                self.binders.iter().map(|term| term.to_value(&mut value)).collect::<Work<_>>()?,
            ));
        }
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
