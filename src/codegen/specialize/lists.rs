//! Specializes the operators on lists.

use std::rc::Rc;

use super::partial::{PartialValue, UNKNOWN_LENGTH};
use super::{Flow, Specializer, Stop};
use crate::base::diagnostic::Span;
use crate::codegen::{Bounds, Callee, Op, Term};
use crate::interp::{Value, eval};
use crate::lang::rules::{BinaryOp, Builtin, CompareOp};

impl Specializer<'_, '_> {
    pub(super) fn length(&mut self, list: &PartialValue) -> Flow<Term> {
        let zero = self.terms.constant(0);
        Ok(match list {
            PartialValue::Known(value) => self.terms.constant(value.len() as i64),
            PartialValue::List(items) => self.terms.constant(items.len() as i64),
            PartialValue::Filtered(items) => {
                items.iter().fold(zero, |count, (present, _)| self.terms.add(count, *present))
            }
            PartialValue::Called(_, length) => *length,
            PartialValue::Range(low, high) => {
                let span = self.terms.subtract(*high, *low);
                let count = self.terms.offset(span, 1);
                let count = self.terms.extreme(Op::Max, count, zero);
                self.check_within(count, Bounds::VALUE).map(|()| count)?
            }
            _ => return Err(UNKNOWN_LENGTH),
        })
    }

    pub(super) fn check_place(&mut self, list: &PartialValue, place: Term) -> Flow<()> {
        let (zero, length) = (self.terms.constant(0), self.length(list)?);
        let last = self.terms.offset(length, -1);
        let inside = self.between(zero, place, last);
        self.check(inside)
    }

    pub(super) fn index(&mut self, list: &PartialValue, place: Term) -> Flow<PartialValue> {
        self.check_place(list, place)?;
        self.item(list, place)
    }

    /// The item at `place`, which is known to be within the list.
    pub(super) fn item(&mut self, list: &PartialValue, place: Term) -> Flow<PartialValue> {
        let only = self.terms.known(place).and_then(|place| usize::try_from(place).ok());
        match (list, only) {
            (PartialValue::Range(low, _), _) => return Ok(PartialValue::Int(self.terms.add(*low, place))),
            (PartialValue::List(items), Some(place)) if place < items.len() => return Ok(items[place].clone()),
            (PartialValue::Known(value), Some(place)) if place < value.built_items().len() => {
                return self.partial(value.built_items()[place].clone());
            }
            (PartialValue::Called(call, _), _) => {
                let args = call.1.iter().copied().chain([place]).collect();
                let item = self.interpreted(Callee::Item(Box::new(call.0.clone())), args, Bounds::VALUE)?;
                if let Callee::Builtin(function) = call.0 {
                    // A divisor or a digit is at most its number.
                    let least = self.terms.constant(function == Builtin::Divisors);
                    let inside = self.between(least, item, call.1[0]);
                    self.terms.assume(inside, true);
                }
                return Ok(PartialValue::Int(item));
            }
            _ => {}
        }
        if let Some(value) = self.value(list).filter(is_table) {
            let item = self.terms.lookup(value.iter().map(|item| item.int()).collect(), place);
            return Ok(if matches!(value.get(0), Some(Value::Bool(_))) {
                PartialValue::Bool(item)
            } else {
                PartialValue::Int(item)
            });
        }
        let (mut before, mut chosen) = (self.terms.constant(0), None);
        for (present, item) in self.candidates(list)? {
            let here = self.terms.equal(place, before);
            let here = self.terms.and(present, here);
            before = self.terms.add(before, present);
            if self.terms.truth(here) != Some(false) {
                chosen = Some(match chosen {
                    Some(earlier) => self.choose(here, &item, &earlier)?,
                    None => item,
                });
            }
        }
        chosen.ok_or_else(|| self.bail())
    }

    /// The list with `new` as the item at `place`, which is within it.
    pub(super) fn changed(&mut self, list: &PartialValue, place: Term, new: &PartialValue) -> Flow<PartialValue> {
        let mut items = self.items(list)?;
        for (at, item) in items.iter_mut().enumerate() {
            let here = self.terms.is(place, at as i64);
            *item = self.choose(here, new, item)?;
        }
        Ok(PartialValue::list(items))
    }

