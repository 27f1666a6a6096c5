//! Arithmetic on forms. What is not linear gets a variable of its own, tied to its operands.

use super::{LinearExpr, Runner, Span, Term, Test, Try, Var, blocked, fault};
use crate::interp::{Value, numbers};
use crate::lang::rules::BinaryOp;
use crate::logic::sets::Base;

/// A number that stays within this size is tried value by value where nothing else applies.
const FEW: i64 = 64;
/// Remainders by up to this are forks, not variables.
const FEW_REMAINDERS: i64 = 8;

impl Runner<'_> {
    pub(super) fn is_between(&mut self, form: &LinearExpr, low: i64, high: i64) -> Try<bool> {
        // The fork that is outside comes first, since it is an obstacle.
        let (below, above) = (LinearExpr::from(low).offset(-1)?, LinearExpr::from(high).offset(1)?);
        Ok(!self.at_most(&above, form)? && !self.at_most(form, &below)?)
    }

    /// Forks into each value of a form that lies between the bounds.
    pub(super) fn bisect(&mut self, form: &LinearExpr, mut low: i64, mut high: i64) -> Try<i64> {
        while low < high {
            let middle = low + (high - low) / 2;
            (low, high) = if self.at_most(form, &middle.into())? { (low, middle) } else { (middle + 1, high) };
        }
        Ok(low)
    }

    /// Forks into each value of a form that has few; `user` is what needs that.
    pub(super) fn fixed(&mut self, form: &LinearExpr, user: &str) -> Try<i64> {
        match form.as_constant() {
            Some(number) => Ok(number),
            None if self.is_between(form, -FEW, FEW)? => self.bisect(form, -FEW, FEW),
            None => blocked(format!("{user} depends on a number that grows")),
        }
    }

    pub(super) fn value(&mut self, term: &Term, user: &str) -> Try<Value> {
        Ok(match term {
            Term::Int(form) => Value::Int(self.fixed(form, user)?),
            Term::Bool(truth) => Value::Bool(*truth),
            _ => Value::list(self.items(term)?.iter().map(|item| self.value(item, user)).collect::<Try<_>>()?),
        })
    }

    /// A variable that equals the form, which is not negative.
    fn variable(&mut self, form: &LinearExpr) -> Try<Var> {
        let var = form.as_var().unwrap_or_else(|| self.fresh());
        self.assume(&form.minus(&LinearExpr::var(var))?, Test::Zero)?;
        Ok(var)
    }

    pub(super) fn arithmetic(&mut self, op: BinaryOp, a: &LinearExpr, b: &LinearExpr, span: Span) -> Try<LinearExpr> {
        if let (Some(a), Some(b)) = (a.as_constant(), b.as_constant()) {
            return Ok(numbers::arithmetic(op, a, b, span)?.into());
        }
        Ok(match op {
            BinaryOp::Add => a.plus(b)?,
            BinaryOp::Subtract => a.minus(b)?,
            BinaryOp::Multiply if a.terms.is_empty() => b.times(a.constant)?,
            BinaryOp::Multiply => a.times(self.fixed(b, "each side of a product")?)?,
            BinaryOp::Xor | BinaryOp::Join => self.bitwise(a, b, "`xor`", |x, y| x ^ y)?,
            BinaryOp::Power => {
                let (a, b) = (self.fixed(a, "`**`")?, self.fixed(b, "`**`")?);
                numbers::arithmetic(op, a, b, span)?.into()
            }
            BinaryOp::Divide | BinaryOp::FloorDivide | BinaryOp::Remainder => {
                let divisor = self.fixed(b, "a divisor")?;
                if divisor == 0 {
                    return fault("a division by zero");
                }
                // Negating both operands keeps the quotient and negates the remainder.
                let sign = divisor.signum();
                let (a, divisor) = (a.times(sign)?, LinearExpr::from(divisor).times(sign)?.constant);
                if op == BinaryOp::Divide && !self.passes(&a, Test::MultipleOf(divisor))? {
                    return fault("a division is not exact");
                }
                match op {
                    BinaryOp::Remainder => self.remainder(&a, divisor)?.times(sign)?,
                    _ => self.quotient(&a, divisor)?,
                }
            }
        })
    }

    fn quotient(&mut self, form: &LinearExpr, divisor: i64) -> Try<LinearExpr> {
        let var = LinearExpr::var(self.fresh());
        let quotient = if self.passes(form, Test::NotNegative)? { var } else { var.mirrored()? };
        let rest = form.plus_times(-divisor, &quotient)?;
        self.assume(&rest, Test::NotNegative)?;
        self.assume_at_most(&rest, &(divisor - 1).into())?;
        Ok(quotient)
    }

    fn remainder(&mut self, form: &LinearExpr, divisor: i64) -> Try<LinearExpr> {
        let rest = match divisor {
            ..=FEW_REMAINDERS => LinearExpr::from(self.any_below(divisor as usize)? as i64),
            _ => LinearExpr::var(self.fresh()),
        };
        self.assume_at_most(&rest, &(divisor - 1).into())?;
        self.assume(&form.minus(&rest)?, Test::MultipleOf(divisor))?;
        Ok(rest)
    }

    fn needs(&self, base: Base, user: &str) -> Try<()> {
        if self.logic.base == base { Ok(()) } else { blocked(format!("{user} needs {} digits", base.name())) }
    }

    pub(super) fn bitwise(
        &mut self,
        a: &LinearExpr,
        b: &LinearExpr,
        user: &str,
        rule: fn(usize, usize) -> usize,
    ) -> Try<LinearExpr> {
        self.needs(Base::Binary, user)?;
        if !self.passes(a, Test::NotNegative)? || !self.passes(b, Test::NotNegative)? {
            return blocked(format!("{user} may get a negative number"));
        }
        let result = self.fresh();
        self.define(result, &mut |runner| {
            let vars = [runner.variable(a)?, runner.variable(b)?, result];
            runner.restrict(|runner| runner.logic.digitwise(vars, rule))
        })?;
        Ok(LinearExpr::var(result))
    }

    /// Keeps the values of the variables up to `last` that `work` keeps; its own variables are dropped.
    pub(super) fn define(&mut self, last: Var, work: &mut dyn FnMut(&mut Self) -> Try<()>) -> Try<()> {
        self.decide(|runner| Ok(vec![runner.gather(last + 1, &mut |runner| work(runner).map(|()| true))?])).map(drop)
    }

    /// Whether the number is written in `base` as a 1 and some multiple of `zeros` zeros.
    pub(super) fn is_lone_one(&mut self, form: &LinearExpr, base: Base, zeros: u32, user: &str) -> Try<bool> {
        self.needs(base, user)?;
        self.can(&mut |runner| {
            let var = runner.variable(form)?;
            runner.within(|runner| runner.logic.lone_one(var, zeros))
        })
    }

    /// For n ≥ 1, ⌊nφ⌋ is one more than n − 1 with a zero after its Fibonacci digits.
    pub(super) fn floor_phi(&mut self, form: &LinearExpr) -> Try<LinearExpr> {
        self.needs(Base::Fibonacci, "`floor_phi`")?;
        if self.passes(form, Test::Zero)? {
            return Ok(0.into());
        }
        let positive = self.passes(form, Test::NotNegative)?;
        let before = if positive { form.offset(-1)? } else { form.mirrored()? };
        let shifted = self.fresh();
        self.define(shifted, &mut |runner| {
            let vars = [runner.variable(&before)?, shifted];
            runner.restrict(|runner| runner.logic.shifted(vars))
        })?;
        let floor = LinearExpr::var(shifted).offset(1)?;
        Ok(if positive { floor } else { floor.mirrored()? })
    }
}
