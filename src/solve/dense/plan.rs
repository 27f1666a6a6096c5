//! A box of positions that play is expected to stay in, and an order in which to solve it.
//!
//! The plan may be wrong: the code tests every move that is not shown to stay in the box and to
//! lead to an earlier entry, and an entry that needs such a move is left without a value.

use crate::codegen::cells::{Cell, Role};
use crate::codegen::{Bounds, Builder, Program, Refusal, Stmt, Successor, Term, specialize};
use crate::interp::Interpreter;

/// A bound past any table, for a cell that keeps growing.
const FAR: Bounds = Bounds { low: -(1 << 40), high: 1 << 40 };

#[derive(Clone, Copy)]
pub struct PlanAxis {
    pub cell: usize,
    /// By how much the index grows with the cell. Negative if moves raise the cell.
    pub stride: i64,
}

#[derive(Clone)]
pub struct Plan {
    pub bounds: Vec<Bounds>,
    /// The cells that can have several values, the slowest first.
    pub axes: Vec<PlanAxis>,
    pub size: u64,
}

/// The rules for a box that holds `asked` and, as far as bounds can tell, all that play reaches.
pub fn enclose(
    interp: &mut Interpreter<'_>,
    cells: &[Cell],
    asked: &[Bounds],
    cap: Option<usize>,
) -> Result<(Vec<Bounds>, Program), Refusal> {
    let mut reach = |bounds: &[Bounds]| -> Result<(Vec<Bounds>, Program), Refusal> {
        let (mut reached, program) = (asked.to_vec(), specialize(interp, bounds, cap, Builder::default())?);
        for to in program.successors() {
            if to.changes.len() != asked.len() {
                return Err("a list changes its length");
            }
            let changed = (0..asked.len()).filter(|cell| to.cells[*cell] != program.cells[*cell]);
            changed.for_each(|cell| reached[cell] = reached[cell].hull(to.bounds[cell]));
        }
        Ok((reached, program))
    };
    // Grow until nothing leaves the box: twice by what is needed, then as far as the type allows.
    let (mut bounds, mut grown) = (asked.to_vec(), vec![0; asked.len()]);
    let (mut reached, mut program) = reach(&bounds)?;
    for _ in 0..12 {
        let before = bounds.clone();
        for (place, cell) in cells.iter().enumerate() {
            let (limit, needed) = (cell.bounds.meet(FAR.hull(asked[place])), bounds[place].hull(reached[place]));
            grown[place] += u32::from(needed != bounds[place]);
            let leaps = grown[place] > 2 || cell.bounds.low == 0 && matches!(cell.role, Role::State(_));
            let low = if needed.low < bounds[place].low && leaps { limit.low } else { needed.low };
            let high = if needed.high > bounds[place].high && grown[place] > 2 { limit.high } else { needed.high };
            bounds[place] = limit.meet(Bounds::new(low, high));
        }
        if bounds == before {
            break;
        }
        (reached, program) = reach(&bounds)?;
    }
    // Shrink to what was reached. A cell without end is guessed to gain what the others lose.
    let total: i128 =
        cells.iter().zip(asked).filter(|(cell, _)| cell.role != Role::Length).map(|(_, asked)| asked.magnitude()).sum();
    for _ in 0..2 {
        let shrunk = bounds.iter().zip(&reached).map(|(bounds, reached)| {
            let Bounds { low, high } = bounds.meet(*reached);
            Bounds::new(if low <= FAR.low / 2 { -total } else { low }, if high >= FAR.high / 2 { total } else { high })
        });
        let shrunk: Vec<Bounds> = shrunk.zip(asked).map(|(shrunk, asked)| shrunk.hull(*asked)).collect();
        if shrunk != bounds {
            (reached, program) = reach(&shrunk)?;
            bounds = shrunk;
        }
    }
    Ok((bounds, program))
}

impl Plan {
    /// Orders the box by cells that moves change one way only. `cap` is a cell that gets no axis.
    pub fn new(program: &Program, cells: &[Cell], bounds: Vec<Bounds>, cap: Option<usize>) -> Result<Plan, Refusal> {
        let mut rest: Vec<usize> =
            (0..cells.len()).filter(|cell| bounds[*cell].count() > 1 && Some(*cell) != cap).collect();
        let (mut moves, mut axes, mut progress) = (program.successors(), Vec::new(), false);
        // Cells that no move changes go first, so that the entries which one position needs lie together.
        rest.sort_by_key(|cell| moves.iter().any(|to| to.changes[*cell] != Bounds::point(0)));
        let direction = |cell: usize, moves: &[&Successor]| {
            let change = moves.iter().fold(Bounds::point(0), |all, to| all.hull(to.changes[cell]));
            let one_way = matches!(cells[cell].role, Role::State(_)) && (change.high == 0 || change.low == 0);
            one_way.then_some((if change.high == 0 { 1 } else { -1 }, change.count() > 1))
        };
        while let Some((place, (stride, changes))) =
            rest.iter().enumerate().find_map(|(place, cell)| Some((place, direction(*cell, &moves)?)))
        {
            let cell = rest.remove(place);
            moves.retain(|to| to.changes[cell].holds(0));
            axes.push(PlanAxis { cell, stride });
            progress |= changes;
        }
        if !progress {
            return Err("no number of the state moves one way only");
        }
        axes.extend(rest.into_iter().map(|cell| PlanAxis { cell, stride: 1 }));
        let mut size: i64 = 1;
        for axis in axes.iter_mut().rev() {
            axis.stride *= size;
            let larger = i64::try_from(bounds[axis.cell].count()).ok().and_then(|count| size.checked_mul(count));
            size = larger.filter(|size| *size < 1 << 48).ok_or("the table would be too large")?;
        }
        Ok(Plan { bounds, axes, size: size as u64 })
    }