    pub(super) fn splice(&mut self, list: &PartialValue, place: Term, parts: &PartialValue) -> Flow<PartialValue> {
        let (mut items, parts) = (self.items(list)?, self.items(parts)?);
        let place = self.terms.known(place).and_then(|place| usize::try_from(place).ok());
        let place = place.filter(|place| *place < items.len()).ok_or(UNKNOWN_LENGTH)?;
        items.splice(place..=place, parts);
        Ok(PartialValue::list(items))
    }

    pub(super) fn slice(&mut self, list: &PartialValue, first: Term, last: Term) -> Flow<PartialValue> {
        if let (Some(list), Some(first), Some(last)) =
            (self.value(list), self.terms.known(first), self.terms.known(last))
        {
            return self.computed(eval::slice(&list, first, last, Span::default()));
        }
        let some = self.terms.at_most(first, last);
        self.when(some, PartialValue::Unset, |this| {
            this.check_place(list, first)?;
            this.check_place(list, last).map(|()| PartialValue::Unset)
        })?;
        let items = self.items(list)?.into_iter().zip(0i64..).map(|(item, place)| {
            let place = self.terms.constant(place);
            (self.between(first, place, last), item)
        });
        let items = items.collect();
        Ok(self.filtered(items))
    }

    pub(super) fn join(&mut self, a: &PartialValue, b: &PartialValue) -> Flow<PartialValue> {
        if let (Some(a), Some(b)) = (self.value(a), self.value(b)) {
            return self.computed(eval::binary(BinaryOp::Join, &a, &b, Span::default()));
        }
        let items = [self.candidates(a)?, self.candidates(b)?].concat();
        Ok(self.filtered(items))
    }

    pub(super) fn same(&mut self, a: &PartialValue, b: &PartialValue) -> Flow<Term> {
        self.step()?;
        if let (Ok(a), Ok(b)) = (a.term(), b.term()) {
            return Ok(self.terms.equal(a, b));
        }
        let (length, other) = (self.length(a)?, self.length(b)?);
        let mut same = self.terms.equal(length, other);
        if self.terms.truth(same) == Some(false) || [length, other].iter().any(|n| self.terms.known(*n) == Some(0)) {
            return Ok(same);
        }
        for (a, b) in self.items(a)?.iter().zip(&self.items(b)?) {
            let pair = self.same(a, b)?;
            same = self.terms.and(same, pair);
        }
        Ok(same)
    }

    pub(super) fn contains(&mut self, list: &PartialValue, item: &PartialValue) -> Flow<Term> {
        match (list, self.value(list), self.value(item)) {
            (_, Some(list), Some(item)) => return Ok(self.terms.constant(eval::compare(CompareOp::In, &item, &list))),
            (PartialValue::Range(low, high), ..) => return Ok(self.between(*low, item.term()?, *high)),
            (_, Some(list), _) if list.len() > 8 && is_table(&list) => {
                let hull = list.iter().map(|item| Bounds::point(item.int())).fold(Bounds::point(0), Bounds::hull);
                if hull.count() <= 1 << 20 {
                    // One more entry on each side answers for all that lies beyond.
                    let (below, mut table) = (hull.low as i64 - 1, vec![0; hull.count() as usize + 2]);
                    list.iter().for_each(|item| table[(item.int() - below) as usize] = 1);
                    let place = self.terms.offset(item.term()?, -below);
                    let place = self.terms.clamp(place, 0, table.len() as i64 - 1);
                    return Ok(self.terms.lookup(table.into(), place));
                }
            }
            _ => {}
        }
        let mut found = self.terms.constant(false);
        for (present, candidate) in self.candidates(list)? {
            let same = self.same(&candidate, item)?;
            let here = self.terms.and(present, same);
            found = self.terms.or(found, here);
        }
        Ok(found)
    }

    /// A list of numbers that the interpreter makes.
    pub(super) fn called_list(&mut self, callee: Callee, args: Vec<Term>) -> Flow<PartialValue> {
        let lengths = Bounds::new(0, crate::base::limits::MAX_LIST_ITEMS as i64);
        let length = self.interpreted(Callee::Length(Box::new(callee.clone())), args.clone(), lengths)?;
        Ok(PartialValue::Called(Rc::new((callee, args)), length))
    }
}

/// Whether it is a built list of truth values, or of numbers that compiled code may hold.
pub(super) fn is_table(list: &Value) -> bool {
    let items = list.built_items();
    !items.is_empty() && items.iter().all(|item| !item.is_list() && !item.is_game() && Bounds::VALUE.holds(item.int()))
}
