//! Chooses the kind of table for a box, from facts about its specialized rules.

use super::cap::{CappedRules, PrevCells};
use super::entries::LOSE;
use super::outcomes::{self, OutcomeMethod};
use super::plan::{Plan, enclose};
use super::table::EntryTable;
use super::{CappedTables, Content, Dense, Line, SolvedBox, most_values, numbers};
use crate::base::audit::Trust;
use crate::codegen::cells::{Cell, Role};
use crate::codegen::{Bounds, Builder, Program, Refusal, Stmt, any_statement, specialize};
use crate::lang::rules::Domain;
use crate::solve::SolveContext;
use crate::solve::grundy::RunTable;
use crate::solve::measure::Measure;

const TOO_LARGE: Refusal = "the table would be too large";

/// Entries that are solved move by move, to see how many are losses.
const SAMPLE: u64 = 1 << 12;

const MAX_TABLES: usize = 32;

/// A search reaches most of a box of a few numbers. A box of more is taken for a board, most of whose entries
/// play does not reach or a search can skip.
const FEW_CELLS: usize = 5;

/// What one move of an entry burns, where about half of them are tried.
const FUEL_PER_ENTRY_MOVE: u64 = 2;

struct BuildRequest<'a> {
    cells: &'a [Cell],
    asked: Vec<Bounds>,
    measure: Measure,
    at_any_cost: bool,
}

/// A box that did not pay.
pub struct Refused {
    asked: Vec<Bounds>,
    bounds: Vec<Bounds>,
    /// Its size, and what an entry burns.
    cost: (u64, u64),
}

impl Refused {
    /// Whether these positions need about the same box. Smaller numbers need a smaller one, but truth values do not.
    fn holds(&self, asked: &[Bounds]) -> bool {
        let mut cells = asked.iter().zip(&self.asked).zip(&self.bounds);
        asked.len() == self.asked.len()
            && cells.all(|((new, old), all)| new.high >= old.high || all.count() <= 4 && new.within(*all))
    }
}

impl Dense {
    pub(super) fn build(&mut self, job: &mut SolveContext<'_, '_>, measure: Measure, at_any_cost: bool) -> bool {
        if job.interp.domains().iter().any(Domain::has_heaps) {
            return false;
        }
        let mut request = BuildRequest { cells: &self.cells, asked: self.asked.clone(), measure, at_any_cost };
        // A table that has been outgrown is likely to be outgrown again.
        let same_shape = |plan: &Plan| {
            let mut lengths = self.cells.iter().zip(&plan.bounds).filter(|(cell, _)| cell.role == Role::Length);
            plan.bounds.len() == self.cells.len() && lengths.all(|(cell, bounds)| cell.bounds == *bounds)
        };
        let old = self.boxes.iter().position(|solved| solved.measure == measure && same_shape(&solved.plan));
        for ((asked, had), cell) in
            request.asked.iter_mut().zip(old.iter().flat_map(|old| &self.boxes[*old].plan.bounds)).zip(&self.cells)
        {
            let room = if matches!(cell.role, Role::State(_) | Role::Prev) { had.count().into() } else { 0 };
            // Rules that suit positive numbers often leave any box at 0 or below.
            let floor = if asked.low >= 0 { asked.low.min(1) } else { i128::MIN };
            let low = if asked.low < had.low { asked.low.min(had.low - room).max(floor) } else { had.low };
            let high = if asked.high > had.high { asked.high.max(had.high + room) } else { had.high };
            *asked = asked.hull(cell.bounds.meet(Bounds::new(low, high)).meet(if room == 0 {
                *asked
            } else {
                Bounds::VALUE
            }));
        }
        let state = self.cells.iter().zip(&request.asked).filter(|(cell, _)| matches!(cell.role, Role::State(_)));
        if request.pays(job, state.fold(1, |size, (_, asked)| asked.count().saturating_mul(size)), true).is_err() {
            // The positions asked so far may lie too far apart; the next table starts afresh.
            self.asked.clear();
            return false;
        }
        let Ok(solved) = request.capped(job).or_else(|_| request.plain(job, &mut self.refused)) else {
            self.asked.clear();
            return false;
        };
        if let Some(old) = old.or((self.boxes.len() == MAX_TABLES).then_some(0)) {
            self.boxes.remove(old);
        }
        self.boxes.push(solved);
        true
    }
}

