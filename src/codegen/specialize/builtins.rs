//! Specializes the built-in functions.

use super::partial::{MAX_ITEMS, PartialValue};
use super::{Flow, Specializer};
use crate::base::diagnostic::Span;
use crate::codegen::{Bounds, Op, Sort, Term};
use crate::interp::Value;
use crate::interp::builtins::apply;
use crate::lang::rules::Builtin;

/// The most numbers that go through a sorting network.
const MAX_NETWORK: usize = 24;

impl Specializer<'_, '_> {
    pub(super) fn builtin(&mut self, function: Builtin, args: &[PartialValue]) -> Flow<PartialValue> {
        use Builtin::*;
        if let Some(values) = self.values(args) {
            return self.computed(apply(function, &values, Span::default(), self.interp.budget));
        }
        let list = &args[0];
        Ok(match function {
            Min | Max if args.len() == 1 => self.fold_list(function, list)?,
            Sum | Product | Count | All | Any | NimSum => self.fold_list(function, list)?,
            Len => PartialValue::Int(self.length(list)?),
            Mex => PartialValue::Int(self.mex(list)?),
            Sorted => self.sorted(list)?,
            Reversed => self.reversed(list)?,
            Repeat => self.repeated(list, args[1].term()?)?,
            With => {
                self.check_place(list, args[1].term()?)?;
                self.changed(list, args[1].term()?, &args[2])?
            }
            IndexOf => PartialValue::Int(self.index_of(list, &args[1])?),
            Subsets | Permute => self.rearranged(function, args)?,
            Remove => self.removed(list, &args[1])?,
            Reachable => self.reachable(list, &args[1], &args[2])?,
            Inverse | Compose | Order | Cycles | Divisors | Digits | Neighbours | InRecurrence => {
                self.interpreted_builtin(function, args)?
            }
            _ => self.number_function(function, args.iter().map(PartialValue::term).collect::<Flow<_>>()?)?,
        })
    }

    fn mex(&mut self, list: &PartialValue) -> Flow<Term> {
        if self.looped(list, 16)?.is_some() {
            let (length, list) = (self.length(list)?, self.indexable(list)?);
            return self.first_below(length, |this, number| {
                this.contains(&list, &PartialValue::Int(number)).map(|there| this.terms.not(there))
            });
        }
        let (mut mex, mut all_there) = (self.terms.constant(0), self.terms.constant(true));
        for number in 0..self.candidates(list)?.len() {
            let number = PartialValue::Int(self.terms.constant(number as i64));
            let there = self.contains(list, &number)?;
            all_there = self.terms.and(all_there, there);
            mex = self.terms.add(mex, all_there);
        }
        Ok(mex)
    }

    fn reversed(&mut self, list: &PartialValue) -> Flow<PartialValue> {
        if self.looped(list, 64)?.is_none() {
            let items = self.candidates(list)?.into_iter().rev().collect();
            return self.filtered(items);
        }
        let length = self.length(list)?;
        self.generated(length, |this, place| {
            let after = this.terms.subtract(length, place);
            let place = this.terms.offset(after, -1);
            this.item(list, place)
        })
    }

    fn repeated(&mut self, value: &PartialValue, times: Term) -> Flow<PartialValue> {
        self.check_within(times, Bounds::at_least(0))?;
        let most = self.terms.bounds(times).high;
        if most <= if self.terms.known(times).is_some() { MAX_ITEMS } else { 16 }.into() {
            return self.padded(times, vec![value.clone(); most as usize]);
        }
        let value =
            value.term().map_or_else(|_| self.stored(value).map(PartialValue::Stored), |_| Ok(value.clone()))?;
        self.generated(times, |_, _| Ok(value.clone()))
    }

    /// A few numbers go through a sorting network, which needs no branch.
    fn sorted(&mut self, list: &PartialValue) -> Flow<PartialValue> {
        if self.ascending(list).is_some() {
            return Ok(list.clone());
        }
        let is_number = |item: &PartialValue| matches!(item, PartialValue::Int(_));
        let few = self.placed(list).filter(|(length, items)| {
            self.terms.known(*length) == Some(items.len() as i64)
                && items.len() <= MAX_NETWORK
                && items.iter().all(is_number)
        });
        let Some((_, mut items)) = few else {
            let list = self.stored(list)?;
            return match &list.items {
                Sort::Int(_) | Sort::Bool => self.sorted_numbers(&PartialValue::Stored(list), true),
                Sort::List(_, items) if matches!(**items, Sort::Int(_)) => self.sorted_rows(&list),
                _ => self.interpreted_builtin(Builtin::Sorted, &[PartialValue::Stored(list)]),
            };
        };
        for end in 1..items.len() {
            for place in (0..end).rev() {
                self.step()?;
                let (a, b) = (items[place].term()?, items[place + 1].term()?);
                [items[place], items[place + 1]] =
                    [Op::Min, Op::Max].map(|op| PartialValue::Int(self.terms.extreme(op, a, b)));
            }
        }
        Ok(PartialValue::list(items))
    }

    fn index_of(&mut self, list: &PartialValue, wanted: &PartialValue) -> Flow<Term> {
        let length = self.length(list)?;
        let place = if let Some((_, items)) = self.placed(list) {
            let mut place = self.terms.constant(items.len() as i64);
            for (at, item) in items.iter().enumerate().rev() {
                let (same, at) = (self.same(item, wanted)?, self.terms.constant(at as i64));
                place = self.terms.select(same, at, place);
            }
            place
        } else {
            let list = self.indexable(list)?;
            self.first_below(length, |this, place| this.item(&list, place).and_then(|item| this.same(&item, wanted)))?
        };
        let is_found = self.terms.less(place, length);
        self.check(is_found).map(|()| place)
    }

    /// The list without the first item that equals `wanted`.
    fn removed(&mut self, list: &PartialValue, wanted: &PartialValue) -> Flow<PartialValue> {
        if self.looped(list, MAX_ITEMS)?.is_some() {
            let place = self.index_of(list, wanted)?;
            return self.stored_splice(list, place, &PartialValue::list(Vec::new()));
        }
        let (mut items, mut is_found) = (self.candidates(list)?, self.terms.constant(false));
        let are_distinct = self.ascending(list).is_some();
        for (present, item) in &mut items {
            let same = self.same(item, wanted)?;
            let (here, differs) = (self.terms.and(*present, same), self.terms.not(same));
            let stays = if are_distinct { differs } else { self.terms.or(is_found, differs) };
            (*present, is_found) = (self.terms.and(*present, stays), self.terms.or(is_found, here));
        }
        self.check(is_found)?;
        self.filtered(items)
    }

    /// A function that only moves the items of its list about. Where it can, it is run on their places.
    fn rearranged(&mut self, function: Builtin, args: &[PartialValue]) -> Flow<PartialValue> {
        fn put(places: &Value, items: &[PartialValue]) -> PartialValue {
            match places {
                Value::Int(place) => items[*place as usize].clone(),
                _ => PartialValue::list(places.iter().map(|inner| put(&inner, items)).collect()),
            }
        }
        let (Ok(items), Some(rest)) = (self.items(&args[0]), self.values(&args[1..])) else {
            return self.interpreted_builtin(function, args);
        };
        let known: Vec<Value> = [Value::ints(0..items.len() as i64)].into_iter().chain(rest).collect();
        match apply(function, &known, Span::default(), self.interp.budget) {
            Ok(places) if places.len() <= MAX_ITEMS => Ok(put(&places, &items)),
            Ok(_) => self.interpreted_builtin(function, args),
            halt => self.computed(halt),
        }
    }
}
