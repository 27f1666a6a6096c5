//! Positions whose cells fit one word, which is their key. A move adds a number to the key.

use super::audit::Listed;
use super::layout::Layout;
use super::space::{Moves, lister};
use super::{SearchResult, SearchStop, SolveContext};
use crate::base::limits::Budget;
use crate::codegen::Auditor;
use crate::codegen::{Bounds, Builder, Executable, Op, Refusal, Stmt, Term, cells, specialize};
use crate::interp::{Interpreter, Position, Standing};

pub struct Packed {
    pub rules: PackedRules,
    pub moves: Moves,
    /// Moves that the interpreter has made.
    pub interpreted: u64,
    /// Whether compiling has been tried, with success or not.
    tried: bool,
}

/// The layout and the compiled moves, which the threads of a census share.
pub struct PackedRules {
    pub layout: Layout,
    code: Option<Executable>,
    may_repeat: bool,
}

impl Packed {
    pub fn new(budget: &Budget, layout: Layout, interpreted: u64) -> Packed {
        let rules = PackedRules { layout, code: None, may_repeat: false };
        Packed { rules, moves: Moves::new(budget), interpreted, tried: false }
    }

    #[inline]
    pub fn expand(
        &mut self,
        cx: &mut SolveContext<'_, '_>,
        key: u64,
        most: u64,
        exact: bool,
    ) -> SearchResult<Standing> {
        if self.tried {
            return self.rules.expand(cx.interp, key, most, exact, &mut self.moves);
        }
        if cx.costs.should_compile(self.interpreted) {
            self.compile(cx);
        }
        let standing = self.rules.expand(cx.interp, key, most, exact, &mut self.moves);
        self.interpreted += self.moves.used as u64 + 2;
        standing
    }

    pub fn compile(&mut self, cx: &mut SolveContext<'_, '_>) {
        if !std::mem::replace(&mut self.tried, true) {
            let compiled = self.rules.compile(cx.interp);
            if compiled.is_err() && cx.interp.budget.poll().is_err() {
                // The stop says nothing about the rules, so a later question tries again.
                self.tried = false;
                return;
            }
            cx.costs.note(match compiled {
                Ok(()) => "compiled moves on packed keys, because a position fits one word".into(),
                Err(reason) => format!("interpreted moves on packed keys, because {reason}"),
            });
            if let Some(code) = &self.rules.code {
                self.moves.auditor = Auditor::of_program(cx.interp.budget, code.instructions);
            }
        }
    }
}

impl PackedRules {
    pub fn key(&self, interp: &Interpreter<'_>, position: &Position, row: &mut Vec<i64>) -> SearchResult<u64> {
        cells::flatten(interp.rules, interp.facts, position, row);
        self.key_of(row)
    }

    fn key_of(&self, row: &[i64]) -> SearchResult<u64> {
        self.layout.key(row).ok_or_else(|| SearchStop::Misfit(row.to_vec()))
    }

    #[inline]
    pub fn expand(
        &self,
        interp: &mut Interpreter<'_>,
        key: u64,
        most: u64,
        exact: bool,
        moves: &mut Moves,
    ) -> SearchResult<Standing> {
        if let Some(code) = self.code.as_ref().filter(|_| !(exact && self.may_repeat))
            && let Some(standing) = moves.run(code, interp, &mut [key as i64], most)?
        {
            let time = moves.time();
            if moves.auditor.is_due(time) {
                let (row, words) = (&self.layout.row(key), &moves.words[..moves.used]);
                let listed = Listed { row, standing, words, may_repeat: self.may_repeat };
                listed.audit(&mut moves.auditor, interp, &mut |row| self.layout.key(row))?;
            }
            return Ok(standing);
        }
        let position = cells::unflatten(interp, &self.layout.row(key));
        moves.interpret(interp, &position, most, &mut |row| self.key_of(row))
    }

    fn compile(&mut self, interp: &mut Interpreter<'_>) -> Result<(), Refusal> {
        let fields = &self.layout.fields;
        let bounds: Vec<Bounds> = fields.iter().map(|field| field.bounds).collect();
        let mut program = specialize(interp, &bounds, None, Builder::default())?;
        let (terms, before, mut start) = (&mut program.builder, program.cells.clone(), Vec::new());
        let key = terms.argument(&mut start, 0, 0);
        let unpacked = fields.iter().zip(&before).filter(|(field, _)| field.bits > 0).map(|(field, cell)| {
            let (shift, mask) = (terms.constant(field.shift), terms.constant((1i64 << field.bits) - 1));
            let shifted = terms.shift(Op::ShiftRight, key, shift);
            let bits = terms.bitwise(Op::BitAnd, shifted, mask);
            (*cell, terms.offset(bits, field.bounds.low as i64))
        });
        let unpacked: Vec<(Term, Term)> = unpacked.collect();
        let for_points = interp.rules.for_points;
        self.may_repeat = program.may_repeat;
        self.code = Some(lister(&mut program, start, unpacked, &mut |terms, to, code| {
            let mut target = key;
            if to.changes.len() != fields.len() {
                code.push(Stmt::Check(terms.constant(false)));
                return Vec::new();
            }
            for (place, field) in fields.iter().enumerate().filter(|(place, _)| to.cells[*place] != before[*place]) {
                if !to.bounds[place].within(field.bounds) {
                    code.push(Stmt::Check(terms.inside(to.cells[place], to.bounds[place], field.bounds)));
                }
                let change = terms.subtract(to.cells[place], before[place]);
                target = terms.add_multiple(target, change, 1 << field.shift);
            }
            let word = terms.add_multiple(target, to.again, i64::MIN);
            if for_points { vec![word, to.score] } else { vec![word] }
        })?);
        Ok(())
    }
}
