//! Lists of distinct small numbers as the bits of words, and the vertices that can be reached in a graph.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::partial::PartialValue;
use super::{Flow, Specializer};
use crate::codegen::{Bounds, LIMIT, Op, Sort, Stmt, Term, Unary};
use crate::interp::Value;

/// The members that one word holds.
const BITS: i64 = 60;

/// A graph spreads a whole set at once if its links have at most so many different offsets.
const MAX_OFFSETS: usize = 16;

const MASKS: Bounds = Bounds { low: 0, high: (1 << BITS) - 1 };

impl Specializer<'_, '_> {
    /// The numbers that a list can hold, each with the condition under which it does, if they are known and ascend.
    pub(super) fn ascending(&mut self, list: &PartialValue) -> Option<Vec<(i64, Term)>> {
        let PartialValue::Filtered(items) = list else { return self.known_members(list) };
        let member = |(present, item): (Term, PartialValue)| match item {
            PartialValue::Int(number) => Some((self.terms.known(number)?, present)),
            _ => None,
        };
        let members: Vec<(i64, Term)> = items.iter().cloned().map(member).collect::<Option<_>>()?;
        members.is_sorted_by(|a, b| a.0 < b.0).then_some(members)
    }

    fn known_members(&mut self, list: &PartialValue) -> Option<Vec<(i64, Term)>> {
        let (list, always) = (self.value(list).filter(|list| list.len() <= 1 << 10)?, self.terms.constant(true));
        let member = |item: Value| {
            matches!(item, Value::Int(number) if Bounds::VALUE.holds(number)).then(|| (item.int(), always))
        };
        list.iter().map(member).collect::<Option<Vec<_>>>().filter(|members| members.is_sorted_by(|a, b| a.0 < b.0))
    }

    pub(super) fn set_of(&mut self, members: impl IntoIterator<Item = (i64, Term)>) -> Flow<PartialValue> {
        let member = |(number, present): (i64, Term)| (present, PartialValue::Int(self.terms.constant(number)));
        let members = members.into_iter().map(member).collect();
        self.filtered(members)
    }

    /// For each number of `range`, whether it is in the list. A list that does not ascend within it fails a `Check`.
    pub(super) fn members(&mut self, list: &PartialValue, range: Bounds) -> Flow<Vec<Term>> {
        let mut cells = vec![self.terms.constant(false); range.count() as usize];
        let Some(members) = self.ascending(list) else {
            let masks = self.masks(list, range, true)?;
            return Ok((0..cells.len() as i64)
                .map(|place| self.bit(masks[(place / BITS) as usize], place % BITS))
                .collect());
        };
        for (number, present) in members {
            if range.holds(number) {
                cells[number.abs_diff(range.low as i64) as usize] = present;
            } else {
                let absent = self.terms.not(present);
                self.check(absent)?;
            }
        }
        Ok(cells)
    }

    /// The numbers of a list as bits, counted from the low end of `range`. One outside it fails a `Check`,
    /// and with `must_ascend` so does one that is out of order.
    fn masks(&mut self, list: &PartialValue, range: Bounds, must_ascend: bool) -> Flow<Vec<Term>> {
        let words = range.count().div_ceil(BITS as u64) as usize;
        if let Some(members) = self.ascending(list).filter(|all| all.iter().all(|(number, _)| range.holds(*number))) {
            let mut masks = vec![self.terms.constant(0); words];
            for (place, present) in members.into_iter().map(|(number, present)| (number - range.low as i64, present)) {
                let mask = &mut masks[(place / BITS) as usize];
                *mask = self.terms.add_multiple(*mask, present, 1 << (place % BITS));
            }
            return Ok(masks);
        }
        let (latest, masks): (_, Vec<_>) = (self.terms.register(), (0..words).map(|_| self.terms.register()).collect());
        self.set(latest, -LIMIT);
        masks.iter().for_each(|mask| self.set(*mask, 0));
        self.for_each(list, &mut |this, item| {
            let number = item.term()?;
            this.check_within(number, range)?;
            if must_ascend {
                let before = this.terms.get(&mut this.code, latest, Bounds::VALUE);
                let ascends = this.terms.less(before, number);
                this.check(ascends)?;
                this.push(Stmt::Set(latest, number));
            }
            for (mask, low) in masks.iter().zip((range.low as i64..).step_by(BITS as usize)) {
                let (place, before) = (this.terms.offset(number, -low), this.terms.get(&mut this.code, *mask, MASKS));
                let is_here = this.terms.terms.inside(place, this.terms.terms.bounds(place), Bounds::new(0, BITS - 1));
                let bit = this.terms.shift(Op::ShiftLeft, is_here, place);
                let after = this.terms.bitwise(Op::BitOr, before, bit);
                this.push(Stmt::Set(*mask, after));
            }
            Ok(())
        })?;
        Ok(masks.iter().map(|mask| self.terms.get(&mut self.code, *mask, MASKS)).collect())
    }

