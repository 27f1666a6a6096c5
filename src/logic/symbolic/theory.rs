//! What the symbolic evaluator asks about its numbers.

use std::fmt::Display;

use super::{Evaluator, Linear, Term, Try};
use crate::base::limits::Budget;
use crate::interp::numbers::Recurrence;
use crate::ir::Expr;
use crate::lang::rules::{Builtin, Question, Target};

/// Goes on with one item of a list, and says whether it has found what is sought.
pub type Predicate<'t, 'a, T> = dyn FnMut(&mut Evaluator<'a, T>, Term<<T as Theory>::Number>) -> Try<bool> + 't;

/// A way to reason about linear integers. An answer holds for all the values of the unknowns that the
/// theory has kept so far; to give one, it may narrow those values, as long as it comes back for the rest.
///
/// In each method, `what` names the number in the obstacle that arises if it must be fixed but cannot be.
pub trait Theory: Sized {
    type Number: Linear;

    /// The longest list that is built item by item.
    const MAX_ITEMS: u64;

    fn budget(&self) -> &Budget;

    /// Counts work, in steps of about one operator.
    fn spend(&mut self, steps: u64) -> Try<()>;

    fn at_most(&mut self, a: &Self::Number, b: &Self::Number) -> Try<bool>;

    fn equal(&mut self, a: &Self::Number, b: &Self::Number) -> Try<bool>;

    /// The one value of a number.
    fn fixed(&mut self, number: &Self::Number, what: &dyn Display) -> Try<i64>;

    /// At most one factor is constant.
    fn product(&mut self, a: &Self::Number, b: &Self::Number) -> Try<Self::Number>;

    /// Rounds down. Here and in the next two, the divisor is not zero.
    fn quotient(&mut self, number: &Self::Number, divisor: i64) -> Try<Self::Number>;

    /// Has the divisor's sign.
    fn remainder(&mut self, number: &Self::Number, divisor: i64) -> Try<Self::Number>;

    fn is_multiple(&mut self, number: &Self::Number, divisor: i64) -> Try<bool>;

    /// A function of numbers that are not all constant; `NimSum` stands for `xor`. `None` if the theory
    /// has no better way than to fix them.
    fn function(&mut self, function: Builtin, args: &[Self::Number]) -> Try<Option<Term<Self::Number>>>;

    /// Whether no move is legal in the evaluator's position.
    fn is_stuck(evaluator: &mut Evaluator<'_, Self>) -> Try<bool>;

    fn ask(
        evaluator: &mut Evaluator<'_, Self>,
        question: Question,
        overrides: &[(Target, Term<Self::Number>)],
    ) -> Try<Term<Self::Number>>;

    /// Whether `test` holds for some item of the list. `None` to have the items tried in order.
    fn exists<'a>(
        _: &mut Evaluator<'a, Self>,
        _list: &Term<Self::Number>,
        _test: &mut Predicate<'_, 'a, Self>,
    ) -> Try<Option<bool>> {
        Ok(None)
    }

    /// The truth of a condition. The theory may work it out for all the values at once.
    fn condition(evaluator: &mut Evaluator<'_, Self>, expr: &Expr) -> Try<bool> {
        evaluator.eval(expr).map(|term| term.truth())
    }

    /// The quotient and the remainder, if the theory has a way to them that does not fix the divisor.
    fn divided(&mut self, _number: &Self::Number, _divisor: &Self::Number) -> Try<Option<[Self::Number; 2]>> {
        Ok(None)
    }

    /// The remainder, if the theory has a way to it that needs no quotient and does not fix the modulus.
    fn free_remainder(&mut self, _number: &Self::Number, _modulus: &Self::Number) -> Try<Option<Self::Number>> {
        Ok(None)
    }

    /// The greater or the lesser of two numbers, if the theory has a way to it that does not compare them.
    fn extreme(&mut self, _is_greater: bool, _a: &Self::Number, _b: &Self::Number) -> Option<Self::Number> {
        None
    }

    /// Whether a param that play reads may stay as it is, and need not be fixed.
    fn leaves_free(&mut self, _param: &Term<Self::Number>) -> Try<bool> {
        Ok(false)
    }

    /// The built-in function of this name, if the theory has a way that does not fix the number.
    fn in_recurrence(&mut self, _number: &Self::Number, _sequence: Recurrence) -> Try<Option<bool>> {
        Ok(None)
    }

    fn is_between(&mut self, number: &Self::Number, low: i64, high: i64) -> Try<bool> {
        Ok(self.at_most(&low.into(), number)? && self.at_most(number, &high.into())?)
    }

    /// Whether a number is not negative, where the caller has no use for the values for which it is.
    /// The theory may simply drop those.
    fn keep_natural(&mut self, number: &Self::Number) -> Try<bool> {
        self.at_most(&0.into(), number)
    }

    /// The one value of a number that is known to be a place in a list of `len` items.
    fn place(&mut self, number: &Self::Number, _len: usize) -> Try<usize> {
        Ok(self.fixed(number, &"a place in a list")? as usize)
    }

    /// Is told the distance between a range's ends before its items are listed, so that it can give up early.
    fn before_listing(&mut self, _width: &Self::Number) -> Try<()> {
        Ok(())
    }

    /// Is shown each result that the interpreter would hold in 64 bits.
    fn held(&mut self, number: Self::Number) -> Self::Number {
        number
    }
}
