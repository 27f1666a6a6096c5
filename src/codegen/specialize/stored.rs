//! Lists in the scratch memory. A list is never changed once it is made, so parts of it can be shared.

use std::rc::Rc;
use std::sync::Arc;

use super::partial::{PartialValue, UNKNOWN_LENGTH};
use super::{Flow, Specializer, Stop};
use crate::codegen::{Bounds, Callee, Op, Register, Sort, Stmt, Term, Width, scratch};
use crate::interp::Value;

const NO_SORT: Stop = Stop::Refused("a list is too long, or holds numbers past 2**61");

#[derive(Debug, PartialEq)]
pub struct StoredList {
    pub at: Term,
    pub length: Term,
    pub items: Sort,
}

/// A list that items are being added to, in room that was set aside for it.
pub(super) struct GrowingList {
    at: Term,
    room: Term,
    count: Register,
    /// The top of the scratch memory, above the items that are lists themselves.
    top: Register,
    items: Sort,
}

impl StoredList {
    pub fn holds_numbers(&self) -> bool {
        matches!(self.items, Sort::Int(_) | Sort::Bool)
    }
}

impl Specializer<'_, '_> {
    pub(super) fn set(&mut self, register: Register, value: i64) {
        let statement = self.terms.set(register, value);
        self.push(statement);
    }

    /// The value of a register that holds a place or a count.
    pub(super) fn place_in(&mut self, register: Register) -> Term {
        self.terms.get(&mut self.code, register, Sort::LENGTHS)
    }

    /// As `place_in`, and adds 1 to the register.
    pub(super) fn advance(&mut self, register: Register) -> Term {
        let place = self.place_in(register);
        let next = self.terms.offset(place, 1);
        self.push(Stmt::Set(register, next));
        place
    }

    /// Sets aside room for `count` items, which is not negative, of `width` words each.
    pub(super) fn allocate(&mut self, count: Term, width: usize) -> Flow<Term> {
        self.check_within(count, Bounds::at_most(scratch::END as u64))?;
        let at = self.top;
        self.top = self.terms.add_multiple(at, count, width as i64);
        self.check_within(self.top, Bounds::at_most(scratch::END as u64)).map(|()| at)
    }

    pub(super) fn write(&mut self, at: Term, words: &[Term]) {
        for (word, place) in words.iter().zip(0..) {
            let place = self.terms.offset(at, place);
            self.push(Stmt::Store(*word, scratch::BUFFER, Width::Eight, place));
        }
    }

    pub(super) fn load(&mut self, place: Term, bounds: Bounds) -> Term {
        bounds.only().map(|only| self.terms.constant(only)).unwrap_or_else(|| {
            let variable = self.terms.variable(bounds);
            self.push(Stmt::Load(variable, scratch::BUFFER, Width::Eight, place));
            variable
        })
    }

    /// The value of this sort whose words `word` gives, one by one, within the bounds that it is told.
    pub(super) fn assemble(
        &mut self,
        sort: &Sort,
        word: &mut dyn FnMut(&mut Self, Bounds) -> Term,
    ) -> Flow<PartialValue> {
        Ok(match sort {
            Sort::Nothing => return Err(self.bail()),
            Sort::Int(bounds) => PartialValue::Int(word(self, *bounds)),
            Sort::Bool => PartialValue::Bool(word(self, Bounds::TRUTH)),
            Sort::List(lengths, items) => {
                let (at, length) = (word(self, Sort::LENGTHS), word(self, *lengths));
                PartialValue::Stored(Rc::new(StoredList { at, length, items: (**items).clone() }))
            }
            Sort::Row(items) => {
                PartialValue::list(items.iter().map(|item| self.assemble(item, word)).collect::<Flow<_>>()?)
            }
        })
    }

    /// The value of this sort whose words lie at `at`.
    pub(super) fn loaded(&mut self, at: Term, sort: &Sort) -> Flow<PartialValue> {
        let mut next = 0..;
        self.assemble(sort, &mut |this, bounds| {
            let place = this.terms.offset(at, next.next().unwrap_or(0));
            this.load(place, bounds)
        })
    }

