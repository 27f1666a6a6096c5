//! Guesses losses that repeat along each number, and proves them.
//!
//! With periods near 13, three piles need some 2,000 states, and the learner would have to solve piles of thousands to
//! tell them apart. A table of the remainders gives the same automaton from piles of a few dozen.

use super::induction::flaw;
use super::oracle::MembershipOracle;
use crate::interp::Outcome;
use crate::logic::sets::{Base, Letter, Set, Var, Work, digit};
use crate::logic::translate::SetKind;
use crate::solve::Answer;

const MAX_NUMBERS: usize = 3;
const MAX_PERIOD: i64 = 32;
/// The least values from which a period is sought.
const STARTS: [i64; 6] = [0, 1, 2, 4, 8, 16];
/// A period is tested at so many points, whose numbers are below `SIDE`.
const SAMPLES: usize = 2000;
const SIDE: i64 = 48;

/// From `start` on, a number matters only by its remainder.
#[derive(Clone, Copy)]
struct Repeat {
    start: i64,
    period: i64,
}

impl Repeat {
    /// The least number that is like this one.
    fn least(self, number: i64) -> i64 {
        if number < self.start { number } else { self.start + (number - self.start) % self.period }
    }
}

/// A set for each class; those of the `open` classes are proved.
pub fn losses(mut oracle: MembershipOracle<'_, '_>, open: &[usize]) -> Option<Vec<Set>> {
    let (game, logic) = (oracle.game, oracle.logic);
    let shapes = || open.iter().map(|class| &game.classes[*class].shape);
    let most = shapes().map(|shape| shape.size).max()?;
    let applies = (logic.base, oracle.set_kind) == (Base::Binary, SetKind::Losses) && (2..=MAX_NUMBERS).contains(&most);
    (applies && shapes().all(|shape| shape.is_plain())).then_some(())?;
    let mut sets = game.sets_so_far(SetKind::Losses);
    for class in open.iter().copied() {
        sets[class] = guess(&mut oracle, class).ok()??;
    }
    let is_right =
        |class: &usize| flaw(logic, &game.classes[*class], &sets[*class], &sets, SetKind::Losses) == Ok(None);
    open.iter().all(is_right).then_some(sets)
}

fn guess(oracle: &mut MembershipOracle<'_, '_>, class: usize) -> Work<Option<Set>> {
    let (of, logic, mut random) = (&oracle.game.classes[class], oracle.logic, fastrand::Rng::with_seed(0));
    // `None` for numbers that are no position of the class.
    let mut loses = |numbers: &[i64]| match of.all.contains(logic.base, numbers) {
        true => oracle.answer(class, numbers).map(|answer| Some(answer == Answer::Outcome(Outcome::Lose))),
        false => Ok(None),
    };
    let mut points: Vec<Vec<i64>> =
        (0..SAMPLES).map(|_| (0..of.shape.size).map(|_| random.i64(0..SIDE)).collect()).collect();
    // Heaps are in order, and exceptions lie at the edges.
    points.iter_mut().step_by(2).for_each(|point| point.sort_unstable());
    points.iter_mut().step_by(3).flatten().for_each(|number| *number /= 4);
    let mut repeats = Vec::new();
    'axes: for axis in 0..of.shape.size {
        'repeats: for (period, start) in (1..=MAX_PERIOD).flat_map(|period| STARTS.map(|start| (period, start))) {
            let mut losses = 0;
            for point in points.iter().filter(|point| point[axis] >= start) {
                let further = [&point[..axis], &[point[axis] + period], &point[axis + 1..]].concat();
                match loses(point)?.zip(loses(&further)?) {
                    Some((here, there)) if here != there => continue 'repeats,
                    both => losses += usize::from(both.is_some_and(|(here, _)| here)),
                }
            }
            if losses > 0 || period == 1 {
                // A heap is never 0, so nothing is known of that number.
                repeats.push(Repeat { start: start.max(1), period });
                continue 'axes;
            }
        }
        return Ok(None);
    }
    let mut lost = rustc_hash::FxHashSet::default();
    let sides: Vec<i64> = repeats.iter().map(|repeat| repeat.start + repeat.period).collect();
    for mut index in 0..sides.iter().product() {
        let mut least = Vec::new();
        for side in &sides {
            least.push(index % side);
            index /= side;
        }
        // Where the numbers must rise, each goes on by periods until it does.
        let mut rising = least.clone();
        for axis in 1..rising.len() {
            while rising[axis] < rising[axis - 1].max(1) && least[axis] >= repeats[axis].start {
                rising[axis] += repeats[axis].period;
            }
        }
        if loses(&least)?.map_or_else(|| loses(&rising), |known| Ok(Some(known)))? == Some(true) {
            lost.insert(least);
        }
    }
    let step = |read: &Vec<i64>, letter: Letter| {
        let next = read.iter().zip(&repeats).enumerate();
        Some(next.map(|(axis, (number, repeat))| repeat.least(2 * number + i64::from(digit(letter, axis)))).collect())
    };
    let table =
        logic.build((0..of.shape.size as Var).collect(), vec![0; of.shape.size], step, |read| lost.contains(read))?;
    logic.and(&table, &of.all).map(Some)
}
