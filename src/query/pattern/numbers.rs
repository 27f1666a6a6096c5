//! Rules for Grundy values and margins over several axes.

use super::finder::{self, Expression};
use super::formula::{Formula, Operator};
use super::grid::SampleGrid;
use super::guess::{Guess, Statement};
use super::nim_sum::{NimSumTerms, printed};
use super::words::{listed, sentence};
use super::{Kind, Series};

/// The first that fits, from those that say the most. `parts` are the terms of the Grundy values, if they are a nim-sum.
pub fn guess(grid: &SampleGrid<'_>, parts: Option<&NimSumTerms>) -> Option<Guess> {
    let summed = parts.filter(|_| grid.samples.series == Series::Grundy).map(|parts| parts.guess(grid));
    summed
        .or_else(|| linear(grid))
        .or_else(|| expressed(grid))
        .or_else(|| grid.inner().find_map(|grid| linear(&grid)))
        .or_else(|| expressed(&grid.inner().next()?))
        .or_else(|| periodic(grid))
}

/// That the numbers are `formula` all over the grid.
fn equal_to(grid: &SampleGrid<'_>, kind: Kind, title: &str, formula: Formula, words: &str) -> Guess {
    let series = grid.samples.series;
    Guess {
        kind,
        facts: Vec::new(),
        title: format!("the {} {title}", series.noun()),
        words: sentence(&format!("{}the {} is {words}", grid.scope(), series.noun())),
        statement: Statement::always(grid.lows.clone(), grid.subject.ask(series.question()).equals(formula)),
        believable_from: grid.believable_from(grid.first_level()),
    }
}

/// The numbers are a function of one measure.
fn linear(grid: &SampleGrid<'_>) -> Option<Guess> {
    grid.measures().into_iter().find_map(|(variable, measure)| {
        let found = grid.along(&measure, |value| value, true)?;
        let formula = found.formula(&variable, 8)?;
        grid.iter().all(|(point, value)| found.at(measure(point)) == Some(value)).then_some(())?;
        let mut facts =
            vec![("period", found.period.into()), ("from", found.from.into()), ("in", variable.to_string().into())];
        facts.extend((found.saltus != 0).then(|| ("saltus", found.saltus.into())));
        let (kind, words) =
            (if found.saltus == 0 { Kind::Period } else { Kind::ArithmeticPeriod }, formula.to_string());
        Some(Guess { facts, ..equal_to(grid, kind, &format!("depends on {variable} alone"), formula, &words) })
    })
}

fn expressed(grid: &SampleGrid<'_>) -> Option<Guess> {
    let Expression { grid, phrase, summed } = finder::expression(grid)?;
    let (kind, title, fact) = match summed {
        Some(terms) => (Kind::NimSum, "is a nim-sum", ("terms", printed(&terms))),
        None => (Kind::Formula, "follows a formula", ("formula", phrase.formula.to_string().into())),
    };
    Some(Guess { facts: vec![fact], ..equal_to(&grid, kind, title, phrase.formula, &phrase.words) })
}

/// The numbers repeat along every axis, from some value on.
fn periodic(grid: &SampleGrid<'_>) -> Option<Guess> {
    // Its claim asks about points a period further, which a condition might leave out.
    let (lows, periods): (Vec<i64>, Vec<i64>) =
        grid.samples.is_complete().then(|| finder::periods(grid))??.into_iter().unzip();
    let (grid, series) = (grid.from(lows), grid.samples.series);
    let repeats = |axis: usize| {
        let mut later = grid.names.clone();
        later[axis] = later[axis].plus(periods[axis]);
        grid.subject.ask_at(series.question(), &later).equals(grid.subject.ask(series.question()))
    };
    let (body, ahead) = (Operator::And.chain((0..periods.len()).map(repeats))?, periods.iter().copied().max()?);
    let each: Vec<String> =
        periods.iter().zip(&grid.names).map(|(period, name)| format!("{period} in {name}")).collect();
    let title = format!("the {}s have period {}", series.noun(), listed(&each, "and"));
    Some(Guess {
        kind: Kind::Period,
        facts: vec![("periods", periods.into()), ("from", grid.first_level().into())],
        words: sentence(&format!("{}{title}", grid.scope())),
        title,
        believable_from: (grid.first_level() + 3 * ahead).max(4 * (grid.first_level() - grid.subject.greatest_low())),
        statement: Statement::Always { lows: grid.lows, filter: None, body, ahead },
    })
}
