//! The laws that a claim suggests, as formulas about the position.

use super::{Layout, Role, Statement};
use crate::logic::formulas::{Atom, Formula, Sum, Var, Work};
use crate::logic::paths::Asked;
use crate::logic::symbolic::Linear;

/// The binders of a claim, worked out from the position that it asks about.
pub struct Inverse {
    /// For each of the claim's variables. They read the position's variables, counted from `Statement::vars`.
    values: Vec<Option<Sum>>,
    /// What the claim's binders and filters say of the position.
    pub domain: Formula,
    /// The variables that start with a constant, and that constant.
    pub constants: Vec<(Var, i64)>,
}

impl Inverse {
    /// `None` if the position does not fit the layout.
    pub fn of(layout: &Layout, statement: &Statement, asked: &Asked) -> Work<Option<Inverse>> {
        let Some(Ok(mut places)) =
            asked.fullest().map(|(params, position)| layout.places(params, position, Some(position)))
        else {
            return Ok(None);
        };
        places.extend(layout.var(Role::Nim).map(|nim| [Sum::var(nim), asked.grundy.map_or(0.into(), Sum::var)]));
        let constants = places.iter().filter_map(|[place, value]| place.as_var().zip(value.as_constant())).collect();
        let (first, mut conditions) = (statement.vars, vec![statement.domain.clone()]);
        let mut inverse = Inverse { values: vec![None; first], domain: Formula::TRUE, constants };
        places.sort_by_key(|[_, value]| value.size());
        for [place, value] in places.iter().filter(|[_, value]| value.size() > 0) {
            let known = |var: Var| inverse.values.get(var).cloned().flatten().unwrap_or(Sum::var(var));
            let gap = place.with(&|var| Sum::var(first + var)).minus(&value.with(&known));
            let unknown: Vec<Var> = (0..first).filter(|var| gap.reads(*var)).collect();
            match unknown[..] {
                [var] if let factor @ 1.. = gap.factor(var).abs() => {
                    let rest = gap.plus_times(-gap.factor(var), &Sum::var(var)).times(-gap.factor(var).signum());
                    conditions.push(Formula::equal(&rest.remainder(&factor.into()), &0.into()));
                    inverse.values[var] = (!rest.reads(var)).then(|| rest.quotient(factor));
                }
                _ => conditions.push(Formula::equal(&gap, &0.into())),
            }
        }
        let parts = Formula::all(conditions);
        inverse.domain = Formula::all(parts.parts(true).iter().filter_map(|part| inverse.applied(part)));
        Ok(Some(inverse))
    }

    /// `None` if it reads a variable that the position does not give.
    fn applied(&self, formula: &Formula) -> Option<Formula> {
        let (first, known) = (self.values.len(), |var: Var| self.values.get(var).cloned().flatten());
        formula.vars().iter().all(|var| *var >= first || known(*var).is_some()).then_some(())?;
        let whole = exact(&formula.with(&|var| known(var).unwrap_or(Sum::var(var))));
        Some(whole.with(&|var| Sum::var(var - first)))
    }
}

/// With `2 * (m // 2)` as `m`, which it is where the claim applies; and with each `<=>` spelled out.
fn exact(formula: &Formula) -> Formula {
    fn sum(own: &Sum) -> Sum {
        own.terms.iter().fold(own.constant.into(), |total: Sum, (atom, factor)| match atom {
            Atom::Quotient(number, divisor) if factor % divisor == 0 => total.plus_times(factor / divisor, number),
            Atom::Remainder(parts) => {
                total.plus_times(*factor, &Atom::Remainder(parts.each_ref().map(sum).into()).into())
            }
            _ => total.plus_times(*factor, &atom.clone().into()),
        })
    }
    match formula {
        Formula::Test(own, sign) => Formula::test(sum(own), *sign),
        Formula::All(parts) => Formula::all(parts.iter().map(exact)),
        Formula::Any(parts) => Formula::any(parts.iter().map(exact)),
        Formula::Iff(sides) => Formula::choice(&exact(&sides[0]), &exact(&sides[1]), &exact(&sides[1]).negated()),
        other => other.clone(),
    }
}

/// Guesses at the losses, for a claim that asks about one position.
pub fn laws(layout: &Layout, statement: &Statement) -> Work<Vec<Formula>> {
    let [asked] = &statement.asked[..] else { return Ok(Vec::new()) };
    let inverse =
        Inverse::of(layout, statement, asked)?.filter(|_| asked.grundy.is_some() == layout.var(Role::Nim).is_some());
    let Some(inverse) = inverse else { return Ok(Vec::new()) };
    let [may_lose, may_win] = [true, false].map(|loses| {
        let answers = [loses, !loses].map(|truth| i64::from(truth).into());
        statement.domain.negated().or(&statement.body).given(asked.loses, &answers)
    });
    let body = |loses: bool| statement.body.given(asked.loses, &[loses, !loses].map(|truth| i64::from(truth).into()));
    let mut laws = Vec::new();
    for law in [body(true), body(false).negated(), may_win.negated(), may_lose] {
        let Some(law) = inverse.applied(&law).filter(|law| law.as_constant().is_none()) else { continue };
        laws.push(law.clone());
        // A number that starts at a constant may count against one that the law reads.
        for (counter, start) in inverse.constants.iter().filter(|(var, _)| layout.numbers[*var].role == Role::State) {
            let moved = Sum::var(*counter).offset(-start);
            for (var, sign) in law.vars().into_iter().flat_map(|var| [(var, -1), (var, 1)]) {
                laws.push(law.given(var, &[Sum::var(var).plus_times(sign, &moved)]));
            }
        }
    }
    Ok(laws)
}
