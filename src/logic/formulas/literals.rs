//! Single tests, as bounds on linear forms; and whether some of them can hold together.

use std::collections::BTreeMap;

use super::integers::{self, Blame, Row};
use super::{Atom, Formula, Sign, Sum, Work};
use crate::base::deep;
use crate::logic::cases::Meter;

/// Each unknown's factor, and a constant.
type Form = (Vec<(usize, i64)>, i64);

/// That a form lies from `low` to `high`; or, unless `is_inside`, that it is not that one value.
#[derive(Clone, Copy, Debug)]
pub struct Literal {
    form: usize,
    low: i64,
    high: i64,
    is_inside: bool,
}

/// The forms of one search. The unknowns are the variables, and then one for each quotient.
pub struct Literals {
    vars: usize,
    forms: Vec<Form>,
    /// The number, which reads only earlier unknowns, and the divisor.
    quotients: Vec<(Form, i64)>,
}

impl Literal {
    pub fn negated(self) -> Literal {
        match (self.low, self.high) {
            (i64::MIN, high) => Literal { low: high + 1, high: i64::MAX, ..self },
            (low, i64::MAX) => Literal { low: i64::MIN, high: low - 1, ..self },
            _ => Literal { is_inside: !self.is_inside, ..self },
        }
    }

    pub fn excludes(&self, other: &Literal) -> bool {
        self.form == other.form
            && match (self.is_inside, other.is_inside) {
                (true, true) => self.high < other.low || other.high < self.low,
                (false, false) => false,
                _ => (self.low, self.high) == (other.low, other.high),
            }
    }
}

fn place_of<T: PartialEq>(known: &mut Vec<T>, item: T) -> usize {
    let place = known.iter().position(|other| *other == item).unwrap_or(known.len());
    known.extend((place == known.len()).then_some(item));
    place
}

fn value((factors, constant): &Form, values: &[i64]) -> i128 {
    let products = factors.iter().map(|(unknown, factor)| i128::from(*factor) * i128::from(values[*unknown]));
    products.sum::<i128>() + i128::from(*constant)
}

impl Literals {
    pub fn new(vars: usize) -> Literals {
        Literals { vars, forms: Vec::new(), quotients: Vec::new() }
    }

    /// For a purified formula that has no parts.
    pub fn of(&mut self, test: &Formula, is_true: bool) -> Literal {
        let (sum, sign) = match test {
            Formula::Test(sum, sign) => (sum.clone(), *sign),
            Formula::Is(var, sum) => (Sum::var(*var).minus(sum), Sign::Zero),
            Formula::Holds(var) => (Sum::var(*var).offset(-1), Sign::NotNegative),
            _ => unreachable!("a formula with parts is no test"),
        };
        let (direction, side) = sum.direction();
        let (form, bound) = (self.form(&direction), -side * sum.constant);
        let (low, high) = match sign {
            Sign::NotNegative if side > 0 => (bound, i64::MAX),
            Sign::NotNegative => (i64::MIN, bound),
            _ => (bound, bound),
        };
        let literal = Literal { form: place_of(&mut self.forms, form), low, high, is_inside: sign != Sign::NotZero };
        if is_true { literal } else { literal.negated() }
    }

    fn form(&mut self, sum: &Sum) -> Form {
        let (mut factors, mut constant) = (BTreeMap::<usize, i64>::new(), sum.constant);
        for (atom, factor) in &sum.terms {
            let mut add = |unknown: usize, times: i64| *factors.entry(unknown).or_default() += factor * times;
            match atom {
                Atom::Var(var) => add(*var, 1),
                Atom::Quotient(number, divisor) => {
                    let number = self.form(number);
                    add(self.vars + place_of(&mut self.quotients, (number, *divisor)), 1);
                }
                Atom::Remainder(parts) => {
                    let (number, modulus) = (self.form(&parts[0]), parts[1].constant);
                    number.0.iter().for_each(|(unknown, times)| add(*unknown, *times));
                    constant += factor * number.1;
                    add(self.vars + place_of(&mut self.quotients, (number, modulus)), -modulus);
                }
                _ => unreachable!("the formula is purified"),
            }
        }
        (factors.into_iter().filter(|(_, factor)| *factor != 0).collect(), constant)
    }

