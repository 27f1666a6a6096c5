//! Values and positions whose numbers are forms.

use super::{LinearExpr, Try, Work, blocked};
use crate::interp::{Position, Value};

/// The longest list that is written out.
pub const MAX_ITEMS: u64 = 4096;

/// The checker has agreed the types.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    Int(LinearExpr),
    Bool(bool),
    List(Vec<Term>),
    /// Both ends included.
    Range(LinearExpr, LinearExpr),
}

/// As `Position`. It holds no range.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Spot {
    pub state: Vec<Term>,
    pub turn: u8,
    pub repeats: bool,
    pub opening: bool,
    pub prev: Vec<Option<Term>>,
}

/// A kind of reduced position: all is fixed but `size` numbers. Number `i` appears once, as
/// variable `i` or, where it is negative, as `-1` less that variable.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub spot: Spot,
    pub size: usize,
    /// How many of the numbers are in the state; they come first.
    pub in_state: usize,
}

impl From<i64> for Term {
    fn from(number: i64) -> Term {
        Term::Int(number.into())
    }
}

impl Term {
    pub fn of(value: &Value) -> Term {
        match value {
            Value::Int(number) => (*number).into(),
            Value::Bool(truth) => Term::Bool(*truth),
            Value::List(items) => Term::List(items.iter().map(Term::of).collect()),
            Value::Range(low, high) => Term::Range((*low).into(), (*high).into()),
            Value::Game(_) => unreachable!("no param, position or function has a game value"),
        }
    }

    pub fn form(&self) -> Try<&LinearExpr> {
        match self {
            Term::Int(form) => Ok(form),
            _ => blocked("a list or a truth value is used as a number"),
        }
    }

    /// The items of a list that has been written out.
    pub fn parts(&self) -> &[Term] {
        match self {
            Term::List(items) => items,
            _ => &[],
        }
    }

    /// How many terms it is made of.
    pub fn weight(&self) -> usize {
        1 + self.parts().iter().map(Term::weight).sum::<usize>()
    }

    /// The numbers in a term that holds no range, in order.
    pub fn leaves(&self) -> Vec<&LinearExpr> {
        match self {
            Term::Int(form) => vec![form],
            _ => self.parts().iter().flat_map(Term::leaves).collect(),
        }
    }

    pub fn at(&self, values: &[i64]) -> Work<Value> {
        Ok(match self {
            Term::Int(form) => Value::Int(form.at(values)?),
            Term::Bool(truth) => Value::Bool(*truth),
            Term::List(items) => Value::list(items.iter().map(|item| item.at(values)).collect::<Work<_>>()?),
            Term::Range(low, high) => Value::Range(low.at(values)?, high.at(values)?),
        })
    }

    /// Whether this part of a shape can be `value`. Adds the variables' values to `numbers`.
    fn fits(&self, value: &Value, numbers: &mut Vec<i64>) -> bool {
        match (self, value) {
            (Term::Int(form), Value::Int(number)) if form.terms.is_empty() => form.constant == *number,
            (Term::Int(form), Value::Int(number)) => {
                numbers.push(if *number < 0 { -1 - number } else { *number });
                (*number < 0) == (form.constant < 0)
            }
            (Term::Bool(a), Value::Bool(b)) => a == b,
            (Term::List(items), Value::List(values)) => {
                items.len() == values.len()
                    && items.iter().zip(&**values).all(|(item, value)| item.fits(value, numbers))
            }
            _ => false,
        }
    }
}

impl Spot {
    pub fn of(position: &Position) -> Spot {
        let Position { turn, repeats, opening, .. } = *position;
        let prev = position.prev.iter().map(|value| value.as_ref().map(Term::of)).collect();
        Spot { state: position.state.iter().map(Term::of).collect(), turn, repeats, opening, prev }
    }
}

impl Shape {
    pub fn position(&self, numbers: &[i64]) -> Work<Position> {
        let Spot { turn, repeats, opening, .. } = self.spot;
        let state = self.spot.state.iter().map(|term| term.at(numbers)).collect::<Work<_>>()?;
        let prev = self.spot.prev.iter().map(|term| term.as_ref().map(|term| term.at(numbers)).transpose());
        Ok(Position { state, turn, repeats, opening, prev: prev.collect::<Work<_>>()? })
    }

    /// The numbers of a reduced position, if it has this shape.
    pub fn numbers(&self, position: &Position) -> Option<Vec<i64>> {
        let (spot, mut numbers) = (&self.spot, Vec::new());
        let fits = (spot.turn, spot.repeats, spot.opening) == (position.turn, position.repeats, position.opening)
            && spot.state.iter().zip(&position.state).all(|(term, value)| term.fits(value, &mut numbers))
            && spot.prev.iter().enumerate().all(|(index, term)| {
                match (term, position.prev.get(index).and_then(Option::as_ref)) {
                    (Some(term), Some(value)) => term.fits(value, &mut numbers),
                    (term, value) => term.is_none() && value.is_none(),
                }
            });
        fits.then_some(numbers)
    }
}
