//! The lowered rules, evaluated on plain numbers, against the interpreter.

use fastrand::Rng;

use crate::base::limits::{Budget, Limit};
use crate::interp::{Interpreter, NoQuestions, Position};
use crate::lang::facts::RuleFacts;
use crate::lang::rules::Rules;
use crate::lang::{check, syntax};
use crate::logic::cases::{Case, CaseEvaluator, Meter, Stop};

fn load(text: &str) -> Rules {
    let tree = syntax::parse_file(text).unwrap_or_else(|problems| panic!("{text}\n{problems:?}"));
    check::check(&tree).unwrap_or_else(|problems| panic!("{text}\n{problems:?}")).rules
}

/// Compares the moves of the first positions that play reaches. Returns how many had moves, and how many faulted.
fn compare(text: &str) -> [usize; 2] {
    let (rules, budget) = (load(text), Budget::default());
    let facts = RuleFacts::of(&rules, None);
    let mut interp = Interpreter::new(&rules, &facts, &budget, NoQuestions);
    interp.start(&[], &[]).unwrap();
    let mut positions = vec![interp.position.clone()];
    positions[0].reduce(&facts);
    let mut counts = [0; 2];
    for place in 0..12 {
        let Some(position) = positions.get(place).cloned() else { break };
        let mut expected: Vec<Position> = Vec::new();
        let listed = interp.expand(&position, &mut |_, step| {
            // The evaluator knows no unknown positions: to it, an overflow is a fault.
            expected.push(step.to.ok_or(Limit::Overflow)?);
            Ok(true)
        });
        let meter = Meter::new(&budget, u64::MAX);
        let case = Case::new(&meter);
        match (CaseEvaluator::new(&interp, &case).expand(), listed) {
            (Ok(moves), Ok(_)) => {
                let found: Vec<Position> = moves.iter().map(|moved| moved.to.base(&facts)).collect();
                assert_eq!(found, expected, "{text}\n{position:?}");
                counts[0] += usize::from(!found.is_empty());
            }
            (Err(Stop::Fault(_)), Err(_)) => counts[1] += 1,
            (found, listed) => panic!("{text}\n{position:?}\n{:?}, not {listed:?}", found.map(|moves| moves.len())),
        }
        positions.extend(expected.into_iter().filter(|to| *to != position));
        positions.dedup();
    }
    counts
}

fn number(rng: &mut Rng, depth: u32) -> String {
    let mut inner = || number(&mut rng.fork(), depth.saturating_sub(1));
    let (a, b) = if depth == 0 { Default::default() } else { (inner(), inner()) };
    match rng.u32(..if depth == 0 { 6 } else { 16 }) {
        0 | 1 => "prev.k".into(),
        2 => "prev.j".into(),
        3 => "k".into(),
        4 | 5 => rng.u32(..3).to_string(),
        6 | 7 => format!("({a} - {b})"),
        8 => format!("({a} // {b})"),
        9 => format!("({a} / {b})"),
        10 => format!("[2, 0][{a}]"),
        11 => format!("nim_sum({a} for i in 1..{b} if {})", condition(rng, depth - 1)),
        12 => format!("count([{}, {a} > {b}])", condition(rng, depth - 1)),
        13 => format!("(if has(prev.j) then {a} else 1)"),
        14 => format!("max([{a} // (2 - i) for i in 1..k])"),
        _ => number(rng, 0),
    }
}

fn condition(rng: &mut Rng, depth: u32) -> String {
    let relation = |rng: &mut Rng| ["<", "<=", "==", "!=", ">", ">="][rng.usize(..6)];
    let below = depth.saturating_sub(1);
    match rng.u32(..if depth == 0 { 2 } else { 9 }) {
        0 => format!("{} {} {}", number(rng, below), relation(rng), number(rng, below)),
        1 => format!("{} <= {} < {}", number(rng, below), number(rng, below), number(rng, below)),
        2 => format!("not ({})", condition(rng, below)),
        3 => format!("any([opening, {}])", condition(rng, below)),
        _ => {
            let connective = ["and", "or", "or", "=>", "<=>"][rng.usize(..5)];
            format!("({}) {connective} ({})", condition(rng, below), condition(rng, below))
        }
    }
}

#[test]
fn a_lenient_require_lowers_to_the_same_moves_and_faults() {
    let mut totals = [0; 2];
    for seed in 0..1500 {
        let condition = condition(&mut Rng::with_seed(seed), 1 + seed as u32 % 3);
        let counts = compare(&format!(
            "state n = 9\nmove a(k in 0..2) {{ require {condition}; n -= 1 }}\nmove b(j in 0..1) {{ n -= 1 }}\n\
             move c(k in [1], j in [2]) {{ n -= 1 }}"
        ));
        totals = [totals[0] + counts[0], totals[1] + counts[1]];
    }
    assert!(totals.iter().all(|total| *total > 1000), "{totals:?}");
}

#[test]
fn a_total_may_overflow_before_a_missing_prev_is_read() {
    let rules = |size: &str| {
        format!(
            "state n = 1\nmove a(k in [1]) {{ require sum([{size}, count([i == 3 and prev.k > 0])][0] for i in 1..3) < 0; n -= 1 }}"
        )
    };
    assert_eq!(compare(&rules("2**62")), [0, 1]);
    assert_eq!(compare(&rules("2**60")), [1, 0]);
}

#[test]
fn nested_sums_of_prev_are_lowered_in_linear_time() {
    let sums = (0..40).fold("prev.k".to_string(), |inner, depth| format!("sum({inner} for i{depth} in 1..1)"));
    let rules = load(&format!("state n = 1\nmove a(k in [1]) {{ require {sums} > 0; n -= 1 }}"));
    assert!(crate::ir::Game::of(&rules).transitions[0].slots < 1000);
    assert!(!crate::ir::has_varying_places(&rules));
}

#[test]
fn from_split_and_assignments_lower_to_the_same_moves() {
    let bodies = [
        "a -= 1; b += 1",
        "split a into b - 1, 1; b -= 1",
        "if a > b { split b into 1, 1, 1 } else { split b into a - 2 }; a += 2",
        "split b into a, a - 1; split a into 1",
        "a = b - 2; require a != 1; again",
    ];
    for kind in ["heaps", "list of nat", "list of int", "list of 0..4"] {
        for body in bodies {
            let counts =
                compare(&format!("state p: {kind} = [2, 1, 2, 2, 3]\nmove m(a from p, b from p) {{ {body} }}"));
            assert!(counts != [0, 0], "{kind}: {body}");
        }
    }
    let three =
        "state p: heaps = [2, 2, 2, 2, 5]\nmove m(a from p, k in [a, 1, 2], b from p, c from p) { b -= k; c += a }";
    assert!(compare(three)[0] > 0);
    // The place is outside the list in the same move in which the value is negative.
    assert_eq!(compare("state g = [[1, 2], [3]]\nmove m(i in 1..1) { g[i][1] = 0 - i }"), [0, 1]);
}
