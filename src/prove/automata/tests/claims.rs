//! What is proved, what is refuted, and what must stay open.

use super::{attempt, no_proof, proved, refuted};
use crate::interp::Value;
use crate::logic::sets::{Base, LinearExpr, Logic};
use crate::logic::translate::{DigitEvaluator, Forking, Term};
use crate::prove::Attempt;
use crate::query::{Job, Setup};

const NIM: &str = "state x = 1  state y = 1  move a(k in 1..x) { x -= k }  move b(k in 1..y) { y -= k }";
const HALF: &str = "state n = 9  move take(k in 1..n // 2) { n -= k }";
const EQUAL: &str = "x in 0.., y in 0..: loses(x, y) <=> x == y";

#[test]
fn expressions_have_the_interpreters_values() {
    let both = ["n // 3", "n // -3", "n % 5", "n % -11", "(2 * n + 4) / 2", "abs(n - 2) + min(n, 3) - max([n, -n, 4])"];
    let lists = ["[3, 1, 4][n % 3]", "sorted([n, 2, -n])[1]", "len(2..n)", "n * (n % 3)", "sum(n..n + 2)"];
    let loops = ["count([any(3 * k == n for k in 2..n), all(k != 7 for k in -n..n), n in [1, 8], n not in 2..5])"];
    let binary = ["abs(n) xor 5", "bit_and(abs(n), abs(n + 3))", "bit_or(abs(n), 6)", "count([is_power(n, 4)])"];
    let fibonacci = ["floor_phi(n)", "count([is_fibonacci(n)])", "n // 3", "isqrt(5 * n * n)"];
    let pell = ["isqrt(2 * n * n)", "isqrt(8 * (n + 1) ** 2) - n // 5", "gcd(n, 12) + gcd(-5, n + 1)"];
    let in_binary = [&both[..], &lists, &loops, &binary].concat().into_iter().map(|text| (text, Base::Binary));
    for (text, base) in
        in_binary.chain(fibonacci.map(|text| (text, Base::Fibonacci))).chain(pell.map(|text| (text, Base::Pell)))
    {
        let (program, setup) = (super::load(&format!("def f(n) = let r = n + 0; {text}")), Setup::default());
        let (job, body) = (Job::new(&program, Vec::new(), &setup), &crate::ir::Game::of(program.rules()).defs[0]);
        let (mut interp, logic) = (job.evaluator().unwrap(), Logic::new(base, &setup.budget, u64::MAX));
        let mut evaluator = DigitEvaluator::new(&interp, &logic);
        evaluator.theory.vars = 1;
        let forks = evaluator.explore(&mut |evaluator| {
            let n = Term::Int(LinearExpr::var(0).offset(-12)?);
            Ok((evaluator.evaluate(body, vec![n])?.form(), evaluator.theory.vars))
        });
        let forks = forks.unwrap_or_else(|obstacle| panic!("{text}: {obstacle:?}"));
        for n in -12..24 {
            let at = logic.number(0, n + 12).unwrap();
            let values = forks.iter().filter_map(|(path, (form, vars))| {
                Some(form.at(&logic.and(path, &at).unwrap().member(base, *vars as usize).unwrap()?).unwrap())
            });
            let expected = interp.call_with(0, [Value::Int(n)]).unwrap().int();
            assert_eq!(values.collect::<Vec<i64>>(), [expected], "{text} at {n}");
        }
    }
}

#[test]
fn known_results_are_proved() {
    proved(NIM, EQUAL);
    proved(NIM, "x in 0.., y in 0..: grundy(x, y) == x xor y");
    proved(NIM, "x in 0.., y in 0..x - 1, t in 0..1: winner(x, y, turn = t) == t and not draws(x, y)");
    proved(HALF, "n in 1..: loses(n) <=> is_power(n + 1, 2)");
    proved(HALF, "n in 1..: wins(n) <=> any(loses(n = n - k) for k in 1..n // 2)");
    let race = "state n = 0  move add(k in 1..3) { n += k }  when n >= 20: last wins";
    proved(race, "n in 0..: loses(n) <=> n >= 20 or n % 4 == 0");
    let owing = "state n: int = 5  move take(k in 2..3) { n -= k }  when n <= 0: last wins";
    proved(owing, "n in -9..: loses(n) <=> n <= 0 or n % 5 in [0, 4]");
}

#[test]
fn the_first_counterexample_is_given() {
    refuted(NIM, "x in 0.., y in 0..: loses(x, y) <=> x == y or x + y == 9", &[4, 5]);
    refuted(NIM, "y in 0.., x in 0..: loses(x, y) <=> x == y or x == 6 or y == 6", &[0, 6]);
    refuted(NIM, "d in [2, 1], x in 3.., y in 0..x: wins(x, y) => x - y != d", &[2, 3, 1]);
}

#[test]
fn a_far_spoiler_is_never_proved() {
    refuted(NIM, &format!("{EQUAL} and x != 1_000_003"), &[1_000_003, 1_000_003]);
    refuted(HALF, "n in 1..: loses(n) <=> is_power(n + 1, 2) or n == 10**12", &[1_000_000_000_000]);
    let piles = "state xs = [1, 1, 1]  move take(h from xs, k in 1..h) { h -= k }";
    let claim = "a in 0.., b in 0.., c in 0..: loses(xs = [a, b, c]) <=> a xor b xor c == 0 and c != 1_000_003";
    refuted(piles, claim, &[0, 1_000_003, 1_000_003]);
    let spoilers = [
        "when x == 1_000_003 and y == 1_000_003: turn wins",
        "move c { require x == 1_000_003 and y == x; x = 0; y = 0 }",
    ];
    for spoiler in spoilers {
        assert!(!matches!(attempt(&format!("{NIM} {spoiler}"), EQUAL), Attempt::Proved(_)), "{spoiler}");
    }
}

#[test]
fn what_is_not_modelled_stays_open() {
    let with = |more: &str, because| no_proof(&format!("{NIM} {more}"), EQUAL, because);
    with("when x == 10**6 and y == 3: draw", "draw");
    with("move c { require x == 10**6 and y == 3 }", "may not end");
    with("move c { require x == 10**6; x -= 1 // (y - y) }", "error");
    with("move c { require x == 10**6; x -= prev.k }", "error");
    with("move c { require x > 10**6; x = x / 2 }", "error");
    with("state z: 0..1 = 0  move c { require x >= 10**6; x -= 1; z += 1 }", "error");
    with("move c { require is_prime(x); x -= 1 }", "`is_prime`");
    with("move c { x -= 1; score 1 }", "points");
    let splitting = "state xs: heaps = [3]  move cut(h from xs, k in 1..h - 1) { split h into k, h - k }";
    no_proof(splitting, "n in 0..: not draws(xs = [n])", "keep growing");
    no_proof(NIM, "x in 0..: wins(x, y = 10**6 - x) or true", "error");
    no_proof(NIM, "x in 0..: plies(x, y = x) >= 0", "`plies`");
    no_proof(NIM, "x in 0.. if x + 1 == x: loses(x)", "no cases");
    no_proof(&format!("{NIM} when stuck: turn wins"), "x in 0..: grundy(x) >= 0", "undefined");
}
