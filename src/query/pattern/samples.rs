//! The answers for every point up to some level. A point's level is its largest coordinate.

use super::Series;
use super::region::Test;
use super::subject::Subject;
use crate::base::halt::{Halt, Run};
use crate::base::limits::{Budget, MemoryClaim};
use crate::interp::{Outcome, Overrides};
use crate::query::Session;
use crate::query::spot::Spot;
use crate::solve::Property;

/// Memory for each number kept, with room for what the guesses derive from it.
const BYTES: usize = 32;

pub struct Samples {
    pub series: Series,
    axes: usize,
    /// The points by rising level, laid end to end.
    points: Vec<i64>,
    /// One for each point. An outcome is its [`code`].
    pub values: Vec<i64>,
    /// The last level that is complete.
    pub bound: Option<i64>,
    /// The number of points that the condition has left out.
    pub skipped: usize,
    memory: MemoryClaim,
}

/// Where the data ended early.
pub struct Gap {
    pub point: Vec<i64>,
    /// The game could not even start there.
    pub at_start: bool,
}

pub fn code(outcome: Outcome) -> i64 {
    outcome as i64
}

pub fn level(point: &[i64]) -> i64 {
    point.iter().copied().max().unwrap_or(0)
}

impl Samples {
    pub fn new(series: Series, axes: usize, budget: &Budget) -> Samples {
        Samples {
            series,
            axes,
            points: Vec::new(),
            values: Vec::new(),
            bound: None,
            skipped: 0,
            memory: budget.claim(),
        }
    }

    /// By rising level.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&[i64], i64)> + Clone {
        self.points.chunks_exact(self.axes).zip(self.values.iter().copied())
    }

    /// Whether every point up to the bound is there.
    pub fn is_complete(&self) -> bool {
        self.skipped == 0
    }

    /// Whether the values are those of one axis, without a gap.
    pub fn is_sequence(&self) -> bool {
        self.axes == 1 && self.is_complete()
    }

    /// Solves on up to level `last`. After a halt, `gap` says where, and only complete levels are kept.
    pub fn extend(&mut self, subject: &Subject<'_>, session: &mut Session<'_>, last: i64, gap: &mut Gap) -> Run<()> {
        match &subject.region {
            Some(region) => region.testing(subject, |test| self.solve(subject, session, last, gap, test)),
            None => self.solve(subject, session, last, gap, &mut |_| Ok(true)),
        }
    }

    fn solve(
        &mut self,
        subject: &Subject<'_>,
        session: &mut Session<'_>,
        last: i64,
        gap: &mut Gap,
        is_wanted: &mut Test<'_>,
    ) -> Run<()> {
        let (lows, first) = (subject.lows(), subject.greatest_low());
        let (mut asked, mut announced) = (Overrides::new(), i64::MIN);
        for level in self.bound.map_or(first, |bound| bound + 1)..=last {
            session.make_room();
            if level > announced && subject.shares_solves() && subject.region.is_none() {
                announced = last.min(level + (level - first) / self.axes as i64);
                self.announce(subject, session, announced);
            }
            let kept = self.values.len();
            let solved = each_point(&lows, level, &mut gap.point, |point| {
                session.job.budget.poll()?;
                gap.at_start = false;
                if !is_wanted(point)? {
                    self.skipped += 1;
                    return Ok(());
                }
                if self.values.len().is_multiple_of(1024) {
                    self.memory.set((self.values.len() + 1024) * (self.axes + 1) * BYTES)?;
                }
                subject.fill(point, &mut asked);
                gap.at_start = true;
                let spot = session.alike(None, &asked)?;
                gap.at_start = false;
                let sample = |mut spot: Spot<'_, '_>| match self.series {
                    Series::Outcome => spot.outcome().map(code),
                    Series::Grundy => spot.number(Property::Grundy),
                    Series::Margin => spot.number(Property::Margin),
                };
                let value = match sample(spot) {
                    Err(halt) if session.job.may_be_shifted(&halt) => sample(session.at(None, &asked)?),
                    value => value,
                };
                self.values.push(value?);
                self.points.extend(point);
                Ok(())
            });
            if solved.is_err() {
                self.values.truncate(kept);
                self.points.truncate(kept * self.axes);
                return solved;
            }
            self.bound = Some(level);
        }
        Ok(())
    }

    /// Tells the solver that the points up to this level are coming.
    fn announce(&self, subject: &Subject<'_>, session: &mut Session<'_>, level: i64) {
        let (lows, mut asked, mut corners) = (subject.lows(), Overrides::new(), Vec::new());
        for point in [vec![level; self.axes], lows.clone()] {
            subject.fill(&point, &mut asked);
            corners.extend(session.alike(None, &asked).ok().map(|spot| spot.position.clone()));
        }
        let rows = lows.iter().fold(1u64, |rows, low| rows.saturating_mul(level.abs_diff(*low) + 1));
        if let Ok(mut spot) = session.alike(None, &asked) {
            spot.asker.expect(&corners, rows.saturating_sub(self.values.len() as u64));
        }
    }
}

/// Visits the points of one level, which is at least each of `lows`. `point` is left at one that halts.
fn each_point(
    lows: &[i64],
    level: i64,
    point: &mut Vec<i64>,
    mut visit: impl FnMut(&[i64]) -> Result<(), Halt>,
) -> Run<()> {
    // `pinned` is the first axis that is at the level.
    for pinned in 0..lows.len() {
        point.clear();
        point.extend(lows);
        point[pinned] = level;
        loop {
            visit(point)?;
            let high = |axis: usize| if axis < pinned { level - 1 } else { level };
            let Some(axis) = (0..lows.len()).rev().find(|axis| point[*axis] < high(*axis)) else { break };
            point[axis] += 1;
            (axis + 1..lows.len()).filter(|later| *later != pinned).for_each(|later| point[later] = lows[later]);
        }
        if lows[pinned] == level {
            break;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_levels_cover_the_box_once() {
        let mut seen = Vec::new();
        for at in 2..=4 {
            let visit = |point: &[i64]| {
                assert_eq!(level(point), at);
                seen.push(point.to_vec());
                Ok(())
            };
            each_point(&[0, 2, 1], at, &mut Vec::new(), visit).unwrap();
        }
        seen.sort();
        let all = (0..=4).flat_map(|a| (2..=4).flat_map(move |b| (1..=4).map(move |c| vec![a, b, c])));
        assert_eq!(seen, all.collect::<Vec<_>>());
    }
}
