//! Guesses at how a move's argument follows from the position.

use super::{Game, Move};
use crate::logic::formulas::{Atom, Formula, Sum};
use crate::logic::symbolic::Linear;

const MAX_PARTS: usize = 18;
/// The greatest constant in a sum of one, two and three parts.
const MAX_CONSTANTS: [i64; 3] = [64, 12, 3];

/// What an argument may be made of.
#[derive(Clone, Copy, PartialEq)]
pub enum Stock {
    Constants,
    /// The position's numbers and the terms of the goal.
    Near,
    /// Also whatever solves a test for the argument, and other remainders.
    Far,
}

/// What an argument of this move may be a sum of, if the move is to lead to `goal`.
pub fn parts(game: &Game, own: &Move, goal: &Formula, stock: Stock) -> Vec<Sum> {
    let is_known = |sum: &Sum| sum.vars().iter().all(|var| *var < game.layout.len());
    let (works, first) = (own.guard.and(&own.after(goal)), game.first_argument());
    let mut parts: Vec<Sum> = works.vars().into_iter().filter(|var| *var < game.layout.len()).map(Sum::var).collect();
    let changed: Vec<Sum> = (0..own.to.len())
        .filter(|var| own.to[*var] != Sum::var(*var) && own.to[*var].reads(*var))
        .map(Sum::var)
        .collect();
    let (mut moduli, mut solved) = (Vec::new(), Vec::new());
    // The rest of a sum that has the argument, and the argument's factor.
    let rest = |sum: &Sum| {
        let factor = sum.factor(first);
        let rest = sum.plus_times(-factor, &Sum::var(first)).times(-factor.signum());
        (factor != 0 && is_known(&rest)).then(|| (rest, factor.abs()))
    };
    goal.each_atom(&mut |atom| {
        parts.extend((!matches!(atom, Atom::Var(_) | Atom::If(_))).then(|| atom.clone().into()))
    });
    works.each_sum(&mut |sum| {
        // With `(y - k) // 2` taken as exact.
        let exact = sum.terms.iter().filter_map(|(atom, times)| match atom {
            Atom::Quotient(number, divisor) if number.reads(first) => {
                Some(sum.plus_times(-times, &atom.clone().into()).times(*divisor).plus_times(*times, number))
            }
            _ => None,
        });
        solved.extend(
            exact.chain([sum.clone()]).filter_map(|sum| rest(&sum)).map(|(rest, factor)| rest.quotient(factor)),
        );
    });
    works.each_atom(&mut |atom| match atom {
        Atom::Remainder(sides) if is_known(&sides[1]) => {
            moduli.push(sides[1].clone());
            solved.extend(
                rest(&sides[0]).map(|(rest, factor)| rest.offset(-rest.constant).remainder(&sides[1]).quotient(factor)),
            );
        }
        Atom::Quotient(_, divisor) => moduli.push((*divisor).into()),
        Atom::Least(sides) | Atom::Greatest(sides) => {
            solved.extend(rest(&sides[0].minus(&sides[1])).map(|(rest, factor)| rest.quotient(factor)));
        }
        _ => {}
    });
    let near = parts.len();
    parts.extend(solved);
    parts.extend(moduli.iter().flat_map(|modulus| changed.iter().map(|number| number.remainder(modulus))));
    parts.truncate([0, near, usize::MAX][stock as usize]);
    let mut kept: Vec<Sum> = Vec::new();
    for part in parts.iter().map(|part| part.direction().0).filter(|part| part.as_constant().is_none()) {
        let is_plain_sum = part.terms.len() > 1
            && part.terms.iter().all(|(atom, factor)| matches!(atom, Atom::Var(_)) && factor.abs() == 1);
        if !(kept.contains(&part) || is_plain_sum && part.terms.len() == 2) {
            kept.push(part);
        }
    }
    kept.truncate(MAX_PARTS);
    kept
}

/// At most `count` sums of the parts that have this value at the point, the simplest first.
pub fn with_value(parts: &[Sum], point: &[i64], value: i64, count: usize) -> Vec<Sum> {
    let values: Vec<i64> = parts.iter().map(|part| part.at(point)).collect();
    let (mut sums, mut chosen) = (vec![Sum::from(value)], vec![(Vec::<(usize, i64)>::new(), value)]);
    for most in MAX_CONSTANTS {
        let longer = chosen.iter().flat_map(|(some, rest)| {
            let next = (some.last().map_or(0, |(place, _)| place + 1)..parts.len())
                .flat_map(|place| [(place, 1), (place, -1)]);
            let values = &values;
            next.map(move |(place, sign)| ([&some[..], &[(place, sign)]].concat(), rest - sign * values[place]))
        });
        chosen = longer.collect();
        let mut near: Vec<_> = chosen.iter().filter(|(_, rest)| rest.abs() <= most).collect();
        near.sort_by_key(|(_, rest)| rest.abs());
        let sum = |(some, rest): &(Vec<(usize, i64)>, i64)| {
            some.iter().fold(Sum::from(*rest), |sum, (place, sign)| sum.plus_times(*sign, &parts[*place]))
        };
        sums.extend(near.into_iter().take(count.saturating_sub(sums.len())).map(sum));
    }
    sums
}
