//! The sieve: from each loss, mark as won the positions that can move to it.
//!
//! It fits a move that shifts the cells by amounts that depend on its arguments alone, such as
//! `pile -= i * i`; a cell with two values, such as the turn, may change in any way. Each candidate
//! is confirmed by the move's own bounds and guards.

use super::entries::{self, WIN};
use super::plan::Plan;
use crate::codegen::{Bounds, Builder, Loop, Node, Op, Program, Stmt, Successor, Term, Unary};

/// The most cells of a move that are tried with both their values.
const MAX_GUESSED: usize = 3;

#[derive(Clone)]
struct Inversion<'a> {
    program: &'a Program,
    plan: &'a Plan,
    /// What the move has run so far, as guards and calls.
    confirm: Vec<Stmt>,
    /// The variables that are known only once the position before the move is.
    unknown: Vec<Term>,
}

/// The code that marks the positions from which `rule` leads to the position at hand.
pub fn marks(terms: &mut Builder, program: &Program, plan: &Plan, rule: &Stmt) -> Option<Vec<Stmt>> {
    let unknown = plan.axes.iter().map(|axis| program.cells[axis.cell]).collect();
    Inversion { program, plan, confirm: Vec::new(), unknown }.invert(terms, std::slice::from_ref(rule))
}

impl Inversion<'_> {
    fn invert(mut self, terms: &mut Builder, code: &[Stmt]) -> Option<Vec<Stmt>> {
        let mut marks = Vec::new();
        for statement in code {
            match statement {
                Stmt::Guard(_) => self.confirm.push(statement.clone()),
                Stmt::Call(result, ..) => {
                    self.confirm.push(statement.clone());
                    self.unknown.push(*result);
                }
                Stmt::Attempt(body) => marks.extend(self.clone().invert(terms, body)?),
                Stmt::Loop(repeat) => marks.push(self.clone().each_argument(terms, repeat)?),
                Stmt::Move(to) => marks.push(self.clone().mark(terms, to)?),
                _ => return None,
            }
        }
        Some(marks)
    }

    fn is_known(&self, terms: &Builder, term: Term) -> bool {
        !self.unknown.iter().any(|variable| terms.depends(term, *variable))
    }

    /// Tries every value that the argument can have in any position.
    fn each_argument(mut self, terms: &mut Builder, repeat: &Loop) -> Option<Stmt> {
        let (argument, hull) = (repeat.variable, repeat.hull);
        if hull.count() > repeat.rounds.saturating_mul(4) && repeat.only.is_none() {
            return None;
        }
        let [first, last] =
            [(Op::Max, repeat.first, hull.low), (Op::Min, repeat.last, hull.high)].map(|(op, end, outer)| {
                let known: Vec<Term> =
                    terms.flattened(op, end).into_iter().filter(|bound| self.is_known(terms, *bound)).collect();
                let outer = terms.constant(outer as i64);
                known.into_iter().fold(outer, |end, bound| terms.extreme(op, end, bound))
            });
        let (past, step) = (terms.subtract(argument, repeat.first), terms.constant(repeat.step));
        let rest = terms.remainder(past, step);
        let conditions =
            [repeat.enter, terms.not_negative(past), at_most(terms, argument, repeat.last), terms.is(rest, 0)];
        self.confirm.extend(conditions.map(Stmt::Guard));
        let (enter, body) = (terms.constant(true), self.invert(terms, &repeat.body)?);
        Some(Stmt::Loop(Box::new(Loop { enter, first, last, step: 1, rounds: hull.count(), ..repeat.with_body(body) })))
    }

    fn mark(mut self, terms: &mut Builder, to: &Successor) -> Option<Stmt> {
        let (mut body, mut sources, mut guessed) = (Vec::new(), Vec::new(), Vec::new());
        for axis in &self.plan.axes {
            let (cell, bounds) = (self.program.cells[axis.cell], self.plan.bounds[axis.cell]);
            let shift = terms.subtract(to.cells[axis.cell], cell);
            if self.is_known(terms, shift) {
                let source = terms.subtract(cell, shift);
                body.push(Stmt::Guard(terms.inside(
                    source,
                    if source == cell { bounds } else { Bounds::WORD },
                    bounds,
                )));
                sources.push((cell, source));
            } else {
                let [source, target] = [(); 2].map(|()| terms.variable(bounds));
                sources.extend([(cell, source), (target, cell)]);
                self.confirm.push(Stmt::Guard(terms.equal(to.cells[axis.cell], target)));
                guessed.push((source, bounds));
            }
        }
        if terms.known(to.again) != Some(0)
            || guessed.len() > MAX_GUESSED
            || guessed.iter().any(|(_, bounds)| bounds.count() > 2)
        {
            return None;
        }
        let (index, win) = (self.plan.index_term(terms, &self.program.cells), terms.constant(WIN));
        entries::update_outcome(terms, &mut self.confirm, index, Op::BitOr, win);
        body.push(Stmt::With(sources, self.confirm));
        Some(guessed.into_iter().fold(Stmt::Attempt(body), |inner, (source, bounds)| {
            let [first, last] = [bounds.low, bounds.high].map(|end| terms.constant(end as i64));
            terms.repeat(source, first, last, 2, vec![inner])
        }))
    }
}

/// Whether `argument <= last`. It tests `k <= isqrt(n)` as `k * k <= n`, which is cheaper.
fn at_most(terms: &mut Builder, argument: Term, last: Term) -> Term {
    match *terms.node(last) {
        Node::Unary(Unary::SquareRoot, number) if terms.bounds(argument).within(Bounds::new(0, i32::MAX)) => {
            let square = terms.multiply(argument, argument);
            terms.at_most(square, number)
        }
        _ => terms.at_most(argument, last),
    }
}
