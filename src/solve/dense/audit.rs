//! Chooses the entries of a dense table that the interpreter checks, before any is given out.

use super::{CappedTables, Content, Part, SolvedBox};
use crate::base::limits::Limit;
use crate::codegen::Auditor;
use crate::codegen::cells;
use crate::interp::{Interpreter, Position};
use crate::solve::entry;

/// The nanoseconds that filling an entry, and asking for one, take at least.
const ENTRY_TIME: u64 = 2;
const QUESTION_TIME: u64 = 30;

/// The sample begins with this many of the smallest positions, where rules have their special cases.
const SMALLEST: u64 = 12;

pub struct TableAudit {
    auditor: Auditor,
    /// By `Part`: the entries before this one have been sampled, or all verified.
    covered: [u64; 2],
    /// How many entries have been drawn, and how many of them from the smallest up.
    drawn: u64,
    drawn_small: u64,
}

impl TableAudit {
    pub fn new(auditor: Auditor) -> TableAudit {
        TableAudit { auditor, covered: [0; 2], drawn: 0, drawn_small: 0 }
    }
}

impl SolvedBox {
    /// Audits the entries that have been filled since the last call. `asked` is one of those filled.
    #[inline]
    pub(super) fn audit(&mut self, interp: &mut Interpreter<'_>, asked: u64) -> Result<(), Limit> {
        let filled = Part::ALL.map(|part| self.filled(part));
        self.audit.auditor.earn(QUESTION_TIME);
        let is_due = filled != self.audit.covered || self.audit.auditor.is_funded();
        if is_due { self.audit_now(interp, asked, filled) } else { Ok(()) }
    }

    #[cold]
    fn audit_now(&mut self, interp: &mut Interpreter<'_>, asked: u64, filled: [u64; 2]) -> Result<(), Limit> {
        // The checks read the table, so the auditor is taken out of it meanwhile.
        let mut audit = std::mem::replace(&mut self.audit, TableAudit::new(Auditor::new(interp.budget)));
        let result = match audit.auditor.checks_all() {
            true => self.verify(&mut audit, interp, filled),
            false => self.sample(&mut audit, interp, asked, filled),
        };
        self.audit = audit;
        result
    }

    fn verify(&self, audit: &mut TableAudit, interp: &mut Interpreter<'_>, filled: [u64; 2]) -> Result<(), Limit> {
        for part in Part::ALL {
            for index in audit.covered[part as usize]..filled[part as usize] {
                interp.budget.poll()?;
                self.check_entry(&mut audit.auditor, interp, part, index)?;
                audit.covered[part as usize] = index + 1;
            }
        }
        Ok(())
    }

    fn sample(
        &self,
        audit: &mut TableAudit,
        interp: &mut Interpreter<'_>,
        asked: u64,
        filled: [u64; 2],
    ) -> Result<(), Limit> {
        let covered = std::mem::replace(&mut audit.covered, filled);
        let (old, end) = (covered[0].max(covered[1]), filled[0].max(filled[1]));
        audit.auditor.earn(ENTRY_TIME * (filled[0] + filled[1] - covered[0] - covered[1]));
        let mut asked = Some(asked);
        while audit.auditor.is_funded() && end > 0 {
            audit.drawn += 1;
            let index = match if audit.drawn <= SMALLEST { 0 } else { audit.drawn % 4 } {
                1 => asked.take().unwrap_or_else(|| audit.auditor.any_below(end)),
                2 => self.any_size(&mut audit.auditor),
                3 if old < end => old + audit.auditor.any_below(end - old),
                3 => audit.auditor.any_below(end),
                _ => {
                    audit.drawn_small += 1;
                    self.nth_smallest(audit.drawn_small - 1)
                }
            };
            for part in Part::ALL.into_iter().filter(|part| index % end < filled[*part as usize]) {
                self.check_entry(&mut audit.auditor, interp, part, index % end)?;
            }
        }
        Ok(())
    }

    /// The bits of `number` are dealt out to the axes, so that all of them grow together.
    fn nth_smallest(&self, number: u64) -> u64 {
        let axes = &self.plan.axes;
        let along = |place: usize| {
            let bits = (place..64).step_by(axes.len()).zip(0..).map(|(from, to)| (number >> from & 1) << to);
            bits.sum::<u64>() % self.plan.bounds[axes[place].cell].count()
        };
        (0..axes.len()).map(|place| along(place) * axes[place].stride.unsigned_abs()).sum()
    }

    /// An entry whose numbers are small or large, each by a draw of its own.
    fn any_size(&self, auditor: &mut Auditor) -> u64 {
        let axes = self.plan.axes.iter();
        axes.map(|axis| auditor.any_size_below(self.plan.bounds[axis.cell].count()) * axis.stride.unsigned_abs()).sum()
    }

    fn check_entry(
        &self,
        auditor: &mut Auditor,
        interp: &mut Interpreter<'_>,
        part: Part,
        index: u64,
    ) -> Result<(), Limit> {
        match (&self.content, part) {
            (Content::Capped(tables), Part::AfterMove) => self.check_least(auditor, interp, tables, index),
            (Content::Capped(tables), Part::Main) => {
                tables.first.iter().try_for_each(|(_, plan)| self.check_row(auditor, interp, plan.row(index), index))
            }
            _ => self.check_row(auditor, interp, self.plan.row(index), index),
        }
    }

    /// The least winning move stands for every value of `prev.k`. It is checked with the two values
    /// between which the outcome changes, or with the least and the greatest if it does not; and
    /// with any one.
    fn check_least(
        &self,
        auditor: &mut Auditor,
        interp: &mut Interpreter<'_>,
        tables: &CappedTables,
        index: u64,
    ) -> Result<(), Limit> {
        let (cell, row) = (tables.prev.value, self.plan.row(index));
        let with = |prev: i64| [&row[..cell], &[prev], &row[cell + 1..]].concat();
        let mut outcome = |prev: i64| self.read(interp, &mut with(prev), index);
        let (mut low, mut high) = (self.plan.bounds[cell].low as i64, self.plan.bounds[cell].high as i64);
        let any = low + auditor.any_size_below(self.plan.bounds[cell].count()) as i64;
        let at_low = outcome(low);
        let changes = outcome(high) != at_low;
        while changes && high - low > 1 {
            let middle = low.midpoint(high);
            *if outcome(middle) == at_low { &mut low } else { &mut high } = middle;
        }
        [low, high, any].into_iter().try_for_each(|prev| self.check_row(auditor, interp, with(prev), index))
    }

    fn check_row(
        &self,
        auditor: &mut Auditor,
        interp: &mut Interpreter<'_>,
        mut row: Vec<i64>,
        index: u64,
    ) -> Result<(), Limit> {
        // An entry without a value is never given out, but passing over it has its cost too.
        let (number, position) = (self.read(interp, &mut row, index), cells::unflatten(interp, &row));
        auditor.check(interp, &position, |interp| {
            let Some(number) = number else { return Ok(true) };
            let mut reader = matches!(self.content, Content::Capped(_)).then(|| interp.without_questions());
            let (rules, facts) = (interp.rules, interp.facts);
            let mut look_up = |to: &Position| {
                cells::flatten(rules, facts, to, &mut row);
                let earlier = self.plan.holds(&row).then(|| self.plan.index(&row)).filter(|target| *target < index)?;
                match &mut reader {
                    Some(reader) => self.read(reader, &mut row, earlier),
                    None => self.number(earlier),
                }
            };
            entry::follows(interp, &position, self.measure, number, &mut look_up)
        })
    }
}