    pub fn holds(&self, literal: &Literal, values: &[i64]) -> bool {
        (literal.low.into()..=literal.high.into()).contains(&value(&self.forms[literal.form], values))
            == literal.is_inside
    }

    /// A value for each unknown; or the labels of some of the tests, which cannot hold together.
    pub fn solve(&self, meter: &Meter<'_>, tests: &[(usize, Literal)]) -> Work<Result<Vec<i64>, Vec<usize>>> {
        let bit = |place: usize| -> Blame { 1 << place.min(Blame::BITS as usize - 1) };
        let mut is_read = vec![false; self.vars + self.quotients.len()];
        let (mut rows, mut gaps) = (Vec::new(), Vec::new());
        for (place, (_, literal)) in tests.iter().enumerate() {
            let form = &self.forms[literal.form];
            form.0.iter().for_each(|(unknown, _)| is_read[*unknown] = true);
            match *literal {
                Literal { is_inside: false, low, .. } => gaps.push(self.row(form, 1, low, bit(place))),
                Literal { low: i64::MIN, high, .. } => rows.push(self.row(form, -1, high, bit(place))),
                Literal { low, high, .. } => {
                    rows.push(Row { is_equation: low == high, ..self.row(form, 1, low, bit(place)) })
                }
            }
        }
        for (place, (number, divisor)) in self.quotients.iter().enumerate().rev() {
            if is_read[self.vars + place] {
                number.0.iter().for_each(|(unknown, _)| is_read[*unknown] = true);
                let remainder = ([&number.0[..], &[(self.vars + place, -divisor)]].concat(), number.1);
                rows.extend([self.row(&remainder, 1, 0, 0), self.row(&remainder, -1, divisor - 1, 0)]);
            }
        }
        Ok(match avoiding(meter, rows, &gaps, is_read.len())? {
            Ok(mut values) => {
                for (place, (number, divisor)) in self.quotients.iter().enumerate() {
                    values[self.vars + place] = value(number, &values).div_euclid((*divisor).into()) as i64;
                }
                Ok(values)
            }
            Err(blame) => {
                Err((0..tests.len()).filter(|place| blame & bit(*place) != 0).map(|place| tests[place].0).collect())
            }
        })
    }

    /// That `side * (form - bound)` is not negative.
    fn row(&self, form: &Form, side: i64, bound: i64, blame: Blame) -> Row {
        let mut factors = vec![0; self.vars + self.quotients.len()];
        form.0.iter().for_each(|(unknown, factor)| factors[*unknown] = side * factor);
        Row { factors, constant: side * (form.1 - bound), is_equation: false, blame }
    }
}

/// Solves the rows so that none of the gaps is 0.
fn avoiding(meter: &Meter<'_>, rows: Vec<Row>, gaps: &[Row], width: usize) -> Work<integers::Solved> {
    let solved = integers::solve(meter, rows.clone(), width)?;
    let Some(gap) = solved.as_ref().ok().and_then(|values| gaps.iter().find(|gap| gap.at(values) == 0)) else {
        return Ok(solved);
    };
    let mut blame = 0;
    for side in [1, -1] {
        let factors = gap.factors.iter().map(|factor| side * factor).collect();
        let beside = Row { factors, constant: side * gap.constant - 1, ..*gap };
        match deep(|| avoiding(meter, rows.iter().cloned().chain([beside]).collect(), gaps, width))? {
            Err(more) if more & gap.blame != 0 => blame |= more,
            other => return Ok(other),
        }
    }
    Ok(Err(blame))
}
