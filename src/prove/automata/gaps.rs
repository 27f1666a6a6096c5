//! Guesses what a claim leaves unsaid of the positions that play reaches. The induction proves the guesses too.

use super::game::PositionClass;
use super::oracle::MembershipOracle;
use super::stated::{Hypothesis, Induction, Said};
use crate::interp::Outcome;
use crate::logic::sets::{Automaton, LinearExpr, Logic, Test, Var, Work};
use crate::logic::translate::{SetKind, as_product};
use crate::solve::Answer;

/// The most counters whose every order is tried.
const MAX_PERMUTED: usize = 4;
/// A counter that is never said to be larger may be one that rises to a goal.
const MAX_START: i64 = 64;
/// So many positions of a gap are solved, if no position's numbers add up to the second.
const MAX_SOLVED: usize = 1 << 15;
const MAX_SOLVED_TOTAL: i64 = 1 << 12;

/// Adds the solver's answers to the hypothesis, where it says nothing of just a few positions of a class.
pub fn solve_small_gaps(mut oracle: MembershipOracle<'_, '_>, said: &mut Hypothesis) {
    let (game, logic) = (oracle.game, oracle.logic);
    for (PositionClass { shape, all, .. }, said) in game.classes.iter().zip(said) {
        let mut solved = || {
            let gap = logic.without(all, &said.of)?;
            let total = (0..shape.size as Var)
                .try_fold(LinearExpr::from(-MAX_SOLVED_TOTAL), |sum, var| sum.plus(&LinearExpr::var(var)))?;
            let is_small = !gap.is_empty() && logic.such_that(&gap, &total, Test::NotNegative)?.is_empty();
            let positions = if is_small { logic.members(&gap, shape.size, MAX_SOLVED)? } else { Vec::new() };
            let mut members = Vec::new();
            for numbers in &positions {
                match oracle.solve(shape, numbers)? {
                    Answer::Number(value) => members.push([&numbers[..], &[value]].concat()),
                    outcome => members.extend((outcome == Answer::Outcome(Outcome::Lose)).then(|| numbers.clone())),
                }
            }
            let set_of = |tuples: &[Vec<i64>]| {
                logic.listed((0..tuples.first().map_or(0, Vec::len) as Var).collect(), tuples.iter().map(Vec::as_slice))
            };
            Work::Ok(Said {
                set: logic.or(&said.set, &set_of(&members)?)?,
                of: logic.or(&said.of, &set_of(&positions)?)?,
            })
        };
        if let Ok(more) = solved() {
            *said = more;
        }
    }
}

