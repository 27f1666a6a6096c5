//! Solves linear equations and inequalities in integers, by Pugh's Omega test.

use super::{Obstacle, Work};
use crate::base::deep;
use crate::interp::numbers::gcd;
use crate::logic::cases::Meter;

/// Rather than make more new rows than this at once, it tries each value of a form that has fewer than so many.
const MAX_PAIRS: usize = 12;
const MAX_VALUES: i64 = 64;

/// A set of rows, as bits. The last bit stands for all the rows from there on.
pub type Blame = u128;

/// That `constant` and the multiples of the unknowns add up to 0; or, unless `is_equation`, to more.
#[derive(Clone, Debug)]
pub struct Row {
    pub factors: Vec<i64>,
    pub constant: i64,
    pub is_equation: bool,
    pub blame: Blame,
}

/// A solution near 0; or some of the rows, which have none.
pub type Solved = Result<Vec<i64>, Blame>;

fn fitted(number: i128) -> Work<i64> {
    i32::try_from(number).map(i64::from).map_err(|_| Obstacle::new("its numbers are too large for a table of cases"))
}

impl Row {
    /// `own * self + times * other`
    fn combined(&self, own: i64, times: i64, other: &Row) -> Work<Row> {
        let add = |a: i64, b: i64| fitted(i128::from(own) * i128::from(a) + i128::from(times) * i128::from(b));
        let factors = self.factors.iter().zip(&other.factors).map(|(a, b)| add(*a, *b)).collect::<Work<_>>()?;
        Ok(Row { factors, constant: add(self.constant, other.constant)?, blame: self.blame | other.blame, ..*self })
    }

    pub fn at(&self, values: &[i64]) -> i128 {
        let products = self.factors.iter().zip(values).map(|(a, b)| i128::from(*a) * i128::from(*b));
        products.sum::<i128>() + i128::from(self.constant)
    }
}

pub fn solve(meter: &Meter<'_>, rows: Vec<Row>, width: usize) -> Work<Solved> {
    meter.spend((40 + rows.len() * (16 + rows.len() + width)) as u64)?;
    let mut rows = match tightened(rows) {
        Ok(rows) => rows,
        Err(blame) => return Ok(Err(blame)),
    };
    let entries = rows.iter().enumerate().filter(|(_, row)| row.is_equation).flat_map(|(place, row)| {
        let factors = row.factors.iter().enumerate().filter(|(_, factor)| **factor != 0);
        factors.map(move |(unknown, factor)| (factor.abs(), place, unknown))
    });
    let least = entries.min();
    deep(|| match least {
        Some((1, place, unknown)) => {
            let equation = rows.swap_remove(place);
            let sign = equation.factors[unknown];
            for row in rows.iter_mut().filter(|row| row.factors[unknown] != 0) {
                *row = row.combined(1, -sign * row.factors[unknown], &equation)?;
            }
            extended(solve(meter, rows, width)?, unknown, |values| -i128::from(sign) * equation.at(values))
        }
        // A step of Euclid's algorithm, as a change of one unknown.
        Some((_, place, unknown)) => {
            let least = rows[place].factors[unknown];
            let mut factors: Vec<i64> = rows[place].factors.iter().map(|factor| -(factor / least)).collect();
            factors[unknown] = 0;
            let shift = Row { factors, constant: 0, is_equation: false, blame: 0 };
            let rows = rows.iter().map(|row| row.combined(1, row.factors[unknown], &shift)).collect::<Work<_>>()?;
            extended(solve(meter, rows, width)?, unknown, |values| i128::from(values[unknown]) + shift.at(values))
        }
        None => eliminated(meter, rows, width),
    })
}

fn extended(mut solved: Solved, unknown: usize, value: impl Fn(&[i64]) -> i128) -> Work<Solved> {
    if let Ok(values) = &mut solved {
        values[unknown] = fitted(value(values))?;
    }
    Ok(solved)
}

/// Divides each row by its common factor, keeps the strictest of parallel ones, and joins opposite ones that meet.
fn tightened(rows: Vec<Row>) -> Result<Vec<Row>, Blame> {
    let mut kept: Vec<Row> = Vec::with_capacity(rows.len());
    for mut row in rows {
        let step = row.factors.iter().fold(0, |step, factor| gcd(step, factor.unsigned_abs())) as i64;
        let rest = row.constant.checked_rem(step).unwrap_or(row.constant);
        if row.is_equation && rest != 0 || step == 0 && rest < 0 {
            return Err(row.blame);
        } else if step == 0 {
            continue;
        }
        row.factors.iter_mut().for_each(|factor| *factor /= step);
        row.constant = row.constant.div_euclid(step);
        let is_along = |other: &Row, sign: i64| {
            !row.is_equation
                && !other.is_equation
                && row.factors.iter().zip(&other.factors).all(|(a, b)| *a == sign * b)
        };
        let opposite = kept.iter().position(|other| is_along(other, -1) && row.constant + other.constant <= 0);
        match (opposite, kept.iter().position(|other| is_along(other, 1))) {
            (Some(other), _) if row.constant + kept[other].constant < 0 => return Err(row.blame | kept[other].blame),
            (Some(other), _) => kept[other] = Row { is_equation: true, blame: row.blame | kept[other].blame, ..row },
            (_, Some(other)) if row.constant < kept[other].constant => kept[other] = row,
            (_, Some(_)) => {}
            (_, None) => kept.push(row),
        }
    }
    Ok(kept)
}

