//! Shorter ways to write what is so anyway, given some context.

use super::{Formula, Sign, Solver, Sum, Work};
use crate::base::deep;
use crate::logic::symbolic::Linear;

/// A longer formula is left as it is, since the work grows with the square of its size.
const MAX_SIZE: usize = 400;

impl Solver<'_> {
    /// The same as `formula` wherever `context` holds, without the tests that the others make needless.
    pub fn simplified(&self, formula: &Formula, context: &Formula) -> Work<Formula> {
        match formula {
            _ if formula.size() > MAX_SIZE => Ok(formula.clone()),
            Formula::All(parts) | Formula::Any(parts) => {
                let (is_all, mut parts) = (matches!(formula, Formula::All(_)), parts.clone());
                for place in 0..parts.len() {
                    let own = std::mem::replace(&mut parts[place], Formula::constant(is_all));
                    // A part of a disjunction should read well alone, so the others may drop it but do not shorten it.
                    let others = Formula::joined(is_all, parts.clone());
                    parts[place] = match is_all {
                        true => deep(|| self.simplified(&own, &context.and(&others)))?,
                        false if self.implies(&context.and(&own), &others)? => Formula::FALSE,
                        false => deep(|| self.simplified(&own, context))?,
                    };
                }
                let joined = Formula::joined(is_all, parts);
                Ok(if !is_all && self.implies(context, &joined)? { Formula::TRUE } else { joined })
            }
            Formula::Iff(sides) => {
                Ok(Formula::iff(self.simplified(&sides[0], context)?, self.simplified(&sides[1], context)?))
            }
            _ if self.implies(context, formula)? => Ok(Formula::TRUE),
            _ if self.excludes(&[context, formula])? => Ok(Formula::FALSE),
            Formula::Test(sum, Sign::NotNegative) if self.implies(context, &Formula::at_most(sum, &0.into()))? => {
                Ok(Formula::equal(sum, &0.into()))
            }
            _ => Ok(formula.clone()),
        }
    }

    /// A sum that is each of the two arms where that arm's condition holds. `test` tells those apart.
    pub fn merged(&self, test: &Formula, [yes, no]: [&Sum; 2], conditions: &[Formula; 2]) -> Work<Sum> {
        let mut guesses = vec![yes.clone(), no.clone()];
        if let (Formula::Test(sum, _), Some(gap)) = (test, yes.minus(no).as_constant()) {
            let steps = [sum.times(gap), sum.times(-gap)].into_iter().filter(|step| step.modest().is_ok());
            guesses.extend(steps.flat_map(|step| [yes.plus(&step), no.plus(&step)]));
        }
        guesses.extend([false, true].map(|is_greater| Sum::extreme(is_greater, yes, no)));
        for guess in guesses {
            let agrees = |arm: &Sum, condition: &Formula| {
                Work::Ok(guess == *arm || self.implies(condition, &Formula::equal(&guess, arm))?)
            };
            if agrees(yes, &conditions[0])? && agrees(no, &conditions[1])? {
                return Ok(guess);
            }
        }
        Ok(Sum::choice(test.clone(), yes.clone(), no.clone()))
    }

    /// The least and the greatest value of a sum, where they are within `most` of 0.
    pub fn range(&self, sum: &Sum, context: &Formula, most: i64) -> Work<[Option<i64>; 2]> {
        let greatest = |sum: &Sum| {
            let is_above = |bound: i64| self.implies(context, &Formula::at_most(sum, &bound.into()));
            if !is_above(most)? {
                return Work::Ok(None);
            }
            let (mut low, mut high) = (-most, most);
            while low < high {
                let middle = (low + high).div_euclid(2);
                (low, high) = if is_above(middle)? { (low, middle) } else { (middle + 1, high) };
            }
            Ok(Some(high))
        };
        Ok([greatest(&sum.times(-1))?.map(|bound| -bound), greatest(sum)?])
    }
}