    pub(super) fn stored_item(&mut self, list: &StoredList, place: Term) -> Flow<PartialValue> {
        let at = self.terms.add_multiple(list.at, place, list.items.width() as i64);
        self.loaded(at, &list.items)
    }

    /// The one word of a number, or the two of a list; and the value's sort.
    pub(super) fn words(&mut self, value: &PartialValue) -> Flow<(Vec<Term>, Sort)> {
        Ok(match value {
            PartialValue::Int(term) => (vec![*term], Sort::Int(Bounds::VALUE.meet(self.terms.bounds(*term)))),
            PartialValue::Bool(term) => (vec![*term], Sort::Bool),
            _ => {
                let list = self.stored(value)?;
                let lengths = Sort::LENGTHS.meet(self.terms.bounds(list.length));
                (vec![list.at, list.length], Sort::List(lengths, Box::new(list.items.clone())))
            }
        })
    }

    /// The same list in the scratch memory.
    pub(super) fn stored(&mut self, list: &PartialValue) -> Flow<Rc<StoredList>> {
        self.step()?;
        if let Some(value) =
            self.value(list).filter(|value| !matches!(value, Value::Range(..)) || value.len() < 1 << 10)
        {
            return self.constant_list(value);
        }
        let (length, items) = match list {
            PartialValue::Stored(list) => return Ok(list.clone()),
            PartialValue::Range(low, _) => {
                let length = self.length(list)?;
                let list = self.generated(length, |this, place| Ok(PartialValue::Int(this.terms.add(*low, place))))?;
                return self.stored(&list);
            }
            PartialValue::Padded(length, items) if items.iter().all(|item| item.term().is_ok()) => (*length, items),
            PartialValue::List(items) => (self.terms.constant(items.len() as i64), items),
            _ => return self.candidates(list).and_then(|items| self.compacted(&items)),
        };
        let (mut words, mut sort) = (Vec::new(), Sort::Nothing);
        for item in items.iter() {
            let (more, own) = self.words(item)?;
            words.extend(more);
            sort = sort.join(&own).ok_or(UNKNOWN_LENGTH)?;
        }
        let count = self.terms.constant(words.len() as i64);
        let at = self.allocate(count, 1)?;
        self.write(at, &words);
        Ok(Rc::new(StoredList { at, length, items: sort }))
    }

    /// Writes every item, and moves on only past those that are there, which needs no branch.
    pub(super) fn compacted(&mut self, items: &[(Term, PartialValue)]) -> Flow<Rc<StoredList>> {
        let (mut all, mut sort, zero) = (Vec::new(), Sort::Nothing, self.terms.constant(0));
        for (present, item) in items {
            let absent =
                if item.term().is_ok() { None } else { Some(PartialValue::list(vec![PartialValue::Int(zero); 2])) };
            let mut words = |this: &mut Self| {
                let (words, own) = this.words(item)?;
                sort = sort.join(&own).ok_or(UNKNOWN_LENGTH)?;
                Ok(PartialValue::list(words.into_iter().map(PartialValue::Int).collect()))
            };
            let words = match absent {
                Some(absent) => self.when(*present, absent, words)?,
                None => words(self)?,
            };
            all.push((*present, self.items(&words)?.iter().map(PartialValue::term).collect::<Flow<Vec<Term>>>()?));
        }
        let (count, width) = (self.terms.constant(all.len() as i64), sort.width());
        let (at, mut length) = (self.allocate(count, width)?, zero);
        for (present, words) in all {
            let place = self.terms.add_multiple(at, length, width as i64);
            self.write(place, &words[..width.min(words.len())]);
            let longer = self.terms.add(length, present);
            length = self.terms.known(longer).map_or_else(|| self.terms.opaque(longer), |_| longer);
        }
        Ok(Rc::new(StoredList { at, length, items: sort }))
    }

