//! What is proved, and for each condition of a method, rules or a claim that just miss it.

use super::super::{Attempt, Method};
use super::{load, no_proof, proved, refuted};
use crate::prove::{ObstacleKind, Obstacles};
use crate::query::Job;

const TAKE: &str = "state pile = 9  move take(k in 1..3) { pile -= k }";
const LANES: &str = "param reach = 3  state gaps = [5, 5]  move advance(gap from gaps, k in 1..reach) { gap -= k }";
const FOURS: &str = "pile in 0..: loses(pile) <=> pile % 4 == 0";

fn take(body: &str) -> String {
    format!("state pile = 9  move take(k in 1..3) {{ {body} }}")
}

#[test]
fn a_proof_gives_its_period_and_its_reason() {
    // AIME I 2024, problem 3.
    let rules = "state pile = 9  move take(k in [1, 4]) { pile -= k }";
    let proof = proved(rules, "pile in 0..: loses(pile) <=> pile % 5 in [0, 2]");
    assert_eq!((proof.method, proof.period, proof.start, proof.cases), (Method::RepeatedWindow, 5, 0, 5));
    assert!(proof.reason.contains("lowers `pile` by at most 4") && proof.reason.contains("period 5"), "{proof:?}");
}

#[test]
fn claims_may_be_written_in_many_ways() {
    for claim in [
        FOURS,
        "i in 0..: wins(pile = 4 * i + 1) and loses(pile = 4 * i)",
        "pile in 0..: grundy(pile) == [0, 1, 2, 3][pile % 4]",
        "pile in 0..: grundy(pile) == bit_and(pile, 3) and (loses(pile) <=> gcd(pile, 4) == 4)",
        "pile in 0..: grundy(pile) == pile - pile // 4 * 4",
        "pile in 0.. if pile % 4 != 0: best(take.k, pile) == [pile % 4] and best_options(pile) == 1",
        "pile in 0..: options(pile) == min(pile, 3)",
        "pile in 0..: winner(pile, turn = Second) == (if pile % 4 == 0 then First else Second)",
        "n in 0..: count(loses(pile = m) for m in n..n + 7) == 2",
        "a in 0.., b in a.. if (b - a) % 4 == 0: grundy(pile = a) == grundy(pile = b)",
        "n in 0.., m in 0..n: loses(pile = n) and loses(pile = m) => loses(pile = n - m)",
        "n in -7..: loses(pile = abs(n)) <=> n % 4 == 0",
        "n in 0..: n < 30 => (is_prime(n) => wins(pile = n))",
    ] {
        proved(TAKE, claim);
    }
    assert_eq!(proved(TAKE, "n in 0..: n % 6 == 0 => n % 3 == 0").method, Method::Arithmetic);
}

#[test]
fn rules_may_be_written_in_many_ways() {
    for rules in [
        "state pile = 9  move take(k in 1..min(pile, 3)) { pile = pile - k }",
        "state pile = 9  move take(k in 1..pile) { require k < 4; pile -= k }",
        "state pile = 9  move go(to in pile - 3..pile - 1) { pile = to }",
        "state pile: int = 9  move take(k in 1..3) { pile -= k }  when pile < 0: last loses  when pile == 0: last wins",
    ] {
        proved(rules, FOURS);
    }
    proved("param n = 9  state pile = n + 1  move take(k in 1..3) { pile -= k }", "n in 0..: loses(n) <=> n % 4 == 3");
    proved(&format!("{LANES}  when stuck: turn wins"), "a in 0..: loses(gaps = [a]) <=> a % 4 == 1");
    let puzzle = "players Me  state pile = 9  move take(k in [3, 5]) { pile -= k }  when pile == 0: solved";
    proved(puzzle, "pile in 0..: wins(pile) <=> pile not in [1, 2, 4, 7]");
}

#[test]
fn play_may_circle_within_a_layer() {
    let rules = format!("{TAKE}  state lamp = false  move pass {{ require pile > 0; lamp = not lamp }}");
    proved(&rules, "pile in 4..: draws(pile)");
    no_proof(&rules, "pile in 0..: grundy(pile) >= 0", "undefined");
}

#[test]
fn the_claims_own_thresholds_count() {
    refuted(TAKE, "pile in 0..: loses(pile) <=> pile % 4 == 0 and pile < 4 * 10**12", &[4_000_000_000_000]);
    refuted(TAKE, "pile in 0..: loses(pile) <=> pile % 4 == 0 or pile == 4 * 10**12 + 1", &[4_000_000_000_001]);
    refuted(TAKE, "pile in 0..: pile // 10**4 < 10**8 or wins(pile)", &[1_000_000_000_000]);
    refuted(TAKE, "n in 0..: n % 5003 != 5002 or wins(pile = n)", &[3 * 5003 - 1]);
    proved(TAKE, "pile in 0..: loses(pile) <=> pile % 4 == 0 or pile == 4 * 10**12");
    no_proof(TAKE, "n in 0..: n * n < 10**15", "grows without bound");
    no_proof(TAKE, "n in 0..: n <= 9223372036854775807", "64 bits");
    no_proof(TAKE, "n in 0..: n % 10**12 != 10**12 - 1", "remainders");
}

#[test]
fn the_first_counterexample_goes_by_the_largest_binder() {
    refuted(TAKE, "a in 0.., b in 0..: a + b < 9", &[4, 5]);
    refuted(TAKE, "k in [7, 3, 5], n in 0..: n < k", &[3, 3]);
    refuted(TAKE, "k in [7, 3], n in 0..: n < 2", &[7, 2]);
    refuted(LANES, "reach in 2..3, a in 1.., b in a..: loses(reach, gaps = [a, b]) => a == b", &[2, 1, 4]);
}

