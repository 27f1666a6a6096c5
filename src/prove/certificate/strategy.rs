//! Finds a few rows, each a condition and a move, that reach a goal from all the positions that need to.

use std::cmp::Reverse;

use super::Obstacle;
use super::cubes::{Bits, Cube, Feature, Sorted};
use super::samples::{Point, Samples};
use super::terms::{self, Stock};
use crate::base::random::shuffle;
use crate::logic::formulas::{Atom, Formula, Sum, Work};

const POINTS: usize = 3000;
const MAX_ROWS: usize = 160;
/// So many rows with plain numbers read better than one with a formula.
const FEW_ROWS: usize = 7;
/// An argument with more values than this gets a formula.
const FEW_VALUES: i64 = 16;
/// For one row: the moves from its point, the formulas for each, the points on which all those are tried, and how many
/// of the best are given a condition.
const MOVES: usize = 8;
const FORMULAS: usize = 160;
const PROBES: usize = 40;
const FINALISTS: usize = 5;
/// A condition may single out so many of the least values of a number.
const EDGE: i64 = 4;
/// A row with so many more atoms must cover twice the points of one that has none.
const THRIFT: usize = 16;
/// How many rows may be tried.
const MAX_ROUNDS: usize = 600;

/// An index into `Game::moves`, and its free arguments.
type Guess = (usize, Vec<Sum>);

#[derive(Clone, Debug)]
pub struct Row {
    pub condition: Formula,
    /// An index into `Game::moves`, and its free arguments.
    pub kind: usize,
    pub args: Vec<Sum>,
}

pub struct Cover<'a> {
    pub samples: &'a Samples<'a>,
    /// What a row's condition may take for granted.
    pub context: Formula,
    /// What should hold after the move.
    pub goal: Formula,
    /// A position needs a row if one of these holds for it, with any values of the later variables.
    pub demands: Vec<Formula>,
    /// Points of the context, and whether each is known to need a row.
    pub points: Vec<Point>,
    pub needed: Vec<bool>,
}

/// Whether a condition has a remainder or the like that the goal lacks, and that a reader would have to work out too.
fn has_new_term(condition: &Formula, goal: &Formula) -> bool {
    let (mut known, mut is_new) = (Vec::new(), false);
    goal.each_atom(&mut |atom| known.push(atom.clone()));
    condition.each_atom(&mut |atom| is_new |= !matches!(atom, Atom::Var(_)) && !known.contains(atom));
    is_new
}

