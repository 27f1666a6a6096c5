//! Values and positions whose integers are forms.

use std::fmt::Display;
use std::rc::Rc;

use super::{Case, Form, Stop, Try};
use crate::base::limits::MAX_POSITION_ITEMS;
use crate::interp::{Position, Value};
use crate::lang::facts::RuleFacts;
use crate::lang::rules::Domain;

/// As [`Value`]. Equal terms have equal values; to learn that values differ, ask the case.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    Int(Form),
    Bool(bool),
    List(Rc<Vec<Term>>),
    Range(Rc<(Form, Form)>),
}

impl From<&Value> for Term {
    fn from(value: &Value) -> Term {
        match value {
            Value::Int(n) => Term::int(*n),
            Value::Bool(truth) => Term::Bool(*truth),
            Value::List(items) => Term::list(items.iter().map(Term::from).collect()),
            Value::Range(low, high) => Term::range((*low).into(), (*high).into()),
            Value::Game(_) => unreachable!("a proof stops at whatever would make a game value"),
        }
    }
}

impl Term {
    pub fn int(n: i64) -> Term {
        Term::Int(n.into())
    }

    pub fn list(items: Vec<Term>) -> Term {
        Term::List(Rc::new(items))
    }

    pub fn range(low: Form, high: Form) -> Term {
        Term::Range(Rc::new((low, high)))
    }

    /// A truth value gives 0 or 1.
    pub fn form(&self) -> Form {
        match self {
            Term::Int(form) => *form,
            other => i64::from(other.truth()).into(),
        }
    }

    pub fn truth(&self) -> bool {
        matches!(self, Term::Bool(true))
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Term::List(_) | Term::Range(_))
    }

    /// The items of a list that has been built; none for a range.
    pub fn built_items(&self) -> &[Term] {
        match self {
            Term::List(items) => items,
            _ => &[],
        }
    }

    /// The value where every symbol is 0.
    pub fn base(&self) -> Value {
        match self {
            Term::Int(form) => Value::Int(form.base),
            Term::Bool(truth) => Value::Bool(*truth),
            Term::List(items) => Value::list(items.iter().map(Term::base).collect()),
            Term::Range(ends) => Value::Range(ends.0.base, ends.1.base),
        }
    }

    /// Calls `visit` on every integer inside, and on the ends of a range.
    pub fn each_form(&self, visit: &mut dyn FnMut(Form) -> Try<()>) -> Try<()> {
        match self {
            Term::Int(form) => visit(*form),
            Term::Bool(_) => Ok(()),
            Term::List(items) => items.iter().try_for_each(|item| item.each_form(visit)),
            Term::Range(ends) => visit(ends.0).and_then(|()| visit(ends.1)),
        }
    }

    pub fn is_constant(&self) -> bool {
        self.each_form(&mut |form| form.constant().map(drop).ok_or(Stop::Empty)).is_ok()
    }
}

/// As [`Position`].
#[derive(Clone, Debug)]
pub struct Scene {
    /// Holds no unbuilt range.
    pub state: Vec<Term>,
    pub turn: u8,
    pub repeats: bool,
    pub opening: bool,
    pub prev: Vec<Option<Term>>,
}

impl From<&Position> for Scene {
    fn from(position: &Position) -> Scene {
        let Position { turn, repeats, opening, .. } = *position;
        let prev = position.prev.iter().map(|value| value.as_ref().map(Term::from)).collect();
        Scene { state: position.state.iter().map(Term::from).collect(), turn, repeats, opening, prev }
    }
}

impl Scene {
    /// The position where every symbol is 0, reduced.
    pub fn base(&self, facts: &RuleFacts) -> Position {
        let Scene { turn, repeats, opening, .. } = *self;
        let prev = self.prev.iter().map(|term| term.as_ref().map(Term::base)).collect();
        let mut position =
            Position { state: self.state.iter().map(Term::base).collect(), turn, repeats, opening, prev };
        position.reduce(facts);
        position
    }
}

