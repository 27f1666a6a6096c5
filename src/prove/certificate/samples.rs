//! Small positions, on which guesses are made and first tried.

use rustc_hash::FxHashMap;

use super::{Game, Move, Obstacle, Role};
use crate::base::deep;
use crate::base::random::shuffle;
use crate::logic::formulas::{Formula, Solver, Sum, Work};

const POINTS: f64 = 40_000.0;
/// The most values of a number that grows: if it is the only one, or else.
const SIDES: [i64; 2] = [400, 64];
/// A number with no more values than this has them all tried.
const FEW: i64 = 32;
/// The values tried of a free param, and of the heap of Nim.
const PARAM_VALUES: i64 = 7;
const NIM_VALUES: i64 = 13;
/// How far below 0 a number without a bound is tried.
const DEPTH: i64 = 4;

pub type Point = Vec<i64>;

/// Gets a move's place, its free arguments and where it leads. It gives whether that is what was sought.
type Visit<'v> = dyn FnMut(usize, &[i64], Point) -> Work<bool> + 'v;

pub struct Samples<'a> {
    pub game: &'a Game,
    pub solver: &'a Solver<'a>,
    /// The valid ones of a box, the smallest first.
    pub points: Vec<Point>,
    pub axes: Vec<Axis>,
}

#[derive(Clone, Copy, Debug)]
pub struct Axis {
    pub low: i64,
    pub high: i64,
    /// The number has no other values.
    pub is_whole: bool,
}

impl<'a> Samples<'a> {
    pub fn new(game: &'a Game, solver: &'a Solver<'a>) -> Work<Samples<'a>> {
        let (mut axes, mut growing, mut room) = (Vec::new(), Vec::new(), POINTS);
        for (var, number) in game.layout.numbers.iter().enumerate() {
            let [low, high] = solver.range(&Sum::var(var), &game.valid, SIDES[0])?;
            let whole = low.zip(high).filter(|(low, high)| high - low < FEW).map(|(_, high)| high);
            let low = low.unwrap_or(-DEPTH);
            let high = whole.unwrap_or_else(|| match number.role {
                Role::Nim => NIM_VALUES - 1,
                Role::Param | Role::Prev(_) if !game.counts_up_to(var) => low + PARAM_VALUES - 1,
                _ => {
                    growing.push(var);
                    low
                }
            });
            room /= (high - low + 1) as f64;
            axes.push(Axis { low, high, is_whole: whole.is_some() });
        }
        let side =
            (room.powf(1.0 / growing.len().max(1) as f64) as i64).clamp(4, SIDES[usize::from(growing.len() > 1)]);
        growing.iter().for_each(|var| axes[*var].high += side - 1);
        let mut points = vec![Vec::new()];
        for axis in &axes {
            solver.meter.spend(100 * points.len() as u64 * (axis.high - axis.low + 1).max(0) as u64)?;
            points =
                points.iter().flat_map(|point| (axis.low..=axis.high).map(|at| [&point[..], &[at]].concat())).collect();
        }
        points.retain(|point| game.valid.holds(point));
        points.sort_by_key(|point| growing.iter().map(|var| point[*var]).max());
        Ok(Samples { game, solver, points, axes })
    }

    /// At most `count` of the points that pass: the smallest, and any of the others.
    pub fn some(&self, count: usize, test: &Formula) -> Work<Vec<Point>> {
        self.solver.meter.spend((self.points.len() * (4 + test.size())) as u64)?;
        let mut points: Vec<&Point> = self.points.iter().filter(|point| test.holds(point)).collect();
        if let Some(others) = points.get_mut(count / 2..) {
            shuffle(&mut fastrand::Rng::with_seed(0), others);
        }
        Ok(points.into_iter().take(count).cloned().collect())
    }

    /// Visits the legal moves until `visit` gives true.
    pub fn any_move(&self, point: &[i64], visit: &mut Visit<'_>) -> Work<bool> {
        let mut values = [point, &[0]].concat();
        for (place, own) in self.game.moves.iter().enumerate() {
            if self.any_choice(own, &own.free(), &mut values, &mut |args, to| visit(place, args, to))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn any_choice(
        &self,
        own: &Move,
        free: &[&[Sum; 2]],
        values: &mut Vec<i64>,
        visit: &mut dyn FnMut(&[i64], Point) -> Work<bool>,
    ) -> Work<bool> {
        self.solver.meter.spend(24)?;
        let Some(([low, high], rest)) = free.split_first() else {
            let args = &values[self.game.first_argument()..];
            return Ok(own.guard.holds(values) && visit(args, own.to.iter().map(|sum| sum.at(values)).collect())?);
        };
        for choice in low.at(values)..=high.at(values) {
            values.push(choice);
            let found = self.any_choice(own, rest, values, visit);
            values.pop();
            if found? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the player to move loses, given where the game is over and won. Play is known to end.
    pub fn loses(&self, point: &Point, ends: [&Formula; 2], known: &mut FxHashMap<Point, bool>) -> Work<bool> {
        if let Some(loses) = known.get(point) {
            return Ok(*loses);
        }
        if known.len() > 32 * POINTS as usize {
            return Err(Obstacle::new("play leads from small positions to too many others"));
        }
        self.solver.meter.spend(200)?;
        let mut wins =
            |_: usize, _: &[i64], to: Point| Ok(deep(|| self.loses(&to, ends, known))? != self.game.again.holds(&to));
        let loses = if ends[0].holds(point) { !ends[1].holds(point) } else { !self.any_move(point, &mut wins)? };
        known.insert(point.clone(), loses);
        Ok(loses)
    }
}

impl Game {
    /// Whether some number of the state stays at most this one, as a counter does with its goal.
    fn counts_up_to(&self, param: usize) -> bool {
        let counters = (0..self.layout.len()).filter(|var| self.layout.numbers[*var].role == Role::State);
        let is_gap = |sum: &Sum| counters.clone().any(|var| sum.factor(var) * sum.factor(param) < 0);
        let mut found = false;
        let guards = self.moves.iter().map(|own| &own.guard);
        guards.chain([&self.valid, &self.ended]).for_each(|formula| formula.each_sum(&mut |sum| found |= is_gap(sum)));
        found
    }
}
