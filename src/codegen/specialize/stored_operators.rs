//! The operators and functions on lists whose length is not known beforehand, as loops.

use std::rc::Rc;

use super::partial::{PartialValue, UNKNOWN_LENGTH};
use super::stored::StoredList;
use super::{Flow, Specializer};
use crate::codegen::{Bounds, Callee, Op, Sort, Stmt, Term};
use crate::lang::rules::Builtin;

impl Specializer<'_, '_> {
    /// The items of several lists, one after another.
    pub(super) fn concatenated(&mut self, lists: &[&PartialValue]) -> Flow<Rc<StoredList>> {
        let lists: Vec<Rc<StoredList>> = lists.iter().map(|list| self.stored(list)).collect::<Flow<_>>()?;
        let items = lists.iter().try_fold(Sort::Nothing, |all, list| all.join(&list.items)).ok_or(UNKNOWN_LENGTH)?;
        let length = lists.iter().fold(self.terms.constant(0), |all, list| self.terms.add(all, list.length));
        let (at, width) = (self.allocate(length, items.width())?, items.width() as i64);
        let mut next = at;
        for list in lists {
            let words = self.terms.scale(list.length, width);
            self.each_place(words, |this, place| {
                let [from, to] = [list.at, next].map(|start| this.terms.add(start, place));
                let word = this.load(from, Bounds::WORD);
                this.write(to, &[word]);
                Ok(())
            })?;
            next = self.terms.add(next, words);
        }
        Ok(Rc::new(StoredList { at, length, items }))
    }

    pub(super) fn stored_with(&mut self, list: &PartialValue, place: Term, new: &PartialValue) -> Flow<PartialValue> {
        let ((words, sort), copy) = (self.words(new)?, self.concatenated(&[list])?);
        // An empty list has no place to change.
        let items = Some(&copy.items).filter(|items| **items != Sort::Nothing).ok_or_else(|| self.bail())?;
        let place = self.terms.add_multiple(copy.at, place, words.len() as i64);
        self.write(place, &words);
        Ok(PartialValue::Stored(Rc::new(StoredList { items: items.join(&sort).ok_or(UNKNOWN_LENGTH)?, ..*copy })))
    }

    /// So many items from the place `first` on, all of which are within the list.
    pub(super) fn part(&mut self, list: &StoredList, first: Term, length: Term) -> PartialValue {
        let at = self.terms.add_multiple(list.at, first, list.items.width() as i64);
        PartialValue::Stored(Rc::new(StoredList { at, length, items: list.items.clone() }))
    }

    pub(super) fn stored_splice(
        &mut self,
        list: &PartialValue,
        place: Term,
        parts: &PartialValue,
    ) -> Flow<PartialValue> {
        let (list, zero, next) = (self.stored(list)?, self.terms.constant(0), self.terms.offset(place, 1));
        let rest = self.terms.subtract(list.length, next);
        let (before, after) = (self.part(&list, zero, place), self.part(&list, next, rest));
        self.concatenated(&[&before, parts, &after]).map(PartialValue::Stored)
    }

    /// Whether two lists of this length have the same items.
    pub(super) fn same_items(&mut self, a: &PartialValue, b: &PartialValue, length: Term) -> Flow<Term> {
        let (a, b, places) = (self.indexable(a)?, self.indexable(b)?, self.places(length));
        self.total(Builtin::All, &places, &mut |this, place| {
            let (a, b) = (this.item(&a, place.term()?)?, this.item(&b, place.term()?)?);
            crate::base::deep(|| this.same(&a, &b))
        })
    }

    /// The least number below `count` for which `test` holds, or else `count`.
    pub(super) fn first_below(
        &mut self,
        count: Term,
        mut test: impl FnMut(&mut Self, Term) -> Flow<Term>,
    ) -> Flow<Term> {
        let (found, done) = (self.terms.register(), self.terms.label());
        self.push(Stmt::Set(found, count));
        let search = self.scoped(|this| {
            this.each_place(count, |this, place| {
                let holds = test(this, place)?;
                this.push(Stmt::when(holds, vec![Stmt::Set(found, place), Stmt::Exit(done)]));
                Ok(())
            })
        })?;
        self.push(Stmt::Block(done, search.0));
        let most = Bounds::VALUE.meet(self.terms.bounds(count)).high;
        Ok(self.terms.get(&mut self.code, found, Bounds::new(0, most)))
    }

