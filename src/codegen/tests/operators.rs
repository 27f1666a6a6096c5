//! Every operator on the values at which it could go wrong, against its meaning.

use super::{Draft, on_both, run};
use crate::codegen::{Bounds, Builder, LIMIT, Op, Stmt, Term, Unary, Width};
use crate::interp::numbers::{floor_divide, modulo};

const SMALL: Bounds = Bounds { low: 0, high: i32::MAX as i128 };
const POSITIVE: Bounds = Bounds { low: 1, high: LIMIT as i128 };
const WORD: Bounds = Bounds::WORD;

/// The numbers beside some powers of two, with both signs.
fn edges() -> Vec<i64> {
    let near = [0, 1, 3, 6, 31, 32, 52, 61].into_iter().flat_map(|bits| [-1, 0, 1].map(|by| (1i64 << bits) + by));
    let mut edges: Vec<i64> = near.flat_map(|size| [size, -size]).chain([i64::MIN, i64::MAX]).collect();
    edges.sort_unstable();
    edges.dedup();
    edges
}

/// For inputs within `bounds`, the term has the value that `meaning` gives, if that gives one: as a
/// word, and as the condition of a branch either way round. No input at all makes the code trap.
#[track_caller]
fn means<const N: usize>(
    bounds: [Bounds; N],
    build: impl Fn(&mut Builder, [Term; N]) -> Term,
    meaning: impl Fn([i64; N]) -> Option<i64>,
) {
    let mut draft = Draft::default();
    let inputs: [Term; N] = std::array::from_fn(|place| {
        let (input, place) = (draft.terms.variable(bounds[place]), draft.terms.constant(place as i64));
        draft.code.push(Stmt::Load(input, 0, Width::Eight, place));
        input
    });
    let (term, one) = (build(&mut draft.terms, inputs), draft.terms.constant(1));
    let [word, if_true, if_false] =
        [(0, term), (1, one), (2, one)].map(|(at, value)| draft.output(N as i64 + at, value));
    // Each has a scope of its own, so that none finds the term computed.
    let uses = [word, Stmt::when(term, vec![if_true]), Stmt::If(term, Vec::new(), vec![if_false])];
    draft.code.extend(uses.map(|statement| Stmt::Attempt(vec![statement])));
    let edges = edges();
    on_both(|interp| {
        let (code, mut compared) = (draft.compile(interp), 0);
        for case in 0..edges.len().pow(N as u32) {
            let inputs: [i64; N] =
                std::array::from_fn(|place| edges[case / edges.len().pow(place as u32) % edges.len()]);
            let mut words = [&inputs[..], &[0; 3]].concat();
            assert_eq!(run(&code, interp, &mut words), Ok(0));
            let is_within = bounds.iter().zip(inputs).all(|(bounds, input)| bounds.holds(input));
            if let Some(value) = is_within.then(|| meaning(inputs)).flatten() {
                let expected = [value, (value != 0).into(), (value == 0).into()];
                assert_eq!(words[N..], expected, "{inputs:?} on {:?}", interp.budget.backend);
                compared += 1;
            }
        }
        assert!(compared > 1);
    });
}

#[test]
fn sums_and_products() {
    means([WORD; 2], |t, [a, b]| t.add(a, b), |[a, b]| a.checked_add(b));
    means([WORD; 2], |t, [a, b]| t.subtract(a, b), |[a, b]| a.checked_sub(b));
    means([WORD; 2], |t, [a, b]| t.multiply(a, b), |[a, b]| a.checked_mul(b));
    // A search sets the top bit of a key in this way.
    let top_bit = |[a, b]: [i64; 2]| Some(a | b << 63);
    means([POSITIVE, Bounds::TRUTH], |t, [a, b]| t.add_multiple(a, b, i64::MIN), top_bit);
}

#[test]
fn sums_of_every_shape() {
    for (factors, constant) in [([1, 1, 1, 0], 0), ([1, 1, 1, 1], 7), ([3, -1, 1, 0], 0), ([-2, 5, -1, 3], -9)] {
        let build = |t: &mut Builder, [a, b]: [Term; 2]| {
            let (parts, start) = ([a, b, t.multiply(a, b), t.bitwise(Op::Xor, a, b)], t.constant(constant));
            parts.into_iter().zip(factors).fold(start, |sum, (part, factor)| t.add_multiple(sum, part, factor))
        };
        let meaning = |[a, b]: [i64; 2]| {
            let mut parts = [a, b, a * b, a ^ b].into_iter().zip(factors);
            parts.try_fold(constant, |sum: i64, (part, factor)| sum.checked_add(part.checked_mul(factor)?))
        };
        means([Bounds::new(i32::MIN, i32::MAX); 2], build, meaning);
    }
}