    /// The value of an axis's cell at the first entry.
    pub fn origin(&self, axis: PlanAxis) -> i64 {
        let bounds = self.bounds[axis.cell];
        (if axis.stride > 0 { bounds.low } else { bounds.high }) as i64
    }

    pub fn holds(&self, row: &[i64]) -> bool {
        row.len() == self.bounds.len() && self.bounds.iter().zip(row).all(|(bounds, cell)| bounds.holds(*cell))
    }

    /// The index of a position, whose cells on the axes must lie within the box.
    #[inline]
    pub fn index(&self, row: &[i64]) -> u64 {
        self.axes.iter().map(|axis| (row[axis.cell] - self.origin(*axis)) * axis.stride).sum::<i64>() as u64
    }

    /// The cells of the entry with this index. A cell without an axis has its least value.
    pub fn row(&self, index: u64) -> Vec<i64> {
        let mut row: Vec<i64> = self.bounds.iter().map(|bounds| bounds.low as i64).collect();
        for axis in &self.axes {
            let along = index / axis.stride.unsigned_abs() % self.bounds[axis.cell].count();
            row[axis.cell] = self.origin(*axis) + axis.stride.signum() * along as i64;
        }
        row
    }

    /// The entries that share a value of the slowest cell.
    pub fn slab(&self) -> u64 {
        self.axes[0].stride.unsigned_abs()
    }

    pub fn index_term(&self, terms: &mut Builder, cells: &[Term]) -> Term {
        let zero = terms.constant(0);
        self.axes.iter().fold(zero, |index, axis| {
            let along = terms.offset(cells[axis.cell], -self.origin(*axis));
            terms.add_multiple(index, along, axis.stride)
        })
    }

    pub fn stays_inside(&self, to: &Successor) -> bool {
        to.bounds.iter().zip(&self.bounds).all(|(to, bounds)| to.within(*bounds))
    }

    /// Whether the move is shown to lead to an earlier entry.
    pub fn goes_back(&self, to: &Successor) -> bool {
        let changes = self.axes.iter().map(|axis| to.changes[axis.cell].times(Bounds::point(axis.stride.signum())));
        changes.into_iter().find(|change| change.high != 0).is_some_and(|change| change.high < 0)
    }

    /// The index of a move's target, after checks that it lies in the box and before `own`.
    pub fn target(&self, terms: &mut Builder, to: &Successor, own: Term, code: &mut Vec<Stmt>) -> Term {
        for (cell, bounds) in self.bounds.iter().enumerate().filter(|(cell, bounds)| !to.bounds[*cell].within(**bounds))
        {
            code.push(Stmt::Check(terms.inside(to.cells[cell], to.bounds[cell], *bounds)));
        }
        let target = self.index_term(terms, &to.cells);
        if !self.goes_back(to) {
            code.push(Stmt::Check(terms.less(target, own)));
        }
        target
    }

    /// Runs `body` for each position of the slabs from the first to the second word of buffer 0.
    pub fn sweep(&self, terms: &mut Builder, cells: &[Term], start: &mut Vec<Stmt>, body: Vec<Stmt>) -> Vec<Stmt> {
        let level = |mut inner: Vec<Stmt>, (level, axis): (usize, &PlanAxis)| {
            let count = self.bounds[axis.cell].count();
            let (counter, origin) = (terms.variable(Bounds::new(0, count - 1)), terms.constant(self.origin(*axis)));
            inner = vec![Stmt::With(
                vec![(cells[axis.cell], terms.add_multiple(origin, counter, axis.stride.signum()))],
                inner,
            )];
            let [first, last] = match level {
                0 => [0, 1].map(|place| terms.argument(start, 0, place)),
                _ => [0, count as i64 - 1].map(|end| terms.constant(end)),
            };
            vec![terms.repeat(counter, first, last, count, inner)]
        };
        self.axes.iter().enumerate().rev().fold(body, level)
    }
}
