//! Positions whose cells fit one word, which is their key. A move adds a number to the key.

use super::audit::Listed;
use super::space::{Moves, lister};
use super::{SearchResult, SearchStop, SolveContext};
use crate::base::limits::Budget;
use crate::codegen::Auditor;
use crate::codegen::{Executable, Refusal, cells};
use crate::interp::{Interpreter, Position, Standing};
use crate::solve::keys::Layout;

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
                let (row, words) = (&self.layout.row(&[key]), &moves.words[..moves.used]);
                let listed = Listed { row, standing, words, may_repeat: self.may_repeat };
                listed.audit(&mut moves.auditor, interp, &mut |row| self.layout.key(row))?;
            }
            return Ok(standing);
        }
        let position = cells::unflatten(interp, &self.layout.row(&[key]));
        moves.interpret(interp, &position, most, &mut |row| self.key_of(row))
    }

    fn compile(&mut self, interp: &mut Interpreter<'_>) -> Result<(), Refusal> {
        let (mut program, mut start) = (self.layout.program(interp)?.program, Vec::new());
        let key = vec![(program.cells[0], program.builder.argument(&mut start, 0, 0))];
        let for_points = interp.rules.for_points;
        self.may_repeat = program.may_repeat;
        self.code = Some(lister(&mut program, start, key, &mut |terms, to, _| {
            let word = terms.add_multiple(to.cells[0], to.again, i64::MIN);
            if for_points { vec![word, to.score] } else { vec![word] }
        })?);
        Ok(())
    }
}
