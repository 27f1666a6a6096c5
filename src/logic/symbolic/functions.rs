//! The operators and built-in functions, on terms. Constants go to the interpreter's own.

use super::lists::all;
use super::{Linear, Lists, Stop, Term, Theory, Try};
use crate::base::diagnostic::Span;
use crate::base::halt::Halt;
use crate::interp::{Value, builtins, numbers};
use crate::ir::{Operator, Relation};
use crate::lang::rules::Builtin;

pub fn arithmetic<T: Theory>(theory: &mut T, operator: Operator, a: &T::Number, b: &T::Number) -> Try<T::Number> {
    let of_values = |theory: &mut T, what: &str| {
        let (a, b) = (theory.fixed(a, &what)?, theory.fixed(b, &what)?);
        Ok(numbers::arithmetic(operator.written(), a, b, Span::default()).map_err(unplaced)?.into())
    };
    let result = match operator {
        _ if a.as_constant().is_some() && b.as_constant().is_some() => return of_values(theory, ""),
        Operator::Power if b.as_constant() == Some(2) => theory.product(a, a)?,
        Operator::Power => return of_values(theory, "an operand of `**`"),
        Operator::Xor => match theory.function(Builtin::NimSum, &[a.clone(), b.clone()])? {
            Some(result) => result.form(),
            None => return of_values(theory, "an operand of `xor`"),
        },
        Operator::Add => a.add(b)?,
        Operator::Subtract => a.subtract(b)?,
        Operator::Multiply => theory.product(a, b)?,
        Operator::Remainder if let Some(remainder) = theory.free_remainder(a, b)? => remainder,
        Operator::Quotient | Operator::Remainder if let Some([quotient, remainder]) = theory.divided(a, b)? => {
            if operator == Operator::Quotient {
                quotient
            } else {
                remainder
            }
        }
        Operator::Quotient | Operator::Remainder => match (operator, divisor(theory, b)?) {
            (Operator::Quotient, divisor) => theory.quotient(a, divisor)?,
            (_, divisor) => theory.remainder(a, divisor)?,
        },
    };
    Ok(theory.held(result))
}

/// The interpreter was given no place for its fault, so the evaluator adds the right one.
fn unplaced(halt: Halt) -> Stop {
    Stop::from(halt).unplaced()
}

fn divisor<T: Theory>(theory: &mut T, number: &T::Number) -> Try<i64> {
    Some(theory.fixed(number, &"a divisor")?)
        .filter(|divisor| *divisor != 0)
        .ok_or_else(|| Stop::fault("a division by zero"))
}

pub fn compare<T: Theory>(theory: &mut T, relation: Relation, a: &Term<T::Number>, b: &Term<T::Number>) -> Try<bool> {
    match relation {
        Relation::Equal => theory.same(a, b),
        Relation::AtMost => theory.at_most(&a.form(), &b.form()),
        Relation::AtLeast => theory.at_most(&b.form(), &a.form()),
        Relation::MultipleOf if let Some([_, remainder]) = theory.divided(&a.form(), &b.form())? => {
            theory.equal(&remainder, &0.into())
        }
        Relation::MultipleOf => divisor(theory, &b.form()).and_then(|divisor| theory.is_multiple(&a.form(), divisor)),
        Relation::In => Ok(theory.place_of(b, a)?.is_some()),
    }
}

