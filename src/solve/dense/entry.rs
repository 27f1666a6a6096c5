//! Builds the code that works out one entry of a table.

use super::plan::Plan;
use crate::codegen::{Bounds, Builder, Executable, Label, Program, Refusal, Register, Stmt, Term, rewrite};

pub struct EntryBuilder<'a> {
    pub terms: Builder,
    pub program: &'a Program,
    pub plan: &'a Plan,
    /// The index of the position at hand.
    pub index: Term,
    /// Holds the entry when the block `done` is left.
    pub result: Register,
    done: Label,
    /// Runs once for each call, before any position.
    pub start: Vec<Stmt>,
}

impl<'a> EntryBuilder<'a> {
    pub fn new(program: &'a Program, plan: &'a Plan) -> EntryBuilder<'a> {
        let mut terms = program.builder.clone();
        let (index, result, done) = (plan.index_term(&mut terms, &program.cells), terms.register(), terms.label());
        EntryBuilder { terms, program, plan, index, result, done, start: Vec::new() }
    }

    /// The entry is `value`, whatever the remaining moves are.
    pub fn decide(&self, value: Term) -> Vec<Stmt> {
        vec![Stmt::Set(self.result, value), Stmt::Exit(self.done)]
    }

    pub fn decide_if(&mut self, condition: Term, value: i64) -> Stmt {
        let value = self.terms.constant(value);
        Stmt::when(condition, self.decide(value))
    }

    /// Appends the end rules, with `at_end` giving an outcome's entry, and then `moves`. A failed
    /// check makes the entry `none`. Returns the entry.
    pub fn evaluate(
        &mut self,
        code: &mut Vec<Stmt>,
        at_end: &dyn Fn(&mut Builder, Term) -> Term,
        moves: Vec<Stmt>,
        none: i64,
    ) -> Term {
        let none = self.terms.constant(none);
        let body = rewrite(&[self.program.ends.clone(), moves].concat(), &mut |statement, code| {
            match statement {
                Stmt::End(outcome) => {
                    let entry = at_end(&mut self.terms, *outcome);
                    code.extend(self.decide(entry));
                }
                Stmt::Check(condition) => code.push(Stmt::If(*condition, Vec::new(), self.decide(none))),
                _ => return false,
            }
            true
        });
        code.push(Stmt::Block(self.done, body));
        self.terms.get(code, self.result, Bounds::WORD)
    }

    /// Compiles a sweep that runs `body` for each position.
    pub fn compile(mut self, body: Vec<Stmt>) -> Result<Executable, Refusal> {
        let sweep = self.plan.sweep(&mut self.terms, &self.program.cells, &mut self.start, body);
        self.start.extend(sweep);
        Executable::compile(&self.program.budget, &self.terms, &self.start)
    }
}

/// Code that fills a table, and what it needs.
pub struct FillCode {
    pub code: Executable,
    /// `None` for two-bit outcomes.
    pub width: Option<crate::codegen::Width>,
    /// The entry of a position that has no value here.
    pub none: i64,
    /// Words of scratch memory, which start as zeros and are kept between calls.
    pub scratch: u64,
}
