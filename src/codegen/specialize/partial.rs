//! Values whose numbers are terms.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Flow, Specializer, Stop};
use crate::codegen::{Bounds, Callee, Term};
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
    /// Those of the items whose condition holds.
    Filtered(Rc<Vec<(Term, PartialValue)>>),
    /// A list of numbers that the interpreter makes from these arguments; and its length.
    Called(Rc<(Callee, Vec<Term>)>, Term),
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
            PartialValue::Known(_) | PartialValue::Filtered(_) | PartialValue::Called(..) | PartialValue::Unset => {}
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
            PartialValue::Filtered(_) | PartialValue::Called(..) | PartialValue::Unset => return None,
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
            PartialValue::Known(value) if value.len() <= MAX_ITEMS => {
                value.iter().map(|item| Ok((always, self.partial(item)?))).collect()
            }
            PartialValue::Range(low, high) => {
                // Counting from the first item can take fewer candidates than the range's hull has.
                let hull = Bounds::new(self.terms.bounds(*low).low, self.terms.bounds(*high).high);
                let most = Bounds::new(0, self.terms.gap(*high, *low).high).count();
                if hull.count().min(most) > MAX_ITEMS {
                    return Err(Stop::Refused("a list is too long to take item by item"));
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
    pub(super) fn filtered(&mut self, mut items: Vec<(Term, PartialValue)>) -> PartialValue {
        items.retain(|(present, _)| self.terms.truth(*present) != Some(false));
        match items.iter().all(|(present, _)| self.terms.truth(*present).is_some()) {
            true => PartialValue::list(items.into_iter().map(|(_, item)| item).collect()),
            false => PartialValue::Filtered(Rc::new(items)),
        }
    }

    /// The items of a list whose length is known.
    pub(super) fn items(&mut self, list: &PartialValue) -> Flow<Vec<PartialValue>> {
        let candidates = self.candidates(list)?;
        match self.filtered(candidates) {
            PartialValue::List(items) => Ok(Rc::unwrap_or_clone(items)),
            _ => Err(UNKNOWN_LENGTH),
        }
    }

    /// `yes` where `condition` holds, else `no`. `bounds` has what is known of their terms there.
    pub(super) fn merge(
        &mut self,
        condition: Term,
        yes: &PartialValue,
        no: &PartialValue,
        bounds: [&FxHashMap<Term, Bounds>; 2],
    ) -> Flow<PartialValue> {
        self.step()?;
        let mut choose = |a: Term, b: Term| {
            let of =
                |side: usize, term: Term| bounds[side].get(&term).copied().unwrap_or_else(|| self.terms.bounds(term));
            let both = of(0, a).hull(of(1, b));
            self.terms.select_within(condition, a, b, both)
        };
        Ok(match (yes, no) {
            (PartialValue::Int(a), PartialValue::Int(b)) => PartialValue::Int(choose(*a, *b)),
            (PartialValue::Range(a, b), PartialValue::Range(c, d)) => {
                PartialValue::Range(choose(*a, *c), choose(*b, *d))
            }
            _ if yes == no => yes.clone(),
            (PartialValue::Bool(a), PartialValue::Bool(b)) => {
                PartialValue::Bool(match (self.terms.truth(*a), self.terms.truth(*b)) {
                    (_, Some(false)) => self.terms.and(condition, *a),
                    (Some(true), _) => self.terms.or(condition, *b),
                    (Some(false), _) | (_, Some(true)) => {
                        let otherwise = self.terms.not(condition);
                        if self.terms.truth(*a) == Some(false) {
                            self.terms.and(otherwise, *b)
                        } else {
                            self.terms.or(otherwise, *a)
                        }
                    }
                    _ => self.terms.select_within(condition, *a, *b, Bounds::TRUTH),
                })
            }
            _ => {
                let (Ok(a), Ok(b)) = (self.candidates(yes), self.candidates(no)) else {
                    return Ok(PartialValue::Unset);
                };
                let whole = a.iter().chain(&b).all(|(present, _)| self.terms.truth(*present) == Some(true));
                if whole && a.len() == b.len() {
                    let items = a.iter().zip(&b).map(|((_, a), (_, b))| self.merge(condition, a, b, bounds));
                    return Ok(PartialValue::list(items.collect::<Flow<_>>()?));
                }
                let otherwise = self.terms.not(condition);
                let sides =
                    a.into_iter().map(|item| (condition, item)).chain(b.into_iter().map(|item| (otherwise, item)));
                let items = sides.map(|(side, (present, item))| (self.terms.and(side, present), item)).collect();
                self.filtered(items)
            }
        })
    }

    /// `yes` where `condition` holds, else `no`; both have been worked out in any case.
    pub(super) fn choose(&mut self, condition: Term, yes: &PartialValue, no: &PartialValue) -> Flow<PartialValue> {
        match self.terms.truth(condition) {
            Some(truth) => Ok(if truth { yes } else { no }.clone()),
            None => self.merge(condition, yes, no, [&FxHashMap::default(); 2]),
        }
    }
}
