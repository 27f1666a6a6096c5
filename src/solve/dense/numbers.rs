//! Fills tables of Grundy values, plies and margins, which need every move.

use super::entries::{SCRATCH, TABLE};
use super::entry::{EntryBuilder, FillCode};
use super::plan::Plan;
use crate::codegen::{Bounds, Builder, Op, Program, Refusal, Stmt, Successor, Term, Unary, Width, rewrite};
use crate::interp::Outcome;
use crate::solve::measure::{Measure, NEVER};

const NO_NUMBER: i64 = i64::MIN;

/// Up to this many moves, the values seen are the bits of a word.
const FEW_MOVES: u64 = 62;

type Take<'a> = dyn FnMut(&mut EntryBuilder<'_>, &Successor, Term, &mut Vec<Stmt>) + 'a;

/// Rewrites each move as `take` does it, given the target's entry.
fn each_move(entry: &mut EntryBuilder<'_>, width: Width, take: &mut Take<'_>) -> Vec<Stmt> {
    rewrite(&entry.program.moves, &mut |statement, code| {
        let Stmt::Move(to) = statement else { return false };
        let target = entry.plan.target(&mut entry.terms, to, entry.index, code);
        let found = entry.terms.load(code, TABLE, width, target);
        take(entry, to, found, code);
        true
    })
}

fn store(
    mut entry: EntryBuilder<'_>,
    moves: Vec<Stmt>,
    measure: Measure,
    width: Width,
    none: i64,
) -> Result<FillCode, Refusal> {
    let ends = [Outcome::Win, Outcome::Lose, Outcome::Draw].map(|outcome| measure.at_end(outcome).unwrap_or(none));
    let mut body = Vec::new();
    let value =
        entry.evaluate(&mut body, &|terms: &mut Builder, outcome| terms.lookup(ends.into(), outcome), moves, none);
    body.push(Stmt::Store(value, TABLE, width, entry.index));
    let scratch = if measure == Measure::Grundy { none as u64 + 1 } else { 0 };
    Ok(FillCode { code: entry.compile(body)?, width: Some(width), none, scratch })
}

pub fn grundy(program: &Program, plan: &Plan) -> Result<FillCode, Refusal> {
    let mut entry = EntryBuilder::new(program, plan);
    let most = program.most_moves().min(plan.size).min(1 << 22);
    if most <= FEW_MOVES {
        let (seen, one) = (entry.terms.register(), entry.terms.constant(1));
        let mut moves = vec![entry.terms.set(seen, 0)];
        moves.extend(each_move(&mut entry, Width::One, &mut |EntryBuilder { terms, .. }, _, found, code| {
            let (so_far, bit) = (terms.get(code, seen, Bounds::WORD), terms.shift(Op::ShiftLeft, one, found));
            code.push(Stmt::Set(seen, terms.bitwise(Op::BitOr, so_far, bit)));
        }));
        // The entry 63, which is no value, sets the sign bit.
        let (all, ones) = (entry.terms.get(&mut moves, seen, Bounds::WORD), entry.terms.constant(-1));
        moves.push(Stmt::Check(entry.terms.not_negative(all)));
        let missing = entry.terms.bitwise(Op::Xor, all, ones);
        moves.push(Stmt::Set(entry.result, entry.terms.measure(Unary::TrailingZeros, missing)));
        return store(entry, moves, Measure::Grundy, Width::One, 63);
    }
    let none = most as i64 + 1;
    let width =
        [Width::One, Width::Two].into_iter().find(|width| none < 1 << (8 * *width as u32)).unwrap_or(Width::Four);
    // The scratch word for each value holds the stamp of the last position that could move to it.
    let stamp = entry.terms.offset(entry.index, 1);
    let mut moves = each_move(&mut entry, width, &mut |_, _, found, code| {
        code.push(Stmt::Store(stamp, SCRATCH, Width::Eight, found))
    });
    let is_missing = |entry: &mut EntryBuilder<'_>, value: Term, code: &mut Vec<Stmt>| {
        let last = entry.terms.load(code, SCRATCH, Width::Eight, value);
        let seen = entry.terms.equal(last, stamp);
        entry.terms.not(seen)
    };
    let [first, last, no_value, never] = [0, none - 1, none, 0].map(|number| entry.terms.constant(number));
    let all_known = is_missing(&mut entry, no_value, &mut moves);
    let (value, mut scan) = (entry.terms.variable(Bounds::new(0, none)), Vec::new());
    let missing = is_missing(&mut entry, value, &mut scan);
    scan.push(Stmt::when(missing, entry.decide(value)));
    moves.extend([Stmt::Check(all_known), entry.terms.repeat(value, first, last, 1, scan), Stmt::Check(never)]);
    store(entry, moves, Measure::Grundy, width, none)
}

/// For `Measure::Plies` or `Measure::Margin`: the most that a move is worth.
pub fn best(program: &Program, plan: &Plan, measure: Measure) -> Result<FillCode, Refusal> {
    let mut entry = EntryBuilder::new(program, plan);
    let (best, worst) = (entry.terms.register(), -2 * NEVER);
    let mut moves = vec![entry.terms.set(best, worst)];
    moves.extend(each_move(&mut entry, Width::Eight, &mut |EntryBuilder { terms, .. }, to, found, code| {
        let sane = Bounds::new(-NEVER, NEVER);
        let found = terms.clamp(found, -NEVER - 1, NEVER + 1);
        code.push(Stmt::Check(terms.inside(found, Bounds::WORD, sane)));
        let opposed = terms.scale(found, -1);
        let rest = terms.select(to.again, found, opposed);
        let worth = match measure {
            Measure::Margin => terms.add(to.score, rest),
            _ => {
                let sign = terms.clamp(rest, -1, 1);
                terms.subtract(rest, sign)
            }
        };
        if measure == Measure::Margin {
            code.push(Stmt::Check(terms.inside(worth, Bounds::WORD, sane)));
        }
        let so_far = terms.get(code, best, Bounds::WORD);
        code.push(Stmt::Set(best, terms.extreme(Op::Max, so_far, worth)));
    }));
    let terms = &mut entry.terms;
    let found = terms.get(&mut moves, best, Bounds::VALUE);
    let (stuck, if_stuck) =
        (terms.is(found, worst), terms.constant(if measure == Measure::Margin { 0 } else { -NEVER }));
    moves.push(Stmt::Set(entry.result, terms.select(stuck, if_stuck, found)));
    store(entry, moves, measure, Width::Eight, NO_NUMBER)
}
