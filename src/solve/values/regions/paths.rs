//! The ways through specialized rules, and the values of their terms.

use rustc_hash::FxHashMap;

use crate::codegen::{Node, Op, Stmt, Successor, Term, Terms, Unary};

const MAX_PATHS: usize = 4096;

/// If each condition has its truth value, a move is legal; or, without one, the interpreter is needed.
pub struct Path<'c> {
    pub conditions: Vec<(Term, bool)>,
    pub to: Option<&'c Successor>,
}

/// `None` for code with loops or calls, or with too many ways through it.
pub fn paths(code: &[Stmt]) -> Option<Vec<Path<'_>>> {
    let (mut paths, mut forks) = (Vec::new(), 0);
    // Each is the statements still to run in one attempt, the next last, and what holds so far.
    let mut waiting = vec![(code.iter().rev().collect::<Vec<&Stmt>>(), Vec::<(Term, bool)>::new())];
    while let Some((mut rest, mut conditions)) = waiting.pop() {
        while let Some(statement) = rest.pop() {
            let with = |condition: Term, truth: bool| [&conditions[..], &[(condition, truth)]].concat();
            match statement {
                Stmt::Guard(condition) => conditions.push((*condition, true)),
                Stmt::Check(condition) => {
                    paths.push(Path { conditions: with(*condition, false), to: None });
                    conditions.push((*condition, true));
                }
                Stmt::Attempt(body) => waiting.push((body.iter().rev().collect(), conditions.clone())),
                Stmt::If(condition, yes, no) => {
                    waiting.push((rest.iter().copied().chain(no.iter().rev()).collect(), with(*condition, false)));
                    conditions.push((*condition, true));
                    rest.extend(yes.iter().rev());
                    forks += 1;
                }
                Stmt::Move(to) => paths.push(Path { conditions: conditions.clone(), to: Some(to) }),
                _ => return None,
            }
            if paths.len() + forks > MAX_PATHS {
                return None;
            }
        }
    }
    Some(paths)
}

/// Adds `term` and all that it is made of to `order`, each after its parts.
pub fn gather(terms: &Terms, term: Term, order: &mut Vec<Term>) {
    if order.contains(&term) {
        return;
    }
    let parts = match terms.node(term) {
        Node::Variable(_) => Vec::new(),
        Node::Sum(parts, _) => parts.iter().map(|(part, _)| *part).collect(),
        Node::Unary(_, a) | Node::Lookup(_, a) => vec![*a],
        Node::Binary(_, a, b) => vec![*a, *b],
        Node::Select(a, b, c) => vec![*a, *b, *c],
    };
    parts.into_iter().for_each(|part| crate::base::deep(|| gather(terms, part, order)));
    order.push(term);
}

/// The value of a term whose parts are among `values`; `None` for the rarer operations.
pub fn evaluate(terms: &Terms, term: Term, values: &FxHashMap<Term, i64>) -> Option<i64> {
    let of = |part: &Term| values.get(part).copied();
    Some(match terms.node(term) {
        Node::Variable(_) => of(&term)?,
        Node::Sum(parts, constant) => parts
            .iter()
            .try_fold(*constant, |sum, (part, factor)| Some(sum.wrapping_add(of(part)?.wrapping_mul(*factor))))?,
        Node::Unary(op, a) => match (op, of(a)?) {
            (Unary::Opaque, a) => a,
            (Unary::NotNegative, a) => (a >= 0).into(),
            (Unary::Zero | Unary::Not, a) => (a == 0).into(),
            _ => return None,
        },
        Node::Binary(op, a, b) => match (op, of(a)?, of(b)?) {
            (Op::Multiply, a, b) => a.wrapping_mul(b),
            (Op::Min, a, b) => a.min(b),
            (Op::Max, a, b) => a.max(b),
            (Op::Xor, a, b) => a ^ b,
            (Op::BitAnd | Op::And, a, b) => a & b,
            (Op::BitOr | Op::Or, a, b) => a | b,
            (Op::Quotient(_), a, b @ 1..) => a.div_euclid(b),
            (Op::Remainder(_), a, b @ 1..) => a.rem_euclid(b),
            _ => return None,
        },
        Node::Select(condition, yes, no) => of(if of(condition)? != 0 { yes } else { no })?,
        Node::Lookup(table, place) => {
            usize::try_from(of(place)?).ok().and_then(|place| terms.tables[*table].get(place)).copied().unwrap_or(0)
        }
    })
}
