//! Specializes comprehensions: item by item where they are short, and else as loops that fill a list.

use std::rc::Rc;

use super::partial::{MAX_ITEMS, PartialValue, UNKNOWN_LENGTH};
use super::stored::{GrowingList, StoredList};
use super::{Flow, Specializer};
use crate::base::deep;
use crate::codegen::Term;
use crate::ir::{Clause, Comprehension, Expr};

/// With several binders, there is room for so many items more than the first has values.
const SPARE_ITEMS: i64 = 1 << 11;

impl Specializer<'_, '_> {
    pub(super) fn comprehension(&mut self, cases: &Comprehension) -> Flow<PartialValue> {
        let (name, mut items) = (std::ptr::from_ref(cases), Vec::new());
        if !self.long_lists.contains(&name) {
            match self.trial(usize::MAX, |this| this.collect(&cases.item, &cases.clauses, &mut items)) {
                Err(UNKNOWN_LENGTH) => _ = self.long_lists.insert(name),
                flow => return flow.and_then(|()| self.filtered(items)),
            }
        }
        let Some((Clause::Bind(pattern, list), rest)) = cases.clauses.split_first() else { return Err(UNKNOWN_LENGTH) };
        let list = self.eval(list)?;
        let length = self.length(&list)?;
        let has_binders = rest.iter().any(|clause| !matches!(clause, Clause::Filter(_)));
        let room = self.terms.offset(length, if has_binders { SPARE_ITEMS } else { 0 });
        let made = self.grown(room, |this, made| {
            this.for_each(&list, &mut |this, value| {
                this.resume(made);
                this.bind(pattern, value)?;
                this.fill(&cases.item, rest, made)
            })
        })?;
        Ok(PartialValue::Stored(Rc::new(if rest.is_empty() { StoredList { length, ..made } } else { made })))
    }

    /// Appends each item that the clauses can give, with the condition under which they do.
    fn collect(&mut self, item: &Expr, clauses: &[Clause], items: &mut Vec<(Term, PartialValue)>) -> Flow<()> {
        let Some((clause, rest)) = clauses.split_first() else {
            items.push((self.terms.constant(true), self.eval(item)?));
            return if items.len() as u64 > MAX_ITEMS { Err(UNKNOWN_LENGTH) } else { Ok(()) };
        };
        let (pattern, cases) = match clause {
            Clause::Bind(pattern, list) => {
                let list = self.eval(list)?;
                // A list of known length is worth keeping apart for longer, since many uses need that.
                let is_known = self.value(&list).is_some() && !self.is_compact;
                if self.looped(&list, self.unrolled_folds.max(if is_known { 64 } else { 0 }))?.is_some() {
                    return Err(UNKNOWN_LENGTH);
                }
                (Some(pattern), self.candidates(&list)?)
            }
            _ => (None, vec![(self.term(clause.expr())?, PartialValue::Unset)]),
        };
        for (condition, value) in cases {
            let first = items.len();
            self.only_if(condition, |this| {
                pattern.map_or(Ok(()), |pattern| this.bind(pattern, value.clone()))?;
                deep(|| this.collect(item, rest, items))
            })?;
            // Inside the arm the condition is assumed, so joining it there would drop it.
            for (present, _) in &mut items[first..] {
                *present = self.terms.and(condition, *present);
            }
        }
        Ok(())
    }

    /// As `collect`, at run time.
    fn fill(&mut self, item: &Expr, clauses: &[Clause], made: &mut GrowingList) -> Flow<()> {
        match clauses.split_first() {
            None => self.eval(item).and_then(|item| self.append(made, &item)),
            Some((Clause::Bind(pattern, list), rest)) => {
                let list = self.eval(list)?;
                self.for_each(&list, &mut |this, value| {
                    this.resume(made);
                    this.bind(pattern, value)?;
                    deep(|| this.fill(item, rest, made))
                })
            }
            Some((filter, rest)) => {
                let condition = self.term(filter.expr())?;
                self.only_if(condition, |this| this.fill(item, rest, made))
            }
        }
    }
}
