//! A reduced position as a row of integers.
//!
//! The row holds the state variables in order, a list as its length and then its items. Then come
//! those of `turn`, "the mover also moved last" and `opening` that the rules read; and for each
//! `prev.k` that they read, whether it is there and, if that is read too, its value.

use super::Bounds;
use crate::interp::{Interpreter, Position, Value};
use crate::lang::facts::{Keep, RuleFacts};
use crate::lang::rules::{Domain, Rules, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The length of a list.
    Length,
    /// A number or truth value in this state variable.
    State(usize),
    Turn,
    Repeats,
    Opening,
    HasPrev,
    Prev,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub role: Role,
    /// The values that its type allows; for a length, the length.
    pub bounds: Bounds,
}

/// The types of the `prev` values that a position holds, by argument; `None` for presence only.
pub fn kept_prev<'r>(rules: &'r Rules, facts: &'r RuleFacts) -> impl Iterator<Item = (usize, Option<&'r Type>)> {
    let arguments = rules.arguments.iter().zip(&facts.keeps_prev).enumerate();
    let kept = arguments.filter(|(_, (_, keep))| **keep != Keep::Nothing);
    kept.map(|(index, (argument, keep))| (index, argument.ty.as_ref().filter(|_| *keep == Keep::Value)))
}

/// The flags that a position holds, in the order of their cells.
pub fn kept_flags(facts: &RuleFacts) -> impl Iterator<Item = Role> + use<> {
    let flags =
        [(facts.keeps_turn, Role::Turn), (facts.keeps_last, Role::Repeats), (facts.keeps_opening, Role::Opening)];
    flags.into_iter().filter_map(|(kept, role)| kept.then_some(role))
}

pub fn flatten(rules: &Rules, facts: &RuleFacts, position: &Position, row: &mut Vec<i64>) {
    fn put(value: &Value, row: &mut Vec<i64>) {
        if value.is_list() {
            row.push(value.len() as i64);
            value.built_items().iter().for_each(|item| put(item, row));
        } else {
            row.push(value.int());
        }
    }
    row.clear();
    position.state.iter().for_each(|value| put(value, row));
    row.extend(kept_flags(facts).map(|role| match role {
        Role::Turn => i64::from(position.turn),
        Role::Repeats => i64::from(position.repeats),
        _ => i64::from(position.opening),
    }));
    for (argument, ty) in kept_prev(rules, facts) {
        let value = position.prev.get(argument).and_then(Option::as_ref);
        row.push(value.is_some().into());
        if ty.is_some() {
            put(value.unwrap_or(&Value::Int(0)), row);
        }
    }
}

/// The value of this type whose cells come next.
pub fn take(ty: &Type, row: &mut dyn Iterator<Item = i64>) -> Value {
    match (ty, row.next().unwrap_or(0)) {
        (Type::Int, number) => Value::Int(number),
        (Type::Bool, number) => Value::Bool(number != 0),
        (Type::List(items), length) => Value::list((0..length).map(|_| take(items, row)).collect()),
    }
}

pub fn unflatten(interp: &Interpreter<'_>, row: &[i64]) -> Position {
    let row = &mut row.iter().copied();
    let state = interp.rules.state.iter().map(|variable| take(&variable.ty, row)).collect();
    let mut position = Position { state, prev: vec![None; interp.facts.keeps_prev.len()], ..Position::default() };
    for (role, number) in kept_flags(interp.facts).zip(&mut *row) {
        match role {
            Role::Turn => position.turn = number as u8,
            Role::Repeats => position.repeats = number != 0,
            _ => position.opening = number != 0,
        }
    }
    for (argument, ty) in kept_prev(interp.rules, interp.facts) {
        let present = row.next() == Some(1);
        position.prev[argument] = Some(ty.map_or(Value::Int(0), |ty| take(ty, row))).filter(|_| present);
    }
    position
}

/// One of the values that a row is made of.
pub struct Part<'r> {
    pub ty: &'r Type,
    /// What each of its numbers is.
    pub leaf: Cell,
}

/// The values in a row, in order.
pub fn parts<'r>(interp: &Interpreter<'r>) -> impl Iterator<Item = Part<'r>> {
    let part = |ty: &'r Type, role: Role, bounds: Bounds| {
        let mut inner = ty;
        while let Type::List(items) = inner {
            inner = items;
        }
        Part { ty, leaf: Cell { role, bounds: if *inner == Type::Bool { Bounds::TRUTH } else { bounds } } }
    };
    let state = interp.rules.state.iter().zip(interp.domains()).enumerate().map(move |(index, (variable, domain))| {
        let bounds = match *domain.leaves() {
            Domain::Nat => Bounds::new(domain.has_heaps(), i64::MAX),
            Domain::Between(low, high) => Bounds::new(low, high),
            _ => Bounds::WORD,
        };
        part(&variable.ty, Role::State(index), bounds)
    });
    let flag = move |role: Role| part(&Type::Int, role, Bounds::TRUTH);
    let prev = kept_prev(interp.rules, interp.facts)
        .flat_map(move |(_, ty)| [Some(flag(Role::HasPrev)), ty.map(|ty| part(ty, Role::Prev, Bounds::WORD))]);
    state.chain(kept_flags(interp.facts).map(flag)).chain(prev.flatten())
}

/// What each cell of `row` is. Rows whose lists have the same lengths get the same answer.
pub fn describe(interp: &Interpreter<'_>, row: &[i64], cells: &mut Vec<Cell>) {
    fn walk(ty: &Type, leaf: Cell, row: &[i64], cells: &mut Vec<Cell>) {
        let Type::List(items) = ty else { return cells.push(leaf) };
        let length = row[cells.len()];
        cells.push(Cell { role: Role::Length, bounds: Bounds::point(length) });
        (0..length).for_each(|_| walk(items, leaf, row, cells));
    }
    cells.clear();
    parts(interp).for_each(|part| walk(part.ty, part.leaf, row, cells));
}

/// Copies `row` to `tidy` with its heaps in ascending order and the empty ones dropped.
pub fn tidy_heaps(interp: &Interpreter<'_>, mut row: &[i64], tidy: &mut Vec<i64>) {
    fn walk(domain: &Domain<i64>, row: &mut &[i64], tidy: &mut Vec<i64>) {
        let (first, start) = (row[0], tidy.len());
        tidy.push(first);
        *row = &row[1..];
        match domain {
            Domain::List(items) => (0..first).for_each(|_| walk(items, row, tidy)),
            Domain::Heaps => {
                let (heaps, rest) = row.split_at(first as usize);
                tidy.extend(heaps.iter().filter(|heap| **heap != 0));
                tidy[start + 1..].sort_unstable();
                tidy[start] = (tidy.len() - start - 1) as i64;
                *row = rest;
            }
            _ => {}
        }
    }
    tidy.clear();
    interp.domains().iter().for_each(|domain| walk(domain, &mut row, tidy));
    tidy.extend_from_slice(row);
}