    fn bit(&mut self, mask: Term, place: i64) -> Term {
        let place = self.terms.constant(place);
        self.bit_at(mask, place)
    }

    fn bit_at(&mut self, mask: Term, place: Term) -> Term {
        let (shifted, one) = (self.terms.shift(Op::ShiftRight, mask, place), self.terms.constant(1));
        self.terms.bitwise(Op::BitAnd, shifted, one)
    }

    /// Whether a number that is not known is in a set that fits one word.
    pub(super) fn is_member(&mut self, list: &PartialValue, item: &PartialValue) -> Option<Flow<Term>> {
        let number = item.term().ok().filter(|number| self.terms.known(*number).is_none())?;
        let members = self.ascending(list).filter(|members| members.len() > 8)?;
        let range = Some(Bounds::new(members[0].0, members[members.len() - 1].0))
            .filter(|range| range.count() <= BITS as u64)?;
        Some(self.masks(list, range, false).map(|masks| {
            let inside = self.terms.terms.inside(number, self.terms.terms.bounds(number), range);
            let place = self.terms.offset(number, -(range.low as i64));
            let bit = self.bit_at(masks[0], place);
            self.terms.and(inside, bit)
        }))
    }

    /// A number in `from` or `within` that is no place of `links` is left to the interpreter.
    pub(super) fn reachable(
        &mut self,
        from: &PartialValue,
        within: &PartialValue,
        links: &PartialValue,
    ) -> Flow<PartialValue> {
        let Some(links) = self.value(links).filter(|links| (1..=BITS as u64).contains(&links.len())) else {
            return self.reachable_by_queue(from, within, links);
        };
        let vertices = Bounds::new(0, links.len() - 1);
        let (from, within) = (self.masks(from, vertices, false)?[0], self.masks(within, vertices, false)?[0]);
        // By offset, the vertices that have such a link; and by vertex, its neighbours.
        let (mut sources, mut neighbours) = (BTreeMap::<i64, i64>::new(), vec![0i64; links.len() as usize]);
        for (vertex, targets) in (0..).zip(links.iter()) {
            let near = |target: i64| {
                crate::interp::eval::compare(crate::lang::rules::CompareOp::In, &Value::Int(target), &targets)
            };
            for target in (0..links.len() as i64).filter(|target| near(*target)) {
                *sources.entry(target - vertex).or_default() |= 1 << vertex;
                neighbours[vertex as usize] |= 1 << target;
            }
        }
        let ([reached, waiting], start) =
            ([(); 2].map(|()| self.terms.register()), self.terms.bitwise(Op::BitAnd, from, within));
        [reached, waiting].into_iter().for_each(|register| self.push(Stmt::Set(register, start)));
        let (rounds, all) = (self.terms.constant(links.len() as i64), self.terms.constant(-1));
        self.first_below(rounds, |this, _| {
            let [before, front] = [reached, waiting].map(|register| this.terms.get(&mut this.code, register, MASKS));
            let (mut next, mut rest) = (this.terms.constant(0), this.terms.constant(0));
            if sources.len() <= MAX_OFFSETS {
                for (offset, mask) in &sources {
                    let (mask, size) = (this.terms.constant(*mask), this.terms.constant(offset.abs()));
                    let leaving = this.terms.bitwise(Op::BitAnd, front, mask);
                    let moved =
                        this.terms.shift(if *offset < 0 { Op::ShiftRight } else { Op::ShiftLeft }, leaving, size);
                    next = this.terms.bitwise(Op::BitOr, next, moved);
                }
            } else {
                let (lowest, less) = (this.terms.measure(Unary::TrailingZeros, front), this.terms.offset(front, -1));
                let table = neighbours.iter().copied().chain(std::iter::repeat(0)).take(65).collect();
                (next, rest) = (this.terms.lookup(table, lowest), this.terms.bitwise(Op::BitAnd, front, less));
            }
            let unseen = this.terms.bitwise(Op::Xor, before, all);
            let new = [within, unseen].into_iter().fold(next, |new, mask| this.terms.bitwise(Op::BitAnd, new, mask));
            let [after, front] = [before, rest].map(|old| this.terms.bitwise(Op::BitOr, old, new));
            this.push(Stmt::Set(reached, after));
            this.push(Stmt::Set(waiting, front));
            Ok(this.terms.is(front, 0))
        })?;
        let reached = self.terms.get(&mut self.code, reached, MASKS);
        let members: Vec<(i64, Term)> =
            (0..links.len() as i64).map(|vertex| (vertex, self.bit(reached, vertex))).collect();
        self.set_of(members)
    }

