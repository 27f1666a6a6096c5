//! A kind of part: its rules, and how a part of that kind stands in a position.
//!
//! A part is a row of cells, as in [`cells`]: the values that it consists of, one after another.

use std::ops::Range;
use std::sync::Arc;

use crate::codegen::cells;
use crate::interp::{Interpreter, Position, Value};
use crate::lang::rules::{Domain, Rules, Type};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holder {
    /// A part is the variables' values.
    Variables,
    /// A part is an item of the one variable.
    Item,
    /// A part is the variables' items at this place.
    Place(usize),
}

pub struct Kind {
    /// Has only the moves of this kind; `None` if those are all.
    pub rules: Option<Arc<Rules>>,
    /// A position with no part in it.
    empty: Position,
    variables: Vec<usize>,
    holder: Holder,
    /// Of the values that a part consists of.
    pub types: Vec<Type>,
    /// A part is one of `heaps`, so a part of size 0 is none.
    pub is_heap: bool,
    /// A part has `heaps` inside it, which moves leave out of order.
    pub has_heaps: bool,
    /// The largest number in a lone position, besides the part.
    pub largest_outside: u64,
}

pub fn push_cells(value: &Value, row: &mut Vec<i64>) {
    row.push(if value.is_list() { value.len() as i64 } else { value.int() });
    value.built_items().iter().for_each(|item| push_cells(item, row));
}

/// An interpreter of the same game, with other moves.
pub fn with_rules<'r>(interp: &Interpreter<'r>, rules: &'r Rules) -> Interpreter<'r> {
    let mut own = interp.without_questions();
    (own.rules, own.fuel) = (rules, interp.fuel);
    own
}

impl Kind {
    pub fn new(
        interp: &Interpreter<'_>,
        rules: Option<Rules>,
        empty: Position,
        variables: Vec<usize>,
        holder: Holder,
    ) -> Kind {
        let type_of = |variable: &usize| match &interp.rules.state[*variable].ty {
            Type::List(items) if holder != Holder::Variables => (**items).clone(),
            whole => whole.clone(),
        };
        let is_heap = holder == Holder::Item && interp.domains()[variables[0]] == Domain::Heaps;
        let has_heaps = !is_heap && variables.iter().any(|variable| interp.domains()[*variable].has_heaps());
        let types = variables.iter().map(type_of).collect();
        Kind {
            rules: rules.map(Arc::new),
            largest_outside: empty.largest_number(),
            empty,
            variables,
            holder,
            types,
            is_heap,
            has_heaps,
        }
    }

    /// The position that holds just this part.
    pub fn lone(&self, part: &[i64], turn: u8) -> Position {
        let (mut lone, row) = (Position { turn, ..self.empty.clone() }, &mut part.iter().copied());
        for (variable, ty) in self.variables.iter().zip(&self.types) {
            let (whole, value) = (&mut lone.state[*variable], cells::take(ty, row));
            *whole = match self.holder {
                Holder::Variables => value,
                Holder::Item => Value::list(vec![value]),
                Holder::Place(place) => {
                    let mut items = whole.built_items().to_vec();
                    items[place] = value;
                    Value::list(items)
                }
            };
        }
        lone
    }

    /// How many parts a position has that moves have made of a lone one.
    pub fn count_parts(&self, position: &Position) -> usize {
        if self.holder == Holder::Item { position.state[self.variables[0]].built_items().len() } else { 1 }
    }

    /// Appends the cells of one of those parts.
    pub fn push_part(&self, position: &Position, index: usize, row: &mut Vec<i64>) {
        for value in self.variables.iter().map(|variable| &position.state[*variable]) {
            let value = match self.holder {
                Holder::Variables => value,
                Holder::Item => &value.built_items()[index],
                Holder::Place(place) => &value.built_items()[place],
            };
            push_cells(value, row);
        }
    }

    /// Goes through the parts' cells in the row of such a position, in stretches, each with whether it begins a part.
    /// `length` reads a cell that is a length.
    pub fn each_stretch(
        &self,
        rules: &Rules,
        length: &impl Fn(usize) -> Option<i64>,
        mut visit: impl FnMut(Range<usize>, bool),
    ) -> Option<()> {
        fn end_of(ty: &Type, start: usize, length: &impl Fn(usize) -> Option<i64>) -> Option<usize> {
            let Type::List(items) = ty else { return Some(start + 1) };
            match **items {
                Type::List(_) => (0..length(start)?).try_fold(start + 1, |next, _| end_of(items, next, length)),
                _ => Some(start + 1 + length(start)? as usize),
            }
        }
        let mut start = 0;
        for (variable, state) in rules.state.iter().enumerate() {
            let (end, is_first) = (end_of(&state.ty, start, length)?, variable == self.variables[0]);
            match &state.ty {
                _ if !self.variables.contains(&variable) => {}
                Type::List(items) if self.holder != Holder::Variables => {
                    let mut next = start + 1;
                    for place in 0..length(start)? as usize {
                        let item = next..end_of(items, next, length)?;
                        next = item.end;
                        if [Holder::Item, Holder::Place(place)].contains(&self.holder) {
                            visit(item, is_first);
                        }
                    }
                }
                _ => visit(start..end, is_first),
            }
            start = end;
        }
        Some(())
    }

    /// Calls `visit` with each cell of a part, and whether that is a length.
    pub fn each_cell(&self, mut part: &[i64], visit: &mut impl FnMut(i64, bool)) {
        fn walk(ty: &Type, row: &mut &[i64], visit: &mut impl FnMut(i64, bool)) {
            let cell = row[0];
            *row = &row[1..];
            visit(cell, matches!(ty, Type::List(_)));
            if let Type::List(items) = ty {
                (0..cell).for_each(|_| walk(items, row, visit));
            }
        }
        self.types.iter().for_each(|ty| walk(ty, &mut part, visit));
    }
}
