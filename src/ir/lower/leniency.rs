//! Turns the three-valued condition of a `require` into an ordinary guard.
//!
//! A part of the condition that reads a missing `prev.k` is unknown, and the move is illegal only if
//! the whole is false. The guard tests `has(prev.k)` before each such read. It evaluates the same
//! operands as the interpreter does, so it faults in the same positions; `total_of_known` has the one exception.

use std::collections::BTreeSet;

use super::Lowering;
use crate::base::deep;
use crate::ir::{Clause, Comprehension, Expr, Kind};
use crate::lang::rules::{self, Builtin, CompareOp, ExprKind, LogicOp, Pattern};

/// A condition in Kleene's logic, with its operands lowered.
enum Condition {
    /// It has the value of `holds`, except where `unknown` holds. `unknown` is evaluated first.
    Test {
        unknown: Expr,
        holds: Expr,
    },
    Not(Box<Condition>),
    /// Each is evaluated unless an earlier one is false.
    All(Vec<Condition>),
    Iff(Box<Condition>, Box<Condition>),
}

impl Condition {
    fn negated(self) -> Condition {
        match self {
            Condition::Not(inner) => *inner,
            other => Condition::Not(Box::new(other)),
        }
    }

    fn is_always_known(&self) -> bool {
        match self {
            Condition::Test { unknown, .. } => matches!(unknown.kind, Kind::Bool(false)),
            Condition::Not(inner) => deep(|| inner.is_always_known()),
            Condition::All(parts) => deep(|| parts.iter().all(Condition::is_always_known)),
            Condition::Iff(a, b) => deep(|| a.is_always_known() && b.is_always_known()),
        }
    }
}

