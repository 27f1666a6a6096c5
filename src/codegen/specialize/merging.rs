//! Joins the values that the two sides of a condition give.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::partial::{PartialValue, UNKNOWN_LENGTH};
use super::stored::StoredList;
use super::{Flow, Specializer};
use crate::codegen::{Bounds, Term};

/// For each side, what is known there of the terms of its value.
type Known<'a> = [&'a FxHashMap<Term, Bounds>; 2];

/// Two lists with more candidates than this together are stored.
const MAX_MERGED: usize = 256;

impl Specializer<'_, '_> {
    pub(super) fn merge_terms(&mut self, condition: Term, yes: Term, no: Term, bounds: Known<'_>) -> Term {
        let of = |side: usize, term: Term| bounds[side].get(&term).copied().unwrap_or_else(|| self.terms.bounds(term));
        let both = of(0, yes).hull(of(1, no));
        self.terms.select_within(condition, yes, no, both)
    }

    /// `yes` where `condition` holds, else `no`. It is `Unset` if their types differ.
    pub(super) fn merge(
        &mut self,
        condition: Term,
        yes: &PartialValue,
        no: &PartialValue,
        bounds: Known<'_>,
    ) -> Flow<PartialValue> {
        use PartialValue::{Bool, Int, Range, Unset};
        self.step()?;
        Ok(match (yes, no) {
            (Int(a), Int(b)) => Int(self.merge_terms(condition, *a, *b, bounds)),
            (Range(a, b), Range(c, d)) => {
                Range(self.merge_terms(condition, *a, *c, bounds), self.merge_terms(condition, *b, *d, bounds))
            }
            _ if yes == no => {
                // The bounds of a length may have been found on each side.
                let mut keep = |term: Term| _ = self.merge_terms(condition, term, term, bounds);
                if let PartialValue::Padded(..) | PartialValue::Stored(_) = yes {
                    yes.each_term(&mut keep);
                }
                yes.clone()
            }
            (Bool(a), Bool(b)) => Bool(self.merge_truths(condition, *a, *b)),
            (Int(_) | Bool(_) | Unset, _) | (_, Int(_) | Bool(_) | Unset) => Unset,
            _ => match self.trial(usize::MAX, |this| this.merge_lists(condition, yes, no, bounds)) {
                Err(UNKNOWN_LENGTH) => Unset,
                merged => merged?,
            },
        })
    }

    fn merge_truths(&mut self, condition: Term, yes: Term, no: Term) -> Term {
        match (self.terms.truth(yes), self.terms.truth(no)) {
            (_, Some(false)) => self.terms.and(condition, yes),
            (Some(true), _) => self.terms.or(condition, no),
            (Some(false), _) => {
                let otherwise = self.terms.not(condition);
                self.terms.and(otherwise, no)
            }
            (_, Some(true)) => {
                let otherwise = self.terms.not(condition);
                self.terms.or(otherwise, yes)
            }
            _ => self.terms.select_within(condition, yes, no, Bounds::TRUTH),
        }
    }

    fn merge_lists(
        &mut self,
        condition: Term,
        yes: &PartialValue,
        no: &PartialValue,
        bounds: Known<'_>,
    ) -> Flow<PartialValue> {
        let is_padded = [yes, no].iter().any(|list| matches!(list, PartialValue::Padded(..)));
        if let (Some((length, a)), Some((other, b))) = (self.placed(yes), self.placed(no))
            && (length == other && a.len() == b.len() || is_padded && !yes.is_stored() && !no.is_stored())
        {
            let length = self.merge_terms(condition, length, other, bounds);
            let item = |place: usize| match (a.get(place), b.get(place)) {
                (Some(a), Some(b)) => self.merge(condition, a, b, bounds),
                (a, b) => a.or(b).cloned().ok_or(UNKNOWN_LENGTH),
            };
            let items = (0..a.len().max(b.len())).map(item).collect::<Flow<_>>()?;
            return self.padded(length, items);
        }
        let is_filtered = [yes, no].iter().any(|list| matches!(list, PartialValue::Filtered(_)));
        if is_filtered && let (Some(a), Some(b)) = (self.ascending(yes), self.ascending(no)) {
            let (mut sides, never) = (BTreeMap::<i64, [Term; 2]>::new(), self.terms.constant(false));
            for (side, members) in [a, b].into_iter().enumerate() {
                members
                    .into_iter()
                    .for_each(|(number, present)| sides.entry(number).or_insert([never; 2])[side] = present);
            }
            let merged = sides.into_iter().map(|(number, [a, b])| (number, self.merge_truths(condition, a, b)));
            let merged: Vec<(i64, Term)> = merged.collect();
            return self.set_of(merged);
        }
        if [yes, no].iter().all(|list| !matches!(list, PartialValue::Stored(_)))
            && let (Ok(a), Ok(b)) = (self.candidates(yes), self.candidates(no))
            && a.len() + b.len() <= MAX_MERGED
        {
            let otherwise = self.terms.not(condition);
            let sides = a.into_iter().map(|item| (condition, item)).chain(b.into_iter().map(|item| (otherwise, item)));
            let items = sides.map(|(side, (present, item))| (self.terms.and(side, present), item)).collect();
            return self.filtered(items);
        }
        if let (PartialValue::Stored(a), PartialValue::Stored(b)) = (yes, no) {
            let [at, length] =
                [(a.at, b.at), (a.length, b.length)].map(|(a, b)| self.merge_terms(condition, a, b, bounds));
            let items = a.items.join(&b.items).ok_or(UNKNOWN_LENGTH)?;
            return Ok(PartialValue::Stored(Rc::new(StoredList { at, length, items })));
        }
        self.branch(condition, |this, truth| {
            bounds[usize::from(!truth)].iter().for_each(|(term, bounds)| this.terms.refine(*term, *bounds));
            this.stored(if truth { yes } else { no }).map(PartialValue::Stored)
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
