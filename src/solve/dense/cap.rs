//! The least winning move, for rules that read `prev.k` only to cap the next argument.
//!
//! A position is then won exactly if the least argument that wins is within the cap. That number
//! does not depend on `prev.k`, so the table needs no axis for it.

use super::entries::{self, LOSE, NO_OUTCOME, SCRATCH, TABLE, WIN};
use super::entry::{EntryBuilder, FillCode};
use super::plan::Plan;
use crate::codegen::cells::{Cell, Role};
use crate::codegen::{
    Bounds, Builder, Executable, Op, Program, Refusal, Stmt, Successor, Term, Width, any_statement, rewrite,
};

/// Entries besides the least winning argument. A position won by an end rule has 0.
const NO_WIN: i64 = u32::MAX as i64 - 1;
const NO_ENTRY: i64 = u32::MAX as i64;

const MISFIT: Refusal = "`prev` is read other than as one cap on every move";

/// The cells of `prev.k`, where a position holds one such number.
#[derive(Clone, Copy)]
pub struct PrevCells {
    pub opening: Option<usize>,
    pub present: usize,
    pub value: usize,
}

impl PrevCells {
    pub fn of(cells: &[Cell]) -> Option<PrevCells> {
        let place = |role: Role| cells.iter().position(|cell| cell.role == role);
        let found =
            PrevCells { opening: place(Role::Opening), present: place(Role::HasPrev)?, value: place(Role::Prev)? };
        (found.present + 2 == cells.len() && found.value + 1 == cells.len()).then_some(found)
    }

    /// `bounds` for the positions with or without a previous move, and at the `opening` or not.
    pub fn pin(self, bounds: &[Bounds], previous: Option<Bounds>, opening: bool) -> Vec<Bounds> {
        let mut bounds = bounds.to_vec();
        bounds[self.present] = Bounds::point(previous.is_some());
        bounds[self.value] = previous.unwrap_or(Bounds::point(0));
        self.opening.into_iter().for_each(|cell| bounds[cell] = Bounds::point(opening));
        bounds
    }
}

/// The rules after the opening, and the one cap on all their moves.
pub struct CappedRules {
    program: Program,
    cap: Term,
}

impl CappedRules {
    pub fn new(mut program: Program, plan: &Plan, prev: PrevCells) -> Result<CappedRules, Refusal> {
        let (value, last_cell) = (program.cells[prev.value], program.cells.iter().max().copied());
        let mut reads_prev =
            |statement: &Stmt| statement.terms().into_iter().any(|term| program.builder.depends(term, value));
        let mut caps = None;
        if any_statement(&program.ends, &mut reads_prev)
            || any_statement(&program.moves, &mut reads_prev)
            || !all_capped(&program.moves, false, &mut caps)
            || plan.bounds[prev.present].only() != Some(1)
            || program.successors().iter().any(|to| program.builder.known(to.again) != Some(0))
        {
            return Err(MISFIT);
        }
        let caps = caps
            .filter(|caps| caps.iter().all(|cap| program.builder.newest(*cap) <= last_cell))
            .ok_or(MISFIT)?
            .to_vec();
        let least = caps.iter().fold(caps[0], |least, cap| program.builder.extreme(Op::Min, least, *cap));
        let cap = program.builder.clamp(least, 0, NO_WIN - 1);
        Ok(CappedRules { program, cap })
    }

    /// Appends code that looks up a move's target in `buffer`, and runs `if_wins` if that is lost.
    fn test(
        &self,
        entry: &mut EntryBuilder<'_>,
        to: &Successor,
        buffer: usize,
        if_wins: Vec<Stmt>,
        code: &mut Vec<Stmt>,
    ) {
        let (terms, own) = (&mut entry.terms, entry.index);
        let target = entry.plan.target(terms, to, own, code);
        let (least, register) = (terms.load(code, buffer, Width::Four, target), terms.register());
        code.push(Stmt::With(self.bindings(&to.cells), vec![Stmt::Set(register, self.cap)]));
        let cap = terms.get(code, register, Bounds::new(0, NO_WIN));
        let unknown = terms.is(least, NO_ENTRY);
        let known = Stmt::Check(terms.not(unknown));
        code.push(Stmt::when(terms.less(cap, least), [vec![known], if_wins].concat()));
    }