impl Lowering<'_> {
    /// Whether the `require` lets the move go on.
    pub(super) fn lenient(&mut self, written: &rules::Expr) -> Expr {
        let condition = self.condition(written);
        self.may_be(&condition, true)
    }

    fn condition(&mut self, written: &rules::Expr) -> Condition {
        let mut is_lenient = false;
        written.walk(&mut |inner| is_lenient |= matches!(inner.kind, ExprKind::Prev { soft: true, .. }));
        deep(|| match &written.kind {
            ExprKind::Not(a) if is_lenient => self.condition(a).negated(),
            ExprKind::Logic(op, a, b) if is_lenient => {
                let (a, b) = (self.condition(a), self.condition(b));
                match op {
                    LogicOp::And => Condition::All(vec![a, b]),
                    LogicOp::Or => Condition::All(vec![a.negated(), b.negated()]).negated(),
                    LogicOp::Implies => Condition::All(vec![a, b.negated()]).negated(),
                    LogicOp::Iff => Condition::Iff(Box::new(a), Box::new(b)),
                }
            }
            ExprKind::Compare(first, links) if is_lenient => {
                let mut left = self.expr(first);
                let link = |(op, next): &(CompareOp, rules::Expr)| {
                    let right = self.expr(next);
                    self.lenient_link(*op, std::mem::replace(&mut left, right.clone()), right)
                };
                Condition::All(links.iter().map(link).collect())
            }
            _ => {
                let holds = self.expr(written);
                let misses = self.misses(&holds);
                self.test(misses, holds)
            }
        })
    }

    /// Both operands are evaluated, even where the first one is unknown.
    fn lenient_link(&mut self, op: CompareOp, a: Expr, b: Expr) -> Condition {
        let holds = self.link(op, a.clone(), b.clone());
        let unknown = if a.reads.lenient_prev && may_fault(&b) {
            let (first, second, rest) = (self.misses(&a), self.misses(&b), self.misses_any(&[&a, &b]));
            let evaluated = self.after(&b, self.truth(true));
            self.node(Kind::If(first, self.or(second, evaluated), rest))
        } else {
            self.misses_any(&[&a, &b])
        };
        self.test(unknown, holds)
    }

    /// Where every `prev.k` that `holds` reads is there, `misses` is skipped, so that no operand is evaluated twice.
    fn test(&self, misses: Expr, holds: Expr) -> Condition {
        let mut arguments = BTreeSet::new();
        lenient_arguments(&holds, &mut arguments);
        let is_absent = |argument: usize| self.not(self.node(Kind::HasPrev(argument)));
        let any_absent = arguments.into_iter().map(is_absent).fold(self.truth(false), |any, one| self.or(any, one));
        Condition::Test { unknown: self.and(any_absent, misses), holds }
    }

    /// Whether the condition is `wanted` or unknown.
    fn may_be(&mut self, condition: &Condition, wanted: bool) -> Expr {
        deep(|| match condition {
            Condition::Test { unknown, holds } => {
                self.or(unknown.clone(), if wanted { holds.clone() } else { self.not(holds.clone()) })
            }
            Condition::Not(inner) => self.may_be(inner, !wanted),
            // In these two cases the plain connective skips the same parts as Kleene's does.
            Condition::All(parts) if wanted || parts[..parts.len() - 1].iter().all(Condition::is_always_known) => {
                parts.iter().rfold(self.truth(wanted), |rest, part| {
                    let part = self.may_be(part, wanted);
                    if wanted { self.and(part, rest) } else { self.or(part, rest) }
                })
            }
            _ => {
                let pair = self.pair(condition);
                self.unpacked(pair, |_, [may_hold, may_fail]| if wanted { may_hold } else { may_fail })
            }
        })
    }

    /// The list of whether the condition may be true and whether it may be false.
    fn pair(&mut self, condition: &Condition) -> Expr {
        deep(|| match condition {
            Condition::Test { unknown, holds } => {
                let known = self.shared(holds.clone(), |this, holds| this.both(holds.clone(), this.not(holds)));
                self.node(Kind::If(unknown.clone(), self.both(self.truth(true), self.truth(true)), known))
            }
            Condition::Not(inner) => {
                let inner = self.pair(inner);
                self.unpacked(inner, |this, [may_hold, may_fail]| this.both(may_fail, may_hold))
            }
            Condition::All(parts) => self.conjunction(parts),
            Condition::Iff(a, b) => {
                let (a, b) = (self.pair(a), self.pair(b));
                self.unpacked(a, |this, [a_holds, a_fails]| {
                    this.unpacked(b, |this, [b_holds, b_fails]| {
                        let agree = |holds: &Expr, fails: &Expr| {
                            this.or(this.and(a_holds.clone(), holds.clone()), this.and(a_fails.clone(), fails.clone()))
                        };
                        this.both(agree(&b_holds, &b_fails), agree(&b_fails, &b_holds))
                    })
                })
            }
        })
    }

    fn conjunction(&mut self, parts: &[Condition]) -> Expr {
        let first = self.pair(&parts[0]);
        if parts.len() == 1 {
            return first;
        }
        let rest = deep(|| self.conjunction(&parts[1..]));
        self.unpacked(first, |this, [first_holds, first_fails]| {
            let all = this.unpacked(rest, |this, [holds, fails]| this.both(holds, this.or(first_fails, fails)));
            this.node(Kind::If(first_holds, all, this.both(this.truth(false), this.truth(true))))
        })
    }

    fn both(&self, may_hold: Expr, may_fail: Expr) -> Expr {
        self.node(Kind::List(vec![may_hold, may_fail]))
    }

    fn unpacked(&mut self, pair: Expr, body: impl FnOnce(&mut Self, [Expr; 2]) -> Expr) -> Expr {
        let slots = [self.new_slot(), self.new_slot()];
        let body = body(self, slots.map(|slot| self.local(slot)));
        self.node(Kind::Let(Pattern::List(slots.map(Pattern::Slot).into(), self.span), pair, body))
    }

    /// Whether evaluating `expr` comes to a missing `prev.k`. Whatever faults before that read faults here too.
    fn misses(&mut self, expr: &Expr) -> Expr {
        if !expr.reads.lenient_prev {
            return self.truth(false);
        }
        if let Some((_, known)) = self.known_misses.get(&expr.identity()) {
            return known.clone();
        }
        let (first, rest) = deep(|| match &expr.kind {
            Kind::Prev(argument) => (self.not(self.node(Kind::HasPrev(*argument))), None),
            Kind::If(condition, yes, no) if yes.reads.lenient_prev || no.reads.lenient_prev => {
                (self.misses(condition), Some(Kind::If(condition.clone(), self.misses(yes), self.misses(no))))
            }
            Kind::Let(pattern, value, body) if body.reads.lenient_prev => {
                (self.misses(value), Some(Kind::Let(pattern.clone(), value.clone(), self.misses(body))))
            }
            Kind::Fold(function @ (Builtin::Sum | Builtin::Product), cases) => {
                let (misses, total) =
                    (self.misses_in(&cases.clauses, &cases.item), self.total_of_known(*function, cases));
                let evaluated = self.after(&total, self.truth(true));
                (self.and(misses, evaluated), None)
            }
            Kind::Comprehension(cases) | Kind::Fold(_, cases) => (self.misses_in(&cases.clauses, &cases.item), None),
            kind => (self.misses_any(&kind.operands()), None),
        });
        let misses = rest.map_or(first.clone(), |rest| self.or(first, self.node(rest)));
        self.known_misses.insert(expr.identity(), (expr.clone(), misses.clone()));
        misses
    }

    /// As `misses`, for operands that are evaluated one after another.
    fn misses_any(&mut self, operands: &[&Expr]) -> Expr {
        let mut later: Option<Expr> = None;
        for operand in operands.iter().rev().skip_while(|operand| !operand.reads.lenient_prev) {
            let own = self.misses(operand);
            let rest = later.map_or(self.truth(false), |later| self.after(operand, later));
            later = Some(self.or(own, rest));
        }
        later.unwrap_or(self.truth(false))
    }

    /// As `misses`, for a loop that goes through all its cases.
    fn misses_in(&mut self, clauses: &[Clause], item: &Expr) -> Expr {
        let own = self.misses(clauses.first().map_or(item, Clause::expr));
        let rest = match clauses.split_first() {
            None => self.after(item, self.truth(false)),
            Some((Clause::Filter(condition), rest)) => {
                let inner = deep(|| self.misses_in(rest, item));
                self.and(condition.clone(), inner)
            }
            Some((binder, rest)) => {
                let item = deep(|| self.misses_in(rest, item));
                let cases = Comprehension { item, clauses: vec![binder.clone()], constant: None };
                self.node(Kind::Fold(Builtin::Any, Box::new(cases)))
            }
        };
        self.or(own, rest)
    }

    /// The fold over the cases that read nothing missing. The interpreter's running total may overflow before it
    /// comes to the missing `prev.k`, and then so does this. It also takes in the cases after that read, so it
    /// may fault where the interpreter does not, which can cost a shortcut but never gives an answer.
    fn total_of_known(&mut self, function: Builtin, cases: &Comprehension) -> Expr {
        let mut clauses = Vec::new();
        for clause in cases.clauses.iter().map(Some).chain([None]) {
            let misses = self.misses(clause.map_or(&cases.item, Clause::expr));
            clauses.push(Clause::Filter(self.not(misses)));
            clauses.extend(clause.cloned());
        }
        self.node(Kind::Fold(function, Box::new(Comprehension { item: cases.item.clone(), clauses, constant: None })))
    }

    /// `value`, once `earlier` has been evaluated for its faults.
    fn after(&mut self, earlier: &Expr, value: Expr) -> Expr {
        if may_fault(earlier) { self.shared(earlier.clone(), |_, _| value) } else { value }
    }
}

fn lenient_arguments(expr: &Expr, found: &mut BTreeSet<usize>) {
    match &expr.kind {
        _ if !expr.reads.lenient_prev => {}
        Kind::Prev(argument) => found.extend([*argument]),
        kind => deep(|| kind.operands().into_iter().for_each(|operand| lenient_arguments(operand, found))),
    }
}

fn may_fault(expr: &Expr) -> bool {
    !expr.is_atom() && !matches!(expr.kind, Kind::Prev(_))
}
