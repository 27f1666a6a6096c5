//! Sprague-Grundy: where heaps are games of their own, a position's value is the nim-sum of theirs.

use super::mex::RunShape;
use super::{NONE, Numbering, RunTable, RunTerms, rounds};
use crate::base::halt::Halt;
use crate::base::limits::{Budget, Limit};
use crate::codegen::Auditor;
use crate::codegen::cells::{self, Role};
use crate::codegen::{Bounds, Builder, Loop, Stmt, Successor, Term, specialize};
use crate::interp::{Interpreter, Position, Standing, Value, numbers};
use crate::lang::rules::Domain;
use crate::solve::SolveContext;
use crate::solve::entry;
use crate::solve::measure::Measure;

/// The nanoseconds that a heap takes at least, besides half of one for each move.
const HEAP_TIME: u64 = 40;

pub struct Heaps {
    variable: usize,
    table: RunTable,
    /// The largest heap that the table has room for, and that its code takes.
    room: i64,
    compiled_for: i64,
    /// The place of the heap in the table's row.
    cell: usize,
    interpreted: u64,
    told_sparse: bool,
    auditor: Auditor,
}

/// The cells of a position with one heap.
struct OneHeap {
    cell: usize,
    size: Term,
    /// How many cells there are besides the heaps.
    others: usize,
}

impl Heaps {
    pub fn new(budget: &Budget, variable: usize) -> Heaps {
        Heaps {
            variable,
            table: RunTable::new(budget),
            room: -1,
            compiled_for: -1,
            cell: 0,
            interpreted: 0,
            told_sparse: false,
            auditor: Auditor::new(budget),
        }
    }

    /// The Grundy value, if the table has every heap or may grow to `most` entries to get them.
    pub fn value(
        &mut self,
        job: &mut SolveContext<'_, '_>,
        position: &Position,
        most: u64,
    ) -> Result<Option<i64>, Limit> {
        let mut sum = 0;
        for heap in position.state[self.variable].built_items() {
            let Ok(size) = u64::try_from(heap.int()) else { return Ok(None) };
            if size >= self.table.values.len() as u64 && size < most.min(job.interp.budget.max_positions) {
                self.extend(job, position, size as i64)?;
            }
            let Some(value) = self.table.get(size) else { return Ok(None) };
            sum ^= value;
        }
        Ok(Some(sum))
    }

    fn extend(&mut self, job: &mut SolveContext<'_, '_>, position: &Position, largest: i64) -> Result<(), Limit> {
        if largest > self.room {
            let rooms = [largest.saturating_mul(2).max(1024), largest];
            let Some(room) = rooms.into_iter().find(|room| self.table.reserve(*room as u64 + 1).is_ok()) else {
                return Ok(());
            };
            self.room = room;
        }
        if self.table.values.is_empty() {
            job.costs.note("Sprague-Grundy values heap by heap, because each move sees one heap only");
            if job.interp.domains()[self.variable] == Domain::Heaps {
                self.table.push(job.interp.budget, 0)?;
            }
        }
        for size in self.table.values.len() as i64..=largest {
            let variable = self.variable;
            let lone = || {
                let mut lone = position.clone();
                lone.state[variable] = Value::ints([size]);
                lone
            };
            if size > self.compiled_for && job.costs.should_compile(self.interpreted) {
                self.compile(job, &lone());
            }
            if self.table.code.is_some() {
                self.table.row[self.cell] = size;
                self.table.push_compiled(job.interp)?;
                if self.auditor.is_due(HEAP_TIME + self.table.mex.moves_taken / 2) {
                    // A value whose check was cut short must not stay.
                    let budget = job.interp.budget;
                    self.audit(job.interp, &lone()).inspect_err(|_| *self = Heaps::new(budget, variable))?;
                }
            } else if !self.interpret(job, &lone())? {
                break;
            }
        }
        if self.table.mex.is_sparse() && !std::mem::replace(&mut self.told_sparse, true) {
            job.costs.note("the sparse-space method, because moves split heaps and few heaps have rare values");
        }
        Ok(())
    }

    /// Checks the newest value, which is that of `lone`.
    #[cold]
    fn audit(&mut self, interp: &mut Interpreter<'_>, lone: &Position) -> Result<(), Limit> {
        let (table, variable, size) = (&self.table, self.variable, self.table.filled() - 1);
        let Some(value) = table.get(size) else { return Ok(()) };
        self.auditor.check(interp, lone, |interp| {
            entry::follows(interp, lone, Measure::Grundy, value, &mut |to| nim_sum(table, &to.state[variable], size))
        })
    }