impl Case<'_> {
    /// The one value of `term`, which `what` describes.
    pub fn value(&self, term: &Term, what: impl Display) -> Try<Value> {
        term.each_form(&mut |form| {
            self.meter.spend(1)?;
            self.fixed(form, &what).map(drop)
        })?;
        Ok(term.base())
    }

    pub fn len(&self, list: &Term) -> Try<Form> {
        match list {
            Term::Range(ends) if self.at_most(ends.0, ends.1)? => ends.1.minus(ends.0)?.plus(1),
            _ => Ok((list.built_items().len() as i64).into()),
        }
    }

    pub fn items(&self, list: &Term) -> Try<Rc<Vec<Term>>> {
        match list {
            Term::List(items) => Ok(items.clone()),
            Term::Range(ends) => {
                let what = "the length of a range";
                let width = ends.1.minus(ends.0)?;
                if self.greatest(width).is_none() {
                    self.fixed(width, what)?;
                }
                let len = self.fixed(self.len(list)?, what)?;
                self.room_for(len as usize)?;
                Ok(Rc::new((0..len).map(|place| ends.0.plus(place).map(Term::Int)).collect::<Try<_>>()?))
            }
            _ => Ok(Rc::default()),
        }
    }

    /// Pays for building a list.
    pub(super) fn room_for(&self, items: usize) -> Try<()> {
        if items > 4 * MAX_POSITION_ITEMS {
            return Err(super::Obstacle::new("a list is too long to follow item by item").into());
        }
        Ok(self.meter.spend(items as u64)?)
    }

    /// Any item of `list`, as `pick` takes any integer.
    pub fn pick_from(&self, list: &Term) -> Try<Term> {
        if let Term::Range(ends) = list {
            return self.pick(ends.0, Some(ends.1)).map(Term::Int);
        }
        self.item(list, self.pick(0.into(), Some(self.len(list)?.minus(1)?))?)
    }

    pub(super) fn check_place(&self, list: &Term, place: Form) -> Try<()> {
        if self.at_most(0, place)? && !self.at_most(self.len(list)?, place)? { Ok(()) } else { Err(Stop::fault()) }
    }

    pub(super) fn item(&self, list: &Term, place: Form) -> Try<Term> {
        self.check_place(list, place)?;
        Ok(match list {
            Term::Range(ends) => Term::Int(ends.0.plus(place)?),
            _ => list.built_items()[self.fixed(place, "a place in a list")? as usize].clone(),
        })
    }

    /// The item at `place`, to be assigned to.
    pub(super) fn item_mut<'t>(&self, list: &'t mut Term, place: Form) -> Try<&'t mut Term> {
        self.check_place(list, place)?;
        let place = self.fixed(place, "a place in a list")? as usize;
        Ok(&mut self.items_mut(list)?[place])
    }

    pub(super) fn items_mut<'t>(&self, list: &'t mut Term) -> Try<&'t mut Vec<Term>> {
        if let Term::List(items) = list {
            self.room_for(items.len())?;
            return Ok(Rc::make_mut(items));
        }
        *list = Term::List(self.items(list)?);
        self.items_mut(list)
    }

    pub(super) fn same(&self, a: &Term, b: &Term) -> Try<bool> {
        self.meter.spend(1)?;
        if !a.is_list() {
            return self.equal(a.form(), b.form());
        }
        if !self.equal(self.len(a)?, self.len(b)?)? {
            return Ok(false);
        }
        for (a, b) in self.items(a)?.iter().zip(self.items(b)?.iter()) {
            if !self.same(a, b)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn place_of(&self, list: &Term, item: &Term) -> Try<Option<Form>> {
        if let Term::Range(ends) = list {
            let inside = self.at_most(ends.0, item.form())? && self.at_most(item.form(), ends.1)?;
            return inside.then(|| item.form().minus(ends.0)).transpose();
        }
        for (place, other) in (0..).zip(list.built_items()) {
            if self.same(other, item)? {
                return Ok(Some(Form::from(place)));
            }
        }
        Ok(None)
    }

    /// Sorts integers.
    pub(super) fn sort(&self, items: &mut [Term]) -> Try<()> {
        for sorted in 1..items.len() {
            for place in (0..sorted).rev() {
                self.meter.spend(1)?;
                if self.at_most(items[place].form(), items[place + 1].form())? {
                    break;
                }
                items.swap(place, place + 1);
            }
        }
        Ok(())
    }

    /// Builds every range inside, puts heaps in ascending order and drops the empty ones.
    pub fn tidy(&self, term: &mut Term, domain: &Domain<i64>) -> Try<()> {
        if !term.is_list() {
            return Ok(());
        }
        let items = self.items_mut(term)?;
        if *domain != Domain::Heaps {
            return items.iter_mut().try_for_each(|item| self.tidy(item, domain.items()));
        }
        for heap in std::mem::take(items) {
            if !self.equal(heap.form(), 0)? {
                items.push(heap);
            }
        }
        self.sort(items)
    }

    /// Whether every integer in `term` lies from `low` to `high`.
    fn within(&self, term: &Term, low: i64, high: Option<i64>) -> Try<bool> {
        if !term.is_list() {
            return Ok(
                self.at_most(low, term.form())? && high.map_or(Ok(true), |high| self.at_most(term.form(), high))?
            );
        }
        for item in self.items(term)?.iter() {
            if !self.within(item, low, high)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn goes_negative(&self, term: &Term, domain: &Domain<i64>) -> Try<bool> {
        Ok(*domain.leaves() == Domain::Nat && !self.within(term, 0, None)?)
    }

    /// Makes `term` fit to be a state variable's value; a number outside its type is a fault.
    pub(super) fn admit(&self, term: &mut Term, domain: &Domain<i64>) -> Try<()> {
        let outside = match *domain.leaves() {
            Domain::Between(low, high) => !self.within(term, low, Some(high))?,
            _ => self.goes_negative(term, domain)?,
        };
        if outside {
            let reason = "some case puts a state variable outside its type";
            return Err(Stop::Fault(Box::new(super::Obstacle::new(reason))));
        }
        self.tidy(term, domain)
    }
}