#[test]
fn division_rounds_down() {
    let remainder = |a: i64, b: i64| (b != 0).then(|| modulo(a, b));
    for bounds in [[SMALL; 2], [WORD, POSITIVE], [Bounds::VALUE; 2]] {
        means(bounds, |t, [a, b]| t.quotient(a, b), |[a, b]| floor_divide(a, b));
        means(bounds, |t, [a, b]| t.remainder(a, b), |[a, b]| remainder(a, b));
    }
    for (bounds, divisor) in [SMALL, Bounds::VALUE].into_iter().flat_map(|b| [-8, -1, 2, 7, 1 << 30].map(|d| (b, d))) {
        let by = |divide: fn(&mut Builder, Term, Term) -> Term| {
            move |t: &mut Builder, [a]: [Term; 1]| {
                let divisor = t.constant(divisor);
                divide(t, a, divisor)
            }
        };
        means([bounds], by(|t, a, b| t.quotient(a, b)), |[a]| floor_divide(a, divisor));
        means([bounds], by(|t, a, b| t.remainder(a, b)), |[a]| remainder(a, divisor));
    }
}

#[test]
fn extremes_and_bits() {
    means([Bounds::VALUE; 2], |t, [a, b]| t.extreme(Op::Min, a, b), |[a, b]| Some(a.min(b)));
    means([Bounds::VALUE; 2], |t, [a, b]| t.extreme(Op::Max, a, b), |[a, b]| Some(a.max(b)));
    means([WORD; 2], |t, [a, b]| t.bitwise(Op::Xor, a, b), |[a, b]| Some(a ^ b));
    means([WORD; 2], |t, [a, b]| t.bitwise(Op::BitAnd, a, b), |[a, b]| Some(a & b));
    means([WORD; 2], |t, [a, b]| t.bitwise(Op::BitOr, a, b), |[a, b]| Some(a | b));
    let by = |b: i64| b.rem_euclid(64);
    means([WORD; 2], |t, [a, b]| t.shift(Op::ShiftLeft, a, b), |[a, b]| Some(a << by(b)));
    means([WORD; 2], |t, [a, b]| t.shift(Op::ShiftRight, a, b), |[a, b]| Some((a as u64 >> by(b)) as i64));
    means([WORD], |t, [a]| t.measure(Unary::Popcount, a), |[a]| Some(a.count_ones().into()));
    means([WORD], |t, [a]| t.measure(Unary::TrailingZeros, a), |[a]| Some(a.trailing_zeros().into()));
    means([Bounds::new(0, (1i64 << 52) - 1)], |t, [a]| t.measure(Unary::SquareRoot, a), |[a]| Some(a.isqrt()));
}

#[test]
fn conditions() {
    means([WORD], |t, [a]| t.not_negative(a), |[a]| Some((a >= 0).into()));
    means([Bounds::VALUE; 2], |t, [a, b]| t.less(a, b), |[a, b]| Some((a < b).into()));
    means([Bounds::VALUE; 2], |t, [a, b]| t.equal(a, b), |[a, b]| Some((a == b).into()));
    means([Bounds::TRUTH], |t, [a]| t.not(a), |[a]| Some(1 - a));
    means([Bounds::TRUTH; 2], |t, [a, b]| t.and(a, b), |[a, b]| Some(a & b));
    means([Bounds::TRUTH; 2], |t, [a, b]| t.or(a, b), |[a, b]| Some(a | b));
    let nested = |t: &mut Builder, [a, b]: [Term; 2]| {
        let [less, one, sign] = [t.less(a, b), t.is(a, 1), t.not_negative(b)];
        let (either, not_one) = (t.or(less, one), t.not(one));
        let both = t.and(either, sign);
        let not_both = t.not(both);
        t.and(not_both, not_one)
    };
    means([Bounds::VALUE; 2], nested, |[a, b]| Some((a != 1 && (a >= b || b < 0)).into()));
}

/// As a tree, the condition would have 2^100 leaves.
#[test]
fn a_condition_may_share_its_operands() {
    let parity = |t: &mut Builder, [a]: [Term; 1]| {
        let start = t.not_negative(a);
        (0..100).fold(start, |odd, bound| {
            let bound = t.constant(bound);
            let flips = t.less(a, bound);
            let [even, stays] = [odd, flips].map(|condition| t.not(condition));
            let [kept, flipped] = [t.and(odd, stays), t.and(even, flips)];
            t.or(kept, flipped)
        })
    };
    means([Bounds::VALUE], parity, |[a]| Some((0..100).fold(a >= 0, |odd, bound| odd != (a < bound)).into()));
}

#[test]
fn choices_and_tables() {
    let choose = |t: &mut Builder, [a, b]: [Term; 2]| {
        let condition = t.not_negative(a);
        t.select(condition, b, a)
    };
    means([WORD; 2], choose, |[a, b]| Some(if a >= 0 { b } else { a }));
    let items = [i64::MIN, 0, i64::MAX];
    means([Bounds::new(0, 2)], |t, [a]| t.lookup(items.into(), a), |[a]| Some(items[a as usize]));
}

/// The VM keeps up to 256 registers in one way, and more in another.
#[test]
fn any_number_of_registers() {
    for count in (80..90).chain([2000]) {
        let build = |t: &mut Builder, [a]: [Term; 1]| {
            (2..count).fold(a, |mixed, number| {
                let (number, tripled) = (t.constant(number), t.add_multiple(a, mixed, 3));
                let mask = t.constant(0xffff);
                let low = t.bitwise(Op::BitAnd, tripled, mask);
                t.bitwise(Op::Xor, low, number)
            })
        };
        means([SMALL], build, |[a]| Some((2..count).fold(a, |mixed, number| (a + 3 * mixed) & 0xffff ^ number)));
    }
}
