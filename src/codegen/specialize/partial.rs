//! Values whose numbers are terms.

use std::rc::Rc;

use super::stored::StoredList;
use super::{Flow, Specializer, Stop};
use crate::codegen::{Bounds, Term};
use crate::interp::Value;

/// The most items of a list that are taken one by one.
pub const MAX_ITEMS: u64 = 1024;

pub const UNKNOWN_LENGTH: Stop = Stop::Refused("the length of a list depends on the position");

#[derive(Clone, Debug, PartialEq)]
pub enum PartialValue {
    Int(Term),
    Bool(Term),
    /// A list known beforehand.
    Known(Value),
    Range(Term, Term),
    List(Rc<Vec<PartialValue>>),
    /// Those of the items whose condition holds. As in `Padded`, no item has a part that is `Stored`, so
    /// one that is not there can be worked with harmlessly.
    Filtered(Rc<Vec<(Term, PartialValue)>>),
    /// So many of the items, from the first on.
    Padded(Term, Rc<Vec<PartialValue>>),
    Stored(Rc<StoredList>),
    /// No value that compiled code can hold.
    Unset,
}

impl PartialValue {
    pub fn list(items: Vec<PartialValue>) -> PartialValue {
        PartialValue::List(Rc::new(items))
    }

    pub fn term(&self) -> Flow<Term> {
        match self {
            PartialValue::Int(term) | PartialValue::Bool(term) => Ok(*term),
            _ => Err(UNKNOWN_LENGTH),
        }
    }

    /// Visits the terms that are the value's numbers whatever the position.
    pub fn each_term(&self, visit: &mut dyn FnMut(Term)) {
        match self {
            PartialValue::Int(term) | PartialValue::Bool(term) => visit(*term),
            PartialValue::Range(low, high) => [*low, *high].into_iter().for_each(visit),
            PartialValue::List(items) => items.iter().for_each(|item| item.each_term(visit)),
            PartialValue::Padded(length, _) => visit(*length),
            PartialValue::Stored(list) => [list.at, list.length].into_iter().for_each(visit),
            PartialValue::Known(_) | PartialValue::Filtered(_) | PartialValue::Unset => {}
        }
    }

    /// Whether it, or a part of it, lies in the scratch memory.
    pub fn is_stored(&self) -> bool {
        match self {
            PartialValue::List(items) => items.iter().any(PartialValue::is_stored),
            other => matches!(other, PartialValue::Stored(_)),
        }
    }
}

impl Specializer<'_, '_> {
    pub(super) fn partial(&mut self, value: Value) -> Flow<PartialValue> {
        match value {
            Value::Int(number) if Bounds::VALUE.holds(number) => Ok(PartialValue::Int(self.terms.constant(number))),
            Value::Int(_) | Value::Game(_) => Err(self.bail()),
            Value::Bool(truth) => Ok(self.constant_truth(truth)),
            Value::Range(low, high) => {
                Ok(PartialValue::Range(self.partial(Value::Int(low))?.term()?, self.partial(Value::Int(high))?.term()?))
            }
            Value::List(_) => Ok(PartialValue::Known(value)),
        }
    }

    /// The value, if it is the same in every position that gets here.
    pub(super) fn value(&self, partial: &PartialValue) -> Option<Value> {
        Some(match partial {
            PartialValue::Int(term) => Value::Int(self.terms.known(*term)?),
            PartialValue::Bool(term) => Value::Bool(self.terms.truth(*term)?),
            PartialValue::Known(value) => value.clone(),
            PartialValue::Range(low, high) => Value::Range(self.terms.known(*low)?, self.terms.known(*high)?),
            PartialValue::List(items) => Value::list(self.values(items)?),
            _ => return None,
        })
    }

    pub(super) fn values(&self, partials: &[PartialValue]) -> Option<Vec<Value>> {
        partials.iter().map(|partial| self.value(partial)).collect()
    }

