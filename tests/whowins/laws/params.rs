//! Params that the moves read, with endlessly many values.

use serde_json::json;

use super::{not_proved, proved};

const TAKE: &str = "param m = 3 state n = 20 move take(k in 1..m) { n -= k }";
const LAW: &str = "m in 1.., n in 0..: loses(m, n) <=> n % (m + 1) == 0";

#[test]
fn one_law_is_proved_however_it_is_stated() {
    for claim in [
        "n in 0.., m in 0..: wins(m, n) <=> n % (m + 1) != 0",
        "m in 1.., q in 0..: loses(m, n = q * (m + 1))",
        "m in 1.., q in 0.., r in 1..m: wins(m, n = q * (m + 1) + r)",
        "m in 1.., n in m..: loses(m, n) <=> n == (m + 1) * (n // (m + 1))",
        "m in 1.., n in 30..: loses(m, n) <=> n % (m + 1) == 0",
        "m in 1.., n in 0..: loses(m, n) <=> loses(m, n = n + m + 1)",
        "m in 1.., n in 0..: winner(m, n) == (if n % (m + 1) == 0 then Second else First)",
    ] {
        proved(TAKE, claim);
    }
}

#[test]
fn and_however_the_rules_are_written() {
    for rules in [
        "param m = 3 state n = 20 move take(k in 1..n) { require k <= m; n -= k }",
        "param m = 3 state n = 20 move go(to in 0..n - 1) { require n - to <= m; n = to }",
        "param m = 3 state n: int = 20 move take(k in 1..m) { n -= k } when n <= 0: last wins",
        "param m = 3 param amounts = 1..m state n = 20 move take(k in amounts) { n -= k }",
        "param m = 3 param n = 20 state at = 0 move add(k in 1..m) { require at + k <= n; at += k }",
        "param m = 3 param n = 20 state at: 0..n = 0 move go(to in at + 1..min(at + m, n)) { at = to }",
        "param m = 3 param n = 20 state at = 0 move add(k in 1..m) { at = min(at + k, n) } when at == n: last wins",
    ] {
        proved(rules, LAW);
    }
}

#[test]
fn two_params_two_counters_and_misere_play() {
    let between = "param a = 2 param b = 5 state n = 20 move take(k in a..b) { n -= k }";
    proved(between, "a in 1.., b in a.., n in 0..: loses(a, b, n) <=> n % (a + b) < a");
    proved(
        &format!("{between} when stuck: turn wins"),
        "a in 1.., b in a.., n in 0..: loses(a, b, n) <=> a <= n % (a + b) < 2 * a",
    );
    let two =
        "param a = 2 param b = 5 state x = 1 state y = 1 move l(k in 1..a) { x -= k } move r(k in 1..b) { y -= k }";
    proved(two, "a in 1.., b in 1.., x in 0.., y in 0..: grundy(a, b, x, y) == x % (a + 1) xor y % (b + 1)");
    proved(two, "a in 1.., x in 0.., y in x..: loses(a, b = a, x, y) <=> (y - x) % (a + 1) == 0");
    not_proved(two, "a in 1.., b in 1.., x in 0.., y in 0..: loses(a, b, x, y) <=> x % (a + 1) == y % (a + 1)");
}

#[test]
fn the_period_may_depend_on_the_parity_of_the_param() {
    proved(
        "param k = 3 state n = 21 move take(j in [1, k, k + 1]) { n -= j }",
        "k in 2.., n in 0..: loses(k, n) <=> (let r = if k % 2 == 0 then n % (2 * k) else n % (2 * k + 1); r % 2 == 0 and r < k)",
    );
}

#[test]
fn a_strategy_wins_for_every_param() {
    let rules = |test: &str| format!("{TAKE} strategy keep for First {{ take: {test} }}");
    let claim = "m in 1.., n in 0..: wins(m, n) => wins_with(keep, m, n)";
    proved(&rules("after(n) % (m + 1) == 0"), claim);
    not_proved(&rules("after(n) % (m + 1) == 0 and m != 1_000_003"), claim);
    not_proved(&rules("after(n) % (m + 1) == 0 or k == 3"), claim);
}

#[test]
fn a_claim_spoiled_far_out_is_refuted_there() {
    let case = |spoiler: &str| not_proved(TAKE, &format!("{LAW} and {spoiler}"))["counterexample"].clone();
    assert_eq!(case("m != 1_000_003"), json!({"m": 1_000_003, "n": 0}));
    assert_eq!(case("n // (m + 1) < 10**9"), json!({"m": 1, "n": 2_000_000_000}));
    assert_eq!(case("m + n // (m + 1) != 7"), json!({"m": 6, "n": 7}));
}

#[test]
fn rules_spoiled_far_out_get_no_proof() {
    let open = not_proved(&format!("{TAKE} move more {{ require m == 1_000_003; n -= m + 1 }}"), LAW);
    assert!(open["reason"].as_str().unwrap().contains("must fail at m = 1000003, n = 1000004"), "{open}");
    for spoiler in [
        "when n // (m + 1) == 10**9: turn wins",
        "when n == 10**9 * (m + 1): turn wins",
        "move pass { require m == 1_000_003 and n % (m + 1) == 0 }",
        "move fail { require m == 1_000_003; n -= 1 // (m - m) }",
    ] {
        not_proved(&format!("{TAKE} {spoiler}"), LAW);
    }
}