    /// Adds the value of `lone`, unless the interpreter runs out of fuel. Returns whether it did.
    fn interpret(&mut self, job: &mut SolveContext<'_, '_>, lone: &Position) -> Result<bool, Limit> {
        let (mut reached, mut complete) = (Vec::new(), true);
        let standing = job.interp.expand(lone, &mut |_, step| {
            match step.to.and_then(|to| nim_sum(&self.table, &to.state[self.variable], self.table.filled())) {
                Some(value) if reached.len() < crate::base::limits::MAX_LIST_ITEMS => reached.push(value),
                _ => complete = false,
            }
            Ok(complete)
        });
        if standing == Err(Halt::Paused) {
            return Ok(false);
        }
        self.interpreted += reached.len() as u64 + 2;
        let known = complete && matches!(standing, Ok(Standing::Open | Standing::Over(_)));
        self.table.push(job.interp.budget, if known { numbers::mex(reached.into_iter()) as u32 } else { NONE })?;
        Ok(true)
    }

    fn compile(&mut self, job: &mut SolveContext<'_, '_>, lone: &Position) {
        let (interp, mut described) = (&mut *job.interp, Vec::new());
        cells::flatten(interp.rules, interp.facts, lone, &mut self.table.row);
        cells::describe(interp, &self.table.row, &mut described);
        self.cell = described.iter().position(|cell| cell.role == Role::State(self.variable)).unwrap_or(0);
        self.compiled_for = self.room.saturating_mul(2);
        let mut bounds: Vec<Bounds> = self.table.row.iter().map(|cell| Bounds::point(*cell)).collect();
        bounds[self.cell] = Bounds::new(0, self.compiled_for);
        self.table.row.push(0);
        self.table.code = None;
        let compiled = specialize(interp, &bounds, None, Builder::default()).and_then(|mut program| {
            program.prefilter(interp);
            let numbering = OneHeap { cell: self.cell, size: program.cells[self.cell], others: bounds.len() - 1 };
            self.table.compile(&program, &numbering)
        });
        if compiled.is_ok() {
            self.auditor = Auditor::of_program(interp.budget, self.table.instructions());
        } else if interp.budget.poll().is_err() {
            // The stop says nothing about the rules, so a later question tries again.
            self.compiled_for = -1;
            return;
        }
        job.costs.note(match compiled {
            Ok(()) => "compiled moves of one heap".into(),
            Err(reason) => format!("interpreted moves of one heap, because {reason}"),
        });
    }
}

/// The value of some heaps, if each is below `size` and has one.
fn nim_sum(table: &RunTable, heaps: &Value, size: u64) -> Option<i64> {
    let value = |heap: Value| table.get(u64::try_from(heap.int()).ok().filter(|heap| *heap < size)?);
    heaps.iter().try_fold(0, |sum, heap| Some(sum ^ value(heap)?))
}

impl OneHeap {
    fn heaps<'a>(&self, to: &'a Successor) -> &'a [Term] {
        &to.cells[self.cell..][..to.cells.len() - self.others]
    }

    fn check_smaller(&self, terms: &mut Builder, part: Term, code: &mut Vec<Stmt>) {
        code.extend([terms.not_negative(part), terms.less(part, self.size)].map(Stmt::Check));
    }
}

impl Numbering for OneHeap {
    fn parts(&self, terms: &mut Builder, to: &Successor, code: &mut Vec<Stmt>) -> Vec<Term> {
        self.heaps(to).iter().for_each(|part| self.check_smaller(terms, *part, code));
        self.heaps(to).to_vec()
    }

    fn run(&self, terms: &mut Builder, repeat: &Loop, code: &mut Vec<Stmt>) -> Option<RunTerms> {
        let parts = self.heaps(repeat.only_move()?);
        let lines: Vec<(i64, Term)> =
            parts.iter().map(|part| terms.along(*part, repeat.variable)).collect::<Option<_>>()?;
        let (count, any) = (rounds(terms, repeat), terms.at_most(repeat.first, repeat.last));
        let mut shape = RunShape { steps: [0; 2], splits: lines.len() == 2 };
        let mut first = [self.size; 2];
        for (place, (slope, rest)) in lines.iter().enumerate().filter(|_| lines.len() <= 2) {
            shape.steps[place] = slope.checked_mul(repeat.step).filter(|step| step.unsigned_abs() < 1 << 30)?;
            first[place] = terms.add_multiple(*rest, repeat.first, *slope);
            let later = terms.offset(count, -1);
            let last = terms.add_multiple(first[place], later, shape.steps[place]);
            [first[place], last].into_iter().for_each(|part| self.check_smaller(terms, part, code));
        }
        (shape.steps != [0; 2]).then_some(RunTerms { shape, present: terms.and(repeat.enter, any), count, first })
    }
}
