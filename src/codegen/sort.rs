//! What is known beforehand of a value that compiled code keeps in words.

use super::{Bounds, LIMIT, scratch};
use crate::interp::Value;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sort {
    /// There is no such value, as for the items of `[]`.
    Nothing,
    Int(Bounds),
    Bool,
    /// Two words: where the items lie in the scratch memory, and how many there are, within these bounds.
    List(Bounds, Box<Sort>),
    /// A list of known length, as the words of its items. It is never an item of a `List`.
    Row(Vec<Sort>),
}

impl Sort {
    pub const LENGTHS: Bounds = Bounds { low: 0, high: scratch::WORDS as i128 };

    /// A list of any length.
    pub fn list(items: Sort) -> Sort {
        Sort::List(Sort::LENGTHS, Box::new(items))
    }

    /// `None` for a value that compiled code cannot hold.
    pub fn of(value: &Value) -> Option<Sort> {
        let items = match value {
            Value::Int(number) => return Bounds::VALUE.holds(*number).then(|| Sort::Int(Bounds::point(*number))),
            Value::Bool(_) => return Some(Sort::Bool),
            Value::Game(_) => return None,
            _ if value.len() > scratch::WORDS as u64 => return None,
            _ => value.iter().try_fold(Sort::Nothing, |all, item| all.join(&Sort::of(&item)?))?,
        };
        Some(Sort::List(Bounds::point(value.len()), Box::new(items)))
    }

    /// How many words it takes.
    pub fn width(&self) -> usize {
        match self {
            Sort::Nothing | Sort::Int(_) | Sort::Bool => 1,
            Sort::List(..) => 2,
            Sort::Row(items) => items.iter().map(Sort::width).sum(),
        }
    }

    /// The same values, without any `Row`.
    fn flat(&self) -> Option<Sort> {
        let Sort::Row(items) = self else { return Some(self.clone()) };
        let all = items.iter().try_fold(Sort::Nothing, |all, item| all.join(&item.flat()?))?;
        Some(Sort::List(Bounds::point(items.len() as u64), Box::new(all)))
    }

    /// The least sort that has the values of both; `None` if their types differ.
    pub fn join(&self, other: &Sort) -> Option<Sort> {
        self.combined(other, Bounds::hull)
    }

    /// As `join`, but bounds that grow go on to the next of a few marks, so that repeating it soon comes to rest.
    pub fn widened(&self, other: &Sort) -> Option<Sort> {
        self.combined(other, |old, new| {
            let low = [0, -1, -(1 << 24)].into_iter().find(|mark| *mark <= new.low).unwrap_or((-LIMIT).into());
            let high = [63, 1 << 24].into_iter().find(|mark| *mark >= new.high).unwrap_or(LIMIT.into());
            Bounds::new(
                if new.low < old.low { low } else { old.low },
                if new.high > old.high { high } else { old.high },
            )
        })
    }

    pub fn covers(&self, other: &Sort) -> bool {
        self.join(other).as_ref() == Some(self)
    }

    fn combined(&self, other: &Sort, both: fn(Bounds, Bounds) -> Bounds) -> Option<Sort> {
        Some(match (self, other) {
            (Sort::Nothing, only) | (only, Sort::Nothing) => only.clone(),
            (Sort::Int(a), Sort::Int(b)) => Sort::Int(both(*a, *b)),
            (Sort::Bool, Sort::Bool) => Sort::Bool,
            (Sort::List(a, these), Sort::List(b, those)) => {
                Sort::List(Sort::LENGTHS.meet(both(*a, *b)), Box::new(these.combined(those, both)?))
            }
            (Sort::Row(a), Sort::Row(b)) if a.len() == b.len() => {
                Sort::Row(a.iter().zip(b).map(|(a, b)| a.combined(b, both)).collect::<Option<_>>()?)
            }
            (Sort::Row(_), _) | (_, Sort::Row(_)) => self.flat()?.combined(&other.flat()?, both)?,
            _ => return None,
        })
    }

    /// Whether every number in such a value is within `bounds`.
    pub fn is_within(&self, bounds: Bounds) -> bool {
        match self {
            Sort::Nothing => true,
            Sort::Int(own) => own.within(bounds),
            Sort::Bool => Bounds::TRUTH.within(bounds),
            Sort::List(_, items) => items.is_within(bounds),
            Sort::Row(items) => items.iter().all(|item| item.is_within(bounds)),
        }
    }

    /// All the values of its type.
    pub fn unbounded(&self) -> Sort {
        match self {
            Sort::Int(_) => Sort::Int(Bounds::VALUE),
            Sort::List(_, items) => Sort::list(items.unbounded()),
            other => other.clone(),
        }
    }
}
