//! The solved points, for looking up and for sampling.

use rustc_hash::FxHashMap;

use crate::base::fuel;
use crate::base::limits::Budget;
use crate::query::pattern::grid::SampleGrid;
use crate::query::pattern::samples::level;

/// The fuel for storing or looking up one point, and for the value of one term at it.
pub const POINT: usize = 25;

/// Its coordinates, and its answer.
pub type Point<'a> = (&'a [i64], i64);

pub struct Points<'a> {
    /// By rising level.
    pub all: Vec<Point<'a>>,
    pub lows: Vec<i64>,
    /// The first level, and how far it is to the last.
    first: i64,
    pub span: i64,
    answers: FxHashMap<&'a [i64], i64>,
    budget: &'a Budget,
}

impl<'a> Points<'a> {
    /// With `answer` of each value.
    pub fn new(grid: &SampleGrid<'a>, answer: impl Fn(i64) -> i64) -> Option<Points<'a>> {
        let all: Vec<Point<'a>> = grid.iter().map(|(point, value)| (point, answer(value))).collect();
        let (lows, budget) = (grid.lows.clone(), grid.subject.job.budget);
        let first = level(all.first()?.0);
        let mut points = Points { all, first, span: grid.bound - first, lows, answers: FxHashMap::default(), budget };
        for chunk in points.all.chunks(1 << 12) {
            points.spend(chunk.len() * POINT)?;
            points.answers.extend(chunk.iter().copied());
        }
        Some(points)
    }

    /// Burns this much fuel; `None` if the work is to stop.
    pub fn spend(&self, units: usize) -> Option<()> {
        fuel::burn(units as u64);
        self.budget.poll().ok()
    }

    pub fn axes(&self) -> usize {
        self.lows.len()
    }

    /// How many levels the point is above the first.
    pub fn height(&self, point: &[i64]) -> i64 {
        level(point) - self.first
    }

    /// The point `times` this direction further on, if it was solved.
    pub fn moved(&self, point: &[i64], direction: &[i64], times: i64) -> Option<Point<'a>> {
        let mut other = [0; super::MAX_AXES];
        (0..point.len()).for_each(|axis| other[axis] = point[axis] + times * direction[axis]);
        self.answers.get_key_value(&other[..point.len()]).map(|(point, answer)| (*point, *answer))
    }

    /// The direction of one axis.
    pub fn along(&self, axis: usize) -> Vec<i64> {
        (0..self.axes()).map(|other| i64::from(other == axis)).collect()
    }

    /// The points whose coordinates rise, if there are others and the order never matters.
    pub fn in_order(&self) -> Option<Vec<Point<'a>>> {
        self.spend(self.all.len() * POINT)?;
        let mut sorted = Vec::new();
        for (point, answer) in self.all.iter().rev() {
            sorted.clear();
            sorted.extend(*point);
            sorted.sort_unstable();
            (self.answers.get(&sorted[..]) == Some(answer)).then_some(())?;
        }
        let rising: Vec<Point<'a>> = self.all.iter().copied().filter(|(point, _)| point.is_sorted()).collect();
        (rising.len() < self.all.len()).then_some(rising)
    }

    /// At most `count` of the points, always the same. Those near an edge, where laws have their special cases, are
    /// the likeliest.
    pub fn pick(&self, points: impl Iterator<Item = Point<'a>>, count: usize) -> Vec<Point<'a>> {
        let mut random = fastrand::Rng::with_seed(count as u64);
        let inset = |point: &[i64]| point.iter().zip(&self.lows).map(|(at, low)| at - low).min().unwrap_or(0) as u64;
        let mut drawn: Vec<(u64, Point<'a>)> =
            points.map(|point| (u64::from(random.u32(..)) * (inset(point.0) + 2), point)).collect();
        if drawn.len() > count {
            drawn.select_nth_unstable(count);
            drawn.truncate(count);
        }
        drawn.sort_unstable();
        drawn.into_iter().map(|(_, point)| point).collect()
    }
}