impl BuildRequest<'_> {
    fn pays(&self, job: &SolveContext<'_, '_>, size: u64, quick: bool) -> Result<(), Refusal> {
        let pays = self.at_any_cost || size <= job.costs.affordable(quick);
        if pays && size <= job.interp.budget.max_positions { Ok(()) } else { Err(TOO_LARGE) }
    }

    fn is_board(&self) -> bool {
        self.cells.iter().filter(|cell| matches!(cell.role, Role::State(_))).count() > FEW_CELLS
    }

    /// `refused` is the last box of a board that was planned in vain, which is not planned again until it may pay.
    fn plain(&self, job: &mut SolveContext<'_, '_>, refused: &mut Option<Refused>) -> Result<SolvedBox, Refusal> {
        let is_doubtful = self.is_board() && !self.at_any_cost;
        let pays = |job: &SolveContext<'_, '_>, (size, price): (u64, u64)| {
            self.pays(job, size, true).is_ok() && size <= job.costs.affordable_at(price)
        };
        if is_doubtful && refused.as_ref().is_some_and(|old| old.holds(&self.asked) && !pays(job, old.cost)) {
            return Err(TOO_LARGE);
        }
        let allowance = job.costs.planning_allowance().filter(|_| is_doubtful);
        let mut enclosing = || enclose(job.interp, self.cells, &self.asked, None);
        let (bounds, mut program) = match allowance {
            Some(allowance) => allowance.allow(enclosing)?,
            None => enclosing()?,
        };
        let plan = Plan::new(&program, self.cells, bounds.clone(), None);
        if is_doubtful {
            let price = FUEL_PER_ENTRY_MOVE.saturating_mul(most_moves(&program.moves).max(1));
            let cost = (plan.as_ref().map_or(u64::MAX, |plan| plan.size), price);
            if !pays(job, cost) {
                *refused = Some(Refused { asked: self.asked.clone(), bounds, cost });
                return Err(TOO_LARGE);
            }
        }
        let plan = plan?;
        self.pays(job, plan.size, true)?;
        program.prefilter(job.interp);
        let mut ways = Vec::new();
        let content = match self.measure {
            Measure::Grundy if has_long_line(&program, &plan) => {
                ways.push("a running set of values for each line of moves");
                Content::Runs(Box::new(RunTable::of_box(job.interp, &program, &plan)?))
            }
            measure => {
                let mut method = (measure == Measure::Outcome).then(|| OutcomeMethod::of(&program, &plan, true));
                if method
                    .as_ref()
                    .is_some_and(|method| method.sieved.contains(&true) && !losses_are_rare(job, &program, &plan))
                {
                    method = Some(OutcomeMethod::of(&program, &plan, false));
                }
                self.pays(job, plan.size, method.as_ref().is_some_and(|method| method.quick))?;
                let filling = match (&method, measure) {
                    (Some(method), _) => {
                        ways.extend((method.lines > 0).then_some("the latest loss on each line of moves"));
                        ways.extend(method.sieved.contains(&true).then_some("a sieve from the losses"));
                        outcomes::filling(&program, &plan, method)
                    }
                    (None, Measure::Grundy) => numbers::grundy(&program, &plan),
                    (None, _) => numbers::best(&program, &plan, measure),
                };
                Content::Plain(Box::new(EntryTable::new(job.interp, filling?, &plan).map_err(|_| TOO_LARGE)?))
            }
        };
        let with = if ways.is_empty() { String::new() } else { format!(", with {}", ways.join(" and ")) };
        job.costs.note(format!("compiled dense table{with}, because the state is bounded numbers that move one way"));
        Ok(SolvedBox::new(job.interp.budget, self.measure, plan, content))
    }

    fn capped(&self, job: &mut SolveContext<'_, '_>) -> Result<SolvedBox, Refusal> {
        let prev = PrevCells::of(self.cells).filter(|_| self.measure == Measure::Outcome).ok_or("there is no cap")?;
        if job.interp.budget.trust == Trust::Verified {
            return Err("one entry stands for more positions than are worth verifying");
        }
        let largest = self.asked.iter().map(|asked| asked.magnitude()).fold(2, i128::max);
        let later = prev.pin(&self.asked, Some(Bounds::new(1, largest)), false);
        let (bounds, program) = enclose(job.interp, self.cells, &later, Some(prev.value))?;
        let plan = Plan::new(&program, self.cells, bounds, Some(prev.value))?;
        let capped = CappedRules::new(program, &plan, prev)?;
        self.pays(job, plan.size, true)?;
        let least = EntryTable::new(job.interp, capped.filling(&plan)?, &plan).map_err(|_| TOO_LARGE)?;

        let opening = prev.opening.is_none_or(|cell| self.asked[cell].high == 1);
        let first_box = Plan { bounds: prev.pin(&plan.bounds, None, opening), ..plan.clone() };
        let builder: Builder = capped.builder();
        let first = specialize(job.interp, &first_box.bounds, None, builder)
            .and_then(|first| capped.first_moves(&first, &plan));
        let first = first
            .ok()
            .and_then(|filling| EntryTable::new(job.interp, filling, &plan).ok())
            .map(|table| (table, first_box));
        let tables = CappedTables { prev, least, cap: capped.cap_code()?, first };
        job.costs.note("compiled dense table of the least winning move, because `prev` only caps the next move");
        Ok(SolvedBox::new(job.interp.budget, self.measure, plan, Content::Capped(Box::new(tables))))
    }
}

/// A sieve pays for each loss, so it suits a table whose first entries have few.
fn losses_are_rare(job: &mut SolveContext<'_, '_>, program: &Program, plan: &Plan) -> bool {
    let sample = SAMPLE.max(8 * plan.slab());
    let count = |job: &mut SolveContext<'_, '_>| {
        let filling = outcomes::filling(program, plan, &OutcomeMethod::of(program, plan, false)).ok()?;
        let (mut table, mut counts) = (EntryTable::new(job.interp, filling, plan).ok()?, [0; 4]);
        table
            .fill(job.interp, plan, sample, None)
            .ok()?
            .then(|| table.entries.count_outcomes(sample / 2..sample, &mut counts))?;
        Some(counts[LOSE as usize])
    };
    plan.size < 8 * sample || count(job).is_none_or(|losses| 12 * losses < sample)
}

/// The most moves that a position can have.
fn most_moves(code: &[Stmt]) -> u64 {
    let moves = |statement: &Stmt| match statement {
        Stmt::Move(_) => 1,
        Stmt::Loop(repeat) => most_values(repeat).saturating_mul(most_moves(&repeat.body)),
        _ => statement.inner().into_iter().map(most_moves).fold(0, u64::saturating_add),
    };
    code.iter().map(moves).fold(0, u64::saturating_add)
}

fn has_long_line(program: &Program, plan: &Plan) -> bool {
    let mut terms = program.builder.clone();
    any_statement(
        &program.moves,
        &mut |statement| matches!(statement, Stmt::Loop(repeat) if most_values(repeat) > RunTable::LONG && Line::of(&mut terms, program, plan, repeat).is_some()),
    )
}