    fn constant_list(&mut self, value: Value) -> Flow<Rc<StoredList>> {
        if let Some(list) = self.constants.get(&value) {
            return Ok(list.clone());
        }
        let Some(Sort::List(_, items)) = Sort::of(&value) else { return Err(NO_SORT) };
        let (start, mut words) = (scratch::CONSTANTS + self.terms.constants.len(), Vec::new());
        let list = scratch::encode(&value, start, &mut words).filter(|_| start + words.len() <= scratch::STACK);
        let [at, length] = list.ok_or(NO_SORT)?.map(|word| self.terms.constant(word));
        Arc::make_mut(&mut self.terms.constants).extend(words);
        let list = Rc::new(StoredList { at, length, items: *items });
        self.constants.insert(value, list.clone());
        Ok(list)
    }

    /// The list of what `work` appends. It may append `room` items; more fail a `Check`.
    pub(super) fn grown(
        &mut self,
        room: Term,
        work: impl FnOnce(&mut Self, &mut GrowingList) -> Flow<()>,
    ) -> Flow<StoredList> {
        let (at, [count, top]) = (self.allocate(room, 2)?, [(); 2].map(|()| self.terms.register()));
        let mut list = GrowingList { at, room, count, top, items: Sort::Nothing };
        self.set(count, 0);
        self.push(Stmt::Set(top, self.top));
        work(self, &mut list)?;
        let most = Sort::LENGTHS.meet(self.terms.bounds(room)).high;
        let length = self.terms.get(&mut self.code, count, Bounds::new(0, most));
        self.top = if list.items.width() == 1 { self.terms.add(at, length) } else { self.place_in(top) };
        Ok(StoredList { at, length, items: list.items })
    }

    /// Comes before the work on each item, so that this does not overwrite the items of earlier rounds.
    pub(super) fn resume(&mut self, list: &GrowingList) {
        let top = self.place_in(list.top);
        self.top = self.terms.extreme(Op::Max, self.top, top);
    }

    pub(super) fn append(&mut self, list: &mut GrowingList, item: &PartialValue) -> Flow<()> {
        let (words, sort) = self.words(item)?;
        list.items = list.items.join(&sort).ok_or(UNKNOWN_LENGTH)?;
        let count = self.advance(list.count);
        let has_room = self.terms.less(count, list.room);
        self.check(has_room)?;
        let place = self.terms.add_multiple(list.at, count, words.len() as i64);
        self.write(place, &words);
        if words.len() > 1 {
            self.push(Stmt::Set(list.top, self.top));
        }
        Ok(())
    }

    /// The list of what `item` gives for each place below `length`, which is not negative.
    pub(super) fn generated(
        &mut self,
        length: Term,
        mut item: impl FnMut(&mut Self, Term) -> Flow<PartialValue>,
    ) -> Flow<PartialValue> {
        let list = self.grown(length, |this, list| {
            this.each_place(length, |this, place| {
                this.resume(list);
                item(this, place).and_then(|item| this.append(list, &item))
            })
        })?;
        Ok(PartialValue::Stored(Rc::new(StoredList { length, ..list })))
    }

    /// Has the interpreter work out a value of this sort from arguments of any kind.
    pub(super) fn interpreted_on_lists(
        &mut self,
        callee: Callee,
        args: &[PartialValue],
        sort: Sort,
    ) -> Flow<PartialValue> {
        let (words, sorts): (Vec<Vec<Term>>, Vec<Sort>) =
            args.iter().map(|arg| self.words(arg)).collect::<Flow<_>>()?;
        let (found, words) = (self.terms.variable(Bounds::WORD), [vec![self.top], words.concat()].concat());
        self.push(Stmt::Invoke(found, Callee::OnLists(Box::new(callee), sorts, sort.clone()), words));
        let word = self.terms.clamp(found, Bounds::VALUE.low as i64 - 1, Bounds::VALUE.high as i64);
        self.check_within(word, Bounds::VALUE)?;
        self.result(word, &sort)
    }

    /// The value that a callee gives as one word: itself, or the place of a list's two words.
    pub(super) fn result(&mut self, word: Term, sort: &Sort) -> Flow<PartialValue> {
        if let Sort::List(..) = sort {
            self.terms.refine(word, Bounds::new(0, scratch::END as u64));
            self.top = word;
            return self.loaded(word, sort);
        }
        self.assemble(sort, &mut |this, bounds| {
            this.terms.refine(word, bounds);
            word
        })
    }
}