    /// Marks each vertex as 0 outside, 1 within or 2 reached.
    fn reachable_by_queue(
        &mut self,
        from: &PartialValue,
        within: &PartialValue,
        links: &PartialValue,
    ) -> Flow<PartialValue> {
        let links = self.stored(links)?;
        let (count, queued, [zero, one, two]) =
            (links.length, self.terms.register(), [0, 1, 2].map(|it| self.terms.constant(it)));
        let (marks, queue, last) = (self.allocate(count, 1)?, self.allocate(count, 1)?, self.terms.offset(count, -1));
        let mark = |this: &mut Self, vertex: Term, mark: Term| {
            let place = this.terms.add(marks, vertex);
            this.write(place, &[mark]);
            Ok(())
        };
        let has_mark = |this: &mut Self, vertex: Term, mark: Term| {
            let place = this.terms.add(marks, vertex);
            let found = this.load(place, Bounds::new(0, 2));
            this.terms.equal(found, mark)
        };
        let mut visit = |this: &mut Self, vertex: PartialValue| {
            let vertex = vertex.term()?;
            let inside = this.between(zero, vertex, last);
            this.only_if(inside, |this| {
                let is_new = has_mark(this, vertex, one);
                this.only_if(is_new, |this| {
                    let end = this.advance(queued);
                    let place = this.terms.add(queue, end);
                    this.write(place, &[vertex]);
                    mark(this, vertex, two)
                })
            })
        };
        self.each_place(count, |this, vertex| mark(this, vertex, zero))?;
        let all = PartialValue::Stored(links.clone());
        self.for_each(within, &mut |this, vertex| {
            this.check_place(&all, vertex.term()?).and_then(|()| mark(this, vertex.term()?, one))
        })?;
        self.set(queued, 0);
        self.for_each(from, &mut visit)?;
        self.first_below(count, |this, head| {
            let end = this.place_in(queued);
            let goes_on = this.terms.less(head, end);
            this.only_if(goes_on, |this| {
                let place = this.terms.add(queue, head);
                let vertex = this.load(place, Sort::LENGTHS);
                let targets = this.stored_item(&links, vertex)?;
                this.for_each(&targets, &mut visit)
            })?;
            Ok(this.terms.not(goes_on))
        })?;
        let reached = self.grown(count, |this, list| {
            this.each_place(count, |this, vertex| {
                let is_reached = has_mark(this, vertex, two);
                this.only_if(is_reached, |this| this.append(list, &PartialValue::Int(vertex)))
            })
        })?;
        Ok(PartialValue::Stored(Rc::new(reached)))
    }
}
