//! Counts or lists the answers over a box within a table.

use super::entries::{DRAW, LOSE, NO_OUTCOME, WIN};
use super::{Content, Dense, Part, SolvedBox};
use crate::codegen::cells;
use crate::interp::{Interpreter, Position, Value};
use crate::solve::measure::Measure;
use crate::solve::{Listed, Sweep, Tally};

/// The filled entries of one table that lie between two corners.
struct Span {
    /// The table's place in `Dense::boxes`.
    place: usize,
    first: u64,
    /// Each axis as its step and its number of steps, from the earliest entry on.
    axes: Vec<(u64, u64)>,
}

impl Dense {
    /// The answers for the positions between two corners, if one table has them all.
    pub fn tally(&mut self, interp: &mut Interpreter<'_>, corners: &[Position; 2], measure: Measure) -> Option<Tally> {
        let (Span { place, first, axes }, mut tally) = (self.span(interp, corners, measure)?, Tally::default());
        self.boxes[place].count(interp, first, &axes, &mut tally)?;
        Some(if measure == Measure::Grundy { Tally::of_grundy(tally.by_grundy) } else { tally })
    }

    /// Visits the answers of a sweep along one or two axes, if one table has them all.
    pub fn list(&mut self, interp: &mut Interpreter<'_>, sweep: &Sweep<'_>, visit: &mut Listed<'_>) -> Option<()> {
        let Span { place, .. } = self.span(interp, &sweep.corners, sweep.measure).filter(|_| sweep.axes.len() <= 2)?;
        let (solved, low) = (&self.boxes[place], &sweep.corners[0]);
        let mut index = |position: &Position| {
            cells::flatten(interp.rules, interp.facts, position, &mut self.row);
            solved.plan.index(&self.row) as i64
        };
        let (origin, mut lines) = (index(low), [(0, 0); 2]);
        for (line, axis) in lines.iter_mut().zip(sweep.axes).filter(|(_, axis)| axis.high > axis.low) {
            let mut next = low.clone();
            next.state[axis.variable] = Value::Int(axis.low + 1);
            *line = (index(&next) - origin, axis.high - axis.low);
        }
        let [(across, columns), (up, rows)] = lines;
        for start in (0..=rows).map(|row| origin + row * up) {
            for number in (0..=columns).map(|column| solved.number((start + column * across) as u64)) {
                visit(number.and_then(|number| sweep.measure.answer(number, sweep.property, interp).ok()));
            }
        }
        Some(())
    }

    fn span(&mut self, interp: &mut Interpreter<'_>, corners: &[Position; 2], measure: Measure) -> Option<Span> {
        let [low, high] = corners.each_ref().map(|corner| {
            cells::flatten(interp.rules, interp.facts, corner, &mut self.row);
            self.row.clone()
        });
        let place = self
            .boxes
            .iter()
            .position(|solved| solved.measure == measure && solved.holds(&low) && solved.holds(&high))?;
        let solved = &mut self.boxes[place];
        if matches!(&solved.content, Content::Capped(tables) if low[tables.prev.present] == 1) {
            return None;
        }
        let (mut first, mut axes) = (solved.plan.index(&low), Vec::new());
        for axis in solved.plan.axes.iter().filter(|axis| high[axis.cell] > low[axis.cell]) {
            let (step, steps) = (axis.stride.unsigned_abs(), high[axis.cell].abs_diff(low[axis.cell]));
            first -= if axis.stride < 0 { step * steps } else { 0 };
            axes.push((step, steps));
        }
        let last = first + axes.iter().map(|(step, steps)| step * steps).sum::<u64>();
        let Ok(is_filled) = solved.fill(interp, Part::Main, last) else {
            // As in `get`: a table that was stopped while it was filled is of no further use.
            self.boxes.remove(place);
            return None;
        };
        is_filled.then_some(Span { place, first, axes })
    }
}

impl SolvedBox {
    fn count(&self, interp: &Interpreter<'_>, first: u64, axes: &[(u64, u64)], tally: &mut Tally) -> Option<()> {
        interp.budget.poll().ok()?;
        let (step, steps) = match axes {
            [] => (1, 0),
            [only] => *only,
            [(step, steps), rest @ ..] => {
                return (0..=*steps).try_for_each(|n| self.count(interp, first + n * step, rest, tally));
            }
        };
        if let Some(table) = self.table().filter(|_| step == 1 && self.measure == Measure::Outcome) {
            let mut counts = [0; 4];
            table.entries.count_outcomes(first..first + steps + 1, &mut counts);
            tally
                .outcomes
                .iter_mut()
                .zip([WIN, LOSE, DRAW])
                .for_each(|(total, entry)| *total += counts[entry as usize]);
            return (counts[NO_OUTCOME as usize] == 0).then_some(());
        }
        for number in (0..=steps).map(|n| self.number(first + n * step)) {
            if self.measure != Measure::Grundy {
                tally.outcomes[self.measure.outcome(number?) as usize] += 1;
                continue;
            }
            let value = number? as usize;
            if value >= tally.by_grundy.len() {
                tally.by_grundy.resize(value + 1, 0);
            }
            tally.by_grundy[value] += 1;
        }
        Some(())
    }
}
