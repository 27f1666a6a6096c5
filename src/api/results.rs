//! Values and moves, which many answers hold.

use std::fmt;

use super::{Outcome, Rules};
use crate::interp::{self, Position};
use crate::query::Played;
use crate::render::words;

/// A value of the rule language. It displays as the language writes it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value {
    /// An integer, or a player.
    Int(i64),
    /// A truth value.
    Bool(bool),
    /// A list, whose items have one type.
    List(Vec<Value>),
    /// A Conway value that is not an integer, in the customary notation.
    Game(String),
}

impl Value {
    pub(super) fn new(value: &interp::Value) -> Value {
        match value {
            interp::Value::Int(number) => Value::Int(*number),
            interp::Value::Bool(truth) => Value::Bool(*truth),
            interp::Value::Game(text) => Value::Game(text.to_string()),
            list => Value::List(list.iter().map(|item| crate::base::deep(|| Value::new(&item))).collect()),
        }
    }

    /// The integer, if it is one.
    pub fn as_int(&self) -> Option<i64> {
        if let Value::Int(number) = self { Some(*number) } else { None }
    }

    /// The truth value, if it is one.
    pub fn as_bool(&self) -> Option<bool> {
        if let Value::Bool(truth) = self { Some(*truth) } else { None }
    }

    /// The items, if it is a list.
    pub fn as_list(&self) -> Option<&[Value]> {
        if let Value::List(items) = self { Some(items) } else { None }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Int(number) => number.fmt(out),
            Value::Bool(truth) => truth.fmt(out),
            Value::Game(text) => text.fmt(out),
            Value::List(items) => {
                write!(out, "[{}]", items.iter().map(Value::to_string).collect::<Vec<String>>().join(", "))
            }
        }
    }
}

/// Who wins from the start, and with which moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// For the player to move.
    pub outcome: Outcome,
    /// The winner's name; `None` for a draw, and for a puzzle that cannot be solved.
    pub winner: Option<String>,
    /// In a game for points: the points of the player to move, minus the opponent's.
    pub margin: Option<i64>,
    /// The moves that keep the win, the draw or the margin, in move order.
    pub best_moves: Vec<Move>,
    /// False if some moves stayed unknown, so that there may be more best moves.
    pub all_best_moves: bool,
}

/// A move, and where it leads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// With its arguments: `take(3)`.
    pub text: String,
    /// The name and value of each state variable after it.
    pub to: Vec<(String, Value)>,
}

impl Move {
    pub(super) fn new(rules: &Rules, played: &Played) -> Move {
        Move { text: played.chosen.describe(rules.program.rules()), to: rules.state(&played.to) }
    }
}

impl Rules {
    pub(super) fn player(&self, player: u8) -> &str {
        words::player(self.program.rules(), Some(player))
    }

    /// The name and value of each state variable.
    pub(super) fn state(&self, position: &Position) -> Vec<(String, Value)> {
        named(self.program.rules().state.iter().map(|variable| &variable.name), &position.state)
    }
}

/// Leaves out a value that is too large to build, such as the range `0..10**18`.
pub(super) fn named<'a>(names: impl Iterator<Item = &'a String>, values: &[interp::Value]) -> Vec<(String, Value)> {
    let fits = |(_, value): &(&String, &interp::Value)| crate::query::count_items(value, &mut 0).is_ok();
    names.zip(values).filter(fits).map(|(name, value)| (name.clone(), Value::new(value))).collect()
}