    /// Puts an item's `words` among the `count` sorted items at `at`. `earlier` gives the words of the item at a
    /// place in the memory, and whether that item stays before the new one.
    fn insert(
        &mut self,
        at: Term,
        count: Term,
        words: &[Term],
        mut earlier: impl FnMut(&mut Self, Term) -> Flow<(Vec<Term>, Term)>,
    ) -> Flow<()> {
        let width = words.len() as i64;
        let end = self.terms.add_multiple(at, count, width);
        let moved = self.first_below(count, |this, back| {
            let to = this.terms.add_multiple(end, back, -width);
            let from = this.terms.offset(to, -width);
            let (other, stays) = earlier(this, from)?;
            this.write(to, &other);
            Ok(stays)
        })?;
        let place = self.terms.add_multiple(end, moved, -width);
        self.write(place, words);
        Ok(())
    }

    /// Sorts numbers by insertion. Zeros stay only with `keeps_zeros`.
    pub(super) fn sorted_numbers(&mut self, list: &PartialValue, keeps_zeros: bool) -> Flow<PartialValue> {
        let (room, count) = (self.length(list)?, self.terms.register());
        let (at, mut items) = (self.allocate(room, 1)?, Sort::Nothing);
        self.set(count, 0);
        self.for_each(list, &mut |this, item| {
            let (number, is_zero) = (item.term()?, this.terms.terms.is(item.term()?, 0));
            let is_kept = if keeps_zeros { this.terms.constant(true) } else { this.terms.not(is_zero) };
            this.only_if(is_kept, |this| {
                items = items.join(&this.words(&item)?.1).ok_or(UNKNOWN_LENGTH)?;
                let before = this.advance(count);
                this.insert(at, before, &[number], |this, from| {
                    let other = this.load(from, Bounds::VALUE);
                    Ok((vec![other], this.terms.at_most(other, number)))
                })
            })
        })?;
        let most = Sort::LENGTHS.meet(self.terms.bounds(room)).high;
        let length = if keeps_zeros { room } else { self.terms.get(&mut self.code, count, Bounds::new(0, most)) };
        Ok(PartialValue::Stored(Rc::new(StoredList { at, length, items })))
    }

    /// Sorts lists of numbers by insertion.
    pub(super) fn sorted_rows(&mut self, list: &StoredList) -> Flow<PartialValue> {
        let at = self.allocate(list.length, 2)?;
        self.each_place(list.length, |this, before| {
            let row = this.stored_item(list, before)?;
            let (words, _) = this.words(&row)?;
            this.insert(at, before, &words, |this, from| {
                let other = this.loaded(from, &list.items)?;
                Ok((this.words(&other)?.0, this.row_at_most(&other, &row)?))
            })
        })?;
        Ok(PartialValue::Stored(Rc::new(StoredList { at, length: list.length, items: list.items.clone() })))
    }

    /// Whether one list of numbers comes no later than another, as in a dictionary.
    fn row_at_most(&mut self, a: &PartialValue, b: &PartialValue) -> Flow<Term> {
        let (length, other) = (self.length(a)?, self.length(b)?);
        let numbers = |this: &mut Self, place: Term| Ok((this.item(a, place)?.term()?, this.item(b, place)?.term()?));
        let common = self.terms.extreme(Op::Min, length, other);
        let first = self.first_below(common, |this, place| {
            let same = numbers(this, place).map(|(a, b)| this.terms.equal(a, b))?;
            Ok(this.terms.not(same))
        })?;
        let (differs, is_no_longer) = (self.terms.less(first, common), self.terms.at_most(length, other));
        let by_numbers = |this: &mut Self| numbers(this, first).map(|(a, b)| PartialValue::Bool(this.terms.less(a, b)));
        self.when(differs, PartialValue::Bool(is_no_longer), by_numbers)?.term()
    }

    /// A rarer function of lists, which the interpreter works out.
    pub(super) fn interpreted_builtin(&mut self, function: Builtin, args: &[PartialValue]) -> Flow<PartialValue> {
        use Builtin::*;
        let (mut args, places) = (args.to_vec(), Sort::list(Sort::Int(Sort::LENGTHS)));
        let list = usize::from(function == InRecurrence);
        if args[list].term().is_err() {
            args[list] = PartialValue::Stored(self.stored(&args[list])?);
        }
        let sort = match (function, self.words(&args[0])?.1) {
            (Sorted | Permute, same) => same,
            (Subsets, Sort::List(lengths, items)) => Sort::list(Sort::List(Bounds::new(0, lengths.high), items)),
            (Inverse | Compose, Sort::List(lengths, _)) => {
                Sort::List(lengths, Box::new(Sort::Int(Bounds::new(0, lengths.high))))
            }
            (Order, _) => Sort::Int(Bounds::VALUE),
            (InRecurrence, _) => Sort::Bool,
            (Divisors | Digits, Sort::Int(number)) => {
                let least = i128::from(function == Divisors);
                Sort::list(Sort::Int(Bounds::new(least, number.high.max(least + 1))))
            }
            _ => Sort::list(places),
        };
        self.interpreted_on_lists(Callee::Builtin(function), &args, sort)
    }
}
