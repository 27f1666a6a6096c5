//! Arithmetic on sets of digits. What is not linear gets a variable of its own, tied to its operands.

use std::fmt::Display;

use super::digits::FEW;
use super::{Digits, Forking, Stop, Term, Try};
use crate::base::limits::Budget;
use crate::interp::numbers::{self, Recurrence};
use crate::ir::Expr;
use crate::lang::rules::{Builtin, Question, Target};
use crate::logic::sets::{Base, LinearExpr, Test, Var};
use crate::logic::symbolic::{Evaluator, Predicate, Theory};

/// Remainders by up to this are forks, not variables.
const FEW_REMAINDERS: i64 = 8;
/// One step of the evaluator takes about as long as this many transitions of an automaton.
const TRANSITIONS_PER_STEP: usize = 8;

impl Theory for Digits<'_> {
    type Number = LinearExpr;

    const MAX_ITEMS: u64 = 4096;

    fn budget(&self) -> &Budget {
        &self.logic.budget
    }

    fn spend(&mut self, steps: u64) -> Try<()> {
        Ok(self.logic.spend(usize::try_from(steps).unwrap_or(usize::MAX).saturating_mul(TRANSITIONS_PER_STEP))?)
    }

    fn at_most(&mut self, a: &LinearExpr, b: &LinearExpr) -> Try<bool> {
        self.passes(&b.minus(a)?, Test::NotNegative)
    }

    fn equal(&mut self, a: &LinearExpr, b: &LinearExpr) -> Try<bool> {
        self.passes(&a.minus(b)?, Test::Zero)
    }

    /// The forks that are outside come first, since they end in an obstacle.
    fn is_between(&mut self, number: &LinearExpr, low: i64, high: i64) -> Try<bool> {
        let (below, above) = (LinearExpr::from(low).offset(-1)?, LinearExpr::from(high).offset(1)?);
        Ok(!self.at_most(&above, number)? && !self.at_most(number, &below)?)
    }

    fn keep_natural(&mut self, number: &LinearExpr) -> Try<bool> {
        self.assume(number, Test::NotNegative).map(|()| true)
    }

    fn fixed(&mut self, number: &LinearExpr, what: &dyn Display) -> Try<i64> {
        match number.as_constant() {
            Some(value) => Ok(value),
            None if self.is_between(number, -FEW, FEW)? => self.bisect(number, -FEW, FEW),
            None => Err(Stop::unsupported(format!("{what} depends on a number that grows"))),
        }
    }

    fn place(&mut self, number: &LinearExpr, len: usize) -> Try<usize> {
        Ok(self.bisect(number, 0, len as i64 - 1)? as usize)
    }

    fn product(&mut self, a: &LinearExpr, b: &LinearExpr) -> Try<LinearExpr> {
        let (fixed, other) = if a.terms.is_empty() || !self.is_few(b)? { (a, b) } else { (b, a) };
        if !self.is_few(fixed)? {
            if let Some(product) = self.square(a, b)? {
                return Ok(product);
            }
            if let Some(product) = self.product_as_pair(a, b)? {
                return Ok(product);
            }
        }
        Ok(other.times(self.fixed(fixed, &"each side of a product")?)?)
    }

    fn quotient(&mut self, number: &LinearExpr, divisor: i64) -> Try<LinearExpr> {
        let (number, divisor) = with_positive_divisor(number, divisor)?;
        let var = LinearExpr::var(self.fresh());
        let quotient = if self.passes(&number, Test::NotNegative)? { var } else { var.mirrored()? };
        let rest = number.plus_times(-divisor, &quotient)?;
        self.assume(&rest, Test::NotNegative)?;
        self.assume_at_most(&rest, &(divisor - 1).into())?;
        Ok(quotient)
    }

    fn remainder(&mut self, number: &LinearExpr, divisor: i64) -> Try<LinearExpr> {
        let (sign, (number, divisor)) = (divisor.signum(), with_positive_divisor(number, divisor)?);
        let rest = match divisor {
            ..=FEW_REMAINDERS => LinearExpr::from(self.any_below(divisor as usize)? as i64),
            _ => LinearExpr::var(self.fresh()),
        };
        self.assume_at_most(&rest, &(divisor - 1).into())?;
        self.assume(&number.minus(&rest)?, Test::MultipleOf(divisor))?;
        Ok(rest.times(sign)?)
    }

    fn is_multiple(&mut self, number: &LinearExpr, divisor: i64) -> Try<bool> {
        let (number, divisor) = with_positive_divisor(number, divisor)?;
        self.passes(&number, Test::MultipleOf(divisor))
    }

    fn function(&mut self, function: Builtin, args: &[LinearExpr]) -> Try<Option<Term>> {
        let (a, b) = (&args[0], &args[args.len() - 1]);
        Ok(Some(match function {
            Builtin::NimSum => Term::Int(self.bitwise(a, b, "`xor`", |x, y| x ^ y)?),
            Builtin::BitAnd => Term::Int(self.bitwise(a, b, "`bit_and`", |x, y| x & y)?),
            Builtin::BitOr => Term::Int(self.bitwise(a, b, "`bit_or`", |x, y| x | y)?),
            Builtin::IsPower => match self.fixed(b, &"the base of `is_power`")? {
                base @ 2.. if base.count_ones() == 1 => {
                    Term::Bool(self.is_lone_one(a, Base::Binary, base.ilog2(), "`is_power`")?)
                }
                _ => return Ok(None),
            },
            Builtin::IsFibonacci => {
                Term::Bool(self.is_lone_one(a, Base::Fibonacci, 1, "`is_fibonacci`")? || self.passes(a, Test::Zero)?)
            }
            Builtin::FloorPhi => Term::Int(self.stretched(a, Base::Fibonacci, "`floor_phi`")?),
            Builtin::Isqrt => return Ok(self.root(a)?.map(Term::Int)),
            Builtin::Gcd => return Ok(self.common_divisor(a, b)?.map(Term::int)),
            _ => return Ok(None),
        }))
    }

    fn condition(evaluator: &mut Evaluator<'_, Self>, expr: &Expr) -> Try<bool> {
        evaluator.merged_truth(expr)
    }

    fn divided(&mut self, number: &LinearExpr, divisor: &LinearExpr) -> Try<Option<[LinearExpr; 2]>> {
        self.divided_as_pair(number, divisor)
    }

    fn leaves_free(&mut self, param: &Term) -> Try<bool> {
        let ends = if let Term::Range(ends) = param { vec![ends.0.clone(), ends.1.clone()] } else { param.numbers() };
        ends.iter().try_fold(false, |free, number| Ok(free || self.frees_params && !self.is_few(number)?))
    }

    fn in_recurrence(&mut self, number: &LinearExpr, sequence: Recurrence) -> Try<Option<bool>> {
        self.suppose_term(number, sequence)
    }

    fn is_stuck(evaluator: &mut Evaluator<'_, Self>) -> Try<bool> {
        Ok(!evaluator.can(&mut |evaluator| evaluator.any_move(false).map(|_| true))?)
    }

    fn ask(evaluator: &mut Evaluator<'_, Self>, question: Question, overrides: &[(Target, Term)]) -> Try<Term> {
        evaluator.answer(question, overrides)
    }

    /// A long range becomes one quantified variable.
    fn exists<'a>(
        evaluator: &mut Evaluator<'a, Self>,
        list: &Term,
        test: &mut Predicate<'_, 'a, Self>,
    ) -> Try<Option<bool>> {
        if !matches!(list, Term::Range(ends) if ends.1.minus(&ends.0)?.as_constant().is_none_or(|last| last > FEW)) {
            return Ok(None);
        }
        let found = evaluator.can(&mut |evaluator| {
            let (item, _) = evaluator.theory.any_item(list, 0, None)?;
            test(evaluator, item)
        });
        found.map(Some)
    }
}

