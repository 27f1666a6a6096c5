//! Lists beforehand the values of an argument that pass the tests on it alone, such as
//! `require is_prime(k)`, so that its loop takes only those.

use super::{Bounds, Builder, Executable, Loop, Program, Stmt, Term, any_statement, rewrite};
use crate::interp::Interpreter;

/// A list is worth making only for an argument that has so many possible values.
const SIZES: std::ops::RangeInclusive<u64> = 32..=1 << 26;

impl Program {
    /// Lists the values of each such argument. It pays where an engine goes through far more
    /// positions than an argument has values.
    pub fn prefilter(&mut self, interp: &mut Interpreter<'_>) {
        self.moves = prefiltered(&mut self.builder, interp, &self.moves);
    }
}

fn prefiltered(terms: &mut Builder, interp: &mut Interpreter<'_>, code: &[Stmt]) -> Vec<Stmt> {
    rewrite(code, &mut |statement, code| {
        let Stmt::Loop(repeat) = statement else { return false };
        let repeat = repeat.with_body(prefiltered(terms, interp, &repeat.body));
        code.push(Stmt::Loop(Box::new(with_listed_values(terms, interp, &repeat).unwrap_or(repeat))));
        true
    })
}

/// The loop over just the values that pass its tests of the variable alone, if it has such tests.
fn with_listed_values(terms: &mut Builder, interp: &mut Interpreter<'_>, repeat: &Loop) -> Option<Loop> {
    let range = terms.bounds(repeat.variable);
    if repeat.step != 1 || !SIZES.contains(&range.count()) || repeat.rounds < *SIZES.start() {
        return None;
    }
    let (mut known, mut tests, mut body, mut blocked) = (vec![repeat.variable], Vec::new(), Vec::new(), false);
    for statement in &repeat.body {
        let alone = !blocked && statement.terms().into_iter().all(|term| terms.depends_only_on(term, &known));
        match statement {
            Stmt::Guard(_) | Stmt::Check(_) if alone => tests.push(statement.clone()),
            Stmt::Call(result, ..) if alone => {
                known.push(*result);
                tests.push(statement.clone());
                body.push(statement.clone());
            }
            _ => {
                // A value that a later guard refuses must still come to this statement, which may fault.
                blocked |= !matches!(statement, Stmt::Guard(_) | Stmt::Call(..));
                body.push(statement.clone());
            }
        }
    }
    tests.iter().any(|test| matches!(test, Stmt::Guard(_))).then_some(())?;
    for result in known[1..].iter().rev() {
        let reads = |term: Term| terms.depends(term, *result);
        if !any_statement(&body, &mut |statement| statement.terms().into_iter().any(reads)) {
            body.retain(|statement| !matches!(statement, Stmt::Call(called, ..) if called == result));
        }
    }

    let cursor = terms.register();
    terms.append(&mut tests, 0, cursor, &[repeat.variable]);
    let [first, last] = [range.low, range.high].map(|end| terms.constant(end as i64));
    let mut code = vec![terms.set(cursor, 0), terms.repeat(repeat.variable, first, last, range.count(), tests)];
    let count = terms.get(&mut code, cursor, Bounds::VALUE);
    code.push(Stmt::Return(count));
    // A list of more than half the values saves little, and does not fit.
    let mut values = vec![0i64; (range.count() as usize / 2).min(interp.budget.spare_memory() / 64)];
    let count =
        Executable::compile(interp.budget, terms, &code).ok()?.run(interp, &mut [values.as_mut_slice().into()]).ok()?;
    interp.budget.poll().ok()?;
    values.truncate(count as usize);
    values.push(i64::MAX);
    Some(Loop {
        only: Some(terms.table(values.into())),
        rounds: repeat.rounds.min(count as u64),
        ..repeat.with_body(body)
    })
}