impl Induction<'_> {
    /// Tries the likely ways to fill the gaps, and then none.
    pub fn close_gaps(&self, stated: Hypothesis) -> Work<Hypothesis> {
        let attempt = |filled: Option<Hypothesis>| filled.and_then(|filled| self.close(filled).ok());
        let first = &self.classes[0].shape;
        for (goal, counter) in
            first.goals().flat_map(|(goal, _)| (0..first.counters.len()).map(move |counter| (goal, counter)))
        {
            if let Some(filled) = self.at_any_distance(&stated, goal, counter)?
                && let Some(proved) = attempt(self.without_memory(&filled)?).or_else(|| attempt(Some(filled)))
            {
                return Ok(proved);
            }
        }
        for filled in [Induction::without_memory, Induction::in_any_order] {
            if let Some(proved) = attempt(filled(self, &stated)?) {
                return Ok(proved);
            }
        }
        self.close(stated)
    }

    /// The hypothesis, and that only the distance from a counter up to a param matters. `None` unless the counter starts low.
    fn at_any_distance(&self, stated: &Hypothesis, goal: usize, counter: usize) -> Work<Option<Hypothesis>> {
        let (logic, mut filled, mut is_filled) = (self.logic, stated.clone(), false);
        for (class, said) in self.classes.iter().zip(&mut filled) {
            let (shape, Some(counter)) = (&class.shape, class.shape.counters.get(counter)) else { continue };
            let value = LinearExpr::var(shape.size as Var);
            if !starts_low(logic, said, counter)? {
                continue;
            }
            let parts = shape.by_distance(logic, &class.all, &shape.params[goal].form(), counter)?;
            let spread = |set, has_value: bool| {
                let forms = |forms: &[LinearExpr]| [forms, &[value.clone()][..usize::from(has_value)]].concat();
                let (mut distances, mut spread) = (Automaton::nothing(), Automaton::nothing());
                for (path, numbers) in &parts {
                    distances = logic.or(&distances, &logic.image(&logic.and(path, set)?, &forms(numbers))?)?;
                }
                for (path, numbers) in &parts {
                    spread = logic.or(&spread, &logic.and(path, &logic.preimage(&distances, &forms(numbers))?)?)?;
                }
                Work::Ok(spread)
            };
            let guess =
                Said { set: spread(&said.set, self.set_kind == SetKind::Grundy)?, of: spread(&said.of, false)? };
            (*said, is_filled) = (self.joined(said, &guess)?, true);
        }
        Ok(is_filled.then_some(filled))
    }

    /// The hypothesis, and that a loss is one whoever moved last and however. `None` if that adds nothing.
    fn without_memory(&self, stated: &Hypothesis) -> Work<Option<Hypothesis>> {
        let mut filled = None;
        for (index, class) in self.classes.iter().enumerate().filter(|(index, _)| stated[*index].of.is_empty()) {
            let is_alike = |(other, said): &(&PositionClass, &Said)| {
                let (a, b) = (&class.shape, &other.shape);
                !said.of.is_empty()
                    && b.scene.prev.iter().all(Option::is_none)
                    && (&a.params, &a.scene.state) == (&b.params, &b.scene.state)
            };
            let Some((_, Said { set, of })) = self.classes.iter().zip(stated).find(is_alike) else { continue };
            let of = self.logic.and(if self.set_kind == SetKind::Losses { set } else { of }, &class.all)?;
            filled.get_or_insert_with(|| stated.clone())[index] = Said { set: self.logic.and(set, &class.all)?, of };
        }
        Ok(filled)
    }

    /// The hypothesis, and that the order of the counters does not matter. `None` unless that fills every gap.
    fn in_any_order(&self, stated: &Hypothesis) -> Work<Option<Hypothesis>> {
        let mut filled = stated.clone();
        for (class, said) in self.classes.iter().zip(&mut filled) {
            // The last variable of each counter, and how many it has.
            let counters: Vec<(Var, usize)> =
                (class.shape.counters.iter()).map(|counter| (counter.terms[0].0, counter.terms.len())).collect();
            let is_uniform = counters.len() <= MAX_PERMUTED && counters.windows(2).all(|pair| pair[0].1 == pair[1].1);
            // Swapping neighbours this often reaches every order.
            for pair in (0..counters.len()).filter(|_| is_uniform).flat_map(|_| counters.windows(2)) {
                let ((a, width), (b, _)) = (pair[0], pair[1]);
                let is_of = |var: Var, last: Var| var <= last && last - var < width as Var;
                let swapped = |var: Var| {
                    if is_of(var, a) {
                        var + b - a
                    } else if is_of(var, b) {
                        var + a - b
                    } else {
                        var
                    }
                };
                let [set, of] =
                    [&said.set, &said.of].map(|set| self.logic.and(&self.logic.rename_by(set, swapped)?, &class.all));
                *said = self.joined(said, &Said { set: set?, of: of? })?;
            }
        }
        Ok(self.covers_all(&filled)?.then_some(filled))
    }
}

/// Whether something is said, and only of positions in which the counter is small.
fn starts_low(logic: &Logic, said: &Said, counter: &LinearExpr) -> Work<bool> {
    let size = counter.substitute(|var| Ok(LinearExpr::var(as_product(var).map_or(var, |(_, quotient)| quotient))))?;
    Ok(!said.of.is_empty() && logic.such_that(&said.of, &size.offset(-MAX_START - 1)?, Test::NotNegative)?.is_empty())
}
