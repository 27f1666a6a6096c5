//! Checks what a sum assumes of variables in which nothing is left.

use super::kind::with_rules;
use super::split::{declining, with_moves};
use crate::interp::{Interpreter, Position, Value};
use crate::ir::{Division, Spent, SpentVariables, Sum, Summand};
use crate::lang::rules::{Domain, Rules};
use crate::solve::search::{SearchResult, SearchStop};

/// Declines unless the players would be stuck wherever this end holds, after any play from `position`.
pub fn check_stuck(interp: &Interpreter<'_>, sum: &Sum, position: &Position, end: &SpentVariables) -> SearchResult<()> {
    let starts_at_zero = |domain: &Domain<i64>| matches!(domain, Domain::Nat | Domain::Between(0, _));
    let mut spent = position.clone();
    for summand in &sum.summands {
        for variable in &summand.variables {
            // One item stands for any number of them.
            let is_by_place = matches!(summand.division, Division::Places(_));
            let length = if is_by_place { position.state[*variable].len() as usize } else { 1 };
            spent.state[*variable] = match (&interp.domains()[*variable], end[variable]) {
                (Domain::Heaps, _) | (_, Spent::Empty) => Value::list(Vec::new()),
                (Domain::List(items), _) if starts_at_zero(items) => Value::list(vec![Value::Int(0); length]),
                (number, _) if starts_at_zero(number) => Value::Int(0),
                _ => return Err(SearchStop::Declined),
            };
        }
    }
    sum.summands.iter().try_for_each(|summand| check_idle(interp, summand, &spent))
}

/// Declines if either player has a move in the summand, or meets a fault in looking for one.
pub fn check_idle(interp: &Interpreter<'_>, summand: &Summand, position: &Position) -> SearchResult<()> {
    let rules =
        Rules { ends: Vec::new(), ..with_moves(interp.rules, summand.moves.iter().map(|index| (*index, None))) };
    let (mut interp, mut has_move) = (with_rules(interp, &rules), false);
    for turn in 0..2 {
        let found = interp.expand(&Position { turn, ..position.clone() }, &mut |_, _| {
            has_move = true;
            Ok(false)
        });
        found.map_err(declining)?;
    }
    if has_move { Err(SearchStop::Declined) } else { Ok(()) }
}
