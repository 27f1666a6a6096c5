//! Sums whose parts are the regions of a board.
//!
//! The rules are first turned into patterns: where some cells hold certain values, a player may give them others.
//! In a position, a pattern is live if its cells hold such values or live patterns can bring them there; the least
//! such set holds every pattern that can ever apply. Live patterns that share a changing cell form a region, and the
//! position is the sum of its regions. Regions that differ only in where they lie are one part, which is solved once.

mod allowance;
mod audit;
mod board;
mod ending;
mod engine;
mod forms;
mod impartial;
mod partisan;
mod parts;
mod paths;
mod patterns;
mod ranges;
mod readings;
mod shape;

pub use engine::searches;

use crate::base::audit::Trust;
use crate::base::halt::Run;
use crate::base::limits::Limit;
use crate::cgt::{Arena, CanonicalForm};
use crate::codegen::{Auditor, cells};
use crate::interp::{Interpreter, Position};
use crate::lang::rules::Domain;
use forms::Forms;
use impartial::Nimbers;
use partisan::SumSearch;
use parts::{Part, Parts};
use ranges::CellRanges;

/// `Err(None)` where play may cycle, fault or leave the patterns, so that another method must take over.
type SplitResult<T> = Result<T, Option<Limit>>;

/// The nanoseconds that working out a part takes at least.
const PART_TIME: u64 = 1000;

/// What has been found out about the positions of one game.
#[derive(Default)]
pub struct Regions {
    /// The ranges of the last position's cells, and the tables for them if the rules have patterns there.
    current: Option<(CellRanges, Option<Box<Tables>>)>,
    row: Vec<i64>,
}

struct Tables {
    parts: Parts,
    nimbers: Nimbers,
    /// In the arena of whoever asks for values.
    forms: Forms,
    sums: SumSearch,
    auditor: Auditor,
    /// The parts for which the auditor has had its credit.
    credited: usize,
    /// In how many positions of a hundred random play found the board split.
    splitting: u32,
}

impl Regions {
    /// `None` where this method does not apply. The rules give their positions values.
    pub fn value(
        &mut self,
        interp: &mut Interpreter<'_>,
        arena: &mut Arena,
        position: &Position,
    ) -> Run<Option<CanonicalForm>> {
        let form = self.solve(interp, position, |Tables { parts, nimbers, forms, .. }, key| {
            let sum = parts.of_position(key)?;
            if parts.board.is_impartial && parts.board.is_finite {
                return Ok(arena.nimber(nimbers.grundy_of_sum(parts, &sum)?.into())?);
            }
            let add = |total: CanonicalForm, part: &Part| {
                let form = forms.of(parts, arena, *part)?;
                Ok(arena.add(total, form)?)
            };
            sum.iter().try_fold(CanonicalForm::ZERO, add)
        });
        match form {
            Err(Some(limit)) => Err(limit.into()),
            _ => Ok(form.ok()),
        }
    }

    /// Runs `work` on the key of a position, and audits the patterns that its answer rests on.
    fn solve<T>(
        &mut self,
        interp: &mut Interpreter<'_>,
        position: &Position,
        work: impl FnOnce(&mut Tables, &[u64]) -> SplitResult<T>,
    ) -> SplitResult<T> {
        // A pattern stands for far more positions than could be verified one by one.
        if interp.budget.trust != Trust::Sampled || position.repeats || interp.domains().iter().any(Domain::has_heaps) {
            return Err(None);
        }
        cells::flatten(interp.rules, interp.facts, position, &mut self.row);
        if self.current.as_ref().is_none_or(|(ranges, _)| !ranges.holds(&self.row)) {
            self.prepare(interp)?;
        }
        let Some((ranges, Some(tables))) = &mut self.current else { return Err(None) };
        tables.parts.budget = interp.budget.clone();
        let key = tables.parts.board.key(ranges.numbered(&self.row));
        let result = work(tables, &key);
        match result {
            Ok(_) => {
                let new = tables.parts.count() - std::mem::replace(&mut tables.credited, tables.parts.count());
                tables.auditor.earn(PART_TIME * new as u64);
                audit::audit(&mut tables.auditor, interp, (ranges, &tables.parts.board), &self.row)?;
            }
            Err(Some(Limit::Memory | Limit::Positions)) => self.current = None,
            Err(_) => {}
        }
        result
    }

    /// Makes the tables for `row`, or notes that there are none.
    fn prepare(&mut self, interp: &mut Interpreter<'_>) -> SplitResult<()> {
        let mut ranges = CellRanges::around(interp, &self.row).ok_or(None)?;
        self.current = None;
        let (budget, first) = (interp.budget, ranges.clone());
        self.current = Some(match ranges.board(interp, &self.row) {
            Ok(board) => {
                let tables = Tables {
                    auditor: Auditor::of_program(budget, board.patterns.len()),
                    parts: Parts::new(budget, board),
                    nimbers: Nimbers::default(),
                    forms: Forms::default(),
                    sums: SumSearch::new(budget),
                    credited: 0,
                    splitting: 0,
                };
                (ranges, Some(Box::new(tables)))
            }
            Err(None) => (first, None),
            Err(limit) => return Err(limit),
        });
        Ok(())
    }
}