pub fn apply<T: Theory>(theory: &mut T, function: Builtin, args: &[Term<T::Number>]) -> Try<Term<T::Number>> {
    use Builtin::*;
    let (first, last) = (&args[0], &args[args.len() - 1]);
    match function {
        Len => return theory.len(first).map(|len| Term::Int(theory.held(len))),
        Repeat => {
            let times = u64::try_from(theory.fixed(&last.form(), &"the length of a list")?);
            let times = times.map_err(|_| Stop::fault("a list has a negative length"))?;
            return theory.room_for(times).map(|()| Term::list(vec![first.clone(); times as usize]));
        }
        With => {
            let mut items = theory.copied(first)?;
            let place = theory.place_within(&args[1].form(), items.len())?;
            items[place] = last.clone();
            return Ok(Term::list(items));
        }
        _ if all(args.iter(), |arg| theory.is_constant(arg))? => {}
        Abs if let Some(size) = first.form().scale(-1).ok().and_then(|it| theory.extreme(true, &first.form(), &it)) => {
            return Ok(Term::Int(size));
        }
        Abs if theory.at_most(&0.into(), &first.form())? => return Ok(first.clone()),
        Abs => return Ok(Term::Int(theory.held(first.form().scale(-1)?))),
        Min | Max if args.len() > 1 => return extreme(theory, function, args),
        Min | Max => return theory.items(first).and_then(|items| extreme(theory, function, &items)),
        Sum => return total(theory, Operator::Add, 0, first),
        Product => return total(theory, Operator::Multiply, 1, first),
        NimSum => return total(theory, Operator::Xor, 0, first),
        Sorted if !first.built_items().iter().any(Term::is_list) => {
            let mut items = theory.copied(first)?;
            return theory.sort(&mut items).map(|()| Term::list(items));
        }
        Reversed => return Ok(Term::list(theory.copied(first)?.into_iter().rev().collect())),
        IndexOf => {
            let place = theory.place_of(first, last)?.ok_or_else(|| Stop::fault("`index_of` finds no item"))?;
            return Ok(Term::Int(theory.held(place)));
        }
        Remove => {
            let place = theory.place_of(first, last)?.ok_or_else(|| Stop::fault("`remove` finds no item"))?;
            let mut items = theory.copied(first)?;
            items.remove(theory.place_within(&place, items.len())?);
            return Ok(Term::list(items));
        }
        InRecurrence => {
            let start = theory.value(&args[1], &"the start of a recurrence")?.to_ints()?;
            let sequence = numbers::Recurrence::new(start, theory.fixed(&last.form(), &"a lag")?);
            let sequence = sequence.map_err(|_| Stop::fault("`in_recurrence` gets no recurrence"))?;
            if let Some(truth) = theory.in_recurrence(&first.form(), sequence)? {
                return Ok(Term::Bool(truth));
            }
        }
        _ if args.iter().any(Term::is_list) => {}
        _ => {
            if let Some(result) = theory.function(function, &args.iter().map(Term::form).collect::<Vec<_>>())? {
                return Ok(result);
            }
        }
    }
    let what = format_args!("an argument of `{}`", function.name());
    let values = args.iter().map(|arg| theory.value(arg, &what)).collect::<Try<Vec<Value>>>()?;
    theory.spend(values[0].len())?;
    let value = builtins::apply(function, &values, Span::default(), theory.budget()).map_err(unplaced)?;
    theory.room_for(value.built_items().len() as u64)?;
    Ok(Term::from(&value))
}

fn extreme<T: Theory>(theory: &mut T, function: Builtin, items: &[Term<T::Number>]) -> Try<Term<T::Number>> {
    let (first, rest) = items.split_first().ok_or_else(|| Stop::fault("a list is empty"))?;
    let mut best = first.clone();
    for item in rest {
        if let Some(number) = theory.extreme(function == Builtin::Max, &best.form(), &item.form()) {
            best = Term::Int(number);
        } else if theory.at_most(&item.form(), &best.form())? == (function == Builtin::Min) {
            best = item.clone();
        }
    }
    Ok(best)
}

fn total<T: Theory>(theory: &mut T, operator: Operator, of_none: i64, list: &Term<T::Number>) -> Try<Term<T::Number>> {
    let items = theory.items(list)?;
    let mut numbers = items.iter().map(Term::form);
    let first = numbers.next().unwrap_or(of_none.into());
    numbers.try_fold(first, |total, number| arithmetic(theory, operator, &total, &number)).map(Term::Int)
}
