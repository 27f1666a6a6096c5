//! Reads the position that the code starts from, and writes those that its moves lead to.

use std::rc::Rc;

use super::moves::Choosing;
use super::partial::PartialValue;
use super::{Flow, Specializer, Stop};
use crate::base::limits::MAX_POSITION_ITEMS;
use crate::codegen::cells::{self, Role};
use crate::codegen::{Bounds, LIMIT, Register, Shape, Stmt, Successor, Term, Width, scratch};
use crate::lang::rules::{Domain, Type};

/// How positions are given to the code, and by it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// As a term for each cell of a row. A target may have other lengths, if they are known.
    Lengths,
    /// As a term for each cell of the shapes.
    Shapes,
    /// As a row in memory, whose numbers lie within these bounds.
    Rows(Bounds),
}

impl<'r> Specializer<'_, 'r> {
    pub(super) fn read_position(&mut self) -> Flow<()> {
        let (cursor, mut next, mut values) = (self.terms.register(), 0, Vec::new());
        if let Form::Rows(_) = self.form {
            self.set(cursor, 0);
        }
        self.lengths.clear();
        for (place, part) in cells::parts(self.interp).collect::<Vec<_>>().into_iter().enumerate() {
            let value = match self.form {
                Form::Rows(reach) => self.read_row(part.ty, reach.meet(part.leaf.bounds), cursor)?,
                _ => self.read(part.ty, &self.shapes[place].clone(), &mut next)?,
            };
            let is_stored = self.is_compact && value.term().is_err();
            values.push(if is_stored { PartialValue::Stored(self.stored(&value)?) } else { value });
        }
        let (rules, facts, values) = (self.interp.rules, self.interp.facts, &mut values.into_iter());
        self.store.state = values.take(rules.state.len()).collect();
        for (role, value) in cells::kept_flags(facts).zip(&mut *values) {
            *match role {
                Role::Turn => &mut self.turn,
                Role::Repeats => &mut self.repeats,
                _ => &mut self.opening,
            } = value.term()?;
        }
        for (argument, ty) in cells::kept_prev(rules, facts) {
            let present = values.next().unwrap_or(PartialValue::Unset).term()?;
            self.prev.insert(argument, (present, ty.and_then(|_| values.next()).unwrap_or(PartialValue::Unset)));
        }
        Ok(())
    }

    fn read(&mut self, ty: &Type, shape: &Shape, next: &mut usize) -> Flow<PartialValue> {
        let (first, cell) = (*next, self.cells[*next]);
        *next += 1;
        Ok(match (ty, shape) {
            (Type::List(ty), Shape::Fixed(items)) => {
                self.lengths.push(first);
                PartialValue::list(items.iter().map(|item| self.read(ty, item, next)).collect::<Flow<_>>()?)
            }
            (Type::List(ty), Shape::Padded(room, item)) => {
                PartialValue::Padded(cell, Rc::new((0..*room).map(|_| self.read(ty, item, next)).collect::<Flow<_>>()?))
            }
            (_, Shape::Set(members)) => {
                *next = first + shape.size();
                let member = |(cell, number): (&Term, i64)| (*cell, PartialValue::Int(self.terms.constant(number)));
                PartialValue::Filtered(Rc::new(
                    self.cells[first..*next].iter().zip(members.low as i64..).map(member).collect(),
                ))
            }
            (Type::Bool, _) => PartialValue::Bool(cell),
            _ => PartialValue::Int(cell),
        })
    }

    /// The value whose cells come next in buffer 0.
    fn read_row(&mut self, ty: &Type, numbers: Bounds, cursor: Register) -> Flow<PartialValue> {
        let lengths = Bounds::new(0, MAX_POSITION_ITEMS as u64);
        let cell = self.terms.variable(if let Type::List(_) = ty { lengths } else { numbers });
        let place = self.advance(cursor);
        self.push(Stmt::Load(cell, 0, Width::Eight, place));
        match ty {
            Type::Int => Ok(PartialValue::Int(cell)),
            Type::Bool => Ok(PartialValue::Bool(cell)),
            Type::List(items) => self.generated(cell, |this, _| this.read_row(items, numbers, cursor)),
        }
    }

    /// Emits the `Move` at the end of a legal transition, or in a search for any move, its exit.
    pub(super) fn arrive(&mut self, choosing: &Choosing<'r>) -> Flow<()> {
        let mut values = self.store.state.clone();
        for (variable, value) in values.iter().enumerate() {
            if let Domain::Between(low, high) = *self.interp.domains()[variable].leaves() {
                let [low, high] = [low, high].map(|end| end.clamp(-LIMIT - 1, LIMIT + 1));
                self.demand_within(value, Bounds::new(low, high), Self::check)?;
            }
        }
        if let Some((register, found)) = choosing.probe {
            self.set(register, 0);
            self.push(Stmt::Exit(found));
            return Ok(());
        }
        let (again, score) = (self.term(&choosing.transition.again)?, self.term(&choosing.transition.score)?);
        self.add_history(choosing, again, &mut values)?;
        let (mut row, mut lengths) = (Vec::new(), Vec::new());
        let same_shape = match self.form {
            Form::Lengths => {
                values.iter().try_for_each(|value| self.spell(value, &mut row, &mut lengths))?;
                lengths == self.lengths && lengths.iter().all(|place| row[*place] == self.cells[*place])
            }
            Form::Shapes => {
                let (shapes, domains) = (self.shapes.clone(), self.interp.domains().to_vec());
                for (place, (value, shape)) in values.iter().zip(&shapes).enumerate() {
                    self.fit(value, shape, domains.get(place), &mut row)?;
                }
                true
            }
            Form::Rows(_) => self.write_row(&values).map(|words| row.extend(words)).map(|()| false)?,
        };
        let changes =
            row.iter().zip(&self.cells).filter(|_| same_shape).map(|(new, old)| self.terms.gap(*new, *old)).collect();
        let bounds = row.iter().map(|cell| Bounds::VALUE.meet(self.terms.bounds(*cell))).collect();
        self.steps += row.len() / 4;
        self.push(Stmt::Move(Box::new(Successor { cells: row, bounds, changes, again, score })));
        Ok(())
    }

    /// Appends the parts of the new position that follow the state.
    fn add_history(&mut self, choosing: &Choosing<'r>, again: Term, values: &mut Vec<PartialValue>) -> Flow<()> {
        let zero = self.terms.constant(0);
        for role in cells::kept_flags(self.interp.facts) {
            values.push(PartialValue::Int(match role {
                Role::Turn => {
                    let one = self.terms.constant(1);
                    let other = self.terms.subtract(one, self.turn);
                    self.terms.select(again, self.turn, other)
                }
                Role::Repeats => again,
                _ => zero,
            }));
        }
        for (name, ty) in cells::kept_prev(self.interp.rules, self.interp.facts) {
            let place = choosing.transition.binders.iter().position(|binder| binder.name == name);
            values.push(PartialValue::Int(self.terms.constant(place.is_some())));
            match (ty, place) {
                (None, _) => {}
                (Some(Type::List(_)), _) if self.form == Form::Lengths => {
                    return Err(Stop::Refused("`prev` holds a list"));
                }
                (Some(_), Some(place)) => values.push(choosing.chosen[place].clone()),
                (Some(Type::List(_)), None) => values.push(PartialValue::list(Vec::new())),
                (Some(_), None) => values.push(PartialValue::Int(zero)),
            }
        }
        Ok(())
    }

    /// Appends a value's cells to `row`, and the places of those that are lengths to `lengths`.
    pub(super) fn spell(&mut self, value: &PartialValue, row: &mut Vec<Term>, lengths: &mut Vec<usize>) -> Flow<()> {
        if let Ok(term) = value.term() {
            row.push(term);
            return Ok(());
        }
        self.step()?;
        let items = self.items(value)?;
        lengths.push(row.len());
        row.push(self.terms.constant(items.len() as i64));
        items.iter().try_for_each(|item| self.spell(item, row, lengths))
    }

    /// Appends the cells of a value in this shape.
    fn fit(
        &mut self,
        value: &PartialValue,
        shape: &Shape,
        domain: Option<&Domain<i64>>,
        row: &mut Vec<Term>,
    ) -> Flow<()> {
        let (value, inner) = match domain {
            Some(Domain::Heaps) => (&self.sorted_numbers(value, false)?, None),
            Some(Domain::List(items)) => (value, Some(&**items)),
            _ => (value, None),
        };
        match shape {
            Shape::Number(_) => row.push(value.term()?),
            Shape::Fixed(shapes) => {
                self.step()?;
                row.push(self.terms.constant(shapes.len() as i64));
                let items = self.exactly(value, shapes.len())?;
                items.iter().zip(shapes).try_for_each(|(item, shape)| self.fit(item, shape, inner, row))?;
            }
            Shape::Padded(room, shape) => {
                let list = self.indexable(value)?;
                let length = self.length(&list)?;
                self.check_within(length, Bounds::at_most(*room as u64))?;
                row.push(length);
                (0..*room as i64).try_for_each(|place| self.fit_item(&list, place, shape, inner, row))?;
            }
            Shape::Set(members) => row.extend(self.members(value, *members)?),
        }
        Ok(())
    }

    /// Appends the cells of the item at `place`, or padding if the list is too short for it.
    fn fit_item(
        &mut self,
        list: &PartialValue,
        place: i64,
        shape: &Shape,
        domain: Option<&Domain<i64>>,
        row: &mut Vec<Term>,
    ) -> Flow<()> {
        let (place, length, mut padding) = (self.terms.constant(place), self.length(list)?, Vec::new());
        let present = self.terms.less(place, length);
        shape.cells(&mut padding);
        let padding = padding.iter().map(|cell| PartialValue::Int(self.terms.constant(cell.low as i64))).collect();
        // A number is read whether or not it is there, which saves a branch.
        let is_read = matches!(shape, Shape::Number(_)) && self.terms.truth(present) != Some(false);
        let read = match list {
            PartialValue::Stored(list) if is_read && list.holds_numbers() => Some(self.stored_item(list, place)?),
            _ => None,
        };
        let cells = self.when(present, PartialValue::list(padding), |this| {
            let (item, mut cells) = (read.clone().map_or_else(|| this.item(list, place), Ok)?, Vec::new());
            this.fit(&item, shape, domain, &mut cells)?;
            Ok(PartialValue::list(cells.into_iter().map(PartialValue::Int).collect()))
        })?;
        self.items(&cells)?.iter().try_for_each(|cell| cell.term().map(|cell| row.push(cell)))
    }

    /// Writes a row to the top of the scratch memory, and gives its place and its length.
    fn write_row(&mut self, values: &[PartialValue]) -> Flow<[Term; 2]> {
        let stored = |value: &PartialValue| match value.term() {
            Ok(_) => Ok(value.clone()),
            Err(_) => self.stored(value).map(PartialValue::Stored),
        };
        let values: Vec<PartialValue> = values.iter().map(stored).collect::<Flow<_>>()?;
        let (cursor, at) = (self.terms.register(), self.top);
        self.push(Stmt::Set(cursor, at));
        values.iter().try_for_each(|value| self.write_cells(value, cursor))?;
        let end = self.terms.get(&mut self.code, cursor, Bounds::new(0, scratch::WORDS as u64));
        let count = self.terms.subtract(end, at);
        self.check_within(count, Bounds::new(0, MAX_POSITION_ITEMS as u64))?;
        Ok([at, count])
    }

    fn write_cells(&mut self, value: &PartialValue, cursor: Register) -> Flow<()> {
        let (cell, place) = (value.term().or_else(|_| self.length(value))?, self.advance(cursor));
        self.check_within(place, Bounds::at_most(scratch::END as u64))?;
        self.write(place, &[cell]);
        value.term().map(drop).or_else(|_| self.for_each(value, &mut |this, item| this.write_cells(&item, cursor)))
    }
}