    /// Every item that a list can have, in order, with the condition under which it is there.
    pub(super) fn candidates(&mut self, list: &PartialValue) -> Flow<Vec<(Term, PartialValue)>> {
        let always = self.terms.constant(true);
        match list {
            PartialValue::Filtered(items) => Ok(items.to_vec()),
            PartialValue::List(items) => Ok(items.iter().map(|item| (always, item.clone())).collect()),
            PartialValue::Padded(length, items) => {
                let present = |(place, item): (i64, &PartialValue)| {
                    let place = self.terms.constant(place);
                    (self.terms.less(place, *length), item.clone())
                };
                Ok((0..).zip(items.iter()).map(present).collect())
            }
            PartialValue::Stored(stored) => {
                let length = self.terms.known(stored.length).filter(|length| *length <= MAX_ITEMS as i64);
                Ok(self
                    .exactly(list, length.ok_or(UNKNOWN_LENGTH)?.max(0) as usize)?
                    .into_iter()
                    .map(|item| (always, item))
                    .collect())
            }
            PartialValue::Known(value) if value.len() <= MAX_ITEMS => {
                value.iter().map(|item| Ok((always, self.partial(item)?))).collect()
            }
            PartialValue::Range(low, high) => {
                // Counting from the first item can take fewer candidates than the range's hull has.
                let hull = Bounds::new(self.terms.bounds(*low).low, self.terms.bounds(*high).high);
                let most = Bounds::new(0, self.terms.gap(*high, *low).high).count();
                if hull.count().min(most) > MAX_ITEMS {
                    return Err(UNKNOWN_LENGTH);
                }
                let first = if hull.count() <= most { self.terms.constant(hull.low as i64) } else { *low };
                let candidate = |place: u64| {
                    let item = self.terms.offset(first, place as i64);
                    (self.between(*low, item, *high), PartialValue::Int(item))
                };
                Ok((0..hull.count().min(most)).map(candidate).collect())
            }
            _ => Err(UNKNOWN_LENGTH),
        }
    }

    pub(super) fn between(&mut self, low: Term, item: Term, high: Term) -> Term {
        let (above, below) = (self.terms.at_most(low, item), self.terms.at_most(item, high));
        self.terms.and(above, below)
    }

    /// A plain list if every item is known to be there or not.
    pub(super) fn filtered(&mut self, mut items: Vec<(Term, PartialValue)>) -> Flow<PartialValue> {
        items.retain(|(present, _)| self.terms.truth(*present) != Some(false));
        Ok(if items.iter().all(|(present, _)| self.terms.truth(*present).is_some()) {
            PartialValue::list(items.into_iter().map(|(_, item)| item).collect())
        } else if items.len() as u64 > MAX_ITEMS || items.iter().any(|(_, item)| item.is_stored()) {
            PartialValue::Stored(self.compacted(&items)?)
        } else {
            PartialValue::Filtered(Rc::new(items))
        })
    }

    /// The first `length` of the items, which are at least so many.
    pub(super) fn padded(&mut self, length: Term, mut items: Vec<PartialValue>) -> Flow<PartialValue> {
        items.truncate(self.terms.bounds(length).high.clamp(0, items.len() as i128) as usize);
        if items.is_empty() || self.terms.bounds(length).low >= items.len() as i128 {
            return Ok(PartialValue::list(items));
        }
        let is_stored = items.iter().any(PartialValue::is_stored);
        let list = PartialValue::Padded(length, Rc::new(items));
        if is_stored { self.stored(&list).map(PartialValue::Stored) } else { Ok(list) }
    }

    /// The length of a list that is not stored, and its items by place, if each has a fixed place.
    pub(super) fn placed(&mut self, list: &PartialValue) -> Option<(Term, Vec<PartialValue>)> {
        match list {
            PartialValue::Padded(length, items) => Some((*length, items.to_vec())),
            PartialValue::Stored(_) => None,
            _ => self.items(list).ok().map(|items| (self.terms.constant(items.len() as i64), items)),
        }
    }

    /// The items of a list whose length is known.
    pub(super) fn items(&mut self, list: &PartialValue) -> Flow<Vec<PartialValue>> {
        let mut items = Vec::new();
        for (present, item) in self.candidates(list)? {
            items.extend(self.terms.truth(present).ok_or(UNKNOWN_LENGTH)?.then_some(item));
        }
        Ok(items)
    }

    /// The items of a list that fails a `Check` unless it has so many.
    pub(super) fn exactly(&mut self, list: &PartialValue, count: usize) -> Flow<Vec<PartialValue>> {
        let length = self.length(list)?;
        let is_right = self.terms.is(length, count as i64);
        self.check(is_right)?;
        if let PartialValue::List(items) = list {
            return Ok(items.to_vec());
        }
        let list = self.indexable(list)?;
        let item = |place: i64| {
            let place = self.terms.constant(place);
            self.item(&list, place)
        };
        (0..count as i64).map(item).collect()
    }

    /// The same list, in a form whose items are quick to find by place.
    pub(super) fn indexable(&mut self, list: &PartialValue) -> Flow<PartialValue> {
        if let PartialValue::Filtered(_) = list {
            return self.items(list).map(PartialValue::list).or_else(|_| self.stored(list).map(PartialValue::Stored));
        }
        Ok(list.clone())
    }

    /// The places of a list of this length.
    pub(super) fn places(&mut self, length: Term) -> PartialValue {
        PartialValue::Range(self.terms.constant(0), self.terms.offset(length, -1))
    }
}
