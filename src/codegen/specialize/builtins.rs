//! Specializes the built-in functions.

use super::partial::{MAX_ITEMS, PartialValue, UNKNOWN_LENGTH};
use super::{Flow, Specializer, Stop};
use crate::base::diagnostic::Span;
use crate::codegen::{Bounds, Op, Term};
use crate::interp::Value;
use crate::interp::builtins::apply;
use crate::lang::rules::Builtin;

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
            Reversed => {
                let items = self.candidates(list)?.into_iter().rev().collect();
                self.filtered(items)
            }
            Repeat => match self.terms.known(args[1].term()?) {
                Some(times) if (0..=MAX_ITEMS as i64).contains(&times) => {
                    PartialValue::list(vec![list.clone(); times as usize])
                }
                _ => return Err(UNKNOWN_LENGTH),
            },
            With => {
                self.check_place(list, args[1].term()?)?;
                self.changed(list, args[1].term()?, &args[2])?
            }
            IndexOf => PartialValue::Int(self.index_of(list, &args[1])?),
            Subsets | Permute => self.rearranged(function, args)?,
            Inverse | Compose | Order | Cycles => return Err(Stop::Refused("a permutation depends on the position")),
            Remove | Reachable | Neighbours => return Err(UNKNOWN_LENGTH),
            _ => self.number_function(function, args.iter().map(PartialValue::term).collect::<Flow<_>>()?)?,
        })
    }

    fn mex(&mut self, list: &PartialValue) -> Flow<Term> {
        let (mut mex, mut all_there) = (self.terms.constant(0), self.terms.constant(true));
        for number in 0..self.candidates(list)?.len() {
            let number = PartialValue::Int(self.terms.constant(number as i64));
            let there = self.contains(list, &number)?;
            all_there = self.terms.and(all_there, there);
            mex = self.terms.add(mex, all_there);
        }
        Ok(mex)
    }

    /// Sorts by a sorting network, which needs no branch.
    fn sorted(&mut self, list: &PartialValue) -> Flow<PartialValue> {
        let mut items = self.items(list)?;
        for end in 1..items.len() {
            for place in (0..end).rev() {
                self.step()?;
                let (PartialValue::Int(a), PartialValue::Int(b)) = (&items[place], &items[place + 1]) else {
                    return Err(Stop::Refused("it sorts a list of other things than numbers"));
                };
                let [low, high] = [Op::Min, Op::Max].map(|op| PartialValue::Int(self.terms.extreme(op, *a, *b)));
                (items[place], items[place + 1]) = (low, high);
            }
        }
        Ok(PartialValue::list(items))
    }

    fn index_of(&mut self, list: &PartialValue, wanted: &PartialValue) -> Flow<Term> {
        let mut place = self.terms.constant(-1);
        for (at, item) in self.items(list)?.iter().enumerate().rev() {
            let (same, at) = (self.same(item, wanted)?, self.terms.constant(at as i64));
            place = self.terms.select(same, at, place);
        }
        self.check_within(place, Bounds::at_least(0))?;
        Ok(place)
    }

    /// A function that only moves the items of its list about: it is run on their places.
    fn rearranged(&mut self, function: Builtin, args: &[PartialValue]) -> Flow<PartialValue> {
        fn put(places: &Value, items: &[PartialValue]) -> PartialValue {
            match places {
                Value::Int(place) => items[*place as usize].clone(),
                _ => PartialValue::list(places.iter().map(|inner| put(&inner, items)).collect()),
            }
        }
        let items = self.items(&args[0])?;
        let rest = self.values(&args[1..]).ok_or(Stop::Refused("a permutation or a size depends on the position"))?;
        let args: Vec<Value> = [Value::ints(0..items.len() as i64)].into_iter().chain(rest).collect();
        match apply(function, &args, Span::default(), self.interp.budget) {
            Ok(places) if places.len() <= MAX_ITEMS => Ok(put(&places, &items)),
            Ok(_) => Err(UNKNOWN_LENGTH),
            halt => self.computed(halt),
        }
    }
}
