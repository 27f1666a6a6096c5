//! Game values in expressions. An integer is held as one, and any other game as its canonical
//! text, so equal games are equal `Value`s whichever solver or thread they come from.

use std::cmp::Ordering;

use crate::base::halt::{Halt, Run};
use crate::base::limits::Budget;
use crate::cgt::{CanonicalForm, Dyadic, Games, MAX_TEXT, Written};
use crate::interp::Value;
use crate::lang::rules::{BinaryOp, CompareOp};

pub fn to_value(games: &mut Games, form: CanonicalForm) -> Run<Value> {
    if let Some(integer) = games.as_number(form).and_then(Dyadic::as_integer) {
        return Ok(Value::Int(integer));
    }
    let too_long = || Halt::undefined("value", &format!("its text would have more than {MAX_TEXT} characters"));
    Ok(Value::Game(games.text(form)?.ok_or_else(too_long)?.into()))
}

fn to_form(games: &mut Games, value: &Value) -> Run<CanonicalForm> {
    Ok(match value {
        Value::Game(text) => Written::parse(text)?.value(games)?,
        _ => games.number(Dyadic::integer(value.int())?)?,
    })
}

fn worked_out(budget: &Budget, work: impl FnOnce(&mut Games) -> Run<CanonicalForm>) -> Run<Value> {
    let mut games = Games::new(budget);
    let form = work(&mut games)?;
    to_value(&mut games, form)
}

pub fn literal(text: &str, budget: &Budget) -> Run<Value> {
    worked_out(budget, |games| Ok(Written::parse(text)?.value(games)?))
}

/// `+`, `-`, or `*` with an integer on one side.
pub fn arithmetic(op: BinaryOp, a: &Value, b: &Value, budget: &Budget) -> Run<Value> {
    worked_out(budget, |games| {
        let (first, second) = (to_form(games, a)?, to_form(games, b)?);
        Ok(match (op, a) {
            (BinaryOp::Add, _) => games.add(first, second)?,
            (BinaryOp::Subtract, _) => games.subtract(first, second)?,
            (_, Value::Int(count)) => games.times(second, *count)?,
            _ => games.times(first, b.int())?,
        })
    })
}

/// For `<`, `<=`, `>` and `>=`, all of which are false of two games that are confused.
pub fn ordered(op: CompareOp, a: &Value, b: &Value, budget: &Budget) -> Run<bool> {
    let mut games = Games::new(budget);
    let (a, b) = (to_form(&mut games, a)?, to_form(&mut games, b)?);
    Ok(games.compare(a, b)?.is_some_and(match op {
        CompareOp::Less => Ordering::is_lt,
        CompareOp::LessOrEqual => Ordering::is_le,
        CompareOp::Greater => Ordering::is_gt,
        _ => Ordering::is_ge,
    }))
}
