//! Each shortcut, on rules that meet its conditions and on rules that just miss them.

use crate::support::run_with;

const CAP: &str = "least winning move";
const LINES: &str = "latest loss on each line";
const SETS: &str = "running set of values";
const SIEVE: &str = "sieve";
const HEAPS: &str = "heap by heap";
const LAYERS: &str = "layer by layer";

/// Runs `call` on both back ends and the reference engine, which must all agree, and says whether `shortcut` was taken.
fn takes(shortcut: &str, call: &str, rules: &str) -> bool {
    let ask = |engine: &str| {
        let options = ["--format", "json", "--verbose", "--engine", engine];
        run_with(&call.split(' ').chain(options).collect::<Vec<&str>>(), rules)
    };
    let reference = ask("reference").exits(0).json();
    let [native, portable] = ["compiled", "portable"].map(|engine| {
        let fast = ask(engine).exits(0);
        assert_eq!(fast.json(), reference, "{engine}: {rules}");
        fast.stderr.contains(shortcut)
    });
    assert_eq!(native, portable, "only one back end takes it: {rules}");
    native
}

fn holds_to(shortcut: &str, call: &str, start: &str, fitting: &[&str], missing: &[&str]) {
    for (rules, expected) in fitting.iter().map(|rules| (rules, true)).chain(missing.iter().map(|rules| (rules, false)))
    {
        assert_eq!(takes(shortcut, call, &format!("{start}\n{rules}")), expected, "{shortcut}: {rules}");
    }
}

#[test]
fn the_least_winning_move_needs_one_cap() {
    holds_to(
        CAP,
        "table - n=0..40",
        "state n = 9",
        &[
            "move go(k in 1..n) { require opening => k < n; require k <= 3 * prev.k; n -= k }",
            "move go(j in 1..(if opening then n - 1 else min(n, 2 * prev.j + 1))) { n -= j }",
            "move go(k in 1..n) { if has(prev.k) { require 2 * k <= 5 * prev.k } else { require k < n }; n -= k }",
            "move go(k in 1..n) { require k < n // 3 + prev.k; n -= k } when n == 2: turn wins",
            "move go(k in 1..n) { require opening => k < n; require k <= 2 * prev.k; n -= k } when stuck: turn wins",
        ],
        &[
            "move go(k in 1..n) { require k >= prev.k; n -= k }",
            "move go(k in 1..n) { require k <= 2 * prev.k and k != prev.k; n -= k }",
            "move go(k in 1..n) { require k <= 2 * prev.k; n -= k } move skip { n -= 5 }",
            "move go(k in 1..n) { require k <= 2 * prev.k; n -= k; if k == 3 { again } }",
            "move go(k in 1..n) { require k <= 2 * prev.k; n -= k } when has(prev.k) and prev.k == 7: last wins",
            "move go(k in 1..n) { require k < prev.k; n -= k } when stuck: turn wins",
        ],
    );
}

const PLANE: &str = "state x = 3 state y = 3 move across(k in 1..2) { x -= k }";

const STRAIGHT: [&str; 4] = [
    "move go(k in 1..x) { x -= k; y -= 2 * k }",
    "move go(to in 0..y - 1) { y = to }",
    "move go(k in 2..y) { require k % 3 == 2; y -= k }",
    "move go(k in 1..y // 2 + 12) { y -= k }",
];

#[test]
fn lines_need_equal_steps() {
    let bent = ["move go(k in 1..y) { y -= k * k }", "move go(k in 1..y) { require k != x; y -= k }"];
    holds_to(LINES, "table - x=0..30 y=0..70", PLANE, &STRAIGHT, &bent);
    holds_to(SETS, "table - x=0..30 y=0..90 --show grundy", PLANE, &STRAIGHT, &bent);
    let with_draws = "move go(k in 1..y) { y -= k } when x + y == 9: draw";
    holds_to(LINES, "table - x=0..30 y=0..30", PLANE, &[with_draws], &["move go(k in 1..y) { y -= k; again }"]);
}

#[test]
fn a_sieve_needs_shifts_that_the_arguments_fix() {
    holds_to(
        SIEVE,
        "table - n=0..400",
        "state n = 9",
        &[
            "move go(i in 1..isqrt(n)) { n -= i * i }",
            "move go(k in 1..n) { require is_prime(k + 1); n -= k }",
            "move go(k in 1..n) { require is_square(k) and k % 5 != n % 5; n -= k } when stuck: turn wins",
            "move go(i in 1..20, j in i..20) { n -= i * i + 7 * j * j }",
            "move even(i in 1..30) for First { n -= 2 * i * i } move any(i in 1..30) for Second { n -= i * i + 1 }",
        ],
        &[
            "move go(i in 1..20) { n -= i * i + n % 3 }",
            "move go(i in 1..20) { n -= i * i } when n == 7: draw",
            "move go(i in 1..20) { n -= i * i; if i == 2 { again } }",
        ],
    );
}

