//! Game values in expressions. An integer is held as one, and any other game as a `GameValue`, so
//! equal games are equal `Value`s whichever solver or thread they come from.

use std::cmp::Ordering;

use crate::base::halt::{Halt, Run};
use crate::base::limits::Budget;
use crate::cgt::{Arena, CanonicalForm, Dyadic, GameExpr, MAX_TEXT};
use crate::interp::Value;
use crate::lang::rules::{BinaryOp, CompareOp};

pub fn to_value(arena: &mut Arena, form: CanonicalForm) -> Run<Value> {
    if let Some(integer) = arena.as_number(form).and_then(Dyadic::as_integer) {
        return Ok(Value::Int(integer));
    }
    let too_long = || Halt::undefined("value", &format!("its text would have more than {MAX_TEXT} characters"));
    Ok(Value::Game(arena.export(form)?.ok_or_else(too_long)?))
}

fn to_form(arena: &mut Arena, value: &Value) -> Run<CanonicalForm> {
    Ok(match value {
        Value::Game(game) => arena.import(game)?,
        _ => arena.number(Dyadic::integer(value.int())?)?,
    })
}

pub fn literal(literal: &GameExpr, budget: &Budget) -> Run<Value> {
    let arena = &mut Arena::new(budget);
    let form = literal.value(arena)?;
    to_value(arena, form)
}

/// `+`, `-`, or `*` with an integer on one side.
pub fn arithmetic(op: BinaryOp, a: &Value, b: &Value, budget: &Budget) -> Run<Value> {
    let arena = &mut Arena::new(budget);
    let (first, second) = (to_form(arena, a)?, to_form(arena, b)?);
    let form = match (op, a) {
        (BinaryOp::Add, _) => arena.add(first, second)?,
        (BinaryOp::Subtract, _) => arena.subtract(first, second)?,
        (_, Value::Int(count)) => arena.times(second, *count)?,
        _ => arena.times(first, b.int())?,
    };
    to_value(arena, form)
}

/// For `<`, `<=`, `>` and `>=`, all of which are false of two games that are confused.
pub fn ordered(op: CompareOp, a: &Value, b: &Value, budget: &Budget) -> Run<bool> {
    let arena = &mut Arena::new(budget);
    let (a, b) = (to_form(arena, a)?, to_form(arena, b)?);
    Ok(arena.compare(a, b)?.is_some_and(match op {
        CompareOp::Less => Ordering::is_lt,
        CompareOp::LessOrEqual => Ordering::is_le,
        CompareOp::Greater => Ordering::is_gt,
        _ => Ordering::is_ge,
    }))
}