/// Negating both operands keeps the quotient and negates the remainder.
fn with_positive_divisor(number: &LinearExpr, divisor: i64) -> Try<(LinearExpr, i64)> {
    Ok((number.times(divisor.signum())?, LinearExpr::from(divisor).times(divisor.signum())?.constant))
}

impl Digits<'_> {
    /// Forks into each value of a number that lies between the bounds.
    pub(super) fn bisect(&mut self, number: &LinearExpr, mut low: i64, mut high: i64) -> Try<i64> {
        while low < high {
            let middle = low + (high - low) / 2;
            (low, high) = if self.at_most(number, &middle.into())? { (low, middle) } else { (middle + 1, high) };
        }
        Ok(low)
    }

    /// A variable that equals the number, which is not negative.
    pub(super) fn variable(&mut self, number: &LinearExpr) -> Try<Var> {
        let var = number.as_var().unwrap_or_else(|| self.fresh());
        self.assume(&number.minus(&LinearExpr::var(var))?, Test::Zero)?;
        Ok(var)
    }

    /// `gcd`, if one of the numbers is small and not 0.
    fn common_divisor(&mut self, a: &LinearExpr, b: &LinearExpr) -> Try<Option<i64>> {
        let (fixed, other) = if self.is_few(b)? { (b, a) } else { (a, b) };
        let Some(size @ 1..) = self.fixed(fixed, &"each argument of `gcd`")?.checked_abs() else { return Ok(None) };
        for divisor in numbers::divisors(size, self.budget())?.into_iter().rev() {
            if self.passes(other, Test::MultipleOf(divisor))? {
                return Ok(Some(divisor));
            }
        }
        Ok(None)
    }

    fn bitwise(&mut self, a: &LinearExpr, b: &LinearExpr, user: &str, rule: fn(u32, u32) -> u32) -> Try<LinearExpr> {
        self.needs(Base::Binary, user)?;
        if !self.passes(a, Test::NotNegative)? || !self.passes(b, Test::NotNegative)? {
            return Err(Stop::unsupported(format!("{user} may get a negative number")));
        }
        self.define(&mut |this, result| {
            let vars = [this.variable(a)?, this.variable(b)?, result];
            this.restrict(|this| this.logic.digitwise(vars, rule))
        })
    }

    /// Whether the number is written in `base` as a 1 and some multiple of `zeros` zeros.
    fn is_lone_one(&mut self, number: &LinearExpr, base: Base, zeros: u32, user: &str) -> Try<bool> {
        self.needs(base, user)?;
        self.can(&mut |this| {
            let var = this.variable(number)?;
            this.within(|this| this.logic.lone_one(var, zeros))
        })
    }
}
