//! The forms that a value can take in a fixed number of cells.

use super::Bounds;

/// Cells that stand for no item hold the low ends of their bounds, so that a value has one spelling.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// One cell.
    Number(Bounds),
    /// The length, which is always the same, and then the items.
    Fixed(Vec<Shape>),
    /// The length, and then room for so many items.
    Padded(usize, Box<Shape>),
    /// A list of ascending numbers within these bounds: for each number, whether it is there.
    Set(Bounds),
}

impl Shape {
    /// Appends the bounds of its cells.
    pub fn cells(&self, cells: &mut Vec<Bounds>) {
        match self {
            Shape::Number(bounds) => cells.push(*bounds),
            Shape::Fixed(items) => {
                cells.push(Bounds::point(items.len() as u64));
                items.iter().for_each(|item| item.cells(cells));
            }
            Shape::Padded(room, item) => {
                cells.push(Bounds::new(0, *room as u64));
                (0..*room).for_each(|_| item.cells(cells));
            }
            Shape::Set(members) => cells.extend((0..members.count()).map(|_| Bounds::TRUTH)),
        }
    }

    /// How many cells it has.
    pub fn size(&self) -> usize {
        match self {
            Shape::Number(_) => 1,
            Shape::Fixed(items) => items.iter().map(Shape::size).fold(1, usize::saturating_add),
            Shape::Padded(room, item) => room.saturating_mul(item.size()).saturating_add(1),
            Shape::Set(members) => usize::try_from(members.count()).unwrap_or(usize::MAX),
        }
    }

    /// Whether its cells are those of a row.
    pub fn is_fixed(&self) -> bool {
        match self {
            Shape::Number(_) => true,
            Shape::Fixed(items) => items.iter().all(Shape::is_fixed),
            Shape::Padded(..) | Shape::Set(_) => false,
        }
    }

    /// Takes one value off a row, and tells `put` the cells that may differ from their low ends. `first`
    /// is the place of its first cell. `None` where a list does not fit.
    pub fn spread(
        &self,
        row: &mut std::slice::Iter<'_, i64>,
        first: usize,
        put: &mut impl FnMut(usize, i64) -> Option<()>,
    ) -> Option<()> {
        let number = *row.next()?;
        match self {
            Shape::Number(_) => put(first, number),
            Shape::Fixed(items) => {
                put(first, number)?;
                let next = |at: usize, item: &Shape| item.spread(row, at, put).map(|()| at + item.size());
                items.iter().try_fold(first + 1, next).map(drop)
            }
            Shape::Padded(_, item) => {
                put(first, number)?;
                (0..number as usize).try_for_each(|place| item.spread(row, first + 1 + place * item.size(), put))
            }
            Shape::Set(members) => {
                let items = row.as_slice().get(..number as usize).filter(|items| items.is_sorted_by(|a, b| a < b))?;
                row.take(items.len()).try_for_each(|item| {
                    members.holds(*item).then(|| put(first + item.abs_diff(members.low as i64) as usize, 1))?
                })
            }
        }
    }

    /// Appends to a row the value whose cells start at `first`.
    pub fn gather(&self, cell: &impl Fn(usize) -> i64, first: usize, row: &mut Vec<i64>) {
        let start = row.len();
        row.push(cell(first));
        match self {
            Shape::Number(_) => {}
            Shape::Fixed(items) => {
                items.iter().fold(first + 1, |at, item| {
                    item.gather(cell, at, row);
                    at + item.size()
                });
            }
            Shape::Padded(_, item) => {
                (0..cell(first) as usize).for_each(|place| item.gather(cell, first + 1 + place * item.size(), row));
            }
            Shape::Set(members) => {
                let there = (0..self.size()).filter(|place| cell(first + place) == 1);
                row.extend(there.map(|place| members.low as i64 + place as i64));
                row[start] = (row.len() - start - 1) as i64;
            }
        }
    }
}
