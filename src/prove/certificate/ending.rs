//! Why play ends: a sum that every move lowers, or two in order.

use super::samples::{Point, Samples};
use super::{Obstacle, Role};
use crate::base::random::shuffle;
use crate::logic::formulas::{Formula, Sum, Work};

const WEIGHTS: [i64; 8] = [0, 1, -1, 2, 3, 4, 6, 10];
/// How many measures may pass the samples and then fail.
const MAX_TRIES: usize = 12;

/// That the measures are lower at `after` than at `before`.
pub fn is_lower(before: &[Sum], after: &[Sum]) -> Formula {
    before.iter().zip(after).rev().fold(Formula::FALSE, |later, (before, after)| {
        let falls = Formula::at_most(&0.into(), before).and(&Formula::at_most(&after.offset(1), before));
        falls.or(&Formula::equal(before, after).and(&later))
    })
}

pub fn measures(samples: &Samples<'_>) -> Work<Vec<Sum>> {
    let (game, solver, mut steps) = (samples.game, samples.solver, Vec::new());
    let sources = samples.some(300, &game.open())?;
    for point in sources.iter().rev() {
        let most = steps.len() + 60;
        samples.any_move(point, &mut |_, _, to| {
            steps.push((point, to));
            Ok(steps.len() > most)
        })?;
    }
    shuffle(&mut fastrand::Rng::with_seed(0), &mut steps);
    let holds = |measures: &[Sum]| {
        for own in &game.moves {
            let after: Vec<Sum> = measures.iter().map(|sum| sum.with(&|var| own.to[var].clone())).collect();
            if !solver.excludes(&[&game.valid, &game.open(), &own.guard, &is_lower(measures, &after).denied()])? {
                return Work::Ok(false);
            }
        }
        Ok(true)
    };
    let (sums, mut tries, mut level) = (sums(samples), 0, Vec::new());
    solver.meter.spend(200 * sums.len() as u64)?;
    let lifted = |sum: &Sum| sum.offset(-steps.iter().map(|(from, _)| sum.at(from)).min().unwrap_or(0).min(0));
    let fall = |sum: &Sum, (from, to): &(&Point, Point)| sum.at(from) - sum.at(to);
    for sum in &sums {
        if steps.iter().all(|step| fall(sum, step) > 0) && tries < MAX_TRIES {
            tries += 1;
            if holds(&[lifted(sum)])? {
                return Ok(vec![lifted(sum)]);
            }
        } else if level.len() < MAX_TRIES && sum.size() > 0 && steps.iter().all(|step| fall(sum, step) >= 0) {
            level.push(sum);
        }
    }
    for first in level {
        let left: Vec<_> = steps.iter().filter(|step| fall(first, step) == 0).collect();
        solver.meter.spend(200 * sums.len() as u64)?;
        for second in sums.iter().filter(|sum| left.iter().all(|step| fall(sum, step) > 0)).take(2) {
            if holds(&[lifted(first), lifted(second)])? {
                return Ok(vec![lifted(first), lifted(second)]);
            }
        }
    }
    Err(Obstacle::new("no sum of the position's numbers was found that falls with every move"))
}

/// Weighted sums of the numbers, the simplest first. One may also take the greatest of them, or count the heaps.
fn sums(samples: &Samples<'_>) -> Vec<Sum> {
    let numbers = &samples.game.layout.numbers;
    let is_pile = |var: &usize| matches!(numbers[*var].role, Role::State | Role::Heap { .. });
    let mut parts: Vec<Sum> = (0..numbers.len()).filter(is_pile).map(Sum::var).collect();
    let greatest = parts.iter().cloned().reduce(|a, b| Sum::extreme(true, &a, &b)).filter(|_| parts.len() > 1);
    let heaps = (0..numbers.len()).filter(|var| matches!(numbers[*var].role, Role::Heap { of: 2.., .. }));
    let left = heaps.map(|var| Sum::extreme(false, &1.into(), &Sum::var(var))).reduce(|a, b| a.plus(&b));
    let others =
        |roles: [Role; 2]| (0..numbers.len()).filter(move |var| roles.contains(&numbers[*var].role)).map(Sum::var);
    parts.extend(
        others([Role::Nim, Role::Param]).chain(others([Role::Truth, Role::Opening])).chain(left).chain(greatest),
    );
    parts.extend(
        (0..numbers.len())
            .filter(|var| !is_pile(var))
            .map(Sum::var)
            .filter(|it| !parts.contains(it))
            .collect::<Vec<_>>(),
    );
    let mut sums = vec![(0, Sum::default())];
    for (place, part) in parts.iter().enumerate() {
        let weights = &WEIGHTS[..[8, 8, 8, 4, 3, 3].get(place).copied().unwrap_or(2)];
        let more = |(cost, sum): &(i64, Sum)| -> Vec<(i64, Sum)> {
            let price = |weight: i64| (2 * weight.abs() + i64::from(weight < 0)) * part.size() as i64;
            weights.iter().map(|weight| (cost + price(*weight), sum.plus_times(*weight, part))).collect()
        };
        sums = sums.iter().flat_map(more).collect();
    }
    sums.sort();
    sums.into_iter().map(|(_, sum)| sum).collect()
}
