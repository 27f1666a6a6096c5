//! A `nat` that is expected to be negative.

use super::DefFacts;
use crate::base::diagnostic::Diagnostic;
use crate::lang::check::diagnostics::Diagnostics;
use crate::lang::check::frame::{Frame, Role};
use crate::lang::rules::{
    Body, CompareOp, Domain, Expr, ExprKind, Rules, StateVariable, Statement, StatementKind, Variable,
};

impl DefFacts {
    /// The value of a number that is written out, or named by a def.
    pub(super) fn constant(&self, expr: &Expr) -> Option<i64> {
        match &expr.kind {
            ExprKind::Int(number) => Some(*number),
            ExprKind::Negate(inner) => crate::base::deep(|| self.constant(inner))?.checked_neg(),
            ExprKind::Call(def, _) => self.constants[*def],
            _ => None,
        }
    }
}

/// How many lists deep the numbers of a `nat` variable lie; `None` for any other type.
fn natural_depth(domain: &Domain<Body>) -> Option<usize> {
    match domain {
        Domain::Nat => Some(0),
        Domain::Heaps => Some(1),
        Domain::List(items) => Some(natural_depth(items)? + 1),
        _ => None,
    }
}

/// The state variable, if `variable` with this many places after it is one of its `nat`s.
fn natural(rules: &Rules, frame: &Frame, variable: Variable, places: usize) -> Option<usize> {
    let (index, places) = match variable {
        Variable::State(index) => (index, places),
        Variable::Held(slot) => match frame.locals[slot].role {
            Role::Held(index) => (index?, places + 1),
            _ => return None,
        },
        Variable::Local(_) => return None,
    };
    (natural_depth(&rules.state[index].domain) == Some(places)).then_some(index)
}

/// The variable that `expr` is or is an item of, and the number of places after it.
fn variable(mut expr: &Expr) -> Option<(Variable, usize)> {
    let mut places = 0;
    loop {
        match &expr.kind {
            ExprKind::Index(list, _) => (expr, places) = (list, places + 1),
            ExprKind::State(index) => return Some((Variable::State(*index), places)),
            ExprKind::Held(slot) => return Some((Variable::Held(*slot), places)),
            _ => return None,
        }
    }
}

fn widening(variable: &StateVariable) -> String {
    let lists = "list of ".repeat(natural_depth(&variable.domain).unwrap_or(0));
    format!("to allow negative numbers, declare `state {}: {lists}int = …`", variable.name)
}

pub fn comparison(rules: &Rules, frame: &Frame, facts: &DefFacts, expr: &Expr, problems: &mut Diagnostics) {
    let ExprKind::Compare(first, links) = &expr.kind else { return };
    let lefts = [&**first].into_iter().chain(links.iter().map(|(_, right)| right));
    for (left, (op, right)) in lefts.zip(links) {
        // Each case: the side that is never negative, the other side, and the least value of the
        // other side at which the comparison can hold.
        let cases: &[(&Expr, &Expr, i64)] = match op {
            CompareOp::Less => &[(left, right, 1)],
            CompareOp::LessOrEqual => &[(left, right, 0)],
            CompareOp::Greater => &[(right, left, 1)],
            CompareOp::GreaterOrEqual | CompareOp::In => &[(right, left, 0)],
            CompareOp::Equal => &[(left, right, 0), (right, left, 0)],
            CompareOp::NotEqual | CompareOp::NotIn => &[],
        };
        for (side, other, least) in cases {
            if facts.constant(other).is_some_and(|number| number < *least)
                && let Some((variable, places)) = variable(side)
                && let Some(index) = natural(rules, frame, variable, places + usize::from(*op == CompareOp::In))
            {
                let variable = &rules.state[index];
                problems.add_with(|| {
                    Diagnostic::error(format!("this can never hold, because `{}` never goes below 0", variable.name))
                        .at(left.span.to(right.span))
                        .note("a move that would make it negative is simply not allowed")
                        .help(widening(variable))
                });
            }
        }
    }
}

pub fn assignment(rules: &Rules, frame: &Frame, facts: &DefFacts, statement: &Statement, problems: &mut Diagnostics) {
    if let StatementKind::Assign { variable, places, op: None, value } = &statement.kind
        && facts.constant(value).is_some_and(|number| number < 0)
        && let Some(index) = natural(rules, frame, *variable, places.len())
    {
        let variable = &rules.state[index];
        problems.warn_with(|| {
            let message = format!("this always makes the move illegal, because `{}` never goes below 0", variable.name);
            Diagnostic::warning(message).at(statement.span).help(widening(variable))
        });
    }
}