    fn bindings(&self, values: &[Term]) -> Vec<(Term, Term)> {
        let cells = self.program.cells.iter().copied().zip(values.iter().copied());
        cells
            .filter(|(cell, _)| {
                self.program.builder.known(*cell).is_none() && self.program.builder.depends(self.cap, *cell)
            })
            .collect()
    }

    /// Fills the table of least winning arguments.
    pub fn filling(&self, plan: &Plan) -> Result<FillCode, Refusal> {
        let mut entry = EntryBuilder::new(&self.program, plan);
        let mut moves = vec![entry.terms.set(entry.result, NO_WIN)];
        moves.extend(rewrite(&self.program.moves, &mut |statement, code| {
            let Stmt::Loop(repeat) = statement else { return false };
            if repeat.caps.is_empty() {
                return false;
            }
            let (mut repeat, found) = (repeat.clone(), entry.terms.label());
            let best = entry.terms.get(code, entry.result, Bounds::new(0, NO_WIN));
            repeat.last = entry.terms.extreme(Op::Min, repeat.last, best);
            let if_wins = vec![Stmt::Set(entry.result, repeat.variable), Stmt::Exit(found)];
            repeat.body = rewrite(&repeat.body, &mut |statement, code| {
                let Stmt::Move(to) = statement else { return false };
                self.test(&mut entry, to, TABLE, if_wins.clone(), code);
                true
            });
            code.push(Stmt::Block(found, vec![Stmt::Loop(repeat)]));
            true
        }));
        let mut body = Vec::new();
        let least = entry.evaluate(
            &mut body,
            &|terms, outcome| terms.lookup([0, NO_WIN, NO_ENTRY].into(), outcome),
            moves,
            NO_ENTRY,
        );
        body.push(Stmt::Store(least, TABLE, Width::Four, entry.index));
        Ok(FillCode { code: entry.compile(body)?, width: Some(Width::Four), none: NO_ENTRY, scratch: 0 })
    }

    /// A builder with this program's terms, from which the rules of the first move can go on.
    pub fn builder(&self) -> Builder {
        self.program.builder.clone()
    }

    /// Fills a table of outcomes for positions without a previous move, whose rules are `first`.
    /// Its scratch buffer is the table of least winning arguments.
    pub fn first_moves(&self, first: &Program, plan: &Plan) -> Result<FillCode, Refusal> {
        if first.successors().iter().any(|to| first.builder.known(to.again) != Some(0)) {
            return Err(MISFIT);
        }
        let mut entry = EntryBuilder::new(first, plan);
        let win = entry.terms.constant(WIN);
        let mut moves = vec![entry.terms.set(entry.result, LOSE)];
        moves.extend(rewrite(&first.moves, &mut |statement, code| {
            let Stmt::Move(to) = statement else { return false };
            let if_wins = entry.decide(win);
            self.test(&mut entry, to, SCRATCH, if_wins, code);
            true
        }));
        let mut body = Vec::new();
        let outcome = entry.evaluate(&mut body, &entries::outcome_entry, moves, NO_OUTCOME);
        entries::update_outcome(&mut entry.terms, &mut body, entry.index, Op::BitOr, outcome);
        Ok(FillCode { code: entry.compile(body)?, width: None, none: NO_OUTCOME, scratch: 0 })
    }

    /// Code that gives the cap of the position whose cells are buffer 0.
    pub fn cap_code(&self) -> Result<Executable, Refusal> {
        let (mut terms, mut code) = (self.builder(), Vec::new());
        let values: Vec<Term> = (0..self.program.cells.len()).map(|cell| terms.argument(&mut code, 0, cell)).collect();
        code.push(Stmt::With(self.bindings(&values), vec![Stmt::Return(self.cap)]));
        Executable::compile(&self.program.budget, &terms, &code)
    }
}

/// Whether every move lies in exactly one loop with caps, and all those have the same caps.
fn all_capped<'a>(code: &'a [Stmt], inside: bool, caps: &mut Option<&'a [Term]>) -> bool {
    code.iter().all(|statement| match statement {
        Stmt::Move(_) => inside,
        Stmt::Loop(repeat) if !repeat.caps.is_empty() => {
            let fits =
                repeat.hull.within(Bounds::new(1, NO_WIN - 1)) && *caps.get_or_insert(&repeat.caps) == repeat.caps;
            !inside && fits && all_capped(&repeat.body, true, caps)
        }
        _ => statement.inner().into_iter().all(|body| all_capped(body, inside, caps)),
    })
}
