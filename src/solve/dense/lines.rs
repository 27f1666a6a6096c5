//! Lines of moves: a loop whose targets lie at equal distances in the table, such as `x -= k` or
//! `x -= k; y -= 2 * k`. The line has a winning move if the latest loss on it is within reach.

use super::entries::{self, DRAW, LOSE, SCRATCH, WIN};
use super::entry::EntryBuilder;
use super::plan::Plan;
use crate::codegen::{Bounds, Builder, Loop, Program, Stmt, Term, Width};

/// A loop of fewer rounds is as quick to run move by move.
const MIN_ROUNDS: u64 = 5;

/// The most values of a loop's argument that make moves in one position. Unlike `Loop::rounds`, it is the same
/// whether a bound is written in the range or in a `require`.
pub fn most_values(repeat: &Loop) -> u64 {
    repeat.rounds.min(repeat.hull.count())
}

pub struct Line {
    /// The indices of the last and the first entry on it. `far` may lie between two entries.
    pub near: Term,
    pub far: Term,
    pub stride: i64,
    /// How far `near` is behind the position's own index, if that is the same for every position.
    pub distance: Option<i64>,
    /// Whether the loop makes any move in this position.
    pub present: Term,
}

impl Line {
    pub fn of(terms: &mut Builder, program: &Program, plan: &Plan, repeat: &Loop) -> Option<Line> {
        let to = repeat.only_move().filter(|to| plan.stays_inside(to) && terms.known(to.again) == Some(0))?;
        let (own, target) = (plan.index_term(terms, &program.cells), plan.index_term(terms, &to.cells));
        let (slope, rest) = terms.along(target, repeat.variable)?;
        let stride =
            slope.checked_mul(repeat.step)?.checked_abs().filter(|stride| (1..plan.size as i64).contains(stride))?;
        let [first, last] = [repeat.first, repeat.last].map(|end| terms.add_multiple(rest, end, slope));
        let (near, far) = if slope < 0 { (first, last) } else { (last, first) };
        let distance = terms.subtract(own, near);
        let distance = terms.known(distance).filter(|distance| *distance > 0);
        let any = terms.at_most(repeat.first, repeat.last);
        let present = terms.and(repeat.enter, any);
        let usable = most_values(repeat) >= MIN_ROUNDS
            && (slope < 0 || repeat.step == 1)
            && (distance.is_some() || plan.goes_back(to));
        usable.then_some(Line { near, far, stride, distance, present })
    }
}

/// For each line and each remainder of an index by its stride: one more than the index of the
/// latest loss and, unless every entry is a win or a loss, of the latest entry that is neither.
pub struct LatestLosses {
    two_valued: bool,
    pub words: u64,
}

impl LatestLosses {
    pub fn new(two_valued: bool) -> LatestLosses {
        LatestLosses { two_valued, words: 0 }
    }

    /// If the loop is a line, appends its upkeep to `always` and its test to `code`.
    pub fn take(
        &mut self,
        entry: &mut EntryBuilder<'_>,
        repeat: &Loop,
        always: &mut Vec<Stmt>,
        code: &mut Vec<Stmt>,
        one_by_one: impl FnOnce(&mut EntryBuilder<'_>) -> Vec<Stmt>,
    ) -> Option<()> {
        let line = Line::of(&mut entry.terms, entry.program, entry.plan, repeat)?;
        let (distance, terms) = (line.distance?, &mut entry.terms);
        // Any numbering of the remainders will do; this one counts up with the index.
        let (cursor, stride, zero) = (terms.register(), terms.constant(line.stride), terms.constant(0));
        let first_slab = terms.argument(&mut entry.start, 0, 0);
        let first_index = terms.scale(first_slab, entry.plan.slab() as i64);
        entry.start.push(Stmt::Set(cursor, terms.remainder(first_index, stride)));
        let remainder = if line.stride == 1 { zero } else { terms.get(always, cursor, Bounds::VALUE) };
        let next = terms.offset(remainder, 1);
        let wraps = terms.equal(next, stride);
        always.push(Stmt::Set(cursor, terms.select(wraps, zero, next)));

        let (near, mut upkeep) = (terms.offset(entry.index, -distance), Vec::new());
        let (found, stamp, draw) =
            (entries::load_outcome(terms, &mut upkeep, near), terms.offset(near, 1), terms.constant(DRAW));
        let kinds = [terms.is(found, LOSE), terms.at_most(draw, found)];
        let (mut test, mut in_reach) = (Vec::new(), Vec::new());
        for kind in &kinds[..if self.two_valued { 1 } else { 2 }] {
            let place = terms.offset(remainder, self.words as i64);
            self.words += line.stride as u64;
            upkeep.push(Stmt::when(*kind, vec![Stmt::Store(stamp, SCRATCH, Width::Eight, place)]));
            let latest = terms.load(&mut test, SCRATCH, Width::Eight, place);
            in_reach.push(terms.less(line.far, latest));
        }
        always.push(Stmt::when(terms.not_negative(near), upkeep));
        test.push(entry.decide_if(in_reach[0], WIN));
        if let Some(unclear) = in_reach.get(1) {
            test.push(Stmt::when(*unclear, one_by_one(entry)));
        }
        code.push(Stmt::when(line.present, test));
        Some(())
    }
}