#[test]
fn a_case_that_faults_is_not_proved() {
    no_proof(TAKE, "n in 0..: 0 * (1 // (if n == 10**12 then 0 else 1)) == 0", "error");
    no_proof(TAKE, "n in 0..: [true, true, true][n % 4]", "error");
    no_proof(TAKE, "n in 0..: wins(pile = n - 1) or true", "error");
    no_proof(&take("pile -= k * (6 / (if pile == 500 then 0 else 6))"), FOURS, "error");
    no_proof("state pile: 0..700 = 9  move take(k in 1..3) { pile -= k }", FOURS, "error");
    no_proof(TAKE, "n in 0.. if n < 0: false", "no cases");
}

#[test]
fn a_window_lies_above_every_threshold_of_the_rules() {
    refuted(&format!("{TAKE}  when pile == 10**5 + 1: turn loses"), FOURS, &[100_001]);
    no_proof(&format!("{TAKE}  when pile == 4 * 10**12 + 1: turn loses"), FOURS, "too far");
    let strategy = "strategy s for First { take: after(pile) % 4 == 0 and pile != 901 }";
    refuted(&format!("{TAKE} {strategy}"), "pile in 0.. if pile % 4 > 0: wins_with(s, pile)", &[901]);
}

#[test]
fn a_window_holds_the_remainder_and_spans_the_largest_step() {
    refuted(&take("require pile % 997 != 996 or k < 2; pile -= k"), "n in 0..: grundy(pile = n) == n % 4", &[2990]);
    refuted(&take("require pile % 1000 != 999; pile -= k"), FOURS, &[999]);
    refuted(&format!("{TAKE}  move leap {{ pile -= 400 }}"), FOURS, &[400]);
}

#[test]
fn a_window_needs_one_counter_that_falls_by_bounded_steps() {
    no_proof(&take("require not is_prime(pile) or pile < 10**9; pile -= k"), FOURS, "`is_prime`");
    no_proof(&take("require pile * pile < 10**12; pile -= k"), FOURS, "product");
    no_proof(&format!("{TAKE}  move put {{ require pile % 8 == 7; pile += 1 }}"), FOURS, "raise");
    no_proof(&format!("{TAKE}  move halve {{ require pile > 900; pile //= 2 }}"), FOURS, "amount");
    no_proof(&format!("{}  state taken = 0", take("pile -= k; taken += k")), FOURS, "values");
    no_proof(&format!("{}  state seen = 0", take("seen = pile; pile -= k")), FOURS, "`seen`");
    no_proof(
        "state pile = 9  move go(to in pile - 3..pile - 1) { require to != prev.to; pile = to }",
        FOURS,
        "`prev.to`",
    );
    no_proof(&take("pile -= k; score k"), "pile in 1..: wins(pile) or true", "points");
    // Subtract-a-square has period 5 until 24.
    let squares = "state pile = 9  move take(r in 1..isqrt(pile)) { pile -= r * r }";
    no_proof(squares, "n in 0..: grundy(pile = n) == grundy(pile = n + 5)", "`isqrt`");
    no_proof("state pile = 9  move take(k in 1..pile) { pile -= k }", "pile in 1..: wins(pile)", "range");
    no_proof(LANES, "reach in 1..: wins(reach, gaps = [1])", "`reach`");
    no_proof(TAKE, "pile in 0..: plies(pile) <= pile", "`plies`");
}

#[test]
fn heaps_add_only_where_they_are_independent() {
    let claim = "a in 0.., b in 0..: loses(gaps = [a, b]) <=> a % 4 == b % 4";
    proved(LANES, claim);
    no_proof(&format!("{LANES}  when stuck: turn wins"), claim, "second number");
    no_proof(&LANES.replace("{ gap", "{ require k != prev.k; gap"), claim, "second number");
    no_proof(&LANES.replace("{ gap", "{ require sum(gaps) != 900; gap"), claim, "second number");
}

#[test]
fn the_reference_engine_takes_no_shortcut() {
    let program = load(&format!("{TAKE}  claim \"fours\" for {FOURS}"));
    let setup = super::reference();
    let attempt = crate::prove::claim(&Job::new(&program, Vec::new(), &setup).goal(&program.rules().claims[0]));
    assert!(matches!(attempt, Attempt::NoProof(Obstacles::Untried(_))));
}

#[test]
fn each_prover_is_tried_until_one_meets_a_fault() {
    let met = |rules: &str, claim: &str| {
        let program = load(&format!("{rules}  claim \"it is so\" for {claim}"));
        let setup = crate::query::Setup::default();
        match crate::prove::claim(&Job::new(&program, Vec::new(), &setup).goal(&program.rules().claims[0])) {
            Attempt::NoProof(Obstacles::ByProver(met)) => met.into_iter().map(|(by, why)| (by, why.kind)).collect(),
            other => panic!("{claim}: {other:?}"),
        }
    };
    let unsupported: Vec<_> = met(TAKE, "pile in 0..: is_prime(pile) or pile >= 0");
    assert_eq!(unsupported, [("a period", ObstacleKind::Unsupported), ("an automaton", ObstacleKind::Unsupported)]);
    assert_eq!(met(TAKE, "pile in 0..: [true][pile % 2]"), [("a period", ObstacleKind::Fault)]);
}