impl<'a> Cover<'a> {
    /// Where all of the context needs rows.
    pub fn whole(samples: &'a Samples<'a>, context: Formula, goal: Formula) -> Work<Cover<'a>> {
        let points = samples.some(POINTS, &context)?;
        Ok(Cover { samples, context, goal, demands: vec![Formula::TRUE], needed: vec![true; points.len()], points })
    }

    /// A legal move for each position that has one.
    pub fn legal(samples: &'a Samples<'a>) -> Work<Vec<Row>> {
        let mut cover = Cover::whole(samples, samples.game.valid.clone(), Formula::TRUE)?;
        cover.demands = samples.game.moves.iter().map(|own| own.guard.clone()).collect();
        cover.needed =
            cover.points.iter().map(|point| samples.any_move(point, &mut |_, _, _| Ok(true))).collect::<Work<_>>()?;
        cover
            .greedy(Stock::Far, THRIFT, MAX_ROWS)?
            .ok_or_else(|| Obstacle::new("no short rule was found for when a player is stuck"))
    }

    /// `None` if some position has no move to the goal, or there are too many rows.
    pub fn rows(mut self) -> Work<Option<Vec<Row>>> {
        let (game, solver, goal, mut is_bounded) = (self.samples.game, self.samples.solver, self.goal.clone(), true);
        for point in self.points.iter().zip(&self.needed).filter(|(_, is_needed)| **is_needed).take(POINTS / 4) {
            if !self.samples.any_move(point.0, &mut |_, _, to| Ok(self.goal.holds(&to)))? {
                return Ok(None);
            }
        }
        for own in &game.moves {
            for var in (game.first_argument()..).take(own.free().len()) {
                is_bounded = is_bounded
                    && !solver.range(&Sum::var(var), &game.valid.and(&own.guard), FEW_VALUES)?.contains(&None);
            }
        }
        let is_involved = |rows: &[Row]| rows.iter().any(|row| has_new_term(&row.condition, &goal));
        let size = |rows: &[Row], weight: usize| -> usize {
            rows.iter()
                .map(|row| 2 + row.condition.size() + weight * row.args.iter().map(Sum::size).sum::<usize>())
                .sum()
        };
        // A formula must save a good deal to be worth more than plain numbers with plain conditions.
        let is_better = |rows: &[Row], best: &[Row]| match is_involved(best) {
            true => size(rows, 1) < size(best, 1),
            false => 3 * size(rows, 3) < 2 * size(best, 3),
        };
        let mut best: Option<Vec<Row>> = None;
        let tries =
            [(Stock::Constants, THRIFT), (Stock::Near, THRIFT), (Stock::Near, 16 * THRIFT), (Stock::Far, THRIFT)];
        for (stock, thrift) in tries.into_iter().skip(usize::from(!is_bounded)) {
            let has_formula = |rows: &[Row]| rows.iter().flat_map(|row| &row.args).any(|arg| arg.size() > 0);
            let may_shrink = |rows: &Vec<Row>| match thrift {
                THRIFT => rows.len() > FEW_ROWS || stock == Stock::Near && is_involved(rows),
                _ => (3..=FEW_ROWS).contains(&rows.len()) && has_formula(rows),
            };
            if best.as_ref().map_or(thrift == THRIFT, may_shrink) {
                let most = if stock == Stock::Near { 3 * FEW_ROWS } else { MAX_ROWS };
                let rows = self.greedy(stock, thrift, best.as_ref().map_or(most, |rows| most.min(2 * rows.len())))?;
                let is_kept = |rows: &[Row], best: &[Row]| {
                    (is_better(rows, best) || has_formula(best) && rows.len() < best.len())
                        && (is_involved(best) || !is_involved(rows) || best.len() > FEW_ROWS)
                };
                best = rows.filter(|rows| best.as_ref().is_none_or(|best| is_kept(rows, best))).or(best);
            }
        }
        Ok(best)
    }

    /// Where the move is legal and reaches the goal.
    fn works(&self, kind: usize, args: &[Sum]) -> Formula {
        let (game, own) = (self.samples.game, &self.samples.game.moves[kind]);
        own.guard.and(&own.after(&self.goal)).given(game.first_argument(), args)
    }

    /// Adds the best row for some point that has none, until the solver finds no other point.
    fn greedy(&mut self, stock: Stock, thrift: usize, most: usize) -> Work<Option<Vec<Row>>> {
        let (solver, mut rows, mut random) = (self.samples.solver, Vec::<Row>::new(), fastrand::Rng::with_seed(0));
        let (mut open, mut unproved) = (self.needed.clone(), Vec::new());
        for _ in 0..MAX_ROUNDS {
            let mut left: Vec<usize> = (0..open.len()).filter(|place| open[*place]).collect();
            shuffle(&mut random, &mut left);
            left.truncate(PROBES);
            if left.is_empty() {
                let Some(point) = self.missed(&rows)? else { return self.tidied(rows).map(Some) };

                let place = self.place(point);
                let Some(place) =
                    place.filter(|place| !rows.iter().any(|row| row.condition.holds(&self.points[*place])))
                else {
                    break;
                };
                open.resize(self.points.len(), false);
                (open[place], self.needed[place]) = (true, true);
                continue;
            }
            let Some(row) = self.best(&left, &open, (stock, thrift), &unproved)?.filter(|_| rows.len() < most) else {
                break;
            };
            let (fails, known) = (self.works(row.kind, &row.args).denied(), self.points.len());
            match solver.example(&[&self.context, &row.condition, &fails])? {
                None => {
                    open.iter_mut()
                        .zip(&self.points)
                        .for_each(|(is_open, point)| *is_open &= !row.condition.holds(point));
                    rows.push(row);
                }
                Some(point) if fails.holds(&point) && self.place(point.clone()) == Some(known) => open.push(false),
                Some(_) => unproved.push((row.kind, row.args)),
            }
        }
        Ok(None)
    }

    /// The place of a point of the context, which is added if it is new.
    fn place(&mut self, mut point: Point) -> Option<usize> {
        point.resize(self.samples.game.layout.len(), 0);
        let known = self.points.iter().position(|known| *known == point);
        known.or_else(|| {
            self.context.holds(&point).then(|| {
                self.points.push(point);
                self.needed.push(false);
                self.points.len() - 1
            })
        })
    }

    /// A position that needs a row and has none.
    fn missed(&self, rows: &[Row]) -> Work<Option<Point>> {
        let uncovered = Formula::any(rows.iter().map(|row| row.condition.clone())).denied();
        let mut found =
            self.demands.iter().map(|demand| self.samples.solver.example(&[&self.context, demand, &uncovered]));
        found.find_map(Result::transpose).transpose()
    }

    /// The moves that reach the goal from a point, with formulas for their arguments.
    fn guesses(&self, point: &[i64], stock: Stock) -> Work<Vec<Guess>> {
        let (game, mut found, mut guesses) = (self.samples.game, Vec::<(usize, Vec<i64>)>::new(), Vec::new());
        self.samples.any_move(point, &mut |kind, args, to| {
            let is_fresh = found.iter().filter(|(other, _)| *other == kind).count() < MOVES / 2;
            found.extend((is_fresh && self.goal.holds(&to)).then(|| (kind, args.to_vec())));
            Ok(found.len() == MOVES)
        })?;
        for (kind, values) in found {
            let parts = terms::parts(game, &game.moves[kind], &self.goal, stock);
            self.samples.solver.meter.spend(10 * parts.len().pow(3) as u64 * values.len() as u64)?;
            let count = (FORMULAS as f64).powf(1.0 / values.len().max(1) as f64) as usize * values.len().min(3);
            let choices = values.iter().fold(vec![Vec::new()], |choices: Vec<Vec<Sum>>, value| {
                let sums = terms::with_value(&parts, point, *value, count);
                let longer = choices
                    .iter()
                    .flat_map(|some| sums.iter().map(|sum| [&some[..], std::slice::from_ref(sum)].concat()));
                longer.take(32 * FORMULAS).collect()
            });
            guesses.extend(choices.into_iter().map(|args| (kind, args)));
        }
        guesses.sort();
        guesses.dedup();
        Ok(guesses)
    }

    /// The row that covers the first of the probes, and the most other open points for its length.
    fn best(
        &self,
        probes: &[usize],
        open: &[bool],
        (stock, thrift): (Stock, usize),
        unproved: &[Guess],
    ) -> Work<Option<Row>> {
        let (Samples { game, solver, axes, .. }, point) = (self.samples, &self.points[probes[0]]);
        let mut guesses = self.guesses(point, stock)?;
        guesses.retain(|guess| !unproved.contains(guess));
        let length =
            |args: &[Sum]| args.iter().map(|sum| 2 * sum.size() + usize::from(sum.constant != 0)).sum::<usize>();
        solver.meter.spend((guesses.len() * probes.len() * (20 + self.goal.size() / 2)) as u64)?;
        let (mut values, mut to) = (Vec::new(), Vec::new());
        guesses.sort_by_cached_key(|(kind, args)| {
            let works = |probe: &&usize| {
                let (own, point) = (&game.moves[*kind], &self.points[**probe]);
                values.splice(.., point.iter().copied().chain([0]).chain(args.iter().map(|arg| arg.at(point))));
                own.guard.holds(&values) && {
                    to.splice(.., own.to.iter().map(|sum| sum.at(&values)));
                    self.goal.holds(&to)
                }
            };
            Reverse(100_000 * probes.iter().filter(works).count() / (thrift + length(args)))
        });
        let (wanted, mut best) = (Bits::of(open.iter().copied()), None);
        for (kind, args) in guesses.into_iter().take(FINALISTS) {
            let (works, mut features) = (self.works(kind, &args), Feature::of_axes(axes, EDGE));
            [&self.goal, &works].into_iter().for_each(|formula| Feature::add_tests(&mut features, formula));
            solver.meter.spend((self.points.len() * (works.size() + 8 * features.len())) as u64)?;
            let (bad, sorted) =
                (Bits::of(self.points.iter().map(|point| !works.holds(point))), Sorted::new(features, &self.points));
            solver.meter.spend(sorted.work())?;
            let widest = sorted.widest(point, &bad, &wanted, thrift == THRIFT);
            let Cube { condition, inside, .. } = sorted.narrowed(&widest, &wanted);
            let worth = 100_000 * inside.and(&wanted).count() / (thrift + length(&args) + condition.size());
            if condition.holds(point) && best.as_ref().is_none_or(|(most, _)| worth > *most) {
                best = Some((worth, Row { condition, kind, args }));
            }
        }
        Ok(best.map(|(_, row)| row))
    }

    /// Without the rows that others make needless, and with one row for each move.
    fn tidied(&self, mut rows: Vec<Row>) -> Work<Vec<Row>> {
        let (solver, valid) = (self.samples.solver, &self.samples.game.valid);
        for place in (0..rows.len()).rev() {
            let row = rows.remove(place);
            let mut own = self
                .points
                .iter()
                .zip(&self.needed)
                .filter(|(point, is_needed)| **is_needed && row.condition.holds(point));
            solver.meter.spend((self.points.len() * 8) as u64)?;
            if own.any(|(point, _)| !rows.iter().any(|other| other.condition.holds(point)))
                || self.missed(&rows)?.is_some()
            {
                rows.insert(place, Row { condition: solver.simplified(&row.condition, valid)?, ..row });
            }
        }
        rows.sort_by(|a, b| (a.kind, &a.args).cmp(&(b.kind, &b.args)));
        rows.dedup_by(|next, kept| {
            let is_same = (next.kind, &next.args) == (kept.kind, &kept.args);
            if is_same {
                kept.condition = kept.condition.or(&next.condition);
            }
            is_same
        });
        Ok(rows)
    }
}
