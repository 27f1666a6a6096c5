//! Both back ends, on programs that are written by hand.

mod operators;
mod statements;
mod tiers;

use super::{Builder, Executable, Stmt, Stopped, Term, Width};
use crate::base::limits::{Backend, Budget};
use crate::interp::{Interpreter, NoQuestions};
use crate::lang::facts::RuleFacts;
use crate::lang::{check, syntax};

/// Runs `test` with an interpreter whose budget names this back end.
fn on(backend: Backend, test: impl FnOnce(&mut Interpreter<'_>)) {
    under(Budget::default().running_on(backend), test);
}

fn under(budget: Budget, test: impl FnOnce(&mut Interpreter<'_>)) {
    let tree = syntax::parse_file("state n = 1  move take { n -= 1 }").unwrap();
    let rules = check::check(&tree).unwrap().rules;
    let facts = RuleFacts::of(&rules, None);
    test(&mut Interpreter::new(&rules, &facts, &budget, NoQuestions));
}

fn on_both(test: impl Fn(&mut Interpreter<'_>)) {
    on(Backend::Portable, &test);
    on(Backend::Native, &test);
}

/// A program under construction, which reads its inputs from buffer 0.
#[derive(Default)]
struct Draft {
    terms: Builder,
    code: Vec<Stmt>,
}

impl Draft {
    fn input(&mut self, place: usize) -> Term {
        self.terms.argument(&mut self.code, 0, place)
    }

    /// Writes `value` to a word of buffer 0.
    fn output(&mut self, place: i64, value: Term) -> Stmt {
        Stmt::Store(value, 0, Width::Eight, self.terms.constant(place))
    }

    fn compile(&self, interp: &Interpreter<'_>) -> Executable {
        let code = Executable::compile(interp.budget, &self.terms, &self.code).unwrap();
        match interp.budget.backend {
            Backend::Native => assert_eq!(code.is_machine_code(), cfg!(feature = "jit")),
            Backend::Portable => assert!(!code.is_machine_code()),
            Backend::Cheapest => {}
        }
        code
    }
}

fn run(code: &Executable, interp: &mut Interpreter<'_>, words: &mut [i64]) -> Result<i64, Stopped> {
    code.run(interp, &mut [words.into()])
}