/// The form with the fewest values, such as a remainder: an equation for its least, and how many more it has.
fn narrowest(rows: &[Row]) -> Option<(Row, i64)> {
    let pairs = rows.iter().enumerate().flat_map(|(place, row)| rows[..place].iter().map(move |other| (row, other)));
    let opposite = pairs.filter(|(row, other)| row.factors.iter().zip(&other.factors).all(|(a, b)| *a == -b));
    let (row, other) = opposite.min_by_key(|(row, other)| row.constant + other.constant)?;
    let more = row.constant + other.constant;
    (more < MAX_VALUES).then(|| (Row { is_equation: true, blame: row.blame | other.blame, ..row.clone() }, more))
}

fn each_value(meter: &Meter<'_>, rows: &[Row], (least, more): &(Row, i64), width: usize) -> Work<Solved> {
    let mut blame = least.blame;
    for above in 0..=*more {
        let equation = Row { constant: least.constant - above, ..least.clone() };
        match solve(meter, rows.iter().cloned().chain([equation]).collect(), width)? {
            Err(own) => blame |= own,
            solved => return Ok(solved),
        }
    }
    Ok(Err(blame))
}

/// Solves inequalities by taking one unknown out of them.
fn eliminated(meter: &Meter<'_>, rows: Vec<Row>, width: usize) -> Work<Solved> {
    let cost = |unknown: usize| {
        let sides = [1, -1].map(|sign| rows.iter().map(move |row| sign * row.factors[unknown]).filter(|it| *it > 0));
        let is_exact = sides.iter().any(|side| side.clone().all(|factor| factor == 1));
        let [lower, upper] = sides.map(Iterator::count);
        (lower + upper > 0).then_some((!is_exact, lower * upper, std::cmp::Reverse(unknown)))
    };
    let Some((_, pairs, std::cmp::Reverse(unknown))) = (0..width).filter_map(cost).min() else {
        return Ok(Ok(vec![0; width]));
    };
    let band = narrowest(&rows);
    if let Some(band) = band.as_ref().filter(|_| pairs > MAX_PAIRS) {
        return each_value(meter, &rows, band, width);
    }
    meter.spend((pairs * width) as u64)?;
    let with_sign = |sign: i64| rows.iter().filter(move |row| row.factors[unknown].signum() == sign);
    // The dark shadow leaves room for an integer between each pair of bounds.
    for is_dark in [false, true] {
        if let Some(band) = band.as_ref().filter(|_| is_dark) {
            return each_value(meter, &rows, band, width);
        }
        let mut shadow: Vec<Row> = with_sign(0).cloned().collect();
        for (lower, upper) in with_sign(1).flat_map(|lower| with_sign(-1).map(move |upper| (lower, upper))) {
            let (a, b) = (lower.factors[unknown], -upper.factors[unknown]);
            let mut row = lower.combined(b, a, upper)?;
            row.constant -= if is_dark { (a - 1) * (b - 1) } else { 0 };
            shadow.push(row);
        }
        match solve(meter, shadow, width)? {
            Ok(values) => {
                let bound = |row: &Row| row.at(&values).div_euclid(row.factors[unknown].abs().into());
                let low = with_sign(1).map(|row| -bound(row)).max().unwrap_or(i128::MIN);
                let high = with_sign(-1).map(bound).min().unwrap_or(i128::MAX);
                if low <= high {
                    return extended(Ok(values), unknown, |_| 0.clamp(low, high));
                }
            }
            Err(blame) if !is_dark => return Ok(Err(blame)),
            Err(_) => {}
        }
    }
    // Any solution that is left lies just above a lower bound.
    let steepest = with_sign(-1).map(|row| -row.factors[unknown]).max().unwrap_or(1);
    for lower in with_sign(1) {
        let factor = lower.factors[unknown];
        for above in 0..=(factor * steepest - factor - steepest).div_euclid(steepest) {
            let splinter = Row { constant: lower.constant - above, is_equation: true, ..lower.clone() };
            if let Ok(values) = solve(meter, rows.iter().cloned().chain([splinter]).collect(), width)? {
                return Ok(Ok(values));
            }
        }
    }
    Ok(Err(rows.iter().fold(0, |blame, row| blame | row.blame)))
}
