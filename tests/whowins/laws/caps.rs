//! Games in which each move caps the next.

use super::{not_proved, proved};
use crate::support::{run, run_with};

fn capped(condition: &str) -> String {
    format!("state n = 20 move take(k in 1..n) {{ require opening => k < n; require {condition}; n -= k }}")
}

const LAG_4: &str = "n in 1..: loses(n) <=> in_recurrence(n, [1, 2, 3, 4, 6], 4)";

#[test]
fn the_recurrence_is_proved_however_the_cap_is_kept() {
    assert_eq!(proved(&capped("k <= 3 * prev.k"), LAG_4)["proof"]["method"], "schwenk");
    proved(&capped("(k + 2) // 3 <= prev.k"), LAG_4);
    proved("state n = 20 state cap = n - 1 move take(k in 1..min(n, cap)) { n -= k; cap = 3 * k }", LAG_4);
    let rising = "param n = 20 state at = 0 move go(k in 1..n - at) { require opening => at + k < n; require k <= 3 * prev.k; at += k }";
    proved(rising, LAG_4);
    proved(&capped("k <= 3 * prev.k"), "n in 1.. if not in_recurrence(n, [1, 2, 3, 4, 6], 4): wins(n)");
    proved(&capped("2 * k <= 5 * prev.k"), "n in 0..: wins(n) <=> not in_recurrence(n, [0, 1, 2, 3, 5, 7, 10], 3)");
}

#[test]
fn near_misses_get_no_proof() {
    let rules = capped("k <= 3 * prev.k");
    not_proved(&rules, "n in 1..: loses(n) <=> in_recurrence(n, [1, 2, 3, 4, 6], 3)");
    not_proved(&rules, "n in 1..: loses(n) <=> in_recurrence(n, [2, 3, 4, 6], 4)");
    not_proved(&rules, "n in 1..: loses(n) <=> in_recurrence(n + 1, [1, 2, 3, 4, 6], 4)");
    not_proved(&rules, "n in 1..: loses(n, prev.k = 2) <=> in_recurrence(n, [1, 2, 3, 4, 6], 4)");
    not_proved(&rules, &format!("{LAG_4} and n < 10**12"));
    not_proved(&format!("{rules} when n == 10**12: turn loses"), LAG_4);
    for condition in [
        "k <= 3 * prev.k or prev.k == 10**6",
        "k <= 3 * prev.k or (prev.k > 10**6 and k <= 4 * prev.k)",
        "k <= 3 * prev.k and k != 10**6",
    ] {
        not_proved(&capped(condition), LAG_4);
    }
}

#[test]
fn a_lag_that_holds_for_a_while_is_no_law() {
    // For 6 times the last amount, the sizes 16 to 45 follow a lag of 9 or 10, and the lag is 11 from 63.
    let claim = "n in 1..: loses(n) <=> in_recurrence(n, [1, 2, 3, 4, 5, 6, 7, 9, 11, 13, 16, 19, 23], 10)";
    assert_eq!(not_proved(&capped("k <= 6 * prev.k"), claim)["status"], "refuted");
}

#[test]
fn giant_piles_are_solved() {
    // Schwenk's rule, worked out here.
    let mut sizes: Vec<i64> = vec![1];
    while let Some(&last) = sizes.last().filter(|last| **last < 10i64.pow(18)) {
        sizes.push(last + sizes.iter().find(|size| 7 * **size >= last).unwrap());
    }
    let lost = sizes[sizes.len() - 2];
    let solve = |steps: i64| {
        run(&["solve", "multiplier", "m=7", &format!("steps={steps}"), "--format", "json"]).exits(0).json()
    };
    assert_eq!(solve(lost)["outcome"], "lose");
    let best = solve(lost + sizes[40] + sizes[3])["best_moves"].clone();
    let best: Vec<&str> = best.as_array().unwrap().iter().map(|best| best["move"].as_str().unwrap()).collect();
    assert_eq!(best, [sizes[3], sizes[3] + sizes[40]].map(|amount| format!("walk({amount})")));
}

#[test]
fn a_giant_pile_is_solved_under_a_small_cap_and_towards_a_goal() {
    let outcome = |rules: &str, settings: &[&str]| {
        let call = [&["solve", "-", "--format", "json", "--timeout", "120"], settings].concat();
        run_with(&call, rules).exits(0).json()["outcome"].clone()
    };
    // 10**18 is 2**18 times an odd number, so its smallest part is 262,144 where the terms are the powers of two.
    let rules = capped("k <= prev.k");
    assert_eq!(outcome(&rules, &["n=10**18"]), "win");
    assert_eq!(outcome(&rules, &["n=10**18", "prev.k=262143"]), "lose");
    assert_eq!(outcome(&rules, &["n=10**18", "prev.k=262144"]), "win");
    let rising =
        "param n = 9 state at = 0 state cap = n - 1 move go(k in 1..cap) { require at + k <= n; at += k; cap = k }";
    assert_eq!([outcome(rising, &["n=2**59"]), outcome(rising, &["n=10**18"])], ["lose", "win"]);
}

#[test]
fn in_recurrence_lists_its_terms_and_refuses_others() {
    let eval = |text: &str| run_with(&["eval", "-", text], "state n = 1");
    assert_eq!(eval("[k for k in -1..30 if in_recurrence(k, [1, 2], 2)]").exits(0).stdout, "[1, 2, 3, 5, 8, 13, 21]\n");
    assert_eq!(eval("in_recurrence(2**62, [1], 1) and not in_recurrence(2**62 + 1, [1], 1)").exits(0).stdout, "true\n");
    for (call, cause) in [("[1, 2], 0", "a lag from 1"), ("[2, 1], 1", "rise"), ("[0, 1], 2", "positive first terms")] {
        assert!(eval(&format!("in_recurrence(5, {call})")).exits(2).stderr.contains(cause), "{call}");
    }
}

#[test]
fn a_filter_that_few_sizes_pass_is_not_called_empty() {
    let (rules, term) = (capped("k <= 3 * prev.k"), "in_recurrence(n, [1, 2, 3, 4, 6], 4)");
    let report = not_proved(&rules, &format!("n in 100.. if loses(n): {term}")).to_string();
    assert!(report.contains("try a filter as a premise") && !report.contains("has no cases"), "{report}");
    proved(&rules, &format!("n in 100..: loses(n) => {term}"));
}
