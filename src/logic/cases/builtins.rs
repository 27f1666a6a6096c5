//! The operators and built-in functions, on terms. Constants go to the interpreter's own.

use super::{Case, Form, Stop, Term, Try};
use crate::base::diagnostic::Span;
use crate::interp::{Value, builtins, numbers};
use crate::lang::rules::{BinaryOp, Builtin, CompareOp};

impl Case<'_> {
    pub(super) fn binary(&self, op: BinaryOp, a: &Term, b: &Term, span: Span) -> Try<Term> {
        if op == BinaryOp::Join {
            let (a, b) = (self.items(a)?, self.items(b)?);
            self.room_for(a.len() + b.len())?;
            return Ok(Term::list(a.iter().chain(b.iter()).cloned().collect()));
        }
        let (a, b) = (a.form(), b.form());
        let what = match op {
            _ if a.constant().is_some() && b.constant().is_some() => "",
            BinaryOp::Xor => "an operand of `xor`",
            BinaryOp::Power => "an operand of `**`",
            _ => return Ok(Term::Int(self.held(self.linear(op, a, b)?))),
        };
        Ok(Term::int(numbers::arithmetic(op, self.fixed(a, what)?, self.fixed(b, what)?, span)?))
    }

    fn linear(&self, op: BinaryOp, a: Form, b: Form) -> Try<Form> {
        let factor = "each factor of a product";
        match op {
            BinaryOp::Add => a.plus(b),
            BinaryOp::Subtract => a.minus(b),
            BinaryOp::Multiply if a.constant().is_some() || self.is_endless(b) => b.times(self.fixed(a, factor)?),
            BinaryOp::Multiply => a.times(self.fixed(b, factor)?),
            _ => {
                let divisor = Some(self.fixed(b, "a divisor")?).filter(|divisor| *divisor != 0);
                let (quotient, remainder) = self.divide(a, divisor.ok_or_else(Stop::fault)?)?;
                match op {
                    BinaryOp::Remainder => Ok(remainder),
                    BinaryOp::Divide if !self.equal(remainder, 0)? => Err(Stop::fault()),
                    _ => Ok(quotient),
                }
            }
        }
    }

    pub(super) fn compare(&self, op: CompareOp, a: &Term, b: &Term) -> Try<bool> {
        Ok(match op {
            CompareOp::Equal => self.same(a, b)?,
            CompareOp::NotEqual => !self.same(a, b)?,
            CompareOp::Less => !self.at_most(b.form(), a.form())?,
            CompareOp::LessOrEqual => self.at_most(a.form(), b.form())?,
            CompareOp::Greater => !self.at_most(a.form(), b.form())?,
            CompareOp::GreaterOrEqual => self.at_most(b.form(), a.form())?,
            CompareOp::In => self.place_of(b, a)?.is_some(),
            CompareOp::NotIn => self.place_of(b, a)?.is_none(),
        })
    }

    pub(super) fn slice(&self, list: &Term, first: Form, last: Form) -> Try<Term> {
        if !self.at_most(first, last)? {
            return Ok(Term::list(Vec::new()));
        }
        let places = self.items(&Term::range(first, last))?;
        Ok(Term::list(places.iter().map(|place| self.item(list, place.form())).collect::<Try<_>>()?))
    }

    pub(super) fn builtin(&self, function: Builtin, args: &[Term], span: Span) -> Try<Term> {
        use Builtin::*;
        let (first, n) = (&args[0], args[0].form());
        let what = format_args!("an argument of `{}`", function.name());
        let edited = |edit: &dyn Fn(&mut Term) -> Try<()>| {
            let mut list = first.clone();
            edit(&mut list).map(|()| list)
        };
        match function {
            Len => return Ok(Term::Int(self.held(self.len(first)?))),
            Indices => return Ok(Term::range(0.into(), self.held(self.len(first)?).minus(1)?)),
            Repeat => {
                let times = usize::try_from(self.fixed(args[1].form(), "the length of a list")?);
                let times = times.map_err(|_| Stop::fault())?;
                return self.room_for(times).map(|()| Term::list(vec![first.clone(); times]));
            }
            _ if args.iter().all(Term::is_constant) => {}
            Abs => return Ok(Term::Int(if self.at_most(0, n)? { n } else { self.held(n.times(-1)?) })),
            Min | Max if args.len() > 1 => return self.extreme(function, args),
            Min | Max => return self.extreme(function, &self.items(first)?),
            Sum => {
                let add = |sum: Form, item: &Term| Ok(self.held(sum.plus(item.form())?));
                return self.items(first)?.iter().try_fold(Form::default(), add).map(Term::Int);
            }
            Sorted if !first.built_items().iter().any(Term::is_list) => {
                return edited(&|list| self.sort(self.items_mut(list)?));
            }
            Reversed => return edited(&|list| self.items_mut(list).map(|items| items.reverse())),
            With => return edited(&|list| self.item_mut(list, args[1].form()).map(|item| *item = args[2].clone())),
            IndexOf => return Ok(Term::Int(self.held(self.place_of(first, &args[1])?.ok_or_else(Stop::fault)?))),
            // Against a positive constant, these see only a remainder.
            Gcd | BitAnd => {
                let m = args[1].form();
                let (varying, other) = if n.constant().is_some() { (m, n) } else { (n, m) };
                if let Some(other @ 1..=0xffff) = other.constant() {
                    let modulus = if function == Gcd { other } else { 2 << other.ilog2() };
                    let remainder = self.fixed(self.divide(varying, modulus)?.1, what)?;
                    return self.builtin(function, &[Term::int(remainder), Term::int(other)], span);
                }
            }
            _ => {}
        }
        let values = args.iter().map(|arg| self.value(arg, what)).collect::<Try<Vec<Value>>>()?;
        self.meter.spend(values[0].len())?;
        let value = builtins::apply(function, &values, span, self.meter.budget)?;
        self.room_for(value.built_items().len())?;
        Ok(Term::from(&value))
    }

    fn extreme(&self, function: Builtin, items: &[Term]) -> Try<Term> {
        let (first, rest) = items.split_first().ok_or_else(Stop::fault)?;
        let better = |best: Form, item: &Term| {
            Ok(if self.at_most(best, item.form())? == (function == Builtin::Min) { best } else { item.form() })
        };
        rest.iter().try_fold(first.form(), better).map(Term::Int)
    }
}
