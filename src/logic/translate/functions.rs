//! The built-in functions.

use super::term::MAX_ITEMS;
use super::{LinearExpr, Runner, Span, Term, Test, Try, blocked, fault};
use crate::interp::builtins;
use crate::lang::rules::{BinaryOp, Builtin, Expr, ExprKind};
use crate::logic::sets::Base;

impl Runner<'_> {
    pub(super) fn builtin(&mut self, function: Builtin, args: &[Expr], span: Span) -> Try<Term> {
        if let (Builtin::All | Builtin::Any, [list]) = (function, args) {
            let wanted = function == Builtin::Any;
            let mut found = false;
            match &list.kind {
                ExprKind::Comprehension(item, clauses) => found = self.occurs(wanted, item, clauses)?,
                ExprKind::List(items) => {
                    for item in items {
                        found = found || self.truth(item)? == wanted;
                    }
                }
                _ => found = self.eval(list)?.parts().contains(&Term::Bool(wanted)),
            }
            return Ok(Term::Bool(found == wanted));
        }
        let args = self.eval_all(args)?;
        let varies = |term: &Term| matches!(term, Term::Range(..)) || term.leaves().iter().any(|f| !f.terms.is_empty());
        if args.iter().any(varies)
            && let Some(term) = self.on_forms(function, &args, span)?
        {
            return Ok(term);
        }
        let user = format!("`{}`", function.name());
        let values = args.iter().map(|arg| self.value(arg, &user)).collect::<Try<Vec<_>>>()?;
        let long = match function {
            Builtin::Repeat => values[1].int() > MAX_ITEMS as i64 / args[0].weight() as i64,
            Builtin::Subsets => values[0].len() > 12,
            _ => false,
        };
        if long {
            return blocked("a list is too long");
        }
        Ok(Term::of(&builtins::apply(function, &values, span, &self.logic.budget)?))
    }

    /// `None` for a function that needs values.
    fn on_forms(&mut self, function: Builtin, args: &[Term], span: Span) -> Try<Option<Term>> {
        use Builtin::*;
        let first = &args[0];
        Ok(Some(match function {
            Abs => {
                let sign = if self.passes(first.form()?, Test::NotNegative)? { 1 } else { -1 };
                Term::Int(first.form()?.times(sign)?)
            }
            BitAnd => Term::Int(self.bitwise(first.form()?, args[1].form()?, "`bit_and`", |x, y| x & y)?),
            BitOr => Term::Int(self.bitwise(first.form()?, args[1].form()?, "`bit_or`", |x, y| x | y)?),
            IsPower => match self.fixed(args[1].form()?, "the base of `is_power`")? {
                base @ 2.. if base.count_ones() == 1 => {
                    Term::Bool(self.is_lone_one(first.form()?, Base::Binary, base.ilog2(), "`is_power`")?)
                }
                _ => return Ok(None),
            },
            IsFibonacci => Term::Bool(
                self.is_lone_one(first.form()?, Base::Fibonacci, 1, "`is_fibonacci`")?
                    || self.passes(first.form()?, Test::Zero)?,
            ),
            FloorPhi => Term::Int(self.floor_phi(first.form()?)?),
            Len => Term::Int(self.len(first)?),
            Indices => Term::Range(0.into(), self.len(first)?.offset(-1)?),
            Min | Max => {
                let items = if args.len() > 1 { args.to_vec() } else { self.items(first)? };
                let Some((mut best, rest)) = items.split_first() else { return fault("a list is empty") };
                for item in rest {
                    if self.at_most(item.form()?, best.form()?)? == (function == Min) {
                        best = item;
                    }
                }
                best.clone()
            }
            Sum | Product | NimSum => {
                let (op, empty) = match function {
                    Sum => (BinaryOp::Add, 0),
                    Product => (BinaryOp::Multiply, 1),
                    _ => (BinaryOp::Xor, 0),
                };
                let mut items = self.items(first)?.into_iter();
                let start = items.next().unwrap_or(empty.into());
                items.try_fold(start, |total, item| self.binary(op, &total, &item, span))?
            }
            Sorted => {
                let items = self.items(first)?;
                Term::List(self.sorted(items)?)
            }
            Reversed => Term::List(self.items(first)?.into_iter().rev().collect()),
            Repeat => match self.fixed(args[1].form()?, "the length of a list")? {
                times @ 0..=64 => Term::List(vec![first.clone(); times as usize]),
                _ => return Ok(None),
            },
            With => {
                let mut items = self.items(first)?;
                let place = self.place(args[1].form()?, items.len())?;
                items[place] = args[2].clone();
                Term::List(items)
            }
            _ => return Ok(None),
        }))
    }

    fn len(&mut self, list: &Term) -> Try<LinearExpr> {
        Ok(match list {
            Term::Range(low, high) if self.at_most(low, high)? => high.minus(low)?.offset(1)?,
            _ => (list.parts().len() as i64).into(),
        })
    }

    /// Forks into each order of the numbers.
    pub(super) fn sorted(&mut self, mut items: Vec<Term>) -> Try<Vec<Term>> {
        for mut place in 1..items.len() {
            while place > 0 && !self.at_most(items[place - 1].form()?, items[place].form()?)? {
                self.logic.spend(8)?;
                items.swap(place - 1, place);
                place -= 1;
            }
        }
        Ok(items)
    }
}
