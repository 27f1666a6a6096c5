//! Specializes the operators on lists: item by item where each item has a fixed place, and else on stored lists.

use super::partial::{PartialValue, UNKNOWN_LENGTH};
use super::{Flow, Specializer};
use crate::base::diagnostic::Span;
use crate::codegen::{Bounds, Op, Term};
use crate::interp::{Value, eval};
use crate::lang::rules::{BinaryOp, Builtin, CompareOp};

/// So many items may be put after a list of unknown length without storing it.
const MAX_APPENDED: usize = 4;

impl Specializer<'_, '_> {
    pub(super) fn length(&mut self, list: &PartialValue) -> Flow<Term> {
        let zero = self.terms.constant(0);
        Ok(match list {
            PartialValue::Known(value) => self.terms.constant(value.len() as i64),
            PartialValue::List(items) => self.terms.constant(items.len() as i64),
            PartialValue::Filtered(items) => {
                items.iter().fold(zero, |count, (present, _)| self.terms.add(count, *present))
            }
            PartialValue::Padded(length, _) => *length,
            PartialValue::Stored(list) => list.length,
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
            (PartialValue::Stored(list), _) => return self.stored_item(list, place),
            (PartialValue::List(items) | PartialValue::Padded(_, items), Some(place)) if place < items.len() => {
                return Ok(items[place].clone());
            }
            (PartialValue::Known(value), Some(place)) if place < value.built_items().len() => {
                return self.partial(value.built_items()[place].clone());
            }
            _ => {}
        }
        if let Some(value) = self.value(list) {
            if let Some(item) = self.looked_up(&value, place) {
                return Ok(item);
            }
            if value.len() > 4 {
                return self.stored(list).and_then(|list| self.stored_item(&list, place));
            }
        }
        let always = self.terms.constant(true);
        let candidates = match list {
            PartialValue::Padded(_, items) => items.iter().map(|item| (always, item.clone())).collect(),
            _ => self.candidates(list)?,
        };
        let (mut before, mut chosen) = (self.terms.constant(0), None);
        for (present, item) in candidates {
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
        let Some((length, mut items)) = self.placed(list) else { return self.stored_with(list, place, new) };
        for (at, item) in items.iter_mut().enumerate() {
            let here = self.terms.is(place, at as i64);
            *item = match self.terms.truth(here) {
                Some(true) => new.clone(),
                Some(false) => continue,
                None => self.choose(here, new, item)?,
            };
        }
        self.padded(length, items)
    }

    pub(super) fn splice(&mut self, list: &PartialValue, place: Term, parts: &PartialValue) -> Flow<PartialValue> {
        let only = self.terms.known(place).and_then(|place| usize::try_from(place).ok());
        if let (Some((length, mut items)), Some(place)) = (self.placed(list), only)
            && let Some((count, parts)) = self.placed(parts).filter(|_| place < items.len())
            && self.terms.known(count) == Some(parts.len() as i64)
        {
            let length = self.terms.offset(length, parts.len() as i64 - 1);
            items.splice(place..=place, parts);
            return self.padded(length, items);
        }
        self.stored_splice(list, place, parts)
    }

    pub(super) fn slice(&mut self, list: &PartialValue, first: Term, last: Term) -> Flow<PartialValue> {
        if let (Some(list), Some(first), Some(last)) =
            (self.value(list), self.terms.known(first), self.terms.known(last))
        {
            return self.computed(eval::slice(&list, first, last, Span::default()));
        }
        let some = self.terms.at_most(first, last);
        self.only_if(some, |this| this.check_place(list, first).and_then(|()| this.check_place(list, last)))?;
        let Some((_, items)) = self.placed(list) else {
            let (list, count) = (self.stored(list)?, self.length(&PartialValue::Range(first, last))?);
            let (zero, most) = (self.terms.constant(0), Bounds::VALUE.meet(self.terms.bounds(list.length)).high);
            let first = self.terms.select_within(some, first, zero, Bounds::new(0, most));
            self.terms.refine(count, Bounds::at_most(most));
            return Ok(self.part(&list, first, count));
        };
        if let Some(from) = self.terms.known(first).and_then(|first| items.get(usize::try_from(first).ok()?..)) {
            let count = self.length(&PartialValue::Range(first, last))?;
            self.terms.refine(count, Bounds::at_most(from.len() as u64));
            return self.padded(count, from.to_vec());
        }
        let items = items.into_iter().zip(0i64..).map(|(item, place)| {
            let place = self.terms.constant(place);
            (self.between(first, place, last), item)
        });
        let items = items.collect();
        self.filtered(items)
    }

    pub(super) fn join(&mut self, a: &PartialValue, b: &PartialValue) -> Flow<PartialValue> {
        if let (Some(a), Some(b)) = (self.value(a), self.value(b)) {
            return self.computed(eval::binary(BinaryOp::Join, &a, &b, Span::default()));
        }
        if let (PartialValue::Padded(length, items), Some((count, more))) = (a, self.placed(b))
            && more.len() <= MAX_APPENDED
            && !b.is_stored()
        {
            return self.appended((*length, items), (count, &more));
        }
        if let (Some((count, first)), PartialValue::Padded(length, items)) = (self.placed(a), b)
            && self.terms.known(count) == Some(first.len() as i64)
        {
            let length = self.terms.add(count, *length);
            return self.padded(length, [&first[..], items].concat());
        }
        if [a, b].iter().all(|list| !matches!(list, PartialValue::Stored(_)))
            && let (Ok(a), Ok(b)) = (self.candidates(a), self.candidates(b))
        {
            return self.filtered([a, b].concat());
        }
        self.concatenated(&[a, b]).map(PartialValue::Stored)
    }

    /// One padded list after another.
    fn appended(
        &mut self,
        (length, items): (Term, &[PartialValue]),
        (count, more): (Term, &[PartialValue]),
    ) -> Flow<PartialValue> {
        let mut all = Vec::new();
        for place in 0..items.len() + more.len() {
            let mut chosen = items.get(place).cloned();
            for (start, item) in (0..=place).rev().zip(more) {
                let here = self.terms.is(length, start as i64);
                chosen = Some(chosen.map_or(Ok(item.clone()), |other| self.choose(here, item, &other))?);
            }
            all.extend(chosen);
        }
        let length = self.terms.add(length, count);
        self.padded(length, all)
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
        if let (Some((_, a)), Some((_, b))) = (self.placed(a), self.placed(b)) {
            for ((a, b), place) in a.iter().zip(&b).zip(0i64..) {
                let (pair, place) = (self.same(a, b)?, self.terms.constant(place));
                let is_past = self.terms.at_most(length, place);
                let pair = self.terms.or(is_past, pair);
                same = self.terms.and(same, pair);
            }
            return Ok(same);
        }
        let (length, never) =
            (if self.terms.known(other).is_some() { other } else { length }, self.constant_truth(false));
        self.when(same, never, |this| this.same_items(a, b, length).map(PartialValue::Bool))?.term()
    }

    pub(super) fn contains(&mut self, list: &PartialValue, item: &PartialValue) -> Flow<Term> {
        let known: Option<Value> = self.value(list);
        if let (Some(list), Some(item)) = (&known, self.value(item)) {
            return Ok(self.terms.constant(eval::compare(CompareOp::In, &item, list)));
        }
        if let PartialValue::Range(low, high) = list {
            return Ok(self.between(*low, item.term()?, *high));
        }
        if let Some(found) =
            known.and_then(|list| self.is_listed(&list, item)).map(Ok).or_else(|| self.is_member(list, item))
        {
            return found;
        }
        if self.looped(list, self.unrolled_folds)?.is_some() {
            let item = self.indexable(item)?;
            return self.total(Builtin::Any, list, &mut |this, candidate| this.same(&candidate, &item));
        }
        let mut found = self.terms.constant(false);
        for (present, candidate) in self.candidates(list)? {
            let same = self.same(&candidate, item)?;
            let here = self.terms.and(present, same);
            found = self.terms.or(found, here);
        }
        Ok(found)
    }

    /// Gives `demand`, a check or a guard, the conditions under which every number in the value is within `bounds`.
    pub(super) fn demand_within(
        &mut self,
        value: &PartialValue,
        bounds: Bounds,
        demand: fn(&mut Self, Term) -> Flow<()>,
    ) -> Flow<()> {
        if let PartialValue::List(items) = value {
            return items.iter().try_for_each(|item| self.demand_within(item, bounds, demand));
        }
        let inside = self.is_within(value, bounds)?;
        demand(self, inside)
    }

    fn is_within(&mut self, value: &PartialValue, bounds: Bounds) -> Flow<Term> {
        match value {
            PartialValue::Int(number) | PartialValue::Bool(number) => {
                Ok(self.terms.terms.inside(*number, self.terms.terms.bounds(*number), bounds))
            }
            PartialValue::Stored(list) if list.items.is_within(bounds) => Ok(self.terms.constant(true)),
            _ => self.total(Builtin::All, value, &mut |this, item| this.is_within(&item, bounds)),
        }
    }
}
