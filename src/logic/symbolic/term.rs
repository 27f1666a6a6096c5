//! Values and positions whose integers are linear in some unknowns.

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;

use super::Try;
use crate::interp::{Position, Value};

/// A linear expression in normal form. Its arithmetic is exact: it stops rather than wrap.
pub trait Linear: Clone + Debug + Eq + Hash + From<i64> {
    fn as_constant(&self) -> Option<i64>;

    /// `self + factor * other`
    fn add_multiple(&self, factor: i64, other: &Self) -> Try<Self>;

    fn add(&self, other: &Self) -> Try<Self> {
        self.add_multiple(1, other)
    }

    fn subtract(&self, other: &Self) -> Try<Self> {
        self.add_multiple(-1, other)
    }

    fn add_constant(&self, constant: i64) -> Try<Self> {
        self.add(&constant.into())
    }

    fn scale(&self, factor: i64) -> Try<Self> {
        Self::from(0).add_multiple(factor, self)
    }
}

/// A symbolic [`Value`]. Equal terms have equal values; to learn that values differ, ask the theory.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Term<N> {
    Int(N),
    Bool(bool),
    List(Arc<Vec<Term<N>>>),
    /// Both ends included.
    Range(Arc<(N, N)>),
}

/// A symbolic [`Position`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SymbolicPosition<N> {
    /// Holds no unbuilt range, except during a move.
    pub state: Vec<Term<N>>,
    pub turn: u8,
    pub repeats: bool,
    pub opening: bool,
    pub prev: Vec<Option<Term<N>>>,
}

impl<N: Linear> Term<N> {
    pub fn int(number: i64) -> Term<N> {
        Term::Int(number.into())
    }

    pub fn list(items: Vec<Term<N>>) -> Term<N> {
        Term::List(Arc::new(items))
    }

    pub fn range(low: N, high: N) -> Term<N> {
        Term::Range(Arc::new((low, high)))
    }

    /// The number; for a truth value, 0 or 1.
    pub fn form(&self) -> N {
        match self {
            Term::Int(number) => number.clone(),
            other => i64::from(other.truth()).into(),
        }
    }

    pub fn truth(&self) -> bool {
        matches!(self, Term::Bool(true))
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Term::List(_) | Term::Range(_))
    }

    /// The items of a list that has been built; none for a range.
    pub fn built_items(&self) -> &[Term<N>] {
        match self {
            Term::List(items) => items,
            _ => &[],
        }
    }

    /// The integers in a term that holds no range, in order.
    pub fn numbers(&self) -> Vec<N> {
        match self {
            Term::Int(number) => vec![number.clone()],
            _ => self.built_items().iter().flat_map(Term::numbers).collect(),
        }
    }

    /// The value in which each integer is what `number` makes of it.
    pub fn to_value<E>(&self, number: &mut dyn FnMut(&N) -> Result<i64, E>) -> Result<Value, E> {
        Ok(match self {
            Term::Int(form) => Value::Int(number(form)?),
            Term::Bool(truth) => Value::Bool(*truth),
            Term::List(items) => Value::list(items.iter().map(|item| item.to_value(number)).collect::<Result<_, E>>()?),
            Term::Range(ends) => Value::Range(number(&ends.0)?, number(&ends.1)?),
        })
    }
}

impl<N: Linear> SymbolicPosition<N> {
    /// The position in which each integer is what `number` makes of it.
    pub fn to_position<E>(&self, number: &mut dyn FnMut(&N) -> Result<i64, E>) -> Result<Position, E> {
        let SymbolicPosition { turn, repeats, opening, .. } = *self;
        let state = self.state.iter().map(|term| term.to_value(number)).collect::<Result<_, E>>()?;
        let prev = self.prev.iter().map(|term| term.as_ref().map(|term| term.to_value(number)).transpose());
        Ok(Position { state, turn, repeats, opening, prev: prev.collect::<Result<_, E>>()? })
    }
}

impl<N: Linear> From<&Value> for Term<N> {
    fn from(value: &Value) -> Term<N> {
        match value {
            Value::Int(number) => Term::int(*number),
            Value::Bool(truth) => Term::Bool(*truth),
            Value::List(items) => Term::list(items.iter().map(Term::from).collect()),
            Value::Range(low, high) => Term::range((*low).into(), (*high).into()),
            Value::Game(_) => unreachable!("a proof stops at whatever would make a game value"),
        }
    }
}

impl<N: Linear> From<&Position> for SymbolicPosition<N> {
    fn from(position: &Position) -> SymbolicPosition<N> {
        let Position { turn, repeats, opening, .. } = *position;
        let prev = position.prev.iter().map(|value| value.as_ref().map(Term::from)).collect();
        SymbolicPosition { state: position.state.iter().map(Term::from).collect(), turn, repeats, opening, prev }
    }
}

impl<N: Linear> Default for SymbolicPosition<N> {
    fn default() -> SymbolicPosition<N> {
        SymbolicPosition::from(&Position::default())
    }
}
