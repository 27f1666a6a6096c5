//! Grundy values of positions whose moves come in long runs: the heaps of a sum, and boxes with
//! lines of moves. Compiled code describes each run by its ends, and [`mex`] finds the least value
//! that no move reaches without going through them all.

mod engine;
mod heaps;
mod lines;
mod mex;
mod sparse;

pub use heaps::Heaps;

use super::dense::{Line, Plan, most_values};
use crate::base::fuel::{self, price};
use crate::base::limits::{Budget, Limit, MemoryClaim};
use crate::base::saturated;
use crate::codegen::{
    Bounds, Builder, Executable, Loop, Op, Program, Refusal, Stmt, Stopped, Successor, Term, Width, rewrite,
};
use crate::interp::{Interpreter, Outcome};
use mex::{Mex, RunShape};

/// The entry of a position that has no value here.
const NONE: u32 = u32::MAX;

/// The buffers of the code: the cells and then the stamp, the values, the stamps by value, the runs.
const VALUES: usize = 1;
const SEEN: usize = 2;
const RUNS: usize = 3;

pub struct RunTable {
    values: Vec<u32>,
    mex: Mex,
    code: Option<Executable>,
    /// For each run: its shape, its number of moves, and the entries that its first move leads to.
    runs: Vec<i64>,
    /// The cells of the next position, and a word for the stamp.
    row: Vec<i64>,
    memory: MemoryClaim,
}

/// A run of moves, as the code describes it.
struct RunTerms {
    shape: RunShape,
    present: Term,
    count: Term,
    first: [Term; 2],
}

/// How the positions of a table are numbered.
trait Numbering {
    /// The entries whose nim-sum a move leads to, after checks that they come before the position.
    fn parts(&self, terms: &mut Builder, to: &Successor, code: &mut Vec<Stmt>) -> Vec<Term>;

    /// The loop as a run, if it is one, after the same checks.
    fn run(&self, terms: &mut Builder, repeat: &Loop, code: &mut Vec<Stmt>) -> Option<RunTerms>;
}

impl RunTable {
    /// A loop with more rounds than this may be a run.
    pub const LONG: u64 = 24;

    fn new(budget: &Budget) -> RunTable {
        RunTable {
            values: Vec::new(),
            mex: Mex::new(budget),
            code: None,
            runs: vec![0; 64],
            row: Vec::new(),
            memory: budget.claim(),
        }
    }

    pub fn of_box(interp: &Interpreter<'_>, program: &Program, plan: &Plan) -> Result<RunTable, Refusal> {
        let mut table = RunTable::new(interp.budget);
        table.reserve(plan.size).map_err(|_| "the table would be too large")?;
        table.row = [plan.row(0), vec![0]].concat();
        table.compile(program, &(program, plan))?;
        Ok(table)
    }

    fn reserve(&mut self, size: u64) -> Result<(), Limit> {
        let size = u32::try_from(size).ok().filter(|size| *size < NONE).ok_or(Limit::Memory)? as usize;
        self.memory.set(size.saturating_mul(4))?;
        self.values.reserve_exact(size.saturating_sub(self.values.len()));
        Ok(())
    }

    pub fn filled(&self) -> u64 {
        self.values.len() as u64
    }

    pub fn instructions(&self) -> usize {
        self.code.as_ref().map_or(0, |code| code.instructions)
    }

    pub fn get(&self, index: u64) -> Option<i64> {
        self.values.get(saturated(index)).filter(|value| **value != NONE).map(|value| (*value).into())
    }

    pub fn fill_box(&mut self, interp: &mut Interpreter<'_>, plan: &Plan, index: u64) -> Result<(), Limit> {
        while self.values.len() as u64 <= index {
            self.push_compiled(interp)?;
            for axis in plan.axes.iter().rev() {
                self.row[axis.cell] += axis.stride.signum();
                if plan.bounds[axis.cell].holds(self.row[axis.cell]) {
                    break;
                }
                self.row[axis.cell] = plan.origin(*axis);
            }
        }
        Ok(())
    }

    fn push(&mut self, budget: &Budget, value: u32) -> Result<(), Limit> {
        budget.poll()?;
        if self.values.len().is_multiple_of(256) {
            budget.count_positions(256);
        }
        self.values.push(value);
        self.mex.record(&self.values);
        Ok(())
    }

