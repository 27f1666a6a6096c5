//! Lists of symbolic terms, in any theory.

use std::fmt::Display;
use std::sync::Arc;

use super::{Linear, Stop, Term, Theory, Try};
use crate::interp::Value;
use crate::lang::rules::Domain;

/// What every theory can do with terms, given what it can do with numbers.
pub trait Lists<N: Linear>: Theory<Number = N> {
    /// The one value of `term`, which `what` describes.
    fn value(&mut self, term: &Term<N>, what: &dyn Display) -> Try<Value> {
        if let Term::List(items) = term {
            self.spend(items.len() as u64)?;
            return items.iter().map(|item| self.value(item, what)).collect::<Try<_>>().map(Value::list);
        }
        term.to_value(&mut |number| self.fixed(number, what))
    }

    fn is_constant(&mut self, term: &Term<N>) -> Try<bool> {
        Ok(match term {
            Term::Int(number) => number.as_constant().is_some(),
            Term::Bool(_) => true,
            Term::Range(ends) => ends.0.as_constant().and(ends.1.as_constant()).is_some(),
            Term::List(items) => {
                self.spend(items.len() as u64 / 8)?;
                all(items.iter(), |item| self.is_constant(item))?
            }
        })
    }

    /// Pays for building a list.
    fn room_for(&mut self, items: u64) -> Try<()> {
        if items > Self::MAX_ITEMS {
            return Err(Stop::unsupported("a list is too long to follow item by item"));
        }
        self.spend(items)
    }

    fn len(&mut self, list: &Term<N>) -> Try<N> {
        match list {
            Term::Range(ends) if self.at_most(&ends.0, &ends.1)? => ends.1.subtract(&ends.0)?.add_constant(1),
            _ => Ok((list.built_items().len() as i64).into()),
        }
    }

    fn items(&mut self, list: &Term<N>) -> Try<Arc<Vec<Term<N>>>> {
        let ends = match list {
            Term::List(items) => return Ok(items.clone()),
            Term::Range(ends) => ends,
            _ => return Ok(Arc::default()),
        };
        self.before_listing(&ends.1.subtract(&ends.0)?)?;
        let len = self.len(list)?;
        let len = self.fixed(&len, &"the length of a range")?;
        self.room_for(len as u64)?;
        Ok(Arc::new((0..len).map(|place| ends.0.add_constant(place).map(Term::Int)).collect::<Try<_>>()?))
    }

    /// A copy of the items, to be changed.
    fn copied(&mut self, list: &Term<N>) -> Try<Vec<Term<N>>> {
        let items = self.items(list)?;
        self.room_for(items.len() as u64)?;
        Ok(Arc::unwrap_or_clone(items))
    }

    /// The one value of `place`; a fault if it is outside a list of `len` items.
    fn place_within(&mut self, place: &N, len: usize) -> Try<usize> {
        if self.is_between(place, 0, len as i64 - 1)? { self.place(place, len) } else { Err(outside()) }
    }

    fn item(&mut self, list: &Term<N>, place: &N) -> Try<Term<N>> {
        let Term::Range(ends) = list else {
            let items = list.built_items();
            return Ok(items[self.place_within(place, items.len())?].clone());
        };
        let item = ends.0.add(place)?;
        if self.at_most(&0.into(), place)? && self.at_most(&item, &ends.1)? {
            Ok(Term::Int(item))
        } else {
            Err(outside())
        }
    }

    fn slice(&mut self, list: &Term<N>, first: &N, last: &N) -> Try<Term<N>> {
        if !self.at_most(first, last)? {
            return Ok(Term::list(Vec::new()));
        }
        let places = self.items(&Term::range(first.clone(), last.clone()))?;
        places.iter().map(|place| self.item(list, &place.form())).collect::<Try<_>>().map(Term::list)
    }

    fn same(&mut self, a: &Term<N>, b: &Term<N>) -> Try<bool> {
        self.spend(1)?;
        if !a.is_list() {
            return self.equal(&a.form(), &b.form());
        }
        let lengths = (self.len(a)?, self.len(b)?);
        if !self.equal(&lengths.0, &lengths.1)? {
            return Ok(false);
        }
        let (a, b) = (self.items(a)?, self.items(b)?);
        all(a.iter().zip(b.iter()), |(a, b)| self.same(a, b))
    }

    /// The first place at which `list` has `item`.
    fn place_of(&mut self, list: &Term<N>, item: &Term<N>) -> Try<Option<N>> {
        if let Term::Range(ends) = list {
            let inside = self.at_most(&ends.0, &item.form())? && self.at_most(&item.form(), &ends.1)?;
            return inside.then(|| item.form().subtract(&ends.0)).transpose();
        }
        for (place, other) in (0..).zip(list.built_items()) {
            if self.same(item, other)? {
                return Ok(Some(N::from(place)));
            }
        }
        Ok(None)
    }

    /// Sorts integers.
    fn sort(&mut self, items: &mut [Term<N>]) -> Try<()> {
        for sorted in 1..items.len() {
            for place in (0..sorted).rev() {
                self.spend(1)?;
                if self.at_most(&items[place].form(), &items[place + 1].form())? {
                    break;
                }
                items.swap(place, place + 1);
            }
        }
        Ok(())
    }

    /// Whether `test` holds for every number in `term`.
    fn every_number(&mut self, term: &Term<N>, test: &dyn Fn(&mut Self, &N) -> Try<bool>) -> Try<bool> {
        if !term.is_list() {
            return test(self, &term.form());
        }
        let items = self.items(term)?;
        self.spend(items.len() as u64 / 8)?;
        all(items.iter(), |item| self.every_number(item, test))
    }

    /// Builds every range inside, puts heaps in ascending order and drops the empty ones.
    fn tidy(&mut self, term: &mut Term<N>, domain: &Domain<i64>) -> Try<()> {
        if !term.is_list() {
            return Ok(());
        }
        let mut items = self.copied(term)?;
        if *domain == Domain::Heaps {
            for heap in std::mem::take(&mut items) {
                if !self.equal(&heap.form(), &0.into())? {
                    items.push(heap);
                }
            }
            self.sort(&mut items)?;
        } else {
            items.iter_mut().try_for_each(|item| self.tidy(item, domain.items()))?;
        }
        *term = Term::list(items);
        Ok(())
    }

    /// Makes `term` fit to be a state variable's value. A number outside the declared bounds is a fault.
    fn admit(&mut self, term: &mut Term<N>, domain: &Domain<i64>) -> Try<()> {
        if let Domain::Between(low, high) = *domain.leaves()
            && !self.every_number(term, &|this, number| this.is_between(number, low, high))?
        {
            return Err(Stop::fault(&format!("a number leaves its type {low}..{high}")));
        }
        self.tidy(term, domain)
    }
}

impl<T: Theory> Lists<T::Number> for T {}

fn outside() -> Stop {
    Stop::fault("a place is outside its list")
}

/// As `Iterator::all`, for a test that may stop.
pub(super) fn all<T>(items: impl Iterator<Item = T>, mut test: impl FnMut(T) -> Try<bool>) -> Try<bool> {
    for item in items {
        if !test(item)? {
            return Ok(false);
        }
    }
    Ok(true)
}