#[test]
fn heaps_must_not_see_one_another() {
    holds_to(
        HEAPS,
        "table - n=0..9",
        "param n = 1 state piles: heaps = [n, 1, 4]",
        &[
            "move go(h from piles, k in 1..2) { h -= k }",
            "move go(h from piles, k in 1..h - 1) { split h into k, h - k }",
            "move go(i in indices(piles), k in 1..2) { piles[i] -= k }",
            "move go(k in 1..2, i in 0..len(piles) - 1) { require piles[i] != 3; piles[i] = piles[i] - k }",
        ],
        &[
            "move go(i in indices(piles), k in 1..i + 1) { piles[i] -= k }",
            "move go(i in 1..len(piles) - 1, k in 1..2) { piles[i] -= k }",
            "move go(i in indices(piles), k in 1..2) { require piles[i] > piles[0]; piles[i] -= k }",
            "move go(i in indices(piles), j in indices(piles)) { piles[i] -= 1; piles[j] -= 1 }",
            "move go(h from piles, k in 1..2) { require k != prev.k; h -= k }",
            "move go(h from piles, k in 1..2) { h -= k } when stuck: turn wins",
            "move go(h from piles, k in 1..len(piles)) { h -= k }",
        ],
    );
}

#[test]
fn heaps_do_not_decide_where_the_mover_also_moved_last() {
    let rules = "state piles: heaps = [3] move go(h from piles, k in 2..3) { h -= k } when stuck: last wins
        refute \"as in normal play\" for n in 0..: loses(piles = [n], last = First) <=> n % 5 < 2";
    assert!(!takes(HEAPS, "eval - [loses(piles=[1],last=First),loses(piles=[6],last=First)]", rules));
    assert_eq!(run_with(&["check", "-", "--format", "json"], rules).exits(0).json()[0]["counterexample"]["n"], 0);
}

#[test]
fn layers_must_not_share_a_position() {
    let fill = "state cells: list of 0..1 = repeat(0, 14) move put(c in indices(cells)) { require cells[c] == 0; cells[c] = 1 }";
    let late_jump = "move both { require sum(cells) == 9 and cells[0] + cells[1] == 0; cells[0] = 1; cells[1] = 1 }";
    holds_to(LAYERS, "stats -", fill, &["when sum(cells[0..4]) == 5: last wins"], &[late_jump]);
}

#[test]
fn a_fault_is_reported_only_where_play_reaches_it() {
    let rules = "state n = 40 move go(k in [2, 4]) { require 60 // (n - 7) != 99; n -= k }";
    assert!(takes("dense", "table - n=[8,20,40]", rules));
    let reached = run_with(&["table", "-", "n=[8,21]", "--show", "grundy", "--engine", "compiled"], rules);
    assert!(reached.exits(2).stderr.contains("divided by zero"));
}

#[test]
fn a_require_does_not_skip_a_fault_before_it() {
    let rules = "state n = 30 move go(k in 1..9) { let share = n // (k - 8); require k <= 3; n -= k }";
    assert!(
        run_with(&["eval", "-", "grundy()", "--engine", "compiled"], rules).exits(2).stderr.contains("divided by zero")
    );
}

#[test]
fn a_sieve_is_dropped_where_losses_are_common() {
    let common = "move go(i in 1..17) { require n % 2 == 0; n -= i * i }";
    holds_to(SIEVE, "table - n=0..33000 --summary", "state n = 9", &[], &[common]);
    holds_to(SIEVE, "table - n=0..400 --summary", "state n = 9", &[common], &[]);
}

#[test]
fn listing_an_arguments_values_does_not_skip_a_fault() {
    let after = "state n = 90 move go(k in 1..n) { require is_prime(k); let share = n // (k - 40); n -= k }";
    assert!(takes("dense", "table - n=0..90 --show grundy", after));
    let before = "state n = 90 move go(k in 1..n) { let share = n // (k - 40); require is_prime(k); n -= k }";
    let faulted = run_with(&["table", "-", "n=0..90", "--show", "grundy", "--engine", "compiled"], before);
    assert!(faulted.exits(2).stderr.contains("divided by zero"));
}

#[test]
fn a_recursive_def_serves_whether_or_not_it_has_every_value() {
    let start = "state n = 9 move go(k in 1..3) { require k <= n; score worth(2 * (n // 2)); n -= k }";
    let whole = "def worth(i) = if i == 0 then 2 else (3 * worth(i - 1) + 1) % 11";
    let even_only = "def worth(i) = if i == 0 then 2 else (3 * worth(i - 2) + i / 2) % 11";
    holds_to("dense", "table - n=0..60 --show margin", start, &[whole, even_only], &[]);
}
