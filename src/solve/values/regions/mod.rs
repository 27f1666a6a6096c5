//! Values of boards that fall apart into independent regions.
//!
//! The rules are first turned into patterns: where some cells hold given values, a player may give
//! them others. In a position, a pattern is live if it matches on every cell that no live pattern
//! changes; the least such set holds every pattern that can ever apply. Live patterns that share a
//! changing cell form a region, and the position is the sum of its regions.

mod audit;
mod paths;
mod patterns;

use rustc_hash::FxHashMap;

use super::{Arena, CanonicalForm};
use crate::base::audit::Trust;
use crate::base::halt::Run;
use crate::base::limits::Limit;
use crate::codegen::Auditor;
use crate::codegen::cells;
use crate::interp::{Interpreter, Position};
use patterns::{Board, MovePattern};

/// A board's cells, as the bits of a key that hold them, and the values of those cells.
type Region = (u64, u64);

/// What a region costs in a table that may be growing.
const REGION_BYTES: usize = 80;

#[derive(Default)]
pub struct Regions {
    /// The ranges of the last position's cells, and the splitter for them if the rules have patterns there.
    current: Option<(patterns::CellRanges, Option<Splitter>)>,
    row: Vec<i64>,
}

struct Splitter {
    board: Board,
    /// `None` while a region is being worked out.
    values: FxHashMap<Region, Option<CanonicalForm>>,
    /// The live patterns of each region being worked out, the innermost last.
    live: Vec<MovePattern>,
    auditor: Auditor,
}

/// `Err(None)` where play may cycle, fault or leave the patterns, so that another method must take over.
type SplitResult<T> = Result<T, Option<Limit>>;

impl Regions {
    /// `None` where this method does not apply.
    pub fn value(
        &mut self,
        interp: &mut Interpreter<'_>,
        arena: &mut Arena,
        position: &Position,
    ) -> Run<Option<CanonicalForm>> {
        // A pattern stands for far more positions than could be verified one by one.
        if interp.budget.trust == Trust::Verified {
            return Ok(None);
        }
        cells::flatten(interp.rules, interp.facts, position, &mut self.row);
        let Some(ranges) = patterns::CellRanges::around(interp, &self.row) else { return Ok(None) };
        if self.current.as_ref().is_none_or(|(old, _)| !old.covers(&ranges)) {
            let board = Board::new(interp, &ranges);
            interp.budget.poll()?;
            let splitter = board.map(|board| {
                let auditor = Auditor::of_program(interp.budget, board.patterns.len());
                Splitter { board, values: FxHashMap::default(), live: Vec::new(), auditor }
            });
            self.current = Some((ranges, splitter));
        }
        let Some((_, slot)) = &mut self.current else { return Ok(None) };
        let Some(splitter) = slot else { return Ok(None) };
        splitter.live.clone_from(&splitter.board.patterns);
        let known = splitter.values.len();
        match splitter.sum(arena, splitter.board.key(&self.row), 0) {
            Ok(form) => {
                splitter.auditor.earn(audit::REGION_TIME * (splitter.values.len() - known) as u64);
                audit::audit(&mut splitter.auditor, interp, &splitter.board, &self.row)?;
                Ok(Some(form))
            }
            Err(None) => {
                *slot = None;
                Ok(None)
            }
            Err(Some(limit)) => {
                self.current = None;
                Err(limit.into())
            }
        }
    }
}

impl Splitter {
    /// The value of the position `key`, in which only the patterns `live[first..]` can ever apply.
    fn sum(&mut self, arena: &mut Arena, key: u64, first: usize) -> SplitResult<CanonicalForm> {
        let end = self.live.len();
        let (mut changing, mut grown) = (0, true);
        while grown {
            let live = self.live[first..].iter().filter(|pattern| pattern.may_match(key, changing));
            let more = live.fold(changing, |changing, pattern| changing | pattern.changes);
            // Another pass is needed only if the newly changing cells make some further pattern live.
            grown = more != changing
                && self.live[first..]
                    .iter()
                    .any(|pattern| !pattern.may_match(key, changing) && pattern.may_match(key, more));
            changing = more;
        }
        // Each is the cells that one region's live patterns read.
        let (mut regions, mut count) = ([0u64; 64], 0);
        for pattern in self.live[first..].iter().filter(|pattern| pattern.may_match(key, changing)) {
            if pattern.changes == 0 {
                return Err(None);
            }
            let (mut joined, mut apart) = (pattern.reads, 0);
            for place in 0..count {
                if regions[place] & pattern.reads & changing == 0 {
                    regions[apart] = regions[place];
                    apart += 1;
                } else {
                    joined |= regions[place];
                }
            }
            regions[apart] = joined;
            count = apart + 1;
        }
        let mut total = CanonicalForm::ZERO;
        for &cells in &regions[..count] {
            let region = (cells, key & cells);
            let form = match self.values.get(&region) {
                Some(known) => known.ok_or(None)?,
                None => {
                    for place in first..end {
                        let pattern = self.live[place];
                        if pattern.changes & cells != 0 && pattern.may_match(key, changing) {
                            self.live.push(pattern);
                        }
                    }
                    let form = crate::base::deep(|| self.region(arena, region, end))?;
                    self.live.truncate(end);
                    form
                }
            };
            total = arena.add(total, form)?;
        }
        Ok(total)
    }

    fn region(&mut self, arena: &mut Arena, region @ (_, key): Region, first: usize) -> SplitResult<CanonicalForm> {
        if self.values.len() as u64 >= arena.budget.max_positions {
            return Err(Some(Limit::Positions));
        }
        arena.charge(REGION_BYTES)?;
        arena.budget.count_positions(1);
        self.values.insert(region, None);
        let mut options = [Vec::new(), Vec::new()];
        for place in first..self.live.len() {
            let pattern = self.live[place];
            if pattern.may_match(key, 0) {
                options[pattern.side].push(self.sum(arena, key ^ pattern.flips, first)?);
            }
        }
        let form = arena.game(options)?;
        self.values.insert(region, Some(form));
        Ok(form)
    }
}