    /// Adds the value of the position whose cells are in `row`.
    fn push_compiled(&mut self, interp: &mut Interpreter<'_>) -> Result<(), Limit> {
        let last = self.row.len() - 1;
        self.row[last] = self.mex.begin().into();
        let value = loop {
            let Some(code) = &self.code else { break NONE };
            let [row, runs] = [&mut self.row, &mut self.runs].map(|words| words.as_mut_slice().into());
            let [values, seen] = [&mut self.values, &mut self.mex.seen].map(|numbers| numbers.as_mut_slice().into());
            match code.run(interp, &mut [row, values, seen, runs]) {
                Ok(result) if result % 4 == 3 => {
                    break self.mex.find(&self.values, self.runs[..result as usize / 4].as_chunks().0);
                }
                Ok(result) if result == Outcome::Lose as i64 => break 0,
                Err(Stopped::Full) if self.runs.len() < 1 << 22 => self.runs.resize(4 * self.runs.len(), 0),
                _ => break NONE,
            }
        };
        fuel::burn(price::MEX + price::MEX_MOVE * self.mex.moves_taken);
        self.push(interp.budget, value)
    }

    fn compile(&mut self, program: &Program, numbering: &dyn Numbering) -> Result<(), Refusal> {
        let (terms, mut start) = (&mut program.builder.clone(), Vec::new());
        let (stamp, cursor) = (terms.argument(&mut start, 0, program.cells.len()), terms.register());
        let unknown: Vec<usize> =
            (0..program.cells.len()).filter(|cell| terms.known(program.cells[*cell]).is_none()).collect();
        let cells =
            unknown.into_iter().map(|cell| (program.cells[cell], terms.argument(&mut start, 0, cell))).collect();
        let mut shapes = Vec::new();
        let mut body = rewrite(&[&program.ends[..], &program.moves[..]].concat(), &mut |statement, code| {
            match statement {
                Stmt::End(outcome) => code.push(Stmt::Return(*outcome)),
                Stmt::Move(to) => {
                    let mut sum = terms.constant(0);
                    for part in numbering.parts(terms, to, code) {
                        let value = terms.load(code, VALUES, Width::Four, part);
                        code.push(Stmt::Check(terms.inside(value, Bounds::new(0, NONE), Bounds::new(0, NONE - 1))));
                        sum = terms.bitwise(Op::Xor, sum, value);
                    }
                    code.push(Stmt::Store(stamp, SEEN, Width::Four, sum));
                }
                Stmt::Loop(repeat) if most_values(repeat) > RunTable::LONG => {
                    let mut describe = Vec::new();
                    let Some(run) = numbering.run(terms, repeat, &mut describe) else { return false };
                    let shape = terms.constant(shapes.len() as i64);
                    shapes.push(run.shape);
                    terms.append(&mut describe, RUNS, cursor, &[shape, run.count, run.first[0], run.first[1]]);
                    code.push(Stmt::when(run.present, describe));
                }
                _ => return false,
            }
            true
        });
        let (used, open) = (terms.get(&mut body, cursor, Bounds::VALUE), terms.constant(3));
        body.push(Stmt::Return(terms.add_multiple(open, used, 4)));
        start.extend([terms.set(cursor, 0), Stmt::With(cells, body)]);
        self.code = Some(Executable::compile(&program.budget, terms, &start)?);
        self.mex.expect(shapes, &self.values);
        Ok(())
    }
}

/// The number of rounds of a loop that has some.
fn rounds(terms: &mut Builder, repeat: &Loop) -> Term {
    let (span, step) = (terms.subtract(repeat.last, repeat.first), terms.constant(repeat.step));
    let steps = terms.quotient(span, step);
    terms.offset(steps, 1)
}

impl Numbering for (&Program, &Plan) {
    fn parts(&self, terms: &mut Builder, to: &Successor, code: &mut Vec<Stmt>) -> Vec<Term> {
        let own = self.1.index_term(terms, &self.0.cells);
        vec![self.1.target(terms, to, own, code)]
    }

    fn run(&self, terms: &mut Builder, repeat: &Loop, _: &mut Vec<Stmt>) -> Option<RunTerms> {
        let line = Line::of(terms, self.0, self.1, repeat)?;
        let shape = RunShape { steps: [-line.stride, 0], splits: false };
        Some(RunTerms { shape, present: line.present, count: rounds(terms, repeat), first: [line.near; 2] })
    }
}
