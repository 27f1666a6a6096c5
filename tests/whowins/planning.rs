//! The planner, and sweeps over rule params.

use fastrand::Rng;

use crate::random::seeds;
use crate::support::{Run, run, run_with};

const SHARED: &str = "one solver for all values of";

fn call(rules: &str, command: &str, args: &[&str], engine: &str) -> Run {
    run_with(&[&[command, "-"], args, &["--engine", engine, "--verbose", "--threads", "2"]].concat(), rules)
}

/// Asserts that the call gives what the reference engine gives. Returns whether one solver served several games.
#[track_caller]
fn agrees(rules: &str, command: &str, args: &[&str]) -> bool {
    let [expected, found] = ["reference", "auto"].map(|engine| call(rules, command, args, engine));
    let told = |run: &Run| -> Vec<String> {
        run.stderr.lines().filter(|line| !line.starts_with("engine:")).map(String::from).collect()
    };
    let same = (expected.status, &expected.stdout, told(&expected)) == (found.status, &found.stdout, told(&found));
    assert!(same, "{rules}\n{expected}\n{found}");
    found.stderr.contains(SHARED)
}

/// A small game that reads the params `a` and `b` in some of the ways that there are.
fn rules_with_params(dice: &mut Rng) -> String {
    let mut pick = |choices: &[&'static str]| choices[dice.usize(..choices.len())];
    let amounts = pick(&["[a, b]", "[1, a + b]", "1..a", "a..c", "amounts", "sizes", "[a, 0]", "[twice(1), b]"]);
    let guard = pick(&[
        "true",
        "k != prev.k",
        "(pile + k) % b != 1",
        "is_even or k > 1",
        "turn == 0 or k <= b",
        "row[k % 2] < b",
    ]);
    let effect = pick(&["", "", "if k == b { again }", "row[k % 2] = (row[k % 2] + a) % 3", "score k - b"]);
    let effect = if amounts == "[a, 0]" && effect.starts_with("score") { "" } else { effect };
    let end = pick(&["", "", "when pile == b: draw", "when pile < a: turn wins", "when pile == c: last loses"]);
    let end = if effect.starts_with("score") { "" } else { end };
    let other = pick(&["", "move halve { require pile >= 2 * b; pile = pile // (a + 1) }"]);
    let start = pick(&["17", "a + 12", "2 * c"]);
    format!(
        "param a = 1\nparam b = 2\nparam c = a + 2\nparam amounts = [b, a + 1]\nparam is_even = a % 2 == 0\n\
         def sizes = [a, b, a + b]\ndef twice(n) = 2 * n * a\nstate pile = {start}\nstate row = [0, 0]\n\
         move take(k in {amounts}) {{ require {guard}; pile -= k\n{effect} }}\n{other}\n{end}\n"
    )
}

#[test]
fn a_sweep_over_small_games_agrees_with_the_reference() {
    let (mut calls, mut shared) = (0, 0);
    for seed in seeds(24) {
        let dice = &mut Rng::with_seed(seed);
        let rules = rules_with_params(dice);
        let columns = ["outcome,grundy", "winner,plies,options", "positions,best_options", "margin,paths"];
        let show = columns[dice.usize(..columns.len())];
        let questions: [(&str, &[&str]); 4] = [
            ("table", &["a=1..7", "b=1..6", "--show", show]),
            ("table", &["b=1..6", "a=1..8", "pile=0..15", "--summary"]),
            ("table", &["pile=3,9", "a=1..8", "b=1..9", "--shard", "2/2", "--format", "csv"]),
            ("eval", &["[winner(a, b) for a in 1..7, b in 1..6]"]),
        ];
        for (command, args) in questions {
            (calls, shared) = (calls + 1, shared + usize::from(agrees(&rules, command, args)));
        }
    }
    assert!(4 * shared >= 3 * calls, "one solver served in only {shared} of {calls} calls");
}

#[test]
fn a_fault_in_a_late_game_is_worded_by_the_rules_as_written() {
    let rules = "param a = 1  state pile = 30  move take(k in [1, 2]) { pile -= k + 0 // (a + pile - 75) }";
    assert!(agrees(rules, "table", &["a=1..60"]));
    assert!(agrees(rules, "eval", &["count(wins(a) for a in 1..60)"]));
}

#[test]
fn params_stay_params_where_the_rules_need_them_without_a_position() {
    let typed = "param a = 1  state pile: 0..a + 20 = 20  move take(k in 1..3) { pile -= k }";
    let recursive = "param a = 1  def f(n) = if n < 2 then a else (f(n - 1) + f(n - 2)) % 5 + 1
        state pile = 60  move take(k in 1..f(pile)) { pile -= k }";
    let resized = "param a = 1  state row = repeat(1, a)  move take { row[a - 1] -= 1 }";
    for rules in [typed, recursive, resized] {
        assert!(!agrees(rules, "table", &["a=1..40"]), "{rules}");
    }
}

#[test]
fn a_limit_on_positions_holds_for_each_game() {
    let rules = "param a = 1  state pile = 30  move take(k in [a, a + 1]) { pile -= k }";
    assert!(agrees(rules, "table", &["a=1..40"]));
    assert!(!agrees(rules, "table", &["a=1..40", "--max-positions", "40"]));
}

#[test]
fn eight_thousand_subtraction_games_share_one_table() {
    let sweep = "table tests/ordinary/three-amounts.game a=1..20 b=1..20 c=1..20 --summary --format json --verbose";
    let found = run(&sweep.split(' ').collect::<Vec<&str>>()).exits(0);
    // As benches/peers/python/three_amounts.py counts them.
    assert_eq!(found.json()["lose"], 3446);
    assert!(found.stderr.contains("one solver for all values of a, b, c"), "{found}");
}

#[test]
fn a_board_gets_no_table_that_costs_more_than_its_search() {
    let found = run(&["eval", "tests/ordinary/cram.game", "wins()", "--verbose"]).exits(0);
    assert!(found.stdout == "false\n" && !found.stderr.contains("dense table"), "{found}");
}
